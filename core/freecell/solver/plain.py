"""A best-first search in plain Python: for machines with no compiler, and to check the kernels.

It tries every legal move and prunes only by safe auto-play, so it shares none of the kernels'
reasoning about which moves may be left out.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver.encoding import (
    EVERY_CARD,
    FIRST_CELL,
    FIRST_PILE,
    NO_CARD,
    EncodedFuture,
    PositionEncoder,
    Step,
    encode_rules,
)
from freecell.solver.outcome import Poll, SearchStatus

#: The columns, the cells and the foundations' futures, as in a `Start`.
State = tuple[tuple[bytes, ...], bytes, tuple[int, ...]]

_BYTES_PER_STATE = 900  # tracemalloc shows about 700; long columns and a long queue add more
_POLL_EVERY = 16
_TURN = 150
_VACANT = bytes([NO_CARD])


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


class _Node(NamedTuple):
    state: State
    parent: "_Node | None"
    steps: list[Step]


class PlainSearcher:
    def __init__(self, rules: RuleTables, autoplay: Autoplay = Autoplay.OFF) -> None:
        self._rules = encode_rules(rules, autoplay)
        self._encode = PositionEncoder(rules)
        self._alike_cells = len(set(self._rules.cells)) <= 1
        self._futures: Sequence[EncodedFuture] = ()
        self._win: _Node | None = None
        self._safe = lru_cache(2**12)(self._safe_cards)

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        columns, cells, piles, self._futures = self._encode(position)
        ranks = self._ranks(piles)
        costs = [lru_cache(2**12)(partial(self._column_cost, w, ranks)) for w in _TEAM]
        root = self._settled(None, (columns, cells, piles), [])
        try:
            return self._search(root, costs, max_positions, max_bytes, poll)
        except MemoryError:
            return SearchStatus.NO_MEMORY, 0

    def line(self, position: Position, work: int, max_bytes: int, poll: Poll) -> list[Step]:
        """Shortening takes more positions than plain Python can try in a moment."""
        steps: list[Step] = []
        node = self._win
        while node:
            steps[:0], node = node.steps, node.parent
        return steps

    def _search(
        self,
        root: _Node,
        costs: Sequence[Callable[[bytes], int]],
        max_positions: int,
        max_bytes: int,
        poll: Poll,
    ) -> tuple[int, int]:
        seen = {self._key(root.state)}
        queues = [[(0, 0, 0, root)] for _ in _TEAM]
        expanded = 0
        while waiting := [member for member, queue in enumerate(queues) if queue]:
            member = waiting[expanded // _TURN % len(waiting)]
            _, _, depth, node = heappop(queues[member])
            if not any(node.state[0]) and not node.state[1].strip(_VACANT):
                self._win = node
                return SearchStatus.WON, expanded
            if expanded >= max_positions:
                return SearchStatus.POSITIONS, expanded
            if len(seen) * _BYTES_PER_STATE > max_bytes:
                return SearchStatus.MEMORY, expanded
            if expanded % _POLL_EVERY == 0 and poll(expanded):
                return SearchStatus.INTERRUPTED, expanded
            expanded += 1
            weights = _TEAM[member]
            for step in self._steps(node.state):
                child = self._settled(node, self._apply(node.state, step), [step])
                if (key := self._key(child.state)) not in seen:
                    seen.add(key)
                    columns, cells, _ = child.state
                    cost = sum(map(costs[member], columns)) - weights.cell * cells.count(NO_CARD)
                    entry = cost + weights.step * depth, -len(seen), depth + 1, child
                    heappush(queues[member], entry)
                    if node is root:  # every member starts from here
                        for queue in queues[1:]:
                            heappush(queue, entry)
        return SearchStatus.EXHAUSTED, expanded

    def _key(self, state: State) -> object:
        """The same for every order of the columns, and of cells and piles that are alike."""
        columns, cells, piles = state
        held = bytes(sorted(cells)) if self._alike_cells else self._by_kind(cells)
        return _VACANT.join((*sorted(columns), held)), *sorted(piles)

    def _by_kind(self, cells: bytes) -> bytes:
        return bytes(card for _, card in sorted(zip(self._rules.cells, cells, strict=True)))

    def _steps(self, state: State) -> Iterator[Step]:
        rules = self._rules
        columns, cells, piles = state
        vacant = [cell for cell, card in enumerate(cells) if card == NO_CARD]
        free, empty = sum(rules.cells[cell] == EVERY_CARD for cell in vacant), columns.count(b"")
        kinds = {rules.cells[cell]: FIRST_CELL + cell for cell in vacant[::-1]}
        movable = [(at, 1, card) for at, card in enumerate(cells, FIRST_CELL) if card != NO_CARD]
        for at, column in enumerate(columns):
            for count, card in enumerate(reversed(column), 1):
                movable.append((at, count, card))
                if count < len(column) and not rules.takes[column[-count - 1]] >> card & 1:
                    break
        for source, count, card in movable:
            if count == 1:
                yield from ((source, 1, cell) for takes, cell in kinds.items() if takes >> card & 1)
                for pile, future in enumerate(piles, FIRST_PILE):
                    if card in self._futures[future].after:
                        yield source, 1, pile
            if count <= rules.limits[False][free][empty]:
                for target, column in enumerate(columns):
                    if column and rules.takes[column[-1]] >> card & 1 and target != source:
                        yield source, count, target
            if empty and rules.fills >> card & 1 and count <= rules.limits[True][free][empty]:
                yield source, count, columns.index(b"")

    def _apply(self, state: State, step: Step) -> State:
        source, count, target = step
        columns, cells, piles = list(state[0]), bytearray(state[1]), list(state[2])
        if source < FIRST_CELL:
            moved, columns[source] = columns[source][-count:], columns[source][:-count]
        else:
            moved, cells[source - FIRST_CELL] = bytes([cells[source - FIRST_CELL]]), NO_CARD
        if target < FIRST_CELL:
            columns[target] += moved
        elif target < FIRST_PILE:
            cells[target - FIRST_CELL] = moved[0]
        else:
            piles[target - FIRST_PILE] = self._futures[piles[target - FIRST_PILE]].after[moved[0]]
        return tuple(columns), bytes(cells), tuple(piles)

    def _settled(self, parent: _Node | None, state: State, steps: list[Step]) -> _Node:
        """Send home the cards that go unasked."""
        while True:
            columns, cells, piles = state
            wanted = {card: at for at, f in enumerate(piles) for card in self._futures[f].after}
            tops = ((at, column[-1]) for at, column in enumerate(columns) if column)
            ready = [top for top in (*tops, *enumerate(cells, FIRST_CELL)) if top[1] in wanted]
            if ready:
                left = bytes(sorted(b"".join(columns) + cells.replace(_VACANT, b"")))
                safe = self._safe(piles, left)
                ready = [(at, card) for at, card in ready if card in safe]
            if not ready:
                return _Node(state, parent, steps)
            steps.append((ready[0][0], 1, FIRST_PILE + safe[ready[0][1]]))
            state = self._apply(state, steps[-1])

    def _safe_cards(self, piles: tuple[int, ...], left: bytes) -> dict[int, int]:
        """autoplay.py's safe set, with the pile for each card."""
        futures = [self._futures[pile] for pile in piles]
        if sum(future.room for future in futures) != len(left):
            return {}
        going: dict[int, int] = {}
        for at, future in enumerate(futures):
            alike = piles.count(piles[at])
            if sum(map(left.count, future.after)) == (alike if alike > 1 else future.places):
                going |= {card: at for card in future.after if card in left}
        for card in list(going):
            if sum(card in self._futures[pile].after for pile in set(piles)) > 1:
                del going[card]
        while True:
            away = ~EVERY_CARD | sum([1 << card for card in set(left) - set(going)])
            staying = [card for card in going if self._rules.waits_for[card] & away]
            if not staying:
                return going
            del going[staying[0]]

    def _ranks(self, piles: tuple[int, ...]) -> list[int]:
        """For each card, how late it can first go home, on a scale from 0 to 12."""
        ranks, reached = [12] * len(DECK), set(piles)
        share = self._rules.decks * len(DECK) / len(piles)
        for number in range(max(piles), -1, -1):
            future = self._futures[number]
            for card, later in future.after.items() if number in reached else ():
                reached.add(later)
                ranks[card] = min(ranks[card], max(0, int(13 - 13 * future.room / share)))
        return ranks

    def _column_cost(self, weights: _Weights, ranks: list[int], column: bytes) -> int:
        if not column:
            return 0
        lowest = ranks[column[0]]
        cost = weights.column + weights.card * len(column) + weights.low_base * (12 - lowest)
        for below, card in pairwise(column):
            cost += weights.gap * (not self._rules.takes[below] >> card & 1)
            cost += weights.blocking * (ranks[card] > lowest)
            lowest = min(lowest, ranks[card])
        return cost
