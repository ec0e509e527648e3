"""The hooks: their signatures, the engine's own answers, and the table that describes them.

To add a hook, write its signature, give it a row in `_ROWS`, and, if it is optional, an answer in
`EngineAnswers`. Plugins may then implement it, and it is checked like the others. Ask it in
`tabulation.py`, and keep the answers in `engine/tables.py`. Once the engine plays by them, add them
to `engine/fingerprint.py`. `rulebook/` reports any hook, and has words for those that it knows.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, permutations, product
from types import ModuleType
from typing import Any, NamedTuple

import pluggy

from freecell.config.table import TableSettings
from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.deals import deal_table, shuffled_deck
from freecell.engine.foundations import usual_home_rule
from freecell.engine.places import places
from freecell.engine.position import Position, with_piles
from freecell.engine.tables import RuleTables, Space, spaces

PROJECT = "freecell"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

#: Any hook may take the settings in force, keyed as `Rules.settings` is.
Settings = Mapping[str, Any]
#: `below(self, onto, base)` gives the cards that the layers under `self` let lie on `onto`.
Below = Callable[[Any, Card, Rank], frozenset[Card]]
#: The arguments of one call, other than `settings` and `below`, which are the same in all.
Question = Mapping[str, Any]


# The signatures. The topmost layer's answer counts, and `None` defers to the layer below.


@hookspec(firstresult=True)
def can_build(card: Card, onto: Card, base: Rank, settings: Settings, below: Below) -> bool | None:
    """May `card` lie on `onto` in a column? This also defines a run."""


@hookspec(firstresult=True)
def can_fill_empty_column(card: Card, base: Rank, settings: Settings) -> bool | None:
    """May `card`, alone or heading a run, start an empty column?"""


@hookspec(firstresult=True)
def sequence_limit(
    free_cells: int,
    spare_columns: int,
    empty_columns: int,
    to_empty_column: bool,
    settings: Settings,
) -> int | None:
    """The most cards in one column-to-column move: 1 or more.

    `spare_columns` counts the empty columns that can hold cards in transit: it leaves out the
    destination, and is 0 unless every card may fill an empty column. `empty_columns` is the raw
    count. `free_cells` counts only the empty cells that take every card.
    """


@hookspec(firstresult=True)
def can_go_home(
    card: Card, onto: Card | None, height: int, pile: int, base: Rank, settings: Settings
) -> bool | None:
    """May `card` go on foundation `pile`, from 0, which holds `height` cards with `onto` on top?"""


@hookspec(firstresult=True)
def can_fill_cell(card: Card, cell: int, settings: Settings) -> bool | None:
    """May `card` lie in `cell`, from 0?"""


@hookspec(firstresult=True)
def deal(
    deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int, settings: Settings
) -> Position | None:
    """The opening position, from the shuffled deck in dealing order.

    Raise `ValueError` for a table that cannot be dealt.
    """


class EngineAnswers:
    """The plugin below every stack. A hook that it answers is optional for all others."""

    @hookimpl
    def can_go_home(
        self, card: Card, onto: Card | None, height: int, pile: int, base: Rank, settings: Settings
    ) -> bool:
        rule = usual_home_rule(settings["foundations"], settings["decks"], base)
        return card in rule(pile, height, onto)

    @hookimpl
    def can_fill_cell(self) -> bool:
        return True

    @hookimpl
    def deal(
        self,
        deck: Sequence[Card],
        columns: int,
        cells: int,
        cards_in_cells: int,
        settings: Settings,
    ) -> Position:
        in_rows = deal_table(deck, columns, cells, cards_in_cells)
        return with_piles(in_rows, settings["foundations"])


# The questions that each hook is asked.

#: More places on the foundations than any game of suits and ranks has. A rule may have 100,000.
_MOST_PLACES = 1000
_SAMPLE_DEALS = range(1, 21)


class Situation(NamedTuple):
    """A game about to be played, from which the questions that it may raise follow."""

    table: TableSettings
    #: The answers at the opening's base rank.
    tables: RuleTables
    opening: Position


def card_questions(cards: Iterable[Card], **other_arguments: object) -> list[Question]:
    return [{"card": card, **other_arguments} for card in cards]


def building_questions(decks: int, base: Rank) -> list[Question]:
    pairs = permutations(DECK, 2) if decks == 1 else product(DECK, DECK)  # a card may have a twin
    return [{"card": card, "onto": onto, "base": base} for card, onto in pairs]


def limit_question(space: Space, any_card_fills: bool) -> Question:
    spare_columns = space.empty_columns - space.to_empty_column if any_card_fills else 0
    return {**space._asdict(), "spare_columns": spare_columns}


def deal_question(table: TableSettings, number: int) -> Question:
    return {
        "deck": shuffled_deck(number, table.decks),
        "columns": table.columns,
        "cells": table.cells,
        "cards_in_cells": table.cards_in_cells,
        "number": number,  # for messages; no hook may take it
    }


def _every_limit_question(game: Situation) -> Iterator[Question]:
    any_card_fills = all(game.tables.can_fill_empty_column(card) for card in DECK)
    for space in spaces(game.table.columns, game.table.cells):
        yield limit_question(space, any_card_fills)


def _every_foundation_question(game: Situation) -> Iterator[Question]:
    for place, _ in islice(places(game.tables, game.opening.foundations), _MOST_PLACES):
        yield from card_questions(DECK, base=game.tables.base, **place._asdict())


def _every_cell_question(game: Situation) -> Iterator[Question]:
    for cell in range(game.table.cells):
        yield from card_questions(DECK, cell=cell)


# The table.


class AnswerKind(NamedTuple):
    """What a hook may return, as a test and in words."""

    accepts: Callable[[Any], bool]
    words: str


YES_OR_NO = AnswerKind(lambda answer: isinstance(answer, bool), "True or False")
A_COUNT = AnswerKind(
    lambda answer: isinstance(answer, int) and not isinstance(answer, bool) and answer >= 1,
    "an int of 1 or more, such as freecell.UNLIMITED",
)
A_POSITION = AnswerKind(lambda answer: isinstance(answer, Position), "a freecell.Position")


class Hook(NamedTuple):
    """How one hook is declared, asked and checked."""

    signature: Callable[..., object]
    answer: AnswerKind
    #: All that it may be asked in a game, or a sample where that is too much.
    questions: Callable[[Situation], Iterable[Question]]
    #: Word prefixes. A misnamed method is taken for this hook if each word of its name, other than
    #: the neutral ones, starts with one of them; see `meant_hook`.
    clues: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.signature.__name__

    @property
    def parameters(self) -> tuple[str, ...]:
        code = self.signature.__code__
        return code.co_varnames[: code.co_argcount]

    @property
    def optional(self) -> bool:
        """Whether the engine answers where no layer does."""
        return hasattr(EngineAnswers, self.name)


_ROWS = (
    Hook(
        can_build,
        YES_OR_NO,
        questions=lambda game: building_questions(game.table.decks, game.tables.base),
        clues=("build", "stack", "lie", "pack"),
    ),
    Hook(
        can_fill_empty_column,
        YES_OR_NO,
        questions=lambda game: card_questions(DECK, base=game.tables.base),
        clues=("fill", "empty", "space", "vacan", "gap"),
    ),
    Hook(
        sequence_limit,
        A_COUNT,
        questions=_every_limit_question,
        clues=("limit", "max", "longest", "supermove"),
    ),
    Hook(
        can_go_home,
        YES_OR_NO,
        questions=_every_foundation_question,
        clues=("home", "found", "goal", "build", "stack", "fill", "empty"),
    ),
    Hook(
        can_fill_cell,
        YES_OR_NO,
        questions=_every_cell_question,
        clues=("cell", "freecell", "reserve", "park", "fill", "empty"),
    ),
    Hook(
        deal,
        A_POSITION,
        questions=lambda game: [deal_question(game.table, number) for number in _SAMPLE_DEALS],
        clues=("deal", "layout"),
    ),
)
HOOKS = {hook.name: hook for hook in _ROWS}


def add_hookspecs(manager: pluggy.PluginManager, hooks: Iterable[Hook]) -> None:
    """Tell a plugin manager of some hooks."""
    signatures = ModuleType("signatures")
    for hook in hooks:
        setattr(signatures, hook.name, hook.signature)
    manager.add_hookspecs(signatures)
