"""Cutting one line of a board into words, each with the place where it stands."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.formats.boards.draft import Seen
from freecell.formats.card_names import RANK, SPELT, SUIT, card_in

#: What may stand between a spreadsheet's fields, the least likely to be mere spacing first.
DELIMITERS = "|;,\t/"

_WORD = re.compile(
    rf"(?P<gap>\[ {{0,4}}\]|\( {{0,4}}\))|(?P<arrow>--?>|→)|{SPELT}"
    r"""|[^\s,;|/:()\[\]{}<>"'`\\+=]+""",
    re.IGNORECASE,
)
_GAP = re.compile(r"[-_.*·•~]{1,4}|empty|none|null|nil", re.IGNORECASE)
_RULE = re.compile(r"[-_.*·•~#]+")
_RUN_TOGETHER = re.compile(f"{RANK}{SUIT}", re.IGNORECASE)
_SLIP = re.compile(
    rf"(?!to)(?:\d\d?|[ATJQK])\S?|\S{{0,2}}{SUIT}|{SUIT}\d\d?|\?\?|XX", re.IGNORECASE
)
_PLAIN = {
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019\u201c\u201d\u201e«»"), '"'),
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # the lines of a drawn table
    **dict.fromkeys(map(ord, "│┃║"), "|"),
}


class Word(NamedTuple):
    text: str
    start: int
    end: int
    card: Card | None = None
    #: Whether it marks a place with no card, as `-` does.
    gap: bool = False

    @property
    def stray(self) -> bool:
        """Whether it is neither a card, nor a gap, nor a slip of the hand for a card, as 9X is."""
        return not (self.card or self.gap or _SLIP.fullmatch(self.text)) or self.text.isdigit()


@dataclass
class Line:
    """A column or a row. With neither words nor a label, it is blank."""

    number: int
    #: With the label blanked out, so that the cards keep their places.
    text: str
    words: list[Word]
    #: What it calls itself: "column", "row", another word, ":" or "#". Empty if it has no label.
    label: str = ""
    #: The number in its label.
    index: int | None = None
    #: Where its label ends.
    inset: int = 0

    @property
    def blank(self) -> bool:
        return not self.words and not self.label

    @property
    def filled(self) -> list[Word]:
        return [word for word in self.words if not word.gap]

    @property
    def pile(self) -> list[Seen]:
        return [self.seen(word) for word in self.filled]

    def seen(self, word: Word) -> Seen:
        return Seen(word.card, word.text, self.number)


def line_of(number: int, text: str) -> Line:
    return Line(number, text, words_of(text))


def plain(text: str) -> str:
    """The text with a typesetter's dashes, quotes and wide letters made ordinary."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def words_of(text: str) -> list[Word]:
    return [word for match in _WORD.finditer(text) if not match["arrow"] for word in _split(match)]


def _split(match: re.Match[str]) -> Iterator[Word]:
    text, start = match[0], match.start()
    if match["gap"] or _GAP.fullmatch(text):
        yield Word(text, *match.span(), gap=True)
    elif card := card_in(text.strip("*_.")):
        yield Word(text, *match.span(), card)
    elif not _RUN_TOGETHER.sub("", text).strip("-."):
        for part in _RUN_TOGETHER.finditer(text):
            yield Word(part[0], start + part.start(), start + part.end(), card_in(part[0]))
    elif not _RULE.fullmatch(text):
        yield Word(text, *match.span())


def fields_of(line: Line, delimiter: str) -> list[int] | None:
    """The field in which each word lies, if the delimiter keeps them all apart."""
    fields = [line.text.count(delimiter, 0, word.start) for word in line.words]
    return fields if len(set(fields)) == len(fields) else None
