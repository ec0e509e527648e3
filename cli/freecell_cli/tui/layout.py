"""Where each place goes, for a table of any shape in a space of any size.

The top row holds the cells and the foundations, and the columns hang below it. A *step* is the
distance from one card's left edge to the next one's.
"""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple, Self

from textual.geometry import Region, Size

from freecell import Position
from freecell_cli.tui.card_drawing import FRAMED_WIDTH, LARGE_HEIGHT

#: The lines of the window that are not table: the title, the message and the keys.
BAR_LINES = 3
#: The least step: room for "10♠", a margin, and a gap before the next card.
_LEAST_STEP = 5
_LEAST_CARD_WIDTH = len("10♠")
#: Past so many columns the margin goes, so that they still fit the usual terminal.
_MOST_COLUMNS_WITH_MARGINS = 16
#: The least gap between the cells and the foundations.
_TOP_GAP = 3
#: A table with fewer lines than this has a top row of one-line cards.
_SHORT_TABLE = 17
#: From so many columns, a table with few cards in each has them in two rows.
_MANY_COLUMNS = 14
_FEW_CARDS_A_COLUMN = 4


def smallest_window(position: Position) -> Size:
    """The smallest window, bars included, in which a position can be played."""
    columns = len(position.columns)
    step = _LEAST_STEP if columns <= _MOST_COLUMNS_WITH_MARGINS else _LEAST_STEP - 1
    in_one_row = _LEAST_STEP * _top_places(position)
    in_two_rows = (_LEAST_STEP + 1) * _top_places_across_two_rows(position)
    top_width = min(in_one_row, in_two_rows) + _TOP_GAP
    return Size(max(40, top_width, step * columns), 14)


@dataclass(frozen=True)
class Layout:
    """The area of each place. A place's name is on the line above its area."""

    cells: tuple[Region, ...]
    foundations: tuple[Region, ...]
    #: Whether the top row's names stand beside its cards instead, to leave the columns more lines.
    names_beside: bool
    #: All the room that each column has.
    columns: tuple[Region, ...]
    #: The height of a column's last card, where there is room.
    card_height: int

    @classmethod
    def of(cls, size: Size, position: Position) -> Self:
        """Lay a position out, with cards as large as the size allows."""
        count = len(position.columns)
        if count >= _MANY_COLUMNS and _card_count(position) <= _FEW_CARDS_A_COLUMN * count:
            in_two_rows = cls._with_rows_of(ceil(count / 2), size, position)
            if in_two_rows._shows_every_card(position):
                return in_two_rows
        return cls._with_rows_of(count, size, position)

    @classmethod
    def _with_rows_of(cls, across: int, size: Size, position: Position) -> Self:
        """The layout that has `across` columns side by side, and any others in a row below."""
        rows = [position.columns[:across], position.columns[across:]]
        lengths = [max(1, *[len(cards) for cards in row]) for row in rows if row]
        lines_needed = sum(lengths) + len(lengths) - 1  # the second row's names take a line
        second_row_lines = LARGE_HEIGHT if len(lengths) > 1 else 0
        spacing = _spacing(size.width, across, _largest_card(size.height - second_row_lines))
        top = _top_row(size, position, spacing, lowest_start=size.height - lines_needed)

        left = (size.width - spacing.total_width) // 2
        heights = _row_heights(size.height - top.bottom, lengths)
        columns = []
        for index in range(len(position.columns)):
            row, place_in_row = divmod(index, across)
            x = left + spacing.step * place_in_row
            y = top.bottom + row * (heights[0] + 1)
            columns.append(Region(x, y, spacing.card.width, max(1, heights[row])))
        return cls(
            top.cells, top.foundations, top.names_beside, tuple(columns), spacing.card.height
        )

    def _shows_every_card(self, position: Position) -> bool:
        return all(
            len(cards) <= area.height and area.height > 1 and area.width >= FRAMED_WIDTH
            for cards, area in zip(position.columns, self.columns, strict=True)
        )

    @property
    def columns_across(self) -> int:
        """How many columns are in the first row."""
        return sum(area.y == self.columns[0].y for area in self.columns)

    def card_heights(self, area: Region, cards: int) -> list[int]:
        """How many lines each card shows in a column's area. Covered cards give way first."""
        covered = cards - 1
        last = max(1, min(self.card_height, area.height - covered))
        spare = area.height - covered - last if self.card_height >= LARGE_HEIGHT else 0
        with_two_lines = max(0, min(covered, spare))
        return [1] * (covered - with_two_lines) + [2] * with_two_lines + [last]

    def free_lines(self, position: Position) -> int:
        """How many lines at the bottom show no card's rank."""
        ends = []
        for cards, area in zip(position.columns, self.columns, strict=True):
            heights = self.card_heights(area, max(1, len(cards)))
            ends.append(area.y + sum(heights[:-1]) + min(heights[-1], 2))
        return max(0, self.columns[-1].bottom - max(ends))


class _Spacing(NamedTuple):
    """A row of cards: the size of one, the step between them, and the width of them all."""

    card: Size
    step: int
    total_width: int


