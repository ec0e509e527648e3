"""Moves as people list them: in a spreadsheet, among comments, in notation or by their cards."""

import csv
import re
from unicodedata import normalize

from freecell.formats.solutions.card_moves import names_a_card, parse_card_move
from freecell.formats.solutions.notation_lines import count_moves, read_notation
from freecell.formats.solutions.script import Lines, Script, Step
from freecell.text.source import MEBIBYTE
from freecell.wording import clip

#: The most characters in a list of moves.
MAX_LIST_SIZE = 8 * MEBIBYTE

COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//|;(?= ?[A-Za-z]{3})).*")
_NUMBER_SIGN = re.compile(r"(?i)(?:\bmove ?|(?<!\S))#(\d{1,6})[.):]?[ \t]++(?![a-z]{3})(?=\w)")
# The catalogues of solutions open each with its deal, as in "#617: 83 53 6a ...".
_SIGN_OF_CATALOGUE = re.compile(r"^#(?=\d+: (?:\w\w ){5})")
_QUOTES_AND_ASIDES = re.compile(r"""["'`*\[\]]|\((?=\D)[^()]{0,200}\)""")
_END_OF_PHRASE = re.compile(r"(?<!\S)#?\d{1,6}[.):] (?=\S)|[,;|]|[.!](?!\w)")
_LONGEST_ROW = 10_000


def read_list(script: Script, lines: Lines) -> None:
    """Add the moves in these lines to the script. Raises `NotationError` for any that is none."""
    if sum(len(line) for _, line in lines) > MAX_LIST_SIZE:
        limit = f"{MAX_LIST_SIZE // MEBIBYTE} MiB"
        raise script.faults.fatal(f"too long for a list of moves; the limit is {limit}")
    lines = _move_column([(number, normalize("NFKC", line)) for number, line in lines])
    _read_outside_comments(script, lines)
    if script.steps:
        return
    # `#1 3a` is a comment among other moves, but a numbered move where there are none.
    numbered = [(number, _NUMBER_SIGN.sub(r"\1. ", line)) for number, line in lines]
    if numbered != lines:
        _read_outside_comments(script, numbered)
    if not script.steps:
        _refuse_moves_in_comments(script, lines)


def _read_outside_comments(script: Script, lines: Lines) -> None:
    script.skipped.clear()
    bare = [(number, COMMENT.sub("", _SIGN_OF_CATALOGUE.sub("", line))) for number, line in lines]
    if _names_cards(script, bare):
        _read_card_moves(script, bare)
    else:
        read_notation(script, bare)
    script.check()


def _refuse_moves_in_comments(script: Script, lines: Lines) -> None:
    for number, line in lines[:200]:
        comment = COMMENT.search(line)
        text = comment[0].lstrip("#/;")[:200] if comment else ""
        if re.search("[a-z]", text) and count_moves(script, text):
            problem = f"'{clip(line.strip())}' is read as a comment, and no line holds moves"
            raise script.faults.fatal(f"{problem}; take the comment's mark away", number)


def _move_column(lines: Lines) -> Lines:
    """Of a spreadsheet with a column headed "move", just that column; or else all the lines."""
    for index, (_, header) in enumerate(lines[:5]):
        for delimiter in ",;\t":
            heads = [head.strip(' "').lower() for head in header.split(delimiter)]
            if len(heads) > 1 and heads.count("move") == 1 and not {"from", "to"} & set(heads):
                column, rows = heads.index("move"), lines[index + 1 :]
                return [(number, _field(row, delimiter, column)) for number, row in rows]
    return lines


def _field(row: str, delimiter: str, column: int) -> str:
    fields = next(csv.reader([row[:_LONGEST_ROW]], delimiter=delimiter))
    return fields[column] if column < len(fields) else row


def _phrases(line: str) -> list[str]:
    """The stretches between punctuation and numbering, each of which may name a card's move."""
    parts = _END_OF_PHRASE.split(_QUOTES_AND_ASIDES.sub(" ", line))
    return [" ".join(part.split()) for part in parts if part.strip()]


def _names_cards(script: Script, lines: Lines) -> bool:
    """Whether its first lines hold more moves that name cards than moves in notation."""
    by_card = in_notation = 0
    for _, line in lines[:60]:
        for phrase in _phrases(line[:400]):
            moves = 0 if phrase.isdigit() else count_moves(script, phrase)
            if not parse_card_move(phrase, script.rules.cells):
                in_notation += moves
            elif not moves:  # `4c 5d` could be either, and counts for neither
                by_card += 1
    return by_card > in_notation


def _read_card_moves(script: Script, lines: Lines) -> None:
    for number, line in lines:
        phrases = [phrase for phrase in _phrases(line) if names_a_card(phrase)]
        for phrase in phrases:
            move = parse_card_move(phrase, script.rules.cells)
            if move:
                script.add(Step(move, phrase, number))
            else:
                advice = "write the card, then where it goes, as in 7S to 8H, 7S to cell or AH home"
                script.refuse(phrase, number, f"'{clip(phrase)}' is not a move; {advice}")
        if not phrases and re.search(r"\w", line):
            script.skipped.append((number, line.strip()))
