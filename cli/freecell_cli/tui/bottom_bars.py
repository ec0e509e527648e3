"""The two bars below the table: the message, and the keys."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from freecell_cli.tui.canvas import Canvas, CanvasWidget, wrap
from freecell_cli.tui.keys import KeyHint, draw_keys, keys_width
from freecell_cli.tui.look import Look


class Notice(NamedTuple):
    """A message to the player."""

    text: str
    #: "note", "strong", "warning" or "refusal".
    style: str = "note"
    #: The command that a click on it runs.
    command: str | None = None


class MessageBar(CanvasWidget):
    """Shows one notice. It lies over the table, so that the cards stay put when it grows."""

    def __init__(self, look: Look, lines_below: int = 1) -> None:
        """`lines_below` are those of the bars beneath it."""
        super().__init__(look)
        self._lines_below = lines_below
        self._notice = Notice("")
        self._lines: list[str] = []

    def show(self, notice: Notice, free_lines: int) -> None:
        """A long notice takes the table's `free_lines`, then the bars below, and then cards."""
        width, height = self.app.size
        self._notice = notice
        self._lines = wrap(self.look, notice.text, width - 2)[: max(1, height - 1)]
        lacking = max(0, len(self._lines) - 1 - free_lines)
        self.styles.height = max(1, len(self._lines))
        self.styles.offset = (0, -max(0, self._lines_below - lacking))
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        style = self.look.style(self._notice.style)
        area = Region(0, 0, canvas.width, len(self._lines))
        canvas.fill(area, style)
        canvas.set_target(area, self._notice.command)
        for y, line in enumerate(self._lines):
            canvas.write(1, y, line, style)


class KeyBar(CanvasWidget):
    """Shows as many keys as fit, from the first, and perhaps a warning at its right end."""

    BACKGROUND = "bar"

    def __init__(self, look: Look, hints: Sequence[KeyHint] = ()) -> None:
        super().__init__(look)
        self._hints = hints
        self._warning = ""

    def show(self, hints: Sequence[KeyHint], warning: str = "") -> None:
        if (hints, warning) != (self._hints, self._warning):
            self._hints = hints
            self._warning = warning
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        warning = f" {self._warning} " if self._warning else ""
        canvas.write(canvas.width - len(warning), 0, warning, self.look.style("warning"))
        hints = list(self._hints)
        while hints and keys_width(hints) > canvas.width - 2 - len(warning):
            hints.pop()
        draw_keys(canvas, 1, 0, hints)
