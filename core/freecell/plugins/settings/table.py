"""The settings that the engine owns."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from freecell.engine.cards import Rank, Suit
from freecell.engine.position import MAX_CELLS, MAX_COLUMNS, MAX_DECKS, MAX_FOUNDATIONS

#: The layer name under which these settings can always be reached.
TABLE = "table"
MIN_COLUMNS = 4
#: The settings that a `deal` hook may take by name. The others came later than some plugins.
SIZES = ("columns", "cells", "cards_in_cells")


class TableSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    columns: int = Field(8, ge=MIN_COLUMNS, le=MAX_COLUMNS, description="Number of columns.")
    cells: int = Field(4, ge=0, le=MAX_CELLS, description="Number of cells.")
    cards_in_cells: int = Field(0, ge=0, le=MAX_CELLS, description="Cards dealt to the cells.")
    decks: int = Field(1, ge=1, le=MAX_DECKS, description="Number of decks.")
    foundations: int = Field(
        4, ge=1, le=MAX_FOUNDATIONS, description="Number of foundations; 4 a deck unless set."
    )
    base_rank: Rank | Literal["dealt"] = Field(
        Rank.ACE, description="The rank that starts a foundation."
    )


def usual_foundations(decks: int) -> list[int]:
    """The numbers of piles that each hold whole rounds of one suit, as the engine's own do."""
    return [len(Suit) * piles for piles in range(1, decks + 1) if decks % piles == 0]


def every_size(like: TableSettings) -> Iterator[TableSettings]:
    """Each table that differs from this one only in `SIZES`, the nearest first."""
    sizes = [
        (columns, cells, cards)
        for columns in range(MIN_COLUMNS, MAX_COLUMNS + 1)
        for cells in range(MAX_CELLS + 1)
        for cards in range(cells + 1)
    ]
    own = [getattr(like, key) for key in SIZES]
    for size in sorted(sizes, key=lambda size: sum(map(abs, map(int.__sub__, size, own)))):
        yield like.model_copy(update=dict(zip(SIZES, size, strict=True)))


def describe_table(table: TableSettings) -> str:
    """The table's size, and whichever of its other settings are not FreeCell's."""
    usual = TableSettings.model_validate({}).model_dump(mode="json")
    values = table.model_dump(mode="json").items()
    return ", ".join(f"{key} = {it}" for key, it in values if key in SIZES or it != usual[key])
