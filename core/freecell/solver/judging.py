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
    max_positions: int
    max_bytes: int
    #: The results stop short at the position that this interrupts.
    poll: Poll


def judge(
    rules: RuleTables, openings: Iterable[Position], limits: Limits, verify: bool = False
) -> tuple[bytes, Sequence[int]]:
    """With `verify`, each win is replayed through the referee."""
    searchers, endings, counts = Searchers(rules), bytearray(), array("Q")
    for opening in openings:
        searcher = searchers.at(opening)
        ending, positions = searcher.decide(opening, *limits)
        if ending == SearchStatus.INTERRUPTED:
            break
        if ending == SearchStatus.WON and verify:  # this raises unless the line is legal, and wins
            list(follow(rules, opening, searcher.line(opening, 0, limits.max_bytes, limits.poll)))
        endings.append(ending)
        counts.append(positions)
    return bytes(endings), counts


def judge_rows(rules: Rules, deals: Sequence[int], limits: Limits) -> tuple[bytes, Sequence[int]]:
    """`judge` for rules that deal in rows, which the one-deck kernel can do for itself."""
    searcher = Searchers(rules).at(rules.deal(1))
    if not hasattr(searcher, "judge_rows"):
        return judge(rules, map(rules.deal, deals), limits)
    endings, counts = searcher.judge_rows(deals, rules.cards_in_cells, *limits)
    return endings, counts
