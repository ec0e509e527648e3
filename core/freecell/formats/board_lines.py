"""Sorting a board's lines: titles, comments, cells, foundations, column numbers and cards."""

import re
from dataclasses import dataclass, field

from freecell.english import clip
from freecell.formats import board_top
from freecell.formats.board_comments import without_comments
from freecell.formats.board_draft import Draft, Seen
from freecell.formats.board_groups import join_lists
from freecell.formats.board_words import PILE, RANK, SUIT, Line, column_numbers, words_of

MAX_LINES = 2000
MAX_SLOTS = 20

_EDGE = r"""[-\s*_=>|"'\[]*+"""
_CELLS = r"(?:free[ _-]?)?cells?|fc|free|reserves?"
_HOMES = r"foundations?|founds?|home(?: ?cells?|s)?"
_TABLEAU = r"tableau(?:[ _]piles|x|s)?|columns|cascades|piles|stacks|rows|board|layout|cards|deck"
_LABEL_END = r"""[*_"'\]]*+(?: -{3,})?(?P<colon> *[:=])?"""
_TOP = rf"(?:(?P<cells>{_CELLS})|{_HOMES})(?: (?:piles?|stacks?|slots?|cards))?"
_SIZE = r"(?: ?[(\[][0-9]{1,2}(?:/[0-9]{1,2})?[)\]](?= *[:=]))?"
_SLOT = r"[ _]?\#?(?P<slot>[0-9]{1,2}|(?<=[ _])[a-hklms]) *[:=]"
_TOP_LABEL = re.compile(rf"(?i){_EDGE}{_TOP}\b{_SIZE}{_LABEL_END}")
_SLOT_LABEL = re.compile(rf"(?i){_EDGE}{_TOP}{_SLOT}")
_SECOND_LABEL = re.compile(rf"(?i)\b{_TOP}(?:{_SLOT}|{_SIZE} *:)")
_HEADING = re.compile(rf"(?i){_EDGE}(?:{_TABLEAU})\b{_LABEL_END}")
_NUMBERED = re.compile(
    rf"""(?i)[\s"'|>*(\[]*+(?:(?P<noun>{PILE})[ ._]?\#?|\#|[a-z](?=[0-9]{{1,2}}:))?"""
    rf"""(?P<index>[0-9]{{1,2}})(?:[:.)\]]+|(?=[\s,;|"']|$)(?! [♣♦♥♠](?!\w))(?! of ))"""
    r"(?: - (?=\w))?"
)
_LETTERED = re.compile(r"\s*+[A-Za-z][:)](?=\s|$)")
_NAMED = re.compile(r"(?i)\s*+(?:ms |freecell )?(?:deal|game|seed)\b[^:]{0,30}:")
_LETTERED_HEAD = re.compile(r"\b[A-Za-z](?=[0-9]{1,2}\b)")
_BULLETED_EMPTY = re.compile(r"(?i)\s*[-*•] +(?:\[ *\]|\(?(?:empty|none)\)?)\s*")
_SOLVER_CELL_RULE = re.compile(r"(?:--- ?){1,4}\s*")


@dataclass
class Tableau:
    """The lines that hold the columns, whichever way they run."""

    lines: list[Line] = field(default_factory=list)
    #: The line of column numbers above a board that is written in rows.
    header: Line | None = None
    #: How far the labelled lines are indented.
    margin: int = 0
    #: Whether it is a picture of the table, ours or fc-solve's, and so certainly in rows.
    pictured: bool = False


def sort_lines(draft: Draft, lines: list[tuple[int, str]]) -> Tableau:
    """Read the cells and foundations into the draft, and return the rest."""
    if len(lines) > MAX_LINES:
        raise draft.faults.fatal(f"too many lines for a board; the limit is {MAX_LINES:,}")
    sorter = _Sorter(draft)
    bare = _without_head_letters(join_lists(without_comments(draft, lines)), draft.rules.columns)
    for number, text in sorter.take_solver_top(sorter.take_screen_top(bare)):
        sorter.take(number, text)
    return sorter.finish()


def _without_head_letters(lines: list[tuple[int, str]], count: int) -> list[tuple[int, str]]:
    """`C1 C2 ... C8` as column numbers, unless it may be clubs on a board with suits first."""
    for index, (number, text) in enumerate(lines):
        heads = _LETTERED_HEAD.findall(text)
        if len(heads) != count or len(set(heads)) > 1:
            continue
        bare = _LETTERED_HEAD.sub(" ", text)
        if not column_numbers(bare):
            continue
        others = [*lines[:index], *lines[index + 1 :]]
        cards = [word for _, other in others for word in words_of(other) if word.card]
        named = {word.card for word in words_of(text)}
        suit_first = any(re.fullmatch(f"(?i){SUIT}{RANK}", word.text) for word in cards)
        if None in named or not suit_first or any(word.card in named for word in cards):
            return [*lines[:index], (number, bare), *lines[index + 1 :]]
        break
    return lines


