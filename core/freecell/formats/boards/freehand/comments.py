"""Taking the comments out of a board, without mistaking a label or a divider for one."""

import re

from freecell.formats.boards.freehand.words import Line, line_of
from freecell.text.faults import Faults

#: The most characters outside comments: on one line, and on all of them.
MAX_LINE_LENGTH = 2000
MAX_TEXT = 50_000
#: Comments may be far longer than any board, so only so many of their characters are kept.
_MAX_KEPT = 10_000

_NUMBER_SIGNS = re.compile(r"""(?i)(?:[-\s"'|>*,;]*+[a-z ]{0,20}#[0-9]{1,10}\b)+(?! [a-z]{3})""")
_WORDS_IN_BRACKETS = re.compile(r"\((?!empty\)|none\))(?=[^()]*[A-Za-z]{3})[^()]*+\)")


def split_comments(text: str, faults: Faults) -> tuple[list[tuple[int, str]], list[Line]]:
    """What is left of each line, with its number; and the comments. Raises if too much is left."""
    lines, comments = [], []
    size, room_for_comments = 0, _MAX_KEPT
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        kept = line[: _comment_start(line[: MAX_LINE_LENGTH + 1])]
        size += len(kept)
        if size > MAX_TEXT or len(kept) > MAX_LINE_LENGTH:
            limits = f"{MAX_LINE_LENGTH:,} characters to a line and {MAX_TEXT:,} in all"
            raise faults.fatal(f"too long for a board; the limit is {limits}", number)
        for comment in (*_WORDS_IN_BRACKETS.findall(kept), line[len(kept) :]):
            if comment and room_for_comments > 0:
                comments.append(line_of(number, comment[:room_for_comments]))
                room_for_comments -= len(comment)
        kept = _WORDS_IN_BRACKETS.sub(lambda match: " " * len(match[0]), kept)
        if kept.strip() or not line.strip():  # a line that is all comment is not a blank line
            lines.append((number, kept))
    return lines, comments


def _comment_start(text: str) -> int:
    """`#` starts no comment in `Column #1`, nor a bare `//` where slashes part the columns."""
    label = _NUMBER_SIGNS.match(text)
    marks = re.compile("#|// [A-Za-z]{3}" if text.count("/") > 5 else "#|//")
    mark = marks.search(text, label.end() if label else 0)
    return mark.start() if mark else len(text)
