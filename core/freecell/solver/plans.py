"""How a kernel is to search under given rules: with which weights, and in what turns.

weights.json holds weights that tests/benchmarks/fit_weights.py fitted to some sets of rules, each
with its traits. Any rules get those of the set whose traits are nearest. A poor fit costs time,
but never changes a verdict. Each kernel's scoring.pxi says what its weights are for.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import dist, log2
from pathlib import Path
from typing import Any, Literal

from freecell.engine.cards import DECK, Suit
from freecell.solver.encoding import EVERY_CARD, EncodedRules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Weights = dict[str, int]
Kernel = Literal["one deck", "wide"]


@dataclass(frozen=True)
class SearchGroup:
    """Best-first searches that take turns, and share the positions that they have seen."""

    #: One set for each search.
    weights: Sequence[Weights]
    #: How many positions a search takes before the next has its turn.
    turn: int


@dataclass(frozen=True)
class Plan:
    """The searches that a kernel runs for a verdict, and when it goes from one to the next."""

    #: These come first. They try only the likelier moves, so they prove nothing.
    narrow: SearchGroup
    #: The count of positions at which the narrow searches give up.
    narrow_until: int
    #: These try every move.
    complete: SearchGroup
    #: The count of positions at which they turn to the easier game, and begin to take a closer
    #: look for dead ends, where the rules allow those.
    easier_game_from: int
    #: The weights of the search for a shorter line.
    shortener: Weights


Planner = Callable[[Kernel, EncodedRules], Plan]


def plan_for(kernel: Kernel, rules: EncodedRules) -> Plan:
    """The plan that was fitted to the rules most like these."""
    stored = stored_weights()[kernel]
    traits = traits_of(rules)
    fit = min(stored["fits"], key=lambda fit: dist(fit["traits"], traits))

    def weights(role: str) -> list[Weights]:
        return [dict(zip(stored["names"], row, strict=True)) for row in fit[role]]

    return plan_of(weights("narrow"), weights("complete"), weights("shortener")[0], fit["turn"])


def plan_of(
    narrow: Sequence[Weights], complete: Sequence[Weights], shortener: Weights, turn: int
) -> Plan:
    """A plan with these weights. `turn` is about twice the positions that a lucky search takes."""
    narrow_until = 7 * turn * len(narrow)
    return Plan(
        narrow=SearchGroup(narrow, turn),
        narrow_until=narrow_until,
        complete=SearchGroup(complete, 3 * turn),
        easier_game_from=narrow_until + 2000,
        shortener=shortener,
    )


def traits_of(rules: EncodedRules) -> list[float]:
    """What matters to a search under these rules, each scaled by how much it does."""
    builds = 0
    upward_builds = 0
    for onto, cards in enumerate(rules.takes):
        first_of_its_rank = onto - onto % len(Suit)
        builds += cards.bit_count()
        upward_builds += (cards >> first_of_its_rank).bit_count()

    places_for_a_card = builds / len(DECK)
    share_that_fills = rules.fills.bit_count() / len(DECK)
    long_runs_move = rules.limits[False][0][0] >= 4
    single_cards_move = rules.longest_move == 1
    space = (len(rules.cells) + rules.columns) / rules.decks**0.7
    has_choosy_cells = any(cards != EVERY_CARD for cards in rules.cells)
    traits = (
        10 * (not rules.roomier_is_better),
        8 * upward_builds / max(builds, 1),
        4 * log2(1 + places_for_a_card),
        3 * share_that_fills + 2 * bool(rules.fills),
        1.5 * long_runs_move - 1.5 * single_cards_move,
        0.6 * space,
        3 * has_choosy_cells,
        1.5 * rules.decks,
        2 * log2(rules.foundations / rules.decks),
    )
    return [round(trait, 2) for trait in traits]


@cache
def stored_weights() -> Any:
    """The contents of weights.json."""
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
