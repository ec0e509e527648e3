"""Putting a command line into the order that typer expects."""

import re
from collections.abc import Collection, Sequence

#: Commands that hold other commands.
GROUPS = ("config", "plugin")
#: Every option that takes a value. Asking the commands would mean importing them all.
VALUED = (
    *("--variant", "-v", "--set", "--config", "--plugin", "--board", "--orientation"),
    *("--autoplay", "--resume", "--export", "--format", "--moves", "--dialect"),
    *("--time-limit", "--memory-limit", "--sweep", "--limit", "--jobs", "--out", "--scheduler"),
    *("--level", "--game", "--effort"),
)
_TOP_LEVEL = ("--help", "-h", "--install-completion", "--show-completion")


def reorder(args: Sequence[str], commands: Collection[str]) -> list[str]:
    """Move the command's name to the front; if there is none, it is `play`.

    Every option then belongs to a command, which either uses it or refuses it.
    """
    if "--version" in args:
        return ["--version"]
    rest = list(args)
    if rest[:1] == ["help"]:
        rest = [*rest[1:], "--help"]
    first = _first_word(rest)
    if first is not None and rest[first] in commands:
        names = [rest.pop(first)]
    elif first is not None and rest[first][:1].isalpha():
        return rest[first:]  # a misspelt command: let typer suggest the right one
    elif first is None and len(rest) <= 2 and rest[:1] and rest[0] in _TOP_LEVEL:
        return rest
    else:
        names = ["play"]
    first = _first_word(rest)
    if names[0] in GROUPS and first is not None:
        names.append(rest.pop(first))
    elif first is not None and rest[first].startswith("-") and rest[first] != "-":
        # A negative deal is refused with the range, not as an unknown option.
        rest[first] = f" {rest[first]}"
    return names + rest


def awaits_command(args: Sequence[str]) -> bool:
    """Whether a command's name could come next."""
    return _first_word([*args, "word"]) == len(args)


def _first_word(args: list[str]) -> int | None:
    """The place of the first argument that is neither an option nor an option's value."""
    for index, arg in enumerate(args):
        is_option = re.match(r"-\D", arg)
        if not is_option and not (index and args[index - 1] in VALUED):
            return index
    return None
