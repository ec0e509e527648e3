"""How columns build, and how many cards move at once."""

from itertools import product
from typing import NamedTuple

from freecell.engine.cards import DECK, Card, Rank, rank_from_base
from freecell.engine.summaries.patterns import RankRule, SuitRule
from freecell.engine.tables import RuleTables, Space, spaces

COLUMN_RANK_RULES = (
    RankRule.DOWN,
    RankRule.DOWN_WRAPPING,
    RankRule.UP,
    RankRule.UP_WRAPPING,
    RankRule.BOTH_WAYS,
    RankRule.BOTH_WAYS_WRAPPING,
    RankRule.DOWN_BY_TWO,
    RankRule.DOWN_BY_ONE_OR_TWO,
    RankRule.DOWN_BY_ANY,
    RankRule.UP_BY_ANY,
    RankRule.ANY,
)


class NoBuilding(NamedTuple):
    """No card may lie on another."""


class BuildingPattern(NamedTuple):
    """A card may lie on another exactly where both of these allow it."""

    ranks: RankRule
    suits: SuitRule


class CardByCard(NamedTuple):
    """No pattern fits, so this has what each card takes."""

    takes: dict[Card, frozenset[Card]]


Building = NoBuilding | BuildingPattern | CardByCard


def summarise_building(rules: RuleTables, base: Rank | None = None) -> Building:
    """How columns build. With a `base`, the pattern counts that as the lowest rank."""
    takes = {onto: rules.takes(onto) for onto in DECK}
    if not any(takes.values()):
        return NoBuilding()
    for ranks, suits in product(COLUMN_RANK_RULES, SuitRule):
        pattern = BuildingPattern(ranks, suits)
        if _builds_by(rules, pattern, base):
            return pattern
    return CardByCard(takes)


def _builds_by(rules: RuleTables, pattern: BuildingPattern, base: Rank | None) -> bool:
    for card, onto in product(DECK, DECK):
        if card == onto and rules.decks == 1:
            continue  # a card has no twin to lie on
        ranks_fit = pattern.ranks.allows(
            rank_from_base(card.rank, base), rank_from_base(onto.rank, base)
        )
        allowed = ranks_fit and pattern.suits.allows(card.suit, onto.suit)
        if allowed != rules.can_build(card, onto):
            return False
    return True


class FixedLimit(NamedTuple):
    """So many cards move, whatever the free space. `None` is a run of any length."""

    cards: int | None


class FreeSpaceLimit(NamedTuple):
    """FreeCell's limit: one card more than there are free cells, but never more than `cap`."""

    #: Whether each empty column other than the destination doubles that.
    doubles: bool
    cap: int | None


class LimitGrid(NamedTuple):
    """No formula fits, so this has the limit in each space. `None` is a run of any length."""

    limits: dict[Space, int | None]


Limit = FixedLimit | FreeSpaceLimit | LimitGrid


def summarise_limit(rules: RuleTables) -> Limit:
    """How many cards may move from one column to another."""
    if not any(rules.takes(onto) for onto in DECK):
        return FixedLimit(1)  # there are no runs
    every_card = rules.decks * len(DECK)
    limits = {
        space: min(rules.sequence_limit(*space), every_card)
        for space in spaces(rules.columns, len(rules.open_cells))
    }
    most = max(limits.values())
    if min(limits.values()) == most:
        return FixedLimit(None if most == every_card else most)

    for doubles in (False, True):
        formula = {space: _free_space_limit(space, doubles) for space in limits}
        if all(limits[space] == min(formula[space], most) for space in limits):
            capped = most < min(max(formula.values()), every_card)
            return FreeSpaceLimit(doubles, most if capped else None)
    return LimitGrid({space: None if n == every_card else n for space, n in limits.items()})


def _free_space_limit(space: Space, doubles: bool) -> int:
    doublings = space.empty_columns - space.to_empty_column if doubles else 0
    return (space.free_cells + 1) << doublings
