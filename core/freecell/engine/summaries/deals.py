"""What some openings have in common."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from freecell.engine.cards import Card, Rank
from freecell.engine.position import Position


class DealSummary(NamedTuple):
    """What holds in each of the openings. A field is `None` where they differ."""

    #: The lengths that columns have, shortest first.
    lengths: tuple[int, ...] | None
    #: How many columns have each of those lengths.
    columns_of_length: dict[int, int] | None
    #: How many cards are at home; which they are; and the rank that they all have.
    count_at_home: int | None
    cards_at_home: tuple[Card, ...] | None
    rank_at_home: Rank | None
    #: The cards that are dealt to the same place in a column or a cell every time.
    fixed_cards: tuple[Card, ...]
    #: The ranks that are dealt to the columns, but never on a card of another rank.
    deepest_ranks: tuple[Rank, ...]


def summarise_deals(openings: Sequence[Position]) -> DealSummary:
    """What holds in every one of the openings, of which there must be at least one."""
    shapes = {tuple(sorted(map(len, opening.columns))) for opening in openings}
    lengths = {tuple(sorted(set(shape))) for shape in shapes}
    at_home = {tuple(sorted(chain(*opening.foundations))) for opening in openings}
    counts_at_home = {len(cards) for cards in at_home}
    ranks_at_home = {card.rank for cards in at_home for card in cards}
    always_placed = set.intersection(*map(_placed_cards, openings))
    return DealSummary(
        lengths=lengths.pop() if len(lengths) == 1 else None,
        columns_of_length=Counter(shapes.pop()) if len(shapes) == 1 else None,
        count_at_home=counts_at_home.pop() if len(counts_at_home) == 1 else None,
        cards_at_home=at_home.pop() if len(at_home) == 1 else None,
        rank_at_home=ranks_at_home.pop() if len(ranks_at_home) == 1 else None,
        fixed_cards=tuple(sorted(card for card, _, _ in always_placed)),
        deepest_ranks=_deepest_ranks(openings),
    )


def _placed_cards(opening: Position) -> set[tuple[Card, str, int]]:
    """Each card that is not home, with its place and how many cards lie below it."""
    return {
        (card, place, depth)
        for place in (*opening.column_names, *opening.cell_names)
        for depth, card in enumerate(opening.cards_at(place))
    }


def _deepest_ranks(openings: Sequence[Position]) -> tuple[Rank, ...]:
    at_the_bottom: set[Rank] = set()
    on_another_rank: set[Rank] = set()
    for opening in openings:
        for column in filter(None, opening.columns):
            at_the_bottom.add(column[0].rank)
            on_another_rank.update(
                card.rank for below, card in pairwise(column) if card.rank != below.rank
            )
    return tuple(sorted(at_the_bottom - on_another_rank))
