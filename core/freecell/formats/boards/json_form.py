"""A position as JSON, and back."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeGuard

from freecell.engine.cards import Rank, Suit
from freecell.engine.position import Position, foundations_at
from freecell.engine.tables import RuleTables
from freecell.errors import BoardError
from freecell.formats.boards.draft import Draft, Entry, Orientation, entry
from freecell.formats.boards.piles import Piles, builds_from_the_ace, forced_piles
from freecell.rules import Rules
from freecell.text.faults import Faults
from freecell.text.json_text import Trail, check_nesting, load_json
from freecell.wording import clip

ORIENTATION = Orientation.COLUMNS

#: Gives the line on which a key or an item stands, if that is known.
LineOf = Callable[[Trail], int | None]

_SHAPE = (
    'a JSON board has "columns" and "foundation_piles" (lists of lists of cards), '
    '"cells" (a list of cards and nulls) and "foundations" (a count for each suit)'
)


def board_data(position: Position) -> dict[str, Any]:
    """A position as plain lists and dictionaries: what `freecell deal --json` prints."""
    return {
        "columns": [[str(card) for card in column] for column in position.columns],
        "cells": [str(card) if card else None for card in position.cells],
        "foundations": {str(suit): position.height(suit) for suit in Suit},
        "foundation_piles": [[str(card) for card in pile] for pile in position.foundations],
    }


def from_data(data: object, rules: Rules) -> Position:
    """The position that `board_data` gave, with or without its "foundation_piles".

    Raises `BoardError` for other data, and for a position that the rules cannot play.
    """
    draft = Draft(rules, Faults("board", BoardError))
    if not _has_shape(data):
        raise draft.faults.fatal(_SHAPE)
    _fill(draft, data, lambda trail: None)
    return draft.finish()


def write(position: Position, rules: RuleTables | None = None) -> str:
    """The position as one line of JSON."""
    return json.dumps(board_data(position))


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft and return True, if the text is in this form."""
    if not text.lstrip().startswith("{"):
        return False
    check_nesting(text, draft.faults)
    try:
        data = json.loads(text)
    except ValueError:
        return False
    if not _has_shape(data) or data.keys().isdisjoint({"foundations", "foundation_piles"}):
        return False
    _fill(draft, data, load_json(text, draft.faults).lines.get)
    return True


def _has_shape(data: object) -> TypeGuard[dict[str, Any]]:
    """Whether the data is as `_SHAPE` says. Only "columns" is required."""
    if not isinstance(data, dict):
        return False
    return (
        data.keys() <= {"columns", "cells", "foundations", "foundation_piles"}
        and _is_piles(data.get("columns"))
        and _is_piles(data.get("foundation_piles", []))
        and _is_list(data.get("cells", []), str | None)
        and is_counts(data.get("foundations", {}))
    )


def is_counts(value: object) -> bool:
    return isinstance(value, dict) and all(type(count) is int for count in value.values())


def _is_piles(value: object) -> bool:
    return _is_list(value, list) and all(_is_list(pile, str) for pile in value)


def _is_list(value: object, kind: Any) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _fill(draft: Draft, data: dict[str, Any], line_of: LineOf) -> None:
    """Fill in the draft from data that `_has_shape`."""
    draft.columns = _piles(data, "columns", line_of)
    draft.columns_line = line_of(("columns",))
    if "cells" in data:
        draft.cells = [
            entry(word, line_of(("cells", index))) if word else None
            for index, word in enumerate(data["cells"])
        ]
        draft.cells_line = line_of(("cells",))
    if "foundation_piles" in data:
        piles = _piles(data, "foundation_piles", line_of)
        draft.foundations = [draft.cards_of(pile) for pile in piles]
    if "foundations" in data:
        apply_counts(draft, data["foundations"], line_of(("foundations",)))


def _piles(data: dict[str, Any], key: str, line_of: LineOf) -> list[list[Entry]]:
    piles = []
    for index, words in enumerate(data[key]):
        piles.append([entry(word, line_of((key, index, at))) for at, word in enumerate(words)])
    return piles


def _counts(draft: Draft, given: dict[str, int], line: int | None) -> Counter[Suit]:
    """How many cards of each suit are home. Raises `BoardError` for a bad suit or count."""
    counts: Counter[Suit] = Counter()
    most = draft.rules.decks * len(Rank)
    for key, count in given.items():
        try:
            suit = Suit(key)
        except ValueError:
            problem = f"'{clip(key)}' is not a suit; write C, D, H or S"
            raise draft.faults.fatal(problem, line) from None
        if not 0 <= count <= most:
            problem = f"the foundation of {suit.name.lower()} can't be {clip(str(count), 20)}"
            raise draft.faults.fatal(f"{problem}; count its cards, from 0 to {most}", line)
        counts[suit] = count
    return counts


def apply_counts(draft: Draft, given: dict[str, int], line: int | None) -> None:
    """Check each suit's count against the listed piles, or else build the piles from the counts."""
    rules, counts = draft.rules, _counts(draft, given, line)
    if draft.foundations is not None:
        if counts != _count_suits(draft.foundations):
            draft.faults.add('"foundations" does not count the cards of "foundation_piles"', line)
    elif rules.decks == 1 and builds_from_the_ace(rules):
        draft.foundations = foundations_at(counts[suit] for suit in Suit)
    elif counts.total():
        draft.foundations = forced_piles(rules, draft.missing())
        if counts != _count_suits(draft.foundations):
            problem = "counts by suit do not show these rules' foundations"
            raise draft.faults.fatal(f'{problem}; list their cards in "foundation_piles"', line)


def _count_suits(piles: Piles) -> Counter[Suit]:
    return Counter(card.suit for pile in piles for card in pile)
