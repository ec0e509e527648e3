"""A best-first search in plain Python: for machines with no compiler, and to check the kernel.

It tries every legal move and prunes only by safe auto-play, so it shares none of the kernel's
reasoning about which moves may be left out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from freecell.engine.cards import DECK
from freecell.engine.deals import deal_table, shuffled_deck
from freecell.solver.encoding import (
    CELL,
    HOME,
    POSITION_BYTES,
    TABLE,
    Step,
    Tables,
    decode_piles,
    encode_position,
)
from freecell.solver.outcome import Ending, Poll

#: The non-empty columns, sorted; the cells' cards, sorted; and the mask of the cards at home.
State = tuple[tuple[bytes, ...], bytes, int]

_ALL = (1 << len(DECK)) - 1
_BYTES_PER_STATE = 600  # tracemalloc shows about 400; long columns and a long queue add more
_POLL_EVERY = 16
_TURN = 150


class _Weights(NamedTuple):
    """The cost of a card in a column, of one that is not built, and so on."""

    card: int
    gap: int
    blocking: int
    column: int
    low_base: int
    cell: int
    step: int


# Searches with these weights take turns, and share the positions seen. One alone gets lost.
_TEAM = (
    _Weights(card=3, gap=6, blocking=4, column=8, low_base=0, cell=11, step=1),
    _Weights(card=6, gap=14, blocking=4, column=6, low_base=2, cell=24, step=3),
    _Weights(card=8, gap=6, blocking=10, column=4, low_base=1, cell=18, step=2),
)


class PlainSearcher:
    """The kernel's `Searcher`, slowly."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._column_costs = [lru_cache(2**12)(partial(self._column_cost, w)) for w in _TEAM]

    def solve(
        self, start: bytes, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int, list[Step]]:
        root, opening = self._settle(_decode(start))
        parents: dict[State, tuple[State, Step] | None] = {root: None}
        queues = [[(0, 0, 0, root)] for _ in _TEAM]
        expanded = 0
        while waiting := [member for member, queue in enumerate(queues) if queue]:
            member = waiting[expanded // _TURN % len(waiting)]
            _, _, depth, state = heappop(queues[member])
            if state[2] == _ALL:
                return Ending.WON, expanded, opening + self._line_to(state, parents)
            if expanded >= max_positions:
                return Ending.POSITIONS, expanded, []
            if len(parents) * _BYTES_PER_STATE > max_bytes:
                return Ending.MEMORY, expanded, []
            if expanded % _POLL_EVERY == 0 and poll(expanded):
                return Ending.INTERRUPTED, expanded, []
            expanded += 1
            weights, column_cost = _TEAM[member], self._column_costs[member]
            for step in self._steps(state):
                child, _ = self._settle(_apply(state, step))
                if child not in parents:
                    parents[child] = state, step
                    cost = sum(map(column_cost, child[0])) + weights.cell * len(child[1])
                    entry = cost + weights.step * depth, -len(parents), depth + 1, child
                    heappush(queues[member], entry)
                    if state is root:  # every member starts from here
                        for queue in queues[1:]:
                            heappush(queue, entry)
        return Ending.EXHAUSTED, expanded, []

    def deal(self, numbers: Sequence[int], cards_in_cells: int) -> bytes:
        table = self._tables.columns, self._tables.cells, cards_in_cells
        return b"".join(encode_position(deal_table(shuffled_deck(n), *table)) for n in numbers)

    def judge(
        self, starts: bytes, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[bytes, Sequence[int]]:
        endings, counts = bytearray(), []
        for at in range(0, len(starts), POSITION_BYTES):
            start = starts[at : at + POSITION_BYTES]
            ending, positions, _ = self.solve(start, max_positions, max_bytes, poll)
            if ending == Ending.INTERRUPTED:
                break
            endings.append(ending)
            counts.append(positions)
        return bytes(endings), counts

    def shorten(
        self, start: bytes, steps: list[Step], work: int, max_bytes: int, poll: Poll
    ) -> list[Step]:
        """Shortening takes more positions than plain Python can try in a moment."""
        return steps

    def _line_to(self, state: State, parents: dict[State, tuple[State, Step] | None]) -> list[Step]:
        line: list[Step] = []
        while link := parents[state]:
            state, step = link
            line[:0] = [step, *self._settle(_apply(state, step))[1]]
        return line

    def _steps(self, state: State) -> Iterator[Step]:
        tables = self._tables
        columns, cells, home = state
        free, empty = tables.cells - len(cells), tables.columns - len(columns)
        movable = [(card, 1, False) for card in cells]
        for column in columns:
            if free:
                yield column[-1], CELL
            for count, card in enumerate(reversed(column), 1):
                movable.append((card, count, count == len(column)))
                if count < len(column) and not tables.takes[column[-count - 1]] >> card & 1:
                    break
        for card, count, whole_column in movable:
            if count == 1 and _next_cards(home) >> card & 1:
                yield card, HOME
            if count <= tables.limits[False][free][empty]:
                for column in columns:
                    if tables.takes[column[-1]] >> card & 1 and card not in column:
                        yield card, column[-1]
            fills = empty and not whole_column and tables.fills >> card & 1
            if fills and count <= tables.limits[True][free][empty]:
                yield card, TABLE

    def _settle(self, state: State) -> tuple[State, list[Step]]:
        """Send home the cards that go unasked."""
        steps: list[Step] = []
        while True:
            columns, cells, home = state
            going = _next_cards(home)
            ready = [card for card in (*cells, *(c[-1] for c in columns)) if going >> card & 1]
            while ready and (waiting := self._waiting(going, home)):
                going &= ~waiting
                ready = [card for card in ready if going >> card & 1]
            if not ready:
                return state, steps
            steps.append((ready[0], HOME))
            state = _apply(state, steps[-1])

    def _waiting(self, going: int, home: int) -> int:
        waiting, rest = 0, going
        while rest:
            card = rest.bit_length() - 1
            rest ^= 1 << card
            if self._tables.waits_for[card] & ~(home | going):
                waiting |= 1 << card
        return waiting

    def _column_cost(self, weights: _Weights, column: bytes) -> int:
        lowest = column[0] // 4
        cost = weights.column + weights.card * len(column) + weights.low_base * (12 - lowest)
        for below, card in pairwise(column):
            cost += weights.gap * (not self._tables.takes[below] >> card & 1)
            cost += weights.blocking * (card // 4 > lowest)
            lowest = min(lowest, card // 4)
        return cost


def _next_cards(home: int) -> int:
    return (home << 4 | 0b1111) & ~home & _ALL


def _decode(under: bytes) -> State:
    columns, in_cells, home = decode_piles(under)
    return tuple(sorted(map(bytes, columns))), bytes(in_cells), sum(1 << card for card in home)


def _apply(state: State, step: Step) -> State:
    (card, onto), (columns, cells, home) = step, state
    head = moved = bytes([card])
    changed = []
    for column in columns:
        kept, _, rest = column.partition(head)
        moved += rest
        changed.append(kept)
    if onto == TABLE:
        changed.append(moved)
    elif onto < TABLE:
        changed = [column + moved if onto in column else column for column in changed]
    cells = bytes(sorted([*cells, card])) if onto == CELL else cells.replace(head, b"")
    return tuple(sorted(filter(None, changed))), cells, home | (onto == HOME) << card
