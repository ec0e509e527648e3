"""Random rule tables with small endgames, and a search that trusts only the engine."""

import random

from freecell import Card, Position, Suit
from freecell.engine.cards import DECK
from freecell.engine.moves import apply_unchecked, legal_moves
from freecell.engine.position import foundations_at
from freecell.engine.tables import RuleTables, spaces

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


def tables(builds, fills, limit, columns=4, cells=1):
    takes = {onto: frozenset(c for c in DECK if c != onto and builds(c, onto)) for onto in DECK}
    limits = {space: limit(*space) for space in spaces(columns, cells)}
    return RuleTables(columns, cells, takes, frozenset(filter(fills, DECK)), limits)


def random_endgame(seed, cards):
    """Rules and a position with so many cards left. About half of them can be won."""
    chance = random.Random(seed)
    heights = [13] * 4
    suits = chance.sample(range(4), chance.choice([2, 3, 4, 4]))
    for _ in range(cards):
        heights[chance.choice([suit for suit in suits if heights[suit]])] -= 1
    left = [
        Card(rank, suit) for suit, n in zip(Suit, heights, strict=True) for rank in range(n + 1, 14)
    ]
    low = min(heights) + 1

    rank_rule, suit_rule = (chance.choice(list(rules.values())) for rules in (RANKS, SUITS))
    noise = chance.choice([0, 0, 0.05, 0.15])
    extra = {(card, onto) for card in left for onto in left if chance.random() < noise}
    patterned = not noise or chance.random() < 0.5
    fills = chance.choice([DECK, DECK, DECK[-4:], [], chance.sample(DECK, 20)])
    limit = chance.choice(list(LIMITS.values()))
    columns, cells = (
        chance.choice([4, 4, 4, 5]),
        chance.choice([0, 1, 1, 2, 3] if cards > 12 else [0, 1, 1, 2]),
    )
    rules = tables(
        lambda card, onto: (
            (card, onto) in extra
            or (patterned and rank_rule(card.rank, onto.rank, low) and suit_rule(card, onto))
        ),
        fills.__contains__,
        lambda *space: limit(chance, *space),
        columns,
        cells,
    )

    # Low cards tend to lie deep, or nearly every such small position would be won.
    left.sort(key=lambda card: card.rank + chance.gauss(0, 2.5))
    held = [
        left.pop(chance.randrange(len(left))) if chance.random() < 0.5 else None
        for _ in range(cells)
    ]
    piles = [[] for _ in range(columns)]
    for card in left:
        chance.choice(piles).append(card)
    return rules, Position(piles, held, foundations_at(heights))


def can_be_won(rules, position):
    """Try every legal move from every position, with no pruning at all."""
    seen, waiting = set(), [position]
    while waiting:
        position = waiting.pop()
        if position.won:
            return True
        moves = sorted(legal_moves(rules, position), key=lambda move: move.target == "h")
        for child in (apply_unchecked(position, move) for move in moves):
            key = frozenset(child.columns), frozenset(child.cells)
            if key not in seen:
                seen.add(key)
                waiting.append(child)
    return False
