"""TOML that remembers its lines, explains its syntax errors, and is bounded in depth."""

import re
import tomllib
from collections.abc import Iterator

from freecell.text.faults import Faults
from freecell.text.json_text import MAX_NESTING, TOO_DEEP, Document, Trail, given_twice
from freecell.wording import clip

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
_LONG_STRING = r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|' + r"'''(?:[^']|'(?!''))*+'{0,5}"
_TOKEN = re.compile(rf"""{_LONG_STRING}|{_STRING}|#.*|[][{{}}=.,\n]|[^][{{}}=.,\s"'#]+""")
#: The slips that people make, each with the way to mend it.
_ADVICE = (
    (r"[“”‘’]", 'use straight quotes, as in variant = "bakers"'),  # noqa: RUF001
    (r"^(;|//)", "a comment starts with #"),
    (r"=\s*(?i:true|false|yes|no|on|off)\s*(#|$)", "write true or false, in lower case"),
    (r"=\s*[A-Za-z]", 'put text in quotes, as in variant = "bakers"'),
    (r"^[\w-]+ +[\w -]+=", "join a key's words with _, as in cards_in_cells"),
    (r"^[^=[]*$|=$", "write KEY = VALUE, as in cells = 3"),
)


def load_toml(text: str, faults: Faults) -> Document:
    """Raises the file's error for bad syntax or a repeated key."""
    lines = _locate(text, faults)
    try:
        value = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        if faults and problem.startswith(("Cannot overwrite", "Cannot declare")):
            faults.check()
        number = re.match(r"line (\d+)", place)
        line = int(number[1]) if number else text.rstrip().count("\n") + 1
        written = text.split("\n")[line - 1].strip()
        advice = next((f"; {fix}" for slip, fix in _ADVICE if re.search(slip, written[:200])), "")
        problem = f"{clip(problem[:1].lower() + problem[1:], 100)} in `{clip(written)}`{advice}"
        raise faults.fatal(f"not valid TOML: {problem}", line) from error
    except ValueError as error:
        raise faults.fatal("a number is too long") from error
    return Document(value, lines)


def _locate(text: str, faults: Faults) -> dict[Trail, int]:
    lines: dict[Trail, int] = {}
    assigned: dict[Trail, int] = {}
    table: Trail = ()
    for line, tokens in _statements(text, faults):
        if tokens[0] == "[":
            key = table = _key(tokens)
            if tokens[1:2] == ["["]:  # each [[table]] is one more item of a list
                lines.setdefault(key, line)
                key = table = (*table, line)
        elif "=" in tokens:
            key = table + _key(tokens[: tokens.index("=")])
        else:
            continue
        if key in assigned:
            faults.add(given_twice(".".join(map(str, key)), assigned[key]), line)
        assigned.setdefault(key, line)
        for length in range(1, len(key) + 1):
            lines.setdefault(key[:length], line)
    return lines


def _key(tokens: list[str]) -> Trail:
    return tuple(token.strip("\"'") for token in tokens[:100] if token not in "[].")


def _statements(text: str, faults: Faults) -> Iterator[tuple[int, list[str]]]:
    """Each header or assignment as tokens, with its first line."""
    tokens: list[str] = []
    line = first = 1
    depth = dots = 0
    for token in _TOKEN.findall(f"{text}\n"):
        if token == "\n" and not depth and tokens:
            yield first, tokens
            tokens = []
        elif token != "\n" and not token.startswith("#"):
            first = first if tokens else line
            tokens.append(token)
        depth = max(0, depth + (token in "[{") - (token in "]}"))
        dots = 0 if token in "=,\n" else dots + (token == ".")  # a dotted key nests too
        if depth + dots > MAX_NESTING:
            raise faults.fatal(TOO_DEEP, line)
        line += token.count("\n")
