"""What the foundations take, now and later."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from freecell.engine.cards import DECK, Card, Rank

#: The cards that a pile takes, given its number from 0, its height and its top card.
HomeRule = Callable[[int, int, Card | None], frozenset[Card]]


def usual_home_rule(piles: int, decks: int, base: Rank) -> HomeRule:
    """Each pile builds up in its suit from `base`, ace on king, until it holds its share."""

    def takes(pile: int, height: int, onto: Card | None) -> frozenset[Card]:
        if height * piles >= decks * len(DECK):
            return frozenset()
        ranks_below = base - 1 if onto is None else onto.rank % len(Rank)
        return frozenset([DECK[4 * ranks_below + pile % 4]])

    return takes


@dataclass(frozen=True, eq=False, repr=False)
class Future:
    """All the ways in which a pile may grow. Piles that are alike share one such object."""

    #: The cards that it takes now, each with what the pile may then become.
    after: Mapping[Card, "Future"]
    #: The most cards that it could still take.
    room: int

    @cached_property
    def takes(self) -> frozenset[Card]:
        return frozenset(self.after)

    @cached_property
    def ever_takes(self) -> frozenset[Card]:
        return self.takes.union(*[later.ever_takes for later in set(self.after.values())])

    @cached_property
    def places(self) -> int:
        """How many cards in a row it takes out of `takes`, in whatever order they come."""
        later = self._whichever
        if later is None:
            return min(len(self.after), 1)
        return 1 + (later.places if later._whichever and later.takes == self.takes else 0)

    @property
    def _whichever(self) -> "Future | None":
        """What comes next, if it is the same whichever card is taken."""
        futures = set(self.after.values())
        return futures.pop() if len(futures) == 1 else None


class Foundations:
    """A foundation rule's answers. They are too many to ask for at once, so each waits its turn."""

    def __init__(self, rule: HomeRule, cards: int) -> None:
        self._rule = cache(rule)
        self._cards = cards
        self._futures: dict[tuple[int, int, Card | None], Future] = {}
        self._distinct: dict[frozenset[tuple[Card, Future]], Future] = {}

    def takes(self, pile: int, cards: Sequence[Card]) -> frozenset[Card]:
        """What may go on the pile of that number while it holds `cards`."""
        return self._rule(pile, len(cards), cards[-1] if cards else None)

    def takes_on(self, pile: int, height: int, onto: Card | None) -> frozenset[Card]:
        """What may go on the pile of that number while it has `height` cards, `onto` on top."""
        return self._rule(pile, height, onto)

    def future(self, pile: int, cards: Sequence[Card]) -> Future:
        return self._future(pile, len(cards), cards[-1] if cards else None)

    def futures(self, piles: Sequence[Sequence[Card]]) -> list[Future]:
        return [self.future(pile, cards) for pile, cards in enumerate(piles)]

    def _future(self, pile: int, height: int, onto: Card | None) -> Future:
        if known := self._futures.get((pile, height, onto)):
            return known
        takes = self._rule(pile, height, onto) if height < self._cards else ()
        after = {card: self._future(pile, height + 1, card) for card in sorted(takes)}
        future = Future(after, max((1 + later.room for later in after.values()), default=0))
        future = self._distinct.setdefault(frozenset(after.items()), future)
        self._futures[pile, height, onto] = future
        return future

    def misfit(self, pile: int, cards: Sequence[Card], dealt: int = 0) -> int | None:
        """The height of the first card, past those `dealt`, that the pile would have refused."""
        heights = range(dealt, len(cards))
        return next((at for at in heights if cards[at] not in self.takes(pile, cards[:at])), None)
