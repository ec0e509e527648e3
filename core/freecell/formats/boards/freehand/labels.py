"""The cells and the foundations, under labels such as "Freecells:" and "Home:"."""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from freecell.engine.cards import Card, Rank, Suit
from freecell.engine.position import CELL_INDEX
from freecell.formats.boards.draft import Draft, Entry
from freecell.formats.boards.fc_solve_form import spaced_cells
from freecell.formats.boards.freehand.words import line_of, words_of
from freecell.formats.boards.piles import Top, builds_from_the_ace, forced_piles, is_from_the_ace
from freecell.formats.card_names import RANK, SUIT, SUIT_NAME
from freecell.wording import clip

CELLS, FOUNDATIONS = "cells", "foundations"

_NAME = (
    r"(?:(?P<cells>(?:free[ _-]?)?cells?|fc|free|reserves?)"
    r"|foundations?|founds?|home(?: ?cells?|s)?)(?: (?:piles?|stacks?|slots?|cards))?"
)
_SLOT = r"[ _]?#?(?P<slot>\d\d?|(?<=[ _])[a-hk-os])(?= *[:=])"  # Cell 2:
_SIZE = r" ?[(\[]\d\d?(?:/\d\d?)?[)\]](?= *[:=])"  # Cells (4):
_LABEL = re.compile(
    rf"""(?i)\b{_NAME}(?:{_SLOT}|\b(?:{_SIZE})?)[*_"'\]]*+(?: -{{3,}})?(?P<colon> *[:=])?"""
)
_BEFORE_LABEL = re.compile(r"""[-\s*_=>|"'\[]*+""")
_CELL_NAME = re.compile(r"(?i)(?<![\w-])([a-gk-o]|\d\d?) ?[:=]")
# Only here is XX an empty place: in a column it would be an unknown card.
_CROSSED_OUT = re.compile(r"(?i)(?<![\w-])x{1,3}(?![\w-])")
_HEIGHT = f"1[0-3]|0|{RANK}"
# The "AH-" of "AH-5H", or the "A to " of "A to 5H".
_START_OF_RANGE = re.compile(
    rf"(?i)\b(?:{RANK}(?=({SUIT}))\1|[A1]) ?(?:-+>?|\.{{2,3}}| to ) ?(?={RANK}(?(1)\1|{SUIT}))"
)
_SUIT_THEN_RANK = re.compile(
    rf"(?i)(?<![\w-])({SUIT_NAME}|{SUIT})[\"']? *[-:= ]? *[\"']?"
    rf"({_HEIGHT}|ace|jack|queen|king)(?![\w♣♦♥♠])"
)
_EMPTY_SUIT = re.compile(f"(?i)(?:0-?)?({SUIT_NAME}|{SUIT})-*")


class Labelled(NamedTuple):
    """What stands under one label: all the cells or foundations, or the one that `slot` names."""

    kind: str
    slot: str | None
    text: str
    line: int

    @property
    def gives_cards(self) -> bool:
        """Whether it gives the cells, or a card at home. Other texts seldom seem to."""
        has_card = any(word.card for word in words_of(self.text))
        return self.kind == CELLS or has_card or bool(re.search(r"\b(?:1[0-3]|[1-9])\b", self.text))


def labelled_in(text: str, line: int) -> list[Labelled]:
    """What a line says of the cells and the foundations, if it opens with one of their labels."""
    margin = _BEFORE_LABEL.match(text)
    first = _LABEL.match(text, margin.end() if margin else 0)
    if not first:
        return []
    labels = [first, *(label for label in _LABEL.finditer(text, first.end()) if label["colon"])]
    ends = [*(label.start() for label in labels[1:]), len(text)]
    parts = []
    for label, end in zip(labels, ends, strict=True):
        kind = CELLS if label["cells"] else FOUNDATIONS
        parts.append(Labelled(kind, label["slot"], text[label.end() : end], line))
    return [] if _is_title(first, parts[0].text) else parts


def _is_title(label: re.Match[str], rest: str) -> bool:
    """Whether what looks like a label only starts a title: "FreeCell 617", "Cells: 4"."""
    words = words_of(rest)
    filled = [word for word in words if not word.is_gap]
    if (label["cells"] or "").lower() == "freecell":  # the game's name, unless it reads as a cell
        if label["colon"] and words and not filled:
            return False
        return not any(word.card for word in filled) or bool(label["slot"] and len(filled) > 1)
    mostly_prose = 2 * sum(word.is_prose for word in filled) > len(filled)
    if not mostly_prose or any(word.card for word in filled):
        return False
    return bool(label["cells"]) or not (label["colon"] or re.search(r"\d", label.string))


def _parts_of_kind(draft: Draft, labelled: list[Labelled], kind: str) -> list[Labelled]:
    """The parts that give the cells, or the foundations. Raises if two give them all."""
    parts = [part for part in labelled if part.kind == kind]
    whole = [part for part in parts if not part.slot]
    if len(whole) > 1:
        problem = f"the {kind} are given again, after line {whole[0].line}"
        raise draft.faults.fatal(f"{problem}; a file holds one board", whole[1].line)
    return [
        part._replace(text=_CROSSED_OUT.sub(lambda match: "-" * len(match[0]), part.text))
        for part in parts
    ]


