"""The main screen: the parts that show a game, and the way of a key to the table or a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual import events
from textual.app import ComposeResult

from freecell import FreeCellError, Verdict
from freecell.wording import plural
from freecell_cli.playing import messages
from freecell_cli.playing.game_commands import COMMANDS
from freecell_cli.playing.game_commands.coach import explain_light_once
from freecell_cli.playing.session import Session
from freecell_cli.tui.background import JobFailed
from freecell_cli.tui.bottom_bars import KeyBar, MessageBar, Notice
from freecell_cli.tui.canvas import CommandClicked
from freecell_cli.tui.front_end import ScreenFrontEnd
from freecell_cli.tui.input_screen import InputScreen
from freecell_cli.tui.keys import KeyHint, command_of, key_for, key_of
from freecell_cli.tui.layout import smallest_window
from freecell_cli.tui.look import Look
from freecell_cli.tui.panels import TooSmallPanel, WinPanel
from freecell_cli.tui.play_table import PlayTable
from freecell_cli.tui.title_bar import TitleBar

#: The commands that the key bar starts with. The others follow, as far as there is room.
_FIRST_ON_KEY_BAR = ("help", "quit", "undo", "redo", "hint", "new", "deal", "game", "stats")
_NEXT_ON_KEY_BAR = ("review", "find", "level", "pause", "rewind", "solution")
_HOW_TO_MOVE = "Type where from and where to, as in 31 or 4h; or use the mouse or the arrows."
_FIRST_STEPS = (
    "To move, click a card and then its new place.",
    f"Or type both places: {messages.EXAMPLE_MOVES}.",
    "Press h for a hint, u to undo, and ? for all the keys and rules.",
)


class GameScreen(InputScreen):
    """Composes the parts of the game, and keeps them in step with the session."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.title_bar = TitleBar(session, look)
        self.table = PlayTable(session, look)
        self._message_bar = MessageBar(look)
        self._key_bar = KeyBar(look)
        self._win_panel = WinPanel(session, look)
        self._too_small_panel = TooSmallPanel(look)
        self._ui = ScreenFrontEnd(session, self)

        #: What the player was last told. It shows until their next key or click.
        self._notice: Notice | None = None
        #: The game, its history and the game left before it, when the screen last caught up.
        self._game = session.game
        self._history = session.game.history
        self._previous = session.previous
        #: What a new player is told. It stays until their first move, and is empty for others.
        self._welcome = ""
        if session.first_start:
            self._welcome = "\n".join([*messages.basics(session.game), *_FIRST_STEPS])

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.table
        yield self._key_bar
        yield self._win_panel
        yield self._message_bar
        yield self._too_small_panel

    def on_mount(self) -> None:
        if self._welcome:
            self._session.archive.prefer("welcomed", True)
        self.tell(Notice(self._greeting()))

    def on_unmount(self) -> None:
        self._ui.stop_thinking()

    # Input

    def take_key(self, event: events.Key) -> bool:
        key = key_of(event)
        command = command_of(key)
        quits = command is COMMANDS["quit"]
        if not quits and (self._ui.stop_watching() or self._too_small_panel.display):
            return True
        with self.showing_outcome():
            self._notice = None
            if key in ("escape", "backspace"):
                self._ui.stop_thinking()
            used_up = self._ui.take_rank_key(key) or self.table.take_key(key)
            if command and not used_up:
                command.action(self._session, self._ui)
        return True

    def take_paste(self, text: str) -> bool:
        self._ui.stop_watching()
        with self.showing_outcome():
            self._session.play_all(text)
        return True

    def take_mouse_press(self) -> bool:
        self._ui.forget_rank_question()
        return self._ui.stop_watching()

    def run_command(self, name: str) -> None:
        """Run a command as its key would."""
        with self.showing_outcome():
            self._notice = None
            self.table.clear_passing_marks()
            COMMANDS[name].action(self._session, self._ui)

    # Messages from the parts

    def on_command_clicked(self, message: CommandClicked) -> None:
        self.run_command(message.command)

    def on_play_table_mouse_used(self, message: PlayTable.MouseUsed) -> None:
        self._notice = None
        if message.refusal:
            self._refuse(message.refusal)
        self.catch_up()

    def on_table_view_changed(self) -> None:
        self.catch_up()

    def on_title_bar_verdict_found(self) -> None:
        self.catch_up()

    def on_job_failed(self, message: JobFailed) -> None:
        self._refuse(message.error)

    def on_resize(self) -> None:
        self.catch_up()

    # Showing the session

    @contextmanager
    def showing_outcome(self) -> Iterator[None]:
        """Wraps whatever may change the session: shows the change, or a `FreeCellError`."""
        try:
            yield
        except FreeCellError as error:
            self._refuse(error)
        self.catch_up()

    def tell(self, notice: Notice) -> None:
        """Show a notice until the player's next key or click."""
        self._note_changes()
        self._notice = notice
        self.catch_up()

    def catch_up(self) -> None:
        """Bring every part into line with the session."""
        session = self._session
        position = self._session.game.position
        self._note_changes()
        if problems := session.archive.take_notices():
            self._notice = Notice(" ".join(map(messages.sentence, problems)), "warning")
        self.title_bar.catch_up()
        self.table.catch_up()
        self._too_small_panel.show_if_smaller_than(smallest_window(position))
        if self.table.position.won:
            names_line = self.table.table_layout.columns[0].y - 1
            self._win_panel.show(max(0, self.table.size.height - names_line), self.table.look)
        else:
            self._win_panel.display = False
        notice = self._notice if self._notice and self._notice.text else self._standing_notice()
        self._message_bar.show(notice, self.table.free_lines)
        self._key_bar.show(self._key_hints(), "not saved" if session.archive.failing else "")

    def _note_changes(self) -> None:
        """If the game or its position is another, drop what was about the old one."""
        session = self._session
        game = self._session.game
        if game is self._game and game.history == self._history:
            return
        self._ui.stop_thinking()
        self._welcome = ""
        if game is self._game:
            self._notice = Notice(session.take_other_cell_note())
        else:
            self._notice = Notice(self._introduction())
        self._game = game
        self._history = game.history
        self._previous = session.previous

    def _refuse(self, error: FreeCellError) -> None:
        self.tell(Notice(messages.sentence(" ".join(error.faults)), "refusal"))

    def _key(self, command: str) -> str:
        return key_for(command, self._session.game.position)

    def _key_hints(self) -> list[KeyHint]:
        names = [*_FIRST_ON_KEY_BAR, *_NEXT_ON_KEY_BAR]
        names += [name for name in COMMANDS if name not in names and self._key(name)]
        return [KeyHint(self._key(name), name) for name in names]

    # What the screen says by itself

    def _greeting(self) -> str:
        """What to say when the program starts."""
        session = self._session
        lines = []
        if not self._welcome:
            lines.append(self._introduction() or _HOW_TO_MOVE)
        if other := session.also_unfinished:
            key = self._key("open" if other.played else "game")
            lines.append(f"Also unfinished: {other.label}. Press {key} to find it.")
        explanation = explain_light_once(session) if session.light else ""
        if explanation:
            lines.append(f"The light is on. {explanation}")
        return "\n".join(lines)

    def _introduction(self) -> str:
        """What to say of a game that has just been opened, if anything."""
        session = self._session
        left = self._session.previous
        if session.resumed:
            moves = plural(len(session.game.history), "move")
            text = f"Resumed after {moves}. {self._key('new')} deals a new game."
            return f"{text} {messages.no_win_warning(session)}".strip()
        if left is not self._previous and not self._game.won:
            return f"The last game is kept: y reviews it, {self._key('open')} opens it again."
        return ""

    def _standing_notice(self) -> Notice:
        """What shows while there is nothing else to say."""
        game = self._session.game
        new = self._key("new")
        ways_on = f"u undoes, z rewinds, y reviews, {new} deals."
        is_lost = self.title_bar.verdict == Verdict.UNSOLVABLE
        if prompt := self.table.prompt():
            return Notice(prompt)
        if not game.won and not game.legal_moves():
            return Notice(f"{messages.NO_MOVES} {ways_on}", "warning", "review")
        if is_lost and not game.history:
            return Notice(f"These cards cannot be won. {new} deals others.", "refusal", "new")
        if is_lost:
            return Notice(f"{messages.LOST}. {ways_on}", "refusal", "review")
        if self._welcome:
            return Notice(self._welcome, "strong", "help")
        return Notice("")
