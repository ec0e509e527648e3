"""The Python side of the one-deck kernel.

That kernel takes 52 unlike cards, cells that take any of them, and four foundations that each take
13 in a set order. It numbers the cards in that order, so a base rank or a pile that builds down is
nothing special to it. Its position says what each card rests on: another card, `TABLE`, `CELL` or
`HOME`. That form is the same for every order of the columns and of the cells. Its step names a
card and what that card comes to rest on.
"""

from array import array
from collections.abc import Sequence

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver._kernel import Searcher
from freecell.solver.encoding import FIRST_CELL, FIRST_PILE, Step, encode_rules
from freecell.solver.outcome import Poll
from freecell.solver.plans import Planner

TABLE, CELL, HOME = 52, 53, 54


def order_home(rules: RuleTables, position: Position) -> tuple[Card, ...] | None:
    """The cards as the kernel numbers them, or None if it cannot search this position.

    The order is the first card of each foundation, then the second of each, and so on.
    """
    has_choosy_cells = len(rules.open_cells) < rules.cells
    if rules.decks > 1 or rules.foundations != len(Suit) or has_choosy_cells:
        return None
    piles = []
    for pile, cards in enumerate(position.foundations):
        finished = _finished_pile(rules, pile, cards)
        if finished is None:
            return None
        piles.append(finished)
    order: list[Card] = []
    for height in range(len(Rank)):
        order += [cards[height] for cards in piles]
    return tuple(order) if len(set(order)) == len(DECK) else None


def _finished_pile(rules: RuleTables, pile: int, start: Sequence[Card]) -> list[Card] | None:
    """The 13 cards that a pile must end with. None if it has a choice, or another size."""
    cards = list(start)
    while len(cards) < len(Rank):
        takes = rules.homes.takes(pile, cards)
        if len(takes) != 1:
            return None
        cards.extend(takes)
    if len(cards) > len(Rank) or rules.homes.takes(pile, cards):
        return None
    return cards


class OneDeckSearcher:
    """A `searchers.Searcher` that runs the one-deck kernel. `order` is from `order_home`."""

    def __init__(
        self, rules: RuleTables, autoplay: Autoplay, order: tuple[Card, ...], planner: Planner
    ) -> None:
        encoded = encode_rules(rules, autoplay, order)
        self.order = order
        self._number = {card: number for number, card in enumerate(order)}
        self.kernel = Searcher(encoded, planner("one deck", encoded))

    def encode(self, position: Position) -> bytes:
        """The position as the kernel takes it: for each card, what it rests on."""
        under = bytearray([HOME] * len(DECK))
        for column in position.columns:
            below = TABLE
            for card in column:
                number = self._number[card]
                under[number] = below
                below = number
        for held in position.cells:
            if held is not None:
                under[self._number[held]] = CELL
        return bytes(under)

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        return self.kernel.decide(self.encode(position), max_positions, max_bytes, poll)

    def judge_rows(
        self, deals: Sequence[int], in_cells: int, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[bytes, Sequence[int]]:
        """Decide deals that are dealt in rows, without coming back to Python between them."""
        deck = bytes(self._number[card] for card in DECK)
        return self.kernel.judge(array("Q", deals), deck, in_cells, max_positions, max_bytes, poll)

    def line(self, position: Position) -> list[Step]:
        return self.to_steps(position, self.kernel.steps(self.kernel.winning_moves()))

    def to_steps(self, position: Position, kernel_steps: Sequence[tuple[int, ...]]) -> list[Step]:
        """The kernel's steps from `position`, which name cards, as steps that name places."""
        places = self._places(position)
        steps = []
        for card, onto in kernel_steps:
            source = _place_of(card, places)
            target = _target(card, onto, places)
            height = places[source].index(card)
            moved = places[source][height:]
            del places[source][height:]
            if onto != HOME:
                places[target] += moved
            steps.append((source, len(moved), target))
        return steps

    def from_steps(self, position: Position, steps: Sequence[Step]) -> list[tuple[int, ...]]:
        """The inverse of `to_steps`."""
        places = self._places(position)
        kernel_steps: list[tuple[int, ...]] = []
        for source, count, target in steps:
            moved = places[source][-count:]
            del places[source][-count:]
            if target >= FIRST_PILE:
                onto = HOME
            elif target >= FIRST_CELL:
                onto = CELL
            else:
                onto = places[target][-1] if places[target] else TABLE
            if onto != HOME:
                places[target] += moved
            kernel_steps.append((moved[0], onto))
        return kernel_steps

    def _places(self, position: Position) -> dict[int, list[int]]:
        """The cards in each column and cell."""
        places: dict[int, list[int]] = {}
        for place, column in enumerate(position.columns):
            places[place] = [self._number[card] for card in column]
        for place, held in enumerate(position.cells, FIRST_CELL):
            places[place] = [] if held is None else [self._number[held]]
        return places


def _place_of(card: int, places: dict[int, list[int]]) -> int:
    return next(place for place, cards in places.items() if card in cards)


def _target(card: int, onto: int, places: dict[int, list[int]]) -> int:
    """The place where `card` comes to rest on `onto`."""
    if onto == HOME:
        return FIRST_PILE + card % len(Suit)
    vacant = [place for place, cards in places.items() if not cards]
    if onto == TABLE:
        return min(vacant)
    if onto == CELL:
        return min(place for place in vacant if place >= FIRST_CELL)
    return _place_of(onto, places)
