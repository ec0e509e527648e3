"""What a board says about which end of a column comes first."""

import re

from freecell.formats.boards.draft import Draft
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
