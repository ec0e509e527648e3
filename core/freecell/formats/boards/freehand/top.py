"""The top of the table: the cells and the foundations, under their labels."""

import re
from collections import defaultdict
from typing import NamedTuple

from freecell.engine.cards import Card, Rank, Suit
from freecell.engine.position import CELL_INDEX, foundations_at
from freecell.english import clip, listing
from freecell.formats.boards.draft import FORMS, Draft, Seen
from freecell.formats.boards.fc_solve_form import HEIGHT, piles_at, spaced_cells
from freecell.formats.boards.freehand.words import fields_of, line_of, words_of
from freecell.formats.boards.piles import has_usual_foundations
from freecell.formats.card_names import RANK, SUIT, SUIT_NAME

_NAME = (
    r"(?:(?P<cells>(?:free[ _-]?)?cells?|fc|free|reserves?)"
    r"|foundations?|founds?|home(?: ?cells?|s)?)(?: (?:piles?|stacks?|slots?|cards))?"
)
_SLOT = r"[ _]?#?(?P<slot>\d\d?|(?<=[ _])[a-hk-os])(?= *[:=])"
_SIZE = r" ?[(\[]\d\d?(?:/\d\d?)?[)\]](?= *[:=])"
_LABEL = re.compile(rf"""(?i)\b{_NAME}(?:{_SLOT}|\b(?:{_SIZE})?)[*_"'\]]*+(?: -{{3,}})?( *[:=])?""")
_MARGIN = re.compile(r"""[-\s*_=>|"'\[]*+""")
_CELL_NAME = re.compile(r"(?i)(?<![\w-])([a-gk-o]|\d\d?) ?[:=]")
# Only here is XX an empty place: in a column it would be an unknown card.
_CROSSED_OUT = re.compile(r"(?i)(?<![\w-])x{1,3}(?![\w-])")
_FROM_THE_ACE = re.compile(
    rf"(?i)\b[A1]({SUIT})? ?(?:-+>?|\.{{2,3}}| to ) ?(?={RANK}(?(1)\1|{SUIT}))"
)
_SUIT_THEN_HEIGHT = re.compile(
    rf"(?i)(?<![\w-])({SUIT_NAME}|{SUIT})[\"']? *[-:= ]? *[\"']?"
    rf"(1[0-3]|0|{RANK}|ace|jack|queen|king)(?![\w♣♦♥♠])"
)


class Part(NamedTuple):
    """What stands under one label: all the cells or foundations, or the one that `slot` names."""

    kind: str
    slot: str | None
    text: str
    line: int


def parts_in(text: str, line: int) -> list[Part]:
    """What a line says of the cells and the foundations, if it opens with one of their labels."""
    margin = _MARGIN.match(text)
    first = margin and _LABEL.match(text, margin.end())
    if not first:
        return []
    labels = [first, *(label for label in _LABEL.finditer(text, first.end()) if label[3])]
    ends = [*(label.start() for label in labels[1:]), len(text)]
    parts = [
        Part(
            "cells" if label["cells"] else "foundations",
            label["slot"],
            text[label.end() : end],
            line,
        )
        for label, end in zip(labels, ends, strict=True)
    ]
    words = line_of(line, parts[0].text).filled
    if (first["cells"] or "").lower() == "freecell":  # the game's name, unless it reads as a cell
        is_title = not any(word.card for word in words) or (first["slot"] and words[1:])
        is_title = is_title and not (first[3] and not words and words_of(parts[0].text))
    else:  # as in "Cells: 4", or "Home page"
        is_prose = words and all(word.stray for word in words)
        is_title = is_prose and (first["cells"] or not (first[3] or re.search(r"\d", text)))
    return [] if is_title else parts


def read_top(draft: Draft, parts: list[Part]) -> None:
    first: dict[str, int] = {}
    for part in parts:
        if not part.slot and part.kind in first:
            problem = f"the {part.kind} are given again, after line {first[part.kind]}"
            raise draft.faults.fatal(f"{problem}; a file holds one board", part.line)
        if not part.slot:
            first[part.kind] = part.line
    parts = [part._replace(text=_CROSSED_OUT.sub(_dashes, part.text)) for part in parts]
    if cells := [part for part in parts if part.kind == "cells"]:
        _read_cells(draft, cells)
    if homes := [part for part in parts if part.kind == "foundations"]:
        read_foundations(draft, " ".join(map(_with_suit, homes)), homes[0].line)


def _dashes(match: re.Match[str]) -> str:
    return "-" * len(match[0])


def _with_suit(part: Part) -> str:
    """`Foundation H: 5` has its suit in the label."""
    is_height = re.fullmatch(f"(?i) *(?:1[0-3]|0|{RANK}) *", part.text)
    return f"{part.slot}-{part.text.strip()}" if part.slot and is_height else part.text


