"""The common ways in which one card follows another, in a column or on a foundation."""

from enum import Enum, auto

from freecell.engine.cards import Suit


class RankRule(Enum):
    """Each value holds the steps that are allowed: a card's rank less that of the card below."""

    DOWN = (-1,)
    DOWN_WRAPPING = (-1, 12)
    UP = (1,)
    UP_WRAPPING = (1, -12)
    BOTH_WAYS = (1, -1)
    BOTH_WAYS_WRAPPING = (1, -1, 12, -12)
    DOWN_BY_TWO = (-2,)
    DOWN_BY_ONE_OR_TWO = (-1, -2)
    DOWN_BY_ANY = tuple(range(-12, 0))
    UP_BY_ANY = tuple(range(1, 13))
    ANY = tuple(range(-12, 13))
    UP_BY_TWO_WRAPPING = (2, -11)
    UP_BY_THREE_WRAPPING = (3, -10)
    UP_BY_FOUR_WRAPPING = (4, -9)

    def allows(self, rank: int, onto: int) -> bool:
        return rank - onto in self.value


class SuitRule(Enum):
    ALTERNATE_COLOR = auto()
    SAME_SUIT = auto()
    SAME_COLOR = auto()
    OTHER_SUIT = auto()
    ANY = auto()

    def allows(self, suit: Suit, onto: Suit) -> bool:
        match self:
            case SuitRule.ALTERNATE_COLOR:
                return suit.color != onto.color
            case SuitRule.SAME_SUIT:
                return suit == onto
            case SuitRule.SAME_COLOR:
                return suit.color == onto.color
            case SuitRule.OTHER_SUIT:
                return suit != onto
            case SuitRule.ANY:
                return True
