"""What a command is, and the decorator that declares one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from freecell_cli.playing.front_end import FrontEnd
from freecell_cli.playing.session import Session

#: What a command does. It reads or changes the session, and talks through the front end.
Action = Callable[[Session, FrontEnd], None]

#: The keys that the full screen takes as part of a move. Only the largest tables have cells n and
#: o, so a command may have one of those if it has the capital too.
MOVE_KEYS = frozenset("0123456789-abcdefgklm")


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
        return [self.key, *self.other_keys] if self.key else []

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
    """Declare a function as a command of the game. Raises `ValueError` if a key or name is taken.

    name: the word that is typed line by line.
    help: a few words for both helps; the full screen has room for 22 characters.
    key: its key on the full screen, or None if it has no use there. Capitals count as other keys.
    argument: what follows the name line by line, as in "NUMBER" or "[FILE]". The function gets it
        by calling `ui.ask`, which on the full screen opens a dialog.
    line_by_line: False if it has a use only on the full screen.
    other_keys, other_names: more ways to run it, which the helps leave out.
    """

    def declare(action: Action) -> Action:
        new = Command(name, action, help, key, argument, line_by_line, other_keys, other_names)
        if MOVE_KEYS.intersection(new.keys):
            raise ValueError(f"the command {name} has a key that is needed for typing moves")
        for old in COMMANDS.values():
            if old.name == name or set(old.keys) & set(new.keys) or set(old.names) & set(new.names):
                raise ValueError(f"the commands {old.name} and {name} share a key or a name")
        COMMANDS[name] = new
        return action

    return declare
