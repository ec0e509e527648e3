"""Counting verdicts in memory that does not grow with the range."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from freecell.public import public
from freecell.rules import Rules
from freecell.solver.outcome import SearchStatus, Verdict
from freecell.surveying.batches import Judged
from freecell.surveying.intervals import wilson_interval

#: How many of the unsolvable deals, and of the undecided, a result names.
LISTED = 1000
_BLOCK = 2**16


@public("freecell")
@dataclass(frozen=True)
class SurveyResult:
    variant: str
    settings: Mapping[str, Any]
    solved: int
    unsolvable: int
    undecided: int
    #: The lowest such deals: at most 1,000 of each kind.
    unsolvable_deals: tuple[int, ...]
    undecided_deals: tuple[int, ...]
    #: How many of the undecided were cut short because the machine had no more memory.
    out_of_memory: int = 0

    @property
    def deals(self) -> int:
        return self.solved + self.unsolvable + self.undecided

    @property
    def interval(self) -> tuple[float, float]:
        """The win rate's 95% Wilson interval. Undecided deals count against each end."""
        return wilson_interval(self.solved, self.undecided, self.deals)


class Tally:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._counts = dict.fromkeys(Verdict, 0)
        self._out_of_memory = 0
        self._listed: dict[Verdict, list[int]] = {Verdict.UNSOLVABLE: [], Verdict.UNDECIDED: []}

    def add(self, deal: int, verdict: Verdict) -> None:
        self._counts[verdict] += 1
        if verdict != Verdict.SOLVED:
            insort(self._listed[verdict], deal)
            del self._listed[verdict][LISTED:]

    def add_batch(self, judged: Judged) -> None:
        won = judged.endings.count(SearchStatus.WON)
        self._counts[Verdict.SOLVED] += won
        self._out_of_memory += judged.endings.count(SearchStatus.NO_MEMORY)
        if won < len(judged.endings):
            for deal, ending in zip(judged.deals, judged.endings, strict=True):
                if ending:
                    self.add(deal, SearchStatus(ending).verdict)

    def result(self) -> SurveyResult:
        return SurveyResult(
            self._rules.name,
            self._rules.settings,
            solved=self._counts[Verdict.SOLVED],
            unsolvable=self._counts[Verdict.UNSOLVABLE],
            undecided=self._counts[Verdict.UNDECIDED],
            unsolvable_deals=tuple(self._listed[Verdict.UNSOLVABLE]),
            undecided_deals=tuple(self._listed[Verdict.UNDECIDED]),
            out_of_memory=self._out_of_memory,
        )


class DealSet:
    """A set of deals kept as ranges, so that millions in a row take next to no room."""

    def __init__(self) -> None:
        # Start, stop, start, stop... A list for each block keeps adding in any order quick.
        self._blocks: dict[int, list[int]] = {}

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def __contains__(self, deal: int) -> bool:
        return bisect_right(self._blocks.get(deal // _BLOCK, ()), deal) % 2 == 1

    def add(self, deal: int) -> bool:
        """False if it was there already."""
        edges = self._blocks.setdefault(deal // _BLOCK, [])
        if edges and edges[-1] == deal:  # deals mostly come in order
            edges[-1] += 1
            return True
        at = bisect_right(edges, deal)
        if at % 2:
            return False
        before, after = edges[at - 1 : at] == [deal], edges[at : at + 1] == [deal + 1]
        edges[at - before : at + after] = [deal, deal + 1][before : 2 - after]
        return True

    def gaps(self, deals: range) -> Iterator[range]:
        """The parts of a range that are not in the set."""
        start = deals.start
        while start < deals.stop:
            block = start // _BLOCK
            edges = self._blocks.get(block, [])
            at = bisect_right(edges, start)
            stop = min(edges[at] if at < len(edges) else (block + 1) * _BLOCK, deals.stop)
            if at % 2 == 0:
                yield range(start, stop)
            start = stop
