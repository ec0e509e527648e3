"""The plain search's positions and moves: the engine's rules again, on numbers, for speed."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from freecell.engine.position import CELL_NAMES, COLUMN_NAMES
from freecell.solver.encoding import (
    EVERY_CARD,
    FIRST_CELL,
    FIRST_PILE,
    NO_CARD,
    EncodedFuture,
    EncodedRules,
    Step,
)

_PLACE_NAMES = (*COLUMN_NAMES, *CELL_NAMES)
_VACANT = bytes([NO_CARD])
_SAFE_SETS_REMEMBERED = 2**12


class State(NamedTuple):
    """A position, in the form of a `Start`."""

    columns: tuple[bytes, ...]
    cells: bytes
    piles: tuple[int, ...]

    @property
    def won(self) -> bool:
        return not any(self.columns) and not self.cells.strip(_VACANT)


class PlainMoves:
    """Lists and makes moves under one set of rules.

    With `keep_order`, no two columns or cells count as alike, and cards go home unasked in the
    engine's own order. forced_order.py says when that is needed.
    """

    def __init__(
        self, rules: EncodedRules, futures: Sequence[EncodedFuture], keep_order: bool = False
    ) -> None:
        self._keep_order = keep_order
        self._rules = rules
        self._futures = futures
        self._cells_are_alike = len(set(rules.cells)) <= 1
        self._safe_sets: dict[tuple[tuple[int, ...], bytes], dict[int, int]] = {}

    def key(self, state: State) -> Hashable:
        """The same for every order of the columns, and of cells and piles that are alike."""
        if self._keep_order:
            return state
        if self._cells_are_alike:
            cells = bytes(sorted(state.cells))
        else:
            by_kind = sorted(zip(self._rules.cells, state.cells, strict=True))
            cells = bytes(card for _, card in by_kind)
        # One string for all the cards takes far less memory than a tuple of them.
        cards = _VACANT.join([*sorted(state.columns), cells])
        return (cards, *sorted(state.piles))

    def legal_steps(self, state: State) -> Iterator[Step]:
        """Every legal move, but to only one of several vacant places that are alike."""
        rules = self._rules
        free_cells = 0
        vacant_cells = {}  # one of each kind
        for cell in reversed(range(len(state.cells))):
            if state.cells[cell] == NO_CARD:
                vacant_cells[cell if self._keep_order else rules.cells[cell]] = cell
                free_cells += rules.cells[cell] == EVERY_CARD
        empty = [place for place, column in enumerate(state.columns) if not column]
        empty_columns = len(empty)
        empty_targets = empty if self._keep_order else empty[:1]
        limit = rules.limits[False][free_cells][empty_columns]
        limit_to_empty = rules.limits[True][free_cells][empty_columns]

        for source, count, card in self._movable(state):
            if count == 1:
                for cell in vacant_cells.values():
                    if rules.cells[cell] >> card & 1:
                        yield source, 1, FIRST_CELL + cell
                for target, pile in enumerate(state.piles, FIRST_PILE):
                    if card in self._futures[pile].after:
                        yield source, 1, target
            if count <= limit:
                for target, column in enumerate(state.columns):
                    if column and rules.takes[column[-1]] >> card & 1 and target != source:
                        yield source, count, target
            if rules.fills >> card & 1 and count <= limit_to_empty:
                for target in empty_targets:
                    yield source, count, target

    def _movable(self, state: State) -> Iterator[tuple[int, int, int]]:
        """Each card in a cell, and each run that ends a column: its place, length and head."""
        for place, card in enumerate(state.cells, FIRST_CELL):
            if card != NO_CARD:
                yield place, 1, card
        for place, column in enumerate(state.columns):
            for count in range(1, len(column) + 1):
                card = column[-count]
                yield place, count, card
                if count < len(column) and not self._rules.takes[column[-count - 1]] >> card & 1:
                    break

    def apply(self, state: State, step: Step) -> State:
        """The position after a legal move."""
        source, count, target = step
        columns = list(state.columns)
        cells = bytearray(state.cells)
        piles = list(state.piles)
        if source < FIRST_CELL:
            moved = columns[source][-count:]
            columns[source] = columns[source][:-count]
        else:
            moved = bytes([cells[source - FIRST_CELL]])
            cells[source - FIRST_CELL] = NO_CARD
        if target < FIRST_CELL:
            columns[target] += moved
        elif target < FIRST_PILE:
            cells[target - FIRST_CELL] = moved[0]
        else:
            pile = target - FIRST_PILE
            piles[pile] = self._futures[piles[pile]].after[moved[0]]
        return State(tuple(columns), bytes(cells), tuple(piles))

    def auto_play(self, state: State) -> tuple[State, list[Step]]:
        """Send home the cards that go unasked. Returns the position then, and the moves."""
        steps: list[Step] = []
        while True:
            step = self._safe_step(state)
            if step is None:
                return state, steps
            steps.append(step)
            state = self.apply(state, step)

    def _safe_step(self, state: State) -> Step | None:
        wanted = 0
        for pile in state.piles:
            wanted |= self._futures[pile].takes
        exposed = [(place, column[-1]) for place, column in enumerate(state.columns) if column]
        exposed += enumerate(state.cells, FIRST_CELL)
        ready = [(place, card) for place, card in exposed if wanted >> card & 1]
        if not ready:
            return None
        if self._keep_order:
            ready.sort(key=lambda each: (each[1], _PLACE_NAMES[each[0]]))

        left = bytes(sorted(b"".join(state.columns) + state.cells.replace(_VACANT, b"")))
        if len(self._safe_sets) > _SAFE_SETS_REMEMBERED:
            self._safe_sets.clear()
        if (state.piles, left) not in self._safe_sets:
            self._safe_sets[state.piles, left] = self._safe_cards(state.piles, left)
        safe = self._safe_sets[state.piles, left]
        for place, card in ready:
            if card in safe:
                return place, 1, FIRST_PILE + safe[card]
        return None

    def _safe_cards(self, piles: tuple[int, ...], left: bytes) -> dict[int, int]:
        """The engine's `safe_cards`, each with its pile. `left` are the cards that are not home."""
        safe = self._certain_cards(piles, left)
        while True:
            staying = ~EVERY_CARD
            for card in set(left).difference(safe):
                staying |= 1 << card
            needed = [card for card in safe if self._rules.waits_for[card] & staying]
            if not needed:
                return safe
            for card in needed:
                del safe[card]

    def _certain_cards(self, piles: tuple[int, ...], left: bytes) -> dict[int, int]:
        """The engine's `certain_cards`, each with its pile."""
        if sum(self._futures[pile].room for pile in piles) != len(left):
            return {}
        certain = {}
        for index, pile in enumerate(piles):
            future = self._futures[pile]
            alike_piles = piles.count(pile)
            open_places = alike_piles if alike_piles > 1 else future.places
            if sum(left.count(card) for card in future.after) != open_places:
                continue
            for card in future.after:
                rivals = [other for other in set(piles) if card in self._futures[other].after]
                if card in left and len(rivals) == 1:
                    certain[card] = index
        return certain
