"""The ways in which people write a card, beyond those that `Card.parse` reads."""

import re
import unicodedata
from functools import lru_cache

from freecell.engine.cards import Card, Rank, Suit
from freecell.errors import NotationError

# Pieces of regular expressions, to be matched whatever the letter case.
SYMBOLS = "♣♦♥♠♧♢♡♤"
RANK = "(?:10|[1-9ATJQK])"
SUIT = f"[CDHS{SYMBOLS}]"
SUIT_NAME = "(?:club|diamond|heart|spade)s?"
_RANK_NAME = "|".join(rank.name for rank in Rank)
#: A card in more than one word: `ten of hearts`, `10 ♥`.
SPELT = rf"(?:{_RANK_NAME}|{RANK})[ _-](?:of[ _-])?{SUIT_NAME}\b|{RANK} [{SYMBOLS}](?!\w)"


@lru_cache(maxsize=1024)
def card_in(text: str) -> Card | None:
    """The card that a word names, if any: `TH`, `h10`, `ten of hearts` or Unicode's picture."""
    if len(text) == 1:
        text = unicodedata.name(text, "").removeprefix("PLAYING CARD ")
    parts = [part for part in re.split(r"[ _-]", text.strip()) if part.lower() != "of"]
    try:
        if len(parts) == 2:
            return Card(Rank(parts[0]), Suit(parts[1]))  # type: ignore[arg-type]
        return Card.parse(text)
    except (ValueError, NotationError):
        return None
