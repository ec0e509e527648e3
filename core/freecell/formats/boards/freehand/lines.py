"""Sorting a board's lines into titles, cells, foundations, column numbers and cards."""

import re
from collections import Counter
from dataclasses import dataclass, field

from freecell.english import clip
from freecell.formats.boards.draft import Draft, Seen
from freecell.formats.boards.freehand.comments import without_comments
from freecell.formats.boards.freehand.top import Part, parts_in, read_top
from freecell.formats.boards.freehand.words import Line, line_of, words_of
from freecell.formats.card_names import card_in

_MAX_CARDS = 500

_PILE = r"col(?:umn)?|cascade|pile|stack|tableau|row"
_TITLE = re.compile(r"(?i)(?:ms )?(?:deal|game|seed|board|deck|cards|columns|freecell)\b")
_BARE_NAME = re.compile(rf"(?i)\s*+(?P<name>{_PILE})(?P<index>)(?=[\s,;])")
_NUMBERED = re.compile(
    rf"""(?i)[\s"'|>*(\[]*+(?:(?P<name>{_PILE})[ ._]?)?#?"""
    r"""(?P<index>[0-9]{1,2})(?:[:.)\]]+|(?=[\s,;|"']|$)(?! [♣♦♥♠](?!\w))(?! of ))(?: - (?=\w))?"""
)
_NAMED = re.compile(
    r"""[\s"'|>*]*+(?P<name>[^\W\d_]{1,12}+(?: [^\W\d_]{1,12}+){0,2})?"""
    r"""[ _]?#?(?P<index>[0-9]{1,10})?\**(?::|(?<=\b[A-Za-z])\))"""
)
_HEAD_NAME = re.compile(rf"(?i)(?:(?:{_PILE})[ ._]?#?|#|\b[a-z])(?=[0-9])")
_BLANK_OR_BULLETED = re.compile(r"""[\s,;"']*|\s*[-*•] +(?![-*•])\S+\s*""")
_INNER_LIST = re.compile(r"\[[^][]*+\]")
_SOLVITAIRE = "--- Tableau Piles"


@dataclass
class Sheet:
    """The lines that hold the columns, whichever way they run, and what was left out of them."""

    lines: list[Line] = field(default_factory=list)
    #: The line of column numbers above a board that is written in rows.
    header: Line | None = None
    #: Whether it is a program's printout that is always in rows.
    in_rows: bool = False
    #: The lines that were taken for titles and remarks.
    remarks: list[Line] = field(default_factory=list)
    #: The cards that comments name, each with its comment as its text.
    commented: list[Seen] = field(default_factory=list)

    @property
    def written(self) -> list[Line]:
        return [line for line in self.lines if not line.blank]


def sort_lines(draft: Draft, text: str) -> Sheet:
    """Read the cells and foundations into the draft, and return the rest."""
    sheet = Sheet(in_rows=_SOLVITAIRE in text)
    parts: list[Part] = []
    cards = 0
    under_label: list[Line] | None = None  # the lines since a label with nothing after it
    lines = _one_list_to_a_line(list(without_comments(text, draft.faults, sheet.commented)))
    suits_first = len(re.findall(r"(?i)\b[CDHS](?:10|[9TJQK])\b", text)) > 1
    for number, text in lines:
        line = _unlabelled(number, text)
        found, heads = parts_in(text, number), _column_numbers(number, text, suits_first)
        if not (found or heads or _is_remark(line, started=bool(sheet.lines))):
            sheet.lines.append(line)
            if (cards := cards + len(line.filled)) > _MAX_CARDS:
                raise draft.faults.fatal("it is not a board: it holds too many cards", number)
            if under_label is not None and not line.blank:
                under_label.append(line)
            continue
        if under_label and not under_label[1:] and not under_label[0].label:
            parts[-1] = parts[-1]._replace(text=under_label[0].text, line=under_label[0].number)
            sheet.lines.remove(under_label[0])
        under_label = [] if found and not words_of(found[-1].text) else None
        parts += found
        if heads:
            sheet.header = sheet.header or heads
        elif not found:
            sheet.remarks.append(line_of(number, text))
        if all(line.blank for line in sheet.lines):  # those blank lines are not empty columns
            sheet.lines.clear()
    read_top(draft, parts)
    sheet.lines = _under_headings([line for line in sheet.lines if not _is_rule(line)])
    _drop_odd_labels(sheet)
    numbers = [line.number for line in sheet.lines if line.words] or [0]
    for remark in sheet.remarks:
        if numbers[0] < remark.number < numbers[-1]:
            draft.note(f"'{clip(remark.text.strip())}' was skipped as a remark", remark.number)
    return sheet


