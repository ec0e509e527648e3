"""What a command is, and the decorator that declares one."""

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from freecell import CELL_NAMES
from freecell_cli.playing.front_end import FrontEnd
from freecell_cli.playing.session import Session

#: What a command does. It reads or changes the session, and talks through the front end.
Action = Callable[[Session, FrontEnd], None]

#: The keys that the full screen takes as part of a move, on any table.
MOVE_KEYS = frozenset("0123456789-abcdefgklm")
#: No command may have these: they also include the usual cells as Caps Lock types them.
_RESERVED_KEYS = MOVE_KEYS | frozenset("ABCDEFG")


@dataclass(frozen=True)
class Command:
    """Something that the player can do besides moving a card. `command` explains the fields."""

    name: str
    action: Action
    help: str
    key: str | None
    argument: str
    line_by_line: bool
    other_keys: Sequence[str]
    other_names: Sequence[str]

    @property
    def keys(self) -> list[str]:
        """Each key that runs it on the full screen."""
        if self.key is None:
            return []
        keys = [self.key, *self.other_keys]
        if self.key in CELL_NAMES:  # the largest tables need n and o for cells
            keys.append(self.key.upper())
        return keys

    @property
    def names(self) -> list[str]:
        """Each word that runs it line by line."""
        return [self.name, *self.other_names] if self.line_by_line else []


#: Every command by its name, in the order of declaration.
COMMANDS: dict[str, Command] = {}


def command(
    name: str,
    *,
    help: str,
    key: str | None,
    argument: str = "",
    line_by_line: bool = True,
    other_keys: Sequence[str] = (),
    other_names: Sequence[str] = (),
) -> Callable[[Action], Action]:
    """Declare a function as a command of the game.

    name: the word that is typed line by line.
    help: a few words for both helps; the full screen has room for 22 characters.
    key: its key on the full screen, or None if it has no use there. `s` and `S` are different keys.
    argument: what follows the name line by line, as in "NUMBER" or "[FILE]". The function gets it
        by calling `ui.ask`, which on the full screen opens a dialog.
    line_by_line: False if it has a use only on the full screen.
    other_keys, other_names: more ways to run it.

    Raises `ValueError` if a name or a key is taken. The message lists the keys that are free.
    """

    def declare(action: Action) -> Action:
        new = Command(name, action, help, key, argument, line_by_line, other_keys, other_names)
        _check_names(new)
        _check_keys(new)
        COMMANDS[name] = new
        return action

    return declare


def _check_names(new: Command) -> None:
    for old in COMMANDS.values():
        for name in (new.name, *new.names):
            if name in (old.name, *old.names):
                raise ValueError(f"the name '{name}' is taken by {_declared_at(old)}")


def _check_keys(new: Command) -> None:
    owners = dict.fromkeys(_RESERVED_KEYS, "the typing of moves")
    for old in COMMANDS.values():
        owners |= dict.fromkeys(old.keys, _declared_at(old))
    for key in new.keys:
        if key in owners:
            every_key = string.ascii_letters + string.punctuation
            free = " ".join(each for each in every_key if each not in owners)
            raise ValueError(f"the key '{key}' is taken by {owners[key]}; free are {free}")


def _declared_at(declared: Command) -> str:
    return f"the command {declared.name} in {declared.action.__module__}"
