# cython: language_level=3, annotation_typing=False, boundscheck=False, wraparound=False
# cython: cdivision=True, initializedcheck=False
"""A simulated player, who sees every card but thinks only a few moves ahead.

This is plain Python, which player.pxd lets Cython compile. It uses whole numbers and its own dice,
so it plays the same games on any machine, compiled or not. A change to how it plays changes the
level of some deals.
"""

from heapq import heappop, heappush
from itertools import product
from typing import Any

from freecell.engine.cards import DECK
from freecell.engine.foundations import Future
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables

_NUMBER = {card: number for number, card in enumerate(DECK)}
CARDS = 52
#: In place of a card: the bottom of an empty column.
TABLE = 52
#: The wait of a card that no foundation will take.
NEVER = 255

# What the player dislikes in a position, for each card.
NOT_HOME = 46
IN_A_CELL = 50
HOLDS_A_COLUMN = 52
LOOSE = 25  # it lies on a card that does not take it
BLOCKS = 18  # it lies above a card that goes home sooner
# What it dislikes in a move, and what it likes.
STEP = 12
SPLITS_A_RUN = 80
COVERS_WANTED = 24
CRAMPS = 170  # in full if no cell or column is left free, by half if one is, and so on
FREES_WANTED = 140  # in full if that card is uncovered, by half if one card is left on it, ...
FREES_MOVABLE = 46
LEAVES_A_CELL = 34
#: How far it may misjudge a move.
WHIM = 100

#: The cards of each column, those of each cell, and then a `Pile` for each foundation.
Layout = list[Any]


class Pile:
    """A foundation: the engine's `Future`, with numbers for cards."""

    def __init__(self, after: dict[int, "Pile"]) -> None:
        self.after = after
        later = zip(
            bytes([NEVER]) * CARDS, *[pile.waits for pile in set(after.values())], strict=True
        )
        #: For each card, how many must go on this pile before it.
        self.waits: bytes = bytes(
            0 if card in after else min(min(waits) + 1, NEVER) for card, waits in enumerate(later)
        )


