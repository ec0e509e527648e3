"""Drawing the cells, the foundations and the columns of a position."""

from dataclasses import dataclass, field

from textual.geometry import Offset, Region, Size

from freecell import HOME, Card, Move, Position, Rules, Suit, is_home
from freecell_cli.playing.messages import empty_column_takes
from freecell_cli.tui.canvas import Canvas, Location, ScrollButton
from freecell_cli.tui.captions import caption
from freecell_cli.tui.card_drawing import FRAMED_WIDTH, draw_card, draw_empty_place
from freecell_cli.tui.layout import Layout
from freecell_cli.tui.look import Mark

#: How many cards a page key, or a click on a scroll button, scrolls the columns.
SCROLL_CARDS = 5


@dataclass(frozen=True)
class Highlights:
    """What stands out on the table."""

    #: The first of the cards that are picked up. With two decks, the card would not say which.
    held: Location | None = None
    #: Where the pointer is, while it drags the held cards.
    dragged_to: Offset | None = None
    #: Moves whose cards and destinations are marked. Where two meet, the later one shows.
    moves: list[tuple[Mark, Move]] = field(default_factory=list)
    #: Where the cards lie that the player is looking for.
    found: frozenset[Location] = frozenset()
    #: A column or a cell whose name stands out.
    found_place: str | None = None
    #: The place that the arrow keys have reached.
    cursor: str | None = None


