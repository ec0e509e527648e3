"""The keys that are not moves. The key bar, the help and the game all read this one list."""

from typing import NamedTuple

from freecell import Rules
from freecell.engine.position import CELL_NAMES


class Command(NamedTuple):
    key: str
    #: The app runs `action_<action>`; the key bar shows the same word.
    action: str
    #: Its words in the help, which does not list itself.
    help: str


# The letters a to g and k to o name cells. `h` is free until a card is in hand.
COMMANDS = {
    command.action: command
    for command in (
        Command("u", "undo", "undo"),
        Command("r", "redo", "redo"),
        Command("R", "restart", "restart this deal"),
        Command(":", "moves", "type several moves"),
        Command("/", "find", "find a rank"),
        Command("*", "needed", "mark next cards home"),
        Command("p", "pause", "pause"),
        Command("t", "colors", "two or four colours"),
        Command("n", "new", "new deal"),
        Command("+", "next", "next deal number"),
        Command("#", "deal", "deal by number"),
        Command("L", "level", "easy, medium or hard"),
        Command("W", "winnable", "winnable deals only"),
        Command("v", "variant", "choose a variant"),
        Command("V", "same", "same deal, new rules"),
        Command("o", "open", "open a saved game"),
        Command("h", "hint", "hint; Enter plays it"),
        Command("z", "rewind", "rewind until winnable"),
        Command("w", "watch", "watch the solution"),
        Command("i", "light", "winnable light on/off"),
        Command("y", "review", "review the game"),
        Command("s", "stats", "statistics"),
        Command("x", "export", "export the moves"),
        Command("q", "quit", "quit; it is all saved"),
        Command("?", "help", ""),
    )
}

#: The action for each key, by its character or by Textual's name for it.
ACTIONS = {command.key: command.action for command in COMMANDS.values()} | {
    "N": "new",
    "O": "open",
    "ctrl+c": "quit",
    "ctrl+q": "quit",
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "f1": "help",
    "f2": "new",
    "f3": "deal",
    "pageup": "scroll(5)",
    "pagedown": "scroll(-5)",
}

MOVING = (
    ("3a  a5  72  4h", "type the source, then the destination; h is the foundations"),
    ("26v3  10-3", "just three cards; past column 9 use a hyphen, or 0 for 10"),
    ("arrows, Enter", "pick up, put down; then Down and Up choose part of a run"),
    ("Space, Esc", "send to the best place; let go"),
    ("mouse", "click and click, or drag; double-click for the best place"),
)


def commands_for(rules: Rules) -> dict[str, Command]:
    """The commands on one table. Where a key names a cell, its command takes the capital."""
    cells = CELL_NAMES[: rules.cells]
    return {
        action: command._replace(key=command.key.upper()) if command.key in cells else command
        for action, command in COMMANDS.items()
    }
