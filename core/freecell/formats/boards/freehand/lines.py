"""Sorting a board's lines into titles, cells, foundations, column numbers and cards."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from freecell.engine.cards import Rank
from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.comments import split_comments
from freecell.formats.boards.freehand.labels import FOUNDATIONS, Labelled, labelled_in
from freecell.formats.boards.freehand.words import (
    COLON,
    COLUMN,
    NUMBER,
    ROW,
    Line,
    line_of,
    words_of,
)
from freecell.formats.card_names import card_in

_MAX_CARDS = 500
#: With more words than this among its cards, a text is taken to be no board at all.
_MAX_PROSE = 7

_PILE = r"col(?:umn)?|cascade|pile|stack|tableau|row"
_TITLE = re.compile(r"(?i)(?:ms )?(?:deal|game|seed|board|deck|cards|columns|freecell)\b")
# Three shapes of label: "Column 3" or "3.", any words before a colon, and a bare "cascade".
_NUMBERED = re.compile(
    rf"""(?i)[\s"'|>*(\[]*+(?:(?P<name>{_PILE})[ ._]?)?#?"""
    r"""(?P<number>[0-9]{1,2})(?:[:.)\]]+|(?=[\s,;|"']|$)(?! [♣♦♥♠](?!\w))(?! of ))"""
    r"(?: - (?=\w))?"
)
_NAMED = re.compile(
    r"""[\s"'|>*]*+(?P<name>[^\W\d_]{1,12}+(?: [^\W\d_]{1,12}+){0,2})?"""
    r"""[ _]?#?(?P<number>[0-9]{1,10})?\**(?::|(?<=\b[A-Za-z])\))"""
)
_BARE_NAME = re.compile(rf"(?i)\s*+(?P<name>{_PILE})(?P<number>)(?=[\s,;])")
_BEFORE_COLUMN_NUMBER = re.compile(rf"(?i)(?:(?:{_PILE})[ ._]?#?|#|\b[a-z])(?=[0-9])")
_CARD_WITH_SUIT_FIRST = re.compile(r"(?i)\b[CDHS](?:10|[9TJQK])\b")
_BLANK_OR_BULLETED = re.compile(r"""[\s,;"']*|\s*[-*•] +(?![-*•])\S+\s*""")
_INNER_LIST = re.compile(r"\[[^][]*+\]")


@dataclass
class Sheet:
    """A board's lines, sorted."""

    #: The lines that hold the columns, whichever way they run, and the blank lines around them.
    lines: list[Line] = field(default_factory=list)
    #: The line of column numbers above them.
    header: Line | None = None
    #: What is labelled as cells or foundations, and how far the least indented label is set in.
    labelled: list[Labelled] = field(default_factory=list)
    margin: int = 0
    #: How many cards of each suit are home, if JSON gives that.
    home_counts: dict[str, int] | None = None
    #: The lines that were taken for titles and remarks.
    remarks: list[Line] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)
    #: Which way the lines run, if its form settles that.
    orientation: Orientation | None = None

    @property
    def written(self) -> list[Line]:
        return [line for line in self.lines if not line.is_blank]

    @property
    def lengths(self) -> list[int]:
        """How many cards each written line has."""
        return [len(line.filled) for line in self.written]

    @property
    def spanned(self) -> range:
        """The indexes from the first written line to the last."""
        written_at = [index for index, line in enumerate(self.lines) if not line.is_blank]
        return range(written_at[0], written_at[-1] + 1)

    @property
    def is_double_spaced(self) -> bool:
        """Whether one blank line follows each of three written lines or more."""
        every_other = [self.lines[index] for index in self.spanned[::2]]
        return len(every_other) > 2 and every_other == self.written

    @property
    def gives_foundations(self) -> bool:
        return any(part.kind == FOUNDATIONS for part in self.labelled)

    def has_mostly_full_rows(self, columns: int) -> bool:
        """Whether most lines have a card for each of so many columns."""
        return 2 * self.lengths.count(columns) > len(self.written)


def sort_lines(draft: Draft, text: str) -> Sheet:
    """Sort a text's lines. Raises `BoardError` if it is not a board at all."""
    texts, comments = split_comments(text, draft.faults)
    sheet = Sheet(comments=comments)
    if "--- Tableau Piles" in text:  # Solvitaire's printout
        sheet.orientation = Orientation.ROWS
    suits_come_first = len(_CARD_WITH_SUIT_FIRST.findall(text)) > 1
    cards = 0
    indents = []
    under_heading: list[Line] | None = None  # the lines since a label with nothing after it

    for number, line_text in _one_list_to_a_line(texts):
        line = _split_label(number, line_text)
        labelled = labelled_in(line_text, number)
        header = _column_numbers(number, line_text, suits_come_first)
        if not (labelled or header or _is_remark(line, after_cards=bool(sheet.lines))):
            cards += len(line.filled)
            if cards > _MAX_CARDS:
                raise draft.faults.fatal("it is not a board: it holds too many cards", number)
            sheet.lines.append(line)
            if under_heading is not None and not line.is_blank:
                under_heading.append(line)
            continue

        # A lone line between a heading such as "Cells" and the next heading belongs to the first.
        if under_heading and len(under_heading) == 1 and not under_heading[0].label:
            below = under_heading[0]
            sheet.labelled[-1] = sheet.labelled[-1]._replace(text=below.text, line=below.number)
            sheet.lines.remove(below)
        under_heading = [] if labelled and not words_of(labelled[-1].text) else None
        if labelled:
            sheet.labelled += labelled
            indents.append(len(line_text) - len(line_text.lstrip(" >")))
        elif header:
            sheet.header = sheet.header or header
        else:
            sheet.remarks.append(line_of(number, line_text))
        if all(line.is_blank for line in sheet.lines):  # those blank lines are not empty columns
            sheet.lines.clear()

    sheet.margin = min(indents, default=0)
    sheet.lines = _join_to_headings([line for line in sheet.lines if not _is_ruled(line)])
    _drop_odd_labels(sheet)
    if not any(part.gives_cards for part in sheet.labelled):
        _refuse_if_not_a_board(draft, sheet)
    return sheet


