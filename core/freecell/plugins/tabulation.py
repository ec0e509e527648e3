"""Asking the rule hooks, and keeping their answers as the tables that the engine plays from."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import compress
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

_Arguments = tuple[object, ...]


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
        self._home_answers = _HomeAnswers(hooks)
        # Each table is made once for its arguments.
        self.tables: Callable[[Rank], RuleTables] = cache(self._make_tables)
        self._building = cache(self._make_building)
        self._filling = cache(self._make_filling)
        self._limits = cache(self._make_limits)
        self._cells = cache(self._make_cells)

    def _make_tables(self, base: Rank) -> RuleTables:
        # Every hook is asked, whatever the faults of the others, so that one run reports them all.
        problems = Problems()
        fills: frozenset[Card] = frozenset()
        with problems.catching():
            takes = self._building(self._base_to_ask("can_build", base))
        with problems.catching():
            fills = self._filling(self._base_to_ask("can_fill_empty_column", base))
        with problems.catching():
            limits = self._limits(any_card_fills=fills == _ALL_CARDS)
        with problems.catching():
            cell_takes = self._cells()
        problems.raise_faults()

        table = self._hooks.table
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
            homes=Foundations(self._home_answers.rule(base), table.decks * len(DECK)),
            _for_base=self.tables if table.base_rank == "dealt" else None,
        )

    def _base_to_ask(self, hook: str, base: Rank) -> Rank:
        """Where no layer takes `base`, the answers for the ace serve for every rank."""
        return base if "base" in self._hooks.implementations[hook].parameters else Rank.ACE

    def _make_building(self, base: Rank) -> Mapping[Card, frozenset[Card]]:
        if self._hooks.implementations["can_build"].are_shipped:
            return _BuildingOnFirstUse(partial(self._ask_building, base))
        return self._ask_building(base)  # now, so that a fault shows at load

    def _ask_building(self, base: Rank) -> dict[Card, frozenset[Card]]:
        questions = building_questions(self._hooks.table.decks, base)
        answers = _ask_steadily(self._hooks, "can_build", questions)
        takes: dict[Card, list[Card]] = {card: [] for card in DECK}
        for question, allowed in zip(questions, answers, strict=True):
            if allowed:
                takes[question["onto"]].append(question["card"])
        return {onto: frozenset(cards) for onto, cards in takes.items()}

    def _make_filling(self, base: Rank) -> frozenset[Card]:
        return self._accepted_cards("can_fill_empty_column", base=base)

    def _make_limits(self, any_card_fills: bool) -> dict[Space, int]:
        every_space = spaces(self._hooks.table.columns, self._hooks.table.cells)
        questions = [limit_question(space, any_card_fills) for space in every_space]
        answers = _ask_steadily(self._hooks, "sequence_limit", questions)
        limits = [min(int(answer), UNLIMITED) for answer in answers]
        return dict(zip(every_space, limits, strict=True))

    def _make_cells(self) -> list[frozenset[Card]]:
        cells = range(self._hooks.table.cells)
        if not self._hooks.has("can_fill_cell"):
            return [_ALL_CARDS for _ in cells]
        return [self._accepted_cards("can_fill_cell", cell=cell) for cell in cells]

    def _accepted_cards(self, hook: str, **other_arguments: object) -> frozenset[Card]:
        answers = _ask_steadily(self._hooks, hook, card_questions(DECK, **other_arguments))
        return frozenset(compress(DECK, answers))


class _HomeAnswers:
    """What each place on the foundations takes, asked when a game first has that place.

    A rule may have 100,000 places. An answer depends only on the arguments that some layer takes,
    and on the engine's own answer, to which a layer may defer. So most places share their answers.
    """

    def __init__(self, hooks: Hooks) -> None:
        self._hooks = hooks
        #: By the arguments that the layers take, and then by the card and the engine's answer.
        self._answers: dict[_Arguments, dict[tuple[Card, bool], bool]] = {}
        #: The same answers as sets, by those arguments and the cards that the engine would take.
        self._sets: dict[tuple[_Arguments, frozenset[Card]], frozenset[Card]] = {}

    def rule(self, base: Rank) -> HomeRule:
        table = self._hooks.table
        engine_rule = usual_home_rule(table.foundations, table.decks, base)
        if not self._hooks.has("can_go_home"):
            return engine_rule
        taken = self._hooks.implementations["can_go_home"].parameters

        def takes(pile: int, height: int, onto: Card | None) -> frozenset[Card]:
            place = {"pile": pile, "height": height, "onto": onto, "base": base}
            arguments = tuple(value for name, value in place.items() if name in taken)
            engine_takes = engine_rule(pile, height, onto)
            if (arguments, engine_takes) not in self._sets:
                self._sets[arguments, engine_takes] = self._ask(place, arguments, engine_takes)
            return self._sets[arguments, engine_takes]

        return takes

    def _ask(
        self, place: Question, arguments: _Arguments, engine_takes: frozenset[Card]
    ) -> frozenset[Card]:
        """The cards that a place takes. Only those whose answer is not yet known are asked."""
        known = self._answers.setdefault(arguments, {})
        new_cards = [card for card in DECK if (card, card in engine_takes) not in known]
        questions = card_questions(new_cards, **place)
        if len(self._answers) <= _PLACES_ASKED_TWICE:
            answers = _ask_steadily(self._hooks, "can_go_home", questions)
        else:
            answers = self._hooks.ask("can_go_home", questions)
        for card, answer in zip(new_cards, answers, strict=True):
            known[card, card in engine_takes] = answer
        return frozenset(card for card in DECK if known[card, card in engine_takes])


def _ask_steadily(hooks: Hooks, hook: str, questions: Sequence[Question]) -> list[Any]:
    """The answers. Other people's hooks are asked twice, to show that they do not change."""
    if hooks.implementations[hook].are_shipped:
        return hooks.ask(hook, questions)
    return hooks.ask_twice(hook, questions)