def _read_cells(draft: Draft, parts: list[Part]) -> None:
    draft.cells, draft.cells_line = [], parts[0].line
    named = [part for part in parts if part.slot]
    for part in (part for part in parts if not part.slot):
        before, *rest = _CELL_NAME.split(part.text)
        if rest and not words_of(before):
            pairs = zip(rest[::2], rest[1::2], strict=True)
            named += (part._replace(slot=slot, text=text) for slot, text in pairs)
        else:
            draft.cells = _cells_in_order(draft, part)
    first = 0 if any(part.slot == "0" for part in named) else 1
    for _, slot, text, line in named:
        name, held = str(slot).lower(), line_of(line, text).pile
        index = int(name) - first if name.isdigit() else CELL_INDEX.get(name, -1)
        draft.cells += [None] * (index + 1 - len(draft.cells))
        if index < 0:
            draft.faults.add(f"no table has a cell {slot}", line)
        elif draft.cells[index]:
            draft.faults.add(f"cell {slot} is given twice", line)
        elif held[1:]:
            draft.faults.add("a cell holds one card", line)
        elif held:
            draft.cells[index] = held[0]


def _cells_in_order(draft: Draft, part: Part) -> list[Seen | None]:
    line = line_of(part.line, part.text)
    if not line.filled:  # "none" speaks for any number of cells
        return [None] * len(line.words) if line.words[1:] else []
    cells = [None if word.gap else line.seen(word) for word in line.words]
    if None in cells:
        return cells
    for delimiter in "|;,\t":
        if delimiter in line.text and (fields := fields_of(line, delimiter)):
            # The first delimiter may only part the label from the cards.
            first = int(line.text.lstrip(" \"'").startswith(delimiter))
            held = dict(zip(fields, cells, strict=True))
            return [held.get(field) for field in range(first, fields[-1] + 1)]
    if spaced := spaced_cells(line.text, line.number):
        return spaced
    if len(cells) < draft.rules.cells and re.search(r" {5}\S", line.text):
        problem = "spaces do not show which cells are empty"
        draft.note(f"{problem}; inferred that the cards fill the first cells", line.number)
    return cells


def read_foundations(draft: Draft, text: str, line: int | None) -> None:
    """Each foundation may be its height, its top card, a range or all of its cards."""
    if has_usual_foundations(draft.rules):
        draft.foundations = foundations_at(_heights(draft, _cards_home(draft, text, line), line))
        return
    rest = HEIGHT.sub("", text.upper())
    if all(word.gap or word.text in ("0", *Suit) for word in words_of(rest)):
        draft.foundations = piles_at(draft, text.upper())
    if draft.foundations is None:
        raise draft.faults.fatal(f"these foundations cannot be read; {FORMS}", line)


def _cards_home(draft: Draft, text: str, line: int | None) -> list[Card]:
    text = _FROM_THE_ACE.sub("", text)
    words = line_of(0, text).filled
    if words and all(re.fullmatch("[0-9]{1,2}", word.text) for word in words):
        heights = [int(word.text) for word in words]
        if len(heights) == len(Suit) and len(set(heights)) == 1 and 1 <= heights[0] <= Rank.KING:
            return [Card(Rank(heights[0]), suit) for suit in Suit]
        if any(heights):  # programs differ in their order of suits
            draft.faults.add("name each foundation's suit, as in H-5 C-A D-0 S-K", line)
        return []
    if not all(word.card for word in words):
        words = line_of(0, _SUIT_THEN_HEIGHT.sub(_as_card, text)).filled
    for word in words:
        if not word.card and not re.fullmatch(f"(?i)0|0?(?:{SUIT_NAME}|{SUIT})-*", word.text):
            advice = "write them as in H-5 C-A D-0 S-K"
            draft.faults.add(f"'{clip(word.text, 20)}' is not a foundation; {advice}", line)
    return [word.card for word in words if word.card]


def _as_card(match: re.Match[str]) -> str:
    return " " if match[2] == "0" else f" {match[2]}-{match[1]} "


def _heights(draft: Draft, cards: list[Card], line: int | None) -> list[int]:
    piles: dict[Suit, list[Card]] = defaultdict(list)
    for card in cards:
        piles[card.suit].append(card)
    for suit, pile in piles.items():
        if pile[1:] and sorted(card.rank for card in pile) != list(range(1, len(pile) + 1)):
            given = f"{suit.name.lower()} is given as {clip(listing(pile, 'and'))}"
            advice = "give its top card, or all from the ace"
            draft.faults.add(f"the foundation of {given}; {advice}", line)
    return [max((card.rank for card in piles[suit]), default=0) for suit in Suit]
