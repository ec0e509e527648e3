"""Small pieces of English that messages share."""

from collections.abc import Iterable
from unicodedata import normalize


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(items: Iterable[object], joiner: str = "or") -> str:
    """Join as in "a, b or c"."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def squash(name: str) -> str:
    """What is left of a name once letter case and width, spaces and punctuation stop mattering."""
    return "".join(letter for letter in normalize("NFKC", name).casefold() if letter.isalnum())


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only errors need it

    spellings = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], spellings, n=1)
    return spellings[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing if no choice is near."""
    match = nearest(word, choices)
    return f" (did you mean '{match}'?)" if match else ""


def clip(text: str, width: int = 60) -> str:
    """Shorten a user's text for quoting in a message."""
    return text if len(text) <= width else f"{text[: width - 3]}..."
