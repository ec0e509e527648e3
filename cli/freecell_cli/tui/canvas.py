"""A grid of styled characters that also remembers what a click on each one means."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from freecell_cli.tui.look import Look


class Spot(NamedTuple):
    """A place on the table, and the card there: 1 is the last one, and 0 is none."""

    place: str
    depth: int = 0


#: What lies under the pointer: a spot, the name of an action, or nothing.
Hit = Spot | str | None


class Canvas:
    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self._text = [[" "] * width for _ in range(height)]
        self._styles = [[look.style("felt")] * width for _ in range(height)]
        self._hits: list[tuple[Region, Hit]] = []

    def write(self, x: int, y: int, text: str, style: Style) -> int:
        """Draw text, never as markup, and return the x after it. What does not fit is cut off."""
        cells = _cells(self.look, text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            row = self._text[y]
            # A wide character that is cut in two leaves a blank.
            if not row[start]:
                row[start - 1] = " "
            row[start:end] = cells[start - x : end - x]
            row[start] = row[start] or " "
            if cell_len(row[end - 1]) > 1:
                row[end - 1] = " "
            if end < self.width:
                row[end] = row[end] or " "
            self._styles[y][start:end] = [style] * (end - start)
        return x + len(cells)

    def measure(self, text: str) -> int:
        return len(_cells(self.look, text))

    def clip(self, text: str, width: int) -> str:
        if self.measure(text) <= width:
            return text
        while text and self.measure(text) >= width:
            text = text[:-1]
        return text + "…"

    def center(self, x: int, y: int, width: int, text: str, style: Style) -> None:
        self.write(x + (width - self.measure(text)) // 2, y, text, style)

    def fill(self, area: Region, style: Style) -> None:
        for y in area.line_range:
            self.write(area.x, y, " " * area.width, style)

    def claim(self, area: Region, hit: Hit) -> None:
        """Say what a click in an area means. Later claims lie on top."""
        self._hits.append((area, hit))

    def hit(self, x: int, y: int) -> Hit:
        return next((hit for area, hit in reversed(self._hits) if area.contains(x, y)), None)

    def strip(self, y: int) -> Strip:
        segments, x = [], 0
        # Styles are shared, and comparing them by value would take longer than all the drawing.
        for _, run in groupby(self._styles[y], key=id):
            start, x = x, x + len(list(run))
            segments.append(Segment("".join(self._text[y][start:x]), self._styles[y][start]))
        return Strip(segments, self.width)


@lru_cache(2048)
def _cells(look: Look, text: str) -> tuple[str, ...]:
    """Text as the terminal's cells. A wide character is followed by an empty one."""
    return tuple(cell for each in look.text(text) for cell in (each, "")[: cell_len(each)])
