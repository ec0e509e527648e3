"""What fc-solve prints: moves in notation or in sentences, perhaps with boards; or boards alone."""

import re
from itertools import pairwise

from freecell.engine.autoplay import Autoplay
from freecell.engine.notation import Written
from freecell.engine.position import CELL_NAMES, HOME, Position
from freecell.errors import BoardError
from freecell.formats.boards.reader import parse_board
from freecell.formats.solutions.move_list import COMMENT, read_list
from freecell.formats.solutions.script import Lines, Script, Step
from freecell.rules import Rules
from freecell.wording import clip

#: Reading a board takes far longer than reading a move.
MAX_BOARDS = 20_000

_BANNER = "-=-=-=-="
_SUMMARY = re.compile(r"This game is solv|Total number of states|This scan generated")
_GAVE_UP = re.compile("I could not solve this game|Iterations count exceeded")
_BOARD = re.compile(r"\bH-\w\w? C-\w\w? D-\w\w? S-\w")
_PLACE = r"(stack|freecell) (\d{1,3})"
_SENTENCE = re.compile(
    rf"(?i)move (a|\d{{1,3}}) cards? from {_PLACE} to (?:{_PLACE}|the foundations?)\.?"
)


def is_output(text: str, lines: Lines) -> bool:
    """Whether fc-solve printed this text."""
    return _BANNER in text or bool(_GAVE_UP.search(text)) or _has_sentences(lines)


def read_output(script: Script, lines: Lines, rules: Rules, start: Position) -> None:
    """Add its moves to the script. Raises `NotationError` unless it holds one solution."""
    script.autoplay = Autoplay.OFF
    lines = _solution_lines(script, lines)
    has_boards = any(_BOARD.search(line) for _, line in lines)
    if not has_boards and not _has_sentences(lines):
        read_list(script, lines)
        return
    for number, line in lines:
        words = " ".join(COMMENT.sub("", line).split()).strip("\"'>, ")
        words = re.sub(r"^\d{1,6}[.):]? ", "", words)
        sentence = _SENTENCE.fullmatch(words)
        if sentence:
            _add_sentence(script, sentence, number)
        elif words.lower().startswith("move:"):
            for word in words.partition(":")[2].split():
                script.add_word(word, number)
        elif re.match(r"(?i)move\b", words):
            script.refuse(words, number, f"'{clip(words)}' is not one of fc-solve's moves")
        elif not has_boards and words.strip("=-"):
            script.skipped.append((number, words))
    script.check()
    if has_boards and not script.steps:
        _add_steps_between(script, _boards(script, lines, rules), start)


def _solution_lines(script: Script, lines: Lines) -> Lines:
    """The lines under its banner, less its closing figures."""
    banners = [index for index, (_, line) in enumerate(lines) if _BANNER in line]
    if len(banners) > 1:
        number, _ = lines[banners[1]]
        raise script.faults.fatal("a second solution starts here", number)
    for number, line in lines:
        gave_up = _GAVE_UP.search(line)
        if gave_up:
            raise script.faults.fatal(f"it holds no moves: fc-solve says '{gave_up[0]}'", number)
    below = lines[banners[0] + 1 :] if banners else lines
    return [(number, line) for number, line in below if not _SUMMARY.search(line)]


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
    texts: dict[int, list[str]] = {}
    board: list[str] | None = None
    previous_number = 0
    for number, line in lines:
        if board is None:
            if _BOARD.search(line):
                board = texts[number] = [line]
        elif line.startswith("="):
            board = None
        else:
            if number > previous_number + 1:  # a row of empty cells is a blank line
                board.append("")
            board.append(line)
        previous_number = number
    if len(texts) > MAX_BOARDS:
        raise script.faults.fatal(f"too many boards; the limit is {MAX_BOARDS:,}")

    boards = []
    for number, text in texts.items():
        try:
            position = parse_board("\n".join(text), rules, name="the board that starts here")
        except BoardError as error:
            raise script.faults.fatal(error.faults[0], number) from error
        boards.append((number, position))
    return boards


def _add_steps_between(script: Script, boards: list[tuple[int, Position]], start: Position) -> None:
    """Work out each move from the place that lost cards, and the place that gained them."""
    first_line, first_board = boards[0]
    if first_board != start:
        raise script.faults.fatal("its first board is not the position to be solved", first_line)
    places = (*start.column_names, *start.cell_names)
    for (_, before), (line, after) in pairwise(boards):
        growth = {at: len(after.cards_at(at)) - len(before.cards_at(at)) for at in places}
        sources = [place for place in places if growth[place] < 0]
        targets = [place for place in places if growth[place] > 0] or [HOME]
        if len(sources) != 1 or len(targets) != 1:
            raise script.faults.fatal("no one move leads to this board; run fc-solve with -m", line)
        move = Written(sources[0], targets[0], -growth[sources[0]])
        script.add(Step(move, f"{move.source}-{move.target}v{move.cards:x}", line))
