"""Random rule tables with small endgames, and a search that trusts only the engine."""

import os
import random
from collections import Counter, defaultdict

from freecell import Card, Move, Position, Rank, Suit
from freecell.engine.autoplay import auto_play
from freecell.engine.cards import DECK
from freecell.engine.foundations import Foundations, usual_home_rule
from freecell.engine.moves import apply_unchecked, exposed_cards, legal_moves, piles_taking
from freecell.engine.tables import RuleTables, spaces

#: The solver's random tests take so many times their usual sample.
SAMPLES = int(os.environ.get("FREECELL_SAMPLES", "1"))

RANKS = {
    "down": lambda card, onto, low: card + 1 == onto,
    "wrapping": lambda card, onto, low: card + 1 == onto or (card, onto) == (13, low),
    "upward": lambda card, onto, low: card - 1 == onto,
    "two-way": lambda card, onto, low: abs(card - onto) == 1,
    "any lower": lambda card, onto, low: card < onto,
}
SUITS = {
    "alternate": lambda card, onto: card.color != onto.color,
    "same": lambda card, onto: card.suit == onto.suit,
    "other": lambda card, onto: card.suit != onto.suit,
    "any": lambda card, onto: True,
}
LIMITS = {
    "standard": lambda chance, free, empty, to_empty: (free + 1) << (empty - to_empty),
    "cells": lambda chance, free, empty, to_empty: free + 1,
    "columns": lambda chance, free, empty, to_empty: 1 + 2 * (empty - to_empty),
    "single": lambda chance, free, empty, to_empty: 1,
    "two": lambda chance, free, empty, to_empty: 2,
    "unlimited": lambda chance, free, empty, to_empty: 52,
    "only to empty": lambda chance, free, empty, to_empty: 52 if to_empty else 1,
    "shrinks with columns": lambda chance, free, empty, to_empty: 1 if empty else 52,
    "shrinks with cells": lambda chance, free, empty, to_empty: 1 if free else 52,
    "random": lambda chance, free, empty, to_empty: chance.randint(1, 4),
}


def cards_where(test):
    return frozenset(filter(test, DECK))


def follows(card, onto, step=1):
    return (card.rank - onto.rank) % 13 == step % 13


SUIT_OF_PILE = list(Suit) * 3
#: Each gives the piles for so many decks, and `can_go_home(card, onto, height, pile, base, share)`.
HOMES = {
    "usual": (lambda decks: 4 * decks, None),
    "twice round": (lambda decks: 4, None),
    "down": (
        lambda decks: 4 * decks,
        lambda card, onto, height, pile, base, share: (
            card.suit == SUIT_OF_PILE[pile] and card.rank == 13 - height
        ),
    ),
    "any pile": (
        lambda decks: 4 * decks,
        lambda card, onto, height, pile, base, share: (
            height < share
            and (follows(card, onto) and card.suit == onto.suit if onto else card.rank == base)
        ),
    ),
    "any suit": (
        lambda decks: 4,
        lambda card, onto, height, pile, base, share: (
            height < share and (follows(card, onto) if onto else card.rank == 1 + 3 * pile)
        ),
    ),
    "alternate": (
        lambda decks: 2 * decks,
        lambda card, onto, height, pile, base, share: (
            height < share
            and card.rank == 1 + height % 13
            and (card.color == "red") == (height + pile) % 2
        ),
    ),
    "by rank": (
        lambda decks: 1,
        lambda card, onto, height, pile, base, share: card.rank == 1 + 13 * height // share,
    ),
    "by rank, but no red on a club": (
        lambda decks: 1,
        lambda card, onto, height, pile, base, share: (
            card.rank == 1 + 13 * height // share
            and not (card.color == "red" and onto == Card(card.rank - 1 or 1, "C"))
        ),
    ),
    "both ends": (
        lambda decks: 8,
        lambda card, onto, height, pile, base, share: (
            card.suit == SUIT_OF_PILE[pile]
            and card.rank == (1 + height % 13 if pile < 4 else 13 - height % 13)
            and height < 2 * share
        ),
    ),
    "up or down": (
        lambda decks: 4,
        lambda card, onto, height, pile, base, share: (
            card.suit == SUIT_OF_PILE[pile]
            and height < share
            and (follows(card, onto) or follows(card, onto, -1) if onto else card.rank == base)
        ),
    ),
}
CELLS = {
    "open": lambda chance, cell: DECK,
    "by suit": lambda chance, cell: DECK[cell::4],
    "by colour": lambda chance, cell: cards_where(lambda card: (card.color == "red") == cell % 2),
    "one takes nothing": lambda chance, cell: DECK if cell else (),
    "one is open": lambda chance, cell: chance.sample(DECK, 30) if cell else DECK,
    "random": lambda chance, cell: chance.sample(DECK, 35),
}