class _TopRow(NamedTuple):
    cells: tuple[Region, ...]
    foundations: tuple[Region, ...]
    names_beside: bool
    #: The line on which the columns' cards begin.
    bottom: int


def _largest_card(lines: int) -> Size:
    """The largest card for a top row and one row of columns in so many lines."""
    if lines >= 36:
        return Size(13, LARGE_HEIGHT)
    if lines >= 29:
        return Size(9, 5)
    return Size(7, 5)


def _spacing(width: int, count: int, largest: Size) -> _Spacing:
    """How to set so many cards side by side in a width."""
    room = width // count
    card_width = room - 1
    if room > _LEAST_STEP and card_width % 2 == 0:
        card_width -= 1  # a framed card needs a middle for its suit
    card_width = max(_LEAST_CARD_WIDTH, min(card_width, largest.width))
    if card_width >= 9:
        card_height = largest.height
    elif card_width > FRAMED_WIDTH:
        card_height = 5
    else:
        card_height = 4 if card_width == FRAMED_WIDTH else 3
    widest_gap = 2 if card_width < 9 else 3
    step = min(room, card_width + widest_gap)
    return _Spacing(Size(card_width, card_height), step, step * (count - 1) + card_width)


def _row_heights(lines: int, lengths: list[int]) -> list[int]:
    """Share lines between the rows of columns: evenly, unless a row's longest column needs more."""
    if len(lengths) == 1:
        return [lines]
    lines -= 1  # for the second row's names
    first = min(max(lines // 2, lengths[0]), lines - lengths[1])
    return [first, lines - first]


def _top_row(size: Size, position: Position, columns: _Spacing, lowest_start: int) -> _TopRow:
    """`lowest_start` is the last line on which the columns could begin and still show whole."""
    if _LEAST_STEP * _top_places(position) + _TOP_GAP <= size.width:
        return _top_in_one_row(size, position, columns, lowest_start)
    return _top_in_two_rows(size, position, columns, lowest_start)


def _top_in_one_row(
    size: Size, position: Position, columns: _Spacing, lowest_start: int
) -> _TopRow:
    count = _top_places(position)
    largest = Size(max(columns.card.width, FRAMED_WIDTH), columns.card.height)
    card, step, _ = _spacing(size.width - _TOP_GAP, count, largest)
    step = min(step, max(columns.step, card.width) + 1)

    is_roomy = size.height >= 25
    margin = 1 if is_roomy else 0
    height = card.height if is_roomy else 3
    y = 1 + margin
    bottom = y + height + margin + 1
    names_beside = False
    if size.height < _SHORT_TABLE or bottom > lowest_start:
        height = 1
        names_beside = lowest_start < 3
        y = 0 if names_beside else 1
        bottom = y + 2

    # The row is as wide as the columns, or wider if that parts the cells from the foundations.
    name_width = 1 if names_beside else 0
    with_gap = step * (count - 1) + card.width + _TOP_GAP + 1
    width = min(size.width - name_width, max(columns.total_width, with_gap))
    left = max(name_width, (size.width - width) // 2)
    piles = len(position.foundations)
    piles_width = step * (piles - 1) + card.width
    if piles == 1:
        piles_left = max(left + step * len(position.cells) + 2, (size.width - piles_width) // 2)
    else:
        piles_left = left + width - piles_width

    def row(x: int, places: int) -> tuple[Region, ...]:
        return tuple(Region(x + step * index, y, card.width, height) for index in range(places))

    return _TopRow(row(left, len(position.cells)), row(piles_left, piles), names_beside, bottom)


def _top_in_two_rows(
    size: Size, position: Position, columns: _Spacing, lowest_start: int
) -> _TopRow:
    """A block of cells and a block of foundations, each two cards high."""
    across = _top_places_across_two_rows(position)
    step = min(9, (size.width - _TOP_GAP) // across)
    card_width = 7 if step == 9 else FRAMED_WIDTH
    height = 3 if size.height >= 29 and lowest_start >= 9 else 1
    names_beside = lowest_start < 5 or size.height < _SHORT_TABLE
    y = 0 if names_beside else 1
    row_distance = 1 if names_beside else height + 1
    bottom = y + row_distance + height + 1
    if bottom < lowest_start and not names_beside:
        bottom += 1  # there is room for a blank line

    def block(x: int, places: int) -> tuple[Region, ...]:
        areas = []
        for index in range(places):
            row, place_in_row = divmod(index, ceil(places / 2))
            areas.append(
                Region(x + step * place_in_row, y + row_distance * row, card_width, height)
            )
        return tuple(areas)

    width = min(size.width - 2, max(columns.total_width, step * across + 2))
    left = max(1, (size.width - width) // 2)
    piles = len(position.foundations)
    piles_left = left + width - card_width - step * (ceil(piles / 2) - 1)
    return _TopRow(block(left, len(position.cells)), block(piles_left, piles), names_beside, bottom)


def _top_places(position: Position) -> int:
    return len(position.cells) + len(position.foundations)


def _top_places_across_two_rows(position: Position) -> int:
    return ceil(len(position.cells) / 2) + ceil(len(position.foundations) / 2)


def _card_count(position: Position) -> int:
    return len(list(position.cards()))
