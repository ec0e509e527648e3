"""Taking the comments out of a board, without mistaking a label or a divider for one."""

import re

from freecell.english import clip
from freecell.formats.board_draft import Draft, Seen
from freecell.formats.board_words import PILE, column_numbers, words_of

#: The most characters outside comments: on one line, and on all of them.
MAX_LINE_LENGTH = 2000
MAX_TEXT = 50_000

_MARK = re.compile(r"#|//|(?<!\S)(?:%|--(?= [A-Za-z]{3})|;(?= ?[A-Za-z]{3}))")
_ASIDE = re.compile(r"\((?!empty\)|none\))[^()]*[A-Za-z]{3}[^()]*\)|/\*.*?\*/|<!--.*?-->")
_NUMBER_SIGN = re.compile(
    rf"(?i)[-\s\"'|>*]*+(?:(?P<place>{PILE}|(?:free ?)?cell|foundation)|[a-z ]{{0,20}})"
    r" ?#[0-9]{1,10}+(?P<stop>[:.)])?"
)


def without_comments(draft: Draft, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """What is left of each line. The draft keeps the cards that the comments name."""
    bare: list[tuple[int, str]] = []
    size, allowance = 0, MAX_TEXT // 5
    for number, text in lines:
        kept = text[: _comment_start(text, draft.rules.columns)]
        size += len(kept)
        if size > MAX_TEXT or len(kept) > MAX_LINE_LENGTH:
            limits = f"{MAX_LINE_LENGTH:,} characters to a line and {MAX_TEXT:,} in all"
            raise draft.faults.fatal(f"too long for a board; the limit is {limits}", number)
        for comment in filter(None, (*_ASIDE.findall(kept), text[len(kept) :])):
            # Comments may be far longer than any board, so only so much of them is searched.
            searched = comment[: min(MAX_LINE_LENGTH, allowance)]
            allowance -= len(searched)
            cards = (word.card for word in words_of(searched) if word.card)
            draft.commented += (Seen(card, clip(comment.strip(), 24), number) for card in cards)
        kept = _ASIDE.sub(lambda match: " " * len(match[0]), kept)
        if kept.strip() or not text.strip():
            bare.append((number, kept))
        elif not any(above.strip() for _, above in bare):
            bare.clear()  # blank lines above an opening comment are not empty columns
    return bare


def _comment_start(text: str, columns: int) -> int:
    if 3 < text.count("#") < 15 and column_numbers(text[:200]):
        return len(text)
    start = _next_mark(text, 0)
    if label := _NUMBER_SIGN.match(text):  # "Column #1", or "#1:" in front of cards
        end = _next_mark(text, label.end())
        rest = text[label.end() : end]
        if label["place"] or _is_cards(rest) or (label["stop"] and not words_of(rest[:20])):
            return end
    if text.startswith("//", start):  # or an empty column, where slashes part the columns
        body = re.split(r"#|\s//\s*[A-Za-z]{3}", text[:MAX_LINE_LENGTH], maxsplit=1)[0]
        if abs(body.count("/") - columns) <= 1 and _is_cards(body.rpartition(":")[2]):
            return len(body)
    return start


def _next_mark(text: str, start: int) -> int:
    mark = _MARK.search(text, start)
    return mark.start() if mark else len(text)


def _is_cards(text: str) -> bool:
    words = words_of(_ASIDE.sub(" ", text[:120]))[:20]
    sure = any(word.card or word.gap for word in words)
    return sure and all(word.card or word.gap or word.near_card for word in words)
