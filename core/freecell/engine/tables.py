"""The hooks' answers as plain data: all that moves, auto-play and the solver need to know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.foundations import Foundations
from freecell.engine.position import Position
from freecell.errors import ConfigError
from freecell.public import public

Answer = TypeVar("Answer")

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


@public("freecell")
@dataclass(frozen=True, eq=False, repr=False)
class RuleTables:
    """The answers for one base rank. Where the deal sets that, `at` finds a position's own."""

    columns: int
    cells: int
    decks: int
    foundations: int
    _base: Rank
    #: For each card, those that may lie on it in a column.
    _takes: Mapping[Card, frozenset[Card]]
    #: The cards that may start an empty column.
    _fills: frozenset[Card]
    _limits: Mapping[Space, int]
    #: For each cell, the cards that may lie in it.
    _cell_takes: Sequence[frozenset[Card]]
    homes: Foundations
    #: The tables for each base rank, where the deal sets it.
    _for_base: Callable[[Rank], "RuleTables"] | None

    # The base rank

    @property
    def base(self) -> Rank:
        """The rank that starts a foundation."""
        return self._base

    @property
    def base_is_dealt(self) -> bool:
        return self._for_base is not None

    def at(self, position: Position) -> "RuleTables":
        """The answers that hold in a position."""
        if self._for_base is None:
            return self
        base = base_of(position)
        return self if base is None else self._for_base(base)

    def for_base(self, base: Rank) -> "RuleTables":
        """The answers that hold in the deals that set this base rank."""
        return self if self._for_base is None else self._for_base(base)

    # The hooks' answers

    def can_build(self, card: Card, onto: Card) -> bool:
        """May `card` lie on `onto` in a column?"""
        return card in self._takes[onto]

    def takes(self, onto: Card) -> frozenset[Card]:
        """The cards that may lie on `onto`."""
        return self._takes[onto]

    def can_fill_empty_column(self, card: Card) -> bool:
        """May `card`, alone or heading a run, start an empty column?"""
        return card in self._fills

    def can_go_home(self, card: Card, onto: Card | None, height: int, pile: int) -> bool:
        """May `card` go on foundation `pile`, from 0, with `height` cards and `onto` on top?

        Raises `ConfigError` if the arguments describe no foundation of this table.
        """
        if not 0 <= pile < self.foundations:
            raise ConfigError(f"there is no pile {pile}: they are 0 to {self.foundations - 1}")
        if height < 0 or (onto is None) != (height == 0):
            raise ConfigError("a foundation has height 0 and onto=None, or cards and a top card")
        return card in self.homes.takes_on(pile, height, onto)

    def can_fill_cell(self, card: Card, cell: int) -> bool:
        """May `card` lie in the cell of that number, from 0?"""
        return card in self._cell_takes[cell]

    def cell_takes(self, cell: int) -> frozenset[Card]:
        """The cards that may be moved to the cell of that number, from 0."""
        return self._cell_takes[cell]

    def sequence_limit(
        self, free_cells: int, empty_columns: int, to_empty_column: bool = False
    ) -> int:
        """The most cards in one column-to-column move. `empty_columns` counts the destination."""
        others = max(0, min(empty_columns - to_empty_column, self.columns - 2))
        return self._limits[Space(free_cells, others + to_empty_column, to_empty_column)]

    # What follows from the answers

    @cached_property
    def open_cells(self) -> tuple[int, ...]:
        """The cells that take every card. Only they help to move a run."""
        return tuple(cell for cell in range(self.cells) if len(self.cell_takes(cell)) == len(DECK))

    @cached_property
    def reserve_cells(self) -> tuple[int, ...]:
        """The cells that take no card, and so only give up the one that they were dealt."""
        return tuple(cell for cell in range(self.cells) if not self.cell_takes(cell))

    @property
    def moves_between_columns(self) -> bool:
        """Whether any card may ever go onto a column, built on or empty."""
        return bool(self._fills) or any(self._takes.values())

    @cached_property
    def falling_limit(self) -> tuple[Space, Space] | None:
        """Two spaces of which the one with another empty column has the lower limit, if any.

        Sending a card home can empty a column, and so could lose a winnable game: then no card is
        safe to send. Freeing a cell does no such harm, since a run can park its last card there.
        """
        return self.limit_falls_with(cells=0, columns=1)

    def limit_falls_with(self, cells: int, columns: int) -> tuple[Space, Space] | None:
        """A space, and one with so many more free cells and empty columns but a lower limit."""
        for space, limit in self._limits.items():
            roomier = Space(
                space.free_cells + cells, space.empty_columns + columns, space.to_empty_column
            )
            if self._limits.get(roomier, limit) < limit:
                return space, roomier
        return None

    @cached_property
    def _builds_suits_from_ace_to_king(self) -> bool:
        if self.foundations != len(Suit) * self.decks:
            return False
        for pile in range(self.foundations):
            suit = _usual_pile(pile)
            for height in range(len(suit) + 1):
                next_card = suit[height : height + 1]  # none once the pile is full
                if self.homes.takes(pile, suit[:height]) != set(next_card):
                    return False
        return True

    # Questions about a position

    def free_cells(self, position: Position) -> int:
        """How many of `open_cells` are empty."""
        return sum(position.cells[cell] is None for cell in self.open_cells)

    def run_at(self, position: Position, place: str) -> tuple[Card, ...]:
        """The built run at the end of a column, head first, or the card in a cell."""
        takes = self.at(position)._takes
        cards = position.cards_at(place)
        start = len(cards) - 1
        while start > 0 and cards[start] in takes[cards[start - 1]]:
            start -= 1
        return cards[max(start, 0) :]

    def run_limit(self, position: Position, to_empty_column: bool = False) -> int:
        """The most cards that may now move from one column to another."""
        return self.at(position).sequence_limit(
            self.free_cells(position), position.empty_columns, to_empty_column
        )

    def foundation_takes(self, position: Position) -> dict[str, frozenset[Card]]:
        """The cards that each foundation takes now, by its name: "h1", "h2" and so on."""
        homes = self.at(position).homes
        return {
            name: homes.takes(pile, position.foundations[pile])
            for pile, name in enumerate(position.foundation_names)
        }

    def has_usual_foundations(self, position: Position) -> bool:
        """Whether each foundation holds one suit from the ace, and goes on so to the king."""
        for pile, cards in enumerate(position.foundations):
            if cards != _usual_pile(pile)[: len(cards)]:
                return False
        return self.at(position)._builds_suits_from_ace_to_king


