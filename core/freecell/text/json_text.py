"""JSON that remembers its lines, refuses a key given twice, and is bounded in depth."""

import json
import re
from typing import Any, NamedTuple

from freecell.text.faults import Faults
from freecell.wording import clip

#: The keys and indices that lead to a value.
Trail = tuple[str | int, ...]

#: How deep lists and tables may lie inside each other.
MAX_NESTING = 20
TOO_DEEP = f"nested too deeply; the limit is {MAX_NESTING} levels"
_TOKEN = r'"(?:[^"\\\n]|\\.)*+"?|[][{},:\n]|[^][{},:"\s]+'


class Document(NamedTuple):
    value: Any
    #: The line on which each key or item begins.
    lines: dict[Trail, int]


def load_json(text: str, faults: Faults) -> Document:
    """Raises the file's error for bad syntax, and adds a fault for each repeated key."""
    check_nesting(text, faults)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        problem, line = _explain(error, text)
        raise faults.fatal(f"not valid JSON: {problem}", line) from error
    except ValueError as error:
        raise faults.fatal("a number is too long") from error
    return Document(value, _locate(text, faults))


def check_nesting(text: str, faults: Faults) -> None:
    """Raise the file's error if lists and objects lie too deep for `json` to read safely."""
    depth, line = 0, 1
    for token in re.findall(_TOKEN, text):
        if token == "\n":
            line += 1
        elif token in ("[", "{"):
            depth += 1
        elif token in ("]", "}") and depth > 0:
            depth -= 1
        if depth > MAX_NESTING:
            raise faults.fatal(TOO_DEEP, line)


def given_twice(key: str, first_line: int) -> str:
    return f"the key '{clip(key)}' is given twice, the first time on line {first_line}"


def _explain(error: json.JSONDecodeError, text: str) -> tuple[str, int]:
    """A syntax error in words, and its line."""
    # From Python 3.13 the error points at a trailing comma, and before that past it.
    if "trailing comma" in error.msg:
        return "a comma follows the last item", error.lineno
    before, after = text[: error.pos].rstrip(), text[error.pos :]
    if before.endswith(",") and after.startswith(("]", "}")):
        return "a comma follows the last item", before.count("\n") + 1
    message = error.msg.removesuffix(" at")
    return f"{message[0].lower()}{message[1:]} at column {error.colno}", error.lineno


def _locate(text: str, faults: Faults) -> dict[Trail, int]:
    """The line of each key and item of valid JSON. A repeated key is added to `faults`."""
    lines: dict[Trail, int] = {}
    #: For each list or object that is open, the index or key that we are at, and the keys so far.
    trail: list[str | int] = []
    seen_keys: list[dict[str, int]] = []
    line, previous = 1, ""
    for token in re.findall(_TOKEN, text):
        if token == "\n":
            line += 1
            continue
        if token in ("]", "}"):
            trail.pop()
            seen_keys.pop()
        elif previous in ("[", "{", ","):  # an item or a key begins
            if isinstance(trail[-1], int):
                trail[-1] += 1
            else:
                key = json.loads(token)
                trail[-1] = key
                if key in seen_keys[-1]:
                    faults.add(given_twice(key, seen_keys[-1][key]), line)
                seen_keys[-1].setdefault(key, line)
            lines[tuple(trail)] = line
        if token in ("[", "{"):
            trail.append(-1 if token == "[" else "")
            seen_keys.append({})
        previous = token
    return lines
