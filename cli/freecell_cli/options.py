"""What the options of all commands share."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import freecell
from freecell import ConfigError
from freecell.wording import listing
from freecell_cli import output

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class UsageError(freecell.FreeCellError):
    """Options that do not go together."""


def await_input(source: str, what: str) -> None:
    """Say what the command is waiting for, if someone is about to type it."""
    if source == "-" and output.is_terminal(sys.stdin):
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        output.note(f"Type or paste the {what}, then press {end} on an empty line.")


def only_one(option: str, values: Sequence[str] | None) -> str | None:
    distinct = list(dict.fromkeys(values or ()))
    if len(distinct) > 1:
        stack = f"; to stack them, write {'+'.join(distinct)}" if option == "--variant" else ""
        raise ConfigError(f"{option} is given as {listing(distinct, 'and')}, but takes one{stack}")
    return distinct[0] if distinct else None
