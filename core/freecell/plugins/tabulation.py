"""Turning the hooks' answers into rule tables."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.foundations import Foundations, HomeRule, usual_home_rule
from freecell.engine.tables import UNLIMITED, RuleTables, Space, spaces
from freecell.errors import PluginError
from freecell.plugins.hooks import Hooks
from freecell.plugins.questions import building_questions, card_questions, limit_question

_ALL_CARDS = frozenset(DECK)
#: The places on the foundations that are asked about twice. A rule may have thousands more.
_DOUBTED_PLACES = 20


def tabulate(hooks: Hooks) -> RuleTables:
    """Ask the hooks, and keep the answers. Raises `PluginError` with the fault of each hook.

    The tables for another base rank, and each place on the foundations, wait until they are met.
    """
    base = hooks.table.base_rank
    return _Tabulator(hooks).tables(Rank.ACE if base == "dealt" else base)


class _Tabulator:
    """Asks nothing again that agrees with an earlier question in all that some layer names."""

    def __init__(self, hooks: Hooks) -> None:
        self._hooks = hooks
        self._known: dict[object, Any] = {}
        self._replies: dict[object, dict[tuple[Card, bool], bool]] = {}
        self.tables: Callable[[Rank], RuleTables] = cache(self._tables)

    def _tables(self, base: Rank) -> RuleTables:
        table = self._hooks.table
        errors: list[PluginError] = []

        def answers(hook: str, ask: Callable[..., Any], **given: object) -> Any:
            key = self._key(hook, given)
            try:
                if key not in self._known:
                    self._known[key] = ask(**given)
            except PluginError as error:
                errors.append(error)
            return self._known.get(key)

        takes = answers("can_build", self._building, base=base)
        fills = answers("can_fill_empty_column", self._filling, base=base)
        limits = answers("sequence_limit", self._limits, spare_columns=fills == _ALL_CARDS)
        cells = answers("can_fill_cell", self._cells)
        if errors:
            raise PluginError(*(finding for error in errors for finding in error.findings))
        return RuleTables(
            table.columns,
            table.cells,
            table.decks,
            table.foundations,
            base,
            takes,
            fills,
            limits,
            cells,
            Foundations(self._home_rule(base), table.decks * len(DECK)),
            self.tables if table.base_rank == "dealt" else None,
        )

    def _key(self, hook: str, given: dict[str, object]) -> object:
        named = self._hooks.teams[hook].named
        return hook, *(value for name, value in given.items() if name in named)

    def _building(self, base: Rank) -> dict[Card, frozenset[Card]]:
        questions = building_questions(self._hooks, base)
        takes: dict[Card, list[Card]] = {card: [] for card in DECK}
        for asked, yes in zip(
            questions, self._hooks.ask_twice("can_build", questions), strict=True
        ):
            if yes:
                takes[asked["onto"]].append(asked["card"])
        return {onto: frozenset(cards) for onto, cards in takes.items()}

    def _filling(self, base: Rank) -> frozenset[Card]:
        return self._accepted("can_fill_empty_column", base=base)

    def _limits(self, spare_columns: bool) -> dict[Space, int]:
        hooks = self._hooks
        room = spaces(hooks.table.columns, hooks.table.cells)
        questions = [limit_question(hooks, space, spare_columns) for space in room]
        limits = zip(room, hooks.ask_twice("sequence_limit", questions), strict=True)
        return {space: min(int(limit), UNLIMITED) for space, limit in limits}

    def _cells(self) -> list[frozenset[Card]]:
        cells = range(self._hooks.table.cells)
        if not self._hooks.teams["can_fill_cell"].plugins:
            return [_ALL_CARDS for _ in cells]
        return [self._accepted("can_fill_cell", cell=cell) for cell in cells]

    def _accepted(self, hook: str, **rest: object) -> frozenset[Card]:
        answers = self._hooks.ask_twice(hook, card_questions(self._hooks, DECK, **rest))
        return frozenset(card for card, yes in zip(DECK, answers, strict=True) if yes)

    def _home_rule(self, base: Rank) -> HomeRule:
        usual = usual_home_rule(self._hooks.table.foundations, self._hooks.table.decks, base)
        plugins = self._hooks.teams["can_go_home"].plugins
        return partial(self._home_takes, usual, base) if plugins else usual

    def _home_takes(
        self, usual: HomeRule, base: Rank, pile: int, height: int, onto: Card | None
    ) -> frozenset[Card]:
        """An answer follows from the parameters that some layer names, and the engine's own."""
        place: dict[str, object] = {"pile": pile, "height": height, "onto": onto, "base": base}
        key, allowed = self._key("can_go_home", place), usual(pile, height, onto)
        if (key, allowed) not in self._known:
            replies = self._replies.setdefault(key, {})
            cases = [(card, card in allowed) for card in DECK]
            new = [case for case in cases if case not in replies]
            ask = self._hooks.ask if len(self._replies) > _DOUBTED_PLACES else self._hooks.ask_twice
            questions = card_questions(self._hooks, (card for card, _ in new), **place)
            replies.update(zip(new, ask("can_go_home", questions), strict=True))
            self._known[key, allowed] = frozenset(case[0] for case in cases if replies[case])
        takes: frozenset[Card] = self._known[key, allowed]
        return takes
