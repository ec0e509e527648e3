"""A position as a picture of the table, and back.

   a    b    c    d     foundations (h)
[   ][ K♦][   ][   ]  [10♣][ Q♦][ J♥][ K♠]

   1    2    3    4    5    6    7    8
  J♣   Q♥
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from freecell.engine.cards import Card, Suit
from freecell.engine.position import HOME, Position
from freecell.engine.tables import RuleTables
from freecell.formats.boards.draft import Draft, Entry, Orientation, entry
from freecell.formats.boards.piles import from_the_ace, is_from_the_ace
from freecell.formats.card_names import SUIT, card_in

ORIENTATION = Orientation.ROWS

_WIDTH = 79
#: How many characters a column takes: fewer where the table would not fit the screen.
_ROOMY, _TIGHT = 5, 4
#: The most lines from the first boxes down to the column numbers.
_MAX_TOP_LINES = 12
_BOX = re.compile(r"\[([^][]{0,5})\]")
# Any line may open with the `>` of a quoted mail.
_LINE_OF_BOXES = re.compile(rf"[\s>]*+(?:{_BOX.pattern} *+)++\s*")
_COLUMN_NUMBERS = re.compile(r"[\s>]*+1 +2 +3 +4(?: +\d\d?)*+\s*")
_PILE_NAME = re.compile(rf"(?i)\b{HOME}(\d\d?):")
_WORD = re.compile(r"[^\s>]+")
_EMPTY_BOX = re.compile(rf"(?i)[-.]*|{SUIT}")
_TYPED_MOVE = re.compile(r"> \w+$")


# Writing


def write(position: Position, rules: RuleTables | None = None) -> str:
    """The picture. With the rules, an empty place shows a suit just where it takes no other."""
    piles = position.foundations
    # A box shows only the top card, which says all if the pile is that suit from the ace.
    listed = {number: pile for number, pile in enumerate(piles, 1) if not is_from_the_ace(pile)}
    cell_names = _row(position.cell_names)
    cells = _boxes(position.cells, _cell_marks(position, rules))
    if listed or len(piles) != len(Suit):
        home_names = _row(position.foundation_names)
    else:
        home_names = f"{'foundations (h)':^20}"
    homes = _boxes([pile[-1] if pile else None for pile in piles], _pile_marks(position, rules))
    width = _ROOMY if _ROOMY * len(position.columns) <= _WIDTH + 1 else _TIGHT
    numbers = _row(position.column_names, width)

    gap = " " * max(2 if cells else 0, len(numbers) - len(cells) - len(homes))
    if len(cells + gap + homes) > max(_WIDTH, len(numbers)):
        lines = [cell_names, cells, home_names, homes]
    else:
        lines = [cell_names + gap + home_names, cells + gap + homes]
    lines += [*_list_piles(listed), "", numbers]
    for cards in zip_longest(*position.columns):
        lines.append(_row((card.label if card else "" for card in cards), width))
    return "\n".join(line.rstrip() for line in lines)


def _row(labels: Iterable[str], width: int = _ROOMY) -> str:
    return "".join(f"{label} ".rjust(width) for label in labels)


def _boxes(cards: Iterable[Card | None], marks: Iterable[str]) -> str:
    """A box for each place, with its card, or its mark if it is empty."""
    labels = (card.label if card else mark for card, mark in zip(cards, marks, strict=True))
    return "".join(f"[{label:>3}]" for label in labels)


def _only_suit(cards: Iterable[Card]) -> str:
    """The symbol of the cards' suit, or nothing unless they have just one."""
    suits = {card.suit for card in cards}
    return suits.pop().symbol if len(suits) == 1 else ""


def _cell_marks(position: Position, rules: RuleTables | None) -> list[str]:
    cells = range(len(position.cells))
    return [_only_suit(rules.cell_takes(cell)) if rules else "" for cell in cells]


