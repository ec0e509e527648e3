"""Which key runs which command, and drawing a row of keys."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from freecell import Position
from freecell_cli.playing.game_commands import COMMANDS, Command
from freecell_cli.tui.canvas import Canvas


class KeyHint(NamedTuple):
    """A key and a word for what it does. A click on it posts that word as a command."""

    key: str
    word: str


def key_of(event: events.Key) -> str:
    """The character that was typed, or else Textual's name for the key, such as "enter".

    A capital that no command has counts as its small letter, in case Caps Lock is on.
    """
    if not (event.is_printable and event.character):
        return event.key
    return event.character if command_of(event.character) else event.character.lower()


def command_of(key: str) -> Command | None:
    """The command that a key runs, if it has one."""
    return next((command for command in COMMANDS.values() if key in command.keys), None)


def key_for(command: str, position: Position) -> str:
    """The key to name for a command. Where its letter names a cell, that is the capital."""
    key = COMMANDS[command].key or ""
    return key.upper() if key in position.cell_names else key


def keys_width(hints: Sequence[KeyHint]) -> int:
    """How wide `draw_keys` draws."""
    return len("  ".join(f"{hint.key} {hint.word}" for hint in hints))


def draw_keys(canvas: Canvas, x: int, y: int, hints: Sequence[KeyHint]) -> None:
    """Draw keys with their words, side by side."""
    for hint in hints:
        key_end = canvas.write(x, y, hint.key, canvas.look.style("key"))
        end = canvas.write(key_end + 1, y, hint.word, canvas.look.style("bar"))
        canvas.set_target(Region(x, y, end - x, 1), hint.word)
        x = end + 2
