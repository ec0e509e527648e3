"""What a board says of itself: which way its lines run, and which end of a column comes first."""

import re

from freecell.formats.boards.draft import Draft, Orientation, row_lengths
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading, fresh_shapes
from freecell.formats.boards.freehand.words import COLON, COLUMN
from freecell.wording import clip

_EXPOSED = (
    r"(?:top card|exposed|playable|mov(?:e)?able|accessible|available|uncovered|last dealt"
    r"|one (?:that )?you can (?:move|play))"
)
_PLAYABLE = rf"(?:{_EXPOSED}|top(?: ?most)?|upper(?: ?most)?|free|open|front)"
_BURIED = r"(?:(?:most )?buried|deepest|covered|first dealt)"
# In a pile the bottom card is buried, but on the screen it is the playable one.
_BOTTOM = r"(?:bottom(?: ?most)?|lowest)"
_FIRST = r"(?:first(?! dealt)|left ?most|(?:on|at|to) (?:the )?(?:left|start|beginning))"
_LAST = r"(?:last(?! dealt)|right ?most|(?:on|at|to) (?:the )?(?:right|end))"
_FILLER = (
    r"(?:,? (?:cards?|ones?|of|in|on|each|every|the|a|its|piles?|columns?|stacks?|cascades?|lines?"
    r"|is|are|=|comes?|goes|listed|written|shown|given)){0,9}"
)


def _stands(card: str, end: str) -> str:
    """A pattern for "top card first", "the first card is the top one" and the like."""
    subject = rf"(?<!\bon )(?<!\bat the ){card}"  # and not "the cells are at the top, on the left"
    return rf"{subject}{_FILLER},? {end}|{end}{_FILLER} (?:is|are|=){_FILLER} {card}"


_STATEMENT = re.compile(
    rf"\b(?P<denied>(?:not|never|no) (?:the )?)?(?:"
    rf"(?P<playable_first>{_stands(_PLAYABLE, _FIRST)}|{_stands(_BURIED, _LAST)}"
    rf"|{_PLAYABLE}(?: card)? to (?:the )?{_BURIED}|top card to|from the {_EXPOSED})"
    rf"|(?P<buried_first>{_stands(_BURIED, _FIRST)}|{_stands(_PLAYABLE, _LAST)}"
    rf"|{_BURIED}(?: card)? to (?:the )?{_PLAYABLE}|from the {_BURIED})"
    rf"|(?P<unclear>{_stands(_BOTTOM, _LAST)}|bottom (?:to (?:the )?top|up(?:wards?)?)"
    r"|reversed|(?:in )?reverse order|in reverse|backwards|upside down|right to left)"
    r""")\b(?P<false>["']? ?[:=] ?(?:false|no|0)\b)?""",
    re.IGNORECASE,
)


def says_playable_first(draft: Draft, text: str) -> bool:
    """Whether the text says that each column starts with its playable card: "top card first".

    Raises `BoardError` if what it says could mean either order.
    """
    said: dict[str, re.Match[str]] = {}
    text = re.sub(r"[-_\t ]+", " ", text)
    for match in _STATEMENT.finditer(text):
        kind = next(name for name in ("playable_first", "buried_first", "unclear") if match[name])
        said.setdefault("unclear" if match["denied"] or match["false"] else kind, match)
    if len(said.keys() & {"playable_first", "buried_first"}) == 1:
        return "playable_first" in said
    for match in said.values():
        problem = f"it says '{clip(match[0])}', so each column could start at either end"
        advice = "say just 'playable card first' or 'buried card first'"
        raise draft.faults.fatal(f"{problem}; {advice}", text.count("\n", 0, match.start()) + 1)
    return False


def stated_orientation(draft: Draft, sheet: Sheet, rows: list[Reading]) -> Orientation | None:
    """Which way the lines run, if the text shows it. `rows` are its readings as rows."""
    count, lengths = draft.rules.columns, sheet.lengths
    labels = {line.label for line in sheet.written}
    fresh = fresh_shapes(draft, sum(lengths), count)
    if sheet.is_solvitaire:
        return Orientation.ROWS
    if COLUMN in labels:
        return Orientation.COLUMNS
    if sheet.header:  # over a deal's columns, too few or too many numbers count the places in each
        counts_places = len(sheet.header.words) != count and lengths in fresh
        return Orientation.COLUMNS if counts_places else Orientation.ROWS

    fitting_rows = [reading for reading in rows if reading.fits(count)]
    if fitting_rows and all(reading.shows_gaps for reading in fitting_rows):
        return Orientation.ROWS
    if len(lengths) != count and lengths in map(row_lengths, fresh):
        return Orientation.ROWS  # whatever colons or blank lines it has
    if COLON in labels or 0 in lengths or _has_empty_columns_inside(sheet, count):
        return Orientation.COLUMNS
    return None


def _has_empty_columns_inside(sheet: Sheet, count: int) -> bool:
    """Whether blank lines stand among the cards, and not just as they do in double-spaced rows."""
    written_at = [index for index, line in enumerate(sheet.lines) if not line.is_blank]
    spanned = written_at[-1] - written_at[0] + 1
    every_other = list(range(written_at[0], written_at[-1] + 1, 2))
    is_double_spaced = len(written_at) > 2 and written_at == every_other
    could_be_rows = is_double_spaced or sheet.lengths[0] == count
    return len(written_at) < spanned <= count and not could_be_rows
