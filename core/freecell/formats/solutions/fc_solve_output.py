"""What fc-solve prints: moves in notation or in sentences, perhaps with boards; or boards alone."""

import re
from itertools import pairwise

from freecell.engine.autoplay import Autoplay
from freecell.engine.moves import cards_at
from freecell.engine.notation import Written
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME, Position
from freecell.english import clip
from freecell.errors import BoardError
from freecell.formats.boards.reader import parse_board
from freecell.formats.solutions.move_list import COMMENT, Lines, read_list
from freecell.formats.solutions.script import MAX_MOVES, Script, Step
from freecell.rules import Rules

_BANNER = "-=-=-=-="
_SUMMARY = re.compile(r"This game is solv|Total number of states|This scan generated")
_GAVE_UP = re.compile("I could not solve this game|Iterations count exceeded")
_BOARD = re.compile(r"\bH-\w\w? C-\w\w? D-\w\w? S-\w")
_PLACE = r"(stack|freecell) (\d{1,3})"
_SENTENCE = re.compile(
    rf"(?i)move (a|\d{{1,3}}) cards? from {_PLACE} to (?:{_PLACE}|the foundations?)\.?"
)


def is_output(text: str, lines: Lines) -> bool:
    return _BANNER in text or bool(_GAVE_UP.search(text)) or _has_sentences(lines)


def read_output(script: Script, lines: Lines, rules: Rules, start: Position) -> None:
    script.autoplay = Autoplay.OFF
    banners = [index for index, (_, line) in enumerate(lines) if _BANNER in line]
    if banners[1:]:
        raise script.faults.fatal("a second solution starts here", lines[banners[1]][0])
    for number, line in lines:
        if match := _GAVE_UP.search(line):
            raise script.faults.fatal(f"it holds no moves: fc-solve says '{match[0]}'", number)
    lines = lines[banners[0] + 1 :] if banners else lines
    lines = [(number, line) for number, line in lines if not _SUMMARY.search(line)]
    with_boards = any(_BOARD.search(line) for _, line in lines)
    if not with_boards and not _has_sentences(lines):
        read_list(script, lines)
        return
    for number, line in lines:
        words = " ".join(COMMENT.sub("", line).split()).strip("\"'>, ")
        words = re.sub(r"^\d{1,6}[.):]? ", "", words)
        if match := _SENTENCE.fullmatch(words):
            _add_sentence(script, match, number)
        elif words.lower().startswith("move:"):
            for word in words[5:].split():
                script.add_word(word, number)
        elif re.match(r"(?i)move\b", words):
            script.refuse(words, number, f"'{clip(words)}' is not one of fc-solve's moves")
        elif not with_boards and words.strip("=-"):
            script.skipped.append((number, words))
    script.check()
    if with_boards and not script.steps:
        _add_steps_between(script, _boards(script, lines, rules), start)


def _has_sentences(lines: Lines) -> bool:
    return any(_SENTENCE.search(line) or line.startswith("Move: ") for _, line in lines[:200])


def _add_sentence(script: Script, match: re.Match[str], line: int) -> None:
    places = []
    for kind, digits in (match.group(2, 3), match.group(4, 5)):
        if kind is None:
            places.append(HOME)
        elif kind.lower() == "stack":
            places.append(str(int(digits) + 1))  # these sentences count from 0
        elif int(digits) < len(CELL_NAMES):
            places.append(CELL_NAMES[int(digits)])
        else:
            script.refuse(match[0], line, f"no table has a freecell {digits}")
            return
    count = int(match[1]) if match[1].isdigit() else 1
    script.add(Step(Written(places[0], places[1], count), match[0], line))


def _boards(script: Script, lines: Lines, rules: Rules) -> list[tuple[int, Position]]:
    """The positions between its lines of equals signs, each with its first line."""
    texts: list[tuple[int, list[str]]] = []
    within, previous = False, 0
    for number, line in lines:
        if not within and _BOARD.search(line):
            texts.append((number, [line]))
            within = True
        elif within := within and not line.startswith("="):
            # A row of empty cells is a blank line, and must keep its place.
            texts[-1][1].extend([""] * min(number - previous - 1, 1) + [line])
        previous = number
    if len(texts) > MAX_MOVES:
        raise script.faults.fatal(f"too many moves; the limit is {MAX_MOVES:,}")
    boards = []
    for number, text in texts:
        try:
            position = parse_board("\n".join(text), rules, name="the board that starts here")
        except BoardError as error:
            raise script.faults.fatal(error.faults[0], number) from error
        boards.append((number, position))
    return boards


def _add_steps_between(script: Script, boards: list[tuple[int, Position]], start: Position) -> None:
    if boards[0][1] != start:
        raise script.faults.fatal("its first board is not the position to be solved", boards[0][0])
    places = (*COLUMN_NAMES[: len(start.columns)], *CELL_NAMES[: len(start.cells)])
    for (_, before), (line, after) in pairwise(boards):
        growth = {at: len(cards_at(after, at)) - len(cards_at(before, at)) for at in places}
        sources = [at for at in places if growth[at] < 0]
        targets = [at for at in places if growth[at] > 0] or [HOME]
        if len(sources) != 1 or len(targets) != 1:
            raise script.faults.fatal("no one move leads to this board; run fc-solve with -m", line)
        move = Written(sources[0], targets[0], -growth[sources[0]])
        script.add(Step(move, f"{move.source}-{move.target}v{move.cards:x}", line))
