"""How the commands talk to someone who plays on the full screen."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import TYPE_CHECKING

from rich.text import Text

from freecell import Hint, Move, Position, Rank, Review, Rules
from freecell_cli.playing import finding, messages
from freecell_cli.playing.front_end import Choice, FrontEnd, Result
from freecell_cli.playing.session import Session
from freecell_cli.playing.walkthrough import Walkthrough
from freecell_cli.tui.background import BackgroundJob
from freecell_cli.tui.bottom_bars import Notice
from freecell_cli.tui.dialogs import Page, Question
from freecell_cli.tui.help_page import help_page
from freecell_cli.tui.input_screen import InputScreen
from freecell_cli.tui.keys import key_for
from freecell_cli.tui.look import Look
from freecell_cli.tui.pause_screen import PauseScreen
from freecell_cli.tui.picker import Picker
from freecell_cli.tui.rules_chooser import RulesChooser
from freecell_cli.tui.solution_player import SolutionPlayer
from freecell_cli.tui.step_screen import StepScreen

if TYPE_CHECKING:
    from freecell_cli.tui.game_screen import GameScreen

_WHICH_RANK = "Find which rank? Type A, 2 to 10, J, Q or K; or * for the next cards home."
#: The keys that name a rank. The 0 ends "10".
_RANK_KEYS = frozenset("a23456789t0jqk")


class ScreenFrontEnd(FrontEnd):
    """Shows what a command says on the game's screen, and opens a dialog for what it asks."""

    def __init__(self, session: Session, screen: "GameScreen") -> None:
        self._session = session
        self._screen = screen
        self._thinking = BackgroundJob(screen)
        self._solution_player = SolutionPlayer(session, screen, self.say)
        #: What to call with the rank that the player has been asked for.
        self._on_rank: Callable[[str], None] | None = None
        #: The position whose hint has given its aim, so that the next hint gives the move.
        self._aim_given_at: Position | None = None
        #: Whether the player asked again before the solver had answered, as with a quick `h h`.
        self._asked_twice = False

    @property
    def _look(self) -> Look:
        return self._screen.table.look

    # Saying

    def say(self, text: str) -> None:
        self._screen.tell(Notice(text))

    def note(self, text: str) -> None:
        self.say(text)

    def warn(self, text: str) -> None:
        self._screen.tell(Notice(messages.sentence(text), "warning"))

    def how_to(self, command: str) -> str:
        return f"Press {key_for(command, self._session.game.position)}"

    # Asking

    def ask(
        self, heading: str, prompt: str, then: Callable[[str], None], suggestion: str = ""
    ) -> None:
        def answered(text: str) -> None:
            try:
                then(text)  # the dialog shows a refusal itself, and stays open
            finally:
                self._screen.catch_up()

        self._open(Question(self._look, heading, prompt, answered, suggestion))

    def choose(
        self, heading: str, choices: Sequence[Choice], current: str, then: Callable[[str], None]
    ) -> None:
        if choices:
            self._open(Picker(self._look, heading, choices, current, self._showing_outcome(then)))
        else:
            then("")

    def choose_rules(self, heading: str, then: Callable[[Rules], None]) -> None:
        self._open(RulesChooser(self._look, heading, self._session, self._showing_outcome(then)))

    def ask_rank(self, then: Callable[[str], None]) -> None:
        self._screen.table.put_down()
        self._on_rank = then
        self.say(_WHICH_RANK)

    def take_rank_key(self, key: str) -> bool:
        """Take a key as the answer to `ask_rank`. False if none is awaited, or it is no rank."""
        then = self._on_rank
        self._on_rank = None
        if then and key == "1":  # the first half of 10
            self.ask_rank(then)
            return True
        if then and key in _RANK_KEYS:
            then("10" if key == "0" else key)
            return True
        return False

    def forget_rank_question(self) -> None:
        self._on_rank = None

    # Slow work

    def think(
        self, message: str, work: Callable[[Event], Result], then: Callable[[Result], None]
    ) -> None:
        self._screen.table.put_down()
        self.say(f"{message} Esc cancels.")
        self._asked_twice = self._thinking.running

        def finish(result: Result) -> None:
            self.say("")
            self._screen.title_bar.ask_again_if_unknown()
            then(result)

        self._thinking.start(work, self._showing_outcome(finish))

    def stop_thinking(self) -> None:
        """Stop the work that `think` started, and drop its result."""
        self._thinking.stop()

    def stop_watching(self) -> bool:
        """Stop the solution that is being played. False if none is."""
        return self._solution_player.stop()

    # Showing

    def show_page(self, heading: str, text: str) -> None:
        self._open(Page(self._look, heading, Text(self._look.text(text))))

    def show_help(self) -> None:
        self._open(Page(self._look, "Help", help_page(self._session, self._look)))

    def show_table(self) -> None:
        self._screen.catch_up()

    def show_rank(self, rank: Rank | None) -> None:
        assert rank, "`take_rank_key` always gives a rank"
        self._screen.table.mark_rank(rank)
        name = rank.name.lower()
        if finding.whereabouts(self._session.game.position, finding.of_rank(rank)):
            self.say(f"Each {name} is marked; Esc clears that.")
        else:
            self.say(f"Every {name} is home.")

    def show_hint(self, hint: Hint) -> None:
        """The first press gives only the aim, and marks its card. The second gives the move."""
        assert hint.move
        game = self._session.game
        if hint.reason and self._aim_given_at != game.position and not self._asked_twice:
            self._aim_given_at = game.position
            self._screen.table.suggest(hint.move, aim=hint.reason)
            self._screen.tell(Notice(f"{hint.reason.goal} h again shows how.", command="hint"))
        else:
            self._screen.table.suggest(hint.move)
            self.say(f"{messages.hint_line(game, hint)} Enter plays it.")

    def show_solution(self, moves: Sequence[Move]) -> None:
        self._solution_player.start(moves)

    def show_review(self, review: Review) -> None:
        if review.result != "won" and not review.losing_move:
            sentences = str(review).splitlines()
            if self._session.game.history:
                sentences.append(f"{self.how_to('steps')} to go through the game move by move.")
            self.say(" ".join(sentences))
            return
        walkthrough = Walkthrough(self._session)
        walkthrough.review = review
        if review.losing_move:
            walkthrough.go_to(review.losing_move - 1)
        self.step_through(walkthrough)

    def step_through(self, walkthrough: Walkthrough) -> None:
        def play_on() -> None:
            text = walkthrough.play_on()
            self._screen.catch_up()
            if walkthrough.better:
                self._screen.table.suggest(walkthrough.better)
                text += f" Enter plays {walkthrough.better}."
            self.say(text)

        run_command = self._screen.run_command
        self._open(StepScreen(self._session, self._look, walkthrough, play_on, run_command))

    def pause(self) -> None:
        self._session.pause()
        self._open(PauseScreen(self._session, self._look))

    def quit(self) -> None:
        self._screen.app.exit()

    def _open(self, screen: InputScreen) -> None:
        self.stop_thinking()
        self._screen.table.put_down()
        self._screen.open(screen)

    def _showing_outcome(self, then: Callable[[Result], None]) -> Callable[[Result], None]:
        """`then` for a later time, when the screen is not waiting to show what it does."""

        def call(answer: Result) -> None:
            with self._screen.showing_outcome():
                then(answer)

        return call