def _refuse_if_not_a_board(draft: Draft, sheet: Sheet) -> None:
    """Raise one fault for a text that is not a board, in place of one for each of its words."""
    words = [word for line in sheet.lines for word in line.words]
    cards = sum(word.card is not None for word in words)
    is_mostly_remarks = cards < len(Rank) and sum(len(line.words) for line in sheet.remarks) > 20
    if not cards or is_mostly_remarks or sum(word.is_prose for word in words) > _MAX_PROSE:
        cause = "too many words are not cards" if cards else "it holds no cards outside comments"
        shape = "a board has a line of cards for each column, as in JD KD 2S"
        raise draft.faults.fatal(f"it is not a board: {cause}; {shape}")


def _one_list_to_a_line(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Give each list in a list of lists a line of its own, however a printer has wrapped them."""
    text = "\n".join(line for _, line in lines)
    outer = re.search(r"\[\s*+\[", text)
    if not outer:
        return lines
    inner = []
    for match in _INNER_LIST.finditer(text, outer.start()):
        number, _ = lines[text.count("\n", 0, match.start())]
        inner.append((number, " ".join(match[0].split())))
    first = text.count("\n", 0, outer.start())
    last = text.count("\n", 0, text.rfind("]"))
    return [*lines[:first], *inner, *lines[last + 1 :]] if inner else lines


def _column_numbers(number: int, text: str, suits_come_first: bool) -> Line | None:
    """The line if it only numbers the columns. `C1 C2 ...` does, unless it could be clubs."""
    if "3" not in text or len(set(_BEFORE_COLUMN_NUMBER.findall(text))) > 1:
        return None
    if suits_come_first and all(word.card for word in words_of(text)):
        return None
    line = line_of(number, _BEFORE_COLUMN_NUMBER.sub(lambda match: " " * len(match[0]), text))
    line = replace(line, words=[word._replace(text=word.text.rstrip(".")) for word in line.words])
    names = {word.text for word in line.words}
    for first in (0, 1):
        if len(names) > 3 and names == {str(first + n) for n in range(len(line.words))}:
            return line
    return None


def _split_label(number: int, text: str) -> Line:
    """The line, with any label such as "Column 3:" taken off its words."""
    match = _NUMBERED.match(text) or _NAMED.match(text) or _BARE_NAME.match(text)
    if not match:
        return line_of(number, text)
    name = (match["name"] or "").lower()
    if card_in(name) or (card_in(match[0].strip(" :")) and text.count(":") > 1):
        return line_of(number, text)  # cards parted by colons
    label_number = int(match["number"]) if match["number"] else None
    if _TITLE.match(name) or (name == "tableau" and label_number is None):
        label, label_number = "", None
    elif re.fullmatch(_PILE, name):
        label = ROW if name == "row" else COLUMN
    elif label_number is None and len(name) < 2:
        label = COLON
    else:
        label = name or NUMBER
    text = " " * match.end() + text[match.end() :]
    return Line(number, text, words_of(text), label, label_number, match.end())


def _is_remark(line: Line, after_cards: bool) -> bool:
    cards = sum(word.card is not None for word in line.words)
    prose = sum(word.is_prose for word in line.words)
    if line.label in (COLUMN, ROW, COLON, NUMBER):
        return cards == 0 and prose > 0
    if not line.filled:  # a title such as "Deal 1:" or "Columns:" has left no words
        return line.label_end > 0 and line.label_number is None and not line.words
    if prose == 0:  # mistyped cards alone are a title, unless the cards have begun
        return cards == 0 and not after_cards
    return cards <= min(prose, 3)


def _is_ruled(line: Line) -> bool:
    """Whether it is drawn across the page, or is a row of gaps. One gap is an empty column."""
    if line.filled or line.label or _BLANK_OR_BULLETED.fullmatch(line.text):
        return False
    return len(line.words) != 1 or "---" in line.text


def _join_to_headings(lines: list[Line]) -> list[Line]:
    """Give a "Column 3" that stands alone the cards below it, and drop a title's lone number."""
    numbered = sum(line.label_number is not None for line in lines)
    joined: list[Line] = []
    for line in lines:
        if numbered == 1 and line.label_number is not None and not line.words:
            if not any(earlier.words for earlier in joined):
                joined.clear()
        elif joined and joined[-1].label == COLUMN and line.words and not line.label:
            column = joined[-1]
            number = column.number if column.words else line.number
            words = column.words + line.words
            joined[-1] = replace(column, number=number, text=line.text, words=words)
        else:
            joined.append(line)
    return joined


def _drop_odd_labels(sheet: Sheet) -> None:
    """Where most cards stand under one label, a line under some other word is a remark."""
    cards_under: Counter[str] = Counter()
    for line in sheet.lines:
        cards_under[line.label] += len(line.filled)
    for usual, cards in cards_under.most_common(1):
        if 2 * cards > cards_under.total():
            kept = (usual, "", COLON, NUMBER, COLUMN, ROW)
            sheet.remarks += (line for line in sheet.lines if line.label not in kept)
            sheet.lines = [line for line in sheet.lines if line.label in kept]
