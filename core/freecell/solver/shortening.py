"""How a kernel spends its work on a shorter line."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from freecell.solver.outcome import Poll

if TYPE_CHECKING:
    from freecell.solver._kernel import BaseSearcher

#: About a third of a second, in the kernels' own units, so that the result repeats.
USUAL_WORK = 14_000_000
#: A beam with this much work holds up to some 500 MB.
_WIDEST = 150_000_000


def shortest_steps(
    kernel: "BaseSearcher", work: int, max_bytes: int, poll: Poll
) -> list[tuple[int, ...]]:
    """The steps of the win that the kernel just found, made shorter with about so much `work`."""
    moves = kernel.winning_moves()
    for kept, share in _passes(work):
        if kept >= len(moves):
            break
        moves = kernel.shorten(moves, kept, share, max_bytes, poll)
    return kernel.steps(moves)


def _passes(work: int) -> Iterator[tuple[int, int]]:
    """The moves that each beam starts after, and its work. More work only adds to the list.

    Work is shared out over a line's length, and what cannot beat the line is dropped, so rough
    passes widen the next. One wide beam finds more than several from later points on the line:
    those come only once a beam is as wide as memory allows.
    """
    first = min(work, USUAL_WORK)
    yield from ((0, share) for share in (first // 80, first // 16, first) if share)
    for kept, left in enumerate(range(work - first, 0, -_WIDEST)):
        yield kept, min(left, _WIDEST)
