"""What a command may ask of the way of playing, full screen or line by line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Protocol, TypeVar

from freecell import Hint, Move, Rank, Review, Rules
from freecell_cli.playing.walkthrough import Walkthrough

Result = TypeVar("Result")


@dataclass(frozen=True)
class Choice:
    """One entry of a list that the player chooses from."""

    #: What the command is given if this is chosen. Line by line, the player types it.
    value: str
    title: str
    detail: str = ""
    #: A heading that it shares with its neighbours.
    group: str = ""


class FrontEnd(Protocol):
    """One way of playing. After each command it shows by itself what has changed in the session.

    The full screen cannot wait for an answer, so a method that needs one takes a function, `then`,
    to call with it. That is never called if the player cancels. A `FreeCellError` from a command,
    or from its `then`, is shown as a refusal.
    """

    def say(self, text: str) -> None:
        """Give a short answer."""

    def note(self, text: str) -> None:
        """Say why nothing happened. Line by line, this goes to standard error."""

    def warn(self, text: str) -> None:
        """Give a warning, written as errors are: no capital and no full stop."""

    def how_to(self, command: str) -> str:
        """The start of a sentence that tells how to give a command: "Press z", "Type rewind"."""

    # Line by line, the answer to these four is the rest of the line, which may be empty.

    def ask(
        self, heading: str, prompt: str, then: Callable[[str], None], suggestion: str = ""
    ) -> None:
        """Get a line of text."""

    def choose(
        self, heading: str, choices: Sequence[Choice], current: str, then: Callable[[str], None]
    ) -> None:
        """Get the value of one of the choices, starting from the one whose value is `current`."""

    def ask_rank(self, then: Callable[[str], None]) -> None:
        """Get the name of a rank."""

    def choose_rules(self, heading: str, then: Callable[[Rules], None]) -> None:
        """Get the rules of another game."""

    def think(
        self, message: str, work: Callable[[Event], Result], then: Callable[[Result], None]
    ) -> None:
        """Do slow work, such as a search, and pass on its result.

        On the full screen `message` shows while `work` runs in a thread. So `work` must use a copy
        of the game, and end soon after its event is set.
        """

    def show_page(self, heading: str, text: str) -> None:
        """Show text of several lines."""

    def show_help(self) -> None:
        """Show how to move, and the commands."""

    def show_table(self) -> None:
        """Show the cards again."""

    def show_rank(self, rank: Rank | None) -> None:
        """Show where the cards of a rank lie or, with None, those that go home next."""

    def show_hint(self, hint: Hint) -> None:
        """Show a hint that has a move."""

    def show_solution(self, moves: Sequence[Move]) -> None:
        """Show the moves that win the game."""

    def show_review(self, review: Review) -> None:
        """Show the review of the session's game."""

    def step_through(self, walkthrough: Walkthrough) -> None:
        """Let the player go forwards and back through some moves."""

    def pause(self) -> None:
        """Stop the clock and hide the cards, until the player goes on."""

    def quit(self) -> None:
        """End the play."""
