"""Choosing the search that suits a position: one of the compiled kernels, or plain Python."""

import warnings
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, Protocol, runtime_checkable

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import Card
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import FreeCellWarning
from freecell.solver.encoding import Step
from freecell.solver.forced_order import order_of_places_matters
from freecell.solver.outcome import Poll
from freecell.solver.plans import Planner, plan_for

HAS_KERNEL = all(find_spec(f"freecell.solver.{name}") for name in ("_kernel", "_wide_kernel"))


class Searcher(Protocol):
    """Searches under one set of rules. Not for two threads at once."""

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        """Search for a win. Returns the `SearchStatus`, and how many positions it took."""

    def line(self, position: Position) -> list[Step]:
        """The steps of the win that `decide` has just found."""


@runtime_checkable
class KernelSearcher(Searcher, Protocol):
    """A searcher that runs a compiled kernel."""

    kernel: Any
    #: The cards, as the kernel numbers them.
    order: tuple[Card, ...]

    def encode(self, position: Position) -> Any:
        """The position as the kernel takes it."""

    def to_steps(self, position: Position, kernel_steps: Sequence[tuple[int, ...]]) -> list[Step]:
        """The kernel's own steps from `position`, as steps that name places."""

    def from_steps(self, position: Position, steps: Sequence[Step]) -> list[tuple[int, ...]]:
        """The inverse of `to_steps`."""


class Searchers:
    """Gives each position the searcher that suits it, and keeps that for the next.

    One set of rules may need several, since a deal can set the base rank.
    """

    def __init__(
        self, rules: RuleTables, autoplay: Autoplay = Autoplay.OFF, planner: Planner = plan_for
    ) -> None:
        self._rules = rules
        self._autoplay = autoplay
        self._planner = planner
        # Not a `cache` of a method: that cycle would keep each search's memory until a collection.
        self._made: dict[object, Searcher] = {}
        # The choice depends only on the foundations, which most deals of a survey share.
        self._last_foundations: object = None
        self._last_searcher: Searcher | None = None

    def at(self, position: Position) -> Searcher:
        """The searcher for a position."""
        if self._last_searcher is None or position.foundations != self._last_foundations:
            self._last_searcher = self._choose(position)
            self._last_foundations = position.foundations
        return self._last_searcher

    def _choose(self, position: Position) -> Searcher:
        rules = self._rules.at(position)
        if order_of_places_matters(rules, self._autoplay, position):
            from freecell.solver.plain import PlainSearcher

            return PlainSearcher(rules, self._autoplay, keep_order=True)
        order = None
        if HAS_KERNEL:
            from freecell.solver.one_deck import order_home

            order = order_home(rules, position)
        if (rules, order) not in self._made:
            self._made[rules, order] = self._make(rules, order)
        return self._made[rules, order]

    def _make(self, rules: RuleTables, order: tuple[Card, ...] | None) -> Searcher:
        # Each is imported only when needed: the kernels may not be there, and all take time.
        if not HAS_KERNEL:
            from freecell.solver.plain import PlainSearcher

            return PlainSearcher(rules, self._autoplay)
        if order is None:
            from freecell.solver.wide import WideSearcher

            return WideSearcher(rules, self._autoplay, self._planner)
        from freecell.solver.one_deck import OneDeckSearcher

        return OneDeckSearcher(rules, self._autoplay, order, self._planner)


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
