"""The settings that the engine owns."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from freecell.engine.cards import Rank, Suit
from freecell.engine.position import MAX_CELLS, MAX_COLUMNS, MAX_DECKS, MAX_FOUNDATIONS

#: The layer name under which these settings can always be reached.
TABLE = "table"
MIN_COLUMNS = 4
#: The settings that give the table its size. A `deal` hook may take them by name.
SIZES = ("columns", "cells", "cards_in_cells")


class TableSettings(BaseModel):
    """The layer below all plugins."""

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


def every_size(like: TableSettings) -> list[TableSettings]:
    """Each table that differs from this one only in `SIZES`, the nearest first."""
    tables = [
        like.model_copy(update={"columns": columns, "cells": cells, "cards_in_cells": cards})
        for columns in range(MIN_COLUMNS, MAX_COLUMNS + 1)
        for cells in range(MAX_CELLS + 1)
        for cards in range(cells + 1)
    ]

    def distance(table: TableSettings) -> int:
        return sum(abs(getattr(table, key) - getattr(like, key)) for key in SIZES)

    return sorted(tables, key=distance)


def describe_table(table: TableSettings) -> str:
    """The table's size, and whichever of its other settings are not FreeCell's."""
    usual = TableSettings.model_validate({}).model_dump(mode="json")
    parts = []
    for key, value in table.model_dump(mode="json").items():
        if key in SIZES or value != usual[key]:
            parts.append(f"{key} = {value}")
    return ", ".join(parts)
