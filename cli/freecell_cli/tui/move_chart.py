"""A one-line chart of a game's moves, which shows where they were wasted."""

from collections.abc import Sequence
from math import ceil

from textual import events
from textual.message import Message

from freecell import ReviewStep
from freecell_cli.playing.walkthrough import Walkthrough
from freecell_cli.tui.canvas import Canvas, CanvasWidget
from freecell_cli.tui.look import Look

#: The bars for no waste, and for one, two, and three or more wasted moves.
_BARS = "▁▃▅▇"
_LEFT_MARGIN = 1


class MoveChart(CanvasWidget):
    """A bar for each move, or for every few in a long game. The current move's stands out."""

    BACKGROUND = "bar"

    class Clicked(Message):
        """The player has clicked on the bar of the move with this index."""

        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, look: Look, walkthrough: Walkthrough) -> None:
        super().__init__(look)
        self._walkthrough = walkthrough
        self._progress = ""

    def show_progress(self, text: str) -> None:
        """Show how far the marking has got in place of the chart; with "", the chart again."""
        self._progress = text
        self.redraw()

    @property
    def _moves_a_bar(self) -> int:
        room = max(1, self.size.width - 2 * _LEFT_MARGIN)
        return max(1, ceil(len(self._walkthrough.moves) / room))

    def draw(self, canvas: Canvas) -> None:
        walkthrough = self._walkthrough
        moves_a_bar = self._moves_a_bar
        if self._progress:
            canvas.write(_LEFT_MARGIN, 0, f"{self._progress}...", self.look.style("bar"))
            return
        x = _LEFT_MARGIN
        for first in range(0, len(walkthrough.moves), moves_a_bar):
            bar, style = _bar(walkthrough.steps[first : first + moves_a_bar])
            is_current = first <= walkthrough.index < first + moves_a_bar
            x = canvas.write(x, 0, bar, self.look.style("current bar" if is_current else style))

    def on_click(self, event: events.Click) -> None:
        if not self._progress:
            self.post_message(self.Clicked((event.x - _LEFT_MARGIN) * self._moves_a_bar))


def _bar(steps: Sequence[ReviewStep]) -> tuple[str, str]:
    """The character and the style for some moves. The worst of their marks decides."""
    marks = {step.mark for step in steps}
    waste = sum(step.waste for step in steps)
    if "losing" in marks:
        return "x", "bad"
    if waste > 0:
        return _BARS[min(waste, len(_BARS) - 1)], "key"
    if "unknown" in marks:
        return "?", "bar"
    if "best" in marks:
        return _BARS[0], "good"
    return "·", "bar"  # moves after the game was lost, or a solution's
