"""What a solution leaves unwritten: which cards go home unasked, and how many cards move."""

from collections import Counter
from enum import StrEnum
from itertools import chain, product
from typing import NamedTuple

from freecell.engine.autoplay import Autoplay, auto_play, send_home
from freecell.engine.cards import DECK, Card, Color, Rank
from freecell.engine.moves import Move, cards_at, moves_to_column
from freecell.engine.notation import Written
from freecell.engine.position import Position
from freecell.engine.referee import find_move
from freecell.engine.tables import RuleTables
from freecell.english import clip, listing
from freecell.errors import NotationError

#: The auto-play of Microsoft's game, on which the published solutions count.
CATALOGUE = "catalogue"
AUTOPLAYS = (Autoplay.OFF.value, CATALOGUE, Autoplay.SAFE.value, Autoplay.ACES.value)


class Bare(StrEnum):
    """How many cards a move without a count takes to an empty column."""

    ONE = "one"
    CELLS = "cells"
    LONGEST = "longest"
    ANY = "any"


class Dialect(NamedTuple):
    autoplay: str
    bare: Bare

    def __str__(self) -> str:
        return _NAMES.get(self, f"{self.autoplay}+{self.bare}")

    def opening(self, rules: RuleTables, position: Position) -> Position:
        """The position in which the first written move is made."""
        return position if self.autoplay == CATALOGUE else self.settle(rules, position)

    def settle(self, rules: RuleTables, position: Position) -> Position:
        """The position once the unwritten moves are made."""
        if self.autoplay == CATALOGUE:
            return send_home(rules, position, _catalogue_cards)[0]
        return auto_play(rules, position, Autoplay(self.autoplay))[0]

    def meanings(self, rules: RuleTables, position: Position, written: Written) -> list[Move]:
        """The moves that a written one may be, likeliest first. Raises `IllegalMove` if none."""
        if self.bare == Bare.ONE:
            return [find_move(rules, position, *written, "explicit")]
        longest = find_move(rules, position, *written)
        if self.bare == Bare.LONGEST or written.cards is not None or longest.count == 1:
            return [longest]
        moves = moves_to_column(rules, position, written.source, written.target)
        if self.bare == Bare.ANY:
            return moves[::-1]
        if not cards_at(position, written.target):
            limit = rules.free_cells(position) + 1
            moves = [move for move in moves if move.count <= limit] or moves
        return moves[-1:]


EXPLICIT = Dialect(Autoplay.OFF, Bare.ONE)
#: The dialects of this program and of the published solutions.
COMMON = (EXPLICIT, Dialect(CATALOGUE, Bare.CELLS))
_NAMES = {
    COMMON[0]: "explicit",
    COMMON[1]: "catalogue",
    Dialect(Autoplay.SAFE, Bare.LONGEST): "play",
    Dialect(Autoplay.OFF, Bare.ANY): "uncounted",
}
#: Every dialect, the likeliest first.
DIALECTS = tuple(dict.fromkeys([*_NAMES, *(Dialect(a, b) for b, a in product(Bare, AUTOPLAYS))]))


def parse_dialect(name: object) -> Dialect | None:
    """The dialect with that name or that pair, or None for "auto"."""
    spelling = name.strip().lower() if isinstance(name, str) else None
    for dialect in DIALECTS:
        if spelling in (str(dialect), f"{dialect.autoplay}+{dialect.bare}"):
            return dialect
    if spelling != "auto":
        pair = f"a pair such as catalogue+longest ({listing(AUTOPLAYS)}, then {listing(Bare)})"
        names = listing(["auto", *_NAMES.values(), pair])
        raise NotationError(f"dialect is {names}, not {clip(repr(name))}")
    return None


def _catalogue_cards(rules: RuleTables, position: Position) -> set[Card]:
    """Aces, twos, and each card on which no card of the other colour could still be built."""
    home = Counter(chain(*position.foundations))

    def step(card: Card) -> int:
        return (card.rank - rules.base) % len(Rank)

    waiting = {card for card in DECK if home[card] < rules.decks}
    lowest = {
        color: min((step(card) for card in waiting if card.color != color), default=len(Rank))
        for color in Color
    }
    return {card for card in waiting if step(card) <= max(1, lowest[card.color])}
