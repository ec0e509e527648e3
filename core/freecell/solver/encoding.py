"""Rules and positions as the searches see them, and the way back to moves.

A card is its index in `DECK`, and a set of cards is a bit mask. A position says what each card
rests on: another card, `TABLE`, `CELL` or `HOME`. That form is the same for every order of the
columns and of the cells. A step names a card and what it comes to rest on.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from freecell.engine.autoplay import ACES, Autoplay, auto_play
from freecell.engine.cards import DECK, Card
from freecell.engine.moves import Move, apply_unchecked, cards_at
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, Position
from freecell.engine.position import HOME as FOUNDATION
from freecell.engine.referee import find_move
from freecell.engine.tables import RuleTables

TABLE, CELL, HOME = 52, 53, 54
POSITION_BYTES = len(DECK)
Step = tuple[int, int]

_INDEX = {card: index for index, card in enumerate(DECK)}
_NEVER_HOME = 1 << 63


@dataclass(frozen=True)
class Tables:
    columns: int
    cells: int
    #: For each card, the cards that may lie on it.
    takes: tuple[int, ...]
    fills: int
    #: The sequence limit, by [to an empty column][free cells][empty columns].
    limits: tuple[tuple[tuple[int, ...], ...], ...]
    #: For each card, the cards that must be home, or going there, before it goes unasked.
    waits_for: tuple[int, ...]
    #: Whether more free space is never a drawback. The kernel then puts off cell moves.
    roomier_is_better: bool


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << _INDEX[card] for card in cards)


def encode_rules(rules: RuleTables, autoplay: Autoplay = Autoplay.OFF) -> Tables:
    """`autoplay` matters only where it sends home aces that are still of use."""
    takes = tuple(_mask(rules.takes(card)) for card in DECK)
    prunable = rules._falling_limit is None
    forced = ACES if autoplay == Autoplay.ACES else frozenset()
    if any(rules.takes(ace) for ace in forced):
        prunable = False  # freeing an ace too early can now lose the game
    waits_for = takes if prunable else tuple(0 if c in forced else _NEVER_HOME for c in DECK)
    limits = tuple(
        tuple(
            tuple(
                min(rules.sequence_limit(free, empty, to_empty), len(DECK))
                for empty in range(rules.columns + 1)
            )
            for free in range(rules.cells + 1)
        )
        for to_empty in (False, True)
    )
    fills = _mask(filter(rules.can_fill_empty_column, DECK))
    roomier_is_better = prunable and not rules._limit_falls_with(cells=1, columns=0)
    return Tables(rules.columns, rules.cells, takes, fills, limits, waits_for, roomier_is_better)


def encode_position(position: Position) -> bytes:
    under = bytearray([HOME] * len(DECK))
    for column in position.columns:
        below = TABLE
        for card in column:
            index = _INDEX[card]
            under[index] = below
            below = index
    for card in filter(None, position.cells):
        under[_INDEX[card]] = CELL
    return bytes(under)


def decode_piles(under: bytes) -> tuple[list[list[int]], list[int], list[int]]:
    """The columns that have cards, the cards in cells, and the cards at home."""
    over = {below: card for card, below in enumerate(under)}
    bases, in_cells, home = (
        [card for card, below in enumerate(under) if below == place]
        for place in (TABLE, CELL, HOME)
    )
    columns = [[card] for card in bases]
    for column in columns:
        while column[-1] in over:
            column.append(over[column[-1]])
    return columns, in_cells, home


def decode_position(under: bytes, tables: Tables) -> Position:
    """One of the positions that have this form: they differ in the order of columns and cells."""
    columns, in_cells, home = decode_piles(under)
    columns += [[]] * (tables.columns - len(columns))
    return Position(
        ([DECK[card] for card in column] for column in columns),
        [DECK[card] for card in in_cells] + [None] * (tables.cells - len(in_cells)),
        ([DECK[card] for card in home if card % 4 == suit] for suit in range(4)),
    )


def follow(
    rules: RuleTables, position: Position, steps: Iterable[Step], autoplay: Autoplay = Autoplay.OFF
) -> Iterator[tuple[Position, Move]]:
    """Replay a winning line through the referee, giving each move with the position before it.

    Auto-play may get ahead of the line. Whatever was to be built on a card that it took is safe
    too, and has gone home by then, so it is enough to skip the steps of cards that are home.
    """
    columns, cells = COLUMN_NAMES[: rules.columns], CELL_NAMES[: rules.cells]
    places = {_INDEX[card]: at for at in columns + cells for card in cards_at(position, at)}
    for index, onto in steps:
        card = DECK[index]
        if position.height(card.suit) >= card.rank:
            continue
        source = places[index]
        if onto == HOME:
            target = FOUNDATION
        elif onto in (TABLE, CELL):
            vacancies = columns if onto == TABLE else cells
            target = next(place for place in vacancies if not cards_at(position, place))
        else:
            target = places[onto]
        pile = cards_at(position, source)
        moved = pile[-1:] if pile[-1] == card else pile[pile.index(card) :]
        move = find_move(rules, position, source, target, len(moved))
        yield position, move
        places.update((_INDEX[each], target) for each in moved)
        position, _ = auto_play(rules, apply_unchecked(position, move), autoplay)
    if not position.won:
        raise AssertionError("the solver's line does not win")
