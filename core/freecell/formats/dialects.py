"""What each dialect leaves unwritten: which cards go home unasked, and how many cards move."""

from collections.abc import Iterator
from enum import StrEnum

from freecell.engine.autoplay import Autoplay, auto_play, send_home
from freecell.engine.cards import DECK, Card, Suit
from freecell.engine.moves import Move, cards_at, moves_to_column
from freecell.engine.notation import Written
from freecell.engine.position import COLUMN_INDEX, Position
from freecell.engine.referee import find_move
from freecell.engine.tables import RuleTables


class Dialect(StrEnum):
    AUTO = "auto"
    EXPLICIT = "explicit"
    CATALOGUE = "catalogue"
    PLAY = "play"
    UNCOUNTED = "uncounted"


def opening(rules: RuleTables, position: Position, dialect: Dialect) -> Position:
    """The position in which the first written move is made."""
    return settle(rules, position, dialect) if dialect == Dialect.PLAY else position


def settle(rules: RuleTables, position: Position, dialect: Dialect) -> Position:
    """The position once the dialect's unwritten moves are made."""
    if dialect == Dialect.CATALOGUE:
        return send_home(rules, position, lambda _, now: _catalogue_cards(now))[0]
    if dialect == Dialect.PLAY:
        return auto_play(rules, position, Autoplay.SAFE)[0]
    return position


def meanings(
    rules: RuleTables, position: Position, written: Written, dialect: Dialect
) -> list[Move]:
    """The moves that a written one may be, likeliest first. Raises `IllegalMove` if none."""
    if dialect == Dialect.EXPLICIT:
        return [find_move(rules, position, *written, "explicit")]
    longest = find_move(rules, position, *written)
    if dialect == Dialect.PLAY or written.cards is not None or longest.count == 1:
        return [longest]
    moves = moves_to_column(rules, position, written.source, written.target)
    if dialect == Dialect.UNCOUNTED:
        return moves[::-1]
    if written.target in COLUMN_INDEX and not cards_at(position, written.target):
        moves = [move for move in moves if move.count <= position.free_cells + 1] or moves
    return moves[-1:]


def _catalogue_cards(position: Position) -> set[Card]:
    """Aces, twos, and each card on which no card of the other colour could still be built."""

    def others(card: Card) -> Iterator[int]:
        return (position.height(suit) for suit in Suit if suit.color != card.color)

    waiting = (
        DECK[4 * len(pile) + n] for n, pile in enumerate(position.foundations) if pile[12:] == ()
    )
    return {card for card in waiting if card.rank <= 2 or min(others(card)) >= card.rank - 1}
