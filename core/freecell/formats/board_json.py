"""Boards in JSON: our own, Solvitaire's, and bare lists of cards."""

import json
import re
from collections.abc import Iterator

from freecell.engine.cards import Suit
from freecell.english import clip, squash
from freecell.formats.board_draft import Draft, Seen
from freecell.formats.board_top import read_foundations
from freecell.formats.board_words import card_in, words_of
from freecell.text.faults import Faults
from freecell.text.json_text import Document, Trail, check_nesting, given_twice, load_json

_PARTS = {
    **dict.fromkeys(
        ("columns", "tableaupiles", "tableau", "cascades", "piles", "stacks"), "columns"
    ),
    **dict.fromkeys(("cells", "freecells", "reserve", "reserves"), "cells"),
    **dict.fromkeys(("foundations", "foundation", "home"), "foundations"),
}
_OBJECT = re.compile(r"""(?m)^[ \t]*+\[?\s*+\{(?=\s*+(?:\}|/[/*]|["']?[\w $]++["']?\s*+:|\Z))""")
# Strings come first, so that nothing inside one is touched.
_LOOSE = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"?|'([^'"\\\n]*+)'|(//.*|\#.*|^```.*|,(?=\s*+[]}]))|\b(None)\b"""
    r"|\b([A-Za-z_]\w*+)(?= *+:)",
    re.MULTILINE,
)


def json_object_in(text: str) -> str | None:
    """The text from its JSON object on, with any title above blanked out; None if it has none."""
    match = _OBJECT.search(text)
    return match and "\n" * text.count("\n", 0, match.start()) + text[match.start() :]


def list_lines(text: str, faults: Faults) -> list[tuple[int, str]] | None:
    """A JSON list of cards, or of lists of cards, as the lines of a text board."""
    if not text.lstrip().startswith("["):
        return None
    check_nesting(text, faults)
    try:
        json.loads(text)
    except ValueError:
        return None
    value, lines = load_json(text, faults)
    if not any(isinstance(item, list) or " " in str(item) for item in value):
        value = [value]
    return [
        (lines.get((index,), 1), " ".join(str(card or "-") for card in _items(item)) or "-")
        for index, item in enumerate(value)
    ]


def read_json(draft: Draft, text: str) -> None:
    """Fill in the draft. Python's and JavaScript's ways of writing an object will do too."""
    document = load_json(_LOOSE.sub(_strictly, text), draft.faults)
    trail: Trail = ()
    board = document.value
    while not (isinstance(board, dict) and "columns" in map(_PARTS.get, map(squash, board))):
        inner = [(key, value) for key, value in _entries(board) if isinstance(value, dict)]
        if len(inner) != 1:
            raise draft.faults.fatal('a JSON board needs the key "columns" or "tableau piles"')
        trail, board = (*trail, inner[0][0]), inner[0][1]
    reader = _Reader(draft, document)
    given: dict[str, int] = {}
    for key, value in board.items():
        part, line = _PARTS.get(squash(key), ""), document.lines[(*trail, key)]
        if part in given:
            draft.faults.add(given_twice(part, given[part]), line)
        elif part:
            given[part] = line
            getattr(reader, part)(value, (*trail, key))
        elif isinstance(value, list) and any(card_in(str(item)) for item in value[:52]):
            draft.faults.add(f"'{clip(key)}' holds cards, but FreeCell has no such place", line)


def _strictly(match: re.Match[str]) -> str:
    quoted, dropped, none, key = match.groups()
    if quoted is not None or key:
        return f'"{key or quoted}"'
    return " " * len(dropped) if dropped else "null" if none else match[0]


def _entries(value: object) -> Iterator[tuple[str | int, object]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from enumerate(value)


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


class _Reader:
    def __init__(self, draft: Draft, document: Document) -> None:
        self._draft = draft
        self._lines = document.lines

    def columns(self, value: object, trail: Trail) -> None:
        draft, line = self._draft, self._lines[trail]
        if not isinstance(value, list):
            raise draft.faults.fatal(f"'{trail[-1]}' must be a list of lists of cards", line)
        draft.columns = [self._cards(pile, (*trail, index)) for index, pile in enumerate(value)]
        if len(value) != draft.rules.columns:
            draft.wrong_column_count(len(value), line=line)

    def cells(self, value: object, trail: Trail) -> None:
        draft = self._draft
        draft.cells_line = self._lines[trail]
        if isinstance(value, list):
            held = [self._cards(item, (*trail, index)) for index, item in enumerate(value)]
            draft.cells = [cards[0] if cards else None for cards in held]
            if any(cards[1:] for cards in held):
                draft.faults.add("a cell holds one card", draft.cells_line)
        elif value is not None and value != draft.rules.cells:  # a count says nothing wrong
            problem = f"'{trail[-1]}' must be a list, such as [\"6S\", null, null, null]"
            draft.faults.add(problem, draft.cells_line)

    def foundations(self, value: object, trail: Trail) -> None:
        draft, line = self._draft, self._lines[trail]
        if value is None:
            return
        if not isinstance(value, dict):
            cards = (
                str(card) for pile in _items(value) for card in _items(pile) if card is not None
            )
            read_foundations(draft, " ".join(cards), line)
            return
        draft.homes = {}
        for key, pile in value.items():
            line = self._lines[(*trail, key)]
            try:
                suit = Suit(key)
            except ValueError:
                draft.faults.add(f"'{clip(key)}' is not a suit; write C, D, H or S", line)
                continue
            for item in _items(pile):
                word = str(item).removesuffix(".0")
                card = card_in(word) or card_in(f"{word} {suit}")
                if card and card.suit == suit:
                    draft.send_home(card, line)
                elif item not in (None, "", "0", "-", 0):
                    problem = f"the foundation of {suit.name.lower()} can't be {_show(item)}"
                    draft.faults.add(f"{problem}; give its height, from 0 to 13", line)

    def _cards(self, value: object, trail: Trail) -> list[Seen]:
        line = self._lines[trail]
        if isinstance(value, list):
            items = [(item, (*trail, index)) for index, item in enumerate(value)]
            if any(isinstance(item, list) for item in value):
                return [Seen(None, _show(value), line)]
            return [seen for item, inner in items for seen in self._cards(item, inner)]
        if isinstance(value, str):
            return [Seen(word.card, word.text, line) for word in words_of(value) if not word.gap]
        if isinstance(value, dict) and {"rank", "suit"} <= set(value):
            return [Seen(card_in(f"{value['rank']} {value['suit']}"), _show(value), line)]
        return [] if value is None else [Seen(None, _show(value), line)]


def _show(value: object) -> str:
    return clip(json.dumps(value), 30)
