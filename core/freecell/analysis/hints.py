"""Hints: the next move of a winning line, or the point at which the game was lost."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event

from freecell.analysis.reasons import Reason, reason_for
from freecell.engine.autoplay import Autoplay
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.public import public
from freecell.solver.lines import positions_along
from freecell.solver.outcome import Verdict
from freecell.solver.shortening import HINT_WORK
from freecell.solver.solving import Solver, Watch

#: For each position met so far, the moves that win it, or None if it is proved lost.
Knowledge = dict[Position, tuple[Move, ...] | None]


@public("freecell")
@dataclass(frozen=True)
class Hint:
    """What the solver advises in a game as it stands."""

    verdict: Verdict
    #: If solved, the player's moves to the end: auto-play makes the rest.
    moves: tuple[Move, ...] = ()
    #: If unsolvable, how many of the player's moves had been made when it could last be won.
    last_winnable: int | None = None
    #: Whether it is proved that even the opening position could not be won.
    lost_from_start: bool = False
    #: What `move` is for, if the next few of `moves` show it.
    reason: Reason | None = field(default=None, compare=False)

    @property
    def move(self) -> Move | None:
        """The move to make now."""
        return self.moves[0] if self.moves else None


class Adviser:
    """Gives hints within one time limit, and adds what it finds to `knowledge`.

    Every position along a winning line is remembered. So a player who follows the hints is led
    along the first line found, with no further search, and `solve` is never longer than that line:
    it shortens the same win in the same way, and then goes on.
    """

    def __init__(
        self,
        rules: RuleTables,
        autoplay: Autoplay,
        knowledge: Knowledge,
        time_limit: float | None,
        stop: Event | None,
    ) -> None:
        self._rules = rules
        self._autoplay = autoplay
        self._knowledge = knowledge
        self._solver = Solver(rules, autoplay, Watch(time_limit, stop))

    def hint(self, positions: Sequence[Position], look_back: bool) -> Hint:
        """Advise on the last of a game's positions. `look_back` asks where a lost game was lost."""
        position = positions[-1]
        verdict = self._verdict(position)
        if verdict == Verdict.UNSOLVABLE and look_back:
            return self._where_it_was_lost(positions)
        line = self._knowledge.get(position)
        if not line:
            return Hint(verdict)
        return Hint(verdict, line, reason=reason_for(self._rules, position, line, self._autoplay))

    def _where_it_was_lost(self, positions: Sequence[Position]) -> Hint:
        # A lost game stays lost, so a binary search finds where winnable turns to lost.
        last_winnable = -1
        first_lost = len(positions) - 1
        while first_lost - last_winnable > 1:
            middle = (last_winnable + first_lost) // 2
            match self._verdict(positions[middle]):
                case Verdict.SOLVED:
                    last_winnable = middle
                case Verdict.UNSOLVABLE:
                    first_lost = middle
                case Verdict.UNDECIDED:
                    return Hint(Verdict.UNSOLVABLE)
        if first_lost == 0:
            return Hint(Verdict.UNSOLVABLE, lost_from_start=True)
        return Hint(Verdict.UNSOLVABLE, last_winnable=last_winnable)

    def _verdict(self, position: Position) -> Verdict:
        if position.won:
            return Verdict.SOLVED
        if position in self._knowledge:
            return Verdict.SOLVED if self._knowledge[position] else Verdict.UNSOLVABLE
        result = self._solver.solve(position, HINT_WORK)
        if result.verdict == Verdict.SOLVED:
            self._remember(position, result.moves)
        elif result.verdict == Verdict.UNSOLVABLE:
            self._knowledge[position] = None
        return result.verdict

    def _remember(self, start: Position, line: Sequence[Move]) -> None:
        """Keep the shortest line known from each position along this one.

        Each hint then leads to a position whose line is shorter, so hints cannot loop.
        """
        positions = positions_along(self._rules, start, line, self._autoplay)
        rest: tuple[Move, ...] = ()
        for made in reversed(range(len(line))):
            rest = (line[made], *rest)
            known = self._knowledge.get(positions[made])
            if known and len(known) <= len(rest):
                rest = known
            self._knowledge[positions[made]] = rest
