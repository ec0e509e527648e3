"""The way to the one-deck kernel, which takes 52 unlike cards, cells that take any of them, and
four foundations that each take 13 in a set order.

It numbers the cards in that order, so a base rank or a pile that builds down is nothing special
to it. Its position says what each card rests on: another card, `TABLE`, `CELL` or `HOME`. That
form is the same for every order of the columns and of the cells. Its step names a card and what
that comes to rest on.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver._kernel import Searcher
from freecell.solver.encoding import FIRST_CELL, FIRST_PILE, EncodedRules, Step, encode_rules
from freecell.solver.outcome import Poll
from freecell.solver.plans import Kernel, Plan
from freecell.solver.shortening import shortest_steps

TABLE, CELL, HOME = 52, 53, 54


def order_home(rules: RuleTables, position: Position) -> tuple[Card, ...] | None:
    """The cards as the kernel numbers them, if it can search this position."""
    if rules.decks > 1 or rules.foundations != len(Suit) or len(rules.open_cells) < rules.cells:
        return None
    piles = []
    for pile, dealt in enumerate(position.foundations):
        cards = list(dealt)
        while len(cards) <= len(Rank) and (takes := rules.homes.takes(pile, cards)):
            if len(takes) > 1:
                return None
            cards += takes
        if len(cards) != len(Rank):
            return None
        piles.append(cards)
    order = tuple(card for row in zip(*piles, strict=True) for card in row)
    return order if len(set(order)) == len(DECK) else None


class OneDeckSearcher:
    def __init__(
        self,
        rules: RuleTables,
        autoplay: Autoplay,
        order: tuple[Card, ...],
        plan: Callable[[Kernel, EncodedRules], Plan],
    ) -> None:
        encoded = encode_rules(rules, autoplay, order)
        self.order = order
        self._index = {card: index for index, card in enumerate(order)}
        self.kernel = Searcher(encoded, plan("one deck", encoded))

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        return self.kernel.decide(self.encode(position), max_positions, max_bytes, poll)

    def judge_rows(
        self, deals: Sequence[int], in_cells: int, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[bytes, Sequence[int]]:
        """Decide deals that are dealt in rows, without coming back to Python between them."""
        deck = bytes(map(self._index.__getitem__, DECK))
        numbers = array("Q", deals)
        return self.kernel.judge(numbers, deck, in_cells, max_positions, max_bytes, poll)

    def line(self, position: Position, work: int, max_bytes: int, poll: Poll) -> list[Step]:
        return self.to_steps(position, shortest_steps(self.kernel, work, max_bytes, poll))

    def to_steps(self, position: Position, kernel_steps: Sequence[tuple[int, ...]]) -> list[Step]:
        return list(self._in_places(position, kernel_steps))

    def encode(self, position: Position) -> bytes:
        under = bytearray([HOME] * len(DECK))
        for column in position.columns:
            below = TABLE
            for index in map(self._index.__getitem__, column):
                under[index] = below
                below = index
        for card in filter(None, position.cells):
            under[self._index[card]] = CELL
        return bytes(under)

    def _in_places(self, position: Position, steps: Sequence[tuple[int, ...]]) -> Iterator[Step]:
        cells = ([] if card is None else [card] for card in position.cells)
        held = {
            place: [self._index[card] for card in cards]
            for place, cards in (*enumerate(position.columns), *enumerate(cells, FIRST_CELL))
        }
        for card, onto in steps:
            source = next(place for place, cards in held.items() if card in cards)
            if onto == HOME:
                target = FIRST_PILE + card % len(Suit)
            elif onto in (TABLE, CELL):
                vacant = (place for place, cards in held.items() if not cards)
                target = next(place for place in vacant if (place >= FIRST_CELL) == (onto == CELL))
            else:
                target = next(place for place, cards in held.items() if onto in cards)
            head = held[source].index(card)
            moved, held[source] = held[source][head:], held[source][:head]
            if onto != HOME:
                held[target] += moved
            yield source, len(moved), target
