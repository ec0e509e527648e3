"""The hooks' answers as plain data: all that moves, auto-play and the solver need to know."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from freecell.engine.cards import Card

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
    columns: int
    cells: int
    _takes: Mapping[Card, frozenset[Card]]
    _fills: frozenset[Card]
    _limits: Mapping[Space, int]

    def can_build(self, card: Card, onto: Card) -> bool:
        """May `card` lie on `onto` in a column?"""
        return card in self._takes[onto]

    def takes(self, onto: Card) -> frozenset[Card]:
        """The cards that may lie on `onto`."""
        return self._takes[onto]

    def can_fill_empty_column(self, card: Card) -> bool:
        """May `card`, alone or heading a run, start an empty column?"""
        return card in self._fills

    def sequence_limit(
        self, free_cells: int, empty_columns: int, to_empty_column: bool = False
    ) -> int:
        """The most cards in one column-to-column move. `empty_columns` counts the destination."""
        others = max(0, min(empty_columns - to_empty_column, self.columns - 2))
        return self._limits[Space(free_cells, others + to_empty_column, to_empty_column)]

    @cached_property
    def _falling_limit(self) -> tuple[Space, Space] | None:
        """Two spaces of which the one with another empty column has the lower limit, if any.

        Sending a card home can empty a column, and so could lose a winnable game: then no card is
        safe to send. Freeing a cell does no such harm, since a run can park its last card there.
        """
        return self._limit_falls_with(cells=0, columns=1)

    def _limit_falls_with(self, cells: int, columns: int) -> tuple[Space, Space] | None:
        for space, limit in self._limits.items():
            roomier = Space(space[0] + cells, space[1] + columns, space[2])
            if self._limits.get(roomier, limit) < limit:
                return space, roomier
        return None


def bare_tables(rules: RuleTables) -> RuleTables:
    """The tables without the plugins behind them, fit to send to another process."""
    return RuleTables(rules.columns, rules.cells, rules._takes, rules._fills, rules._limits)
