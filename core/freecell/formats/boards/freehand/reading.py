"""One way of taking a board's lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from freecell.english import listing
from freecell.formats.boards.draft import Seen


@dataclass
class Reading:
    columns: list[list[Seen]]
    #: What speaks against it, apart from its number of columns, each with its line.
    faults: list[tuple[str, int | None]] = field(default_factory=list)
    #: What it takes for granted.
    notes: list[str] = field(default_factory=list)
    #: Whether the text shows every column, so that none at an edge is supposed to be empty.
    whole: bool = True
    #: Whether some card plainly stands to the right of a gap, as only happens in rows.
    gaps: bool = False
    #: The line that shows how many columns there are.
    line: int | None = None

    def fits(self, count: int) -> bool:
        return not self.faults and len(self.columns) == count


def empty_columns(numbers: Sequence[int]) -> str:
    if numbers[1:]:
        return f"columns {listing(numbers, 'and')} are empty"
    return f"column {numbers[0]} is empty"