class AnyDealTables(RuleTables):
    """The answers that hold whatever the deal.

    Where the deal sets the base rank, a question whose answer depends on it raises `ConfigError`.
    A question of `RuleTables` needs an override here only if its answer can depend on the base:
    the cells' cannot, and one about a position finds the base there.
    """

    @property
    def base(self) -> Rank:
        if not self.base_is_dealt:
            return super().base
        return self._in_every_deal("base", lambda tables: tables.base)

    def can_build(self, card: Card, onto: Card) -> bool:
        if not self.base_is_dealt:
            return super().can_build(card, onto)
        return self._in_every_deal("can_build", lambda tables: tables.can_build(card, onto))

    def takes(self, onto: Card) -> frozenset[Card]:
        if not self.base_is_dealt:
            return super().takes(onto)
        return self._in_every_deal("takes", lambda tables: tables.takes(onto))

    def can_fill_empty_column(self, card: Card) -> bool:
        if not self.base_is_dealt:
            return super().can_fill_empty_column(card)
        return self._in_every_deal(
            "can_fill_empty_column", lambda tables: tables.can_fill_empty_column(card)
        )

    def can_go_home(self, card: Card, onto: Card | None, height: int, pile: int) -> bool:
        if not self.base_is_dealt:
            return super().can_go_home(card, onto, height, pile)
        return self._in_every_deal(
            "can_go_home", lambda tables: tables.can_go_home(card, onto, height, pile)
        )

    def sequence_limit(
        self, free_cells: int, empty_columns: int, to_empty_column: bool = False
    ) -> int:
        # The hook is not told the base, but `spare_columns` follows from what fills a column.
        space = Space(free_cells, empty_columns, to_empty_column)
        if not self.base_is_dealt:
            return super().sequence_limit(*space)
        return self._in_every_deal("sequence_limit", lambda tables: tables.sequence_limit(*space))

    @property
    def moves_between_columns(self) -> bool:
        if not self.base_is_dealt:
            return super().moves_between_columns
        return self._in_every_deal(
            "moves_between_columns", lambda tables: tables.moves_between_columns
        )

    def _in_every_deal(self, question: str, ask: Callable[[RuleTables], Answer]) -> Answer:
        answers = {ask(self.for_base(base)) for base in Rank}
        if len(answers) > 1:
            raise ConfigError(
                f"the deal sets the base rank, and `{question}` depends on it; "
                f"ask rules.at(position).{question} of a position with a card at home"
            )
        return answers.pop()


def base_of(position: Position) -> Rank | None:
    """The rank of the first card that is home, if any is."""
    for pile in position.foundations:
        if pile:
            return pile[0].rank
    return None


def _usual_pile(pile: int) -> tuple[Card, ...]:
    """The cards of the usual foundation of that number, from its ace to its king."""
    return DECK[pile % len(Suit) :: len(Suit)]
