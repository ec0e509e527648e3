"""A position as a picture of the table, and back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile, zip_longest

from freecell.engine.cards import Card, Suit
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME, Position
from freecell.engine.tables import RuleTables
from freecell.formats.boards.draft import Draft, Seen, seen
from freecell.formats.boards.piles import from_the_ace, is_from_the_ace
from freecell.formats.card_names import SUIT, card_in

_WIDTH = 79
_BOX = re.compile(r"\[([^][]{0,5})\]")
_BOXES = re.compile(rf"[\s>]*+(?:{_BOX.pattern} *+)++\s*")
_HEADS = re.compile(r"[\s>]*+1 +2 +3 +4(?: +\d\d?)*+\s*")
_PILE_NAME = re.compile(rf"(?i)\b{HOME}(\d\d?):")
_WORD = re.compile(r"[^\s>]+")
_EMPTY = re.compile(rf"(?i)[-.]*|{SUIT}")

Lines = list[tuple[int, str]]


def write(position: Position, rules: RuleTables | None = None) -> str:
    """With the rules, an empty place shows a suit just where it takes no other."""
    piles = position.foundations
    cell_marks, pile_marks = _marks(position, rules)
    cells = _boxes(position.cells, cell_marks)
    homes = _boxes([pile[-1] if pile else None for pile in piles], pile_marks)
    cell_names = _row(CELL_NAMES[: len(position.cells)])
    # A box shows only the top card, which says all if the pile is that suit from the ace.
    listed = {n: pile for n, pile in enumerate(piles, 1) if not is_from_the_ace(pile)}
    if listed or len(piles) != len(Suit):
        home_names = _row(f"{HOME}{n}" for n in range(1, len(piles) + 1))
    else:
        home_names = f"{'foundations (h)':^20}"
    heads = _row(COLUMN_NAMES[: len(position.columns)])
    gap = " " * max(2 * bool(cells), len(heads) - len(cells) - len(homes))
    if len(cells + gap + homes) > max(_WIDTH, len(heads)):
        top = [cell_names, cells, home_names, homes]
    else:
        top = [cell_names + gap + home_names, cells + gap + homes]
    rows = zip_longest(*position.columns)
    lines = [*top, *_listing(listed), "", heads]
    lines += (_row(card.label if card else "" for card in row) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


def _row(labels: Iterable[str]) -> str:
    return "".join(f"{label:>4} " for label in labels)


def _boxes(cards: Iterable[Card | None], marks: Iterable[str]) -> str:
    pairs = zip(cards, marks, strict=True)
    return "".join(f"[{card.label if card else mark:>3}]" for card, mark in pairs)


def _marks(position: Position, rules: RuleTables | None) -> tuple[list[str], list[str]]:
    """What each cell and each foundation shows while it is empty."""

    def mark(cards: Iterable[Card]) -> str:
        suits = {card.suit for card in cards}
        return suits.pop().symbol if len(suits) == 1 else ""

    cells, piles = range(len(position.cells)), position.foundations
    if rules:
        takes = rules.at(position).homes.takes
        homes = [mark(takes(index, pile)) for index, pile in enumerate(piles)]
        return [mark(rules.cell_takes(cell)) for cell in cells], homes
    usual = [suit.symbol for suit in Suit] * (len(piles) // len(Suit))
    by_suit = all(not pile or mark(pile) == suit for pile, suit in zip(piles, usual, strict=False))
    return ["" for _ in cells], usual if by_suit and len(usual) == len(piles) else [""] * len(piles)


def _listing(piles: dict[int, tuple[Card, ...]]) -> list[str]:
    """The piles' cards in lines such as `h1: 7♣..K♣ A♣  h2: 7♦`."""
    if not piles:
        return []
    from textwrap import wrap

    texts = (f"{HOME}{number}:\xa0{' '.join(_spans(pile))}" for number, pile in piles.items())
    return [line.replace("\xa0", " ") for line in wrap("  ".join(texts), _WIDTH)]


