"""Rules that we do not ship, and builders, for the tests of the engine and its wording."""

import pytest

from freecell import Card, Color, Game, IllegalMove, Position, Rank, Suit, Variant, hookimpl
from support import board, cards, rules_of

SUITS = list(Suit)
ONE_EMPTY, TWO_EMPTY = "one-empty-column/fc-solve.txt", "two-empty-columns/fc-solve.txt"


class BothEnds(Variant):
    name = "both-ends"
    extends = "freecell"
    defaults = {"foundations": 8}

    @hookimpl
    def can_go_home(self, card, height, pile):
        wanted = height + 1 if pile < 4 else 13 - height
        return card.suit == SUITS[pile % 4] and card.rank == wanted


class Downward(Variant):
    name = "downward"
    extends = "freecell"

    @hookimpl
    def can_go_home(self, card, onto):
        if onto is None:
            return card.rank == Rank.KING
        return card.suit == onto.suit and card.rank == onto.rank - 1


class Choosy(Variant):
    name = "choosy"
    extends = "freecell"

    @hookimpl
    def can_fill_cell(self, card, cell):
        return {0: False, 1: card.suit == Suit.SPADES, 2: card.color == Color.RED}.get(cell)


def suit(letter, ranks):
    return [Card(rank, letter) for rank in ranks]


def table(columns, foundations, cells=4, width=8):
    piles = [cards(column) for column in columns.split("/")]
    return Position(piles + [[]] * (width - len(piles)), [None] * cells, foundations)


def ways_home(game):
    return [str(move) for move in game.legal_moves() if move.target.startswith("h")]


def game_on(name, variant="freecell"):
    return Game(rules_of(variant), position=board(name, rules_of(variant)))


def between_the_ends():
    """7♥ is all that is left, and both heart foundations take it."""
    up = [suit(letter, range(1, 7 if letter == "H" else 14)) for letter in "CDHS"]
    down = [[], [], suit("H", range(13, 7, -1)), []]
    return Game(rules_of(BothEnds), position=table("7H", up + down))


def refusal(game, move):
    """The reason for which a move is refused. The game must be left as it was."""
    before = game.position
    with pytest.raises(IllegalMove) as error:
        game.play(move)
    assert game.position == before
    return str(error.value)
