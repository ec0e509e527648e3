"""One way of taking a board's lines, and what its shape shows."""

from dataclasses import dataclass, field

from freecell.engine.cards import DECK
from freecell.formats.boards.draft import Draft, Entry, Orientation
from freecell.wording import listing

#: How many cards may have left a deal's columns while their shape still shows it.
_MOST_CARDS_GONE = 4


@dataclass
class Reading:
    orientation: Orientation
    #: Each with its buried card first.
    columns: list[list[Entry]]
    #: Why it cannot be right, apart from its number of columns, each with its line.
    faults: list[tuple[str, int | None]] = field(default_factory=list)
    #: What the text leaves open. Such a reading stands for several positions, so it is refused.
    doubt: str | None = None
    #: What it takes for granted.
    notes: list[str] = field(default_factory=list)
    #: Whether some card stands to the right of a gap, as only happens in rows.
    shows_gaps: bool = False

    @property
    def heights(self) -> list[int]:
        return [len(column) for column in self.columns]

    def fits(self, columns: int) -> bool:
        return not self.faults and len(self.columns) == columns

    def note_empty_columns(self, numbers: list[int]) -> None:
        """Note that these columns, from 1, are supposed to be empty though nothing marks them."""
        if len(numbers) == 1:
            self.notes.append(f"inferred that column {numbers[0]} is empty")
        elif numbers:
            self.notes.append(f"inferred that columns {listing(numbers, 'and')} are empty")


def fresh_shapes(draft: Draft, cards: int, columns: int) -> list[list[int]]:
    """The heights of so many columns in a fresh deal, if they can hold so many cards in one.

    A fresh deal is as the rules deal it, or has all that is not in a cell dealt out evenly.
    """
    shapes = []
    if (columns, cards) == (draft.rules.columns, sum(draft.dealt_heights)):
        shapes.append(draft.dealt_heights)
    in_cells = sum(cell is not None for cell in draft.cells or ())
    dealt_home = sum(map(len, draft.opening.foundations))
    if cards + in_cells + dealt_home == draft.rules.decks * len(DECK):
        shapes.append([len(range(first, cards, columns)) for first in range(columns)])
    return shapes


def is_newly_dealt(draft: Draft, heights: list[int]) -> bool:
    """Whether columns so high are a fresh deal, or one that has lost only a few cards."""
    gone = [before - now for before, now in zip(draft.dealt_heights, heights, strict=False)]
    few_are_gone = min(gone) >= 0 and sum(gone) <= _MOST_CARDS_GONE
    return few_are_gone or heights in fresh_shapes(draft, sum(heights), len(heights))
