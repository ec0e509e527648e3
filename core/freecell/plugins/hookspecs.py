"""The questions that the engine asks. The topmost answer counts, and `None` defers."""

from collections.abc import Mapping, Sequence
from typing import Any

import pluggy

from freecell.engine.cards import Card, Rank
from freecell.engine.position import Position

PROJECT = "freecell"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

#: Any hook may take the settings in force, keyed as `Rules.settings` is.
Settings = Mapping[str, Any]
#: The arguments of one call.
Question = Mapping[str, Any]


@hookspec(firstresult=True)
def can_build(card: Card, onto: Card, base: Rank, settings: Settings) -> bool | None:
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


HOOKS = {
    hook.__name__: hook.__code__.co_varnames[: hook.__code__.co_argcount]
    for hook in (can_build, can_fill_empty_column, sequence_limit, can_go_home, can_fill_cell, deal)
}
#: The hooks that came later than some plugins, which may use these names for their own ends.
LATER_HOOKS = ("can_go_home", "can_fill_cell")
