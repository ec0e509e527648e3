"""What a solution leaves unwritten: which cards go home unasked, and how many cards move."""

from collections import Counter
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from freecell.engine.autoplay import Autoplay, auto_play, send_home
from freecell.engine.cards import DECK, Card, Color, Rank
from freecell.engine.moves import Move, moves_to_column
from freecell.engine.notation import Written
from freecell.engine.position import Position
from freecell.engine.referee import judge
from freecell.engine.tables import RuleTables
from freecell.errors import NotationError
from freecell.wording import clip, listing
from freecell.wording.refusals import require_legal

#: The auto-play of Microsoft's game, on which the published solutions count.
CATALOGUE = "catalogue"
AUTOPLAYS = (Autoplay.OFF.value, CATALOGUE, Autoplay.SAFE.value, Autoplay.ACES.value)


class Bare(StrEnum):
    """How many cards a move without a count takes to an empty column."""

    ONE = "one"
    #: The run, but no more than the free cells and one.
    CELLS = "cells"
    LONGEST = "longest"
    #: Whichever number lets the rest be played.
    ANY = "any"


class Dialect(NamedTuple):
    """One of `AUTOPLAYS`, and a length for the moves that have no count."""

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
        source, target, count = written
        if self.bare == Bare.ONE:
            return [require_legal(judge(rules, position, source, target, count, "explicit"))]
        longest = require_legal(judge(rules, position, source, target, count))
        if self.bare == Bare.LONGEST or count is not None or longest.count == 1:
            return [longest]
        shortest_first = moves_to_column(rules, position, source, target)
        if self.bare == Bare.ANY:
            return shortest_first[::-1]
        limit = rules.free_cells(position) + 1
        within_limit = [move for move in shortest_first if move.count <= limit]
        if within_limit and not position.cards_at(target):
            return [within_limit[-1]]
        return [shortest_first[-1]]


EXPLICIT = Dialect(Autoplay.OFF, Bare.ONE)
_PUBLISHED = Dialect(CATALOGUE, Bare.CELLS)
#: The dialects of this program and of the published solutions.
COMMON = (EXPLICIT, _PUBLISHED)
_NAMES = {
    EXPLICIT: "explicit",
    _PUBLISHED: "catalogue",
    Dialect(Autoplay.SAFE, Bare.LONGEST): "play",
    Dialect(Autoplay.OFF, Bare.ANY): "uncounted",
}
_PAIRS = [Dialect(autoplay, bare) for bare in Bare for autoplay in AUTOPLAYS]
#: Every dialect, the likeliest first.
DIALECTS = (*_NAMES, *(pair for pair in _PAIRS if pair not in _NAMES))


def parse_dialect(name: object) -> Dialect | None:
    """The dialect with that name or that pair, or None for "auto". Raises `NotationError`."""
    spelling = name.strip().lower() if isinstance(name, str) else None
    if spelling == "auto":
        return None
    for dialect in DIALECTS:
        if spelling in (str(dialect), f"{dialect.autoplay}+{dialect.bare}"):
            return dialect
    pair = f"a pair such as catalogue+longest ({listing(AUTOPLAYS)}, then {listing(Bare)})"
    names = listing(["auto", *_NAMES.values(), pair])
    raise NotationError(f"dialect is {names}, not {clip(repr(name))}")


def _catalogue_cards(rules: RuleTables, position: Position) -> set[Card]:
    """Aces, twos, and each card on which no card of the other colour could still be built."""
    base = rules.at(position).base
    home = Counter(chain(*position.foundations))
    waiting = [card for card in DECK if home[card] < rules.decks]

    def turn(card: Card) -> int:
        """How many cards of its suit go home before it."""
        return (card.rank - base) % len(Rank)

    cards = set()
    for color in Color:
        others = [turn(card) for card in waiting if card.color != color]
        last_turn = max(1, min(others, default=len(Rank)))
        cards |= {card for card in waiting if card.color == color and turn(card) <= last_turn}
    return cards
