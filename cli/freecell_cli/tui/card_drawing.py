"""Drawing one card, or an empty place where one could lie."""

from collections.abc import Sequence

from rich.style import Style
from textual.geometry import Region

from freecell import Card, Color
from freecell_cli.tui.canvas import Canvas
from freecell_cli.tui.look import Frame, Mark

#: The width of "10♠" in a frame. A narrower card has no frame.
FRAMED_WIDTH = 5
#: From this height a card has its rank inside the frame, and not on its top edge.
LARGE_HEIGHT = 7


def draw_card(
    canvas: Canvas, area: Region, card: Card, mark: Mark = Mark.PLAIN, covered: bool = False
) -> None:
    """Draw a card. If it is `covered`, the area is the part of its top that shows."""
    look = canvas.look
    x, y, width, height = area
    ink = look.ink(card, mark)
    frame = look.frame(mark)
    if look.ascii and not look.color and mark == Mark.PLAIN and card.color == Color.RED:
        frame = frame._replace(edge="~")

    if width < FRAMED_WIDTH:
        canvas.fill(area, ink)
        canvas.write(x, y, f"{card.label:>3}", ink)
        if not look.color and mark != Mark.PLAIN:
            canvas.write(x + 3, y, frame.top_right, ink)
        return

    _draw_frame(canvas, area, frame, look.edge(card, mark), closed=not covered and height > 1)
    if height >= LARGE_HEIGHT or (covered and height == 2):
        canvas.write(x + 2, y + 1, card.label, ink)
        canvas.write(x + width - 3, y + 1, card.suit.symbol, ink)
    else:
        margin = " " if width > FRAMED_WIDTH else ""
        canvas.write(x + 1, y, f"{card.label:>3}{margin}", ink)
    if covered or height < 3:
        return
    canvas.write(x + width // 2, y + height // 2, card.suit.symbol, ink)
    if height >= LARGE_HEIGHT:
        canvas.write(x + 2, y + height - 2, card.suit.symbol, ink)
        canvas.write(x + width - 2 - len(card.label), y + height - 2, card.label, ink)
    elif height >= 5:
        canvas.write(x + width - 1 - len(card.label), y + height - 2, card.label, ink)


def draw_empty_place(
    canvas: Canvas, area: Region, lines: Sequence[str], mark: Mark = Mark.PLAIN
) -> None:
    """Draw the outline of a place, with a few words inside on what it takes."""
    style = canvas.look.style("empty place" if mark == Mark.PLAIN else mark)
    if area.height == 1:
        inside = "" if mark == Mark.PLAIN or lines else "●"
        canvas.write(area.x, area.y, f"[{inside:^{area.width - 2}}]", style)
    else:
        _draw_frame(canvas, area, canvas.look.frame(mark), style, closed=True)
    top = area.y + (area.height - len(lines)) // 2
    for y, line in enumerate(lines, top):
        canvas.center(area.x, y, area.width, line, style)


def _draw_frame(canvas: Canvas, area: Region, frame: Frame, style: Style, closed: bool) -> None:
    inner_width = area.width - 2
    top = frame.top_left + frame.edge * inner_width + frame.top_right
    middle = frame.side + " " * inner_width + frame.side
    rows = [top] + [middle] * (area.height - 1)
    if closed:
        rows[-1] = frame.bottom_left + frame.edge * inner_width + frame.bottom_right
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, row, style)
