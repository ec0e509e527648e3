"""Choosing the search that suits a position: one of the compiled kernels, or plain Python."""

import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Protocol

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import Card
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import FreeCellWarning
from freecell.solver.encoding import EncodedRules, Step
from freecell.solver.outcome import Poll
from freecell.solver.plans import Kernel, Plan, plan_for

HAS_KERNEL = all(find_spec(f"freecell.solver.{name}") for name in ("_kernel", "_wide_kernel"))


class Searcher(Protocol):
    """Searches under one set of rules. Not for two threads at once."""

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        """The `SearchStatus`, and the positions searched."""

    def line(self, position: Position, work: int, max_bytes: int, poll: Poll) -> list[Step]:
        """The steps of the win just found, made shorter with about so much `work`."""


class Searchers:
    """Gives each position its searcher. A deal may set the base rank, and so change the rules."""

    def __init__(
        self,
        rules: RuleTables,
        autoplay: Autoplay = Autoplay.OFF,
        plan: Callable[[Kernel, EncodedRules], Plan] = plan_for,
    ) -> None:
        self._plan = plan
        self._rules = rules
        self._autoplay = autoplay
        # No `cache` of a method: that cycle would keep each search's memory until a collection.
        self._made: dict[object, Searcher] = {}
        self._last: tuple[object, Searcher] | None = None

    def at(self, position: Position) -> Searcher:
        if self._last is None or self._last[0] != position.foundations:
            rules, order = self._rules.at(position), None
            if HAS_KERNEL:
                from freecell.solver.one_deck import order_home

                order = order_home(rules, position)
            if (rules, order) not in self._made:
                self._made[rules, order] = self._make(rules, order)
            self._last = position.foundations, self._made[rules, order]
        return self._last[1]

    def _make(self, rules: RuleTables, order: tuple[Card, ...] | None) -> Searcher:
        if order:
            from freecell.solver.one_deck import OneDeckSearcher

            return OneDeckSearcher(rules, self._autoplay, order, self._plan)
        if HAS_KERNEL:
            from freecell.solver.wide import WideSearcher

            return WideSearcher(rules, self._autoplay, self._plan)
        from freecell.solver.plain import PlainSearcher

        return PlainSearcher(rules, self._autoplay)


@cache
def warn_if_slow() -> None:
    """Say, once, that the plain search is in use."""
    if not HAS_KERNEL:
        warnings.warn(
            "the solver's kernel is not compiled, so a much slower search in plain Python is in "
            "use; install a C compiler and install freecell again",
            FreeCellWarning,
            stacklevel=1,
        )
