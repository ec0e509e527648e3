"""The fields of a dialog. Each is given its keys by the dialog; `InputScreen` says why."""

from rich.text import Text
from textual import events
from textual.widgets import Input, Static

from freecell_cli.output import one_line
from freecell_cli.tui.look import Look

#: What a field with no value shows. "none" would not do, since that can be a value of its own.
UNSET = "unset"


class TextField(Input):
    """A line of text to edit."""

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=False)

    def take_key(self, event: events.Key) -> bool:
        """Edit the text. False if the key is not one of the usual ones for that."""
        edits = {
            "backspace": self.action_delete_left,
            "delete": self.action_delete_right,
            "ctrl+u": self.action_delete_left_all,
            "left": self.action_cursor_left,
            "right": self.action_cursor_right,
            "home": self.action_home,
            "end": self.action_end,
        }
        if event.key in edits:
            edits[event.key]()
        elif event.is_printable and event.character:
            self.write(event.character)
        else:
            return False
        return True

    def write(self, text: str) -> None:
        """Put text at the cursor, in place of any that is selected."""
        self.replace(text, *self.selection)


class OptionField(Static, can_focus=True):
    """A field with a few fixed values. Left, Right, Space and a click go through them."""

    def __init__(self, look: Look, options: list[str], value: str) -> None:
        super().__init__()
        self._look = look
        self._options = options if value in options else [value, *options]
        self.value = value
        self._turn(0)

    def take_key(self, event: events.Key) -> bool:
        """Change the value. False if the key is not for that."""
        if event.key not in ("left", "right", "space"):
            return False
        self._turn(-1 if event.key == "left" else 1)
        return True

    def on_click(self) -> None:
        self._turn(1)

    def _turn(self, steps: int) -> None:
        """Go on by so many values, round the end."""
        index = (self._options.index(self.value) + steps) % len(self._options)
        self.value = self._options[index]
        self.update(Text(self._look.text(f"◂ {one_line(self.value) or UNSET} ▸")))
