"""Drawing the cells, the foundations and the columns."""

import textwrap
from dataclasses import dataclass, field

from textual.geometry import Offset, Region, Size

from freecell import Card, Move, Position, Rank, Rules, Suit
from freecell.engine.cards import DECK
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME
from freecell_cli.playing.narration import empty_column_takes
from freecell_cli.tui.canvas import Canvas, Spot
from freecell_cli.tui.cards import draw_card, draw_gap
from freecell_cli.tui.layout import Layout


@dataclass(frozen=True)
class Marks:
    """What stands out on the table."""

    held: tuple[Card, ...] = ()
    #: The moves that the held cards can make, by destination.
    targets: dict[str, Move] = field(default_factory=dict)
    hint: Move | None = None
    cursor: str | None = None
    dragged_to: Offset | None = None
    #: How many cards up the player has scrolled the columns that do not fit.
    scroll: int = 0


class Felt:
    def __init__(self, canvas: Canvas, rules: Rules, position: Position, marks: Marks) -> None:
        self._canvas, self._rules, self._position, self._marks = canvas, rules, position, marks
        self.layout = Layout.of(Size(canvas.width, canvas.height), position)

    def draw(self) -> None:
        position, layout = self._position, self.layout
        for name, card, area in zip(CELL_NAMES, position.cells, layout.cells, strict=False):
            self._draw_cell(name, card, area)
        self._draw_foundations()
        for name, cards, area in zip(COLUMN_NAMES, position.columns, layout.columns, strict=False):
            self._draw_column(name, cards, area)
        if self._marks.dragged_to:
            self._draw_dragged(self._marks.dragged_to)

    def _place_mark(self, place: str) -> str:
        if self._marks.hint and self._marks.hint.target == place:
            return "hinted"
        return "target" if place in self._marks.targets else "plain"

    def _card_mark(self, card: Card, spot: Spot) -> str:
        hint = self._marks.hint
        if card in self._marks.held:
            return "held"
        if hint and hint.source == spot.place and spot.depth <= hint.count:
            return "hinted"
        return self._place_mark(spot.place) if spot.depth == 1 else "plain"

    def _draw_name(self, place: str, area: Region, beside: bool = False) -> None:
        canvas, mark = self._canvas, self._place_mark(place)
        chosen = place == self._marks.cursor
        style = canvas.look.style("cursor" if chosen else "label" if mark == "plain" else mark)
        if beside:
            canvas.write(area.x - 1, area.y, place, style)
            return
        text = place if mark == "plain" else f"▸{place}◂"
        canvas.center(area.x, area.y - 1, area.width, f"[{text}]" if chosen else text, style)

    def _draw_cell(self, name: str, card: Card | None, area: Region) -> None:
        self._draw_name(name, area, self.layout.names_beside)
        if card is None or self._lifted(card):
            draw_gap(self._canvas, area, [], self._place_mark(name))
        else:
            draw_card(self._canvas, area, card, self._card_mark(card, Spot(name, 1)))
        self._canvas.claim(self._with_name(area), Spot(name, int(card is not None)))

    def _draw_foundations(self) -> None:
        areas = self.layout.foundations
        move = self._marks.hint or self._marks.targets.get(HOME)
        for suit, pile, area in zip(Suit, self._position.foundations, areas, strict=True):
            mark = self._place_mark(HOME) if move and move.card.suit == suit else "plain"
            if pile:
                draw_card(self._canvas, area, pile[-1], mark)
            else:
                draw_gap(self._canvas, area, [suit.symbol], mark)
        whole = areas[0].union(areas[-1])
        self._draw_name(HOME, whole, self.layout.names_beside)
        self._canvas.claim(self._with_name(whole), Spot(HOME))

    def _with_name(self, area: Region) -> Region:
        return area.grow((0, 0, 0, 1) if self.layout.names_beside else (1, 0, 0, 0))

    def _lifted(self, card: Card) -> bool:
        return self._marks.dragged_to is not None and card in self._marks.held

    def _draw_column(self, name: str, cards: tuple[Card, ...], area: Region) -> None:
        canvas = self._canvas
        self._draw_name(name, area)
        canvas.claim(area.grow((1, 0, 0, 0)), Spot(name))
        lying = [card for card in cards if not self._lifted(card)]
        if not lying:
            lines = _takes(self._rules, area.width - 2, area.height - 2)
            height = max(self.layout.card_height, len(lines) + 2)
            draw_gap(canvas, area._replace(height=height), lines, self._place_mark(name))
            return
        rows: list[Card | tuple[str, str]] = list(lying)
        if (extra := len(lying) - area.height) > 0:
            below = min(self._marks.scroll, extra)
            rows = rows[extra - below : len(lying) - below]
            if below < extra:
                rows[0] = (f"▲{extra - below + 1}", "scroll(5)")
            if below:
                rows[-1] = (f"▼{below + 1}", "scroll(-5)")
        y = area.y
        for row, height in zip(rows, self.layout.fan(len(rows)), strict=True):
            part = Region(area.x, y, area.width, height)
            if isinstance(row, Card):
                spot = Spot(name, len(cards) - cards.index(row))
                draw_card(canvas, part, row, self._card_mark(row, spot), row != lying[-1])
                canvas.claim(part, spot)
            else:
                canvas.write(part.x, y, row[0].center(part.width), canvas.look.style("key"))
                canvas.claim(part, row[1])
            y += height

    def _draw_dragged(self, pointer: Offset) -> None:
        width, held = self.layout.columns[0].width, self._marks.held
        for row, card in enumerate(held):
            covered = card != held[-1]
            height = 1 if covered else self.layout.card_height
            area = Region(pointer.x - width // 2, pointer.y + row, width, height)
            draw_card(self._canvas, area, card, "held", covered)


def _takes(rules: Rules, width: int, height: int) -> list[str]:
    """What an empty column takes, in lines short enough to fit inside it."""
    cards = [card for card in DECK if rules.can_fill_empty_column(card)]
    ranks = [rank for rank in Rank if all(Card(rank, suit) in cards for suit in Suit)]
    if len(cards) in (0, len(DECK)):
        words = "any" if cards else "no card" if width > 3 else "no"
    elif len(cards) == len(Suit) * len(ranks):
        words = " ".join("10" if rank == Rank.TEN else rank.letter for rank in ranks)
    else:
        words = empty_column_takes(rules)
    lines = textwrap.wrap(words, width)
    return lines if len(lines) <= min(height, 8) else ["see", "?"]