class TableDrawing:
    """Draws one position on a canvas, and tells the canvas what a click on each part means."""

    def __init__(
        self,
        canvas: Canvas,
        rules: Rules,
        position: Position,
        highlights: Highlights,
        scrolled: int = 0,
    ) -> None:
        """`scrolled` is how many cards up the player has scrolled the columns that do not fit."""
        self._canvas = canvas
        self._rules = rules
        self._position = position
        self._highlights = highlights
        self._scrolled = scrolled
        self._layout = Layout.of(Size(canvas.width, canvas.height), position)
        self._foundation_takes = rules.foundation_takes(position)
        self._usual_foundations = rules.has_usual_foundations(position)

    def draw(self) -> None:
        for cell, area in enumerate(self._layout.cells):
            self._draw_cell(cell, area)
        self._draw_foundations()
        for name, area in zip(self._position.column_names, self._layout.columns, strict=True):
            self._draw_column(name, area)
        if self._highlights.held and self._highlights.dragged_to:
            self._draw_dragged(self._highlights.held, self._highlights.dragged_to)

    # Marks

    def _place_mark(self, place: str) -> Mark:
        """The mark of the last highlighted move that ends at a place."""
        for mark, move in reversed(self._highlights.moves):
            if place in self._destination_names(move):
                return mark
        return Mark.PLAIN

    def _destination_names(self, move: Move) -> tuple[str, ...]:
        """A move home ends both at the foundations as a whole, and at one of them."""
        if not is_home(move.target):
            return (move.target,)
        if move.target != HOME:
            return HOME, move.target
        taking = [name for name, cards in self._foundation_takes.items() if move.card in cards]
        return HOME, taking[0]

    def _card_mark(self, location: Location) -> Mark:
        if self._is_held(location):
            return Mark.HELD
        for mark, move in reversed(self._highlights.moves):
            if move.source == location.place and location.depth <= move.count:
                return mark
        mark = self._place_mark(location.place) if location.depth == 1 else Mark.PLAIN
        if mark == Mark.PLAIN and location in self._highlights.found:
            return Mark.FOUND
        return mark

    def _is_held(self, location: Location) -> bool:
        held = self._highlights.held
        return held is not None and held.place == location.place and location.depth <= held.depth

    def _is_dragged(self, location: Location) -> bool:
        return self._highlights.dragged_to is not None and self._is_held(location)

    # Names

    def _draw_name(self, place: str, area: Region, beside: bool = False) -> None:
        canvas = self._canvas
        mark = Mark.FOUND if place == self._highlights.found_place else self._place_mark(place)
        has_cursor = place == self._highlights.cursor
        style = canvas.look.style("cursor" if has_cursor else mark)
        if beside:
            name = place.removeprefix(HOME) or HOME
            canvas.write(area.x - len(name), area.y, name, style)
            return
        text = place if mark == Mark.PLAIN else f"▸{place}◂"
        if has_cursor:
            text = f"[{text}]"
        canvas.center(area.x, area.y - 1, area.width, text, style)

    def _with_name(self, area: Region) -> Region:
        """The area of a place in the top row, together with its name."""
        return area.grow((0, 0, 0, 1) if self._layout.names_beside else (1, 0, 0, 0))

    # The top row

    def _draw_cell(self, cell: int, area: Region) -> None:
        name = self._position.cell_names[cell]
        card = self._position.cells[cell]
        tables = self._rules.at(self._position)
        if card is None and cell in tables.reserve_cells:
            return  # nothing will ever lie there again
        self._draw_name(name, area, self._layout.names_beside)
        location = Location(name, 0 if card is None else 1)
        self._canvas.set_target(self._with_name(area), location)
        if card is not None and not self._is_dragged(location):
            draw_card(self._canvas, area, card, self._card_mark(location))
            return
        lines = []
        if cell not in tables.open_cells and cell not in tables.reserve_cells:
            lines = _caption_inside(area, tables.cell_takes(cell))
            if len(lines) == 1 and area.height > 1 and area.width > FRAMED_WIDTH:
                lines = ["", *lines, "only"]  # or it would pass for a foundation
        draw_empty_place(self._canvas, area, lines, self._place_mark(name))

    def _draw_foundations(self) -> None:
        areas = self._layout.foundations
        all_piles = Region.from_union(areas)
        self._canvas.set_target(self._with_name(all_piles), Location(HOME))
        # Each pile has a name of its own only while the player must choose between them.
        choosing = any(
            mark == Mark.TARGET and is_home(move.target) and move.target != HOME
            for mark, move in self._highlights.moves
        )
        if not choosing:
            self._draw_home_name(all_piles)
        for pile, area in enumerate(areas):
            self._draw_foundation(pile, area, choosing)

    def _draw_home_name(self, all_piles: Region) -> None:
        if self._usual_foundations or self._layout.names_beside:
            self._draw_name(HOME, all_piles, self._layout.names_beside)
        else:  # above unusual piles stands what each takes, so their name moves to the left
            self._draw_name(HOME, all_piles.translate((-1, all_piles.height // 2)), beside=True)

    def _draw_foundation(self, pile: int, area: Region, choosing: bool) -> None:
        canvas = self._canvas
        names_beside = self._layout.names_beside
        name = self._position.foundation_names[pile]
        cards = self._position.foundations[pile]
        takes = self._foundation_takes[name]
        mark = self._place_mark(name)
        if cards:
            draw_card(canvas, area, cards[-1], mark)
        elif self._usual_foundations:
            draw_empty_place(canvas, area, [list(Suit)[pile % len(Suit)].symbol], mark)
        else:
            draw_empty_place(canvas, area, _caption_inside(area, takes), mark)

        if choosing:
            self._draw_name(name, area, names_beside)
            canvas.set_target(self._with_name(area), Location(name))
        elif cards and not names_beside and not self._usual_foundations:
            text = f"→{caption(takes, area.width)[0]}" if takes else "full"
            canvas.center(area.x, area.y - 1, area.width, text, canvas.look.style(Mark.PLAIN))

    # Columns

    def _draw_column(self, name: str, area: Region) -> None:
        canvas = self._canvas
        cards = self._position.cards_at(name)
        self._draw_name(name, area)
        canvas.set_target(area.grow((1, 0, 0, 0)), Location(name))
        locations = [Location(name, depth) for depth in range(len(cards), 0, -1)]
        lying = [location for location in locations if not self._is_dragged(location)]
        if not lying:
            self._draw_empty_column(name, area)
            return

        # A scroll button takes the line of the first or the last card that there is room for.
        too_many = max(0, len(lying) - area.height)
        hidden_below = min(self._scrolled, too_many)
        hidden_above = too_many - hidden_below
        shown = lying[hidden_above : len(lying) - hidden_below]
        heights = self._layout.card_heights(area, len(shown))
        y = area.y
        for location, height in zip(shown, heights, strict=True):
            part = Region(area.x, y, area.width, height)
            card = cards[-location.depth]
            if hidden_above and location == shown[0]:
                self._draw_scroll_button(part, SCROLL_CARDS, lying[: hidden_above + 1])
            elif hidden_below and location == shown[-1]:
                self._draw_scroll_button(part, -SCROLL_CARDS, lying[-hidden_below - 1 :])
            else:
                covered = location != lying[-1]
                draw_card(canvas, part, card, self._card_mark(location), covered)
                canvas.set_target(part, location)
            y += height

    def _draw_empty_column(self, name: str, area: Region) -> None:
        takes = empty_column_takes(self._rules, self._position)
        if not takes:
            return  # an outline would invite a card
        lines = _caption_inside(area, takes)
        height = min(area.height, max(self._layout.card_height, len(lines) + 2))
        outline = Region(area.x, area.y, area.width, height)
        draw_empty_place(self._canvas, outline, lines, self._place_mark(name))

    def _draw_scroll_button(self, area: Region, scroll: int, hidden: list[Location]) -> None:
        hides_found_card = not self._highlights.found.isdisjoint(hidden)
        style = self._canvas.look.style(Mark.FOUND if hides_found_card else "key")
        text = f"{'▲' if scroll > 0 else '▼'}{len(hidden)}"
        self._canvas.write(area.x, area.y, text.center(area.width), style)
        self._canvas.set_target(area, ScrollButton(scroll))

    def _draw_dragged(self, held: Location, pointer: Offset) -> None:
        width = self._layout.columns[0].width
        cards = self._position.cards_at(held.place)[-held.depth :]
        for row, card in enumerate(cards):
            covered = row < len(cards) - 1
            height = 1 if covered else self._layout.card_height
            area = Region(pointer.x - width // 2, pointer.y + row, width, height)
            draw_card(self._canvas, area, card, Mark.HELD, covered)


def _caption_inside(area: Region, cards: frozenset[Card]) -> list[str]:
    """What an empty place takes, to fit in its frame, or across the frame where that is narrow."""
    width = area.width - 2 if area.width >= FRAMED_WIDTH else 3
    return caption(cards, width, max(1, area.height - 2))
