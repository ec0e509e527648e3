"""One move as text: source, destination and perhaps a count, as in `3a`, `26v4` or `10-3`."""

import re
from typing import NamedTuple

from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME
from freecell.errors import NotationError, clip

# A cell's letter, or `h` with or without a foundation's number.
_LETTERED = "(?:h(?:1[0-2]|[1-9])|[a-hk-o])"
_ONE_DIGIT = f"(?:[0-9]|{_LETTERED})"
_TWO_DIGITS = f"(?:[0-9]{{1,2}}|{_LETTERED})"
# The number of cards is in hexadecimal, as fc-solve writes it.
_COUNT = "(?:v([0-9a-f]{1,2}))?"

_SHORT = re.compile(f"({_ONE_DIGIT})({_ONE_DIGIT}){_COUNT}")
_HYPHENATED = re.compile(f"({_TWO_DIGITS})-({_TWO_DIGITS}){_COUNT}")
_LACKS_A_HYPHEN = re.compile(f"(?:1[0-8]{_TWO_DIGITS}|{_ONE_DIGIT}1[0-8]){_COUNT}")
_RUN_TOGETHER = "([0-9a-hk-o]{3,4})(v[0-9a-f]{1,2})?"


class Written(NamedTuple):
    """A move as it was written. Whether its places exist is for the referee to say."""

    source: str
    target: str
    cards: int | None


def parse_move(text: str) -> Written:
    """The places and the count of a move. Raises `NotationError` if the text is not one.

    Column 10 may be written `0`, as it is typed in the game.
    """
    source, target, count = _parse(text)
    return Written("10" if source == "0" else source, "10" if target == "0" else target, count)


def parse_move_on(text: str, columns: int) -> Written:
    """`parse_move`, which also takes fc-solve's `105` for `10-5` if the table leaves no doubt."""
    if columns < 10:
        return _parse(text)
    if match := re.fullmatch(_RUN_TOGETHER, text.lower()):
        both_places, count = match[1], match[2] or ""
        places = {*COLUMN_NAMES[:columns], *CELL_NAMES, HOME}
        readings = []
        for cut in (1, 2):
            source, target = both_places[:cut], both_places[cut:]
            if source in places and target in places:
                readings.append(f"{source}-{target}{count}")
        if len(readings) == 1:
            return parse_move(readings[0])
    return parse_move(text)


def _parse(text: str) -> Written:
    token = text.strip().lower()
    match = _SHORT.fullmatch(token) or _HYPHENATED.fullmatch(token)
    if match is None:
        if _LACKS_A_HYPHEN.fullmatch(token):
            advice = "a column past 9 needs a hyphen, as in 10-3 or a-12"
        else:
            advice = "write the source, then the destination, as in 3a, a5, 72 or 4h"
        raise NotationError(f"'{clip(text.strip())}' is not a move; {advice}")
    source, target, count = match.groups()
    return Written(source, target, None if count is None else int(count, 16))
