"""How the kernel is to search under given rules: which weights, and in what turns.

The weights are in weights.json, which tests/benchmarks/fit_weights.py writes. Rules are sorted
into families by their tables alone. A poor fit costs time, but never changes a verdict.

Of a position, each card adds `card`, and more by what it rests on: `gap*` on a card that does not
take it, `base*` at the bottom of a column, `cell*` in a cell. `free_*`, `empty_*` and `cramped`
are for scarce space, `blocks_*` for runs that lie above cards needed before them, and `step` is
for each move made so far. The rest are for the move itself: what it digs out (`dig*`), where it
goes and comes from (`to_*`, `from_cell`, `splits`), and what it uncovers (`frees_*`) or covers.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from freecell.solver.encoding import EncodedRules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Weights = dict[str, int]


@dataclass(frozen=True)
class Team:
    """Best-first searches that take turns, each with weights of its own."""

    members: Sequence[Weights]
    #: The positions that a member may take before the next has its turn.
    turn: int


@dataclass(frozen=True)
class Plan:
    #: They try only the likelier moves and send cards home early, so they prove nothing.
    scouts: Team
    #: The positions after which the scouts give way.
    scouting: int
    #: They try every move.
    provers: Team
    shortener: Weights


def family_of(tables: EncodedRules) -> str:
    if not tables.roomier_is_better:
        return "unpruned"
    cards = len(tables.takes)
    builds = sum(mask.bit_count() for mask in tables.takes)
    downward = sum(
        (mask % (1 << onto // 4 * 4)).bit_count() for onto, mask in enumerate(tables.takes)
    )
    if downward < 0.75 * builds:
        return "two-way" if downward > 0.25 * builds else "upward"
    # In-suit building gives a card one place to go; alternating colours give it two.
    one_place = builds <= cards
    if tables.fills.bit_count() <= cards // 2:
        return "few fill, one place" if one_place else "few fill"
    if one_place:
        return "one place"
    if len(tables.cells) + tables.columns <= 10:
        return "cramped"
    return "long runs" if tables.limits[False][0][0] >= 4 else "usual"


def plan_for(rules: EncodedRules) -> Plan:
    return stored_plan(family_of(rules))


@cache
def stored_plan(family: str) -> Plan:
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))

    def weights(role: str) -> list[Weights]:
        rows = stored["families"][family][role]
        return [dict(zip(stored["names"], row, strict=True)) for row in rows]

    return plan_of(weights("scouts"), weights("provers"), weights("shortener")[0])


def plan_of(scouts: Sequence[Weights], provers: Sequence[Weights], shortener: Weights) -> Plan:
    return Plan(Team(scouts, turn=60), 400 * len(scouts), Team(provers, turn=200), shortener)
