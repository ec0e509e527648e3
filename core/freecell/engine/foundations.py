"""What the foundations take, now and later."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from freecell.engine.cards import DECK, Card, Rank, Suit

#: The cards that a pile takes, given its number from 0, its height and its top card.
HomeRule = Callable[[int, int, Card | None], frozenset[Card]]
#: Called with the number of futures that are held. It may raise, to give up.
Progress = Callable[[int], None]
#: The cards that may top a pile at one height, grouped by what the pile then takes.
_Level = dict[frozenset[Card], list[Card | None]]


def usual_home_rule(piles: int, decks: int, base: Rank) -> HomeRule:
    """Each pile builds up in its suit from `base`, ace on king, until it holds its share."""

    def takes(pile: int, height: int, onto: Card | None) -> frozenset[Card]:
        if height * piles >= decks * len(DECK):
            return frozenset()
        rank = base if onto is None else onto.rank % len(Rank) + 1
        suit = pile % len(Suit)
        return frozenset([DECK[len(Suit) * (rank - 1) + suit]])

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
        """The cards that it takes now."""
        return frozenset(self.after)

    @cached_property
    def ever_takes(self) -> frozenset[Card]:
        """The cards that it takes now, or may take later."""
        cards = self.takes
        for later in set(self.after.values()):
            cards |= later.ever_takes
        return cards

    @cached_property
    def places(self) -> int:
        """How many cards in a row it takes out of `takes`, in whatever order they come.

        That is 1 for most piles, and 4 for an empty one that takes the four aces in any order.
        """
        if not self.after:
            return 0
        later = self._only_next()
        if later and later.takes == self.takes and later._only_next():
            return 1 + later.places
        return 1

    @cached_property
    def digest(self) -> str:
        """A short text that only an equal future has, in any process. Fingerprints hold it."""
        from hashlib import sha256  # a command that only deals need not import it

        steps = [f"{card}{later.digest}" for card, later in self.after.items()]
        return sha256(" ".join(steps).encode()).hexdigest()[:16]

    def _only_next(self) -> "Future | None":
        """What comes next, if it is the same whichever card is taken."""
        futures = set(self.after.values())
        return futures.pop() if len(futures) == 1 else None


class Foundations:
    """A foundation rule's answers. There can be millions, so each is asked for when needed."""

    def __init__(self, rule: HomeRule, cards: int) -> None:
        self._rule = cache(rule)
        self._cards = cards
        #: For each pile and height, the future by top card.
        self._futures: dict[tuple[int, int], dict[Card | None, Future]] = {}
        #: Each different future once, by what it takes and what follows each of those cards.
        self._distinct: dict[tuple[frozenset[Card], tuple[Future, ...]], Future] = {}
        self._in_order: Callable[[frozenset[Card]], list[Card]] = cache(sorted)

    def takes(self, pile: int, cards: Sequence[Card]) -> frozenset[Card]:
        """What may go on the pile of that number while it holds `cards`."""
        return self._rule(pile, len(cards), cards[-1] if cards else None)

    def takes_on(self, pile: int, height: int, onto: Card | None) -> frozenset[Card]:
        """What may go on the pile of that number while it has `height` cards, `onto` on top."""
        return self._rule(pile, height, onto)

    def misfit(self, pile: int, cards: Sequence[Card], dealt: int = 0) -> int | None:
        """The height of the first card, past those `dealt`, that the pile would have refused."""
        for height in range(dealt, len(cards)):
            if cards[height] not in self.takes(pile, cards[:height]):
                return height
        return None

    def future(self, pile: int, cards: Sequence[Card], progress: Progress | None = None) -> Future:
        """All the ways in which the pile of that number may grow from `cards`.

        Working that out can take long, so `progress` is called at each step. If it raises, what
        has been learnt so far is kept.
        """
        height = len(cards)
        top = cards[-1] if cards else None
        if top not in self._futures.get((pile, height), ()):
            self._work_out(pile, height, top, progress)
        return self._futures[pile, height][top]

    def futures(
        self, piles: Sequence[Sequence[Card]], progress: Progress | None = None
    ) -> list[Future]:
        """The `future` of each pile."""
        return [self.future(pile, cards, progress) for pile, cards in enumerate(piles)]

    def _work_out(
        self, pile: int, height: int, top: Card | None, progress: Progress | None
    ) -> None:
        # Going up, find the top cards that the pile can come to have and that are not known yet.
        levels: dict[int, _Level] = {}
        tops: Sequence[Card | None] = [top]
        while tops:
            if progress:
                progress(len(self._distinct))
            levels[height] = self._level(pile, height, tops)
            taken = frozenset[Card]().union(*levels[height])
            height += 1
            tops = self._in_order(taken.difference(self._futures.get((pile, height), ())))

        # Coming down, make each future from those that are one card higher.
        for height in reversed(levels):
            if progress:
                progress(len(self._distinct))
            here = self._futures.setdefault((pile, height), {})
            above = self._futures.get((pile, height + 1), {})
            for takes, alike_tops in levels[height].items():
                here.update(dict.fromkeys(alike_tops, self._shared_future(takes, above)))

    def _level(self, pile: int, height: int, tops: Sequence[Card | None]) -> _Level:
        level: _Level = defaultdict(list)
        for top in tops:
            takes = self._rule(pile, height, top) if height < self._cards else frozenset()
            level[takes].append(top)
        return level

    def _shared_future(self, takes: frozenset[Card], above: Mapping[Card | None, Future]) -> Future:
        """The one object for all piles that take these cards, and then go on as in `above`."""
        cards = self._in_order(takes)
        later = tuple(above[card] for card in cards)
        if (takes, later) not in self._distinct:
            room = max((1 + future.room for future in later), default=0)
            self._distinct[takes, later] = Future(dict(zip(cards, later, strict=True)), room)
        return self._distinct[takes, later]
