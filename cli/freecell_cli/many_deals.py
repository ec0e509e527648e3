"""What the commands that work on many deals share: ranges, lists of deals and `--jobs`."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

import freecell
from freecell.wording import clip
from freecell_cli.options import UsageError

#: A deal as people write it. A minus sign is let through, to be refused as no deal.
_DEAL = r"\s*(-?[\d,_]+)\s*"
_RANGE = re.compile(rf"{_DEAL}(?:-|\u2013|\.\.){_DEAL}")
_MOST_NAMED = 10

JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", help="Deals at a time; one a core unless given."),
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


def name_deals(deals: Sequence[int], count: int) -> str:
    """The first few of `count` deals, and how many more there are."""
    named = " ".join(str(deal) for deal in deals[:_MOST_NAMED])
    return f"{named} and {count - _MOST_NAMED:,} more" if count > _MOST_NAMED else named
