# cython: language_level=3, annotation_typing=False, boundscheck=False, wraparound=False
# cython: cdivision=True, initializedcheck=False
"""A simulated player, who sees every card but thinks only a few moves ahead.

This is plain Python, which player.pxd lets Cython compile. It uses whole numbers and its own random
numbers, so it plays the same games on any machine, compiled or not. A change to how it plays
changes the level of some deals.

A card is its index in `DECK`. A card's *wait* is how many other cards a foundation must take before
it: 0 if it can go home now.
"""

from heapq import heappop, heappush
from itertools import product
from typing import Any

from freecell.engine.cards import DECK, Card
from freecell.engine.foundations import Future
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables

_NUMBERS = {card: number for number, card in enumerate(DECK)}
CARDS = 52
#: The last card of an empty column or cell.
NO_CARD = 52
#: The wait of a card that no foundation will take.
NEVER = 255
NOWHERE = -1

# The cost of a position, for each card that...
NOT_HOME = 46
IN_A_CELL = 50
HOLDS_A_COLUMN = 52  # is the first of a column
LOOSE = 25  # lies on a card that does not take it
BLOCKS = 18  # lies above a card that goes home sooner
# What a move adds to that cost.
STEP = 12
SPLITS_A_RUN = 80
COVERS_WANTED = 24  # it covers a card that can go home
CRAMPS = 170  # in full if no cell or column is left free, by half if one is, and so on
# What a move takes off it.
FREES_WANTED = 140  # in full if a card that can go home is uncovered, by half if one is left on it
DIGGING_DEPTH = 4  # and so on, for this many cards down
FREES_MOVABLE = 46  # the card that it uncovers can go to another column
LEAVES_A_CELL = 34
#: The player misjudges each move by a random amount below this.
MISJUDGEMENT = 100

# A candidate move is packed into one number, so that a heap sorts it quickly. From the top: its
# cost, the index of the position that it is made in, its source, its target and its count.
COST_UNIT = 0x100_0000_0000  # no shift, since a cost may be below zero
POSITION_SHIFT = 20
SOURCE_SHIFT = 14
TARGET_SHIFT = 8
POSITION_MASK = 0xFFFFF
PLACE_MASK = 0x3F
COUNT_MASK = 0xFF

#: The cards of each column as bytes, those of each cell, and then each `Foundation`.
#: A move's source and target are indexes into it.
Layout = list[Any]


class Foundation:
    """The engine's `Future` of a foundation, with numbers for cards."""

    def __init__(self, after: dict[int, "Foundation"]) -> None:
        #: The cards that it takes now, each with what it then becomes.
        self.after = after
        waits = [NEVER] * CARDS
        for later in set(after.values()):
            for card, wait in enumerate(later.waits):
                waits[card] = min(waits[card], wait + 1)
        for card in after:
            waits[card] = 0
        self.waits: bytes = bytes(waits)


def _numbered(cards: tuple[Card, ...] | frozenset[Card]) -> bytes:
    return bytes([_NUMBERS[card] for card in cards])


