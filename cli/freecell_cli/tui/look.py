"""Colours and characters, with stand-ins for terminals that lack either."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from freecell import Card, Color, Suit
from freecell_cli.output import printable


class Mark(StrEnum):
    """Why a card or a place stands out."""

    PLAIN = "plain"
    #: The player has picked it up.
    HELD = "held"
    #: The held cards can go there.
    TARGET = "target"
    HINTED = "hinted"
    #: The player is looking for it.
    FOUND = "found"
    #: It is part of a move that a review finds wasteful or losing.
    MISTAKE = "mistake"


class Frame(NamedTuple):
    """The characters around a card."""

    top_left: str
    edge: str
    top_right: str
    side: str
    bottom_left: str
    bottom_right: str


#: With any more blue in it, this would round to teal on a terminal of 256 colours.
_GREEN = "#0b5a2e"
_DARK = "#10261c"

#: For each part of the screen, and for the name of a place with each mark: its style in colour, and
#: its style without.
_STYLES = {
    "table": (f"#d7ead7 on {_GREEN}", "none"),
    "empty place": (f"#6fb08f on {_GREEN}", "none"),
    "cursor": ("bold #1c1c1c on #ffd75f", "bold reverse"),
    "current bar": ("bold #ffffff on #4f7a65", "bold reverse"),
    Mark.PLAIN: (f"#b4dcc6 on {_GREEN}", "none"),
    Mark.TARGET: (f"bold #a8ff8a on {_GREEN}", "bold"),
    Mark.HINTED: (f"bold #8fe3ff on {_GREEN}", "bold"),
    Mark.MISTAKE: (f"bold #ff9d8f on {_GREEN}", "bold"),
    Mark.FOUND: ("bold #1c1c1c on #ffc2f0", "bold reverse"),
    "bar": (f"#c5d6cc on {_DARK}", "none"),
    "strong": (f"bold #ffffff on {_DARK}", "bold"),
    "key": (f"bold #ffd75f on {_DARK}", "bold"),
    "good": (f"bold #87e887 on {_DARK}", "bold"),
    "bad": (f"bold #ff9d8f on {_DARK}", "bold"),
    "note": (f"#ffffff on {_GREEN}", "none"),
    "refusal": ("bold #ffffff on #9c2a20", "bold reverse"),
    "warning": ("#1c1c1c on #ffd75f", "bold reverse"),
}

#: In colour, a card's paper shows its mark.
_PAPERS = {
    Mark.PLAIN: "#fbfaf4",
    Mark.HELD: "#ffdf70",
    Mark.TARGET: "#c4f5b0",
    Mark.HINTED: "#b5e8ff",
    Mark.FOUND: "#ffc2f0",
    Mark.MISTAKE: "#ffb9ad",
}
#: Without colour its frame does: the characters of a `Frame`, and then the same in ASCII.
_FRAMES = {
    Mark.PLAIN: ("╭─╮│╰╯", "+-+|++"),
    Mark.HELD: ("╔═╗║╚╝", "######"),
    Mark.TARGET: ("┏━┓┃┗┛", "******"),
    Mark.HINTED: ("╔═╗║╚╝", "?=??=="),
    Mark.FOUND: ("»»«!!!", ">><!!!"),
    Mark.MISTAKE: ("xxxxxx", "xxxxxx"),
}
_INKS = {Color.BLACK: "#16161a", Color.RED: "#c8102e"}
_FOUR_COLOR_INKS = {Suit.CLUBS: "#00752c", Suit.DIAMONDS: "#0a4fd6"}
_EDGE_INK = "#a3a39b"

_TO_ASCII = str.maketrans("♣♦♥♠●○▲▼▸◂·…─│→▁▃▅▇", "CDHS*o^v><-~-|>_123")
_TO_HOLLOW_SUITS = str.maketrans("♦♥", "♢♡")


@dataclass(frozen=True)
class Look:
    """What the terminal can show, and which deck the player has chosen."""

    color: bool = True
    ascii: bool = False
    four_color: bool = False

    def style(self, part: str) -> Style:
        """The style of a part of the screen, such as "bar", or of a marked place's name."""
        in_color, without_color = _STYLES[part]
        return Style.parse(in_color if self.color else without_color)

    @property
    def accent(self) -> str:
        """The style of a key or a heading in a dialog."""
        return "bold #ffd75f" if self.color else "bold"

    def ink(self, card: Card, mark: Mark) -> Style:
        """The style of a card's rank and suit. Without colour, red cards are in reverse video."""
        if not self.color:
            return Style.parse("bold reverse" if card.color == Color.RED else "bold")
        ink = _INKS[card.color]
        if self.four_color:
            ink = _FOUR_COLOR_INKS.get(card.suit, ink)
        return Style.parse(f"bold {ink} on {_PAPERS[mark]}")

    def edge(self, card: Card, mark: Mark) -> Style:
        """The style of a card's frame."""
        if not self.color:
            return Style.parse("reverse" if card.color == Color.RED else "none")
        return Style.parse(f"{_EDGE_INK} on {_PAPERS[mark]}")

    def frame(self, mark: Mark) -> Frame:
        """The characters around a card or an empty place."""
        lines, in_ascii = _FRAMES[Mark.PLAIN if self.color else mark]
        return Frame._make(in_ascii if self.ascii else lines)

    def text(self, text: str) -> str:
        """Any text, a plugin's included, as this terminal can show it."""
        text = unicodedata.normalize("NFC", printable(text)).expandtabs(4)
        if self.ascii:
            return text.translate(_TO_ASCII).encode("ascii", "backslashreplace").decode()
        return text if self.color else text.translate(_TO_HOLLOW_SUITS)


class AsciiFilter(LineFilter):
    """Replaces what Textual draws by itself outside ASCII, such as the ends of scroll bars."""

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [Segment(_in_ascii(text), style, control) for text, style, control in segments]


@lru_cache(1024)
def _in_ascii(text: str) -> str:
    """Text of the same width, with blanks for the characters that have no stand-in."""
    characters = text.translate(_TO_ASCII)
    return "".join(each if each.isascii() else " " * cell_len(each) for each in characters)
