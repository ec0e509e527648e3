"""A set of deal numbers in which millions in a row take next to no room."""

from bisect import bisect_right
from collections.abc import Iterator

#: Each block of so many deals has its own list, so that adding deals in any order stays quick.
_BLOCK = 2**16


class DealSet:
    """Deals kept as ranges.

    A block's ranges lie in one sorted list of edges: start, stop, start, stop, and so on. A deal
    is in the set if an odd number of edges are at or below it.
    """

    def __init__(self) -> None:
        self._edges_by_block: dict[int, list[int]] = {}

    def __bool__(self) -> bool:
        return bool(self._edges_by_block)

    def __contains__(self, deal: int) -> bool:
        edges = self._edges_by_block.get(deal // _BLOCK)
        return edges is not None and bisect_right(edges, deal) % 2 == 1

    def add(self, deal: int) -> bool:
        """Add a deal. Returns False if it was there already."""
        edges = self._edges_by_block.setdefault(deal // _BLOCK, [])
        if edges and edges[-1] == deal:  # deals mostly come in order
            edges[-1] = deal + 1
            return True

        place = bisect_right(edges, deal)
        if place % 2 == 1:
            return False
        touches_previous = place > 0 and edges[place - 1] == deal
        touches_next = place < len(edges) and edges[place] == deal + 1
        if touches_previous and touches_next:
            del edges[place - 1 : place + 1]  # the two ranges become one
        elif touches_previous:
            edges[place - 1] = deal + 1
        elif touches_next:
            edges[place] = deal
        else:
            edges[place:place] = [deal, deal + 1]
        return True

    def gaps(self, deals: range) -> Iterator[range]:
        """The parts of a range that are not in the set."""
        start = deals.start
        while start < deals.stop:
            block = start // _BLOCK
            edges = self._edges_by_block.get(block, [])
            place = bisect_right(edges, start)
            next_edge = edges[place] if place < len(edges) else (block + 1) * _BLOCK
            stop = min(next_edge, deals.stop)
            if place % 2 == 0:
                yield range(start, stop)
            start = stop