class _Sorter:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._tableau = Tableau()
        #: The line on which the cells, the foundations and the column numbers were given.
        self._given: dict[str, int] = {}
        #: A label with nothing after it, which may be a heading for the lines below.
        self._open: str | None = None
        #: The cells that have a label each, by name.
        self._slots: list[tuple[str, str, int]] = []
        self._remarks: list[tuple[int, str]] = []

    def take_screen_top(self, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """If this is our own screen, read its boxes and drop what was printed around it."""
        full = [(number, text) for number, text in lines if text.strip()]
        tops = []
        for index, (number, text) in enumerate(full):
            if boxes := board_top.screen_boxes(text):
                titled = index and re.match(r"[a-m\s>]*foundations\s*$", full[index - 1][1])
                if titled or any(column_numbers(below) for _, below in full[index + 1 : index + 2]):
                    tops.append((number, boxes))
        if not tops:
            return lines
        for number, boxes in tops:
            self._once("cells and foundations", number)
            board_top.read_boxes(self._draft, boxes, number)
        self._tableau.pictured = True
        below = [(number, text) for number, text in full if number > tops[0][0]]
        for index, (number, text) in enumerate(below):
            after_blank = index and number > below[index - 1][0] + 1
            if after_blank and not all(word.card or word.near_card for word in words_of(text)):
                return below[:index]
        return below

    def take_solver_top(self, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """If this is fc-solve's picture, read the rows of cells that it underlines."""
        rest, drawn = [], False
        for (number, text), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=False):
            underlined = _SOLVER_CELL_RULE.fullmatch(below)
            heights = board_top.HEIGHT.findall(text)
            if len(heights) == 4 and not re.search("[a-z:]|[A-Z]{3}", text):
                self._once("foundations", number)
                board_top.read_foundations(self._draft, " ".join(heights), number)
                text = board_top.HEIGHT.sub("", text)
                drawn = self._tableau.pictured = bool(underlined)
                if underlined or words_of(text):
                    board_top.read_solver_cells(self._draft, text, number)
            elif drawn and underlined:
                board_top.read_solver_cells(self._draft, text, number)
            elif not (drawn and _SOLVER_CELL_RULE.fullmatch(text)):
                rest.append((number, text))
        return rest

    def take(self, number: int, text: str) -> None:
        lines = self._tableau.lines
        if numbers := column_numbers(text):
            self._close_section()
            self._header(Line(number, text, numbers))
        elif self._take_slot(number, text) or self._take_top(number, text):
            self._drop_leading_blanks()
        elif (heading := _HEADING.match(text)) and _is_bare(text[heading.end() :]):
            self._close_section()
            self._drop_leading_blanks()
        elif not text.strip(" \t,;\"'"):
            lines.append(Line(number, text, []))
        else:
            self._take_cards(_unlabel(number, text))

    def finish(self) -> Tableau:
        tableau = self._tableau
        tableau.lines = _join_headings(tableau.lines)
        if self._slots:
            if any(self._draft.cells or ()):  # an empty label is only their heading
                self._once("cells", self._slots[0][2])
            board_top.read_named_cells(self._draft, self._slots)
        numbers = [line.number for line in tableau.lines if line.words]
        for number, text in self._remarks:
            if numbers and numbers[0] < number < numbers[-1]:
                self._draft.note(f"'{clip(text.strip())}' was skipped as a remark", number)
        return tableau

    def _take_cards(self, line: Line) -> None:
        words, filled = line.words, line.filled
        ruled = words and (words[1:] or (len(words[0].text) > 2 and "-" in line.text))
        if ruled and not filled and not _BULLETED_EMPTY.fullmatch(line.text):
            heads = len(words) > 3 and re.fullmatch(r"(?: *--(?!-))+ *", line.text)
            if heads and self._draft.homes is not None:  # above that, it may be empty cells
                self._tableau.header = self._tableau.header or line  # fc-solve's column heads
            return
        cards = sum(word.card is not None for word in filled)
        slips = sum(word.near_card for word in filled)
        others = len(filled) - cards - slips
        started = any(each.words for each in self._tableau.lines)
        labelled = line.mark or line.index is not None
        if (
            cards > min(others, 3)
            or (not others and (started or not slips))
            or (labelled and cards)
        ):
            if words or labelled:
                self._tableau.lines.append(line)
            return
        self._remarks.append((line.number, line.text))
        suspects = [word for word in filled if word.card or (word.near_card and not others)]
        self._draft.passed_over += (Seen(word.card, word.text, line.number) for word in suspects)
        self._drop_leading_blanks()

    def _take_slot(self, number: int, text: str) -> bool:
        """One cell or foundation under a label of its own, as in "Cell 2: JS"."""
        label = _SLOT_LABEL.match(text)
        if not label:
            return False
        rest, second = _up_to_label(text[label.end() :])
        if len(self._slots) > MAX_SLOTS or len(_SECOND_LABEL.findall(second)) > MAX_SLOTS:
            raise self._draft.faults.fatal("too many cells and foundations for one board", number)
        if label["cells"]:
            words = words_of(rest)
            is_deal = not words or words[1:] or not (words[0].card or words[0].gap)
            if is_deal and label["cells"].lower() == "freecell" and not self._slots:
                return False  # "FreeCell 1:"
            self._slots.append((label["slot"], rest, number))
        else:
            suit = label["slot"] if re.fullmatch(f"(?i) *(?:1[0-3]|0|{RANK}) *", rest) else ""
            board_top.read_foundations(self._draft, f"{suit} {rest}", number)
        self._close_section()
        self._take_second(number, second)
        return True

    def _take_second(self, number: int, text: str) -> None:
        if text and not (self._take_slot(number, text) or self._take_top(number, text)):
            self._draft.faults.add(f"'{clip(text.strip())}' cannot be read", number)

    def _take_top(self, number: int, text: str) -> bool:
        label = _TOP_LABEL.match(text)
        if not label:
            return False
        rest, second = _up_to_label(text[label.end() :])
        words = [word for word in words_of(rest) if not word.gap]
        is_title = label["cells"] and label["cells"].lower() == "freecell"
        if words and not any(word.card or word.near_card for word in words):
            if label["cells"] or not (label["colon"] or re.search("[0-9]", rest)):
                return False  # "FreeCell, deal 617", or "Cells: 4"
        elif is_title and (not label["colon"] or not words) and not any(w.card for w in words):
            return False
        self._close_section()
        kind = "cells" if label["cells"] else "foundations"
        self._once(kind, number)
        self._read_top(kind, rest, number)
        self._open = None if words_of(rest) or self._has_cards() else kind
        self._tableau.margin = len(text.removesuffix(text.lstrip(" \t>")).expandtabs())
        self._take_second(number, second)
        return True

    def _read_top(self, kind: str, text: str, number: int) -> None:
        read = board_top.read_cells if kind == "cells" else board_top.read_foundations
        read(self._draft, text, number)

    def _close_section(self) -> None:
        """One line between a bare label and the next heading is that label's content."""
        lines = [line for line in self._tableau.lines if not line.blank]
        if self._open and len(lines) == 1 and not lines[0].mark:
            self._read_top(self._open, lines[0].text, lines[0].number)
            self._tableau.lines.clear()
        self._open = None

    def _header(self, line: Line) -> None:
        earlier = self._tableau.header
        if earlier and len(earlier.words) != len(line.words):
            self._once("column numbers", line.number)
        self._given.setdefault("column numbers", line.number)
        self._tableau.header = earlier or line
        self._drop_leading_blanks()

    def _once(self, what: str, number: int) -> None:
        if what in self._given:
            first, second = sorted((self._given[what], number))
            problem = f"the {what} are given again, after line {first}"
            raise self._draft.faults.fatal(f"{problem}; a file holds one board", second)
        self._given[what] = number

    def _has_cards(self) -> bool:
        return any(not line.blank for line in self._tableau.lines)

    def _drop_leading_blanks(self) -> None:
        if not self._has_cards():
            self._tableau.lines.clear()


def _up_to_label(text: str) -> tuple[str, str]:
    """The text cut in two where the next label of cells or foundations begins."""
    other = _SECOND_LABEL.search(text)
    return (text[: other.start()], text[other.start() :]) if other else (text, "")


def _is_bare(text: str) -> bool:
    return all(word.gap for word in words_of(text))


def _unlabel(number: int, text: str) -> Line:
    """The line with any label blanked out, so that its cards keep their places."""
    index, mark, end = None, "", 0
    if match := _NUMBERED.match(text):
        index, end = int(match["index"]), match.end()
        mark = "" if not match["noun"] else "row" if match["noun"].lower() == "row" else "column"
    elif match := re.match(r"""[\s>"']*+:""", text) or _LETTERED.match(text):
        mark, end = ":", match.end()
    elif ((match := _HEADING.match(text)) and match["colon"]) or (match := _NAMED.match(text)):
        end = match.end()
    text = " " * end + text[end:]
    return Line(number, text, words_of(text), index, mark, end)


def _join_headings(lines: list[Line]) -> list[Line]:
    """Give a "Column 3" that stands alone the cards below it, and drop a title's lone number."""
    numbered = sum(line.index is not None for line in lines)
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        if line.index is not None and not line.words and numbered == 1:
            joined = joined if any(each.words for each in joined) else []
        elif last and last.mark == "column" and line.words and line.index is None and not line.mark:
            last.number = last.number if last.words else line.number
            last.text, last.words = line.text, [*last.words, *line.words]
        else:
            joined.append(line)
    return joined
