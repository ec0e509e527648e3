"""How a kernel is to search under given rules: which weights, and in what turns.

weights.json holds weights that tests/benchmarks/fit_weights.py fitted to some sets of rules, each
with its traits. Any rules get those of the set whose traits are nearest. A poor fit costs time,
but never changes a verdict.

Of a position, each card adds `card`, and more by what it rests on: `gap*` and `height` on a card
that does not take it, `built_*` on one that does, `base*` on the table, `cell*` in a cell.
`free_*`, `empty_*` and `cramped` are for scarce space. `blocks_*` is for a run that lies above
cards needed before it, `buries` above one that it could go on, and `run_*`, `card_blocks` and
`next_depth` for single cards that so lie. `step` is for each move made so far. The rest are for
the move itself: what it digs out (`dig*`), where it goes and comes from (`to_*`, `home_*`,
`from_cell`, `splits`, `sidestep`), and what it uncovers (`frees_*`) or covers.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import dist, log2
from pathlib import Path
from typing import Any, Literal

from freecell.solver.encoding import EVERY_CARD, EncodedRules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Weights = dict[str, int]
Kernel = Literal["one deck", "wide"]


@dataclass(frozen=True)
class Team:
    """Best-first searches that take turns, each with weights of its own."""

    members: Sequence[Weights]
    #: The positions that a member may take before the next has its turn.
    turn: int


@dataclass(frozen=True)
class Plan:
    #: They try only the likelier moves and make some unasked, so they prove nothing.
    scouts: Team
    #: The positions after which the scouts give way.
    scouting: int
    #: They try every move.
    provers: Team
    #: The positions after which the provers try for a proof with alike cards confused.
    before_blurring: int
    shortener: Weights


def traits_of(rules: EncodedRules) -> list[float]:
    """What matters to a search, each scaled by how much it does."""
    cards = len(rules.takes)
    builds = sum(mask.bit_count() for mask in rules.takes)
    upward = sum((mask >> onto // 4 * 4).bit_count() for onto, mask in enumerate(rules.takes))
    traits = (
        10 * (not rules.roomier_is_better),
        8 * upward / max(builds, 1),
        4 * log2(1 + builds / cards),  # the places that a card has to go
        3 * rules.fills.bit_count() / cards + 2 * bool(rules.fills),
        1.5 * (rules.limits[False][0][0] >= 4) - 1.5 * (rules.longest_move == 1),
        0.6 * (len(rules.cells) + rules.columns) / rules.decks**0.7,
        3 * any(mask != EVERY_CARD for mask in rules.cells),
        1.5 * rules.decks,
        2 * log2(rules.foundations / rules.decks),
    )
    return [round(trait, 2) for trait in traits]


def plan_for(kernel: Kernel, rules: EncodedRules) -> Plan:
    stored, traits = _stored()[kernel], traits_of(rules)
    fit = min(stored["fits"], key=lambda fit: dist(fit["traits"], traits))
    scouts, provers, [shortener] = (
        [dict(zip(stored["names"], row, strict=True)) for row in fit[role]]
        for role in ("scouts", "provers", "shortener")
    )
    return plan_of(scouts, provers, shortener, fit["turn"])


def plan_of(
    scouts: Sequence[Weights], provers: Sequence[Weights], shortener: Weights, turn: int
) -> Plan:
    """A scout's `turn` is about twice the positions that a lucky search takes."""
    scouting = 7 * turn * len(scouts)
    return Plan(Team(scouts, turn), scouting, Team(provers, 3 * turn), scouting + 2000, shortener)


@cache
def _stored() -> Any:
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
