"""What an author meant by a name. A guess is made only where the whole name supports it."""

import inspect
import re

from freecell.plugins.hookspecs import HOOKS, Hook
from freecell.wording import squash

#: Words that could stand in the name of any hook, and do not change which question it asks.
_NEUTRAL_WORDS = frozenset(
    """a accept accepts add allow allowed an be can card cards check column columns do down free
    get go in initial into is legal length make may move ok on onto opening pile place play put
    rule run send sequence size start tableau the to up use valid""".split()  # noqa: SIM905
)


def resembles(word: str, known: str) -> bool:
    """Whether a word is so near a known one that it can only be a misspelling."""
    word, known = squash(word), squash(known)
    if abs(len(word) - len(known)) > len(known) // 3 or word[:1] != known[:1]:
        return False
    if word.startswith(("cannot", "cant")):  # near in its letters, but the opposite
        return False
    from difflib import SequenceMatcher  # seldom reached, and start-up time counts

    return sorted(word) == sorted(known) or SequenceMatcher(None, word, known).ratio() >= 0.8


def meant_hook(name: str, function: object) -> str | None:
    """The hook that a method's name and parameters both point to, if there is one.

    `can_found` points to `can_go_home`. `can_leave_foundation` points to none while no hook has
    "leave" among its clues.
    """
    if name in HOOKS:
        return name
    taken = _hook_parameters_of(function)
    possible = [hook for hook in HOOKS.values() if taken <= set(hook.parameters)]
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)]
    if words[:2] == ["can", "empty"]:  # as a verb, it is the opposite of what the hooks ask
        return None
    telling_words = [word for word in words if word not in _NEUTRAL_WORDS]
    if not telling_words:
        return possible[0].name if len(possible) == 1 else None
    # Of several that fit, the first in the table is the plainest reading: `can_stack` is about
    # columns unless the name or a parameter speaks of foundations.
    for hook in possible:
        if _all_are_clues(telling_words, hook):
            return hook.name
    for hook in possible:
        if resembles(name, hook.name):
            return hook.name
    return None


def _all_are_clues(words: list[str], hook: Hook) -> bool:
    return all(word.startswith(hook.clues) for word in words)


def _hook_parameters_of(function: object) -> set[str]:
    """Those of a function's parameters that some hook passes."""
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    if code is None:
        return set()
    known = {parameter for hook in HOOKS.values() for parameter in hook.parameters}
    return known.intersection(code.co_varnames[: code.co_argcount])
