"""How the commands talk to someone who plays line by line."""

from collections.abc import Callable, Sequence
from threading import Event

from freecell import Hint, Move, Rank, Review, Rules
from freecell_cli import output
from freecell_cli.line_game.display import Display
from freecell_cli.line_game.help import help_text
from freecell_cli.line_game.stepper import Stepper
from freecell_cli.options import UsageError
from freecell_cli.playing import finding, messages
from freecell_cli.playing.front_end import Choice, FrontEnd, Result
from freecell_cli.playing.session import Session
from freecell_cli.playing.walkthrough import Walkthrough


class LineFrontEnd(FrontEnd):
    """Prints what a command shows, and answers what it asks with the rest of its line."""

    def __init__(self, session: Session, display: Display) -> None:
        self._session = session
        self._display = display
        self.stepper = Stepper(session, display)
        #: The rest of the line, for the command that is running.
        self.argument = ""
        self.has_quit = False

    def say(self, text: str) -> None:
        self._display.say(text)

    def note(self, text: str) -> None:
        self._display.note(text)

    def warn(self, text: str) -> None:
        output.warn(text)

    def how_to(self, command: str) -> str:
        return f"Type {command}"

    def ask(
        self, heading: str, prompt: str, then: Callable[[str], None], suggestion: str = ""
    ) -> None:
        then(self.argument)

    def choose(
        self, heading: str, choices: Sequence[Choice], current: str, then: Callable[[str], None]
    ) -> None:
        then(self.argument)

    def ask_rank(self, then: Callable[[str], None]) -> None:
        then(self.argument)

    def choose_rules(self, heading: str, then: Callable[[Rules], None]) -> None:
        if not self.argument:
            raise UsageError("give a variant's name too, such as bakers; see freecell variants")
        then(self._session.registry.load(self.argument))

    def think(
        self, message: str, work: Callable[[Event], Result], then: Callable[[Result], None]
    ) -> None:
        self._display.introduce_if_new()
        then(work(Event()))

    def show_page(self, heading: str, text: str) -> None:
        self.say(text)

    def show_help(self) -> None:
        output.say(help_text())

    def show_table(self) -> None:
        self._display.show_table()

    def show_rank(self, rank: Rank | None) -> None:
        game = self._session.game
        wanted = finding.of_rank(rank) if rank else finding.next_home(game)
        self.say("\n".join(finding.whereabouts(game.position, wanted)) or "They are all home.")

    def show_hint(self, hint: Hint) -> None:
        self.say(messages.hint_line(self._session.game, hint))

    def show_solution(self, moves: Sequence[Move]) -> None:
        output.say(f"Solution: {' '.join(str(move) for move in moves)}")

    def show_review(self, review: Review) -> None:
        verdict, *details = str(review).splitlines()
        self.say(verdict)
        if review.position:
            self._display.show_position(review.position)
            details.append("Type rewind to play on from there.")
        if self._session.game.history:
            details.append("Type steps to go through the game move by move.")
        for line in details:
            self.say(line)

    def step_through(self, walkthrough: Walkthrough) -> None:
        self._display.introduce_if_new()
        self._display.catch_up()
        self.stepper.start(walkthrough)

    def pause(self) -> None:
        self._session.pause()
        self._display.wipe()
        output.say("Paused, with the clock stopped. Press Enter to go on.")

    def quit(self) -> None:
        self.has_quit = True
