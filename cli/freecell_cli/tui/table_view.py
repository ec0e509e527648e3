"""The widget that shows a position, and scrolls its long columns."""

from textual import events
from textual.message import Message

from freecell import Position, Rules
from freecell_cli.tui.canvas import Canvas, CanvasWidget, ScrollButton
from freecell_cli.tui.layout import Layout
from freecell_cli.tui.look import Look
from freecell_cli.tui.table_drawing import SCROLL_CARDS, Highlights, TableDrawing


class TableView(CanvasWidget):
    """Shows whatever position it is given. `PlayTable` adds the moving of cards."""

    class Changed(Message):
        """What the table shows has changed by itself, so what surrounds it may have to follow."""

    def __init__(self, look: Look, rules: Rules, position: Position) -> None:
        super().__init__(look)
        self._rules = rules
        #: The position on show.
        self.position = position
        self._highlights = Highlights()
        #: How many cards up the player has scrolled the columns that do not fit.
        self._scrolled = 0

    def show(self, rules: Rules, position: Position, highlights: Highlights) -> None:
        if position != self.position:
            self._scrolled = 0
        self._rules = rules
        self.position = position
        self._highlights = highlights
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        TableDrawing(canvas, self._rules, self.position, self._highlights, self._scrolled).draw()

    @property
    def table_layout(self) -> Layout:
        return Layout.of(self.size, self.position)

    @property
    def free_lines(self) -> int:
        """How many lines at the bottom a message may cover without hiding a card."""
        return self.table_layout.free_lines(self.position)

    def take_key(self, key: str) -> bool:
        """Act on a key, if it is the table's. Returns whether it is."""
        if key not in ("pageup", "pagedown"):
            return False
        self._scroll_columns(SCROLL_CARDS if key == "pageup" else -SCROLL_CARDS)
        return True

    def _scroll_columns(self, cards: int) -> None:
        longest = max(len(column) for column in self.position.columns)
        too_many = longest - max(area.height for area in self.table_layout.columns)
        self._scrolled = max(0, min(self._scrolled + cards, too_many))
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if isinstance(target, ScrollButton):
            self._scroll_columns(target.cards)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_columns(1)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_columns(-1)

    def on_resize(self) -> None:
        self.post_message(self.Changed())
