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
        line, problem = error.lineno, f"{error.msg.removesuffix(' at')} at column {error.colno}"
        before = text[: error.pos].rstrip()
        # From Python 3.13 the error points at such a comma, and before that past it.
        closes = before.endswith(",") and text[error.pos : error.pos + 1] in ("]", "}")
        if closes or "trailing comma" in error.msg:
            line = before.count("\n") + 1 if closes else line
            problem = "a comma follows the last item"
        raise faults.fatal(f"not valid JSON: {problem[0].lower()}{problem[1:]}", line) from error
    except ValueError as error:
        raise faults.fatal("a number is too long") from error
    return Document(value, _locate(text, faults))


def check_nesting(text: str, faults: Faults) -> None:
    depth, line = 0, 1
    for token in re.findall(_TOKEN, text):
        line += token == "\n"
        depth = max(0, depth + (token in "[{") - (token in "]}"))
        if depth > MAX_NESTING:
            raise faults.fatal(TOO_DEEP, line)


def given_twice(key: str, first_line: int) -> str:
    return f"the key '{clip(key)}' is given twice, the first time on line {first_line}"


def _locate(text: str, faults: Faults) -> dict[Trail, int]:
    lines: dict[Trail, int] = {}
    trail: list[str | int] = []
    seen: list[dict[str, int]] = []  # the keys of each open object
    line, previous = 1, ""
    for token in re.findall(_TOKEN, text):
        if token == "\n":
            line += 1
            continue
        if token in "]}":
            del trail[-1], seen[-1]
        elif trail and previous in "[{,":
            if isinstance(trail[-1], int):
                trail[-1] += 1
            else:
                key = trail[-1] = json.loads(token)
                if key in seen[-1]:
                    faults.add(given_twice(key, seen[-1][key]), line)
                seen[-1].setdefault(key, line)
            lines[tuple(trail)] = line
        if token in "[{":
            trail.append(-1 if token == "[" else "")
            seen.append({})
        previous = token
    return lines
