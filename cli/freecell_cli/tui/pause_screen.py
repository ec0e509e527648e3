"""The screen that hides the cards while the clock is stopped."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from freecell_cli.playing.scoreboard import clock
from freecell_cli.playing.session import Session
from freecell_cli.tui.canvas import Canvas, CanvasWidget
from freecell_cli.tui.input_screen import InputScreen
from freecell_cli.tui.keys import key_of
from freecell_cli.tui.look import Look
from freecell_cli.tui.title_bar import Fact, draw_title_line


class PauseScreen(InputScreen):
    """Any key or click starts the clock again and closes it, and does nothing else."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._look = look

    def compose(self) -> ComposeResult:
        yield _PauseNotice(self._session, self._look)

    def take_key(self, event: events.Key) -> bool:
        if key_of(event) == "q":
            self.app.exit()
            return True
        return self._go_on()

    def take_paste(self, text: str) -> bool:
        return self._go_on()

    def take_mouse_press(self) -> bool:
        return self._go_on()

    def _go_on(self) -> bool:
        self._session.pause(False)
        self.close()
        return True


class _PauseNotice(CanvasWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session

    def draw(self, canvas: Canvas) -> None:
        bar = self.look.style("bar")
        middle = canvas.height // 2
        canvas.fill(Region(0, 0, canvas.width, 1), bar)
        draw_title_line(canvas, self._session.saved, [Fact(clock(self._session.seconds))])
        canvas.fill(Region(0, middle - 2, canvas.width, 4), bar)
        canvas.center(0, middle - 1, canvas.width, "Paused", self.look.style("key"))
        canvas.center(0, middle, canvas.width, "Any key goes on; q quits.", bar)
