"""JSON under other keys, as Solvitaire writes it, or as Python or JavaScript print an object."""

import re
from typing import Any

from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.comments import MAX_TEXT
from freecell.formats.boards.freehand.labels import CELLS, FOUNDATIONS, Labelled
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.words import COLUMN, Line, line_of
from freecell.formats.boards.json_form import is_counts
from freecell.formats.card_names import card_in
from freecell.text.json_text import Trail, load_json
from freecell.wording import squash

# Their keys, once they are squashed.
_COLUMN_KEYS = {"columns", "tableaupiles", "tableau", "cascades", "piles", "stacks"}
_CELL_KEYS = {"cells", "freecells", "reserve", "reserves"}
_FOUNDATION_KEYS = {"foundations", "foundation", "home"}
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


def sort_json(draft: Draft, text: str) -> Sheet | None:
    """The sheet, if the text holds a JSON object, perhaps under a title."""
    start = _OBJECT.search(text) if "{" in text else None
    if not start:
        return None
    if draft.orientation == Orientation.ROWS:
        raise draft.faults.fatal("a JSON board lists columns; omit --orientation")
    text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    text = _NOT_JSON.sub(_as_json, text)
    if len(text) - text.count(" ") > MAX_TEXT:
        raise draft.faults.fatal(f"too long for a board; the limit is {MAX_TEXT:,} characters")
    document = load_json(text, draft.faults)
    trail, board = _find_board(draft, document.value)

    sheet = Sheet(orientation=Orientation.COLUMNS)
    for key, value in board.items():
        name, number = squash(key), document.lines[(*trail, key)]
        if name in _COLUMN_KEYS and isinstance(value, list):
            for index, column in enumerate(value):
                line = line_of(document.lines[(*trail, key, index)], _as_text(column))
                sheet.lines.append(Line(line.number, line.text, line.filled, COLUMN))
        elif name in _CELL_KEYS and not isinstance(value, int):  # which is how many there are
            sheet.labelled.append(Labelled(CELLS, None, _as_text(value), number))
        elif name == "foundationpiles" and isinstance(value, list):
            piles = [line_of(number, _as_text(pile)).entries for pile in value]
            draft.foundations = [draft.cards_of(pile) for pile in piles]
        elif name in _FOUNDATION_KEYS and is_counts(value):
            sheet.home_counts = value
        elif name in _FOUNDATION_KEYS and value is not None:
            sheet.labelled.append(Labelled(FOUNDATIONS, None, _as_text(value), number))
        elif isinstance(value, list):  # such as a stock, which may hold missing cards
            sheet.remarks.append(line_of(number, f"{key}: {_as_text(value)}"))
    return sheet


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
        keys_of_lists = [str(key) for key, item in items.items() if isinstance(item, list)]
        if any(squash(key) in _COLUMN_KEYS for key in keys_of_lists):
            return trail, value
        inner = [key for key, item in items.items() if isinstance(item, dict)]
        if len(inner) != 1:
            problem = 'it is not a board: a JSON board lists its "columns" or "tableau piles"'
            raise draft.faults.fatal(problem)
        trail, value = (*trail, inner[0]), items[inner[0]]


def _as_text(value: object) -> str:
    """A JSON value as its cards would be typed, with `-` for an empty place."""
    if isinstance(value, list):
        return " ".join(map(_as_text, value)) or "-"
    if not isinstance(value, dict):
        return "-" if value in (None, "") else str(card_in(str(value)) or value)
    if value.keys() >= {"rank", "suit"}:
        return _as_text(f"{value['rank']} {value['suit']}")
    words: list[str] = []
    for suit, pile in value.items():  # a suit with its cards, or with its top card's rank
        words += (word if card_in(word) else f"{suit}-{word}" for word in _as_text(pile).split())
    return " ".join(words)
