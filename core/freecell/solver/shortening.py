"""How a kernel spends its work on a shorter line."""

from typing import TYPE_CHECKING

from freecell.solver.outcome import Poll

if TYPE_CHECKING:
    from freecell.solver._kernel import BaseSearcher


def shortest_steps(
    kernel: "BaseSearcher", work: int, max_bytes: int, poll: Poll
) -> list[tuple[int, ...]]:
    """The steps of the win that the kernel just found, made shorter with about so much `work`."""
    moves = kernel.winning_moves()
    # The work is shared out over a line's length, so a first rough pass widens the second.
    for share in (work // 20, work) if work else ():
        moves = kernel.shorten(moves, 0, 0, share, max_bytes, poll)
    return kernel.steps(moves)
