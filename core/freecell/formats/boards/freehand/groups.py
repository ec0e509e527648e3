"""Giving each column or row a line of its own, where a board has several to a line or fewer."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from freecell.engine.cards import DECK
from freecell.formats.boards.draft import MIN_COLUMNS, Draft
from freecell.formats.boards.freehand.words import COLON, DELIMITERS, Line, Word, line_of

#: A lone line with more cards than this is a deck, and not a column or a row.
MOST_IN_A_LINE = 30


def regroup(draft: Draft, lines: list[Line]) -> list[Line]:
    """A line for each group of cards. A deck in dealing order is one group."""
    count = draft.rules.columns
    written = [line for line in lines if not line.is_blank]
    if len(written) == 1:
        groups = _split(written[0], count)
        return groups if len(groups) > 1 else lines

    cards = [word for line in written for word in line.filled]
    only_cards = all(line.words and not line.label for line in lines)  # so none is an empty column
    too_long_for_rows = any(len(line.filled) > count for line in written)
    if len(written) < MIN_COLUMNS and len(cards) == len(DECK) and only_cards and too_long_for_rows:
        groups = [group for line in written for group in _split(line, count) if not group.is_blank]
        if len(groups) > len(written):
            return groups
        draft.note("inferred that its lines are one line in dealing order, wrapped")
        return [replace(written[0], words=cards)]

    if len(written) <= MOST_IN_A_LINE or any(len(line.words) != 1 for line in written):
        return lines
    # One card to a line. Whatever stood between two of them parts them: a rule, a blank, a remark.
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
    """The groups on one line. A word for each of `count` columns makes it a row, and one group."""
    if len(line.words) == count and len(set(_separators(line, line.words))) == 1:
        return [line]
    text = line.text.strip(" ")
    cuts = [text.split(delimiter) for delimiter in DELIMITERS if delimiter in text]
    cuts += [parts[:-1] for parts in cuts if not parts[-1]]  # a delimiter may end each group
    cuts.append(re.findall(r"[\[(][^][()]*[])]", text))
    for parts in cuts:
        if len(parts) == count:
            return [replace(line_of(line.number, part), label=COLON) for part in parts]

    # Otherwise a group ends at whatever is more than what usually stands between two cards.
    words = line.filled
    separators = _separators(line, words)
    usual = max(separators, key=Counter(separators).__getitem__, default="")
    ends = [index for index, separator in enumerate(separators, 1) if separator not in usual]
    groups = [words[start:stop] for start, stop in pairwise([0, *ends, len(words)])]
    # Wider spaces alone may be chance, so they must leave the columns, or the shape of a deal.
    only_spaces = all(separators[end - 1].replace(" ", "") in usual for end in ends)
    if only_spaces and len(groups) != count and not _is_like_a_deal(list(map(len, groups))):
        return [line]
    return [_joined(line.number, group) for group in groups]


def _is_like_a_deal(sizes: list[int]) -> bool:
    """Whether groups of these sizes could be a deal's columns or its rows."""
    never_grow = sizes == sorted(sizes, reverse=True)
    return len(sizes) >= MIN_COLUMNS and never_grow and sizes[-2] >= sizes[0] - 1


def _separators(line: Line, words: list[Word]) -> list[str]:
    """What stands between each two words. A full stop after a card counts as part of it."""
    return [
        line.text[left.start + len(left.text.rstrip(".")) : right.start]
        for left, right in pairwise(words)
    ]


def without_dashes(lines: list[Line]) -> list[Line]:
    """The lines less a dash that opens every one of them, or stands between every two cards."""
    if all(line.words[0].is_gap for line in lines if line.words):
        lines = [replace(line, words=line.words[1:] or line.words) for line in lines]
    with_cards = [line for line in lines if line.filled]
    if all(line.filled == line.words[::2] and len(line.words) % 2 for line in with_cards):
        return [replace(line, words=line.filled or line.words) for line in lines]
    return lines