class Player:
    def __init__(self, rules: RuleTables) -> None:
        """`rules` are those for one base rank."""
        self._homes = rules.homes
        self._piles: dict[Future, Pile] = {}
        self._columns = rules.columns
        self._places = rules.columns + rules.cells
        builds = [rules.can_build(card, onto) for onto, card in product(DECK, DECK)]
        self._fits = bytes([*builds, *map(rules.can_fill_empty_column, DECK)])
        self._takes = [bytes(map(_NUMBER.__getitem__, rules.takes(onto))) for onto in DECK]
        cells = range(rules.cells)
        self._cell_takes = bytes([rules.can_fill_cell(c, n) for n, c in product(cells, DECK)])
        self._open = bytes([n in rules.open_cells for n in cells])
        spaces = product(range(rules.cells + 1), range(rules.columns + 1), (False, True))
        self._limits = bytes([min(rules.sequence_limit(*space), NEVER) for space in spaces])
        self._waits = bytearray(CARDS)
        self._order = bytearray(CARDS)
        self._tops = bytearray(self._places)
        self._reserve = self._dice = 0
        #: Of the last game: the positions looked at, and whether it ended with no move left to try.
        self.looked = 0
        self.stuck = False

    def lay_out(self, position: Position) -> Layout:
        places = [*position.columns, *[[card] if card else [] for card in position.cells]]
        numbered = [bytes(map(_NUMBER.__getitem__, cards)) for cards in places]
        return [*numbered, *map(self._pile, self._homes.futures(position.foundations))]

    def _pile(self, future: Future) -> Pile:
        if future not in self._piles:
            after = {_NUMBER[card]: self._pile(later) for card, later in future.after.items()}
            self._piles[future] = Pile(after)
        return self._piles[future]

    def play(self, start: Layout, sight: int, patience: int, reserve: int, seed: int) -> int:
        """Play one game, and return the fewest cards that were left: 0 for a win.

        The player always tries the most promising move that it has seen, but can go back only
        `sight` moves from the furthest point reached. It gives up after `patience` positions
        with no progress. It leaves `reserve` cells unused.
        """
        self._reserve, self._dice, self.looked, self.stuck = reserve, seed, 0, False
        seen = set()
        tried: list[tuple[Layout, int]] = []
        ideas: list[int] = []
        layout, depth, settled = list(start), 0, 0
        best = fewest = 1 << 30
        deadline = patience
        self._count_waits(layout)
        self._order[:] = self._waits
        while self.looked < deadline and fewest:
            self._tidy(layout)
            key = frozenset(layout[: self._columns]), frozenset(layout[self._columns :])
            if key not in seen:
                seen.add(key)
                cost = self._survey(layout)
                self._think(layout, cost + STEP * depth, ideas)
                tried.append((layout, depth))
                self.looked += 1
                settled, fewest = max(settled, depth - sight), min(fewest, self._left)
                if cost < best:
                    best, deadline = cost, self.looked + patience
            depth = -1
            while ideas and depth < settled:
                idea = heappop(ideas)
                layout, depth = tried[idea >> 20 & 0xFFFFF]
            if depth < settled:
                self.stuck = True
                break
            layout, depth = list(layout), depth + 1
            self._move(layout, idea >> 14 & 63, idea >> 8 & 63, idea & 255)
        return fewest

    def _move(self, layout: Layout, source: int, target: int, count: int) -> None:
        cards = layout[source]
        split = len(cards) - count
        layout[source] = cards[:split]
        if target < self._places:
            layout[target] += cards[split:]
        else:
            pile = layout[target]
            layout[target] = pile.after[cards[split]]

    def _count_waits(self, layout: Layout) -> None:
        for card in range(CARDS):
            self._waits[card] = NEVER
        for target in range(self._places, len(layout)):
            pile = layout[target]
            for card in range(CARDS):
                self._waits[card] = min(self._waits[card], pile.waits[card])

    def _tidy(self, layout: Layout) -> None:
        """Send home each card that plainly belongs there. It is a habit, and proves nothing."""
        self._count_waits(layout)
        source = 0
        while source < self._places:
            cards = layout[source]
            card = self._tops[source] = cards[len(cards) - 1] if cards else TABLE
            target = self._plain_home(layout, card) if cards and not self._waits[card] else 0
            if target:
                self._move(layout, source, target, 1)
                self._count_waits(layout)
            source = 0 if target else source + 1

    def _plain_home(self, layout: Layout, card: int) -> int:
        """The pile that wants only this card, if all that could lie on the card is soon home."""
        takes = self._takes[card]
        for other in takes:
            if 1 < self._waits[other] < NEVER:
                return 0
        for target in range(self._places, len(layout)):
            pile = layout[target]
            if not pile.waits[card] and len(pile.after) == 1:
                return target
        return 0

    def _survey(self, layout: Layout) -> int:
        """What a position costs. Its cards and its free space are counted on the way."""
        cost = self._left = self._empty = 0
        self._free = -self._reserve
        for place in range(self._places):
            cards = layout[place]
            self._left += len(cards)
            if place < self._columns:
                cost += self._cost(cards, 0, cards, 0)
                self._empty += not cards
            elif cards:
                cost += NOT_HOME + IN_A_CELL
            else:
                self._free += self._open[place - self._columns]
        return cost

    def _cost(self, cards: bytes, start: int, column: bytes, height: int) -> int:
        """What the cards from `start` on cost, were they to lie on so many cards of a column."""
        cost, onto, soonest = 0, TABLE, NEVER
        for index in range(height):
            onto = column[index]
            soonest = min(soonest, self._order[onto])
        for index in range(start, len(cards)):
            card = cards[index]
            cost += NOT_HOME + BLOCKS * (self._order[card] > soonest)
            cost += HOLDS_A_COLUMN if onto == TABLE else LOOSE * (not self._lies(card, onto))
            onto, soonest = card, min(soonest, self._order[card])
        return cost

    def _lies(self, card: int, onto: int) -> int:
        return self._fits[onto * CARDS + card]

    def _think(self, layout: Layout, cost: int, ideas: list[int]) -> None:
        """Weigh the moves of each card in a cell, and of each run that ends a column."""
        for source in range(self._places):
            cards = layout[source]
            for start in range(len(cards) - 1, -1, -1):
                if source < self._columns:
                    gain = self._cost(cards, start, cards, start) + self._promise(cards, start)
                else:
                    gain = NOT_HOME + IN_A_CELL + LEAVES_A_CELL
                self._place(layout, source, start, cost - gain, ideas)
                if not start or not self._lies(cards[start], cards[start - 1]):
                    break

    def _promise(self, cards: bytes, start: int) -> int:
        """What speaks for lifting a column's cards from `start` on."""
        if not start:
            return 0
        uncovered = cards[start - 1]
        promise = -SPLITS_A_RUN * self._lies(cards[start], uncovered)
        for depth in range(min(start, 4)):
            card = cards[start - 1 - depth]
            if not self._waits[card]:
                promise += FREES_WANTED // (depth + 1)
                break
        for place in range(self._columns):
            if self._tops[place] != TABLE and self._lies(uncovered, self._tops[place]):
                return promise + FREES_MOVABLE
        return promise

    def _place(self, layout: Layout, source: int, start: int, cost: int, ideas: list[int]) -> None:
        """Note each place that takes the lifted cards. One empty place stands for all."""
        cards = layout[source]
        card, count = cards[start], len(cards) - start
        move, room = source << 14 | count, self._free + self._empty + (not start)
        limits = 2 * (max(self._free, 0) * (self._columns + 1) + self._empty)
        tried_empty = source < self._columns and not start
        for target in range(self._columns):
            top = self._tops[target]
            to_empty = top == TABLE
            if not self._lies(card, top) or target == source or (to_empty and tried_empty):
                continue
            if count <= self._limits[limits + to_empty]:
                tried_empty |= to_empty
                column = layout[target]
                added = self._cost(cards, start, column, len(column))
                added += COVERS_WANTED * (not to_empty and not self._waits[top])
                self._note(ideas, cost + added, room - to_empty, move | target << 8)
        if count == 1 and source < self._columns and (self._free > 0 or not self._reserve):
            for target in range(self._columns, self._places):
                allowed = self._cell_takes[(target - self._columns) * CARDS + card]
                if allowed and self._tops[target] == TABLE:
                    self._note(ideas, cost + NOT_HOME + IN_A_CELL, room - 1, move | target << 8)
                    break
        if count == 1 and not self._waits[card]:
            for target in range(self._places, len(layout)):
                pile = layout[target]
                if not pile.waits[card]:
                    self._note(ideas, cost, room, move | target << 8)

    def _note(self, ideas: list[int], cost: int, room: int, move: int) -> None:
        """An idea is one number, so that it sorts quickly: its cost, its position and its move."""
        self._dice = (self._dice * 1103515245 + 12345) & 0x7FFFFFFF
        cost += CRAMPS // (1 + max(room, 0)) + (self._dice >> 16) % WHIM
        heappush(ideas, (cost * 0x100000 + self.looked) * 0x100000 + move)
