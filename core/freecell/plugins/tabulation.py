"""Asking the rule hooks, and keeping their answers as the tables that the engine plays from."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.foundations import Foundations, HomeRule, usual_home_rule
from freecell.engine.tables import UNLIMITED, RuleTables, Space, spaces
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import (
    Question,
    building_questions,
    card_questions,
    limit_question,
)
from freecell.plugins.problems import Problems

_ALL_CARDS = frozenset(DECK)
#: The places on the foundations that are asked about twice. A rule may have thousands more.
_PLACES_ASKED_TWICE = 20


def tabulate(hooks: Hooks) -> RuleTables:
    """The hooks' answers. Raises `PluginError` with the fault of each hook.

    The tables for another base rank, and each place on the foundations, wait until they are met.
    """
    base = hooks.table.base_rank
    return _Tabulator(hooks).tables(Rank.ACE if base == "dealt" else base)


class _BuildingOnFirstUse(dict[Card, frozenset[Card]]):
    """A building table that is filled when a card is first looked up, or by `values`.

    It takes nearly all the calls of a load, and showing a deal or listing the games needs none.
    It is a dict because the engine reads it for every move.
    """

    def __init__(self, make_table: Callable[[], dict[Card, frozenset[Card]]]) -> None:
        super().__init__()
        self._make_table = cache(make_table)

    def __missing__(self, onto: Card) -> frozenset[Card]:
        self.update(self._make_table())
        return self._make_table()[onto]

    def values(self) -> Any:
        return self._make_table().values()


class _Tabulator:
    """Makes the tables for each base rank. They share the answers that do not depend on it."""

    def __init__(self, hooks: Hooks) -> None:
        self._hooks = hooks
        self._known: dict[object, Any] = {}
        self._home_answers: dict[object, dict[tuple[Card, bool], bool]] = {}
        self.tables: Callable[[Rank], RuleTables] = cache(self._tables)

    def _tables(self, base: Rank) -> RuleTables:
        table = self._hooks.table
        problems = Problems()
        takes = self._once("can_build", problems, self._building, base=base)
        fills = self._once("can_fill_empty_column", problems, self._filling, base=base)
        any_card_fills = fills == _ALL_CARDS
        limits = self._once("sequence_limit", problems, self._limits, spare_columns=any_card_fills)
        cell_takes = self._once("can_fill_cell", problems, self._cells)
        problems.raise_faults()
        return RuleTables(
            columns=table.columns,
            cells=table.cells,
            decks=table.decks,
            foundations=table.foundations,
            _base=base,
            _takes=takes,
            _fills=fills,
            _limits=limits,
            _cell_takes=cell_takes,
            homes=Foundations(self._home_rule(base), table.decks * len(DECK)),
            _for_base=self.tables if table.base_rank == "dealt" else None,
        )

    def _once(
        self, hook: str, problems: Problems, make_table: Callable[..., Any], **arguments: object
    ) -> Any:
        """`make_table(**arguments)`, unless it is known already; None if the hook is faulty."""
        key = self._key(hook, arguments)
        if key not in self._known:
            with problems.catching():
                self._known[key] = make_table(**arguments)
        return self._known.get(key)

    def _key(self, hook: str, arguments: dict[str, object]) -> tuple[object, ...]:
        """What the layers' answer can depend on: the arguments that some layer takes."""
        taken = self._hooks.implementations[hook].parameters
        return hook, *[value for name, value in arguments.items() if name in taken]

    def _ask(self, hook: str, questions: Sequence[Question]) -> list[Any]:
        """The answers. Other people's hooks are asked twice, to show that they are steady."""
        if self._hooks.implementations[hook].are_shipped:
            return self._hooks.ask(hook, questions)
        return self._hooks.ask_twice(hook, questions)

    def _accepted_cards(self, hook: str, **other_arguments: object) -> frozenset[Card]:
        answers = self._ask(hook, card_questions(DECK, **other_arguments))
        return frozenset(card for card, accepted in zip(DECK, answers, strict=True) if accepted)

    def _building(self, base: Rank) -> Mapping[Card, frozenset[Card]]:
        if self._hooks.implementations["can_build"].are_shipped:
            return _BuildingOnFirstUse(partial(self._ask_building, base))
        return self._ask_building(base)  # now, so that a fault shows at load

    def _ask_building(self, base: Rank) -> dict[Card, frozenset[Card]]:
        questions = building_questions(self._hooks.table.decks, base)
        takes: dict[Card, list[Card]] = {card: [] for card in DECK}
        for question, allowed in zip(questions, self._ask("can_build", questions), strict=True):
            if allowed:
                takes[question["onto"]].append(question["card"])
        return {onto: frozenset(cards) for onto, cards in takes.items()}

    def _filling(self, base: Rank) -> frozenset[Card]:
        return self._accepted_cards("can_fill_empty_column", base=base)

    def _limits(self, spare_columns: bool) -> dict[Space, int]:
        every_space = spaces(self._hooks.table.columns, self._hooks.table.cells)
        questions = [limit_question(space, spare_columns) for space in every_space]
        limits = [min(int(limit), UNLIMITED) for limit in self._ask("sequence_limit", questions)]
        return dict(zip(every_space, limits, strict=True))

    def _cells(self) -> list[frozenset[Card]]:
        cells = range(self._hooks.table.cells)
        if not self._hooks.has("can_fill_cell"):
            return [_ALL_CARDS for _ in cells]
        return [self._accepted_cards("can_fill_cell", cell=cell) for cell in cells]

    def _home_rule(self, base: Rank) -> HomeRule:
        usual = usual_home_rule(self._hooks.table.foundations, self._hooks.table.decks, base)
        return partial(self._home_takes, usual, base) if self._hooks.has("can_go_home") else usual

    def _home_takes(
        self, usual: HomeRule, base: Rank, pile: int, height: int, onto: Card | None
    ) -> frozenset[Card]:
        """The cards that one place on a foundation takes.

        A card's answer follows from the arguments that some layer takes, and from the engine's
        own answer, to which a layer may defer. So places that agree in those share their answers.
        """
        place: dict[str, object] = {"pile": pile, "height": height, "onto": onto, "base": base}
        key, usual_cards = self._key("can_go_home", place), usual(pile, height, onto)
        if (key, usual_cards) not in self._known:
            answers = self._home_answers.setdefault(key, {})
            cases = [(card, card in usual_cards) for card in DECK]
            new_cases = [case for case in cases if case not in answers]
            questions = card_questions([card for card, _ in new_cases], **place)
            ask = self._ask if len(self._home_answers) <= _PLACES_ASKED_TWICE else self._hooks.ask
            answers.update(zip(new_cases, ask("can_go_home", questions), strict=True))
            taken = [card for card, is_usual in cases if answers[card, is_usual]]
            self._known[key, usual_cards] = frozenset(taken)
        takes: frozenset[Card] = self._known[key, usual_cards]
        return takes