class Player:
    """Plays games under one set of rules. Not for two threads at once."""

    def __init__(self, rules: RuleTables) -> None:
        """`rules` are those for one base rank. Their answers are copied into flat tables."""
        self._homes = rules.homes
        self._foundations: dict[Future, Foundation] = {}
        self._columns = rules.columns
        #: The number of columns and cells, and so the index of a layout's first foundation.
        self._places = rules.columns + rules.cells

        builds = [rules.can_build(card, onto) for onto, card in product(DECK, DECK)]
        fills = [rules.can_fill_empty_column(card) for card in DECK]
        self._fits = bytes(builds + fills)
        self._builds_on = [_numbered(rules.takes(onto)) for onto in DECK]
        cells = range(rules.cells)
        takes = [rules.can_fill_cell(card, cell) for cell, card in product(cells, DECK)]
        self._cell_takes = bytes(takes)
        self._cell_is_open = bytes([cell in rules.open_cells for cell in cells])
        spaces = product(range(rules.cells + 1), range(rules.columns + 1), (False, True))
        self._run_limits = bytes([min(rules.sequence_limit(*space), 255) for space in spaces])

        # Of the position being looked at.
        self._waits = bytearray(CARDS)
        self._last_cards = bytearray(self._places)
        self._cards_left = self._empty_columns = self._free_cells = 0
        # Of the game being played.
        self._opening_waits = bytearray(CARDS)
        self._candidates: list[int] = []
        self._unused_cells = self._random_state = 0
        self.positions_seen = 0
        #: Whether the game ended with no move left to try.
        self.stuck = False

    def lay_out(self, position: Position) -> Layout:
        """A position in the form that `play` takes."""
        places = position.column_names + position.cell_names
        layout: Layout = [_numbered(position.cards_at(place)) for place in places]
        for future in self._homes.futures(position.foundations):
            layout.append(self._foundation(future))
        return layout

    def _foundation(self, future: Future) -> Foundation:
        if future not in self._foundations:
            after = {}
            for card, later in future.after.items():
                after[_NUMBERS[card]] = self._foundation(later)
            self._foundations[future] = Foundation(after)
        return self._foundations[future]

    def play(self, start: Layout, sight: int, patience: int, unused_cells: int, seed: int) -> int:
        """Play one game, and return the fewest cards that were left: 0 for a win.

        The player always tries the cheapest move that it has seen, but can go back only `sight`
        moves from the furthest point reached. It gives up after `patience` positions with no
        progress. It does without `unused_cells` of the cells.
        """
        self._begin_game(start, unused_cells, seed)
        seen = set()
        visited: list[tuple[Layout, int]] = []
        layout = list(start)
        depth = least_depth = 0
        lowest_cost = fewest_left = 1 << 30
        give_up_at = patience
        while self.positions_seen < give_up_at and fewest_left > 0:
            self._send_obvious_cards_home(layout)
            key = frozenset(layout[: self._columns]), frozenset(layout[self._columns :])
            if key not in seen:
                seen.add(key)
                self._count_cards_and_space(layout)
                cost = self._position_cost(layout)
                self._consider_moves(layout, cost + STEP * depth)
                visited.append((layout, depth))
                self.positions_seen += 1
                least_depth = max(least_depth, depth - sight)
                fewest_left = min(fewest_left, self._cards_left)
                if cost < lowest_cost:
                    lowest_cost = cost
                    give_up_at = self.positions_seen + patience

            # Take the cheapest candidate whose position is not too far back.
            depth = -1
            while self._candidates and depth < least_depth:
                candidate = heappop(self._candidates)
                layout, depth = visited[(candidate >> POSITION_SHIFT) & POSITION_MASK]
            if depth < least_depth:
                self.stuck = True
                break

            source = (candidate >> SOURCE_SHIFT) & PLACE_MASK
            target = (candidate >> TARGET_SHIFT) & PLACE_MASK
            layout = list(layout)
            self._move(layout, source, target, candidate & COUNT_MASK)
            depth += 1
        return fewest_left

    def _begin_game(self, start: Layout, unused_cells: int, seed: int) -> None:
        self._unused_cells = unused_cells
        self._random_state = seed
        self._candidates = []
        self.positions_seen = 0
        self.stuck = False
        self._count_waits(start)
        self._opening_waits[:] = self._waits

    def _move(self, layout: Layout, source: int, target: int, count: int) -> None:
        cards = layout[source]
        start = len(cards) - count
        layout[source] = cards[:start]
        if target < self._places:
            layout[target] += cards[start:]
        else:
            foundation = layout[target]
            layout[target] = foundation.after[cards[start]]

    def _count_waits(self, layout: Layout) -> None:
        for card in range(CARDS):
            self._waits[card] = NEVER
        for target in range(self._places, len(layout)):
            foundation = layout[target]
            for card in range(CARDS):
                self._waits[card] = min(self._waits[card], foundation.waits[card])

    def _send_obvious_cards_home(self, layout: Layout) -> None:
        """A habit, which may lose a game. It leaves `_waits` and `_last_cards` up to date."""
        self._count_waits(layout)
        source = 0
        while source < self._places:
            cards = layout[source]
            card = cards[len(cards) - 1] if cards else NO_CARD
            self._last_cards[source] = card
            target = self._obvious_foundation(layout, card)
            if target == NOWHERE:
                source += 1
            else:
                self._move(layout, source, target, 1)
                self._count_waits(layout)
                source = 0

    def _obvious_foundation(self, layout: Layout, card: int) -> int:
        """A foundation that takes only this card, if all that could lie on it is soon home."""
        if card == NO_CARD or self._waits[card] > 0:
            return NOWHERE
        others = self._builds_on[card]
        for other in others:
            if 1 < self._waits[other] < NEVER:
                return NOWHERE
        for target in range(self._places, len(layout)):
            foundation = layout[target]
            if foundation.waits[card] == 0 and len(foundation.after) == 1:
                return target
        return NOWHERE

    def _count_cards_and_space(self, layout: Layout) -> None:
        self._cards_left = self._empty_columns = 0
        self._free_cells = -self._unused_cells
        for place in range(self._places):
            cards = layout[place]
            if cards:
                self._cards_left += len(cards)
            elif place < self._columns:
                self._empty_columns += 1
            elif self._cell_is_open[place - self._columns]:
                self._free_cells += 1

    def _position_cost(self, layout: Layout) -> int:
        cost = 0
        for place in range(self._places):
            cards = layout[place]
            if place < self._columns:
                cost += self._cards_cost(cards, 0, cards, 0)
            elif cards:
                cost += NOT_HOME + IN_A_CELL
        return cost

    def _cards_cost(self, cards: bytes, start: int, column: bytes, height: int) -> int:
        """What `cards[start:]` would cost if they lay on `column[:height]`."""
        onto = NO_CARD
        soonest = NEVER
        for index in range(height):
            onto = column[index]
            soonest = min(soonest, self._opening_waits[onto])
        cost = 0
        for index in range(start, len(cards)):
            card = cards[index]
            cost += NOT_HOME
            if self._opening_waits[card] > soonest:
                cost += BLOCKS
            if onto == NO_CARD:
                cost += HOLDS_A_COLUMN
            elif not self._can_lie_on(card, onto):
                cost += LOOSE
            onto = card
            soonest = min(soonest, self._opening_waits[card])
        return cost

    def _can_lie_on(self, card: int, onto: int) -> int:
        """`onto` is `NO_CARD` for an empty column."""
        return self._fits[onto * CARDS + card]

    def _consider_moves(self, layout: Layout, cost: int) -> None:
        """Add the moves of each card in a cell, and of each run that ends a column."""
        for source in range(self._places):
            cards = layout[source]
            for start in range(len(cards) - 1, -1, -1):
                if source < self._columns:
                    gain = self._cards_cost(cards, start, cards, start)
                    gain += self._promise_of_lifting(cards, start)
                else:
                    gain = NOT_HOME + IN_A_CELL + LEAVES_A_CELL
                self._consider_targets(layout, source, start, cost - gain)
                if start == 0 or not self._can_lie_on(cards[start], cards[start - 1]):
                    break

    def _promise_of_lifting(self, cards: bytes, start: int) -> int:
        """What speaks for lifting `cards[start:]` off their column, wherever they may go."""
        if start == 0:
            return 0
        uncovered = cards[start - 1]
        promise = 0
        if self._can_lie_on(cards[start], uncovered):
            promise -= SPLITS_A_RUN
        for depth in range(min(start, DIGGING_DEPTH)):
            card = cards[start - 1 - depth]
            if self._waits[card] == 0:
                promise += FREES_WANTED // (depth + 1)
                break
        for column in range(self._columns):
            card = self._last_cards[column]
            if card != NO_CARD and self._can_lie_on(uncovered, card):
                return promise + FREES_MOVABLE
        return promise

    def _consider_targets(self, layout: Layout, source: int, start: int, cost: int) -> None:
        """Add the moves of a place's cards from `start` on. `cost` is without those cards."""
        cards = layout[source]
        card = cards[start]
        count = len(cards) - start
        # The cells and columns that are free once the cards are lifted.
        room = self._free_cells + self._empty_columns
        if start == 0:
            room += 1
        self._consider_columns(layout, source, start, cost, room)
        if count == 1:
            self._consider_a_cell(source, card, cost, room)
            self._consider_foundations(layout, source, card, cost, room)

    def _consider_columns(
        self, layout: Layout, source: int, start: int, cost: int, room: int
    ) -> None:
        cards = layout[source]
        card = cards[start]
        count = len(cards) - start
        # One empty column stands for all, and a whole column gains nothing by going there.
        try_empty = source >= self._columns or start > 0
        for target in range(self._columns):
            onto = self._last_cards[target]
            to_empty = onto == NO_CARD
            if not self._can_lie_on(card, onto) or target == source:
                continue
            if (to_empty and not try_empty) or count > self._run_limit(to_empty):
                continue
            column = layout[target]
            added = self._cards_cost(cards, start, column, len(column))
            if to_empty:
                try_empty = False
                self._add_candidate(cost + added, room - 1, source, target, count)
            else:
                if self._waits[onto] == 0:
                    added += COVERS_WANTED
                self._add_candidate(cost + added, room, source, target, count)

    def _consider_a_cell(self, source: int, card: int, cost: int, room: int) -> None:
        """The first empty cell that takes the card stands for all."""
        if source >= self._columns or (self._unused_cells > 0 and self._free_cells <= 0):
            return
        for target in range(self._columns, self._places):
            allowed = self._cell_takes[(target - self._columns) * CARDS + card]
            if allowed and self._last_cards[target] == NO_CARD:
                self._add_candidate(cost + NOT_HOME + IN_A_CELL, room - 1, source, target, 1)
                return

    def _consider_foundations(
        self, layout: Layout, source: int, card: int, cost: int, room: int
    ) -> None:
        if self._waits[card] > 0:
            return
        for target in range(self._places, len(layout)):
            foundation = layout[target]
            if foundation.waits[card] == 0:
                self._add_candidate(cost, room, source, target, 1)

    def _run_limit(self, to_empty: bool) -> int:
        space = max(self._free_cells, 0) * (self._columns + 1) + self._empty_columns
        return self._run_limits[2 * space + to_empty]

    def _add_candidate(self, cost: int, room: int, source: int, target: int, count: int) -> None:
        """Note a move in the position being looked at. It leaves `room` cells and columns free."""
        cost += CRAMPS // (1 + max(room, 0)) + self._random_below(MISJUDGEMENT)
        candidate = cost * COST_UNIT
        candidate += self.positions_seen << POSITION_SHIFT
        candidate += (source << SOURCE_SHIFT) + (target << TARGET_SHIFT) + count
        heappush(self._candidates, candidate)

    def _random_below(self, limit: int) -> int:
        """A linear congruential generator, which gives the same numbers in C and in Python."""
        self._random_state = (self._random_state * 1103515245 + 12345) & 0x7FFFFFFF
        return (self._random_state >> 16) % limit
