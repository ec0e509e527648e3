"""A position as JSON data, and back."""

from collections import Counter
from typing import Any

from freecell.engine.cards import Card, Suit
from freecell.engine.position import Position, foundations_at, with_piles
from freecell.engine.tables import RuleTables
from freecell.english import clip
from freecell.errors import BoardError, NotationError
from freecell.rules import board_faults


def to_data(position: Position) -> dict[str, Any]:
    """The position as plain lists and dictionaries. Piles list the buried card first."""
    home = Counter(card.suit for pile in position.foundations for card in pile)
    return {
        "columns": [[str(card) for card in column] for column in position.columns],
        "cells": [card and str(card) for card in position.cells],
        "foundations": {str(suit): home[suit] for suit in Suit},
        "foundation_piles": [[str(card) for card in pile] for pile in position.foundations],
    }


def from_data(data: object, rules: RuleTables) -> Position:
    """The position that `to_data` gave, with or without its "foundation_piles".

    Raises `BoardError` for other data, and for a position that the rules cannot play.
    """
    if not isinstance(data, dict):
        raise BoardError('a board is an object with "columns", "cells" and "foundations"')
    columns = _piles(data, "columns")
    cells = [None if word is None else _card(word) for word in _list(data.get("cells"), "cells")]
    if "foundation_piles" in data:
        position = Position(columns, cells, _piles(data, "foundation_piles"))
    else:
        position = Position(columns, cells, foundations_at(_heights(data.get("foundations"))))
    position = with_piles(position, rules.foundations)
    if faults := board_faults(rules, position):
        raise BoardError(*faults)
    return position


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise BoardError(f'"{key}" needs a list, not {clip(repr(value))}')
    return value


def _piles(data: dict[str, object], key: str) -> list[list[Card]]:
    return [list(map(_card, _list(pile, key))) for pile in _list(data.get(key), key)]


def _card(word: object) -> Card:
    try:
        return Card.parse(str(word))
    except NotationError as error:
        raise BoardError(*error.args) from error


def _heights(value: object) -> list[int]:
    heights = [value.get(suit) if isinstance(value, dict) else None for suit in Suit]
    counts = [height for height in heights if type(height) is int and 0 <= height <= 13]
    if counts != heights:
        raise BoardError('"foundations" counts the cards at home, as in {"C": 2, "D": 0, ...}')
    return counts
