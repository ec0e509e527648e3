"""How each foundation builds, worked out from the places that it can come to have open."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.places import places
from freecell.engine.position import Position
from freecell.engine.summaries.patterns import RankRule, SuitRule
from freecell.engine.tables import RuleTables

FOUNDATION_RANK_RULES = (
    RankRule.UP,
    RankRule.DOWN,
    RankRule.BOTH_WAYS,
    RankRule.UP_WRAPPING,
    RankRule.DOWN_WRAPPING,
    RankRule.BOTH_WAYS_WRAPPING,
    RankRule.UP_BY_TWO_WRAPPING,
    RankRule.UP_BY_THREE_WRAPPING,
    RankRule.UP_BY_FOUR_WRAPPING,
)
#: How many openings with different cards at home are followed.
_MOST_OPENINGS = 60

#: What a pile takes at each height and top card.
Takes = dict[tuple[int, Card | None], frozenset[Card]]


class Steps(NamedTuple):
    """Each card follows from the last, until the pile has `full` cards or none can follow."""

    ranks: RankRule
    suits: SuitRule
    full: int | None


class TakesNothing(NamedTuple):
    """The pile never takes a card."""


class RankAfterRank(NamedTuple):
    """The pile takes so many cards of one rank in any order, then of the next, through all 13."""

    ranks: tuple[Rank, ...]
    of_each: int


class InTurn(NamedTuple):
    """What the pile takes depends only on its height: so many of these cards, then of those."""

    turns: tuple[tuple[frozenset[Card], int], ...]


class Case(NamedTuple):
    """With one of `tops` on top, or none if there are none, the pile takes `takes`."""

    #: The pile's height, if that matters too.
    height: int | None
    tops: frozenset[Card]
    takes: frozenset[Card]


class CaseByCase(NamedTuple):
    """No pattern fits, so this has every case in which the pile takes a card."""

    cases: tuple[Case, ...]


Listing = TakesNothing | RankAfterRank | InTurn | CaseByCase


class PileSummary(NamedTuple):
    """What one foundation is seen to do. Each dict has the base ranks that the deals set."""

    #: What it takes while it is empty. It has no entry where every deal starts the pile.
    starts: dict[Rank, frozenset[Card]]
    #: The cards with which deals start it, each with the base rank of that deal.
    dealt: set[tuple[Rank, Card]]
    #: How it goes on from its first card, if one pattern fits for every base.
    steps: Steps | None
    #: All that it takes, for where `steps` will not do.
    listings: dict[Rank, Listing]


def summarise_foundations(rules: RuleTables, openings: Sequence[Position]) -> list[PileSummary]:
    """A summary of each foundation, as it may grow from these openings."""
    takes: list[dict[Rank, Takes]] = [defaultdict(dict) for _ in range(rules.foundations)]
    dealt: list[set[tuple[Rank, Card]]] = [set() for _ in range(rules.foundations)]
    different = {opening.foundations: rules.at(opening) for opening in openings}
    for piles, tables in list(different.items())[:_MOST_OPENINGS]:
        for pile, cards in enumerate(piles):
            if cards:
                dealt[pile].add((tables.base, cards[0]))
        for place, wanted in places(tables, piles):
            takes[place.pile][tables.base][place.height, place.onto] = wanted
    return [_summarise_pile(takes[pile], dealt[pile]) for pile in range(rules.foundations)]


def spare_places(rules: RuleTables, position: Position) -> int:
    """How many more places the foundations have than there are cards. It may be below zero."""
    futures = rules.at(position).homes.futures(position.foundations)
    open_places = sum(future.room for future in futures)
    filled_places = sum(len(pile) for pile in position.foundations)
    return open_places + filled_places - rules.decks * len(DECK)


def _summarise_pile(by_base: dict[Rank, Takes], dealt: set[tuple[Rank, Card]]) -> PileSummary:
    return PileSummary(
        starts={base: takes[0, None] for base, takes in by_base.items() if (0, None) in takes},
        dealt=dealt,
        steps=_steps(by_base),
        listings={base: _listing(takes) for base, takes in by_base.items()},
    )


def _steps(by_base: dict[Rank, Takes]) -> Steps | None:
    seen: set[tuple[int, Card, frozenset[Card]]] = set()
    for takes in by_base.values():
        seen.update((height, onto, cards) for (height, onto), cards in takes.items() if onto)
    heights_that_take = [height for height, _, cards in seen if cards]
    if not heights_that_take:
        return None

    tops = {onto for _, onto, _ in seen}
    for ranks, suits in product(FOUNDATION_RANK_RULES, SuitRule):
        followers = {onto: _followers(onto, ranks, suits) for onto in tops}
        exceptions = [height for height, onto, cards in seen if cards != followers[onto]]
        # The pattern may fail only by the pile's being full, from some height on.
        full = min(exceptions, default=None)
        if full is None or full > max(heights_that_take):
            return Steps(ranks, suits, full)
    return None


def _followers(onto: Card, ranks: RankRule, suits: SuitRule) -> set[Card]:
    return {
        card
        for card in DECK
        if ranks.allows(card.rank, onto.rank) and suits.allows(card.suit, onto.suit)
    }


def _listing(takes: Takes) -> Listing:
    if not any(takes.values()):
        return TakesNothing()
    by_height = {height: cards for (height, _), cards in takes.items()}
    if any(cards != by_height[height] for (height, _), cards in takes.items()):
        return _case_by_case(takes)

    in_order = [by_height[height] for height in sorted(by_height) if by_height[height]]
    in_turn = InTurn(tuple((cards, len(list(times))) for cards, times in groupby(in_order)))
    return _rank_after_rank(in_turn) or in_turn


def _rank_after_rank(in_turn: InTurn) -> RankAfterRank | None:
    ranks = tuple(min(cards).rank for cards, _ in in_turn.turns)
    _, of_each = in_turn.turns[0]
    whole_ranks = tuple((frozenset(Card(rank, suit) for suit in Suit), of_each) for rank in ranks)
    steps = {(later - rank) % len(Rank) for rank, later in pairwise(ranks)}
    up_or_down = steps in ({1}, {len(Rank) - 1})
    if in_turn.turns == whole_ranks and len(ranks) == len(Rank) and up_or_down:
        return RankAfterRank(ranks, of_each)
    return None


def _case_by_case(takes: Takes) -> CaseByCase:
    by_top = {onto: cards for (_, onto), cards in takes.items()}
    height_matters = any(cards != by_top[onto] for (_, onto), cards in takes.items())
    cases = []
    alike_tops: dict[tuple[int | None, frozenset[Card]], set[Card]] = defaultdict(set)
    for (height, onto), cards in takes.items():
        if cards and onto is None:
            cases.append(Case(0, frozenset(), cards))
        elif cards and onto is not None:
            alike_tops[height if height_matters else None, cards].add(onto)
    for (case_height, cards), tops in alike_tops.items():
        cases.append(Case(case_height, frozenset(tops), cards))
    return CaseByCase(tuple(cases))
