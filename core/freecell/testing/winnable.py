"""Foundation and cell rules under which no deal can be won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from freecell.engine.cards import DECK, Card
from freecell.engine.foundations import Future
from freecell.engine.position import Position
from freecell.engine.rule_text import describe_cards
from freecell.engine.tables import RuleTables
from freecell.english import clip
from freecell.errors import Finding
from freecell.plugins.diagnostics.blame import in_hook
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import LATER_HOOKS
from freecell.rules import Rules
from freecell.testing.games import SAMPLE_DEALS, all_proved_lost

_DEALS = range(1, 31)
#: The most ways of filling the foundations that are tried, before they get the benefit of doubt.
_MOST_TRIES = 20_000


def foundation_faults(hooks: Hooks, rules: Rules) -> Iterator[Finding]:
    """A fault if the foundations cannot take the cards, even with every card free to move."""
    team = hooks.teams["can_go_home"]
    dealer = hooks.teams["deal"].members[-1]
    if not (team.plugins or rules.has_hook("deal")):
        return
    starts = {opening.foundations: opening for opening in map(rules.deal, _DEALS)}
    reasons = []
    for opening in starts.values():
        reasons.append(_why_unfillable(rules.at(opening), opening))
        if reasons[-1] is None:
            return
    fix = "deal to each foundation only cards that it can be built up from, or answer `can_go_home`"
    if team.plugins:
        fix = "let `can_go_home` give each card a place; `freecell rules` shows how the piles build"
    problem = f"no deal can be won, since {reasons[0]}"
    yield in_hook(team.plugins[-1] if team.plugins else dealer, problem, fix)


def _why_unfillable(tables: RuleTables, opening: Position) -> str | None:
    left = Counter(DECK * tables.decks) - Counter(chain(*opening.foundations))
    futures = tables.homes.futures(opening.foundations)
    if never := set(left).difference(*(future.ever_takes for future in futures)):
        return f"no foundation ever takes {clip(describe_cards(never), 120)}"
    if (room := sum(future.room for future in futures)) < left.total():
        return f"the foundations have room for only {room} of the {left.total()} cards"
    if not _can_fill(futures, left):
        return "there is no order in which the foundations take all the cards"
    return None


def _can_fill(futures: Sequence[Future], cards: Counter[Card]) -> bool:
    """Build each pile in turn, in every way. False is a proof; True may only be a lack of one."""
    later = [futures[pile + 1 :] for pile in range(len(futures))]
    room = [sum(future.room for future in rest) for rest in later]
    takes = [frozenset[Card]().union(*(future.ever_takes for future in rest)) for rest in later]
    waiting = [(0, futures[0], tuple(sorted(cards.elements())))]
    seen = set(waiting)
    for _ in range(_MOST_TRIES):
        if not waiting:
            return False
        pile, future, left = waiting.pop()
        if not left:
            return True
        if future.room + room[pile] < len(left) or set(left) - future.ever_takes - takes[pile]:
            continue
        steps = [(pile + 1, rest, left) for rest in later[pile][:1]]
        for card in future.after.keys() & left:
            at = left.index(card)
            steps.append((pile, future.after[card], left[:at] + left[at + 1 :]))
        waiting += (step for step in steps if step not in seen)
        seen.update(steps)
    return True


def hopeless_rules(hooks: Hooks, rules: Rules) -> Iterator[Finding]:
    """A warning for what cannot be proved of all deals: cells or piles that leave none to win."""
    cell_rules = hooks.teams["can_fill_cell"].plugins
    useless = not any(map(rules.cell_takes, range(rules.cells)))
    if cell_rules and useless and rules.cells > rules.cards_in_cells:
        problem = (
            "`can_fill_cell` lets no card into any cell, which leaves few deals or none to win"
        )
        fix = 'return True for the cards that a cell takes, or write `defaults = {"cells": 0}`'
        yield in_hook(cell_rules[-1], problem, fix, warning=True)
        return
    own = [each for hook in LATER_HOOKS for each in hooks.teams[hook].plugins[-1:]]
    if own and all_proved_lost(rules):
        problem = f"none of deals 1-{SAMPLE_DEALS} can be won"
        fix = "unless the game is that hard, let the foundations or the cells take more cards"
        yield in_hook(own[0], problem, fix, warning=True)
