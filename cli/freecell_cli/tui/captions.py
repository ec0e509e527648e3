"""What a place takes, in words short enough to stand on a card."""

import textwrap
from collections.abc import Iterable

from freecell import Card, Rank, Suit
from freecell.engine.cards import DECK
from freecell.wording.rule_text import describe_cards


def caption(cards: Iterable[Card], width: int, height: int = 1) -> list[str]:
    """Lines such as "any", "K", "♠" or "2♦♥"; a pointer to the help if the room is too small."""
    lines = textwrap.wrap(_words(set(cards), width), width)
    if len(lines) <= min(height, 8):
        return lines
    return ["see", "?"] if height > 1 else ["?"]


def _words(cards: set[Card], width: int) -> str:
    if len(cards) in (0, len(DECK)):
        return "any" if cards else "no card" if width > 3 else "no"
    ranks = [rank for rank in Rank if any(card.rank == rank for card in cards)]
    suits = [suit for suit in Suit if any(card.suit == suit for card in cards)]
    if len(cards) != len(ranks) * len(suits):
        return describe_cards(cards)
    symbols = "" if len(suits) == len(Suit) else "".join(suit.symbol for suit in suits)
    if len(ranks) == len(Rank):
        return symbols
    letters = ["10" if rank == Rank.TEN else rank.letter for rank in ranks]
    if len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1:
        return f"{letters[0]}-{letters[-1]}{symbols}"
    return " ".join(letter + symbols for letter in letters)
