"""Verdicts on many positions: only a `SearchStatus` and a count of positions for each."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.rules import Rules
from freecell.solver.lines import follow
from freecell.solver.outcome import Poll, SearchStatus
from freecell.solver.searchers import Searchers


class Limits(NamedTuple):
    """What each position's search is allowed."""

    max_positions: int
    max_bytes: int
    #: The results stop short at the position that this interrupts.
    poll: Poll


def judge(
    rules: RuleTables, openings: Iterable[Position], limits: Limits, verify: bool = False
) -> tuple[bytes, Sequence[int]]:
    """The status of each opening's search, and the positions that each took.

    With `verify`, each win is replayed through the referee, which raises unless it holds.
    """
    searchers = Searchers(rules)
    statuses = bytearray()
    counts = array("Q")
    for opening in openings:
        searcher = searchers.at(opening)
        status, positions = searcher.decide(opening, *limits)
        if status == SearchStatus.INTERRUPTED:
            break
        if status == SearchStatus.WON and verify:
            list(follow(rules, opening, searcher.line(opening)))
        statuses.append(status)
        counts.append(positions)
    return bytes(statuses), counts


def judge_rows(rules: Rules, deals: Sequence[int], limits: Limits) -> tuple[bytes, Sequence[int]]:
    """`judge` for rules that deal in rows, which the one-deck kernel can do for itself."""
    searcher = Searchers(rules).at(rules.deal(1))
    if not hasattr(searcher, "judge_rows"):
        return judge(rules, map(rules.deal, deals), limits)
    statuses, counts = searcher.judge_rows(deals, rules.cards_in_cells, *limits)
    return statuses, counts