def read_cells(draft: Draft, labelled: list[Labelled]) -> None:
    """Fill in the draft's cells, if any label gives them."""
    parts = _parts_of_kind(draft, labelled, CELLS)
    if not parts:
        return
    draft.cells, draft.cells_line = [], parts[0].line
    named = []
    for part in parts:
        before, *names_and_cards = _CELL_NAME.split(part.text)
        if part.slot:
            named.append(part)
        elif names_and_cards and not words_of(before):  # Cells: a=KH d=KD
            for name, text in zip(names_and_cards[::2], names_and_cards[1::2], strict=True):
                named.append(part._replace(slot=name, text=text))
        else:
            draft.cells = _cells_in_order(draft, part)

    first_number = 0 if any(part.slot == "0" for part in named) else 1
    for part in named:
        name = str(part.slot).lower()
        index = int(name) - first_number if name.isdigit() else CELL_INDEX.get(name, -1)
        held = line_of(part.line, part.text).entries
        draft.cells += [None] * (index + 1 - len(draft.cells))
        if index < 0 or draft.cells[index] or len(held) > 1:
            problem = f"cell {part.slot} must be a cell of the table, given once, with one card"
            draft.faults.add(problem, part.line)
        elif held:
            draft.cells[index] = held[0]


def _cells_in_order(draft: Draft, part: Labelled) -> list[Entry | None]:
    line = line_of(part.line, part.text)
    if not line.filled and len(line.words) < 2:  # "none" speaks for any number of cells
        return []
    cells = [None if word.is_gap else line.entry(word) for word in line.words]
    if None in cells:
        return cells
    for delimiter in "|;,\t":
        fields = line.fields(delimiter) if delimiter in line.text else None
        if fields:
            # The first delimiter may only part the label from the cards.
            first = 1 if line.text.lstrip(" \"'").startswith(delimiter) else 0
            held = dict(zip(fields, cells, strict=True))
            return [held.get(field) for field in range(first, fields[-1] + 1)]
    spaced = spaced_cells(line.text, line.number)
    if not spaced and len(cells) < draft.rules.cells and re.search(r" {5}\S", line.text):
        problem = "spaces do not show which cells are empty"
        draft.note(f"{problem}; inferred that the cards fill the first cells", line.number)
    return spaced or cells


def read_foundations(draft: Draft, labelled: list[Labelled]) -> None:
    """Fill in the draft's foundations, if any label gives them. The other cards must come first."""
    parts = _parts_of_kind(draft, labelled, FOUNDATIONS)
    if not parts or draft.foundations is not None:
        return
    rules, line = draft.rules, parts[0].line
    from_the_ace = builds_from_the_ace(rules)
    piles = [[word.card for word in words_of(part.text) if word.card] for part in parts]
    lists_every_card = Counter(chain(*piles)) == draft.missing()
    # Each foundation may be written as its top card, a range, or all of its cards.
    tops = _tops_named(draft, " ".join(map(_with_its_suit, parts)), line)
    cards = sorted(top for top in tops if isinstance(top, Card))
    if lists_every_card and len(piles) == rules.foundations and not from_the_ace:
        draft.foundations = piles
    elif from_the_ace and rules.decks == 1:
        draft.set_foundations_by_tops(_top_of_each_suit(draft, cards, line), line)
    elif lists_every_card and len(cards) > rules.foundations:
        draft.foundations = forced_piles(rules, Counter(cards))
    else:
        draft.set_foundations_by_tops(tops, line)


def _top_of_each_suit(draft: Draft, cards: list[Card], line: int | None) -> list[Top]:
    """The highest of the sorted cards in each suit, which must be named alone or with its pile."""
    tops: list[Top] = []
    for suit in Suit:
        named = [card for card in cards if card.suit == suit]
        if len(named) > 1 and not is_from_the_ace(named):
            draft.faults.add(f"{suit.name.lower()} is given as {named[-1]} and {named[0]}", line)
        tops += named[-1:]
    return tops


def _with_its_suit(part: Labelled) -> str:
    """The text of a foundation, with `Foundation H: 5` as `H-5` and a range as its last card."""
    if part.slot and re.fullmatch(f"(?i) *(?:{_HEIGHT}) *", part.text):
        return f"{part.slot}-{part.text.strip()}"
    return _START_OF_RANGE.sub("", part.text)


def _tops_named(draft: Draft, text: str, line: int | None) -> list[Top]:
    words = line_of(0, text).filled
    if words and all(re.fullmatch("[0-9]{1,2}", word.text) for word in words):
        ranks = [int(word.text) for word in words]
        if len(ranks) == len(Suit) and len(set(ranks)) == 1 and 1 <= ranks[0] <= Rank.KING:
            return [Card(Rank(ranks[0]), suit) for suit in Suit]
        if any(ranks):  # programs differ in their order of suits
            draft.faults.add("name each foundation's suit, as in H-5 C-A D-0 S-K", line)
        return []
    if not all(word.card for word in words):
        words = line_of(0, _SUIT_THEN_RANK.sub(r" \2-\1 ", text)).filled
    tops: list[Top] = []
    for word in words:
        empty_suit = _EMPTY_SUIT.fullmatch(word.text)
        if word.card:
            tops.append(word.card)
        elif empty_suit:
            tops.append(Suit(empty_suit[1]))
        elif word.text != "0":
            advice = "write them as in H-5 C-A D-0 S-K"
            draft.faults.add(f"'{clip(word.text, 20)}' is not a foundation; {advice}", line)
    return tops
