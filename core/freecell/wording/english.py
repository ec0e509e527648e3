"""Small pieces of English that messages share."""

from collections.abc import Iterable
from unicodedata import normalize


def plural(count: int, noun: str) -> str:
    """A count with its noun: "1 cell", "2 cells"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(items: Iterable[object], joiner: str = "or") -> str:
    """Join as in "a, b or c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def squash(name: str) -> str:
    """What is left of a name once letter case and width, spaces and punctuation stop mattering."""
    return "".join(letter for letter in normalize("NFKC", name).casefold() if letter.isalnum())


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a word may be a misspelling of, if any."""
    from difflib import get_close_matches  # only errors need it

    spellings = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], spellings, n=1)
    return spellings[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing if no choice is near."""
    match = nearest(word, choices)
    return f" (did you mean '{match}'?)" if match else ""
