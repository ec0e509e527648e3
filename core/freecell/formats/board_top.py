"""The top of the table as text: the cells and the foundations."""

import re

from freecell.engine.cards import Card, Rank, Suit
from freecell.engine.position import CELL_NAMES
from freecell.english import clip
from freecell.formats.board_draft import Draft, Seen
from freecell.formats.board_words import (
    RANK,
    SUIT,
    SUIT_NAME,
    Word,
    card_in,
    fields_of,
    words_of,
)

#: A foundation as fc-solve writes it.
HEIGHT = re.compile(r"\b[HCDS]-(?:10|[0-9ATJQK])\b")
_SUIT_THEN_HEIGHT = re.compile(
    rf"(?<![\w-])(?P<suit>{SUIT_NAME}|{SUIT})[\"']? *[-:= ]? *[\"']?"
    rf"(?P<height>1[0-3]|0|{RANK}|ace|jack|queen|king)(?![\w♣♦♥♠])",
    re.IGNORECASE,
)
_BOX = re.compile(r"\[([^][]{0,5})\]")
_CELL_NAME = re.compile(r"(?<![\w-])([a-gklmA-GKLM]|[0-9]{1,2}) ?[:=]")
_CROSSED_OUT = re.compile(r"(?i)(?<![\w-])x{1,3}(?![\w-])")
_FROM_THE_ACE = re.compile(
    rf"(?i)\b[A1]({SUIT})? ?(?:-+>?|\.{{2,3}}| to ) ?(?={RANK}(?(1)\1|{SUIT}))"
)


def read_cells(draft: Draft, text: str, line: int) -> None:
    """`text` is what follows the label."""
    before, *named = _CELL_NAME.split(text)
    if named and not words_of(before):
        pairs = zip(named[::2], named[1::2], strict=True)
        read_named_cells(draft, [(name, held, line) for name, held in pairs])
        return
    text = _with_gaps(text)
    words = words_of(text)
    places = _cell_places(text, words)
    if not places:
        places = list(range(len(words)))
        unmarked = len(words) < draft.rules.cells and not any(word.gap for word in words)
        if unmarked and re.search(r" {5}\S", text):
            problem = "spaces do not show which cells are empty"
            draft.note(f"{problem}; inferred that the cards fill the first cells", line)
    cells: list[Seen | None] = [None] * (max(places, default=-1) + 1)
    for place, word in zip(places, words, strict=True):
        cells[place] = None if word.gap else Seen(word.card, word.text, line)
    if not any(cells) and len(cells) == 1:  # "none" speaks for any number of cells
        cells = []
    draft.cells, draft.cells_line = cells, line


def read_named_cells(draft: Draft, named: list[tuple[str, str, int]]) -> None:
    """Cells given one by one, each as its letter or number, what it holds and its line."""
    first = 0 if any(name in ("0", "00") for name, _, _ in named) else 1
    cells: dict[int, Seen | None] = {}
    for name, text, line in named:
        words = [word for word in words_of(_with_gaps(text)) if not word.gap]
        if not name.isdigit() and name.lower() not in CELL_NAMES:
            draft.faults.add(f"no table has a cell {name}", line)
            continue
        place = int(name) - first if name.isdigit() else CELL_NAMES.index(name.lower())
        if place in cells:
            draft.faults.add(f"cell {name} is given twice", line)
        elif words[1:]:
            draft.faults.add("a cell holds one card", line)
        cells[place] = Seen(words[0].card, words[0].text, line) if words else None
    draft.cells = [cells.get(place) for place in range(max(cells, default=-1) + 1)]
    draft.cells_line = named[0][2]


def _with_gaps(text: str) -> str:
    """`XX` as `--`. Only here is it an empty place: in a column it would be an unknown card."""
    return _CROSSED_OUT.sub(lambda match: "-" * len(match[0]), text)


def _cell_places(text: str, words: list[Word]) -> list[int] | None:
    """Where the cards lie when nothing but the spacing marks the empty cells."""
    if any(word.gap for word in words):
        return None
    for delimiter in "|;,\t":
        if delimiter in text and (fields := fields_of(text, words, delimiter)):
            # The first delimiter may only part the label from the cards.
            after_label = text.lstrip(" \"'").startswith(delimiter)
            return [field - after_label for field in fields]
    if re.fullmatch(r"(?: {4}|  \w\w| 10\w)* *", text):  # fc-solve gives each cell four places
        return [word.end // 4 - 1 for word in words]
    return None


def read_foundations(draft: Draft, text: str, line: int) -> None:
    draft.homes = draft.homes or {}
    text = _FROM_THE_ACE.sub("", _with_gaps(text))
    words = [word for word in words_of(text) if not word.gap]
    if words and all(re.fullmatch(r"[0-9]{1,2}", word.text) for word in words):
        draft.read_heights([int(word.text) for word in words], line)
        return
    if not all(word.card for word in words):
        for match in _SUIT_THEN_HEIGHT.finditer(text):
            if match["height"] != "0":
                rank = Rank(match["height"])  # type: ignore[arg-type]
                draft.send_home(Card(rank, Suit(match["suit"])), line)
        words = [word for word in words_of(_SUIT_THEN_HEIGHT.sub(" ", text)) if not word.gap]
    for word in words:
        if word.card:
            draft.send_home(word.card, line)
        elif not re.fullmatch(f"0|0?(?:{SUIT_NAME}|{SUIT})-*", word.text, re.IGNORECASE):
            advice = "write them as in H-5 C-A D-0 S-K"
            draft.faults.add(f"'{clip(word.text, 20)}' is not a foundation; {advice}", line)


def screen_boxes(text: str) -> list[str] | None:
    """What the boxes hold, if the line is the row of cells and foundations on our own screen."""
    boxes = [box.strip() for box in _BOX.findall(text)]
    return boxes if len(boxes) >= len(Suit) and not _BOX.sub("", text).strip(" \t>") else None


def read_boxes(draft: Draft, boxes: list[str], line: int) -> None:
    cells, homes = boxes[: -len(Suit)], boxes[-len(Suit) :]
    draft.cells = [Seen(card_in(box), box, line) if box.strip("-") else None for box in cells]
    draft.cells_line = line
    read_foundations(draft, " ".join(homes), line)


def read_solver_cells(draft: Draft, text: str, line: int) -> None:
    """One row of four cells in the picture that fc-solve draws unless it is given -p."""
    row: list[Seen | None] = [None] * 4
    for place, word in enumerate(words := words_of(text)[:4]):
        aligned = all(each.end in (3, 7, 11, 15) for each in words)
        row[word.end // 4 if aligned else place] = Seen(word.card, word.text, line)
    cells = [*(draft.cells or ()), *row]
    while len(cells) > draft.rules.cells and not cells[-1]:
        cells.pop()
    draft.cells, draft.cells_line = cells, draft.cells_line or line
