"""What every part of the full-screen game stands on: the table, its message, and its dialogs."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import App, ComposeResult
from textual.filter import LineFilter
from textual.theme import Theme
from textual.timer import Timer

from freecell import FreeCellError, Hint, Move
from freecell_cli.playing import coaching, narration
from freecell_cli.playing.session import Session
from freecell_cli.tui.background import Background
from freecell_cli.tui.bars import Note
from freecell_cli.tui.controls import Controls
from freecell_cli.tui.dialogs import Dialog
from freecell_cli.tui.look import AsciiFilter, Look
from freecell_cli.tui.view import GameView

Answer = TypeVar("Answer")

_THEME = Theme(
    name="felt",
    primary="#6fb08f",
    error="#ff9d8f",
    foreground="#e4eee8",
    background="#06170f",
    surface="#10261c",
    variables={"block-cursor-background": "#ffd75f", "block-cursor-foreground": "#1c1c1c"},
)


class Stage(App[None], inherit_bindings=False):
    def __init__(self, session: Session, look: Look) -> None:
        self._ascii_filters = [AsciiFilter()] if look.ascii else []
        # Unless it is told to keep the terminal's colours, Textual answers NO_COLOR with greys.
        super().__init__(ansi_color=not look.color)
        self.register_theme(_THEME)
        self.theme = _THEME.name if look.color else "ansi-dark"
        self.session = session
        self.controls = Controls(session, self.play)
        self.view = GameView(session, look, self.controls, self.interrupt)
        #: What the player is waiting for: a hint, a deal, a review.
        self.errand = Background(self, self.refuse)
        self.watching: Timer | None = None
        self._light = Background(self, self.refuse)
        self._rating = Background(self, self.refuse)

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def compose(self) -> ComposeResult:
        yield self.view

    def on_unmount(self) -> None:
        for job in (self.errand, self._light, self._rating):
            job.stop()

    def interrupt(self) -> bool:
        """End a pause, or stop a solution that is being watched. True if there was either."""
        if self.session.paused:
            self.session.pause(False)
            self.say("")
        elif self.watching:
            self.watching.stop()
            self.watching = None
            self.say("Stopped. Play on from here, or press w to go on watching.")
        else:
            return False
        return True

    def say(self, text: str, kind: str = "note", action: str | None = None) -> None:
        """Show a message, unless the save file has something more pressing to say."""
        if notices := self.session.archive.take_notices():
            text, kind = " ".join(map(narration.sentence, notices)), "warning"
        self.view.note = Note(text, kind, action) if text else None
        self.view.redraw()

    def refuse(self, error: FreeCellError) -> None:
        self.say(narration.sentence(" ".join(error.faults)), "refusal")

    async def ask(self, dialog: Dialog[Answer], then: Callable[[Answer], object]) -> None:
        def answered(answer: Answer | None) -> None:
            if answer is not None:
                with self.view.refusals_shown():
                    then(answer)

        self.errand.stop()
        self.controls.put_down()
        await self.push_screen(dialog, answered)

    def play(self, move: Move | str) -> None:
        before = self.session.game.position
        moves = self.session.play(move)
        self.changed(self.session.detour)
        self.view.show_moves(before, moves)

    def changed(self, message: str = "") -> None:
        """Bring everything into line with a new position."""
        session = self.session
        self.errand.stop()
        self.controls.put_down()
        self.view.settle()
        self.view.scroll_to_ends()
        self.view.win_lines = [narration.record_line(session)] if session.game.won else []
        self.check_light()
        self.say(message)

    def begun(self, message: str = "") -> None:
        """Bring everything into line with another game."""

        def show(level: str | None) -> None:
            self.session.note_level(level)
            self.view.redraw()

        game = self.session.game
        self.view.rank_sought = None
        self._rating.stop()
        if not self.session.saved.level:
            self._rating.start(lambda stop: coaching.find_level(game, stop), show)
        self.changed(message)

    def check_light(self) -> None:
        def show(hint: Hint) -> None:
            self.view.light = hint.verdict
            self.view.redraw()

        self._light.stop()
        self.view.light = "thinking" if self.session.light else None
        if self.session.light and not self.session.game.won:
            game = self.session.game.copy()
            self._light.start(lambda stop: coaching.read_light(game, stop), show)
