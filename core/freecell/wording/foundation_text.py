"""How the foundations build, in plain words, worked out from the places that they open."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, product
from typing import Any

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.places import places
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.wording.cards import rank_from_base
from freecell.wording.english import listing
from freecell.wording.rule_text import (
    SUIT_RULES,
    describe_cards,
    describe_rank,
    for_every_base,
)

#: How many different openings of the foundations are followed, and how many rows are listed.
_MOST_OPENINGS = 60
_MOST_ROWS = 60
#: Stands in a text for the piles that it is true of.
_PILES = "{piles}"

#: What a pile takes at each height and top card.
Takes = Mapping[tuple[int, Card | None], frozenset[Card]]

# The way that ranks run, whether they go round the corner, and the last rank if they do not.
_STEPS = {
    ("up", "", " to king"): (1,),
    ("down", "", " to ace"): (-1,),
    ("up or down", "", ""): (1, -1),
    ("up", ", ace on king", ""): (1, -12),
    ("down", ", king on ace", ""): (-1, 12),
    ("up or down", ", with king and ace as neighbours", ""): (1, -1, 12, -12),
    ("up in twos", ", round the corner", ""): (2, -11),
    ("up in threes", ", round the corner", ""): (3, -10),
    ("up in fours", ", round the corner", ""): (4, -9),
}


@dataclass
class _Pile:
    """All that one foundation is seen to do, for each base rank."""

    takes: dict[Rank, dict[tuple[int, Card | None], frozenset[Card]]] = field(default_factory=dict)
    dealt: set[tuple[Rank, Card]] = field(default_factory=set)

    def starts(self) -> dict[Rank, frozenset[Card]]:
        """What it takes while empty, unless every deal starts it."""
        return {base: each[0, None] for base, each in self.takes.items() if (0, None) in each}


def describe_foundations(rules: RuleTables, openings: Sequence[Position]) -> str:
    """A sentence for each kind of pile where one fits every answer, and otherwise a listing."""
    piles = [_Pile() for _ in range(rules.foundations)]
    different = {opening.foundations: rules.at(opening) for opening in openings}
    for start, tables in list(different.items())[:_MOST_OPENINGS]:
        for pile, cards in zip(piles, start, strict=True):
            pile.dealt.update((tables.base, card) for card in cards[:1])
        for (number, height, onto), takes in places(tables, start):
            piles[number].takes.setdefault(tables.base, {})[height, onto] = takes
    first = [card for pile in piles for cards in pile.starts().values() for card in cards]
    first += (card for pile in piles for _, card in pile.dealt)
    every_suit = {card.suit for card in first} == set(Suit)
    kinds: dict[str, list[int]] = {}
    for number, pile in enumerate(piles, 1):
        text = _by_steps(pile, every_suit) or for_every_base(_listed, pile.takes)
        kinds.setdefault(text, []).append(number)
    texts = (text.replace(_PILES, _subject(numbers, len(piles))) for text, numbers in kinds.items())
    return "\n".join(text[0].upper() + text[1:] for text in texts)


def _subject(numbers: list[int], piles: int) -> str:
    if len(numbers) == piles:
        return "each foundation" if piles > 1 else "the foundation"
    return f"{'each of foundations' if numbers[1:] else 'foundation'} {listing(numbers, 'and')}"


def _by_steps(pile: _Pile, every_suit: bool) -> str | None:
    """The sentence for a pile on which each card follows from the last, up to some height."""
    seen = {
        (at, onto, it) for each in pile.takes.values() for (at, onto), it in each.items() if onto
    }
    if not any(takes for _, _, takes in seen):
        return None
    for ((way, corner, end), steps), (suits, fits) in product(_STEPS.items(), SUIT_RULES.items()):
        follow = {
            onto: {
                card
                for card in DECK
                if card.rank - onto.rank in steps and fits(card.suit, onto.suit)
            }
            for onto in {onto for _, onto, _ in seen}
        }
        full = min((at for at, onto, takes in seen if takes != follow[onto]), default=None)
        if full is not None and any(takes for at, _, takes in seen if at >= full):
            continue
        by_suit = not fits(Suit.CLUBS, Suit.SPADES) and fits(Suit.CLUBS, Suit.CLUBS)
        if start := _start(pile, suit_goes_without_saying=by_suit and every_suit):
            how = f"{way} {'by suit' if by_suit else suits}, from {start}"
            return f"Build {_PILES} {how}{corner}{f', to {full} cards' if full else end}."
    return None


def _start(pile: _Pile, suit_goes_without_saying: bool) -> str | None:
    def words(cards: frozenset[Card], base: Rank | None) -> str:
        ranks = {card.rank for card in cards}
        plain = len(cards) == len(Suit) or (len(cards) == 1 and suit_goes_without_saying)
        if len(ranks) == 1 and plain:
            return describe_rank(ranks.pop(), base) if base else ranks.pop().name.lower()
        return describe_cards(cards, base)

    starts = pile.starts()
    # Of a dealt card, only its rank can be a rule.
    cases = [*starts.items()] or [(base, _of_rank(card.rank)) for base, card in pile.dealt]
    for relative in (False, True):
        found = {words(cards, base if relative else None) for base, cards in cases}
        if len(found) == 1:
            return found.pop()
    return None if starts else "its dealt card"


def _of_rank(rank: Rank) -> frozenset[Card]:
    return frozenset(Card(rank, suit) for suit in Suit)


def _listed(takes: Takes, base: Rank | None) -> str:
    if not any(takes.values()):
        return f"{_PILES} takes no card."
    if by_height := _depends_only_on(lambda height, onto: height, takes):
        turns = [cards for _, cards in sorted(by_height.items()) if cards]
        return _in_turn([(cards, len([*run])) for cards, run in groupby(turns)], base)
    by_top = _depends_only_on(lambda height, onto: onto, takes)
    tops: dict[tuple[int, frozenset[Card]], set[Card | None]] = defaultdict(set)
    for (height, onto), cards in takes.items():
        tops[min(height, 1) if by_top else height, cards].add(onto)
    rows = []
    for (height, cards), on in sorted(
        tops.items(), key=lambda it: (it[0][0], _lowest(it[1], base))
    ):
        where = f"on {describe_cards(filter(None, on), base)}" if height else "first"
        if cards:
            turn = f"as card {height + 1}, " if height and not by_top else ""
            rows.append(f"  {turn}{where}: {describe_cards(cards, base)}")
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS:] = [f"  and {len(rows) - _MOST_ROWS:,} more cases"]
    return "\n".join([f"{_PILES} takes:", *rows])


def _lowest(cards: set[Card | None], base: Rank | None) -> tuple[int, str]:
    return min((rank_from_base(card.rank, base), card.suit) if card else (0, "") for card in cards)


def _depends_only_on(
    key: Callable[[int, Card | None], Any], takes: Takes
) -> dict[Any, frozenset[Card]] | None:
    found = {key(*place): cards for place, cards in takes.items()}
    return found if all(found[key(*place)] == cards for place, cards in takes.items()) else None


def _in_turn(runs: list[tuple[frozenset[Card], int]], base: Rank | None) -> str:
    """The text for a pile that takes so many of some cards, then so many of others."""
    ranks = [min(cards).rank for cards, _ in runs]
    count = runs[0][1]
    whole = [(_of_rank(rank), count) for rank in ranks]
    steps = {(later - rank) % len(Rank) for rank, later in pairwise(ranks)}
    if runs == whole and len(runs) == len(Rank) and steps in ({1}, {12}):
        first, second, last = (_many(ranks[n], count, base) for n in (0, 1, -1))
        return f"{_PILES} takes {first} in any order, then {second}, and so on to {last}."
    turns = (describe_cards(cards, base) + f" ({n} times)" * (n > 1) for cards, n in runs)
    return f"{_PILES} takes, in turn: {'; '.join(turns)}."


def _many(rank: Rank, count: int, base: Rank | None) -> str:
    if base or count == 1:
        return f"{count} of {describe_rank(rank, base)}" if base else describe_rank(rank)
    return f"{count} {rank.name.lower()}{'es' if rank == Rank.SIX else 's'}"
