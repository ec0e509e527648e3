"""`freecell.solve`: one position, within limits."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import Literal

from freecell.engine.autoplay import auto_play, autoplay_named
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.public import public
from freecell.rules import check_position
from freecell.solver.encoding import Step
from freecell.solver.lines import follow
from freecell.solver.outcome import MEGABYTE, SearchStatus, Verdict, bounded, check_limit
from freecell.solver.searchers import KernelSearcher, Searchers, warn_if_slow
from freecell.solver.shortening import USUAL_WORK, shortest_steps

TIME_LIMIT = 60.0
MEMORY_LIMIT = 1024

Limit = Literal["time", "memory", "positions", "stop", "machine"]


@public("freecell")
@dataclass(frozen=True)
class SolveResult:
    verdict: Verdict
    #: If solved, every move to the end, with the foundation moves that auto-play does not make.
    moves: tuple[Move, ...]
    #: How many positions the search looked at.
    positions: int
    #: If undecided, what ended the search. "machine" is memory that ran out short of the limit.
    limit: Limit | None = None

    @property
    def notation(self) -> str:
        """The moves in the explicit dialect."""
        return " ".join(map(str, self.moves))


class Watch:
    """A search's link to the world: it ends at a deadline or a stop flag, and reports progress."""

    def __init__(
        self,
        time_limit: float | None,
        stop: Event | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        check_limit("the time limit", time_limit, least=0)
        self._deadline = None if time_limit is None else time.monotonic() + time_limit
        self._stop = stop
        self._progress = progress

    @property
    def stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def __call__(self, positions: int) -> bool:
        if self._progress:
            self._progress(positions)
        return self.stopped or (self._deadline is not None and time.monotonic() >= self._deadline)


def search(
    searchers: Searchers,
    position: Position,
    watch: Watch,
    shortening_work: int,
    memory_limit: int = MEMORY_LIMIT,
    max_positions: int | None = None,
) -> tuple[SearchStatus, int, list[Step]]:
    warn_if_slow()
    searcher, max_bytes = searchers.at(position), bounded(memory_limit * MEGABYTE)
    ending, positions = searcher.decide(position, bounded(max_positions), max_bytes, watch)
    if ending != SearchStatus.WON:
        return SearchStatus(ending), positions, []
    if not isinstance(searcher, KernelSearcher):
        return SearchStatus.WON, positions, searcher.line(position)
    steps = shortest_steps(searcher.kernel, shortening_work, max_bytes, lambda _: watch(positions))
    return SearchStatus.WON, positions, searcher.to_steps(position, steps)


def solve(
    rules: RuleTables,
    position: Position,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: int = MEMORY_LIMIT,
    max_positions: int | None = None,
    shorten: bool = True,
    stop: Event | None = None,
    progress: Callable[[int], object] | None = None,
    effort: int = 1,
    autoplay: str = "off",
) -> SolveResult:
    """Find a way to win, or prove that there is none.

    The search is undecided once it has used `time_limit` seconds, `memory_limit` megabytes or
    `max_positions` positions, or when another thread sets `stop`. `progress` is called now and
    then with the positions seen. A solution has been replayed through the engine.

    Shortening works about `effort` times as long. With `autoplay`, the moves are those that a
    player makes in a `Game` that has it.
    """
    position = check_position(rules, position)
    check_limit("the memory limit", memory_limit)
    check_limit("the limit on positions", max_positions)
    check_limit("the effort", effort)
    watch = Watch(time_limit, stop, progress)
    work = bounded(USUAL_WORK * effort) if shorten else 0
    mode = autoplay_named(autoplay)
    searchers, position = Searchers(rules, mode), auto_play(rules, position, mode)[0]
    ending, positions, steps = search(searchers, position, watch, work, memory_limit, max_positions)
    if ending == SearchStatus.WON:
        moves = tuple(move for _, move in follow(rules, position, steps, mode))
        return SolveResult(Verdict.SOLVED, moves, positions)
    limits: dict[SearchStatus, Limit] = {
        SearchStatus.POSITIONS: "positions",
        SearchStatus.MEMORY: "memory",
        SearchStatus.NO_MEMORY: "machine",
        SearchStatus.INTERRUPTED: "stop" if watch.stopped else "time",
    }
    return SolveResult(ending.verdict, (), positions, limits.get(ending))
