"""The keys that are not moves. The key bar, the help and the game all read this one list."""

from typing import NamedTuple


class Command(NamedTuple):
    key: str
    #: The app runs `action_<action>`; the key bar shows the same word.
    action: str
    help: str


# The letters a to g, k, l and m name cells. `h` is free until a card is in hand.
COMMANDS = {
    command.action: command
    for command in (
        Command("u", "undo", "undo"),
        Command("r", "redo", "redo"),
        Command("R", "restart", "restart this deal"),
        Command("n", "new", "new deal"),
        Command("#", "deal", "deal by number"),
        Command("v", "variant", "choose a variant"),
        Command("o", "open", "open a saved game"),
        Command("W", "winnable", "winnable deals only"),
        Command(":", "moves", "type several moves"),
        Command("h", "hint", "hint; Enter plays it"),
        Command("z", "rewind", "rewind until winnable"),
        Command("w", "watch", "watch the solution"),
        Command("i", "light", "winnable light on/off"),
        Command("t", "colors", "two or four colours"),
        Command("s", "stats", "statistics"),
        Command("x", "export", "export the moves"),
        Command("?", "help", "this help"),
        Command("q", "quit", "quit; the game is saved"),
    )
}

#: The action for each key, by its character or by Textual's name for it.
ACTIONS = {command.key: command.action for command in COMMANDS.values()} | {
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
