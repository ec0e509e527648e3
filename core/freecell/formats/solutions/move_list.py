"""Moves as people list them, among numbering, comments and titles."""

import csv
import re
from unicodedata import normalize

from freecell.engine.notation import parse_move_on
from freecell.english import clip
from freecell.errors import NotationError
from freecell.formats.solutions.card_moves import names_a_card, parse_card_move
from freecell.formats.solutions.script import MAX_MOVES, Script, Step
from freecell.text.source import MAX_SIZE, MEBIBYTE

Lines = list[tuple[int, str]]

COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//|;(?= ?[A-Za-z]{3})).*")
_ASIDE = re.compile(r"[({\[](?=[^(){}\[\]]{0,200}?[A-Za-z]{4})[^(){}\[\]]{1,200}[)}\]]")
_ARROW = re.compile(r"(?<=\w) ?(?:-+>|[>→\u2013\u2014]) ?(?=\w)")
_WORD = re.compile(r"""[^\s,;|/"'`()\[\]{}>*“”]+\)?""")
_NUMBERING = re.compile(r"(\d{1,6})(?:[.):]|-\d{1,6}:)(.*)")
_NUMBER_SIGN = re.compile(r"(?i)(?:\bmove ?|(?<!\S))#(\d{1,6})[.):]?[ \t]++(?![a-z]{3})(?=\w)")
_LAST_NUMBER = re.compile(r"(?:[(\[](\d{1,6})[)\]]|(?<![^\s,;|])(\d{1,6}))[\s.,;]*+$")
_LABEL = re.compile(r"(?i)\b(?:solution|moves?|notation)(?: \d{1,6})?\W{0,2}$")
_LONGEST_ROW = 10_000


def read_list(script: Script, lines: Lines) -> None:
    if len(lines) > 2 * MAX_MOVES or sum(len(line) for _, line in lines) > MAX_SIZE:
        limits = f"{MAX_MOVES:,} moves in {MAX_SIZE // MEBIBYTE} MiB"
        raise script.faults.fatal(f"too long for a list of moves; the limit is {limits}")
    lines = _move_column([(number, normalize("NFKC", line)) for number, line in lines])
    # `#1 3a` is a numbered move if there are no others, and otherwise a comment.
    numbered = [(number, _NUMBER_SIGN.sub(r"\1. ", line)) for number, line in lines]
    for texts in (lines, numbered) if numbered != lines else (lines,):
        script.skipped.clear()
        # The catalogues of solutions open each with its deal, as in "#617: 83 53 6a ...".
        texts = [(number, re.sub(r"^#(?=\d+: (?:\w\w ){5})", "", line)) for number, line in texts]
        bare = [(number, COMMENT.sub("", line)) for number, line in texts]
        if _names_cards(script, bare):
            _read_card_moves(script, bare)
        else:
            _read_notation(script, bare)
        script.check()
        if script.steps:
            return
    for number, line in lines[:200]:
        comment = COMMENT.search(line)
        text = comment[0].lstrip("#/;") if comment else ""
        if re.search("[a-z]", text) and _count_moves(script, text[:200]):
            problem = f"'{clip(line.strip())}' is read as a comment, and no line holds moves"
            raise script.faults.fatal(f"{problem}; take the comment's mark away", number)


def _move_column(lines: Lines) -> Lines:
    """Of a spreadsheet with a column headed "move", just that column; or else all the lines."""
    for start, (_, header) in enumerate(lines[:5]):
        for delimiter in ",;\t":
            heads = [head.strip(' "').lower() for head in header.split(delimiter)]
            if heads[1:] and heads.count("move") == 1 and not {"from", "to"} & set(heads):
                column = heads.index("move")
                return [
                    (number, _field(line, delimiter, column)) for number, line in lines[start + 1 :]
                ]
    return lines


def _field(line: str, delimiter: str, column: int) -> str:
    fields = next(csv.reader([line[:_LONGEST_ROW]], delimiter=delimiter))
    return fields[column] if fields[column:] else line


def _phrases(line: str) -> list[str]:
    """The stretches between punctuation and numbering, each of which may name a card's move."""
    line = re.sub(r"""["'`*\[\]]|\((?=\D)[^()]{0,200}\)""", " ", line)
    parts = re.split(r"(?<!\S)#?\d{1,6}[.):] (?=\S)|[,;|]|[.!](?!\w)", line)
    return [" ".join(part.split()) for part in parts if part.strip()]


def _names_cards(script: Script, lines: Lines) -> bool:
    """Whether its first lines hold more moves that name cards than moves in notation.

    `4c 5d` could be either, and counts for neither.
    """
    named = written = 0
    for phrase in (phrase for _, line in lines[:60] for phrase in _phrases(line[:400])):
        moves = 0 if phrase.isdigit() else _count_moves(script, phrase)
        if parse_card_move(phrase, script.rules.cells):
            named += not moves
        else:
            written += moves
    return named > written


