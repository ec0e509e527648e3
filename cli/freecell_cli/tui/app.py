"""The Textual app: its colours, and the handing of input to the screen on top."""

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.theme import Theme

from freecell_cli.playing.session import Session
from freecell_cli.tui.game_screen import GameScreen
from freecell_cli.tui.input_screen import InputScreen
from freecell_cli.tui.look import AsciiFilter, Look

_THEME = Theme(
    name="freecell",
    primary="#6fb08f",
    error="#ff9d8f",
    foreground="#e4eee8",
    background="#06170f",
    surface="#10261c",
    variables={"block-cursor-background": "#ffd75f", "block-cursor-foreground": "#1c1c1c"},
)


class FreeCellApp(App[None], inherit_bindings=False):
    """The full-screen game. It shows `GameScreen`, which opens the other screens."""

    TITLE = "freecell"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, session: Session, look: Look) -> None:
        self._ascii_filters = [AsciiFilter()] if look.ascii else []
        # Unless it is told to keep the terminal's colours, Textual answers NO_COLOR with greys.
        super().__init__(ansi_color=not look.color)
        self.register_theme(_THEME)
        self.theme = _THEME.name if look.color else "ansi-dark"
        self.session = session
        self._look = look

    def get_default_screen(self) -> GameScreen:
        return GameScreen(self.session, self._look)

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    async def on_event(self, event: events.Event) -> None:
        """Offer new input to the screen on top first. `InputScreen` says why."""
        if isinstance(event, events.InputEvent | events.Paste):
            is_closing = self.return_code is not None or not self.screen_stack
            if is_closing or (not event.is_forwarded and _offer(self.screen, event)):
                return
        await super().on_event(event)


def _offer(screen: object, event: events.Event) -> bool:
    """Whether the screen uses the event up."""
    if not isinstance(screen, InputScreen):
        return False
    if isinstance(event, events.Key):
        return event.key not in ("ctrl+c", "ctrl+q") and screen.take_key(event)
    if isinstance(event, events.Paste):
        return screen.take_paste(event.text)
    return isinstance(event, events.MouseDown) and screen.take_mouse_press()
