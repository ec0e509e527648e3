"""Where everything goes, for a window of any size and a table of any shape."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from textual.geometry import Region, Size

from freecell import Position

#: The message line and the line of keys.
FOOTER = 2
#: Room for "10♠" and a margin, and for the gap before the next card.
_PITCH = 5
#: Past so many columns the margin goes, so that they still fit the usual terminal.
_MOST_WITH_MARGINS = 16


def smallest_window(position: Position) -> Size:
    columns, slots = len(position.columns), len(position.cells) + len(position.foundations)
    top = min(_PITCH * slots, (_PITCH + 1) * _in_two_rows(position)) + 3
    return Size(max(40, top, (_PITCH - (columns > _MOST_WITH_MARGINS)) * columns), 14)


class _Top(NamedTuple):
    """The cells and the foundations, and the line on which the columns' cards can begin."""

    cells: tuple[Region, ...]
    foundations: tuple[Region, ...]
    names_beside: bool
    bottom: int


@dataclass(frozen=True)
class Layout:
    cells: tuple[Region, ...]
    foundations: tuple[Region, ...]
    #: The top row's names stand beside its cards, not above, to leave the columns more lines.
    names_beside: bool
    #: All the room that each column has. Its name is on the line above.
    columns: tuple[Region, ...]
    card_height: int

    @classmethod
    def of(cls, window: Size, position: Position) -> Self:
        width, height = window
        count = len(position.columns)
        widest, card_height = (13, 7) if height >= 42 else (9, 5) if height >= 32 else (7, 3)
        card, pitch = _spacing(width, count, widest)
        if card < 9:
            card_height = min(card_height, 5 if card >= 5 else 2)
        span = pitch * (count - 1) + card
        if _PITCH * (len(position.cells) + len(position.foundations)) + 3 <= width:
            top = _one_row(window, position, Size(card, card_height), pitch, span)
        else:
            top = _two_rows(window, position, span)
        left = (width - span) // 2
        columns = tuple(
            Region(left + pitch * index, top.bottom, card, height - FOOTER - top.bottom)
            for index in range(count)
        )
        return cls(top.cells, top.foundations, top.names_beside, columns, card_height)

    def fan(self, cards: int) -> list[int]:
        """How many lines each card of a column shows. Buried cards give way first."""
        room = self.columns[0].height
        last = max(1, min(self.card_height, room - cards + 1))
        spare = room - last - (cards - 1) if self.card_height >= 7 else 0
        tall = max(0, min(cards - 1, spare))
        return [1] * (cards - 1 - tall) + [2] * tall + [last]


def _one_row(window: Size, position: Position, card: Size, pitch: int, span: int) -> _Top:
    width, height = window
    cells, piles = len(position.cells), len(position.foundations)
    slot, step = _spacing(width - 3, cells + piles, max(card.width, 5))
    step = min(step, max(pitch + 1, slot + 1))
    tall = card.height if slot >= 9 else min(max(card.height, 3), 5)
    air = int(height >= 28)
    top, bottom, beside = 2 + air, 3 + tall + 2 * air, False
    if height < 20 or bottom > _lowest_start(window, position):  # the row shrinks to one line
        beside = _lowest_start(window, position) < 4
        top, bottom, tall = 2 - beside, 4 - beside, 1
    # The row is as wide as the columns, or wider if that parts the cells from the foundations.
    row = min(width - beside, max(span, step * (cells + piles - 1) + slot + 4))
    start = max(int(beside), (width - row) // 2)
    last = start + row - slot
    return _Top(
        tuple(Region(start + step * index, top, slot, tall) for index in range(cells)),
        tuple(Region(last - step * index, top, slot, tall) for index in reversed(range(piles))),
        beside,
        bottom,
    )


def _two_rows(window: Size, position: Position, span: int) -> _Top:
    """A block of cells and a block of foundations."""
    step = min(9, (window.width - 3) // _in_two_rows(position))
    slot = 7 if step == 9 else 5
    lowest = _lowest_start(window, position)
    tall = 3 if window.height >= 32 and lowest >= 10 else 1
    beside = lowest < 6 or window.height < 20
    top, down = (1, 1) if beside else (2, tall + 1)

    bottom = top + down + tall + 1

    def block(left: int, count: int) -> tuple[Region, ...]:
        places = (divmod(index, _half(count)) for index in range(count))
        return tuple(Region(left + step * x, top + down * y, slot, tall) for y, x in places)

    row = min(window.width - 2, max(span, step * _in_two_rows(position) + 2))
    start, piles = max(1, (window.width - row) // 2), len(position.foundations)
    return _Top(
        block(start, len(position.cells)),
        block(start + row - slot - step * (_half(piles) - 1), piles),
        beside,
        bottom + (bottom < lowest and not beside),
    )


def _lowest_start(window: Size, position: Position) -> int:
    """The last line on which the longest column could begin and still show whole."""
    return window.height - FOOTER - max(map(len, position.columns))


def _in_two_rows(position: Position) -> int:
    return _half(len(position.cells)) + _half(len(position.foundations))


def _half(count: int) -> int:
    return (count + 1) // 2


def _spacing(width: int, count: int, widest: int) -> tuple[int, int]:
    """The width of a card, and the distance from one to the next. A framed card has a middle."""
    room = width // count
    card = min(widest, room - 1 - (room % 2 if room > _PITCH else 0))
    return card, min(room, card + 2 + card // 9)
