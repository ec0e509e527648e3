"""A grid of styled characters that remembers what a click on each means, and a widget to show it.

Text on a canvas is never read as markup, so a plugin's title is safe there.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from freecell_cli.tui.look import Look

#: Rich needs a console to wrap text. Nothing is printed to it.
_CONSOLE = Console(width=80, color_system=None)


class Location(NamedTuple):
    """A place on the table, and a card there: depth 1 is the last card, and 0 is none."""

    place: str
    depth: int = 0


class ScrollButton(NamedTuple):
    """Stands for cards that do not fit. A click scrolls the columns up by so many cards."""

    cards: int


#: What a click can land on. A string is the name of a command.
ClickTarget = Location | ScrollButton | str | None


class Canvas:
    """Characters to draw on. Whatever falls outside is cut off."""

    def __init__(self, width: int, height: int, look: Look, background: str = "table") -> None:
        self.width = width
        self.height = height
        self.look = look
        self._text = [[" "] * width for _ in range(height)]
        self._styles = [[look.style(background)] * width for _ in range(height)]
        self._targets: list[tuple[Region, ClickTarget]] = []

    def write(self, x: int, y: int, text: str, style: Style) -> int:
        """Draw text, and return the x just after it."""
        cells = _terminal_cells(self.look, text)
        start = max(x, 0)
        end = min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            _overwrite(self._text[y], start, cells[start - x : end - x])
            self._styles[y][start:end] = [style] * (end - start)
        return x + len(cells)

    def center(self, x: int, y: int, width: int, text: str, style: Style) -> None:
        """Draw text in the middle of the `width` cells from `x`."""
        self.write(x + (width - self.measure(text)) // 2, y, text, style)

    def fill(self, area: Region, style: Style) -> None:
        for y in area.line_range:
            self.write(area.x, y, " " * area.width, style)

    def measure(self, text: str) -> int:
        """How many cells wide text is drawn."""
        return len(_terminal_cells(self.look, text))

    def clip(self, text: str, width: int) -> str:
        """Text cut to a width, with an ellipsis if any is lost."""
        if self.measure(text) <= width:
            return text
        text = text[: max(0, width)]
        while text and self.measure(text) >= width:
            text = text[:-1]
        return text + "…"

    def set_target(self, area: Region, target: ClickTarget) -> None:
        """Say what a click in an area means. A later target lies on top of earlier ones."""
        self._targets.append((area, target))

    def target_at(self, x: int, y: int) -> ClickTarget:
        for area, target in reversed(self._targets):
            if area.contains(x, y):
                return target
        return None

    def strip(self, y: int) -> Strip:
        """One line, as Textual takes it."""
        segments = []
        start = 0
        # Styles are shared, and comparing them by value would take longer than all the drawing.
        for _, same_style in groupby(self._styles[y], key=id):
            end = start + len(list(same_style))
            segments.append(Segment("".join(self._text[y][start:end]), self._styles[y][start]))
            start = end
        return Strip(segments, self.width)


class CommandClicked(Message):
    """The player has clicked on something that stands for a command."""

    def __init__(self, command: str) -> None:
        super().__init__()
        self.command = command


class CanvasWidget(Widget):
    """A widget that draws itself on a `Canvas`. A subclass supplies `draw`."""

    ALLOW_SELECT = False
    #: The style of whatever `draw` leaves blank.
    BACKGROUND = "table"

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self._canvas: Canvas | None = None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """Have `draw` called again, since what it shows has changed."""
        self._canvas = None
        self.refresh()

    @property
    def canvas(self) -> Canvas:
        """The widget as it looks now."""
        width, height = self.size
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = Canvas(width, height, self.look, self.BACKGROUND)
            self.draw(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y) if y < self.size.height else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if isinstance(target, str):
            self.post_message(CommandClicked(target))


def wrap(look: Look, text: str, width: int) -> list[str]:
    """Text in lines of at most a width. Empty text has no lines."""
    if not text:
        return []
    lines = Text(look.text(text)).wrap(_CONSOLE, max(1, width))
    return [line.plain.rstrip() for line in lines]


@lru_cache(2048)
def _terminal_cells(look: Look, text: str) -> tuple[str, ...]:
    """A string for each cell that text takes. A wide character is followed by an empty string."""
    cells = []
    for character in look.text(text):
        width = cell_len(character)
        if width > 0:
            cells.append(character)
        if width > 1:
            cells.append("")
    return tuple(cells)


def _overwrite(row: list[str], start: int, cells: tuple[str, ...]) -> None:
    """Put cells into a row. What is left of a wide character that is cut in two goes blank."""
    end = start + len(cells)
    if row[start] == "":
        row[start - 1] = " "
    row[start:end] = cells
    if row[start] == "":
        row[start] = " "
    if cell_len(row[end - 1]) > 1:
        row[end - 1] = " "
    if end < len(row) and row[end] == "":
        row[end] = " "
