"""A position as fc-solve reads and prints it, and back."""

import re
from collections import Counter
from itertools import pairwise

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import SUIT_INDEX, Position
from freecell.errors import BoardError
from freecell.formats.boards.draft import FORMS, Draft, Seen, seen
from freecell.formats.boards.piles import from_the_ace, is_from_the_ace

#: One foundation: its suit, and its top card's rank or 0.
HEIGHT = re.compile(r"\b([HCDS])-(10|[0-9ATJQK])\b")
_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_LISTED = re.compile(
    rf"Foundations:(?P<heights>(?: +{HEIGHT.pattern})*+) *\n"
    r"Freecells:(?P<cells>(?: ++(?:-|\w{2,3})(?!\S))*+) *+"
    r"(?P<columns>(?:\n:(?: \w{2,3})*+ *+)++)\s*"
)
#: What it prints without -p: cells in underlined rows of four, then the columns under dashes.
_PICTURE = re.compile(
    r"(?m)^(?P<top>[ \w]{0,24}H-\w\w? C-\w\w? D-\w\w? S-\w\w? *\n(?:.*\n){0,8}?)"
    r"(?P<heads>(?: -- ?){4,}) *$(?P<rows>(?:\n +\w[ \w]*+$|\n10[ \w]*+$)*+)"
)
#: Every place in its output is four characters wide.
_PITCH = 4


def write(position: Position) -> str:
    """Raises `BoardError` for foundations that the form cannot state."""
    piles = position.foundations
    decks = len(list(position.cards())) // len(DECK)
    if len(piles) != len(Suit) * max(decks, 1) or not all(
        is_from_the_ace(pile) and (not pile or SUIT_INDEX[pile[0].suit] == index % len(Suit))
        for index, pile in enumerate(piles)
    ):
        raise BoardError(
            "fc-solve's form cannot state this position: it has four foundations to a deck, "
            "each built up in its suit from the ace; use the screen or JSON form"
        )
    heights = [
        (suit, len(piles[first + SUIT_INDEX[suit]]))
        for first in range(0, len(piles), len(Suit))
        for suit in _ORDER
    ]
    lines = [
        ["Foundations:", *(f"{suit}-{Rank(n).letter if n else 0}" for suit, n in heights)],
        ["Freecells:", *(str(card or "-") for card in position.cells)],
        *([":", *map(str, column)] for column in position.columns),
    ]
    return "\n".join(" ".join(line) for line in lines)


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft, if the text is as `write` or `fc-solve -p` gives it."""
    if not (match := _LISTED.fullmatch(text)):
        return False
    lines = match["columns"].split("\n:")[1:]
    foundations = piles_at(draft, match["heights"])
    cells = spaced_cells(match["cells"], 2)
    if cells is None and ("-" in match["cells"] or "   " not in match["cells"]):
        cells = [None if word == "-" else seen(word, 2) for word in match["cells"].split()]
    # Lines of another number may be rows, which is for `freehand` to say.
    if foundations is None or cells is None or len(lines) != draft.rules.columns:
        return False
    draft.foundations, draft.cells, draft.cells_line = foundations, cells, 2
    draft.columns = [[seen(word, n) for word in text.split()] for n, text in enumerate(lines, 3)]
    if (draft.rules.base_is_dealt or draft.rules.base != Rank.ACE) and draft.surplus():
        raise draft.faults.fatal(f"fc-solve's foundations start with the ace; {FORMS}", 1)
    return True


def read_picture(draft: Draft, text: str) -> bool:
    """Fill in the draft, if the text holds a board as fc-solve draws it without -p."""
    if not (match := _PICTURE.search(text)):
        return False
    line = text.count("\n", 0, match.start()) + 1
    if _PICTURE.search(text, match.end()):
        raise draft.faults.fatal("more boards follow this one; a file holds one board", line)
    draft.foundations = piles_at(draft, match["top"])
    if draft.foundations is None:
        raise draft.faults.fatal("its foundations are not those of these rules", line)
    draft.cells, draft.cells_line = [], line
    top = match["top"].split("\n")
    for number, (row, below) in enumerate(pairwise(top), line):
        count = below.count("---")
        draft.cells += _places(f" {row}"[: _PITCH * count].ljust(_PITCH * count), number)
    draft.columns_line = line + len(top) - 1
    draft.columns = [[] for _ in match["heads"].split()]
    for depth, row in enumerate(match["rows"].split("\n")[1:]):
        words = _places(f" {row}".rstrip(), draft.columns_line + depth + 1)
        for column, word in zip(draft.columns, words, strict=False):
            if word and len(column) < depth:
                draft.faults.add(f"{word.text} has a gap above it", word.line)
            column += [word] if word else []
    return True


def piles_at(draft: Draft, heights: str) -> list[tuple[Card, ...]] | None:
    """The foundations for `H-5 C-A ...`, where a suit comes once a deck. None if they don't fit."""
    piles: list[tuple[Card, ...]] = [()] * draft.rules.foundations
    earlier: Counter[str] = Counter()
    for suit, rank in HEIGHT.findall(heights):
        index = len(Suit) * earlier[suit] + SUIT_INDEX[Suit(suit)]
        earlier[suit] += 1
        if rank == "0":
            continue
        if index >= len(piles) or len(piles) != len(Suit) * draft.rules.decks:
            return None
        piles[index] = from_the_ace(Card.parse(rank + suit))
    return piles


def spaced_cells(text: str, line: int) -> list[Seen | None] | None:
    """The cells, if the text gives each of them four characters as its output does."""
    if not re.fullmatch(r"(?: {4}|  \w\w| 10\w)*+ *", text):
        return None
    return _places(text.rstrip(), line)


def _places(text: str, line: int) -> list[Seen | None]:
    words = (text[start : start + _PITCH].strip() for start in range(0, len(text), _PITCH))
    return [seen(word, line) if word else None for word in words]
