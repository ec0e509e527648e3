"""Moves in notation, told from the numbering, running counts, labels and titles around them."""

import re

from freecell.engine.position import CELL_INDEX
from freecell.errors import NotationError
from freecell.formats.solutions.script import Lines, Script, parse_word

_ASIDE = re.compile(r"[({\[](?=[^(){}\[\]]{0,200}?[A-Za-z]{4})[^(){}\[\]]{1,200}[)}\]]")
_ARROW = re.compile(r"(?<=\w) ?(?:-++>|[>→\u2013\u2014]) ?(?=\w)")
_WORD = re.compile(r"""[^\s,;|/"'`()\[\]{}>*“”]+\)?""")
#: "12." or "12)" or "11-20:", perhaps with its move run on.
_NUMBERING = re.compile(r"(?P<number>\d{1,6})(?:[.):]|-\d{1,6}:)(?P<rest>.*)")
_LAST_NUMBER = re.compile(
    r"(?:[(\[](?P<bracketed>\d{1,6})[)\]]|(?<![^\s,;|])(?P<bare>\d{1,6}))[\s.,;]*+$"
)
_LABEL = re.compile(r"(?i)\b(?:solution|moves?|notation)(?: \d{1,6})?\W{0,2}$")
_REAL_WORD = re.compile(r"[^\W\d]{3}|^(?:MS|No\.)$")
_MISTYPED_MOVE = re.compile(r"\w-?\w(v\w*)?")
#: So many words of a line are enough to tell moves from prose.
_SAMPLE = 50


def read_notation(script: Script, lines: Lines) -> None:
    """Add the moves in these lines to the script. They must have no comments."""
    lines_are_numbered = None
    for number, text in _without_running_counts(script, lines):
        words = _without_label(script, _ARROW.sub("-", _ASIDE.sub(" ", text)))
        if not words:
            continue
        if _is_prose(script, words[:_SAMPLE]):
            script.skipped.append((number, text.strip()))
            if script.steps and len(words) == 1:
                script.lone_words.append((number, words[0]))
            continue
        if lines_are_numbered is None:
            lines_are_numbered = words[0] in ("0", "1")  # no move is a single digit
        if lines_are_numbered and words[0].isdigit():
            words = words[1:]
        _add_words(script, words, number)


def count_moves(script: Script, text: str) -> int:
    """How many moves the text holds, or 0 if it holds anything else but their numbers."""
    count = 0
    for word in _words(_ARROW.sub("-", text)):
        if re.fullmatch(r"\d{1,6}[.):]", word):
            continue
        if not _is_move(script, word):
            return 0
        count += 1
    return count


def _add_words(script: Script, words: list[str], line: int) -> None:
    for index, word in enumerate(words):
        numbering = _NUMBERING.fullmatch(word)
        if numbering:
            # "12." may number the next move, or be the move 12 at the end of a sentence.
            is_next_number = int(numbering["number"]) == len(script.steps) + 1
            leads_a_move = index + 1 < len(words) and (index == 0 or is_next_number)
            if numbering["rest"] or leads_a_move or not _is_move(script, numbering["number"]):
                word = numbering["rest"]
        word = word.rstrip(".)!")
        if word:
            script.add_word(word, line)


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.strip("-=_.~:•")]


def _is_move(script: Script, word: str) -> bool:
    """Whether it is a move, and not a word such as "move" or "no" that merely spells one."""
    if word.isalpha():
        lacks_cells_n_and_o = script.rules.cells <= CELL_INDEX["n"]
        if len(word) > 2 or (lacks_cells_n_and_o and re.search("(?i)[no]", word)):
            return False
    numbering = _NUMBERING.fullmatch(word)
    move = numbering["rest"] if numbering and numbering["rest"] else word.rstrip(".)!")
    try:
        parse_word(move, script.rules.columns)
    except NotationError:
        return False
    return True


def _without_running_counts(script: Script, lines: Lines) -> Lines:
    """The lines less the count of moves so far, with which each may end.

    A number in brackets is never a move. A bare one is a count only if it is right on every line.
    """
    kept = dict(lines)
    less_bare_counts = {}
    total = 0
    counts_are_right = True
    last_line = lines[-1][0] if lines else None
    for number, line in lines:
        match = _LAST_NUMBER.search(line)
        before = line[: match.start()] if match else line
        if match and match["bracketed"] and re.search(r"\w[\s,;]++$", before[-200:]):
            kept[number] = before
        moves = count_moves(script, before) if counts_are_right else 0
        if not moves:
            continue
        total += moves
        if match and match["bare"] and int(match["bare"]) == total:
            less_bare_counts[number] = before
        elif number != last_line:  # which may be short, and have no count
            counts_are_right = False
    if counts_are_right and len(less_bare_counts) > 1:
        kept.update(less_bare_counts)
    return list(kept.items())


def _without_label(script: Script, text: str) -> list[str]:
    """A line's words, less a label such as "Solution:" or a table's fields before its moves."""
    for mark in ("\t", ":"):
        label, _, rest = text.rstrip().rpartition(mark)
        if not re.search("[A-Za-z]{3}", label):
            continue
        words = _words(rest)
        if not words or not _is_move(script, words[0]):
            continue
        is_a_count = len(words) == 1 and words[0].isdigit() and "moves" in label.lower()
        if len(words) > 2 or (_LABEL.search(label[-40:]) and not is_a_count):
            moves_in_label = sum(_is_move(script, word) for word in _words(label)[:_SAMPLE])
            return words if moves_in_label < 3 else _words(text)
    return _words(text)


def _is_prose(script: Script, line: list[str]) -> bool:
    """Whether a line's words are a title or a remark, and not moves, rightly or wrongly typed."""
    words = [word for word in line if not _NUMBERING.fullmatch(word)]
    moves = [word for word in words if _is_move(script, word)]
    has_real_words = any(_REAL_WORD.search(word) for word in words)
    if not moves:
        is_one_numbered_word = len(line) == 2 and _NUMBERING.fullmatch(line[0])
        if not words or is_one_numbered_word:
            return False
        return has_real_words or not any(_MISTYPED_MOVE.fullmatch(word) for word in words)

    starts_with_move = _is_move(script, words[0])
    if not all(move.strip(".,:)").isdigit() for move in moves):
        is_before_the_moves = not (starts_with_move or script.steps)
        return has_real_words and is_before_the_moves and len(words) > 2 * len(moves)
    # All that look like moves are plain numbers.
    if starts_with_move and len(words) > 1 and (script.steps or len(words) == 2):
        return words[1].lower().startswith("moves")  # "74 moves", but not "32 oops"
    return has_real_words and (len(moves) < 3 or len(words) >= 2 * len(moves))  # "Deal 12, 74 ..."
