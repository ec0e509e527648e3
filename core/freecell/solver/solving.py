"""`freecell.solve`: a verdict on one position and a short line, within limits."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Literal

from freecell.engine.autoplay import Autoplay, auto_play, autoplay_named
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import ConfigError
from freecell.public import public
from freecell.rules import check_position
from freecell.solver.encoding import Step
from freecell.solver.lines import follow, steps_of
from freecell.solver.outcome import MEGABYTE, SearchStatus, Verdict, bounded, check_limit
from freecell.solver.searchers import KernelSearcher, Searchers, warn_if_slow
from freecell.solver.shortening import USUAL_WORK, Shortening, moves_home_by_hand
from freecell.solver.table_limits import build_tables

TIME_LIMIT = 60.0
MEMORY_LIMIT = 1024

#: What ended a search early. "machine" is memory that ran out short of the limit.
Limit = Literal["time", "memory", "positions", "stop", "machine"]


@public("freecell")
@dataclass(frozen=True)
class SolveResult:
    """What `solve` found."""

    verdict: Verdict
    #: If solved, every move to the end, with the foundation moves that auto-play does not make.
    moves: tuple[Move, ...]
    #: How many positions the search for a verdict looked at.
    positions: int
    #: If undecided, what ended the search.
    limit: Limit | None = None
    #: If solved, a number of moves that no win has fewer of, counted as `moves` is.
    lower_bound: int | None = None
    #: If solved, what ended the shortening before its work was done.
    cut_short_by: Limit | None = None

    @property
    def notation(self) -> str:
        """The moves in the explicit dialect."""
        return " ".join(str(move) for move in self.moves)

    @property
    def proved_shortest(self) -> bool:
        """Whether it is proved that no win has fewer moves."""
        return self.lower_bound == len(self.moves)


class Watch:
    """Ends searches at a deadline or when asked to stop, and reports their progress.

    The clock starts when it is made. Several searches may share one.
    """

    def __init__(
        self,
        time_limit: float | None,
        stop: Event | None = None,
        progress: Callable[[int], object] | None = None,
        shortening_progress: Callable[[int, int], object] | None = None,
    ) -> None:
        check_limit("the time limit", time_limit, least=0)
        self._deadline = None if time_limit is None else time.monotonic() + time_limit
        self._stop = stop
        self._progress = progress
        self._shortening_progress = shortening_progress

    @property
    def seconds_left(self) -> float | None:
        """The time until the deadline, or None if there is none."""
        if self._deadline is None:
            return None
        return max(0.0, self._deadline - time.monotonic())

    @property
    def stopped(self) -> bool:
        """Whether another thread has asked for the work to stop."""
        return self._stop is not None and self._stop.is_set()

    @property
    def expired(self) -> bool:
        """Whether the work must end, for either reason."""
        return self.stopped or self.seconds_left == 0

    def __call__(self, positions: int) -> bool:
        """A `Poll`: report the positions seen, and say whether to end."""
        if self._progress is not None:
            self._progress(positions)
        return self.expired

    def poll_shortening(self, positions: int, length: int, lower_bound: int) -> bool:
        """The same while a line is being shortened."""
        if self._shortening_progress is not None:
            self._shortening_progress(length, lower_bound)
        return self(positions)


class Solver:
    """Solves any number of positions under one set of rules and one `Watch`.

    Moves are those that a player makes under `autoplay`. Not for two threads at once.
    """

    def __init__(
        self, rules: RuleTables, autoplay: Autoplay, watch: Watch, memory_limit: int = MEMORY_LIMIT
    ) -> None:
        self._rules = rules
        self._autoplay = autoplay
        self._watch = watch
        self._max_bytes = bounded(memory_limit * MEGABYTE)
        self._searchers = Searchers(rules, autoplay)

    def solve(
        self,
        position: Position,
        work: int = USUAL_WORK,
        max_positions: int | None = None,
        shortest: bool = False,
    ) -> SolveResult:
        """Decide a valid position. A win is then shortened as by `shorten`."""
        warn_if_slow()
        if self._autoplay != Autoplay.OFF:
            # Auto-play needs the foundations' tables, and would build them with no limit.
            limit = build_tables(self._rules, position, self._max_bytes, self._watch)
            if limit is not None:
                return SolveResult(Verdict.UNDECIDED, (), 0, self._name_of(limit))
            position, _ = auto_play(self._rules, position, self._autoplay)

        searcher = self._searchers.at(position)
        number, positions = searcher.decide(
            position, bounded(max_positions), self._max_bytes, self._watch
        )
        status = SearchStatus(number)
        if status != SearchStatus.WON:
            return SolveResult(status.verdict, (), positions, self._name_of(status))
        return self._shortened(position, searcher.line(position), positions, work, shortest)

    def shorten(
        self,
        position: Position,
        moves: Sequence[Move],
        work: int = USUAL_WORK,
        shortest: bool = False,
    ) -> SolveResult:
        """A win that is no longer than `moves`, which must be legal and win.

        It takes about so much `work`; with none, the line stays as it is. With `shortest` it goes
        on until the line is proved shortest, or a limit comes.
        """
        limit = build_tables(self._rules, position, self._max_bytes, self._watch)
        if limit is not None:
            fewest = moves_home_by_hand(self._rules, position, self._autoplay)
            return SolveResult(Verdict.SOLVED, tuple(moves), 0, None, fewest, self._name_of(limit))
        position, _ = auto_play(self._rules, position, self._autoplay)
        steps = steps_of(self._rules, position, moves, self._autoplay)
        result = self._shortened(position, steps, 0, work, shortest)
        # Under rare rules a kernel misjudges which twin auto-play takes, and so a line's length.
        return replace(result, moves=tuple(moves)) if len(moves) < len(result.moves) else result

    def _shortened(
        self, position: Position, steps: list[Step], positions: int, work: int, shortest: bool
    ) -> SolveResult:
        def poll(length: int, lower_bound: int) -> bool:
            return self._watch.poll_shortening(positions, length, lower_bound)

        searcher = self._searchers.at(position)
        lower_bound = moves_home_by_hand(self._rules, position, self._autoplay)
        limit = None
        # Plain Python could not try enough positions to shorten anything.
        if isinstance(searcher, KernelSearcher):
            shortening = Shortening(searcher, self._rules, self._autoplay, position, steps)
            if work or shortest:
                limit = shortening.run(work, shortest, self._max_bytes, poll)
                steps = shortening.steps()
            lower_bound = shortening.lower_bound

        moves = tuple(move for _, move in follow(self._rules, position, steps, self._autoplay))
        return SolveResult(
            Verdict.SOLVED, moves, positions, None, lower_bound, self._name_of(limit)
        )

    def _name_of(self, status: SearchStatus | None) -> Limit | None:
        """The limit that a status stands for, if any."""
        match status:
            case SearchStatus.POSITIONS:
                return "positions"
            case SearchStatus.MEMORY:
                return "memory"
            case SearchStatus.NO_MEMORY:
                return "machine"
            case SearchStatus.INTERRUPTED:
                return "stop" if self._watch.stopped else "time"
        return None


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
    shortest: bool = False,
    shortening_progress: Callable[[int, int], object] | None = None,
) -> SolveResult:
    """Find a way to win, or prove that there is none.

    The search is undecided once it has used `time_limit` seconds, `memory_limit` megabytes or
    `max_positions` positions, or when another thread sets `stop`. `progress` is called now and
    then with the positions seen. A solution has been replayed through the engine. With `autoplay`,
    its moves are those that a player makes in a `Game` that has it.

    Shortening works about `effort` times as long, and with `shortest` goes on until the line is
    proved shortest. The limits on time and memory, and `stop`, cut it short with the best line so
    far. Meanwhile `shortening_progress` is called with that line's length and the lower bound.

    Raises `BoardError` for a position that the rules cannot play, and `ConfigError` for a
    senseless option.
    """
    watch = Watch(time_limit, stop, progress, shortening_progress)
    position = check_position(rules, position)
    check_limit("the memory limit", memory_limit)
    check_limit("the limit on positions", max_positions)
    check_limit("the effort", effort)
    if shortest and not shorten:
        raise ConfigError("shortest=True needs the shortening that shorten=False skips")
    solver = Solver(rules, autoplay_named(autoplay), watch, memory_limit)
    work = bounded(USUAL_WORK * effort) if shorten else 0
    return solver.solve(position, work, max_positions, shortest)
