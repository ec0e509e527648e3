"""What an author meant by a name. A guess is made only where one reading stands out."""

import inspect
import re

from freecell.english import squash
from freecell.plugins.hookspecs import HOOKS

#: How the words begin that point to each hook.
_CLUES = {
    "can_go_home": ("home", "found", "goal"),
    "can_fill_cell": ("cell", "freecell", "reserve", "park"),
    "can_fill_empty_column": ("empty", "space", "vacan", "gap"),
    "can_build": ("build", "stack", "lie", "pack"),
    "sequence_limit": ("limit", "max", "longest", "supermove"),
    "deal": ("deal", "layout"),
}


def resembles(word: str, known: str) -> bool:
    """Whether a word is so near a known one that it can only be a slip."""
    word, known = squash(word), squash(known)
    if abs(len(word) - len(known)) > len(known) // 3 or word[:1] != known[:1]:
        return False
    from difflib import SequenceMatcher  # seldom reached, and start-up time counts

    return sorted(word) == sorted(known) or SequenceMatcher(None, word, known).ratio() >= 0.8


def meant_hook(name: str, function: object) -> str | None:
    """The hook that a method's name and parameters both point to, if there is one."""
    if name in HOOKS:
        return name
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    known = {parameter for parameters in HOOKS.values() for parameter in parameters}
    taken = known.intersection(code.co_varnames[: code.co_argcount] if code else ())
    possible = [hook for hook, parameters in HOOKS.items() if taken <= set(parameters)]
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)]
    hinted = {hook for hook in HOOKS if any(word.startswith(_CLUES[hook]) for word in words)}
    if "can_go_home" in hinted:  # a foundation is built on, and may be empty
        hinted -= {"can_build", "can_fill_empty_column"}
    if "can_fill_cell" in hinted:
        hinted -= {"can_fill_empty_column"}
    if "fill" in words and not hinted:
        hinted = {"can_fill_cell" if "cell" in taken else "can_fill_empty_column"}
    guesses = hinted or {hook for hook in HOOKS if resembles(name, hook)}
    fitting = guesses.intersection(possible) if guesses else set(possible)
    return fitting.pop() if len(fitting) == 1 else None
