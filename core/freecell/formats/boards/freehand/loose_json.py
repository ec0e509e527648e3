"""JSON under other keys, as Solvitaire writes it, or as Python or JavaScript print an object."""

import json
import re
from typing import Any

from freecell.engine.cards import DECK
from freecell.formats.boards import json_form
from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.labels import read_foundation_text
from freecell.formats.boards.freehand.words import line_of
from freecell.formats.card_names import card_in
from freecell.text.json_text import Trail, given_twice, load_json
from freecell.wording import clip, squash

#: Our key for each of theirs, once that is squashed.
_KEYS = {
    **dict.fromkeys(("columns", "tableaupiles", "tableau", "cascades"), "columns"),
    **dict.fromkeys(("piles", "stacks"), "columns"),
    **dict.fromkeys(("cells", "freecells", "reserve", "reserves"), "cells"),
    **dict.fromkeys(("foundations", "foundation", "home"), "foundations"),
    "foundationpiles": "foundation_piles",
}
_OBJECT = re.compile(
    r"""(?m)^[ \t]*+(?:\[\s*+)?\{(?=\s*+(?:\}|/[/*]|["']?[\w $]++["']?\s*+:|\Z))"""
)
# What JSON spells otherwise. Its own strings come first, so that nothing inside one is touched.
_NOT_JSON = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"?"""
    r"|'(?P<quoted>[^'\"\\\n]*+)'"
    r"|(?P<dropped>//.*|\#.*|^```.*|,(?=\s*+[]}]))"
    r"|\b(?P<none>None)\b"
    r"|\b(?P<key>[A-Za-z_]\w*+)(?= *+:)",
    re.MULTILINE,
)


def read_json(draft: Draft, text: str) -> bool:
    """Fill in the draft and return True, if the text holds a JSON object, perhaps under a title."""
    start = _OBJECT.search(text) if "{" in text else None
    if not start:
        return False
    if draft.orientation == Orientation.ROWS:
        raise draft.faults.fatal("a JSON board lists columns; omit --orientation")
    text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    document = load_json(_NOT_JSON.sub(_as_json, text), draft.faults)
    trail_to_board, board = _find_board(draft, document.value)

    data: dict[str, Any] = {}
    trail_to: dict[str, Trail] = {}
    for their_key, value in board.items():
        key = _KEYS.get(squash(their_key))
        trail = (*trail_to_board, their_key)
        line = document.lines[trail]
        if key in data:
            draft.faults.add(given_twice(key, document.lines[trail_to[key]]), line)
        elif key:
            data[key], trail_to[key] = value, trail
        elif isinstance(value, list) and any(card_in(str(item)) for item in value[: len(DECK)]):
            problem = f"'{clip(their_key)}' holds cards, but FreeCell has no such place"
            draft.faults.add(problem, line)

    def line_at(our_trail: Trail) -> int | None:
        their_trail = trail_to[str(our_trail[0])]
        return document.lines.get((*their_trail, *our_trail[1:]), document.lines[their_trail])

    in_our_shape = _in_our_shape(data)
    if not json_form.has_shape(in_our_shape):
        raise draft.faults.fatal(json_form.SHAPE)
    json_form.fill(draft, in_our_shape, line_at)
    if draft.foundations is None and data.get("foundations") is not None:
        read_foundation_text(draft, _as_text(data["foundations"]), line_at(("foundations",)))
    return True


def _as_json(match: re.Match[str]) -> str:
    if match["quoted"] is not None:
        return f'"{match["quoted"]}"'
    if match["key"]:
        return f'"{match["key"]}"'
    if match["dropped"]:
        return " " * len(match["dropped"])
    return "null" if match["none"] else match[0]


def _find_board(draft: Draft, value: Any) -> tuple[Trail, dict[str, Any]]:
    """The object with the columns, which may lie inside others, as in `verify --json`."""
    trail: Trail = ()
    while True:
        items = value if isinstance(value, dict) else dict(enumerate(value))
        if any(_KEYS.get(squash(str(key))) == "columns" for key in items):
            return trail, value
        inner = [key for key, item in items.items() if isinstance(item, dict)]
        if len(inner) != 1:
            problem = 'it is not a board: a JSON board needs the key "columns" or "tableau piles"'
            raise draft.faults.fatal(problem)
        trail, value = (*trail, inner[0]), items[inner[0]]


def _in_our_shape(data: dict[str, Any]) -> dict[str, Any]:
    """The data with a word for each card, less any foundations that are not counts."""
    ours = {}
    for key, value in data.items():
        ours[key] = [_words(pile) for pile in value] if isinstance(value, list) else value
    if isinstance(ours.get("cells"), list):
        ours["cells"] = [" ".join(words) or None for words in ours["cells"]]
    elif not isinstance(ours.get("cells"), str | dict):  # null, or how many there are
        ours.pop("cells", None)
    if not json_form.is_counts(ours.get("foundations")):
        ours.pop("foundations", None)
    return ours


def _words(value: object) -> list[str]:
    """The cards in a JSON value, each as a word."""
    if isinstance(value, list):
        return [word for item in value for word in _words(item)]
    if isinstance(value, str):
        return [word.text for word in line_of(0, value).filled]
    if isinstance(value, dict) and value.keys() >= {"rank", "suit"}:
        return [f"{value['rank']} {value['suit']}"]
    return [] if value is None else [json.dumps(value)]


def _as_text(foundations: object) -> str:
    """The foundations as they would stand after the label "Foundations:"."""
    if not isinstance(foundations, dict):
        return " ".join(str(card_in(word) or word) for word in _words(foundations))
    words: list[str] = []
    for suit, pile in foundations.items():
        words += (str(card_in(word) or f"{suit}-{word}") for word in _words(pile))
    return " ".join(words)
