"""Taking the comments out of a board, without mistaking a label or a divider for one."""

import re
from collections.abc import Iterator

from freecell.formats.boards.draft import Seen
from freecell.formats.boards.freehand.words import words_of
from freecell.text.faults import Faults

#: The most characters outside comments: on one line, and on all of them.
MAX_LINE_LENGTH = 2000
MAX_TEXT = 50_000

_NUMBER_SIGNS = re.compile(r"""(?i)(?:[-\s"'|>*,;]*+[a-z ]{0,20}#[0-9]{1,10}\b)+(?! [a-z]{3})""")
_ASIDE = re.compile(r"\((?!empty\)|none\))(?=[^()]*[A-Za-z]{3})[^()]*+\)")


def without_comments(text: str, faults: Faults, commented: list[Seen]) -> Iterator[tuple[int, str]]:
    """What is left of each line. The cards that the comments name are added to `commented`."""
    size = searched = 0
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        kept = line[: _comment_start(line[: MAX_LINE_LENGTH + 1])]
        size += len(kept)
        if size > MAX_TEXT or len(kept) > MAX_LINE_LENGTH:
            limits = f"{MAX_LINE_LENGTH:,} characters to a line and {MAX_TEXT:,} in all"
            raise faults.fatal(f"too long for a board; the limit is {limits}", number)
        for comment in (*_ASIDE.findall(kept), line[len(kept) :]):
            # Comments may be far longer than any board, so only so much of them is searched.
            cards = (word.card for word in words_of(comment[: max(0, MAX_TEXT // 5 - searched)]))
            commented += (Seen(card, comment.strip(), number) for card in cards if card)
            searched += len(comment)
        kept = _ASIDE.sub(lambda match: " " * len(match[0]), kept)
        if kept.strip() or not line.strip():
            yield number, kept


def _comment_start(text: str) -> int:
    """`#` starts no comment in `Column #1`, nor a bare `//` where slashes part the columns."""
    label = _NUMBER_SIGNS.match(text)
    marks = re.compile("#|// [A-Za-z]{3}" if text.count("/") > 5 else "#|//")
    mark = marks.search(text, label.end() if label else 0)
    return mark.start() if mark else len(text)