def _spans(pile: Sequence[Card]) -> Iterator[str]:
    start = 0
    for end, (card, after) in enumerate(zip_longest(pile, pile[1:])):
        if not after or (after.suit, after.rank) != (card.suit, card.rank + 1):
            yield card.label if end == start else f"{pile[start].label}..{card.label}"
            start = end + 1


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft, if the text holds this form. What is printed around it is left out."""
    if "[" not in text:
        return False
    lines = [(n, line.expandtabs()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    starts = [index for index, (_, line) in enumerate(lines) if _HEADS.fullmatch(line)]
    tops = [(index, top) for index in starts if (top := _top(lines[max(0, index - 12) : index]))]
    if not tops:
        return False
    if tops[1:]:
        raise draft.faults.fatal("a second board starts here; a file holds one", tops[1][1][0][0])
    index, top = tops[0]
    _read_top(draft, top)
    _read_columns(draft, lines[index], list(takewhile(_is_row, lines[index + 1 :])))
    return True


def _top(above: Lines) -> Lines:
    """The lines from the first row of boxes down, if the column numbers stand under such rows."""
    boxed = [index for index, (_, line) in enumerate(above) if _BOXES.fullmatch(line)]
    below = above[boxed[-1] + 1 :] if boxed else []
    if not boxed or (below and not _PILE_NAME.search(below[0][1])):
        return []
    return above[boxed[-1] - 2 * (boxed[-1] - 2 in boxed) :]


def _is_row(line: tuple[int, str]) -> bool:
    words = _WORD.findall(line[1])
    is_prompt = re.match(r"> \w+$", line[1])
    return any(map(card_in, words)) and max(map(len, words)) <= 3 and not is_prompt


def _read_top(draft: Draft, top: Lines) -> None:
    rows = [(number, line) for number, line in top if _BOXES.fullmatch(line)]
    groups = [
        [None if _EMPTY.fullmatch(box.strip()) else seen(box.strip(), number) for box in boxes]
        for number, line in rows
        for boxes in map(_BOX.findall, re.split(r"(?<=\]) +(?=\[)", line))
    ]
    boxes = [box for group in groups for box in group]
    cut = len(groups[0]) if len(groups) == 2 else max(0, len(boxes) - draft.rules.foundations)
    draft.cells, draft.cells_line = boxes[:cut], rows[0][0]
    line = rows[-1][0]
    _, *parts = _PILE_NAME.split(" ".join(text for number, text in top if number > line))
    listed = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    draft.foundations = [
        _pile(draft, box, listed.get(number), line) for number, box in enumerate(boxes[cut:], 1)
    ]


def _pile(draft: Draft, box: Seen | None, listed: str | None, line: int) -> Sequence[Card]:
    top = draft.cards_of([box] if box else [])
    if listed is None:
        return from_the_ace(top[0]) if top else ()
    pile: list[Card] = []
    for span in _WORD.findall(listed):
        if ends := draft.cards_of([seen(word, line + 1) for word in span.split("..", 1)]):
            pile += [ends[0], *from_the_ace(ends[-1])[ends[0].rank :]]
    if pile[-1:] != top:
        draft.faults.add("a foundation's box does not show the last of its listed cards", line)
    return pile


def _read_columns(draft: Draft, header: tuple[int, str], rows: Lines) -> None:
    heads = list(_WORD.finditer(header[1]))
    draft.columns, draft.columns_line = [[] for _ in heads], header[0]
    # Where the numbers have lost their indent or their spacing, so have the rows.
    spaced, lost = _row("12") in header[1], False
    for depth, (number, line) in enumerate(rows):
        words = list(_WORD.finditer(line))
        places = [
            index
            for word in words
            for index, head in enumerate(heads)
            if head.start() < word.end() and word.start() < head.end()
        ]
        if len(words) >= len(heads) or len(places) != len(words) or not spaced:
            places = list(range(len(words)))
            lost |= len(words) < len(heads)
        draft.columns += [[] for _ in words[len(draft.columns) :]]
        for place, word in zip(places, words, strict=True):
            if not word[0].strip("-."):
                continue
            if len(draft.columns[place]) < depth and not lost:
                draft.faults.add(f"{word[0]} in column {place + 1} has a gap above it", number)
            draft.columns[place].append(seen(word[0], number))
    if lost and draft.is_fresh(draft.columns) and not any(draft.cells or ()):
        draft.note("its spacing is lost; inferred that the last row starts at column 1")
    elif lost:
        problem = "its spacing is lost, so the short rows could stand in any columns"
        draft.faults.add(f"{problem}; paste it as it was printed, or put - in each gap")
