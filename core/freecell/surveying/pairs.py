"""Comparing rule sets deal by deal: each later one against the first."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from freecell.public import public
from freecell.solver.outcome import Verdict
from freecell.surveying.intervals import paired_interval

if TYPE_CHECKING:
    from sqlite3 import Connection

#: Verdicts are kept in blocks of so many deals, at a byte for each deal and rule set.
_BLOCK = 1024
_NOT_YET, _WON, _LOST, _UNDECIDED = range(4)
_CODES = {Verdict.SOLVED: _WON, Verdict.UNSOLVABLE: _LOST, Verdict.UNDECIDED: _UNDECIDED}


@public("freecell")
@dataclass(frozen=True)
class SurveyPair:
    """Two of a survey's rule sets, compared on the deals that both decided."""

    #: Their places among the survey's results.
    first: int
    other: int
    #: How many deals both decided, and how many of those only one of them wins.
    deals: int
    only_first: int
    only_other: int

    @property
    def difference(self) -> float:
        """The other's win rate less the first's, on those deals."""
        return (self.only_other - self.only_first) / self.deals if self.deals else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the difference: Tango's, for paired counts."""
        return paired_interval(self.only_other, self.only_first, self.deals)


class PairCounter:
    """Counts how the rule sets' verdicts on each deal go together, in whatever order they come.

    A verdict must be kept until the other rule sets have theirs. In a resumed file those may be
    any number of rows away, so only the block in use is held in memory. The other unfinished
    blocks wait in a temporary database, which SQLite moves to disk if it grows.
    """

    def __init__(self, rule_sets: int) -> None:
        self._rule_sets = rule_sets
        #: By (later rule set, the first's code, the later one's code).
        self._counts: Counter[tuple[int, int, int]] = Counter()
        self._block_number: int | None = None
        #: For each deal of the block in turn, a code for each rule set.
        self._block = bytearray()

    def add(self, rule_set: int, deal: int, verdict: Verdict) -> None:
        """Take a verdict. A deal and a later rule set are counted once both verdicts are in."""
        block_number, place = divmod(deal, _BLOCK)
        if block_number != self._block_number:
            self._change_block(block_number)
        block, start = self._block, place * self._rule_sets
        block[start + rule_set] = _CODES[verdict]
        if block[start] == _NOT_YET:
            return
        later_sets = range(1, self._rule_sets) if rule_set == 0 else (rule_set,)
        for later in later_sets:
            if block[start + later] != _NOT_YET:
                self._counts[later, block[start], block[start + later]] += 1

    def pairs(self) -> tuple[SurveyPair, ...]:
        pairs = []
        for later in range(1, self._rule_sets):
            only_first = self._counts[later, _WON, _LOST]
            only_other = self._counts[later, _LOST, _WON]
            alike = self._counts[later, _WON, _WON] + self._counts[later, _LOST, _LOST]
            deals = alike + only_first + only_other
            pairs.append(SurveyPair(0, later, deals, only_first, only_other))
        return tuple(pairs)

    def close(self) -> None:
        if self._block_number is not None:
            self._database.close()

    @cached_property
    def _database(self) -> "Connection":
        import sqlite3  # a survey of one rule set does without it

        database = sqlite3.connect("")
        database.execute("CREATE TABLE blocks (number INTEGER PRIMARY KEY, codes BLOB)")
        return database

    def _change_block(self, number: int) -> None:
        """Put the block in use away, unless it is finished, and take out another."""
        database = self._database
        if _NOT_YET in self._block:
            database.execute("INSERT INTO blocks VALUES (?, ?)", (self._block_number, self._block))
        stored = database.execute("SELECT codes FROM blocks WHERE number = ?", (number,)).fetchone()
        database.execute("DELETE FROM blocks WHERE number = ?", (number,))
        self._block_number = number
        self._block = bytearray(stored[0]) if stored else bytearray(_BLOCK * self._rule_sets)