def _pile_marks(position: Position, rules: RuleTables | None) -> list[str]:
    if rules:
        return [_only_suit(cards) for cards in rules.foundation_takes(position).values()]
    piles = position.foundations
    usual = [suit.symbol for suit in Suit] * (len(piles) // len(Suit))
    looks_usual = len(usual) == len(piles) and all(
        not pile or _only_suit(pile) == mark for pile, mark in zip(piles, usual, strict=True)
    )
    return usual if looks_usual else [""] * len(piles)


def _list_piles(piles: dict[int, tuple[Card, ...]]) -> list[str]:
    """The piles' cards in lines such as `h1: 7♣..K♣ A♣  h2: 7♦`."""
    if not piles:
        return []
    from textwrap import wrap

    # The no-break space keeps a pile's name on the line of its first card.
    texts = (f"{HOME}{number}:\xa0{' '.join(_spans(pile))}" for number, pile in piles.items())
    return [line.replace("\xa0", " ") for line in wrap("  ".join(texts), _WIDTH)]


def _spans(pile: Sequence[Card]) -> list[str]:
    """The cards, with each stretch that goes up in one suit as `7♣..K♣`."""
    stretches: list[list[Card]] = []
    for card in pile:
        last = stretches[-1][-1] if stretches else None
        if last and last.suit == card.suit and last.rank + 1 == card.rank:
            stretches[-1].append(card)
        else:
            stretches.append([card])
    return [
        cards[0].label if len(cards) == 1 else f"{cards[0].label}..{cards[-1].label}"
        for cards in stretches
    ]


# Reading


class _Line(NamedTuple):
    number: int
    text: str


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft and return True, if the text holds this form among other lines."""
    if "[" not in text:
        return False
    numbered = enumerate(text.split("\n"), 1)
    lines = [_Line(number, line.expandtabs()) for number, line in numbered if line.strip()]
    found = False
    for index, line in enumerate(lines):
        if not _COLUMN_NUMBERS.fullmatch(line.text):
            continue
        top = _top_of_table(lines[max(0, index - _MAX_TOP_LINES) : index])
        if not top:
            continue
        if found:
            raise draft.faults.fatal("a second board starts here; a file holds one", top[0].number)
        found = True
        _read_top(draft, top)
        _read_columns(draft, line, list(takewhile(_is_row, lines[index + 1 :])))
    return found


def _top_of_table(above: list[_Line]) -> list[_Line]:
    """Of the lines above the column numbers, those from the first boxes down, if there are any."""
    boxed = [index for index, line in enumerate(above) if _LINE_OF_BOXES.fullmatch(line.text)]
    if not boxed:
        return []
    last = boxed[-1]
    if last + 1 < len(above) and not _PILE_NAME.search(above[last + 1].text):
        return []
    # On a wide table the cells have a line of their own, above the foundations' names.
    return above[last - 2 :] if last - 2 in boxed else above[last:]


def _is_row(line: _Line) -> bool:
    words = _WORD.findall(line.text)
    if _TYPED_MOVE.match(line.text) or any(len(word) > 3 for word in words):
        return False
    return any(card_in(word) for word in words)


def _read_top(draft: Draft, top: list[_Line]) -> None:
    box_lines = [line for line in top if _LINE_OF_BOXES.fullmatch(line.text)]
    groups = []  # boxes that touch each other
    for line in box_lines:
        for group in re.split(r"(?<=\]) +(?=\[)", line.text):
            groups.append([_box(label, line.number) for label in _BOX.findall(group)])
    boxes = [box for group in groups for box in group]
    cells = len(groups[0]) if len(groups) == 2 else max(0, len(boxes) - draft.rules.foundations)
    draft.cells, draft.cells_line = boxes[:cells], box_lines[0].number

    last_line = box_lines[-1].number
    below = " ".join(line.text for line in top if line.number > last_line)
    _, *parts = _PILE_NAME.split(below)
    listed = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    draft.foundations = [
        _read_pile(draft, box, listed.get(number), last_line)
        for number, box in enumerate(boxes[cells:], 1)
    ]


def _box(label: str, line: int) -> Entry | None:
    return None if _EMPTY_BOX.fullmatch(label.strip()) else entry(label.strip(), line)


def _read_pile(draft: Draft, box: Entry | None, listed: str | None, line: int) -> Sequence[Card]:
    """A foundation, from its box and from what is listed under the boxes for it."""
    top = draft.cards_of([box] if box else [])
    if listed is None:
        return from_the_ace(top[0]) if top else ()
    pile: list[Card] = []
    for span in _WORD.findall(listed):
        ends = draft.cards_of([entry(word, line + 1) for word in span.split("..", 1)])
        if ends:
            first, last = ends[0], ends[-1]
            pile += [first, *from_the_ace(last)[first.rank :]]
    if pile[-1:] != top:
        draft.faults.add("a foundation's box does not show the last of its listed cards", line)
    return pile


def _read_columns(draft: Draft, numbers: _Line, rows: list[_Line]) -> None:
    heads = list(_WORD.finditer(numbers.text))
    column_at = {at: index for index, head in enumerate(heads) for at in range(*head.span())}
    if not any(_row("12", width) in numbers.text for width in (_ROOMY, _TIGHT)):
        column_at = {}  # the numbers have lost their spacing, and so have the rows
    draft.columns, draft.columns_line = [[] for _ in heads], numbers.number

    spacing_is_lost = False
    for depth, row in enumerate(rows):
        words = list(_WORD.finditer(row.text))
        places = _places_under(column_at, words) if len(words) < len(heads) else None
        if places is None:
            places = list(range(len(words)))
            spacing_is_lost = spacing_is_lost or len(words) < len(heads)
        draft.columns += [[] for _ in words[len(draft.columns) :]]
        for place, word in zip(places, words, strict=True):
            if not word[0].strip("-."):
                continue
            if len(draft.columns[place]) < depth and not spacing_is_lost:
                draft.faults.add(f"{word[0]} in column {place + 1} has a gap above it", row.number)
            draft.columns[place].append(entry(word[0], row.number))

    if not spacing_is_lost:
        return
    if list(map(len, draft.columns)) == draft.dealt_heights:
        draft.note("its spacing is lost; inferred that the last row starts at column 1")
    else:
        problem = "its spacing is lost, so the short rows could stand in any columns"
        draft.faults.add(f"{problem}; paste it as it was printed, or put - in each gap")


def _places_under(column_at: dict[int, int], words: list[re.Match[str]]) -> list[int] | None:
    """Each word's column, if every word stands under just one column's number."""
    places = []
    for word in words:
        above = {column_at[at] for at in range(*word.span()) if at in column_at}
        if len(above) != 1:
            return None
        places.append(above.pop())
    return places
