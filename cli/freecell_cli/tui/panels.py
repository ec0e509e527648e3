"""What covers the table: the panel of a won game, and the one for a window that is too small."""

from textual.geometry import Region, Size

from freecell import Card, Rank, Suit
from freecell_cli.playing import messages
from freecell_cli.playing.session import Session
from freecell_cli.tui.canvas import Canvas, CanvasWidget, wrap
from freecell_cli.tui.card_drawing import draw_card
from freecell_cli.tui.keys import KeyHint, draw_keys, key_for, keys_width
from freecell_cli.tui.look import Look

#: The commands that the win panel offers. A narrow one drops some from the end, but never quit.
_AFTER_A_WIN = ("new", "review", "next", "undo", "stats", "export", "quit")
_WIDEST_PANEL = 70
#: A win panel's lines besides its text and its kings: three blank ones, and the keys.
_PANEL_EXTRA_LINES = 4


class WinPanel(CanvasWidget):
    """Covers the empty columns once every card is home."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        self._record_line = ""
        self.display = False

    def show(self, height: int, look: Look) -> None:
        """Cover so many lines above the message."""
        if not self.display:
            self._record_line = messages.record_line(self._session)
        self.display = True
        self.styles.height = height
        self.look = look
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        session = self._session
        look = self.look
        width = min(canvas.width - 2, _WIDEST_PANEL)
        headline = wrap(look, messages.win_line(session), width - 2)
        details = wrap(look, messages.game_line(session.saved), width - 2)
        details += wrap(look, self._record_line, width - 2)
        height = len(headline) + len(details) + _PANEL_EXTRA_LINES
        king_height = 5 if canvas.height >= height + 6 else 3
        king_lines = king_height + 1 if canvas.height > height + king_height else 0
        height += king_lines

        top = max(0, canvas.height - height) // 2
        panel = Region((canvas.width - width) // 2, top, width, height)
        canvas.fill(panel, look.style("bar"))
        if king_lines:
            _draw_kings(canvas, panel.y + 1, Size(king_height + 4, king_height))
        for y, line in enumerate([*headline, *details], panel.y + 1 + king_lines):
            style = look.style("key" if line in headline else "bar")
            canvas.center(panel.x, y, width, line, style)
        hints = [KeyHint(key_for(name, session.game.position), name) for name in _AFTER_A_WIN]
        while keys_width(hints) > width and len(hints) > 1:
            del hints[-2]
        draw_keys(canvas, (canvas.width - keys_width(hints)) // 2, panel.bottom - 2, hints)


def _draw_kings(canvas: Canvas, y: int, size: Size) -> None:
    step = size.width + 1
    left = canvas.width // 2 - 2 * step
    for index, suit in enumerate(Suit):
        draw_card(canvas, Region(left + index * step, y, *size), Card(Rank.KING, suit))


class TooSmallPanel(CanvasWidget):
    """Covers the whole window while that is too small for the game."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._needed = Size(0, 0)
        self.display = False

    def show_if_smaller_than(self, needed: Size) -> None:
        width, height = self.app.size
        self._needed = needed
        self.display = width < needed.width or height < needed.height
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        text = (
            f"The window is too small: it is {canvas.width}x{canvas.height}, and this game needs "
            f"{self._needed.width}x{self._needed.height}. Enlarge it, or press q and use --plain."
        )
        lines = wrap(self.look, text, canvas.width - 2)
        top = max(0, canvas.height - len(lines)) // 2
        for y, line in enumerate(lines, top):
            canvas.center(0, y, canvas.width, line, self.look.style("note"))
