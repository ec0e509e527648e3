"""Foundation and cell rules under which no deal can be won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from freecell.engine.cards import DECK, Card
from freecell.engine.foundations import Future
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import Finding
from freecell.plugins.diagnostics.blame import in_hook
from freecell.plugins.hooks import Hooks
from freecell.rules import Rules
from freecell.testing.games import SAMPLE_DEALS, all_proved_lost
from freecell.wording import clip, describe_cards

_DEALS = range(1, 31)


def foundation_faults(hooks: Hooks, rules: Rules) -> Iterator[Finding]:
    """A fault if the foundations cannot take the cards, even with every card free to move."""
    home_rules = hooks.implementations["can_go_home"].of_layers
    dealer = hooks.implementations["deal"].all[-1]
    if not (home_rules or rules.has_hook("deal")):
        return
    starts = {opening.foundations: opening for opening in map(rules.deal, _DEALS)}
    reasons = []
    for opening in starts.values():
        reasons.append(_why_unfillable(rules.at(opening), opening))
        if reasons[-1] is None:
            return
    fix = "deal to each foundation only cards that it can be built up from, or answer `can_go_home`"
    if home_rules:
        fix = "let `can_go_home` give each card a place; `freecell rules` shows how the piles build"
    problem = f"no deal can be won, since {reasons[0]}"
    yield in_hook(home_rules[-1] if home_rules else dealer, problem, fix)


def _why_unfillable(tables: RuleTables, opening: Position) -> str | None:
    left = Counter(DECK * tables.decks) - Counter(chain(*opening.foundations))
    futures = tables.homes.futures(opening.foundations)
    if never := set(left).difference(*(future.ever_takes for future in futures)):
        return f"no foundation ever takes {clip(describe_cards(never), 120)}"
    if (room := sum(future.room for future in futures)) < left.total():
        return f"the foundations have room for only {room} of the {left.total()} cards"
    if (most := _most_placed(futures, left)) < left.total():
        return f"too many places want the same cards: at most {most} of {left.total()} can go home"
    return None


def _most_placed(futures: Sequence[Future], cards: Counter[Card]) -> int:
    """A bound on the cards that can go home: the most that match a height of a pile each."""
    heights: list[frozenset[Card]] = []
    for future in futures:
        level = {future}
        while takes := frozenset[Card]().union(*(each.takes for each in level)):
            heights.append(takes)
            level = {later for each in level for later in each.after.values()}
    open_to = {card: [n for n, takes in enumerate(heights) if card in takes] for card in cards}
    holders: dict[int, Card] = {}

    def place(card: Card, moved: set[Card]) -> bool:
        """Find a card a place, if need be by moving others."""
        moved.add(card)
        for n in sorted(open_to[card], key=holders.__contains__):
            if n not in holders or (holders[n] not in moved and place(holders[n], moved)):
                holders[n] = card
                return True
        return False

    return sum(place(card, set()) for card in cards.elements())


def hopeless_rules(hooks: Hooks, rules: Rules) -> Iterator[Finding]:
    """A warning for what cannot be proved of all deals: cells or piles that leave none to win."""
    cell_rules = hooks.implementations["can_fill_cell"].of_layers
    useless = not any(map(rules.cell_takes, range(rules.cells)))
    if cell_rules and useless and rules.cells > rules.cards_in_cells:
        problem = (
            "`can_fill_cell` lets no card into any cell, which leaves few deals or none to win"
        )
        fix = 'return True for the cards that a cell takes, or write `defaults = {"cells": 0}`'
        yield in_hook(cell_rules[-1], problem, fix, warning=True)
        return
    own = [
        each
        for hook in ("can_go_home", "can_fill_cell")
        for each in hooks.implementations[hook].of_layers[-1:]
    ]
    if own and all_proved_lost(rules):
        problem = f"none of deals 1-{SAMPLE_DEALS} can be won"
        fix = "unless the game is that hard, let the foundations or the cells take more cards"
        yield in_hook(own[0], problem, fix, warning=True)
