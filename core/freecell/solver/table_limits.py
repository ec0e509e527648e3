"""Keeping a search's limits while the foundations' tables are built.

The usual foundations have 53 futures. A rule that gives a pile a choice can have tens of
thousands, and finding them can take longer than the search itself.
"""

from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver.outcome import NO_LIMIT, Poll, SearchStatus

#: The wide kernel numbers the futures in 16 bits. Only a rule with no pattern at all has more.
MOST_FUTURES = 1 << 16
#: What the engine, the encoder and a kernel together hold for a future that takes many cards.
BYTES_PER_FUTURE = 4096

_CHECKS_PER_POLL = 16


class LimitReached(Exception):
    """A limit came before the search could begin. `status` says which."""

    def __init__(self, status: SearchStatus) -> None:
        super().__init__(status)
        self.status = status


class TableLimits:
    """A search's limits, as the code that builds its tables checks them."""

    def __init__(self, max_bytes: int = NO_LIMIT, poll: Poll | None = None) -> None:
        self._max_bytes = max_bytes
        self._poll = poll
        self._checks = 0

    def check(self, futures: int) -> None:
        """Call at each step of the work, with the futures held. Raises `LimitReached`."""
        if futures >= MOST_FUTURES or futures * BYTES_PER_FUTURE > self._max_bytes:
            raise LimitReached(SearchStatus.MEMORY)
        self._checks += 1
        if self._checks % _CHECKS_PER_POLL == 0 and self._poll and self._poll(0):
            raise LimitReached(SearchStatus.INTERRUPTED)

    def bytes_left(self, futures: int) -> int:
        """The memory that so many futures leave for the search."""
        return max(0, self._max_bytes - futures * BYTES_PER_FUTURE)


def build_tables(
    rules: RuleTables, position: Position, max_bytes: int, poll: Poll
) -> SearchStatus | None:
    """Have the engine work out the foundations' futures. Returns the limit that ended it, if any.

    Auto-play needs them too, and knows no limits. So call this before it runs.
    """
    try:
        rules.at(position).homes.futures(position.foundations, TableLimits(max_bytes, poll).check)
    except LimitReached as reached:
        return reached.status
    return None
