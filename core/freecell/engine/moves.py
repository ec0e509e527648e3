"""Moves: the list of legal ones, and what each does to a position."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from freecell.engine.cards import Card
from freecell.engine.position import (
    CELL_INDEX,
    CELL_NAMES,
    COLUMN_INDEX,
    COLUMN_NAMES,
    FOUNDATION_INDEX,
    FOUNDATION_NAMES,
    HOME,
    Position,
    is_home,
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
        columns = [place for place in (self.source, self.target) if place.isdigit()]
        hyphen = "-" if any(len(column) > 1 for column in columns) else ""
        needs_count = len(columns) == 2 and not self._count_is_implied
        count = f"v{self.count:x}" if needs_count else ""
        return f"{self.source}{hyphen}{self.target}{count}"


def exposed_cards(position: Position) -> Iterator[tuple[str, Card]]:
    """Each card that nothing covers, with its place."""
    for name, column in zip(COLUMN_NAMES, position.columns, strict=False):
        if column:
            yield name, column[-1]
    for name, card in zip(CELL_NAMES, position.cells, strict=False):
        if card is not None:
            yield name, card


def piles_taking(rules: RuleTables, position: Position, card: Card) -> list[int]:
    """The foundations on which a card may go now, numbered from 0."""
    takes = rules.at(position).homes.takes
    return [pile for pile, cards in enumerate(position.foundations) if card in takes(pile, cards)]


def pile_of(rules: RuleTables, position: Position, move: Move) -> int:
    """The foundation that a legal move home goes to."""
    if move.target == HOME:
        return piles_taking(rules, position, move.card)[0]
    return FOUNDATION_INDEX[move.target]


def moves_home(rules: RuleTables, position: Position, source: str) -> list[Move]:
    """The ways home for a place's card. Of piles that are alike, only the first is named."""
    card = position.cards_at(source)[-1]
    piles = piles_taking(rules, position, card)
    if not piles:
        return []
    targets = [HOME]
    if len(piles) > 1:  # only then is it worth working out their futures
        homes = rules.at(position).homes
        futures = [homes.future(pile, position.foundations[pile]) for pile in piles]
        for index in range(1, len(piles)):
            if futures[index] not in futures[:index]:
                targets.append(FOUNDATION_NAMES[piles[index]])
    return [Move(card, 1, source, target) for target in targets]


def cells_taking(rules: RuleTables, position: Position, card: Card) -> list[str]:
    """The empty cells in which a card may lie."""
    empty = (cell for cell, held in enumerate(position.cells) if held is None)
    return [CELL_NAMES[cell] for cell in empty if rules.can_fill_cell(card, cell)]


def fits(rules: RuleTables, card: Card, column: tuple[Card, ...]) -> bool:
    """May the card go on the column, empty or not? `rules` are those `at` its position."""
    return rules.can_build(card, column[-1]) if column else rules.can_fill_empty_column(card)


def moves_to_column(rules: RuleTables, position: Position, source: str, target: str) -> list[Move]:
    """The legal moves from a place to another column, shortest first."""
    return _run_moves(rules.at(position), position, rules.run_at(position, source), source, target)


def _run_moves(
    rules: RuleTables, position: Position, run: tuple[Card, ...], source: str, target: str
) -> list[Move]:
    column = position.cards_at(target)
    counts = [count for count in range(1, len(run) + 1) if fits(rules, run[-count], column)]
    if counts and counts[-1] > 1:
        limit = rules.run_limit(position, to_empty_column=not column)
        counts = [count for count in counts if count <= limit]
    # Without a count, the explicit dialect moves the only run that fits a card, or one card.
    count_is_implied = len(counts) == 1 if column else counts == [1]
    return [Move(run[-count], count, source, target, count_is_implied) for count in counts]


def legal_moves(rules: RuleTables, position: Position) -> list[Move]:
    """Every legal move, by source: first home, then to the columns, then to the cells."""
    rules = rules.at(position)
    moves = []
    for source, card in exposed_cards(position):
        moves += moves_home(rules, position, source)
        run = rules.run_at(position, source)
        for target in position.column_names:
            if target != source:
                moves += _run_moves(rules, position, run, source, target)
        moves += [Move(card, 1, source, cell) for cell in cells_taking(rules, position, card)]
    return moves


def apply_unchecked(rules: RuleTables, position: Position, move: Move) -> Position:
    """The position after a move that is already known to be legal."""
    columns = list(position.columns)
    cells = list(position.cells)
    foundations = list(position.foundations)
    source = position.cards_at(move.source)
    left, moved = source[: -move.count], source[-move.count :]

    if move.source in COLUMN_INDEX:
        columns[COLUMN_INDEX[move.source]] = left
    else:
        cells[CELL_INDEX[move.source]] = None

    if is_home(move.target):
        foundations[pile_of(rules, position, move)] += moved
    elif move.target in COLUMN_INDEX:
        columns[COLUMN_INDEX[move.target]] += moved
    else:
        cells[CELL_INDEX[move.target]] = move.card
    return Position(columns, cells, foundations)
