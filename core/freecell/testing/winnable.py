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
from freecell.plugins.discovery import is_shipped
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import HOOKS
from freecell.rules import Rules
from freecell.testing.games import SAMPLE_DEALS, all_proved_lost
from freecell.wording import clip, describe_cards

_DEALS = range(1, 31)


def foundation_faults(hooks: Hooks, rules: Rules) -> Iterator[Finding]:
    """A fault if the foundations cannot take the cards, even with every card free to move."""
    home_rules = hooks.implementations["can_go_home"].of_layers
    if not (home_rules or rules.has_hook("deal")):
        return
    opening_for_each_start = {each.foundations: each for each in map(rules.deal, _DEALS)}
    first_reason = None
    for opening in opening_for_each_start.values():
        reason = _why_unfillable(rules.at(opening), opening)
        if reason is None:
            return
        first_reason = first_reason or reason
    if home_rules:
        culprit = home_rules[-1]
        fix = "let `can_go_home` give each card a place; `freecell rules` shows how the piles build"
    else:
        culprit = hooks.implementations["deal"].all[-1]
        fix = "deal to each foundation only cards that it can be built up from, "
        fix += "or answer `can_go_home`"
    yield in_hook(culprit, f"no deal can be won, since {first_reason}", fix)


def _why_unfillable(tables: RuleTables, opening: Position) -> str | None:
    """Why not all the cards of this deal could go home, if they could not."""
    left = Counter(DECK * tables.decks) - Counter(chain(*opening.foundations))
    futures = tables.homes.futures(opening.foundations)
    never_taken = set(left).difference(*(future.ever_takes for future in futures))
    if never_taken:
        return f"no foundation ever takes {clip(describe_cards(never_taken), 120)}"
    room = sum(future.room for future in futures)
    if room < left.total():
        return f"the foundations have room for only {room} of the {left.total()} cards"
    most = _most_placed(_places_on(futures), left)
    if most < left.total():
        return f"too many places want the same cards: at most {most} of {left.total()} can go home"
    return None


def _places_on(futures: Sequence[Future]) -> list[set[Card]]:
    """For each height of each pile, all the cards that could ever lie there."""
    places = []
    for future in futures:
        level = {future}
        while any(each.takes for each in level):
            places.append({card for each in level for card in each.takes})
            level = {later for each in level for later in each.after.values()}
    return places


def _most_placed(places: list[set[Card]], cards: Counter[Card]) -> int:
    """The most cards that can have a place each: a maximum matching, by augmenting paths."""
    open_to = {card: [n for n, takes in enumerate(places) if card in takes] for card in cards}
    holder_of: dict[int, Card] = {}

    def find_place(card: Card, moved: set[Card]) -> bool:
        moved.add(card)
        for place in sorted(open_to[card], key=lambda place: place in holder_of):  # free ones first
            holder = holder_of.get(place)
            if holder is None or (holder not in moved and find_place(holder, moved)):
                holder_of[place] = card
                return True
        return False

    return sum(find_place(card, set()) for card in cards.elements())


def useless_cells(hooks: Hooks, rules: Rules) -> list[Finding]:
    """A warning if no cell takes a card, and they are not all dealt one, as a reserve is."""
    cell_rules = hooks.implementations["can_fill_cell"].of_layers
    no_cell_takes_a_card = len(rules.reserve_cells) == rules.cells
    if cell_rules and no_cell_takes_a_card and rules.cells > rules.cards_in_cells:
        problem = (
            "`can_fill_cell` lets no card into any cell, which leaves few deals or none to win"
        )
        fix = 'return True for the cards that a cell takes, or write `defaults = {"cells": 0}`'
        return [in_hook(cell_rules[-1], problem, fix, warning=True)]
    return []


def no_deal_won(hooks: Hooks, rules: Rules) -> list[Finding]:
    """A warning if the first deals are all lost, under a plugin's rule for cells or foundations."""
    # A plugin that replaces one of the engine's own answers may have made it too narrow.
    suspects = []
    for name, hook in HOOKS.items():
        if hook.optional and name != "deal":
            topmost = hooks.implementations[name].of_layers[-1:]
            suspects += [each for each in topmost if not is_shipped(type(each.plugin))]
    if suspects and all_proved_lost(rules):
        problem = f"none of deals 1-{SAMPLE_DEALS} can be won"
        fix = "unless the game is that hard, let the foundations or the cells take more cards"
        return [in_hook(suspects[0], problem, fix, warning=True)]
    return []
