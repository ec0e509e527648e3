"""Cutting one line of a board into words, each with the place where it stands."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from freecell.engine.cards import Card, Rank, Suit
from freecell.errors import NotationError
from freecell.formats.board_draft import Seen

SYMBOLS = "♣♦♥♠♧♢♡♤"
RANK = "(?:10|[1-9ATJQK])"
SUIT = f"[CDHS{SYMBOLS}]"
SUIT_NAME = "(?:club|diamond|heart|spade)s?"
PILE = r"col(?:umn)?|cascade|pile|stack|tableau|row"
#: What may stand between a spreadsheet's fields, the least likely to be mere spacing first.
DELIMITERS = "|;,\t/"

_RANK_NAME = "|".join(rank.name for rank in Rank)
_BETWEEN = r"""\s,;|/:()\[\]{}<>"'`\\+="""
_WORD = re.compile(
    rf"(?P<gap>\[ {{0,4}}\]|\( {{0,4}}\))"
    r"|(?P<arrow>--?>|→)"
    rf"|(?P<spelt>(?:{_RANK_NAME}|{RANK})[ _-](?:of[ _-])?{SUIT_NAME}\b"
    rf"|{RANK} [{SYMBOLS}](?!\w))"
    rf"|[^{_BETWEEN}]+",
    re.IGNORECASE,
)
_GAP = re.compile(r"[-_.*·•~]{1,4}|empty|none|null|nil", re.IGNORECASE)
_RULE = re.compile(r"[-_.*·•~#]+")
_RUN_TOGETHER = re.compile(f"{RANK}{SUIT}", re.IGNORECASE)
_NEAR_CARD = re.compile(rf"(?:\d\d?|[ATJQK])\S?|\S{{0,2}}{SUIT}|{SUIT}\d\d?|\?\?|XX", re.IGNORECASE)
_COLUMN_NAME = re.compile(rf"(?i)(?:(?:{PILE})[ ._]?#?|#|\b[tp])(?=[0-9])")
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
    def near_card(self) -> bool:
        """Whether it could be a slip of the hand for a card, as 9X could."""
        return not (self.card or self.text.isdigit()) and bool(_NEAR_CARD.fullmatch(self.text))


@dataclass
class Line:
    """A line of the tableau: a column or a row. With no words, it is blank."""

    number: int
    text: str
    words: list[Word]
    #: The column's or row's own number, where the line begins with one.
    index: int | None = None
    #: Whether it says that it is a column or a row, or is marked as fc-solve marks a column.
    mark: str = ""
    #: Where its label ends.
    inset: int = 0

    @property
    def blank(self) -> bool:
        return not self.words and not self.mark and self.index is None

    @property
    def filled(self) -> list[Word]:
        return [word for word in self.words if not word.gap]

    @property
    def pile(self) -> list[Seen]:
        return [self.seen(word) for word in self.filled]

    def seen(self, word: Word) -> Seen:
        return Seen(word.card, word.text, self.number)


def plain(text: str) -> str:
    """The text with a typesetter's dashes, quotes and wide letters made ordinary."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def card_in(text: str) -> Card | None:
    """The card that a word names: `TH`, `h10`, `ten of hearts` or Unicode's picture of it."""
    with suppress(NotationError):
        return Card.parse(text)
    if len(text) == 1:
        text = unicodedata.name(text, "").removeprefix("PLAYING CARD ")
    parts = [part for part in re.split(r"[ _-]", text) if part.lower() != "of"]
    with suppress(ValueError):
        rank, suit = parts
        return Card(Rank(rank), Suit(suit))  # type: ignore[arg-type]
    return None


def words_of(text: str) -> list[Word]:
    return [word for match in _WORD.finditer(text) for word in _split(match)]


def _split(match: re.Match[str]) -> Iterator[Word]:
    text, start = match[0], match.start()
    if match["arrow"]:
        return
    if match["gap"] or _GAP.fullmatch(text):
        yield Word(text, *match.span(), gap=True)
    elif card := card_in(text.strip("*_.")):
        yield Word(text, *match.span(), card)
    elif not _RUN_TOGETHER.sub("", text).strip("-."):
        for part in _RUN_TOGETHER.finditer(text):
            yield Word(part[0], start + part.start(), start + part.end(), Card.parse(part[0]))
    elif not _RULE.fullmatch(text):
        yield Word(text, *match.span())


def column_numbers(text: str) -> list[Word] | None:
    """The words of a line that only numbers the columns."""
    words = words_of(_COLUMN_NAME.sub(lambda match: " " * len(match[0]), text))
    words = [word._replace(text=word.text.rstrip(".")) for word in words]
    names = sorted(word.text for word in words)
    counts = (sorted(str(first + n) for n in range(len(words))) for first in (0, 1))
    return words if len(words) > 3 and names in counts else None


def fields_of(text: str, words: list[Word], delimiter: str) -> list[int] | None:
    """The field in which each word lies, if the delimiter keeps them all apart."""
    fields = [text.count(delimiter, 0, word.start) for word in words]
    return fields if len(set(fields)) == len(fields) else None
