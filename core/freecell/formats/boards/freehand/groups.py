"""Giving each column or row a line of its own, where a board has several to a line or fewer."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from freecell.engine.cards import DECK
from freecell.formats.boards.draft import MIN_COLUMNS, Draft
from freecell.formats.boards.freehand.words import DELIMITERS, Line, Word, line_of

#: More cards than any column or row of a one-deck game holds.
LONG = 30


def regroup(draft: Draft, lines: list[Line]) -> list[Line]:
    """A line for each group of cards. A deck in dealing order is one group."""
    count = draft.rules.columns
    written = [line for line in lines if not line.blank]
    words = [word for line in written for word in line.filled]
    if len(written) == 1:
        return _split(written[0], count)
    # A blank or a labelled line may be one of the columns.
    unmarked = all(line.words and not line.label for line in lines)
    if len(written) < MIN_COLUMNS and len(words) == len(DECK) and unmarked:
        groups = [group for line in written for group in _split(line, count) if not group.blank]
        if len(groups) > len(written):
            return groups
        draft.note("inferred that its lines are one line in dealing order, wrapped")
        return [replace(written[0], words=words)]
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
    return [_joined(run[0].number, [line.words[0] for line in run]) for run in runs]


def _joined(number: int, words: list[Word]) -> Line:
    return line_of(number, " ".join(word.text for word in words))


def _split(line: Line, count: int) -> list[Line]:
    """The groups on one line. A word for each column makes it a row, and so one group."""
    text, words = line.text.strip(" "), line.words
    if len(words) == count and len(set(_betweens(line, words))) == 1:
        return [line]
    cuts = [text.split(mark) for mark in DELIMITERS if mark in text]
    cuts += [cut[:-1] for cut in cuts if not cut[-1]] + [re.findall(r"[\[(][^][()]*[])]", text)]
    for cut in cuts:
        if len(cut) == count:
            return [replace(line_of(line.number, part), label=":") for part in cut]
    # Otherwise a group ends at whatever is more than what usually stands between two cards.
    words = line.filled
    betweens = _betweens(line, words)
    usual = max(betweens, key=Counter(betweens).__getitem__, default="")
    ends = [index for index, between in enumerate(betweens, 1) if between not in usual]
    groups = [words[start:stop] for start, stop in pairwise([0, *ends, len(words)])]
    sizes = list(map(len, groups))
    dealt = len(sizes) >= MIN_COLUMNS and sizes[-2] >= sizes[0] - 1 and sizes == sorted(sizes)[::-1]
    only_spaces = all(betweens[end - 1].replace(" ", "") in usual for end in ends)
    if only_spaces and not dealt and len(groups) != count:
        return [line]
    return [_joined(line.number, group) for group in groups]


def _betweens(line: Line, words: list[Word]) -> list[str]:
    return [
        line.text[left.start + len(left.text.rstrip(".")) : right.start]
        for left, right in pairwise(words)
    ]


def without_marks(lines: list[Line]) -> list[Line]:
    """The lines less a dash that opens every one of them, or stands between every two cards."""
    if all(line.words[0].gap for line in lines if line.words):
        lines = [replace(line, words=line.words[1:] or line.words) for line in lines]
    dashed = [line for line in lines if line.filled]
    if all(line.filled == line.words[::2] and len(line.words) % 2 for line in dashed):
        return [replace(line, words=line.filled or line.words) for line in lines]
    return lines
