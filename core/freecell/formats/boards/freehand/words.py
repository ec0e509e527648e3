"""Cutting one line of a board into words, each with the place where it stands."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.formats.boards.draft import Entry
from freecell.formats.card_names import RANK, SPELT, SUIT, card_in

#: What may stand between a spreadsheet's fields, the least likely to be mere spacing first.
DELIMITERS = "|;,\t/"

# The kinds of label that a line of cards may have. Any other label is kept as its own word.
COLUMN, ROW, COLON, NUMBER = "column", "row", ":", "#"

_WORD = re.compile(
    rf"(?P<gap>\[ {{0,4}}\]|\( {{0,4}}\))|(?P<arrow>--?>|→)|{SPELT}"
    r"""|[^\s,;|/:()\[\]{}<>"'`\\+=]+""",
    re.IGNORECASE,
)
_GAP = re.compile(r"[-_.*·•~]{1,4}|empty|none|null|nil", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-_.*·•~#]+")
_CARD = re.compile(f"{RANK}{SUIT}", re.IGNORECASE)
_MISTYPED_CARD = re.compile(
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
    card: Card | None = None
    #: Whether it marks a place with no card, as `-` does.
    is_gap: bool = False

    @property
    def is_prose(self) -> bool:
        """Whether it is neither a card, nor a gap, nor a mistyped card such as 9X."""
        if self.card or self.is_gap:
            return False
        return self.text.isdigit() or not _MISTYPED_CARD.fullmatch(self.text)


@dataclass(frozen=True)
class Line:
    """A column or a row. With neither words nor a label, it is blank."""

    number: int
    #: With the label blanked out, so that the cards keep their places.
    text: str
    words: list[Word]
    label: str = ""
    #: The number in its label, as the 3 of "Column 3:".
    label_number: int | None = None
    label_end: int = 0

    @property
    def is_blank(self) -> bool:
        return not self.words and not self.label

    @cached_property
    def filled(self) -> list[Word]:
        """Its words, less the gaps."""
        return [word for word in self.words if not word.is_gap]

    @cached_property
    def starts(self) -> list[int]:
        """Where each word starts on a screen, on which a tab is wider than a letter."""
        return [len(self.text[: word.start].expandtabs()) for word in self.words]

    @cached_property
    def ends(self) -> list[int]:
        return [start + len(word.text) for start, word in zip(self.starts, self.words, strict=True)]

    @property
    def entries(self) -> list[Entry]:
        return [self.entry(word) for word in self.filled]

    def entry(self, word: Word) -> Entry:
        return Entry(word.card, word.text, self.number)

    def fields(self, delimiter: str) -> list[int] | None:
        """The field in which each word lies, from 0, if the delimiter keeps them all apart."""
        fields = [self.text.count(delimiter, 0, word.start) for word in self.words]
        return fields if len(set(fields)) == len(fields) else None


def line_of(number: int, text: str) -> Line:
    return Line(number, text, words_of(text))


def plain(text: str) -> str:
    """The text with a typesetter's dashes, quotes and wide letters made ordinary."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def words_of(text: str) -> list[Word]:
    """The cards, gaps and other words. Punctuation, arrows and ruled lines are left out."""
    words = []
    for match in _WORD.finditer(text):
        word, start = match[0], match.start()
        card = card_in(word.strip("*_."))
        if match["gap"] or _GAP.fullmatch(word):
            words.append(Word(word, start, is_gap=True))
        elif card:
            words.append(Word(word, start, card))
        elif not _CARD.sub("", word).strip("-."):  # cards run together, as in JDKD2S or JD-KD
            for part in _CARD.finditer(text, start, match.end()):
                words.append(Word(part[0], part.start(), card_in(part[0])))
        elif not (match["arrow"] or _RULED_LINE.fullmatch(word)):
            words.append(Word(word, start))
    return words
