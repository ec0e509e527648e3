"""Hints: the next move of a winning line, or the point at which the game was lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event

from freecell.engine.autoplay import Autoplay
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.public import public
from freecell.solver.lines import follow
from freecell.solver.outcome import SearchStatus, Verdict
from freecell.solver.searchers import Searchers
from freecell.solver.solving import Watch, search

#: Enough shortening to rid a line of its aimless moves, in a few hundredths of a second.
_SHORTENING_WORK = 1_000_000

#: For each position met so far, the moves that win it, or None if it is proved lost.
Knowledge = dict[Position, tuple[Move, ...] | None]


@public("freecell")
@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    #: If solved, the player's moves to the end: auto-play makes the rest.
    moves: tuple[Move, ...] = ()
    #: If unsolvable, how many of the player's moves had been made when it could last be won.
    last_winnable: int | None = None
    #: Whether it is proved that even the opening position could not be won.
    lost_from_start: bool = False

    @property
    def move(self) -> Move | None:
        """The move to make now."""
        return self.moves[0] if self.moves else None


class Adviser:
    def __init__(
        self,
        rules: RuleTables,
        autoplay: Autoplay,
        knowledge: Knowledge,
        time_limit: float,
        stop: Event | None,
    ) -> None:
        self._rules = rules
        self._autoplay = autoplay
        self._searchers = Searchers(rules, autoplay)
        self._knowledge = knowledge
        self._watch = Watch(time_limit, stop)

    def hint(self, positions: Sequence[Position], look_back: bool) -> Hint:
        """Advise on the last of a game's positions."""
        verdict = self._judge(positions[-1])
        if verdict != Verdict.UNSOLVABLE or not look_back:
            return Hint(verdict, self._knowledge.get(positions[-1]) or ())
        # A lost game stays lost, so the positions divide once into winnable and lost.
        winnable, lost = -1, len(positions) - 1
        while lost - winnable > 1:
            middle = (winnable + lost) // 2
            match self._judge(positions[middle]):
                case Verdict.SOLVED:
                    winnable = middle
                case Verdict.UNSOLVABLE:
                    lost = middle
                case Verdict.UNDECIDED:
                    return Hint(verdict)
        return Hint(verdict, (), winnable if winnable >= 0 else None, lost_from_start=lost == 0)

    def _judge(self, position: Position) -> Verdict:
        if position.won:
            return Verdict.SOLVED
        if position not in self._knowledge:
            ending, _, steps = search(self._searchers, position, self._watch, _SHORTENING_WORK)
            if ending == SearchStatus.WON:
                self._remember(list(follow(self._rules, position, steps, self._autoplay)))
            elif ending == SearchStatus.EXHAUSTED:
                self._knowledge[position] = None
            else:
                return Verdict.UNDECIDED
        return Verdict.SOLVED if self._knowledge[position] else Verdict.UNSOLVABLE

    def _remember(self, line: list[tuple[Position, Move]]) -> None:
        """Keep the shortest line known from each position.

        Each hint then leads to a position whose line is shorter, so hints cannot loop.
        """
        moves: tuple[Move, ...] = ()
        for position, move in reversed(line):
            moves = (move, *moves)
            known = self._knowledge.get(position)
            if known and len(known) <= len(moves):
                moves = known
            self._knowledge[position] = moves
