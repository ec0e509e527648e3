"""JSON under other keys, as Solvitaire writes it, or as Python or JavaScript print an object."""

import json
import re
from typing import Any

from freecell.english import clip, squash
from freecell.formats.boards import json_form
from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.top import read_foundations
from freecell.formats.boards.freehand.words import line_of
from freecell.formats.card_names import card_in
from freecell.text.json_text import Trail, given_twice, load_json

_KEYS = {
    **dict.fromkeys(
        ("columns", "tableaupiles", "tableau", "cascades", "piles", "stacks"), "columns"
    ),
    **dict.fromkeys(("cells", "freecells", "reserve", "reserves"), "cells"),
    **dict.fromkeys(("foundations", "foundation", "home"), "foundations"),
    "foundationpiles": "foundation_piles",
}
_OBJECT = re.compile(r"""(?m)^[ \t]*+\[?\s*+\{(?=\s*+(?:\}|/[/*]|["']?[\w $]++["']?\s*+:|\Z))""")
# Strings come first, so that nothing inside one is touched.
_LOOSE = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"?|'([^'"\\\n]*+)'|(//.*|\#.*|^```.*|,(?=\s*+[]}]))|\b(None)\b"""
    r"|\b([A-Za-z_]\w*+)(?= *+:)",
    re.MULTILINE,
)


def read_json(draft: Draft, text: str, orientation: str | None) -> bool:
    """Fill in the draft, if the text holds a JSON object, perhaps under a title."""
    if "{" not in text or not (start := _OBJECT.search(text)):
        return False
    if orientation == Orientation.ROWS:
        raise draft.faults.fatal("a JSON board lists columns; omit --orientation")
    text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    value, lines = load_json(_LOOSE.sub(_strictly, text), draft.faults)
    trail, board = _find_board(draft, value)
    data: dict[str, Any] = {}
    theirs: dict[str, Trail] = {}
    for key, value in board.items():
        ours, line = _KEYS.get(squash(key)), lines[(*trail, key)]
        if ours in theirs:
            draft.faults.add(given_twice(ours, lines[theirs[ours]]), line)
        elif ours:
            data[ours], theirs[ours] = value, (*trail, key)
        elif isinstance(value, list) and any(card_in(str(item)) for item in value[:52]):
            draft.faults.add(f"'{clip(key)}' holds cards, but FreeCell has no such place", line)

    def line_at(trail: Trail) -> int | None:
        key = theirs[str(trail[0])]
        return lines.get((*key, *trail[1:]), lines[key])

    homes = data.get("foundations")
    data = _plainly(data)
    if not json_form.has_shape(data):
        raise draft.faults.fatal(json_form.SHAPE)
    json_form.fill(draft, data, line_at)
    if draft.foundations is None and homes is not None:
        read_foundations(draft, _as_text(homes), line_at(("foundations",)))
    return True


def _strictly(match: re.Match[str]) -> str:
    quoted, dropped, none, key = match.groups()
    if quoted is not None or key:
        return f'"{key or quoted}"'
    return " " * len(dropped) if dropped else "null" if none else match[0]


def _find_board(draft: Draft, value: object) -> tuple[Trail, dict[str, Any]]:
    """The object with the columns, which may lie inside others, as in `verify --json`."""
    trail: Trail = ()
    while not (isinstance(value, dict) and "columns" in map(_KEYS.get, map(squash, value))):
        entries = value.items() if isinstance(value, dict) else enumerate(_listed(value))
        inner = [(key, item) for key, item in entries if isinstance(item, dict)]
        if len(inner) != 1:
            problem = 'it is not a board: a JSON board needs the key "columns" or "tableau piles"'
            raise draft.faults.fatal(problem)
        trail, value = (*trail, inner[0][0]), inner[0][1]
    return trail, value


def _plainly(data: dict[str, Any]) -> dict[str, Any]:
    """The data with a word for each card, less what is not in our form's shape."""
    plain = {
        key: [_words(pile) for pile in value] if isinstance(value, list) else value
        for key, value in data.items()
    }
    if isinstance(plain.get("cells"), list):
        plain["cells"] = [" ".join(words) or None for words in plain["cells"]]
    elif not isinstance(plain.get("cells"), str | dict):  # null, or how many there are
        plain.pop("cells", None)
    if not json_form.has_shape({"columns": [], "foundations": plain.get("foundations")}):
        plain.pop("foundations", None)
    return plain


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _words(value: object) -> list[str]:
    if isinstance(value, list):
        return [word for item in value for word in _words(item)]
    if isinstance(value, str):
        return [word.text for word in line_of(0, value).filled]
    if isinstance(value, dict) and value.keys() >= {"rank", "suit"}:
        return [f"{value['rank']} {value['suit']}"]
    return [] if value is None else [json.dumps(value)]


def _as_text(homes: object) -> str:
    if not isinstance(homes, dict):
        return " ".join(str(card_in(word) or word) for word in _words(homes))
    pairs = ((suit, word) for suit, pile in homes.items() for word in _words(pile))
    return " ".join(str(card_in(word) or f"{suit}-{word}") for suit, word in pairs)