def _read_card_moves(script: Script, lines: Lines) -> None:
    for number, line in lines:
        phrases = [phrase for phrase in _phrases(line) if names_a_card(phrase)]
        for phrase in phrases:
            if move := parse_card_move(phrase, script.rules.cells):
                script.add(Step(move, phrase, number))
            else:
                advice = "write the card, then where it goes, as in 7S to 8H, 7S to cell or AH home"
                script.refuse(phrase, number, f"'{clip(phrase)}' is not a move; {advice}")
        if not phrases and re.search(r"\w", line):
            script.skipped.append((number, line.strip()))


def _read_notation(script: Script, lines: Lines) -> None:
    counted = None
    for number, text in _without_running_counts(script, lines):
        words = _without_label(script, _ARROW.sub("-", _ASIDE.sub(" ", text)))
        if words and _is_prose(script, words):
            script.skipped.append((number, text.strip()))
            if script.steps and not words[1:]:
                script.lone_words.append((number, words[0]))
        elif words:
            if counted is None:
                counted = words[0] in ("0", "1")  # no move is a single digit
            _read_words(script, words[1:] if counted and words[0].isdigit() else words, number)


def _read_words(script: Script, words: list[str], line: int) -> None:
    for index, word in enumerate(words):
        if match := _NUMBERING.fullmatch(word):
            expected = int(match[1]) == len(script.steps) + 1
            leads = index + 1 < len(words) and (index == 0 or expected)
            if match[2] or leads or not _is_move(script, match[1]):
                word = match[2]
        if word := word.rstrip(".)!"):
            script.add_word(word, line)


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.strip("-=_.~:•")]


def _is_move(script: Script, word: str) -> bool:
    """Whether it is a move, and not a word such as "move" or "no" that merely spells one."""
    if word.isalpha() and (word[2:] or (script.rules.cells <= 10 and re.search("(?i)[no]", word))):
        return False
    numbered = _NUMBERING.fullmatch(word)
    try:
        parse_move_on((numbered and numbered[2]) or word.rstrip(".)!"), script.rules.columns)
    except NotationError:
        return False
    return True


def _count_moves(script: Script, text: str) -> int:
    """How many moves the text holds, if it holds nothing else but their numbers."""
    words = _words(_ARROW.sub("-", text))[: MAX_MOVES + 1]
    words = [word for word in words if not re.fullmatch(r"\d{1,6}[.):]", word)]
    return len(words) if all(_is_move(script, word) for word in words) else 0


def _without_running_counts(script: Script, lines: Lines) -> Lines:
    """The lines less the count of moves so far, with which each may end.

    A number in brackets is never a move. A bare one is a count only if it is right on every line.
    """
    kept, bare = dict(lines), {}
    total, counting = 0, True
    for number, line in lines:
        match = _LAST_NUMBER.search(line)
        before = line[: match.start()] if match else line
        if match and match[1] and re.search(r"\w[\s,;]++$", before[-200:]):
            kept[number] = before
        if not counting or not (moves := _count_moves(script, before)):
            continue
        total += moves
        if match and match[2] and int(match[2]) == total:
            bare[number] = before
        elif number != lines[-1][0]:
            counting = False
    return list((kept | bare if counting and len(bare) > 1 else kept).items())


def _without_label(script: Script, text: str) -> list[str]:
    """A line's words, less any label or table fields in front of its moves."""
    for mark in ("\t", ":"):
        label, _, rest = text.rstrip().rpartition(mark)
        words = _words(rest)
        if re.search("[A-Za-z]{3}", label) and words and _is_move(script, words[0]):
            a_count = len(words) == 1 and words[0].isdigit() and "moves" in label.lower()
            if words[2:] or (_LABEL.search(label[-40:]) and not a_count):
                early = sum(_is_move(script, word) for word in _words(label)[:50])
                return words if early < 3 else _words(text)
    return _words(text)


def _is_prose(script: Script, line: list[str]) -> bool:
    words = [word for word in line[:50] if not _NUMBERING.fullmatch(word)]
    moves = [word for word in words if _is_move(script, word)]
    wordy = any(re.search(r"[^\W\d]{3}|^(?:MS|No\.)$", word) for word in words)
    if not moves:
        near = any(re.fullmatch(r"\w-?\w(v\w*)?", word) for word in words)
        numbered = _NUMBERING.fullmatch(line[0]) and len(line) == 2
        return not numbered and len(words) > 0 and (wordy or not near)
    leads = _is_move(script, words[0])
    if not all(move.strip(".,:)").isdigit() for move in moves):
        return wordy and not (leads or script.steps) and len(words) > 2 * len(moves)
    if leads and words[1:] and (script.steps or not words[2:]):
        return words[1].lower().startswith("moves")  # "74 moves", but not "32 oops"
    return wordy and (len(moves) < 3 or len(words) >= 2 * len(moves))  # "Deal 12, 74 moves"
