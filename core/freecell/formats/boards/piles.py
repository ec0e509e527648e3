"""Working out the foundations where a board does not list their cards."""

from collections import Counter
from collections.abc import Sequence

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import SUIT_INDEX, Position
from freecell.engine.tables import RuleTables, base_of
from freecell.formats.boards.lone_pile import lone_pile

Piles = Sequence[Sequence[Card]]
#: A foundation as boards give it: its top card, or only its suit if it is empty.
Top = Card | Suit

#: In the search for what lies under the top cards, how many may be laid after each first card.
_MAX_STEPS = 6_000


def from_the_ace(top: Card) -> tuple[Card, ...]:
    """The usual pile with that card on top."""
    whole_suit = DECK[SUIT_INDEX[top.suit] :: len(Suit)]
    return whole_suit[: top.rank]


def is_from_the_ace(pile: Sequence[Card]) -> bool:
    return not pile or tuple(pile) == from_the_ace(pile[-1])


def builds_from_the_ace(rules: RuleTables) -> bool:
    """Whether there are four foundations to a deck, each built up in its suit from the ace."""
    nothing_home = Position([], [], [()] * rules.foundations)
    return not rules.base_is_dealt and rules.has_usual_foundations(nothing_home)


def piles_from_the_ace(rules: RuleTables, tops: Sequence[Top]) -> Piles | None:
    """The usual foundations with these tops. None if a suit has more tops than foundations."""
    piles: list[Sequence[Card]] = [()] * rules.foundations
    earlier: Counter[Suit] = Counter()
    for top in tops:
        suit = top.suit if isinstance(top, Card) else top
        index = len(Suit) * earlier[suit] + SUIT_INDEX[suit]
        earlier[suit] += 1
        if isinstance(top, Card):
            if index >= len(piles):
                return None
            piles[index] = from_the_ace(top)
    return piles


def forced_piles(rules: RuleTables, cards: Counter[Card]) -> Piles:
    """The foundations with as many of the cards as leave no choice, the first piles first."""
    ways = [_forced_piles(tables, cards.copy()) for tables in _each_base(rules, cards)]
    sizes = [sum(map(len, piles)) for piles in ways]
    if not sizes or sizes.count(max(sizes)) > 1:  # no base rank suits the cards best
        return [()] * rules.foundations
    return ways[sizes.index(max(sizes))]


def _forced_piles(rules: RuleTables, cards: Counter[Card]) -> Piles:
    piles: list[list[Card]] = [[] for _ in range(rules.foundations)]
    for index, pile in enumerate(piles):
        takes = list(rules.homes.takes(index, pile))
        while len(takes) == 1 and cards[takes[0]]:
            pile.append(takes[0])
            cards[takes[0]] -= 1
            takes = list(rules.homes.takes(index, pile))
    return piles


def _each_base(rules: RuleTables, cards_home: Counter[Card]) -> list[RuleTables]:
    """The rule tables for each base rank that foundations with these cards could have."""
    if not rules.base_is_dealt:
        return [rules]
    return [rules.for_base(rank) for rank in sorted({card.rank for card in cards_home})]


def piles_under(
    rules: RuleTables, tops: Sequence[Top], cards: Counter[Card], dealt: Piles
) -> list[Piles] | None:
    """The ways in which the rules could have built just these cards into piles with these tops.

    The list is empty if there is no way, and stops at two. Ways that give each top the same height
    play alike, and count as one. None means that there were too many to try. `dealt` is what one
    deal puts home, which need not keep to the rules.
    """
    top_cards = Counter(top for top in tops if isinstance(top, Card))
    if not top_cards <= cards:
        return []
    if rules.foundations == top_cards.total() == 1 and not rules.base_is_dealt:
        pile = lone_pile(rules, next(iter(top_cards)), cards - top_cards, dealt[0])
        if pile:
            return [[pile]]
    ways: list[Piles] = []
    for tables in _each_base(rules, cards):
        search = _PileSearch(tables, tops, cards - top_cards, dealt)
        search.start_pile(0)
        if search.gave_up and not search.has_enough():
            return None
        ways += search.ways.values()
    return ways[:2]


