"""Windows that open over the table. Text reaches them as Rich `Text`, which is never markup."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from freecell import FreeCellError
from freecell_cli.output import one_line
from freecell_cli.playing.messages import sentence
from freecell_cli.tui.fields import TextField
from freecell_cli.tui.input_screen import InputScreen
from freecell_cli.tui.look import Look


class Dialog(InputScreen):
    """A framed window. Esc, or a click outside it, closes it. A subclass supplies `contents`."""

    BINDINGS = [Binding("escape", "close", priority=True)]

    def __init__(self, look: Look, heading: str, keys: str = "") -> None:
        """`heading` stands on the top of the frame, and `keys` on its bottom."""
        super().__init__()
        self.look = look
        self._heading = heading
        self._keys = keys

    def compose(self) -> ComposeResult:
        with Vertical(id="frame", classes="ascii" if self.look.ascii else "") as frame:
            frame.border_title = Text(self.look.text(one_line(self._heading)))
            frame.border_subtitle = Text(self._keys)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def show_refusal(self, error: FreeCellError) -> None:
        """Show why an answer is refused, in the `Static` with the id "refusal"."""
        reason = " ".join(sentence(fault) for fault in error.faults)
        self.query_one("#refusal", Static).update(Text(self.look.text(reason)))

    def take_paste(self, text: str) -> bool:
        if isinstance(self.focused, TextField):
            self.focused.write(one_line(text))
        return True

    def action_close(self) -> None:
        self.close()

    def on_click(self, event: events.Click) -> None:
        if not self.query_one("#frame").region.contains_point(event.screen_offset):
            self.close()


class Page(Dialog):
    """Text to read, which scrolls."""

    def __init__(self, look: Look, heading: str, text: Text) -> None:
        super().__init__(look, heading, "Up and Down scroll, Esc closes")
        self._text = text

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._text)

    def take_key(self, event: events.Key) -> bool:
        if event.key not in ("q", "question_mark", "enter", "space"):
            return False
        self.close()
        return True


class Question(Dialog):
    """Asks for one line of text. It stays open, with the reason, if `then` refuses the answer."""

    def __init__(
        self, look: Look, heading: str, prompt: str, then: Callable[[str], None], suggestion: str
    ) -> None:
        super().__init__(look, heading, "Enter accepts, Esc cancels")
        self._prompt = prompt
        self._then = then
        self._field = TextField(suggestion)

    def contents(self) -> ComposeResult:
        yield Static(Text(self._prompt))
        yield self._field
        yield Static(id="refusal")

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._field.select_all()  # so that typing replaces the suggestion

    def take_key(self, event: events.Key) -> bool:
        if event.key != "enter":
            return self._field.take_key(event)
        self._submit()
        return True

    def _submit(self) -> None:
        answer = self._field.value.strip()
        try:
            if answer:
                self._then(answer)
        except FreeCellError as error:
            self.show_refusal(error)
        else:
            self.close()
