"""A best-first search in plain Python: for machines with no compiler, and to check the kernels.

It tries every legal move and prunes only by safe auto-play, so it shares none of the kernels'
reasoning about which moves may be left out. plain_moves.py has its positions and moves.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK, Rank
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver.encoding import (
    NO_CARD,
    EncodedRules,
    PositionEncoder,
    Start,
    Step,
    encode_rules,
)
from freecell.solver.outcome import Poll, SearchStatus
from freecell.solver.plain_moves import PlainMoves, State
from freecell.solver.table_limits import LimitReached, TableLimits

_BYTES_PER_STATE = 900  # tracemalloc shows about 700; long columns and a long queue add more
_POSITIONS_PER_POLL = 16
_POSITIONS_PER_TURN = 150
_COLUMNS_REMEMBERED = 2**12
_LATEST = len(Rank) - 1


class _Weights(NamedTuple):
    """What each thing adds to the cost of a position."""

    #: A card in a column.
    card: int
    #: A card that lies on one which does not take it.
    gap: int
    #: A card that lies above one which goes home sooner.
    blocking: int
    #: A column that is not empty.
    column: int
    #: How soon the first card of a column goes home.
    low_base: int
    #: A card in a cell.
    cell: int
    #: A move made so far.
    step: int


# Searches with these weights take turns, and share the positions seen. One alone gets lost.
_WEIGHTS = (
    _Weights(card=3, gap=6, blocking=4, column=8, low_base=0, cell=11, step=1),
    _Weights(card=6, gap=14, blocking=4, column=6, low_base=2, cell=24, step=3),
    _Weights(card=8, gap=6, blocking=10, column=4, low_base=1, cell=18, step=2),
)


class _Node(NamedTuple):
    """A position, and how the search came to it."""

    state: State
    parent: "_Node | None"
    #: The move from the parent, and the moves home that followed it.
    steps: list[Step]
    depth: int


class _Queue:
    """The positions that one search has yet to expand, cheapest first."""

    def __init__(self, weights: _Weights, rules: EncodedRules, lateness: Sequence[int]) -> None:
        self._weights = weights
        self._rules = rules
        self._lateness = lateness
        self._column_costs: dict[bytes, int] = {}
        self._heap: list[tuple[int, int, _Node]] = []

    def __bool__(self) -> bool:
        return bool(self._heap)

    def push(self, cost: int, number: int, node: _Node) -> None:
        """Of nodes that cost the same, the one with the highest `number` comes out first."""
        heappush(self._heap, (cost, -number, node))

    def pop(self) -> _Node:
        return heappop(self._heap)[-1]

    def cost(self, state: State, depth: int) -> int:
        """A guess at how far a position is from a win."""
        if len(self._column_costs) > _COLUMNS_REMEMBERED:
            self._column_costs.clear()
        cost = self._weights.step * depth - self._weights.cell * state.cells.count(NO_CARD)
        for column in state.columns:
            if column not in self._column_costs:
                self._column_costs[column] = self._column_cost(column)
            cost += self._column_costs[column]
        return cost

    def _column_cost(self, column: bytes) -> int:
        if not column:
            return 0
        weights = self._weights
        earliest = self._lateness[column[0]]
        cost = weights.column + weights.card * len(column) + weights.low_base * (_LATEST - earliest)
        for below, card in pairwise(column):
            if not self._rules.takes[below] >> card & 1:
                cost += weights.gap
            if self._lateness[card] > earliest:
                cost += weights.blocking
            earliest = min(earliest, self._lateness[card])
        return cost


class PlainSearcher:
    """A `searchers.Searcher` that needs no compiled code. For `keep_order`, see `PlainMoves`."""

    def __init__(
        self, rules: RuleTables, autoplay: Autoplay = Autoplay.OFF, keep_order: bool = False
    ) -> None:
        self._keep_order = keep_order
        self._rules = encode_rules(rules, autoplay)
        self._encoder = PositionEncoder(rules)
        self._win: _Node | None = None

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        limits = TableLimits(max_bytes, poll)
        try:
            start = self._encoder.encode(position, limits)
            return self._search(start, max_positions, limits.bytes_left(len(start.futures)), poll)
        except LimitReached as reached:
            return reached.status, 0
        except MemoryError:
            return SearchStatus.NO_MEMORY, 0

    def line(self, position: Position) -> list[Step]:
        steps: list[Step] = []
        node = self._win
        while node is not None:
            steps = node.steps + steps
            node = node.parent
        return steps

    def _search(
        self, start: Start, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        moves = PlainMoves(self._rules, start.futures, self._keep_order)
        state, sent_home = moves.auto_play(State(start.columns, start.cells, start.piles))
        root = _Node(state, None, sent_home, depth=0)
        seen = {moves.key(root.state)}

        lateness = _lateness(self._rules, start)
        queues = [_Queue(weights, self._rules, lateness) for weights in _WEIGHTS]
        for queue in queues:
            queue.push(0, 0, root)

        expanded = 0
        while any(queues):
            busy = [queue for queue in queues if queue]
            queue = busy[expanded // _POSITIONS_PER_TURN % len(busy)]
            node = queue.pop()
            if node.state.won:
                self._win = node
                return SearchStatus.WON, expanded
            if expanded >= max_positions:
                return SearchStatus.POSITIONS, expanded
            if len(seen) * _BYTES_PER_STATE > max_bytes:
                return SearchStatus.MEMORY, expanded
            if expanded % _POSITIONS_PER_POLL == 0 and poll(expanded):
                return SearchStatus.INTERRUPTED, expanded
            expanded += 1

            # Every search gets the root's children, so that each has somewhere to start.
            receivers = queues if node is root else [queue]
            for step in moves.legal_steps(node.state):
                state, sent_home = moves.auto_play(moves.apply(node.state, step))
                key = moves.key(state)
                if key in seen:
                    continue
                seen.add(key)
                child = _Node(state, node, [step, *sent_home], node.depth + 1)
                cost = queue.cost(state, node.depth)
                for receiver in receivers:
                    receiver.push(cost, len(seen), child)
        return SearchStatus.EXHAUSTED, expanded


def _lateness(rules: EncodedRules, start: Start) -> list[int]:
    """For each card, how late it can first go home, on a scale from 0 to `_LATEST`."""
    lateness = [_LATEST] * len(DECK)
    full_pile = rules.decks * len(DECK) / len(start.piles)
    reached = set(start.piles)
    # A future comes after those that it leads to, so one pass downwards meets them all.
    for number in range(max(start.piles), -1, -1):
        if number not in reached:
            continue
        future = start.futures[number]
        height = max(0, int(len(Rank) - len(Rank) * future.room / full_pile))
        for card, later in future.after.items():
            reached.add(later)
            lateness[card] = min(lateness[card], height)
    return lateness
