"""Stepping through a game or a solution, line by line."""

import re
import signal
from threading import Event

from freecell import Review
from freecell_cli import output
from freecell_cli.line_game.display import Display
from freecell_cli.options import UsageError
from freecell_cli.playing import coaching
from freecell_cli.playing.session import Session
from freecell_cli.playing.walkthrough import Walkthrough
from freecell_cli.progress import StatusLine

_HOW_TO = "Enter goes forward. Or type back, a move's number, flaw, play (on from here) or done"
#: `next` is here so that a guess at `forward` does not give the game up for the next deal.
_FORWARD = ("forward", "f", "next")
_BACK = ("back", "b")
_OTHERS = ("first", "last", "flaw", "play", "done")
_HELP = ("help", "?")


class Stepper:
    """While it is `active`, it takes the words that would otherwise be moves."""

    def __init__(self, session: Session, display: Display) -> None:
        self._session = session
        self._display = display
        self._walkthrough: Walkthrough | None = None

    @property
    def active(self) -> bool:
        return self._walkthrough is not None

    def start(self, walkthrough: Walkthrough) -> None:
        """Mark the moves if they are the player's, and show the first step."""
        if not walkthrough.is_solution:
            review = _mark_moves(walkthrough)
            walkthrough.review = review
            self._session.note_review(review)
            self._display.say(str(review))
            if self._display.in_words:
                for step in walkthrough.flaws:
                    self._display.say(f"Move {step.number}: {step}")
            else:
                output.say(review.chart(ascii=output.ascii_only()))
        self._walkthrough = walkthrough
        output.say(f"{_HOW_TO}.")
        self._show_step(walkthrough)

    def stop(self) -> None:
        """End any stepping, and say so, since a number now means a move again."""
        if self.active:
            output.say("Back at your game.")
        self._walkthrough = None

    def knows(self, word: str) -> bool:
        """Whether a word has a meaning of its own while stepping."""
        return word in (*_FORWARD, *_BACK, *_OTHERS, *_HELP)

    def obey(self, word: str) -> None:
        """Carry out a word. Raises `UsageError` if it means nothing here."""
        walkthrough = self._walkthrough
        assert walkthrough
        if word in _HELP:
            output.say(f"{_HOW_TO}.")
        elif word == "done":
            self.stop()
            self._display.show_table()
        elif word == "play":
            self.stop()
            self._display.say(walkthrough.play_on())
            self._display.show_table()
        else:
            _go(walkthrough, word)
            self._show_step(walkthrough)

    def _show_step(self, walkthrough: Walkthrough) -> None:
        self._display.show_step(walkthrough.position)
        self._display.say("\n".join(walkthrough.describe()))


def _go(walkthrough: Walkthrough, word: str) -> None:
    if word in _FORWARD:
        walkthrough.go_to(walkthrough.index + 1)
    elif word in _BACK:
        walkthrough.go_to(walkthrough.index - 1)
    elif word == "first":
        walkthrough.go_to(0)
    elif word == "last":
        walkthrough.go_to(len(walkthrough.moves))
    elif word == "flaw":
        if not walkthrough.go_to_flaw():
            raise UsageError("No later move is marked as wasteful or losing")
    elif re.fullmatch("[0-9]{1,9}", word):
        walkthrough.go_to(int(word) - 1)
    else:
        raise UsageError(f"You are looking, and not playing. {_HOW_TO}")


def _mark_moves(walkthrough: Walkthrough) -> Review:
    """Review each move, with progress. Ctrl+C stops that, and leaves the rest unmarked."""
    status = StatusLine()

    def show_progress(done: int, total: int) -> None:
        status.show(lambda: f"Marking the moves: {done} of {total} (Ctrl+C stops)")

    stop = Event()
    usual_handler = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        return coaching.find_marks(walkthrough.game, stop, show_progress)
    finally:
        signal.signal(signal.SIGINT, usual_handler)
        status.clear()
