"""What the commands that work on many deals share: a range, and the options for the workers."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

import freecell
from freecell.wording import clip
from freecell_cli.options import UsageError

#: A deal as people write it. A minus sign is let through, to be refused as no deal.
_DEAL = r"\s*(-?[\d,_]+)\s*"
_RANGE = re.compile(rf"{_DEAL}(?:-|\u2013|\.\.){_DEAL}")

JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", help="Deals at a time; one a core unless given."),
]
LimitOption = Annotated[
    int,
    typer.Option(
        "--limit",
        metavar="POSITIONS",
        help="Call a deal undecided after this many. A job holds at most 350 bytes for each.",
    ),
]


def default_of(function: Callable[..., object], parameter: str) -> Any:
    """A library function's default, for an option that has the same one."""
    return inspect.signature(function).parameters[parameter].default


def is_range(text: str) -> bool:
    return _RANGE.fullmatch(text) is not None


def parse_range(text: str) -> tuple[int, int]:
    """The first and last deals of `1-1000`, `1..1000` or a single deal's number."""
    if match := _RANGE.fullmatch(text):
        return freecell.parse_deal(match[1]), freecell.parse_deal(match[2])
    if re.fullmatch(_DEAL, text):
        deal = freecell.parse_deal(text)
        return deal, deal
    raise UsageError(f"'{clip(text)}' is not a range of deals; write FIRST-LAST, as in 1-1000")
