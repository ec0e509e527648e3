"""Giving each column or row a line of its own, where a board has several to a line or fewer."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from freecell.engine.cards import DECK
from freecell.formats.board_comments import MAX_LINE_LENGTH
from freecell.formats.board_draft import Draft
from freecell.formats.board_words import Line, words_of

#: More cards than any column or row of a real game holds.
LONG = 30
_GROUP_ENDS = (r"[])}]", "/", r"\|", ";", ":", "\t", ",", '"')
_WIDE = r"\s{2,}"


def join_lists(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Put a list of cards in brackets back on one line, where a printer has spread it out."""
    joined: list[tuple[int, str]] = []
    depth, opened = 0, None  # `opened` is the line on which a list with no list in it began
    for number, text in lines:
        joined.append((number, text))
        for bracket in re.findall(r"[][(){}]", text):
            if bracket in "[({":
                depth, opened = depth + 1, len(joined) - 1
                continue
            if opened is not None and (below := [part.strip() for _, part in joined[opened + 1 :]]):
                whole = " ".join([joined[opened][1], *below])
                if len(whole) <= MAX_LINE_LENGTH and (depth > 1 or _one_to_a_line(below)):
                    joined[opened:] = [(joined[opened][0], whole)]
            depth, opened = max(0, depth - 1), None
    return joined


def _one_to_a_line(texts: list[str]) -> bool:
    return all(len(words_of(text)) < 2 for text in texts)


def regroup(lines: list[Line], draft: Draft) -> list[Line]:
    """A line for each group of cards. A deck in dealing order is one group."""
    count = draft.rules.columns
    lines = _without_dashes(_without_bullets(lines, count), count)
    written = [line for line in lines if not line.blank]
    if len(written) == 1:
        return _split_line(written[0], count) or lines
    words = [word for line in written for word in line.filled]
    # No table has fewer than four columns, and a blank or marked line may be one of them.
    unmarked = len(written) == len(lines) and not any(line.mark for line in lines)
    if len(written) < 4 and len(words) == len(DECK) and unmarked:
        split = [_split_line(line, count) or [line] for line in written]
        if any(groups[1:] for groups in split):
            return [group for groups in split for group in groups if not group.blank]
        draft.note("inferred that its lines are one line in dealing order, wrapped")
        text = " ".join(word.text for word in words)
        return [replace(written[0], text=text, words=words)]
    if len(written) <= LONG or any(len(line.words) != 1 for line in written):
        return lines
    # Whatever stood between two cards parts them: a blank line, a rule, a remark or a comment.
    runs = [[written[0]]]
    for above, line in pairwise(written):
        if line.number > above.number + 1:
            runs.append([])
        runs[-1].append(line)
    if len(runs) in (1, len(written)):
        runs = [written]
        draft.note("it has one card to a line; inferred that they are in dealing order")
    return [_line(run[0].number, " ".join(line.words[0].text for line in run)) for run in runs]


def _line(number: int, text: str) -> Line:
    return Line(number, text, words_of(text))


def _without_bullets(lines: list[Line], count: int) -> list[Line]:
    """A mark that opens every line is a list's bullet, if a row has no room for it as a gap."""
    written = [line for line in lines if not line.blank]
    bulleted = all(line.words and line.words[0].gap for line in written)
    if not bulleted or all(len(line.words) <= count for line in written):
        return lines
    return [replace(line, words=line.words[1:] or line.words) for line in lines]


def _without_dashes(lines: list[Line], count: int) -> list[Line]:
    """Likewise a mark that stands between every two cards."""
    dashed = all(
        word.gap == bool(place % 2) and not line.words[-1].gap
        for line in lines
        if line.filled
        for place, word in enumerate(line.words)
    )
    if not dashed or all(len(line.words) <= count for line in lines):
        return lines
    return [replace(line, words=line.filled or line.words) for line in lines]


def _split_line(line: Line, count: int) -> list[Line] | None:
    text = line.text.strip()
    if re.match(r"\[\s*\[", text):
        parts = re.findall(r"\[[^][]*\]", text)
        return [replace(line, text=part, words=words_of(part), index=None) for part in parts]
    marks = _separators(line)
    odd = [min(marks[1:], key=len)] if marks[1:] and len(line.words) > count else []
    ends = (*_GROUP_ENDS, *odd, _WIDE)
    cuts = {
        end: [_line(line.number, part) for part in re.split(end, text)] for end in (*ends, *marks)
    }
    for end, groups in cuts.items():  # best of all is a cut that gives one group for each column
        if len(groups) == count and (end == "/" or any(group.filled[1:] for group in groups)):
            return groups
    for end in ends:
        sizes = [len(group.filled) for group in cuts[end] if group.filled]
        if len(sizes) < 2 or max(sizes) < 2:
            continue
        # Wide spaces may be mere padding, unless they cut the cards as a deal would.
        even = sizes == sorted(sizes, reverse=True) and sizes[0] - sizes[-2] <= 1
        if end != _WIDE or (even and count in (len(sizes), sizes[0])):
            return cuts[end]
    return None


def _separators(line: Line) -> list[str]:
    """A pattern for each kind of thing that stands between two cards, the commonest first."""
    kinds: Counter[str] = Counter()
    for left, right in pairwise(line.filled):
        between = line.text[left.start + len(left.text.rstrip(".")) : right.start]
        mark = re.search(r"[-_.]+|\S", between)
        kinds[re.escape(mark[0]) if mark else between and r"\s+"] += 1
    found = [kind for kind, _ in kinds.most_common(5)]
    # Cards that touch cannot be cut apart, but may be the usual kind.
    return [kind or "(?!)" for place, kind in enumerate(found) if kind or not place]
