"""Playing a solution while the player watches."""

from collections.abc import Callable, Sequence

from textual.timer import Timer
from textual.widget import Widget

from freecell import Move
from freecell_cli.playing.messages import no_win_warning
from freecell_cli.playing.session import Session

SECONDS_A_MOVE = 0.45


class SolutionPlayer:
    """Makes a solution's moves in the session, one at a time, on a timer of `owner`."""

    def __init__(self, session: Session, owner: Widget, say: Callable[[str], None]) -> None:
        self._session = session
        self._owner = owner
        self._say = say
        self._moves_left: list[Move] = []
        self._timer: Timer | None = None

    def start(self, moves: Sequence[Move]) -> None:
        self._moves_left = list(moves)
        self._timer = self._owner.set_interval(SECONDS_A_MOVE, self._play_next)
        self._say("Watching the solution. Any key stops.")

    def stop(self) -> bool:
        """Stop before the next move. False if no solution is being played."""
        if not self._moves_left:
            return False
        text = "Stopped. Play on from here; w goes on watching, and S steps through the rest."
        self._end(f"{text} {no_win_warning(self._session)}".strip())
        return True

    def _play_next(self) -> None:
        if not self._moves_left:  # a tick that was already on its way
            return
        self._session.play_from_solution(self._moves_left)
        move = self._moves_left.pop(0)
        if self._moves_left:
            self._say(f"Watching: {move}, {len(self._moves_left)} to go. Any key stops.")
        else:
            self._end("")

    def _end(self, message: str) -> None:
        self._moves_left = []
        if self._timer:
            self._timer.stop()
        self._say(message)
