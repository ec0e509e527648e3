"""Colours and characters, with stand-ins for terminals that lack either."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from freecell import Card, Color, Suit
from freecell_cli.output import printable

#: For each part of the screen: its style in colour, and without. With any more blue in it, the
#: felt would round to teal on a terminal of 256 colours.
_STYLES = {
    "felt": ("#d7ead7 on #0b5a2e", "none"),
    "slot": ("#6fb08f on #0b5a2e", "none"),
    "label": ("#b4dcc6 on #0b5a2e", "none"),
    "target": ("bold #a8ff8a on #0b5a2e", "bold"),
    "cursor": ("bold #1c1c1c on #ffd75f", "bold reverse"),
    "hinted": ("bold #8fe3ff on #0b5a2e", "bold"),
    "mistake": ("bold #ff9d8f on #0b5a2e", "bold"),
    "found": ("bold #1c1c1c on #ffc2f0", "bold reverse"),
    "bar": ("#c5d6cc on #10261c", "none"),
    "strong": ("bold #ffffff on #10261c", "bold"),
    "key": ("bold #ffd75f on #10261c", "bold"),
    "good": ("bold #87e887 on #10261c", "bold"),
    "bad": ("bold #ff9d8f on #10261c", "bold"),
    "note": ("#ffffff on #0b5a2e", "none"),
    "refusal": ("bold #ffffff on #9c2a20", "bold reverse"),
    "warning": ("#1c1c1c on #ffd75f", "bold reverse"),
}
#: For each mark: the card's paper, then its frame without colour, and that in ASCII. A frame is
#: top left, top, top right, side, bottom left, bottom right.
_MARKS = {
    "plain": ("#fbfaf4", "╭─╮│╰╯", "+-+|++"),
    "held": ("#ffdf70", "╔═╗║╚╝", "######"),
    "target": ("#c4f5b0", "┏━┓┃┗┛", "******"),
    "hinted": ("#b5e8ff", "╔═╗║╚╝", "?=??=="),
    "found": ("#ffc2f0", "»»«!!!", ">><!!!"),
    "mistake": ("#ffb9ad", "xxxxxx", "xxxxxx"),
}
_INK = {Color.BLACK: "#16161a", Color.RED: "#c8102e"}
_FOUR_INKS = {Suit.CLUBS: "#00752c", Suit.DIAMONDS: "#0a4fd6"}
_EDGE = "#a3a39b"

_ASCII = str.maketrans("♣♦♥♠●○▲▼▸◂·…─│→", "CDHS*o^v><-~-|>")
_HOLLOW = str.maketrans("♦♥", "♢♡")


@dataclass(frozen=True)
class Look:
    color: bool = True
    ascii: bool = False
    four_color: bool = False

    def style(self, part: str) -> Style:
        return Style.parse(_STYLES[part][not self.color])

    @property
    def accent(self) -> str:
        """The style of a key or a heading in a dialog."""
        return "bold #ffd75f" if self.color else "bold"

    def ink(self, card: Card, mark: str = "plain") -> Style:
        """The style of a card's rank and suit. Without colour, red cards are in reverse video."""
        if not self.color:
            return Style.parse("bold reverse" if card.color == Color.RED else "bold")
        ink = _FOUR_INKS.get(card.suit) if self.four_color else None
        return Style.parse(f"bold {ink or _INK[card.color]} on {_MARKS[mark][0]}")

    def edge(self, card: Card, mark: str = "plain") -> Style:
        if not self.color:
            return Style.parse("reverse" if card.color == Color.RED else "none")
        return Style.parse(f"{_EDGE} on {_MARKS[mark][0]}")

    def frame(self, mark: str = "plain") -> str:
        """The characters around a card. Without colour they are what shows a mark."""
        return _MARKS["plain" if self.color else mark][2 if self.ascii else 1]

    def text(self, text: str) -> str:
        """Any text, a plugin's included, as this terminal can show it."""
        text = unicodedata.normalize("NFC", printable(text)).expandtabs(4)
        if self.ascii:
            return text.translate(_ASCII).encode("ascii", "backslashreplace").decode()
        return text if self.color else text.translate(_HOLLOW)


class AsciiFilter(LineFilter):
    """Catches what Textual draws by itself, such as the ends of scroll bars."""

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [Segment(_in_ascii(text), style, control) for text, style, control in segments]


@lru_cache(1024)
def _in_ascii(text: str) -> str:
    return "".join(c if c.isascii() else " " * cell_len(c) for c in text.translate(_ASCII))
