"""A survey's results, and counting towards them in memory that does not grow with the range."""

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from freecell.public import public
from freecell.rules import Rules
from freecell.solver.outcome import SearchStatus, Verdict
from freecell.surveying.intervals import wilson_interval
from freecell.surveying.pairs import PairCounter, SurveyPair
from freecell.workers.deciding import VERDICTS
from freecell.workers.tasks import Batch

#: How many of the unsolvable deals, and of the undecided, a result lists.
_MOST_LISTED = 1000


@public("freecell")
@dataclass(frozen=True)
class SurveyResult:
    """How one rule set fared in a survey."""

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


@public("freecell")
class SurveyResults(list[SurveyResult]):
    """A list with a result for each rule set. `pairs` compares each later one with the first."""

    def __init__(
        self, results: Iterable[SurveyResult] = (), pairs: Iterable[SurveyPair] = ()
    ) -> None:
        super().__init__(results)
        self.pairs = tuple(pairs)


class Tally:
    """The verdicts of a survey so far. Call `close` at the end."""

    def __init__(self, rule_sets: Sequence[Rules]) -> None:
        self._counts = [_Counts(rules) for rules in rule_sets]
        self._pairs = PairCounter(len(rule_sets))
        self._has_pairs = len(rule_sets) > 1

    def add(self, rule_set: int, deal: int, verdict: Verdict) -> None:
        self._counts[rule_set].add(deal, verdict)
        if self._has_pairs:
            self._pairs.add(rule_set, deal, verdict)

    def add_batch(self, batch: Batch, statuses: bytes) -> None:
        """Count a batch, given the `SearchStatus` of each of its deals."""
        counts = self._counts[batch.rule_set]
        counts.out_of_memory += statuses.count(SearchStatus.NO_MEMORY)
        if not self._has_pairs and statuses.count(SearchStatus.WON) == len(statuses):
            counts.totals[Verdict.SOLVED] += len(statuses)  # the usual case, with no loop
            return
        for deal, status in zip(batch.deals, statuses, strict=True):
            self.add(batch.rule_set, deal, VERDICTS[status])

    def results(self) -> SurveyResults:
        return SurveyResults([counts.result() for counts in self._counts], self._pairs.pairs())

    def close(self) -> None:
        self._pairs.close()


class _Counts:
    """The verdicts under one rule set."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.totals = dict.fromkeys(Verdict, 0)
        self.out_of_memory = 0
        self._lowest: dict[Verdict, list[int]] = {Verdict.UNSOLVABLE: [], Verdict.UNDECIDED: []}

    def add(self, deal: int, verdict: Verdict) -> None:
        self.totals[verdict] += 1
        lowest = self._lowest.get(verdict)
        if lowest is not None:
            insort(lowest, deal)
            del lowest[_MOST_LISTED:]

    def result(self) -> SurveyResult:
        return SurveyResult(
            self._rules.name,
            self._rules.settings,
            solved=self.totals[Verdict.SOLVED],
            unsolvable=self.totals[Verdict.UNSOLVABLE],
            undecided=self.totals[Verdict.UNDECIDED],
            unsolvable_deals=tuple(self._lowest[Verdict.UNSOLVABLE]),
            undecided_deals=tuple(self._lowest[Verdict.UNDECIDED]),
            out_of_memory=self.out_of_memory,
        )
