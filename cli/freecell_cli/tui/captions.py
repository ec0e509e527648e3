"""What a place takes, in words short enough to stand on a card."""

import textwrap
from collections.abc import Iterable

from freecell import DECK, Card, Rank, Suit
from freecell.wording import describe_cards

_MOST_LINES = 8


def caption(cards: Iterable[Card], width: int, height: int = 1) -> list[str]:
    """Lines such as "any", "K", "♠" or "2♦♥". If they do not fit, they name the help key."""
    lines = textwrap.wrap(_shortest_words(set(cards), width), width)
    if len(lines) <= min(height, _MOST_LINES):
        return lines
    return ["see", "?"] if height > 1 else ["?"]


def _shortest_words(cards: set[Card], width: int) -> str:
    if not cards:
        return "no card" if width > 3 else "no"
    if len(cards) == len(DECK):
        return "any"
    ranks = sorted({card.rank for card in cards})
    suits = [suit for suit in Suit if any(card.suit == suit for card in cards)]
    is_each_rank_in_each_suit = len(cards) == len(ranks) * len(suits)
    if not is_each_rank_in_each_suit:
        return describe_cards(cards)
    symbols = "" if len(suits) == len(Suit) else "".join(suit.symbol for suit in suits)
    if len(ranks) == len(Rank):
        return symbols
    letters = ["10" if rank == Rank.TEN else rank.letter for rank in ranks]
    ranks_are_consecutive = ranks[-1] - ranks[0] == len(ranks) - 1
    if len(ranks) > 2 and ranks_are_consecutive:
        return f"{letters[0]}-{letters[-1]}{symbols}"
    return " ".join(letter + symbols for letter in letters)
