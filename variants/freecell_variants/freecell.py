from collections.abc import Generator
from typing import Annotated

from pydantic import Field

from freecell import Card, Variant, YieldsTo, hookimpl


class FreeCell(Variant):
    """Build down in alternating colours; any card fills an empty column."""

    name = "freecell"
    title = "FreeCell"
    kind = "FreeCell and its kin"

    supermoves: Annotated[bool, YieldsTo("sequence_limit")] = Field(
        True, description="Move runs as a unit; false moves single cards."
    )

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        return card.rank + 1 == onto.rank and card.color != onto.color

    @hookimpl
    def can_fill_empty_column(self) -> bool:
        return True

    @hookimpl
    def sequence_limit(self, free_cells: int, spare_columns: int) -> int:
        return (free_cells + 1) << spare_columns

    # A wrapper, so that the player's setting holds even where a higher layer answers the limit.
    @hookimpl(wrapper=True, specname="sequence_limit")
    def single_cards(self) -> Generator[None, int, int]:
        limit = yield
        return limit if self.supermoves else 1
