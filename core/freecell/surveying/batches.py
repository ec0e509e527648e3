"""A unit of work. It is plain data, so a worker anywhere can judge it without any plugin."""

import time
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from freecell.engine.tables import RuleTables, bare_tables
from freecell.errors import FreeCellError
from freecell.rules import Rules
from freecell.solver.encoding import (
    POSITION_BYTES,
    Tables,
    decode_position,
    encode_position,
    encode_rules,
    follow,
)
from freecell.solver.outcome import MEGABYTE, Ending, Poll, bounded
from freecell.solver.searchers import searcher_for

MAX_POSITIONS = 3_000_000
_BYTES_PER_POSITION = 350  # under the shipped rules a position takes 130 to 270


def memory_bound(max_positions: int) -> int:
    """The bytes that one job may hold. It follows from the limit, so results repeat."""
    return bounded(max(32 * MEGABYTE, max_positions * _BYTES_PER_POSITION))


@dataclass(frozen=True)
class Batch:
    tables: Tables
    deals: "array[int]"
    #: The opening positions where a plugin deals; otherwise the cards that go to the cells.
    dealing: bytes | int
    max_positions: int
    #: The rules to replay each solution under, if that is wanted.
    referee: RuleTables | None


@dataclass(frozen=True)
class Judged:
    deals: Sequence[int]
    #: An `Ending` for each deal.
    endings: bytes
    positions: Sequence[int]
    seconds: float


class Batcher:
    """Makes one rule set's batches."""

    def __init__(self, rules: Rules, max_positions: int, verify: bool) -> None:
        self._rules = rules
        self._tables = encode_rules(rules)
        self._max_positions = max_positions
        self._referee = bare_tables(rules) if verify else None

    def batch(self, deals: "array[int]") -> tuple[Batch, FreeCellError | None]:
        """The batch stops short at a deal that a plugin fails on, and comes with that error."""
        stack = self._rules._stack
        dealing: bytes | int = stack.table.cards_in_cells
        failure = None
        if not stack.deals_in_rows:
            starts = []
            try:
                for number in deals:
                    starts.append(encode_position(self._rules.deal(number)))
            except FreeCellError as error:
                failure = error
            deals, dealing = deals[: len(starts)], b"".join(starts)
        return Batch(self._tables, deals, dealing, self._max_positions, self._referee), failure


def judge(batch: Batch, poll: Poll = lambda _: False) -> Judged:
    """Judge a batch, or as much of it as there is time for before `poll` says stop."""
    began = time.perf_counter()
    searcher = searcher_for(batch.tables)
    starts = batch.dealing
    if isinstance(starts, int):
        starts = searcher.deal(batch.deals, starts)
    limits = batch.max_positions, memory_bound(batch.max_positions), poll
    if batch.referee is None:
        endings, positions = searcher.judge(starts, *limits)
    else:
        results = []
        for at in range(0, len(starts), POSITION_BYTES):
            start = starts[at : at + POSITION_BYTES]
            ending, count, steps = searcher.solve(start, *limits)
            if ending == Ending.INTERRUPTED:
                break
            if ending == Ending.WON:  # this raises unless every move is legal and the line wins
                list(follow(batch.referee, decode_position(start, batch.tables), steps))
            results.append((ending, count))
        endings, positions = bytes(e for e, _ in results), [count for _, count in results]
    return Judged(batch.deals[: len(endings)], endings, positions, time.perf_counter() - began)