class _PileSearch:
    """A depth-first search that builds a pile for each top in turn, from its bottom up."""

    def __init__(
        self, rules: RuleTables, tops: Sequence[Top], buried: Counter[Card], dealt: Piles
    ) -> None:
        self._rules = rules
        self._tops = tops
        self._dealt = dealt
        #: The cards that must still be laid under some top.
        self._left = buried
        self._piles: list[list[Card]] = [[] for _ in range(rules.foundations)]
        #: The number of the pile of each top so far.
        self._in_use: list[int] = []
        self._seen: set[object] = set()
        self.ways: dict[tuple[int, ...], Piles] = {}
        self._steps = 0
        self.gave_up = False

    def start_pile(self, turn: int) -> None:
        """Try each kind of pile that is still free for `tops[turn]`, and go on to the others."""
        if turn == len(self._tops):
            self._record()
            return
        top, homes = self._tops[turn], self._rules.homes
        unused = [index for index in range(self._rules.foundations) if index not in self._in_use]
        if turn and self._left.total() > sum(homes.future(index, ()).room for index in unused):
            return
        free: dict[frozenset[Card], int] = {}
        for index in unused:
            free.setdefault(homes.takes(index, ()), index)
        if isinstance(top, Suit):  # it keeps a pile of its own suit empty, if there is one
            own = [index for takes, index in free.items() if {c.suit for c in takes} == {top}]
            self._in_use.append(own[0] if own else -1)
            self.start_pile(turn + 1)
            self._in_use.pop()
            return
        for index in free.values():
            self._in_use.append(index)
            self._grow(turn, index, top)
            self._in_use.pop()

    def _grow(self, turn: int, index: int, top: Card) -> None:
        """Finish the pile with its top if it takes that, and try each other card that it takes."""
        pile = self._piles[index]
        state = (*self._in_use, *map(len, self._piles), *pile[-1:], *self._left.values())
        if state in self._seen or self.has_enough():
            return
        if self._steps > _MAX_STEPS:
            self.gave_up = True
            return
        self._seen.add(state)
        self._steps += 1
        takes = self._takes(index)
        if top in takes:
            pile.append(top)
            self.start_pile(turn + 1)
            pile.pop()
        for card in self._unlike_cards(index, takes):
            if turn == 0 and not pile:  # so that a hopeless first card cannot use up every step
                self._steps = 0
            pile.append(card)
            self._left[card] -= 1
            self._grow(turn, index, top)
            self._left[card] += 1
            pile.pop()

    def _takes(self, index: int) -> list[Card]:
        """What the pile may get next: first any card that a deal lays there."""
        pile, dealt = self._piles[index], list(self._dealt[index])
        takes = sorted(self._rules.homes.takes(index, pile))
        if len(dealt) > len(pile) and dealt[: len(pile)] == pile:
            return [dealt[len(pile)], *takes]
        return takes

    def _unlike_cards(self, index: int, cards: list[Card]) -> list[Card]:
        """Of the cards that are left, one for each rank and each set of cards that may follow."""
        unlike: dict[tuple[Rank, frozenset[Card]], Card] = {}
        for card in cards:
            if self._left[card]:
                followers = self._rules.homes.takes(index, [*self._piles[index], card])
                unlike.setdefault((card.rank, followers), card)
        return list(unlike.values())

    def _record(self) -> None:
        base = base_of(Position([], [], self._piles))
        shows_base = not self._rules.base_is_dealt or base == self._rules.base
        if shows_base and not self._left.total():
            heights = tuple(len(self._piles[index]) for index in self._in_use if index >= 0)
            self.ways.setdefault(heights, [tuple(pile) for pile in self._piles])

    def has_enough(self) -> bool:
        """Whether more ways would change nothing. A lone pile has only one height."""
        return len(self.ways) >= min(2, self._rules.foundations)
