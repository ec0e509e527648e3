"""One move as text: source, destination and perhaps a count, as in `3a`, `26v4` or `10-3`."""

import re
from typing import NamedTuple

from freecell.errors import NotationError, clip

_PLACE = "(?:h(?:1[0-2]|[1-9])|[a-hk-o])"
_COUNT = "(?:v([0-9a-f]{1,2}))?"
_SHORT = re.compile(f"([0-9]|{_PLACE})([0-9]|{_PLACE}){_COUNT}")
_HYPHENATED = re.compile(f"([0-9]{{1,2}}|{_PLACE})-([0-9]{{1,2}}|{_PLACE}){_COUNT}")
_UNHYPHENATED = re.compile(f"(?:1[0-8](?:[0-9]{{1,2}}|{_PLACE})|(?:[0-9]|{_PLACE})1[0-8]){_COUNT}")


class Written(NamedTuple):
    """A move as it was written. Whether its places exist is for the referee to say."""

    source: str
    target: str
    cards: int | None


def parse_move(text: str) -> Written:
    """Column 10 may be written `0`, as it is typed in the game."""
    source, target, count = _parse(text)
    return Written("10" if source == "0" else source, "10" if target == "0" else target, count)


def parse_move_on(text: str, columns: int) -> Written:
    """`parse_move`, which also takes fc-solve's `105` for `10-5` if the table leaves no doubt."""
    if columns < 10:
        return _parse(text)
    if match := re.fullmatch("([0-9a-hk-o]{3,4})(v[0-9a-f]{1,2})?", text.lower()):
        places = {*map(str, range(1, columns + 1)), *"abcdefghklmno"}
        cuts = [(match[1][:cut], match[1][cut:]) for cut in (1, 2)]
        if len(fitting := [pair for pair in cuts if places.issuperset(pair)]) == 1:
            return parse_move("-".join(fitting[0]) + (match[2] or ""))
    return parse_move(text)


def _parse(text: str) -> Written:
    token = text.strip().lower()
    match = _SHORT.fullmatch(token) or _HYPHENATED.fullmatch(token)
    if match is None:
        if _UNHYPHENATED.fullmatch(token):
            advice = "a column past 9 needs a hyphen, as in 10-3 or a-12"
        else:
            advice = "write the source, then the destination, as in 3a, a5, 72 or 4h"
        raise NotationError(f"'{clip(text.strip())}' is not a move; {advice}")
    source, target, count = match.groups()
    return Written(source, target, None if count is None else int(count, 16))
