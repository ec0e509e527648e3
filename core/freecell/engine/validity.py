"""Whether a position is one that the rules could be played from."""

from collections.abc import Callable, Iterable, Sequence

from freecell.engine.cards import Card
from freecell.engine.position import Position, card_faults, table_faults
from freecell.engine.tables import RuleTables, base_of
from freecell.wording.rule_text import describe_cards


def position_faults(
    rules: RuleTables, position: Position, openings: Callable[[], Iterable[Position]] = tuple
) -> list[str]:
    """All that keeps a position from being played.

    A deal may put any card home, so `openings` gives some deals to show what it does put there.
    """
    faults = table_faults(position, rules.columns, rules.cells, rules.foundations)
    if len(position.foundations) != rules.foundations or not _all_cards(position):
        return faults + card_faults(position, rules.decks)
    faults += card_faults(position, rules.decks)
    if rules.base_is_dealt and (fault := base_fault(rules, position)):
        return [*faults, fault]
    homes = rules.at(position).homes
    for pile, cards in enumerate(position.foundations):
        if homes.misfit(pile, cards) is None:
            continue
        height = homes.misfit(pile, cards, _dealt_height(rules, pile, cards, openings()))
        if height is not None:
            where = f"on {cards[height - 1]}" if height else "at the bottom"
            takes = describe_cards(homes.takes(pile, cards[:height]))
            faults.append(
                f"the rules could not have built foundation {pile + 1}: "
                f"it has {cards[height]} {where}, where it takes {takes}"
            )
    return faults


def base_fault(rules: RuleTables, position: Position) -> str | None:
    """Where the deal sets the base rank, the first card at home must show it, now and later."""
    base = base_of(position)
    if base is None:
        return 'no card is home to set the base rank, which is "dealt"'
    for pile, cards in enumerate(position.foundations):
        if cards:
            break
        if any(card.rank != base for card in rules.at(position).homes.takes(pile, ())):
            return (
                f"the first card at home sets the base rank, but foundation {pile + 1} "
                "is empty, lies before it and may start with another rank"
            )
    return None


def _all_cards(position: Position) -> bool:
    return all(isinstance(card, Card) for pile in position.foundations for card in pile)


def _dealt_height(
    rules: RuleTables, pile: int, cards: Sequence[Card], openings: Iterable[Position]
) -> int:
    """How many of a pile's cards may have been dealt there against the rule."""
    dealt = {
        start.foundations[pile]
        for start in openings
        if rules.at(start).homes.misfit(pile, start.foundations[pile]) is not None
    }
    if len(dealt) == 1:  # every deal is the same in this
        (always,) = dealt
        return len(always) if tuple(cards[: len(always)]) == always else 0
    return max(map(len, dealt), default=0)
