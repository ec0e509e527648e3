"""One way of taking a board's lines."""

from dataclasses import dataclass, field

from freecell.formats.boards.draft import Entry, Orientation


@dataclass
class Reading:
    orientation: Orientation
    columns: list[list[Entry]]
    #: Why it cannot be right, apart from its number of columns, each with its line.
    faults: list[tuple[str, int | None]] = field(default_factory=list)
    #: What the text leaves open. Such a reading stands for several positions, so it is refused.
    doubt: str | None = None
    #: The columns, from 1, that it takes to be empty though nothing marks them.
    unmarked: list[int] = field(default_factory=list)
    #: Whether some card stands to the right of a gap, as only happens in rows.
    shows_gaps: bool = False

    @property
    def heights(self) -> list[int]:
        return [len(column) for column in self.columns]

    def fits(self, columns: int) -> bool:
        return not self.faults and len(self.columns) == columns
