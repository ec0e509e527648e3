"""The windows that open over the table. They take Rich `Text`, which is never read as markup."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from freecell import FreeCellError
from freecell_cli.playing.narration import sentence
from freecell_cli.tui.look import Look

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """Escape, or a click outside it, closes a dialog with None."""

    BINDINGS = [Binding("escape", "cancel", priority=True)]

    def __init__(self, look: Look, heading: str, keys: str) -> None:
        super().__init__()
        self.look, self._heading, self._keys = look, heading, keys

    def compose(self) -> ComposeResult:
        with Vertical(classes="ascii" if self.look.ascii else "") as box:
            box.border_title = Text(self.look.text(self._heading))
            box.border_subtitle = Text(self._keys)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def take(self, key: events.Key) -> bool:
        """Act on a key before the next one is read. False leaves it to the focused widget."""
        return False

    def action_cancel(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(Vertical).region.contains_point(event.screen_offset):
            self.action_cancel()


class Page(Dialog[None]):
    BINDINGS = [Binding("q,question_mark,enter,space", "cancel")]

    def __init__(self, look: Look, heading: str, text: Text) -> None:
        super().__init__(look, heading, "Up and Down scroll, Esc closes")
        self._text = text

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._text)


class Question(Dialog[Answer]):
    """One line of input. It stays open, with the reason, while `read` refuses the answer."""

    BINDINGS = [Binding("enter", "submit", priority=True)]

    def __init__(
        self, look: Look, heading: str, about: str, read: Callable[[str], Answer], value: str = ""
    ) -> None:
        super().__init__(look, heading, "Enter accepts, Esc cancels")
        self._about, self._read, self._value = about, read, value

    def contents(self) -> ComposeResult:
        yield Static(Text(self._about))
        yield Input(self._value, compact=True)
        yield Static(id="reason")

    async def action_submit(self) -> None:
        # The keys before Enter must land in the field, and those after it on the table.
        field, caught_up = self.query_one(Input), asyncio.Event()
        if field.call_later(caught_up.set):
            await caught_up.wait()
        answer = field.value.strip()
        if not (answer and self.is_active):
            self.action_cancel()
            return
        try:
            self.dismiss(self._read(answer))
        except FreeCellError as error:
            self.query_one("#reason", Static).update(Text(self.look.text(sentence(str(error)))))
