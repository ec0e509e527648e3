"""Putting a command line into the order that typer expects: the command's name first."""

import re
from collections.abc import Collection, Sequence

#: Commands that hold other commands.
GROUPS = ("config", "plugin")

#: Every option that takes a value. Asking the commands would mean importing them all.
VALUED = (
    "--against",
    "--autoplay",
    "--board",
    "--config",
    "--description",
    "--count",
    "--dialect",
    "--effort",
    "--export",
    "--fewest-cells",
    "--format",
    "--from",
    "--game",
    "--jobs",
    "--level",
    "--limit",
    "--memory-limit",
    "--moves",
    "--orientation",
    "--out",
    "--plugin",
    "--resume",
    "--scheduler",
    "--set",
    "--sweep",
    "--time-limit",
    "--title",
    "--variant",
    "--verdict",
    "-v",
)

#: Options of the program itself, which belong to no command.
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
    if first is None and 1 <= len(rest) <= 2 and rest[0] in _TOP_LEVEL:
        return rest
    if first is not None and rest[first] in commands:
        command = rest.pop(first)
    elif first is not None and rest[first][:1].isalpha():
        return rest[first:]  # a misspelt command: let typer suggest the right one
    else:
        command = "play"

    second = _first_word(rest)
    if second is None:
        return [command, *rest]
    if command in GROUPS:
        inner_command = rest.pop(second)
        return [command, inner_command, *rest]
    if re.match(r"-\d", rest[second]):
        # The space keeps typer from taking a negative deal for an unknown option.
        rest[second] = f" {rest[second]}"
    return [command, *rest]


def awaits_command(args: Sequence[str]) -> bool:
    """Whether a command's name could come next."""
    return _first_word([*args, "word"]) == len(args)


def _first_word(args: list[str]) -> int | None:
    """The index of the first argument that is neither an option nor an option's value."""
    for index, arg in enumerate(args):
        is_option = re.match(r"-\D", arg)
        is_value = index > 0 and args[index - 1] in VALUED
        if not is_option and not is_value:
            return index
    return None
