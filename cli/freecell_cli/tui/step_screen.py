"""The screen for stepping through a game or a solution. Looking changes nothing."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult

from freecell import Review
from freecell_cli.playing import coaching, messages
from freecell_cli.playing.session import Session
from freecell_cli.playing.walkthrough import Walkthrough
from freecell_cli.tui.background import BackgroundJob, JobFailed
from freecell_cli.tui.bottom_bars import KeyBar, MessageBar, Notice
from freecell_cli.tui.canvas import Canvas, CanvasWidget, CommandClicked
from freecell_cli.tui.input_screen import InputScreen
from freecell_cli.tui.keys import KeyHint, command_of, key_of
from freecell_cli.tui.layout import smallest_window
from freecell_cli.tui.look import Look, Mark
from freecell_cli.tui.move_chart import MoveChart
from freecell_cli.tui.panels import TooSmallPanel
from freecell_cli.tui.table_drawing import Highlights
from freecell_cli.tui.table_view import TableView
from freecell_cli.tui.title_bar import Fact, draw_title_line, run_limit_facts

#: What each key does here. The key bar posts the same words.
_ACTIONS = {
    "right": "forward",
    " ": "forward",
    "left": "back",
    "backspace": "back",
    "down": "next flaw",
    "up": "previous flaw",
    "home": "first",
    "end": "last",
    "enter": "play on",
    "escape": "leave",
}
_STEP_KEYS = [KeyHint("Left", "back"), KeyHint("Right", "forward")]
_FLAW_KEYS = [KeyHint("Down", "next flaw")]
_OTHER_KEYS = [
    KeyHint("Enter", "play on"),
    KeyHint("Esc", "leave"),
    KeyHint("Home", "first"),
    KeyHint("End", "last"),
]


class StepScreen(InputScreen):
    """Shows one step at a time. The player's own moves are marked meanwhile, in the background."""

    def __init__(
        self,
        session: Session,
        look: Look,
        walkthrough: Walkthrough,
        play_on: Callable[[], None],
        run_command: Callable[[str], None],
    ) -> None:
        """`play_on` and `run_command` are called once the screen has closed."""
        super().__init__()
        self._session = session
        self._walkthrough = walkthrough
        self._play_on = play_on
        self._run_command = run_command
        self._title = StepTitle(look, session, walkthrough)
        self._table = TableView(look, walkthrough.game.rules, walkthrough.position)
        self._chart = MoveChart(look, walkthrough)
        self._message_bar = MessageBar(look, lines_below=2)
        flaw_keys = [] if walkthrough.is_solution else _FLAW_KEYS
        self._key_bar = KeyBar(look, [*_STEP_KEYS, *flaw_keys, *_OTHER_KEYS])
        self._too_small_panel = TooSmallPanel(look)
        self._marking = BackgroundJob(self)
        #: A line above the step's own, until the player goes to another step.
        self._extra_line = _summary(walkthrough)

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._table
        yield self._chart
        yield self._key_bar
        yield self._message_bar
        yield self._too_small_panel

    def on_mount(self) -> None:
        if not self._walkthrough.is_solution:
            self._start_marking()
        self._show_step()

    def on_unmount(self) -> None:
        self._marking.stop()

    # Input

    def take_key(self, event: events.Key) -> bool:
        key = key_of(event)
        command = command_of(key)
        if key in _ACTIONS:
            self._act(_ACTIONS[key])
        elif command:
            self.close()
            self._run_command(command.name)
        else:
            self._table.take_key(key)
        return True

    def on_command_clicked(self, message: CommandClicked) -> None:
        if message.command in _ACTIONS.values():
            self._act(message.command)

    def on_move_chart_clicked(self, message: MoveChart.Clicked) -> None:
        self._go_to(message.index)

    def _act(self, action: str) -> None:
        walkthrough = self._walkthrough
        if action == "forward":
            self._go_to(walkthrough.index + 1)
        elif action == "back":
            self._go_to(walkthrough.index - 1)
        elif action == "first":
            self._go_to(0)
        elif action == "last":
            self._go_to(len(walkthrough.moves))
        elif action in ("next flaw", "previous flaw"):
            found = walkthrough.go_to_flaw(forwards=action == "next flaw")
            self._extra_line = "" if found else "No move that way is marked as wasteful or losing."
            self._show_step()
        elif self.is_active:
            self.close()
            if action == "play on":
                self._play_on()

    def _go_to(self, index: int) -> None:
        self._walkthrough.go_to(index)
        self._extra_line = ""
        self._show_step()

    # Marking the moves

    def _start_marking(self) -> None:
        def report_progress(done: int, total: int) -> None:  # called in the job's thread
            self.call_later(self._chart.show_progress, f"Marking the moves: {done} of {total}")

        self._chart.show_progress("Marking the moves")
        find = partial(coaching.find_marks, self._walkthrough.game, progress=report_progress)
        self._marking.start(find, self._show_marks)

    def _show_marks(self, review: Review) -> None:
        self._session.note_review(review)
        self._walkthrough.review = review
        self._extra_line = _summary(self._walkthrough)
        self._chart.show_progress("")
        self._show_step()

    def on_job_failed(self, message: JobFailed) -> None:
        self._extra_line = messages.sentence(str(message.error))
        self._chart.show_progress("")
        self._show_step()

    # Showing

    def on_table_view_changed(self) -> None:
        self._show_step()

    def on_resize(self) -> None:
        self._show_step()

    def _show_step(self) -> None:
        walkthrough = self._walkthrough
        moves = []
        if walkthrough.move:
            moves.append((Mark.MISTAKE if walkthrough.is_flaw else Mark.TARGET, walkthrough.move))
        if walkthrough.better:
            moves.append((Mark.HINTED, walkthrough.better))
        self._table.show(walkthrough.game.rules, walkthrough.position, Highlights(moves=moves))
        lines = [self._extra_line, *walkthrough.describe()]
        self._message_bar.show(Notice("\n".join(lines).strip(), "strong"), self._table.free_lines)
        self._too_small_panel.show_if_smaller_than(smallest_window(walkthrough.position))
        self._title.redraw()
        self._chart.redraw()


def _summary(walkthrough: Walkthrough) -> str:
    """The review on one line. The losing move's own step needs none, and gives the details."""
    review = walkthrough.review
    if review is None or walkthrough.is_losing_move:
        return ""
    lines = str(review).splitlines()
    return lines[0] if review.losing_move else " ".join(lines)


class StepTitle(CanvasWidget):
    """The top line, with the facts of the position on show."""

    BACKGROUND = "bar"

    def __init__(self, look: Look, session: Session, walkthrough: Walkthrough) -> None:
        super().__init__(look)
        self._session = session
        self._walkthrough = walkthrough

    def draw(self, canvas: Canvas) -> None:
        walkthrough = self._walkthrough
        facts = [Fact("solution" if walkthrough.is_solution else "review", style="key")]
        facts += run_limit_facts(walkthrough.game.rules, walkthrough.position)
        draw_title_line(canvas, self._session.saved, facts)
