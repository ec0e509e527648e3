"""The hooks' answers as plain data: all that moves, auto-play and the solver need to know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.foundations import Foundations
from freecell.engine.position import Position

#: A sequence limit above any run.
UNLIMITED = 1_000_000


class Space(NamedTuple):
    """The free space on which a sequence limit may depend."""

    free_cells: int
    empty_columns: int
    to_empty_column: bool


def spaces(columns: int, cells: int) -> list[Space]:
    """Every free space in which a column-to-column move can be made."""
    return [
        Space(free, others + to_empty, to_empty)
        for to_empty in (False, True)
        for free in range(cells + 1)
        for others in range(columns - 1)  # the empty columns besides source and destination
    ]


@dataclass(frozen=True, eq=False, repr=False)
class RuleTables:
    """The answers for one base rank. Where the deal sets that, `at` finds a position's own."""

    columns: int
    cells: int
    decks: int
    foundations: int
    base: Rank
    _takes: Mapping[Card, frozenset[Card]]
    _fills: frozenset[Card]
    _limits: Mapping[Space, int]
    _cell_takes: Sequence[frozenset[Card]]
    homes: Foundations
    #: The tables for each base rank, where the deal sets it.
    _for_base: Callable[[Rank], "RuleTables"] | None

    @property
    def base_is_dealt(self) -> bool:
        return self._for_base is not None

    def at(self, position: Position) -> "RuleTables":
        """The answers that hold in a position."""
        return self if self._for_base is None else self.for_base(base_of(position) or self.base)

    def for_base(self, base: Rank) -> "RuleTables":
        return self if self._for_base is None or base == self.base else self._for_base(base)

    def can_build(self, card: Card, onto: Card) -> bool:
        """May `card` lie on `onto` in a column?"""
        return card in self._takes[onto]

    def takes(self, onto: Card) -> frozenset[Card]:
        """The cards that may lie on `onto`."""
        return self._takes[onto]

    def can_fill_empty_column(self, card: Card) -> bool:
        """May `card`, alone or heading a run, start an empty column?"""
        return card in self._fills

    def can_fill_cell(self, card: Card, cell: int) -> bool:
        """May `card` lie in the cell of that number, from 0?"""
        return card in self._cell_takes[cell]

    def cell_takes(self, cell: int) -> frozenset[Card]:
        return self._cell_takes[cell]

    @cached_property
    def open_cells(self) -> tuple[int, ...]:
        """The cells that take every card. Only they help to move a run."""
        return tuple(n for n, cards in enumerate(self._cell_takes) if len(cards) == len(DECK))

    def free_cells(self, position: Position) -> int:
        """How many of `open_cells` are empty."""
        return sum(position.cells[cell] is None for cell in self.open_cells)

    def sequence_limit(
        self, free_cells: int, empty_columns: int, to_empty_column: bool = False
    ) -> int:
        """The most cards in one column-to-column move. `empty_columns` counts the destination."""
        others = max(0, min(empty_columns - to_empty_column, self.columns - 2))
        return self._limits[Space(free_cells, others + to_empty_column, to_empty_column)]

    @cached_property
    def falling_limit(self) -> tuple[Space, Space] | None:
        """Two spaces of which the one with another empty column has the lower limit, if any.

        Sending a card home can empty a column, and so could lose a winnable game: then no card is
        safe to send. Freeing a cell does no such harm, since a run can park its last card there.
        """
        return self.limit_falls_with(cells=0, columns=1)

    def limit_falls_with(self, cells: int, columns: int) -> tuple[Space, Space] | None:
        for space, limit in self._limits.items():
            roomier = Space(space[0] + cells, space[1] + columns, space[2])
            if self._limits.get(roomier, limit) < limit:
                return space, roomier
        return None


def base_of(position: Position) -> Rank | None:
    """The rank of the first card that is home."""
    return next((pile[0].rank for pile in position.foundations if pile), None)