def tables(
    builds, fills, limit, columns=4, cells=1, *, decks=1, homes="usual", base=1, cell_takes=None
):
    count, can_go_home = HOMES[homes]
    piles, base = count(decks), Rank(base)
    rule = usual_home_rule(piles, decks, base)
    if can_go_home:
        share = 52 * decks // piles

        def rule(pile, height, onto):
            return cards_where(lambda card: can_go_home(card, onto, height, pile, base, share))

    return RuleTables(
        columns,
        cells,
        decks,
        piles,
        base,
        {o: frozenset(c for c in DECK if (c != o or decks > 1) and builds(c, o)) for o in DECK},
        cards_where(fills),
        {space: limit(*space) for space in spaces(columns, cells)},
        [frozenset(cards) for cards in cell_takes or [DECK] * cells],
        Foundations(rule, 52 * decks),
        None,
    )


def nearly_home(chance, rules, cards):
    """Foundations that lack so many cards, and those cards in an order in which they can go."""
    while True:
        piles, left, order = [[] for _ in range(rules.foundations)], Counter(DECK * rules.decks), []
        while open_places := [
            (pile, card)
            for pile, held in enumerate(piles)
            for card in sorted(rules.homes.takes(pile, held))
            if left[card]
        ]:
            pile, card = chance.choice(open_places)
            piles[pile].append(card)
            left[card] -= 1
            order.append(pile)
        if not left.total():
            break
    some = chance.sample(
        range(rules.foundations), chance.choice([rules.foundations, len(piles) // 2 or 1])
    )
    late = []
    while len(late) < cards:
        pile = chance.choice([n for n in some if piles[n]] or [n for n in order if piles[n]])
        late.insert(0, piles[pile].pop())
    return piles, late


def random_endgame(seed, cards, wide=False):
    """Rules and a position with so many cards left. About half of them can be won.

    `wide` adds twins, and other rules for foundations and cells.
    """
    chance = random.Random(seed)
    columns, cells = (
        chance.choice([4, 4, 4, 5]),
        chance.choice([0, 1, 1, 2, 3] if cards > 12 else [0, 1, 1, 2]),
    )
    table = {"base": chance.choice([1, 1, chance.randint(1, 13)])}
    if wide:
        homes, cell_rule = chance.choice(list(HOMES)), chance.choice([*CELLS, "open", "open"])
        cells += cell_rule != "open"
        table |= {
            "decks": 1 if homes == "up or down" else chance.choice([1, 2, 2, 3]),
            "homes": homes,
            "cell_takes": [CELLS[cell_rule](chance, cell) for cell in range(cells)],
        }
    foundations, left = nearly_home(chance, tables(never, never, one, 4, cells, **table), cards)
    low = min(card.rank for card in left)

    rank_rule, suit_rule = (chance.choice(list(rules.values())) for rules in (RANKS, SUITS))
    noise = chance.choice([0, 0, 0.05, 0.15])
    extra = {(card, onto) for card in left for onto in left if chance.random() < noise}
    patterned = not noise or chance.random() < 0.5
    fills = chance.choice([DECK, DECK, DECK[-4:], [], chance.sample(DECK, 20)])
    limit = chance.choice(list(LIMITS.values()))
    rules = tables(
        lambda card, onto: (
            (card, onto) in extra
            or (patterned and rank_rule(card.rank, onto.rank, low) and suit_rule(card, onto))
        ),
        fills.__contains__,
        lambda *space: limit(chance, *space),
        columns,
        cells,
        **table,
    )

    # The cards that go home first tend to lie deep, or nearly every such position would be won.
    left = [c for _, c in sorted((n + chance.gauss(0, cards / 3), c) for n, c in enumerate(left))]
    held = [
        left.pop(chance.randrange(len(left))) if chance.random() < 0.5 else None
        for _ in range(cells)
    ]
    piles = [[] for _ in range(columns)]
    for card in left:
        chance.choice(piles).append(card)
    return rules, Position(piles, held, foundations)


def tight_endgame(seed, cards, wide=False):
    """Like `random_endgame`, with little room to move: the rules that dead ends are found under.

    Columns build in one of the patterns of real games, so there is often an easier game too.
    """
    chance = random.Random(seed)
    columns = chance.randint(4, max(4, min(13, cards // 2)))
    cells = chance.choice([0, 0, 0, 1, 2])
    table = {}
    if wide:
        homes = chance.choice([*HOMES, "both ends"])
        cell_rule = chance.choice(["open", "open", "by colour", "reserve"])
        table = {
            "decks": 1 if homes == "up or down" else chance.choice([1, 1, 2]),
            "homes": homes,
            "cell_takes": [
                () if cell_rule == "reserve" else CELLS[cell_rule](chance, cell)
                for cell in range(cells)
            ],
        }
    foundations, left = nearly_home(chance, tables(never, never, one, 4, cells, **table), cards)
    low = min(card.rank for card in left)

    rank_rule = RANKS[chance.choice(["down", "down", "down", "two-way", "upward", "wrapping"])]
    suit_rule = SUITS[chance.choice(["alternate", "same", "any"])]
    filling_ranks = chance.choice([(), (), (13,), (13, 11), range(1, 14)])
    limit = LIMITS[chance.choice(["single", "single", "standard", "unlimited", "only to empty"])]
    rules = tables(
        lambda card, onto: rank_rule(card.rank, onto.rank, low) and suit_rule(card, onto),
        lambda card: card.rank in filling_ranks,
        lambda *space: limit(chance, *space),
        columns,
        cells,
        **table,
    )

    # The cards that go home first tend to lie on top, or few such positions could be won.
    disorder = chance.choice([cards / 3, cards, 3 * cards])
    depths = [chance.gauss(-index, disorder) for index in range(cards)]
    left = [card for _, card in sorted(zip(depths, left, strict=True))]
    held = [left.pop() if chance.random() < 0.7 else None for _ in range(cells)]
    piles = [left[column::columns] for column in range(columns)]
    return rules, Position(piles, held, foundations)


def never(*_):
    return False


def one(*_):
    return 1


def next_positions(rules, position, autoplay="off"):
    """The position after each move that the referee allows, to every foundation that takes it."""
    moves = [move for move in legal_moves(rules, position) if move.target[0] != "h"]
    for source, card in exposed_cards(position):
        for pile in piles_taking(rules, position, card):
            moves.append(Move(card, 1, source, f"h{pile + 1}"))
    for move in moves:
        yield auto_play(rules, apply_unchecked(rules, position, move), autoplay)[0]


def layout_of(rules, position):
    """The same for every order of the columns, and of cells that are alike."""
    cells = Counter(zip(map(rules.cell_takes, range(rules.cells)), position.cells, strict=True))
    tops = tuple((len(pile), pile[-1:]) for pile in position.foundations)
    return frozenset(Counter(position.columns).items()), frozenset(cells.items()), tops


def can_be_won(rules, position, autoplay="off"):
    """Try every move that the referee allows from every position, with no pruning at all."""
    seen = set()
    waiting = [auto_play(rules, position, autoplay)[0]]
    while waiting:
        position = waiting.pop()
        if position.won:
            return True
        for child in next_positions(rules, position, autoplay):
            layout = layout_of(rules, child)
            if layout not in seen:
                seen.add(layout)
                waiting.append(child)
    return False


def all_verdicts(rules, start, most_positions):
    """Every position that can be reached, each with whether it can be won. Empty if too many."""
    positions = {layout_of(rules, start): start}
    parents = defaultdict(list)
    waiting = list(positions)
    while waiting:
        if len(positions) > most_positions:
            return {}
        layout = waiting.pop()
        for child in next_positions(rules, positions[layout]):
            child_layout = layout_of(rules, child)
            parents[child_layout].append(layout)
            if child_layout not in positions:
                positions[child_layout] = child
                waiting.append(child_layout)

    winnable = set()
    waiting = [layout for layout, position in positions.items() if position.won]
    while waiting:
        layout = waiting.pop()
        if layout not in winnable:
            winnable.add(layout)
            waiting += parents[layout]
    return {position: layout in winnable for layout, position in positions.items()}
