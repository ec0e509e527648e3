"""Taking up a result file: which of its rows still hold, and which deals remain to be decided."""

import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from freecell.errors import ConfigError, FreeCellWarning
from freecell.rules import Rules
from freecell.solver.outcome import Verdict
from freecell.solver.searchers import HAS_KERNEL
from freecell.surveying.deal_set import DealSet
from freecell.surveying.layouts import STANDARD, UNKNOWN, digest_deals, needs_digests
from freecell.surveying.result_file import ResultFile
from freecell.surveying.row_reader import RowReader, refusal
from freecell.surveying.rows import Row
from freecell.surveying.tally import Tally
from freecell.wording import plural
from freecell.workers.dispatch import dispatch
from freecell.workers.tasks import Workers


@dataclass(frozen=True)
class Scope:
    """What a survey covers, which settles whether a row in its file must be decided again."""

    deals: range
    max_positions: int

    def keeps(self, row: Row) -> bool:
        """Whether a row stays as it is. One outside the range always does."""
        if row.deal not in self.deals:
            return True
        if row.layout == UNKNOWN:
            return False
        if row.verdict is not Verdict.UNDECIDED:
            return True
        # A kernel that stopped short of its limit ran out of memory, which another try may have.
        # For the plain search that is the usual end, at the same place each time.
        reached = min(row.positions, row.limit) if HAS_KERNEL else row.limit
        return reached >= self.max_positions


def resume(file: ResultFile, scope: Scope, tally: Tally, workers: Workers) -> list[DealSet]:
    """Count a file's rows into `tally`, and make the file ready for more.

    Returns, for each rule set, the deals that need no more work. Raises `ConfigError` if any row
    does not belong to these rules. The file is changed only once every row has passed.
    """
    with file.read() as (reader, rows):
        found = _count_rows(file, reader, rows, scope, tally, workers.rule_sets)
    if any(needs_digests(rules) for rules in workers.rule_sets):
        _check_digests(file, workers)

    header = reader.header
    can_append_as_it_is = header.is_untouched and header.has_layouts and not any(found.again)
    has_rows_to_add = any(next(done.gaps(scope.deals), None) for done in found.done)
    if can_append_as_it_is:
        file.end_last_line(reader)
    elif has_rows_to_add:
        if found.unknown and not header.has_layouts:
            _set_aside_format_1(file, found.unknown)
        file.rewrite(scope.keeps)
        if not header.is_untouched:
            _warn(f"{file.name} is saved again as a survey writes it: UTF-8, with commas")
    return found.done


class _Found(NamedTuple):
    """What a file holds."""

    #: For each rule set, the deals whose rows stay, and those that are to be decided again.
    done: list[DealSet]
    again: list[DealSet]
    #: How many rows have the layout `UNKNOWN`.
    unknown: int


def _count_rows(
    file: ResultFile,
    reader: RowReader,
    rows: Iterator[Row],
    scope: Scope,
    tally: Tally,
    rule_sets: Sequence[Rules],
) -> _Found:
    """Sort the rows into those that stay and those that do not, and tally those that count."""
    done = [DealSet() for _ in rule_sets]
    again = [DealSet() for _ in rule_sets]
    wants_digest = [needs_digests(rules) for rules in rule_sets]
    unknown = 0
    for row in rows:
        rule_set, deal = row.rule_set, row.deal
        has_digest = row.layout != STANDARD
        if row.layout == UNKNOWN:
            unknown += 1
        elif has_digest != wants_digest[rule_set]:  # a deal hook has come or gone
            raise _stale_row(file, reader.line, row)

        if scope.keeps(row):
            is_new = done[rule_set].add(deal) and deal not in again[rule_set]
            if deal in scope.deals:
                tally.add(rule_set, deal, row.verdict)
        else:
            is_new = again[rule_set].add(deal) and deal not in done[rule_set]
        if not is_new:
            raise refusal(file.name, f"it has deal {deal} twice, again on line {reader.line}")
    return _Found(done, again, unknown)


def _check_digests(file: ResultFile, workers: Workers) -> None:
    """Have the workers deal each row with a digest again. Raises `ConfigError` if one differs."""
    # The line and the row of each deal that has gone to the workers. Answers come in that order.
    awaited: deque[tuple[int, Row]] = deque()

    with file.read() as (reader, rows):

        def deals_of(some_rows: Iterator[Row]) -> Iterator[int]:
            for row in some_rows:
                awaited.append((reader.line, row))
                yield row.deal

        # These are all lazy, so the file is read only as fast as the workers deal.
        with_digests = (row for row in rows if row.layout not in (STANDARD, UNKNOWN))
        by_rule_set = groupby(with_digests, key=attrgetter("rule_set"))
        todo = ((rule_set, deals_of(some_rows)) for rule_set, some_rows in by_rule_set)
        for _, digests in dispatch(workers, digest_deals, todo, tick=lambda: None):
            for digest in digests:
                line, row = awaited.popleft()
                if digest != row.layout:
                    raise _stale_row(file, line, row)


def _stale_row(file: ResultFile, line: int, row: Row) -> ConfigError:
    rules = file.rules_cells[row.rule_set]
    return refusal(
        file.name,
        f"line {line} was made under other rules ({rules}, whose plugin has changed since): "
        f"deal {row.deal} may no longer be dealt or played as it was",
    )


def _set_aside_format_1(file: ResultFile, unknown: int) -> None:
    """Keep a copy of a file whose rows are about to be replaced, and say why they are."""
    copy = file.back_up("format-1")
    _warn(
        f"{file.name} is of format 1, which does not record how a plugin dealt, so "
        f"{plural(unknown, 'row')} cannot be reused, and will be decided again as needed. "
        f"The file as it was is kept as {copy.name}"
    )


def _warn(message: str) -> None:
    warnings.warn(message, FreeCellWarning, stacklevel=1)
