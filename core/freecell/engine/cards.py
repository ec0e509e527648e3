"""Ranks, suits and cards."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any

from freecell.errors import NotationError, clip
from freecell.public import public


@public("freecell")
class Color(StrEnum):
    RED = "red"
    BLACK = "black"


@public("freecell")
class Suit(StrEnum):
    """A suit. `Suit("h")`, `Suit("hearts")` and `Suit("♥")` are all `Suit.HEARTS`."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def color(self) -> Color:
        return _COLORS[self]

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]

    @classmethod
    def _missing_(cls, value: object) -> "Suit | None":
        return _SUIT_SPELLINGS.get(value.strip().lower()) if isinstance(value, str) else None


@public("freecell")
class Rank(IntEnum):
    """A rank. `Rank(13)`, `Rank("K")` and `Rank("king")` are all `Rank.KING`, in a setting too."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def letter(self) -> str:
        return "A23456789TJQK"[self - 1]

    @classmethod
    def _missing_(cls, value: object) -> "Rank | None":
        return _RANK_SPELLINGS.get(value.strip().lower()) if isinstance(value, str) else None

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from pydantic_core import core_schema

        as_word = core_schema.plain_serializer_function_ser_schema(
            lambda rank: rank.name.lower(), when_used="json"
        )
        return core_schema.no_info_plain_validator_function(cls, serialization=as_word)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: object) -> dict[str, Any]:
        spellings = dict.fromkeys(
            form for word in _RANK_SPELLINGS for form in (word, word.title(), word.upper())
        )
        return {
            "enum": [*spellings, *(rank.value for rank in cls)],
            "x-allowed": "a rank, such as K, king or 13",
        }


_COLORS = {
    Suit.CLUBS: Color.BLACK,
    Suit.DIAMONDS: Color.RED,
    Suit.HEARTS: Color.RED,
    Suit.SPADES: Color.BLACK,
}
_SYMBOLS = dict(zip(Suit, "♣♦♥♠", strict=True))
_OUTLINES = dict(zip(Suit, "♧♢♡♤", strict=True))
_SUIT_SPELLINGS = {
    spelling.lower(): suit
    for suit in Suit
    for spelling in (suit.value, suit.name, suit.name[:-1], suit.symbol, _OUTLINES[suit])
}
_RANK_SPELLINGS = {
    spelling.lower(): rank for rank in Rank for spelling in (rank.name, rank.letter, f"{rank:d}")
}


@public("freecell")
@dataclass(frozen=True, slots=True, order=True)
class Card:
    """A playing card. `str(card)` is `TH`; `card.label` is `10♥`."""

    rank: Rank
    suit: Suit

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", Rank(self.rank))
        object.__setattr__(self, "suit", Suit(self.suit))

    def __hash__(self) -> int:
        # The same in every process, unlike a string's, so a plugin that deals from a set of cards
        # deals the same each time.
        return 17 * self.rank + ord(self.suit)

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        # It comes back as the deck's own object, which a set finds without calling `__eq__`.
        return Card.parse, (str(self),)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `TH`, `10h`, `10♥` or `H10`. Raises `NotationError` for anything else."""
        # U+FE0E and U+FE0F ask for a symbol's text or emoji form; chat programs add them.
        card = _CARD_SPELLINGS.get(text.strip().lower().replace("\ufe0e", "").replace("\ufe0f", ""))
        if card is None:
            raise NotationError(f"'{clip(text)}' is not a card; write rank then suit, as in 9H")
        return card

    @property
    def color(self) -> Color:
        return _COLORS[self.suit]

    @property
    def label(self) -> str:
        rank = "10" if self.rank == Rank.TEN else self.rank.letter
        return f"{rank}{self.suit.symbol}"

    def __str__(self) -> str:
        return f"{self.rank.letter}{self.suit}"

    def __repr__(self) -> str:
        return f"<Card {self}>"


def rank_from_base(rank: Rank, base: Rank | None) -> int:
    """A rank's number from 1 to 13, counted round the corner from the base, or from the ace."""
    return (rank - (base or Rank.ACE)) % len(Rank) + 1


#: AC AD AH AS 2C ... KS: the order from which the Microsoft shuffle starts.
DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)


def _card_spellings() -> dict[str, Card]:
    """Each short spelling of each card, in lower case: rank then suit, or suit then rank."""
    cards = {(card.rank, card.suit): card for card in DECK}
    ranks = [(text, rank) for text, rank in _RANK_SPELLINGS.items() if len(text) <= 2]
    suits = [(text, suit) for text, suit in _SUIT_SPELLINGS.items() if len(text) == 1]
    spellings = {}
    for rank_text, rank in ranks:
        for suit_text, suit in suits:
            spellings[rank_text + suit_text] = cards[rank, suit]
            spellings[suit_text + rank_text] = cards[rank, suit]
    return spellings


_CARD_SPELLINGS = _card_spellings()
