"""Moves: the list of legal ones, and what each does to a position."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from freecell.engine.cards import Card, labels
from freecell.engine.position import (
    CELL_INDEX,
    CELL_NAMES,
    COLUMN_INDEX,
    COLUMN_NAMES,
    HOME,
    Position,
    is_home,
    place_name,
)
from freecell.engine.tables import RuleTables
from freecell.public import public


@public("freecell")
@dataclass(frozen=True, slots=True)
class Move:
    """`count` cards, headed by `card`, going from one place to another.

    Places are named as in the notation: "1" to "18", "a" to "o", and "h" or "h2". `str(move)` is
    the move in the explicit dialect, where a count is left out if the position made it plain.
    """

    card: Card
    count: int
    source: str
    target: str
    #: Set where the two places alone say how many cards move, so the notation needs no count.
    _count_is_implied: bool = field(default=False, compare=False, repr=False)

    def __str__(self) -> str:
        hyphen = "-" if any(at.isdigit() and at[1:] for at in (self.source, self.target)) else ""
        counted = self.source.isdigit() and self.target.isdigit() and not self._count_is_implied
        return f"{self.source}{hyphen}{self.target}{f'v{self.count:x}' if counted else ''}"


def exposed_cards(position: Position) -> Iterator[tuple[str, Card]]:
    """Each card that nothing covers, with its place."""
    for name, column in zip(COLUMN_NAMES, position.columns, strict=False):
        if column:
            yield name, column[-1]
    for name, card in zip(CELL_NAMES, position.cells, strict=False):
        if card is not None:
            yield name, card


def cards_at(position: Position, place: str) -> tuple[Card, ...]:
    """What a column or a cell holds."""
    if place in COLUMN_INDEX:
        return position.columns[COLUMN_INDEX[place]]
    card = position.cells[CELL_INDEX[place]]
    return () if card is None else (card,)


def run_at(rules: RuleTables, position: Position, place: str) -> tuple[Card, ...]:
    """The built run at the end of a column, head first, or the card in a cell."""
    rules, cards = rules.at(position), cards_at(position, place)
    start = len(cards) - 1
    while start > 0 and rules.can_build(cards[start], cards[start - 1]):
        start -= 1
    return cards[max(start, 0) :]


def piles_taking(rules: RuleTables, position: Position, card: Card) -> list[int]:
    """The foundations on which a card may go now, numbered from 0."""
    takes = rules.at(position).homes.takes
    return [pile for pile, cards in enumerate(position.foundations) if card in takes(pile, cards)]


def pile_of(rules: RuleTables, position: Position, move: Move) -> int:
    """The foundation that a legal move home goes to."""
    if move.target == HOME:
        return piles_taking(rules, position, move.card)[0]
    return int(move.target[1:]) - 1


def moves_home(rules: RuleTables, position: Position, source: str) -> list[Move]:
    """The ways home for a place's card: one for each set of piles that are alike."""
    card = cards_at(position, source)[-1]
    piles = piles_taking(rules, position, card)
    if piles[1:]:
        future = rules.at(position).homes.future
        piles = sorted({future(n, position.foundations[n]): n for n in piles[::-1]}.values())
    return [Move(card, 1, source, HOME if n == piles[0] else f"{HOME}{n + 1}") for n in piles]


def cells_taking(rules: RuleTables, position: Position, card: Card) -> list[str]:
    """The empty cells in which a card may lie."""
    empty = (cell for cell, held in enumerate(position.cells) if held is None)
    return [CELL_NAMES[cell] for cell in empty if rules.can_fill_cell(card, cell)]


def fits(rules: RuleTables, card: Card, column: tuple[Card, ...]) -> bool:
    """`rules` are those `at` the column's position."""
    return rules.can_build(card, column[-1]) if column else rules.can_fill_empty_column(card)


def limit_in(rules: RuleTables, position: Position, to_empty_column: bool = False) -> int:
    """The most cards that may now move from one column to another."""
    space = rules.free_cells(position), position.empty_columns, to_empty_column
    return rules.at(position).sequence_limit(*space)


def moves_to_column(rules: RuleTables, position: Position, source: str, target: str) -> list[Move]:
    """The legal moves from a place to another column, shortest first."""
    return _run_moves(rules.at(position), position, run_at(rules, position, source), source, target)


def _run_moves(
    rules: RuleTables, position: Position, run: tuple[Card, ...], source: str, target: str
) -> list[Move]:
    column = cards_at(position, target)
    counts = [count for count in range(1, len(run) + 1) if fits(rules, run[-count], column)]
    if counts and counts[-1] > 1:
        limit = limit_in(rules, position, not column)
        counts = [count for count in counts if count <= limit]
    implied = len(counts) == 1 and (bool(column) or counts == [1])
    return [Move(run[-count], count, source, target, implied) for count in counts]


def legal_moves(rules: RuleTables, position: Position) -> list[Move]:
    rules, moves = rules.at(position), []
    for source, card in exposed_cards(position):
        moves += moves_home(rules, position, source)
        run = run_at(rules, position, source)
        for target in COLUMN_NAMES[: len(position.columns)]:
            if target != source:
                moves += _run_moves(rules, position, run, source, target)
        moves += (Move(card, 1, source, cell) for cell in cells_taking(rules, position, card))
    return moves


def apply_unchecked(rules: RuleTables, position: Position, move: Move) -> Position:
    """The position after a move that is already known to be legal."""
    columns, cells = list(position.columns), list(position.cells)
    foundations = list(position.foundations)
    moved = cards_at(position, move.source)[-move.count :]
    if move.source in COLUMN_INDEX:
        columns[COLUMN_INDEX[move.source]] = columns[COLUMN_INDEX[move.source]][: -move.count]
    else:
        cells[CELL_INDEX[move.source]] = None
    if is_home(move.target):
        foundations[pile_of(rules, position, move)] += moved
    elif move.target in COLUMN_INDEX:
        columns[COLUMN_INDEX[move.target]] += moved
    else:
        cells[CELL_INDEX[move.target]] = move.card
    return Position(columns, cells, foundations)


def describe_move(position: Position, move: Move) -> str:
    """A legal move as one would say it at a table: "9♠ 8♥ from column 1 onto 10♦ in column 2"."""
    cards = labels(cards_at(position, move.source)[-move.count :])
    if move.target not in COLUMN_INDEX:
        where = f"to {place_name(move.target)}"
    elif column := cards_at(position, move.target):
        where = f"onto {column[-1].label} in column {move.target}"
    else:
        where = f"to empty column {move.target}"
    return f"{cards} from {place_name(move.source)} {where}"
