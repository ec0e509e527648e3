"""A position as JSON, and back."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeGuard

from freecell.engine.cards import Card, Rank, Suit
from freecell.engine.position import Position, foundations_at
from freecell.english import clip
from freecell.errors import BoardError
from freecell.formats.boards.draft import Draft, Seen, seen
from freecell.formats.boards.piles import has_usual_foundations, piles_of
from freecell.rules import Rules
from freecell.text.faults import Faults
from freecell.text.json_text import Trail, check_nesting, load_json

#: The line on which a key or an item stands.
LineOf = Callable[[Trail], int | None]

SHAPE = (
    'a JSON board has "columns" and "foundation_piles" (lists of lists of cards), '
    '"cells" (a list of cards and nulls) and "foundations" (a count for each suit)'
)


def board_data(position: Position) -> dict[str, Any]:
    """The position as plain lists and dictionaries. Piles list the buried card first."""
    return {
        "columns": [[str(card) for card in column] for column in position.columns],
        "cells": [card and str(card) for card in position.cells],
        "foundations": {str(suit): position.height(suit) for suit in Suit},
        "foundation_piles": [[str(card) for card in pile] for pile in position.foundations],
    }


to_data = board_data


def from_data(data: object, rules: Rules) -> Position:
    """The position that `board_data` gave, with or without its "foundation_piles".

    Raises `BoardError` for other data, and for a position that the rules cannot play.
    """
    draft = Draft(rules, Faults("board", BoardError))
    if not has_shape(data):
        raise draft.faults.fatal(SHAPE)
    fill(draft, data, lambda trail: None)
    return draft.finish()


def write(position: Position) -> str:
    return json.dumps(board_data(position))


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft, if the text is in this form."""
    if not text.lstrip().startswith("{"):
        return False
    check_nesting(text, draft.faults)
    try:
        data = json.loads(text)
    except ValueError:
        return False
    if not has_shape(data) or data.keys().isdisjoint({"foundations", "foundation_piles"}):
        return False
    fill(draft, data, load_json(text, draft.faults).lines.get)
    return True


def has_shape(data: object) -> TypeGuard[dict[str, Any]]:
    def is_list(value: object, kind: Any) -> TypeGuard[list[Any]]:
        return isinstance(value, list) and all(isinstance(item, kind) for item in value)

    def is_piles(value: object) -> bool:
        return is_list(value, list) and all(is_list(pile, str) for pile in value)

    return (
        isinstance(data, dict)
        and data.keys() <= {"columns", "cells", "foundations", "foundation_piles"}
        and is_piles(data.get("columns"))
        and is_piles(data.get("foundation_piles", []))
        and is_list(data.get("cells", []), str | None)
        and isinstance(counts := data.get("foundations", {}), dict)
        and all(type(count) is int for count in counts.values())
    )


def fill(draft: Draft, data: dict[str, Any], line_of: LineOf) -> None:
    """Fill in the draft from data that `has_shape`."""

    def piles(key: str) -> list[list[Seen]]:
        return [
            [seen(word, line_of((key, index, depth))) for depth, word in enumerate(pile)]
            for index, pile in enumerate(data[key])
        ]

    draft.columns, draft.columns_line = piles("columns"), line_of(("columns",))
    if "cells" in data:
        words = enumerate(data["cells"])
        draft.cells = [seen(word, line_of(("cells", n))) if word else None for n, word in words]
        draft.cells_line = line_of(("cells",))
    if "foundation_piles" in data:
        draft.foundations = [draft.cards_of(pile) for pile in piles("foundation_piles")]
    if "foundations" in data:
        _read_counts(draft, data["foundations"], line_of)


def _read_counts(draft: Draft, given: dict[str, int], line_of: LineOf) -> None:
    rules, counts = draft.rules, Counter[Suit]()
    most = rules.decks * len(Rank)
    for key, count in given.items():
        line = line_of(("foundations", key))
        try:
            counts[suit := Suit(key)] = count
        except ValueError:
            problem = f"'{clip(key)}' is not a suit; write C, D, H or S"
            raise draft.faults.fatal(problem, line) from None
        if not 0 <= count <= most:
            problem = f"the foundation of {suit.name.lower()} can't be {clip(str(count), 20)}"
            raise draft.faults.fatal(f"{problem}; count its cards, from 0 to {most}", line)
    line = line_of(("foundations",))
    if draft.foundations is not None:
        if counts != _by_suit(draft.foundations):
            draft.faults.add('"foundations" does not count the cards of "foundation_piles"', line)
    elif has_usual_foundations(rules):
        draft.foundations = foundations_at(counts[suit] for suit in Suit)
    elif counts.total():
        draft.foundations = piles_of(rules, draft.missing())
        if counts != _by_suit(draft.foundations):
            problem = "counts by suit do not show these rules' foundations"
            raise draft.faults.fatal(f'{problem}; list their cards in "foundation_piles"', line)


def _by_suit(piles: Iterable[Iterable[Card]]) -> Counter[Suit]:
    return Counter(card.suit for pile in piles for card in pile)