def _one_list_to_a_line(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Give each list in a list of lists a line of its own, however a printer has wrapped them."""
    text = "\n".join(line for _, line in lines)
    if not (outer := re.search(r"\[\s*+\[", text)):
        return lines
    start, stop = text.count("\n", 0, outer.start()), text.count("\n", 0, text.rfind("]")) + 1
    inner = [
        (lines[text.count("\n", 0, match.start())][0], " ".join(match[0].split()))
        for match in _INNER_LIST.finditer(text, outer.start())
    ]
    return [*lines[:start], *inner, *lines[stop:]] if inner else lines


def _column_numbers(number: int, text: str, suits_first: bool) -> Line | None:
    """The line if it only numbers the columns. `C1 C2 ...` does, unless it could be clubs."""
    if "3" not in text[:400] or (suits_first and all(word.card for word in words_of(text))):
        return None
    line = line_of(number, _HEAD_NAME.sub(lambda match: " " * len(match[0]), text))
    line.words = [word._replace(text=word.text.rstrip(".")) for word in line.words]
    names = {word.text for word in line.words}
    counts = ({str(first + n) for n in range(len(line.words))} for first in (0, 1))
    one_name = len(set(_HEAD_NAME.findall(text))) <= 1
    return line if len(names) > 3 and one_name and names in counts else None


def _unlabelled(number: int, text: str) -> Line:
    match = _NUMBERED.match(text) or _NAMED.match(text) or _BARE_NAME.match(text)
    name = (match and match["name"]) or ""
    if not match or card_in(name) or (card_in(match[0].strip(" :")) and text.count(":") > 1):
        return line_of(number, text)
    index = int(match["index"]) if match["index"] else None
    if _TITLE.match(name) or (name.lower(), index) == ("tableau", None):
        label, index = "", None
    elif re.fullmatch(f"(?i){_PILE}", name):
        label = "row" if name.lower() == "row" else "column"
    elif index is None and len(name) < 2:
        label = ":"
    else:
        label = name.lower() or "#"
    text = " " * match.end() + text[match.end() :]
    return Line(number, text, words_of(text), label, index, match.end())


def _is_remark(line: Line, started: bool) -> bool:
    cards = sum(word.card is not None for word in line.words)
    strays = sum(word.stray for word in line.words)
    if line.label in ("column", "row", ":", "#"):
        return not cards and bool(strays)
    if not line.filled:  # a title such as "Deal 1:" or "Columns:" has left no words
        return line.index is None and not line.words and bool(line.inset)
    return cards <= min(strays, 3) and bool(strays or not started)


def _is_rule(line: Line) -> bool:
    """Whether it is drawn across the page, or is a row of gaps. One gap is an empty column."""
    if line.filled or line.label or _BLANK_OR_BULLETED.fullmatch(line.text):
        return False
    return len(line.words) != 1 or "---" in line.text


def _under_headings(lines: list[Line]) -> list[Line]:
    """Give a "Column 3" that stands alone the cards below it, and drop a title's lone number."""
    numbered = sum(line.index is not None for line in lines)
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        if line.index is not None and not line.words and numbered == 1:
            joined = joined if any(each.words for each in joined) else []
        elif last and last.label == "column" and line.words and not line.label:
            last.number = last.number if last.words else line.number
            last.text, last.words = line.text, [*last.words, *line.words]
        else:
            joined.append(line)
    return joined


def _drop_odd_labels(sheet: Sheet) -> None:
    """Where most cards stand under one label, a line under some other word is not one of theirs."""
    labels = Counter(line.label for line in sheet.lines for _ in line.filled)
    for usual, cards in labels.most_common(1):
        kept = (usual, "", ":", "#", "column", "row")
        if 2 * cards > labels.total():
            sheet.remarks += (line for line in sheet.lines if line.label not in kept)
            sheet.lines = [line for line in sheet.lines if line.label in kept]
