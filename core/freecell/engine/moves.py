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
    SUIT_INDEX,
    Position,
    place_name,
)
from freecell.engine.tables import RuleTables


@dataclass(frozen=True, slots=True)
class Move:
    """`count` cards, headed by `card`, going from one place to another.

    Places are named as in the notation: "1" to "13", "a" to "m", and "h". `str(move)` is the
    move in the explicit dialect.
    """

    card: Card
    count: int
    source: str
    target: str
    #: Set where the two places alone say how many cards move, so the notation needs no count.
    _count_is_implied: bool = field(default=False, compare=False, repr=False)

    def __str__(self) -> str:
        hyphen = "-" if len(self.source + self.target) > 2 else ""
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
    cards = cards_at(position, place)
    start = len(cards) - 1
    while start > 0 and rules.can_build(cards[start], cards[start - 1]):
        start -= 1
    return cards[max(start, 0) :]


def can_go_home(position: Position, card: Card) -> bool:
    return position.height(card.suit) == card.rank - 1


def fits(rules: RuleTables, card: Card, column: tuple[Card, ...]) -> bool:
    return rules.can_build(card, column[-1]) if column else rules.can_fill_empty_column(card)


def limit_in(rules: RuleTables, position: Position, to_empty_column: bool = False) -> int:
    """The most cards that may now move from one column to another."""
    return rules.sequence_limit(position.free_cells, position.empty_columns, to_empty_column)


def moves_to_column(rules: RuleTables, position: Position, source: str, target: str) -> list[Move]:
    """The legal moves from a place to another column, shortest first."""
    run, column = run_at(rules, position, source), cards_at(position, target)
    longest = min(len(run), limit_in(rules, position, not column)) if run[1:] else len(run)
    counts = [count for count in range(1, longest + 1) if fits(rules, run[-count], column)]
    implied = len(counts) == 1 and (bool(column) or counts == [1])
    return [Move(run[-count], count, source, target, implied) for count in counts]


def legal_moves(rules: RuleTables, position: Position) -> list[Move]:
    moves = []
    free = [name for name, card in zip(CELL_NAMES, position.cells, strict=False) if card is None]
    for source, card in exposed_cards(position):
        if can_go_home(position, card):
            moves.append(Move(card, 1, source, HOME))
        for target in COLUMN_NAMES[: len(position.columns)]:
            if target != source:
                moves += moves_to_column(rules, position, source, target)
        moves += (Move(card, 1, source, cell) for cell in free)
    return moves


def apply_unchecked(position: Position, move: Move) -> Position:
    """The position after a move that is already known to be legal."""
    columns, cells = list(position.columns), list(position.cells)
    foundations = list(position.foundations)
    moved = cards_at(position, move.source)[-move.count :]
    if move.source in COLUMN_INDEX:
        columns[COLUMN_INDEX[move.source]] = columns[COLUMN_INDEX[move.source]][: -move.count]
    else:
        cells[CELL_INDEX[move.source]] = None
    if move.target == HOME:
        foundations[SUIT_INDEX[move.card.suit]] += moved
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
