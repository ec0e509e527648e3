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
#: More than any key within the limit of nesting has. A faulty line may have far more.
_MOST_KEY_TOKENS = 100
#: The mistakes that people make, each with the way to mend it.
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
        is_about_a_repeat = str(error).startswith(("Cannot overwrite", "Cannot declare"))
        if is_about_a_repeat:
            faults.check()  # our own fault names both lines
        problem, line = _explain(error, text)
        raise faults.fatal(f"not valid TOML: {problem}", line) from error
    except ValueError as error:
        raise faults.fatal("a number is too long") from error
    return Document(value, lines)


def _explain(error: tomllib.TOMLDecodeError, text: str) -> tuple[str, int]:
    """A syntax error in words, with advice if it is a usual one; and its line."""
    message, _, place = str(error).rpartition(" (at ")
    numbered = re.match(r"line (\d+)", place)  # or else it is at the end of the text
    line = int(numbered[1]) if numbered else text.rstrip().count("\n") + 1
    written = text.split("\n")[line - 1].strip()
    problem = f"{clip(message[:1].lower() + message[1:], 100)} in `{clip(written)}`"
    for mistake, advice in _ADVICE:
        if re.search(mistake, written[:200]):
            return f"{problem}; {advice}", line
    return problem, line


def _locate(text: str, faults: Faults) -> dict[Trail, int]:
    """The line of each key and table. A repeated key is added to `faults`."""
    lines: dict[Trail, int] = {}
    assigned: dict[Trail, int] = {}
    table: Trail = ()
    for line, tokens in _statements(text, faults):
        if tokens[0] == "[":
            table = _key(tokens)
            if tokens[:2] == ["[", "["]:  # each [[table]] is one more item of a list
                lines.setdefault(table, line)
                table = (*table, line)
            key = table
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
    """The parts of a dotted key or a header."""
    parts = [token for token in tokens[:_MOST_KEY_TOKENS] if token not in ("[", "]", ".")]
    return tuple(part.strip("\"'") for part in parts)


def _statements(text: str, faults: Faults) -> Iterator[tuple[int, list[str]]]:
    """Each header or assignment as tokens, with its first line. Raises if one nests too deeply."""
    tokens: list[str] = []
    line = first_line = 1
    open_brackets = 0
    dots_in_key = 0  # a dotted key nests too
    for token in _TOKEN.findall(f"{text}\n"):
        if token == "\n":
            if tokens and not open_brackets:
                yield first_line, tokens
                tokens = []
        elif not token.startswith("#"):
            if not tokens:
                first_line = line
            tokens.append(token)
        if token in ("[", "{"):
            open_brackets += 1
        elif token in ("]", "}") and open_brackets:
            open_brackets -= 1
        elif token == ".":
            dots_in_key += 1
        elif token in ("=", ",", "\n"):
            dots_in_key = 0
        if open_brackets + dots_in_key > MAX_NESTING:
            raise faults.fatal(TOO_DEEP, line)
        line += token.count("\n")
