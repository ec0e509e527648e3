"""Drawing one card, or the gap where one could lie."""

from collections.abc import Sequence

from rich.style import Style
from textual.geometry import Region

from freecell import Card, Color
from freecell_cli.tui.canvas import Canvas

#: The width of "10♠" in a frame. A narrower card has none.
FRAMED = 5


def draw_card(
    canvas: Canvas, area: Region, card: Card, mark: str = "plain", covered: bool = False
) -> None:
    """A card, or as much of its top as `area` leaves uncovered."""
    look = canvas.look
    x, y, width, height = area
    ink, frame = look.ink(card, mark), look.frame(mark)
    if not look.color and look.ascii and mark == "plain" and card.color == Color.RED:
        frame = frame.replace("-", "~")
    if width < FRAMED:
        canvas.fill(area, ink)
        canvas.write(x, y, f"{card.label:>3}", ink)
        if not (look.color or mark == "plain"):
            canvas.write(x + 3, y, frame[2], ink)
        return
    _draw_frame(canvas, area, frame, look.edge(card, mark), closed=not covered and height > 1)
    if height >= 7 or (covered and height == 2):
        canvas.write(x + 2, y + 1, card.label, ink)
        canvas.write(x + width - 3, y + 1, card.suit.symbol, ink)
    else:
        canvas.write(x + 1, y, f"{card.label:>3}{' ' * (width > 5)}", ink)
    if not covered and height >= 3:
        canvas.write(x + width // 2, y + height // 2, card.suit.symbol, ink)
    if height >= 7:
        canvas.write(x + 2, y + height - 2, card.suit.symbol, ink)
        canvas.write(x + width - 2 - len(card.label), y + height - 2, card.label, ink)


def draw_gap(canvas: Canvas, area: Region, lines: Sequence[str], mark: str = "plain") -> None:
    """An empty place, with a few words on what it takes."""
    style = canvas.look.style("slot" if mark == "plain" else mark)
    frame = canvas.look.frame(mark)
    if area.height == 1:
        inside = "" if mark == "plain" or lines else "●"
        canvas.write(area.x, area.y, f"[{inside:^{area.width - 2}}]", style)
    else:
        _draw_frame(canvas, area, frame, style, closed=True)
    for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
        canvas.center(area.x, y, area.width, line, style)


def _draw_frame(canvas: Canvas, area: Region, frame: str, style: Style, closed: bool) -> None:
    top_left, edge, top_right, side, bottom_left, bottom_right = tuple(frame)
    inner = area.width - 2
    rows = [top_left + edge * inner + top_right] + [side + " " * inner + side] * (area.height - 1)
    if closed:
        rows[-1] = bottom_left + edge * inner + bottom_right
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, row, style)
