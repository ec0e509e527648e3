"""Drawing the cells, the foundations and the columns."""

from dataclasses import dataclass, field

from textual.geometry import Offset, Region, Size

from freecell import Card, Move, Position, Rules, Suit
from freecell.engine.cards import DECK
from freecell.engine.moves import cards_at, pile_of
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME, is_home
from freecell_cli.playing.narration import has_usual_foundations
from freecell_cli.tui.canvas import Canvas, Spot
from freecell_cli.tui.captions import caption
from freecell_cli.tui.cards import FRAMED, draw_card, draw_gap
from freecell_cli.tui.layout import Layout


@dataclass(frozen=True)
class Marks:
    """What stands out on the table."""

    #: The first of the cards in hand. Twins are equal, so only its spot can tell which it is.
    held: Spot | None = None
    #: The moves that the held cards can make, by destination.
    targets: dict[str, Move] = field(default_factory=dict)
    hint: Move | None = None
    #: In a review, the move that lost the game.
    mistake: Move | None = None
    found: frozenset[Card] = frozenset()
    cursor: str | None = None
    dragged_to: Offset | None = None
    #: How many cards up the player has scrolled the columns that do not fit.
    scroll: int = 0


class Felt:
    def __init__(self, canvas: Canvas, rules: Rules, position: Position, marks: Marks) -> None:
        self._canvas, self._position, self._marks = canvas, position, marks
        self._rules = rules.at(position)
        self._usual_foundations = has_usual_foundations(rules, position)
        self.layout = Layout.of(Size(canvas.width, canvas.height), position)
        #: The moves whose cards and destinations are marked; a later one wins.
        self._shown = [
            *(("target", move) for move in marks.targets.values()),
            *[("mistake", marks.mistake)] * bool(marks.mistake),
            *[("hinted", marks.hint)] * bool(marks.hint),
        ]

    def draw(self) -> None:
        position, layout = self._position, self.layout
        for cell, area in enumerate(layout.cells):
            self._draw_cell(cell, area)
        self._draw_foundations()
        for name, cards, area in zip(COLUMN_NAMES, position.columns, layout.columns, strict=False):
            self._draw_column(name, cards, area)
        if self._marks.held and self._marks.dragged_to:
            self._draw_dragged(self._marks.held, self._marks.dragged_to)

    @property
    def free_lines(self) -> int:
        """How many lines are bare between the longest column and the message."""
        longest = max(map(len, self._position.columns))
        return max(0, self.layout.columns[0].height - sum(self.layout.fan(max(1, longest))))

    def _place_mark(self, place: str) -> str:
        marks = [mark for mark, move in self._shown if move and place in self._names_of(move)]
        return marks[-1] if marks else "plain"

    def _names_of(self, move: Move) -> tuple[str, ...]:
        if is_home(move.target):
            return HOME, f"{HOME}{pile_of(self._rules, self._position, move) + 1}"
        return (move.target,)

    def _in_hand(self, spot: Spot) -> bool:
        held = self._marks.held
        return held is not None and held.place == spot.place and spot.depth <= held.depth

    def _lifted(self, spot: Spot) -> bool:
        return self._marks.dragged_to is not None and self._in_hand(spot)

    def _card_mark(self, card: Card, spot: Spot) -> str:
        if self._in_hand(spot):
            return "held"
        for mark, move in reversed(self._shown):
            if move and move.source == spot.place and spot.depth <= move.count:
                return mark
        mark = self._place_mark(spot.place) if spot.depth == 1 else "plain"
        return "found" if mark == "plain" and card in self._marks.found else mark

    def _draw_name(self, place: str, area: Region, beside: bool = False) -> None:
        canvas, mark = self._canvas, self._place_mark(place)
        chosen = place == self._marks.cursor
        style = canvas.look.style("cursor" if chosen else "label" if mark == "plain" else mark)
        if beside:
            name = place.removeprefix(HOME) or HOME
            canvas.write(area.x - len(name), area.y, name, style)
            return
        text = place if mark == "plain" else f"▸{place}◂"
        canvas.center(area.x, area.y - 1, area.width, f"[{text}]" if chosen else text, style)

    def _draw_cell(self, cell: int, area: Region) -> None:
        name, card = CELL_NAMES[cell], self._position.cells[cell]
        self._draw_name(name, area, self.layout.names_beside)
        if card is None or self._lifted(Spot(name, 1)):
            takes = self._rules.cell_takes(cell)
            lines = [] if cell in self._rules.open_cells else _inside(area, takes)
            if takes and len(lines) == 1 and area.height > 1 and area.width > FRAMED:
                lines = ["", *lines, "only"]  # or it would pass for a foundation
            draw_gap(self._canvas, area, lines, self._place_mark(name))
        else:
            draw_card(self._canvas, area, card, self._card_mark(card, Spot(name, 1)))
        self._canvas.claim(self._with_name(area), Spot(name, int(card is not None)))

    def _draw_foundations(self) -> None:
        canvas, areas, beside = self._canvas, self.layout.foundations, self.layout.names_beside
        whole = Region.from_union(areas)
        canvas.claim(self._with_name(whole), Spot(HOME))
        choosing = any(is_home(name) and name != HOME for name in self._marks.targets)
        if not choosing:
            # Above unusual piles stands what each takes, so their name moves aside.
            self._draw_name(HOME, whole, beside or not self._usual_foundations)
        for pile, (cards, area) in enumerate(zip(self._position.foundations, areas, strict=True)):
            name, takes = f"{HOME}{pile + 1}", self._rules.homes.takes(pile, cards)
            mark = self._place_mark(name)
            if cards:
                draw_card(canvas, area, cards[-1], mark)
            elif self._usual_foundations:
                draw_gap(canvas, area, [list(Suit)[pile % len(Suit)].symbol], mark)
            else:
                draw_gap(canvas, area, _inside(area, takes), mark)
            if choosing:
                self._draw_name(name, area, beside)
            elif cards and not (beside or self._usual_foundations):
                text = f"→{caption(takes, area.width)[0]}" if takes else "full"
                canvas.center(area.x, area.y - 1, area.width, text, canvas.look.style("label"))
            canvas.claim(
                self._with_name(area) if choosing else area, Spot(name if choosing else HOME)
            )

    def _with_name(self, area: Region) -> Region:
        return area.grow((0, 0, 0, 1) if self.layout.names_beside else (1, 0, 0, 0))

    def _draw_column(self, name: str, cards: tuple[Card, ...], area: Region) -> None:
        canvas = self._canvas
        self._draw_name(name, area)
        canvas.claim(area.grow((1, 0, 0, 0)), Spot(name))
        spots = (Spot(name, depth) for depth in range(len(cards), 0, -1))
        lying = [spot for spot in spots if not self._lifted(spot)]
        if not lying:
            lines = _inside(area, frozenset(filter(self._rules.can_fill_empty_column, DECK)))
            height = max(self.layout.card_height, len(lines) + 2)
            draw_gap(canvas, area._replace(height=height), lines, self._place_mark(name))
            return
        extra = max(0, len(lying) - area.height)
        below = min(self._marks.scroll, extra)
        rows, y = lying[extra - below : len(lying) - below], area.y
        for spot, height in zip(rows, self.layout.fan(len(rows)), strict=True):
            part, card = Region(area.x, y, area.width, height), cards[-spot.depth]
            if spot == rows[0] and below < extra:
                self._draw_more(part, "▲", cards[: extra - below + 1], "scroll(5)")
            elif spot == rows[-1] and below:
                self._draw_more(part, "▼", cards[-spot.depth : len(lying)], "scroll(-5)")
            else:
                draw_card(canvas, part, card, self._card_mark(card, spot), spot != lying[-1])
                canvas.claim(part, spot)
            y += height

    def _draw_more(self, area: Region, arrow: str, hidden: tuple[Card, ...], action: str) -> None:
        """Stand in for the cards that are scrolled out of sight."""
        style = self._canvas.look.style("key" if self._marks.found.isdisjoint(hidden) else "found")
        self._canvas.write(area.x, area.y, f"{arrow}{len(hidden)}".center(area.width), style)
        self._canvas.claim(area, action)

    def _draw_dragged(self, held: Spot, pointer: Offset) -> None:
        width = self.layout.columns[0].width
        for row, card in enumerate(cards_at(self._position, held.place)[-held.depth :]):
            covered = row + 1 < held.depth
            height = 1 if covered else self.layout.card_height
            area = Region(pointer.x - width // 2, pointer.y + row, width, height)
            draw_card(self._canvas, area, card, "held", covered)


def _inside(area: Region, cards: frozenset[Card]) -> list[str]:
    """What an empty place takes, to fit in its frame, or across it where that is narrow."""
    return caption(cards, area.width - 2 if area.width >= FRAMED else 3, max(1, area.height - 2))
