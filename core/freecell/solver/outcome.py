"""What a search is allowed, and how it ends."""

from collections.abc import Callable
from enum import IntEnum, StrEnum

from freecell.errors import ConfigError
from freecell.public import public

MEGABYTE = 2**20
NO_LIMIT = 2**62

#: Called every few hundredths of a second with the positions seen. True ends the search.
Poll = Callable[[int], bool]


@public("freecell")
class Verdict(StrEnum):
    SOLVED = "solved"
    #: A proof: no line of play wins.
    UNSOLVABLE = "unsolvable"
    #: The search reached a limit first.
    UNDECIDED = "undecided"


class SearchStatus(IntEnum):
    """Why a search ended. The kernels use the same numbers."""

    WON = 0
    EXHAUSTED = 1
    POSITIONS = 2
    MEMORY = 3
    INTERRUPTED = 4
    #: The machine had no more memory to give, short of the limit. Another try may end otherwise.
    NO_MEMORY = 5

    @property
    def verdict(self) -> Verdict:
        if self == SearchStatus.WON:
            return Verdict.SOLVED
        return Verdict.UNSOLVABLE if self == SearchStatus.EXHAUSTED else Verdict.UNDECIDED


def check_limit(name: str, value: float | None, least: int = 1) -> None:
    if value is not None and not value >= least:  # written so that NaN fails
        raise ConfigError(f"{name} must be {least} or more, not {value}")


def bounded(limit: float | None) -> int:
    """A limit, or the lack of one, as a number that the kernel can hold."""
    return NO_LIMIT if limit is None else int(min(limit, NO_LIMIT))
