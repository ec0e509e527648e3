"""Finding the moves in a solution: as people list them, and as solvers print them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.notation import Written, parse_move_on
from freecell.engine.position import CELL_NAMES, HOME
from freecell.english import clip
from freecell.errors import NotationError
from freecell.formats.solution_numbering import without_number_signs, without_running_counts
from freecell.text.faults import Faults
from freecell.text.json_text import load_json
from freecell.text.source import MAX_SIZE, MEBIBYTE

MAX_MOVES = 20_000
MAX_LINES = 500_000

_BANNER = "-=-=-=-="
_SOLVER_WORDS = re.compile(r"This game is solv|Total number of states|This scan generated")
_SOLVER_GAVE_UP = re.compile("I could not solve this game|Iterations count exceeded")
_SOLVER_BOARD = re.compile(r"\bH-\w\w? C-\w\w? D-\w\w? S-\w")
_PLACE = r"(stack|freecell) (\d{1,3})"
_SENTENCE = re.compile(
    rf"(?i)move (a|\d{{1,3}}) cards? from {_PLACE} to (?:{_PLACE}|the foundations?)\.?"
)
_DESCRIBED = re.compile(r"\s*+\d{1,6}[.):]\s++(\S++)\s.{0,120}?\b(?:from|to|onto) \w")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//|;(?= ?[A-Za-z]{3})).*")
_ASIDE = re.compile(r"[({\[](?=[^(){}\[\]]{0,200}?[A-Za-z]{4})[^(){}\[\]]{1,200}[)}\]]")
_ARROW = re.compile(r"(?<=\w) ?(?:-+>|[>→\u2013\u2014]) ?(?=\w)")
_TOKEN = re.compile(r"""[^\s,;|/"'`()\[\]{}>*“”]+\)?""")
_NUMBERING = re.compile(r"(\d{1,6})(?:[.):]|-\d{1,6}:)(.*)")
_LABEL = re.compile(r"(?i)\b(?:solution|moves?|notation)(?: \d{1,6})?\W{0,2}$")


class Step(NamedTuple):
    """A move as the file has it."""

    move: Written
    text: str
    line: int
    #: The card that moves, where the solution says.
    card: Card | None = None


@dataclass
class Script:
    steps: list[Step] = field(default_factory=list)
    #: Whether a solver wrote it, so that it counts on no auto-play.
    by_solver: bool = False
    #: The lines that were taken for titles and remarks.
    skipped: list[tuple[int, str]] = field(default_factory=list)
    #: Lone words after the first move: harmless if the game is won, and bad moves if it is not.
    strays: list[tuple[int, str]] = field(default_factory=list)
    #: fc-solve's boards, each with its first line, where it printed them in place of moves.
    boards: list[tuple[int, str]] = field(default_factory=list)


def read_script(text: str, columns: int, faults: Faults) -> Script:
    """Raises `NotationError` with every word that is not a move."""
    reader = _Reader(columns, faults)
    if text.count("\n") > MAX_LINES:
        raise faults.fatal(f"too many lines; the limit is {MAX_LINES:,}")
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(text) <= MAX_SIZE and re.match(r'\s*+(?:\[\s*+)?\{\s*+"', text):
        reader.read_json(text)
    elif _BANNER in text or _SOLVER_GAVE_UP.search(text) or _has_sentences(lines):
        reader.read_fc_solve(lines)
    elif any(_DESCRIBED.match(line) for _, line in lines):
        reader.read_described(lines)
    else:
        reader.read_list(lines)
        if not reader.script.steps and (numbered := without_number_signs(lines)) != lines:
            reader = _Reader(columns, faults)
            reader.read_list(numbered)
        if not reader.script.steps:
            reader.blame_comments(lines)
    faults.check()
    return reader.script


def _has_sentences(lines: list[tuple[int, str]]) -> bool:
    return any(_SENTENCE.search(line) or line.startswith("Move: ") for _, line in lines[:200])


class _Reader:
    def __init__(self, columns: int, faults: Faults) -> None:
        self.script = Script()
        self._columns = columns
        self._faults = faults

    def read_json(self, text: str) -> None:
        """What `freecell solve --json` prints."""
        data, lines = load_json(text, self._faults)
        self.script.by_solver = isinstance(data, list) or "verdict" in data
        data = {"moves": data} if isinstance(data, list) else data
        notation, moves = data.get("notation"), data.get("moves")
        if isinstance(moves, str):
            notation, moves = notation or moves, None
        if not notation and not moves and data.get("verdict", "solved") != "solved":
            raise self._faults.fatal("it holds no moves: the solver found no solution")
        if not isinstance(notation, str) and not isinstance(moves, list):
            raise self._faults.fatal('a JSON solution needs the key "notation" or "moves"')
        for index, move in enumerate(moves if isinstance(moves, list) else ()):
            if isinstance(move, dict) and {"from", "to"} <= set(move):
                count = move.get("count")
                suffix = f"v{count:x}" if isinstance(count, int) else ""
                move = f"{move['from']}-{move['to']}{suffix}"
            self._add(str(move), lines.get(("moves", index)) or lines.get((index,), 1))
        if isinstance(notation, str):
            self._compare([(lines.get(("notation",), 1), notation)])

    def read_described(self, lines: list[tuple[int, str]]) -> None:
        """What `freecell solve` prints: numbered moves with words, and then the moves again."""
        self.script.by_solver = any(" solved in " in line for _, line in lines[:5])
        for index, (number, line) in enumerate(lines):
            if line.strip().lower().startswith("notation:"):
                self._compare([(number, line.partition(":")[2]), *lines[index + 1 :]])
                return
            if match := _DESCRIBED.match(line) or re.match(r"\s*+\d{1,6}[.)]\s++(\S++)", line):
                self._add(match[1], number)

    def read_fc_solve(self, lines: list[tuple[int, str]]) -> None:
        self.script.by_solver = True
        starts = [index for index, (_, line) in enumerate(lines) if _BANNER in line]
        if starts[1:]:
            raise self._faults.fatal("a second solution starts here", lines[starts[1]][0])
        for number, line in lines:
            if match := _SOLVER_GAVE_UP.search(line):
                raise self._faults.fatal(f"it holds no moves: fc-solve says '{match[0]}'", number)
        lines = lines[starts[0] + 1 :] if starts else lines
        lines = [(number, line) for number, line in lines if not _SOLVER_WORDS.search(line)]
        with_boards = any(_SOLVER_BOARD.search(line) for _, line in lines)
        if not with_boards and not _has_sentences(lines):
            self.read_list(lines)
            return
        for number, line in lines:
            words = " ".join(_COMMENT.sub("", line).split()).strip("\"'>, ")
            words = re.sub(r"^\d{1,6}[.):]? ", "", words)
            if match := _SENTENCE.fullmatch(words):
                self._add_sentence(match, number)
            elif words.lower().startswith("move:"):
                for word in words[5:].split():
                    self._add(word, number)
            elif re.match(r"(?i)move\b", words):
                self._fault(f"'{clip(words)}' is not one of fc-solve's moves", number)
            elif not with_boards and words.strip("=-"):
                self.script.skipped.append((number, words))
        if with_boards and not self.script.steps:
            self.script.boards = _boards(lines)

    def read_list(self, lines: list[tuple[int, str]]) -> None:
        """Moves in notation, among any numbering, comments and titles."""
        if len(lines) > 2 * MAX_MOVES or sum(len(line) for _, line in lines) > MAX_SIZE:
            limits = f"{MAX_MOVES:,} moves in {MAX_SIZE // MEBIBYTE} MiB"
            raise self._faults.fatal(f"too long for a list of moves; the limit is {limits}")
        counted = None
        written = dict(lines)
        lines = [
            (number, _COMMENT.sub("", re.sub(r"^#(?=\d+: (?:\w\w ){5})", "", line)))
            for number, line in lines
        ]
        for number, text in without_running_counts(lines, self._count_moves):
            tokens = self._tokens(_ARROW.sub("-", _ASIDE.sub(" ", text)))
            if tokens and self._is_prose(tokens):
                self.script.skipped.append((number, written[number].strip()))
                if self.script.steps and not tokens[1:]:
                    self.script.strays.append((number, tokens[0]))
            elif tokens:
                if counted is None:
                    counted = tokens[0] in ("0", "1")  # no move is a single digit
                self._read_tokens(tokens[1:] if counted and tokens[0].isdigit() else tokens, number)

    def blame_comments(self, lines: list[tuple[int, str]]) -> None:
        """Say so if a list has no moves but those in its comments."""
        for number, line in lines[:200]:
            comment = _COMMENT.search(line)
            text = comment[0].lstrip("#/;") if comment else ""
            if re.search("[a-z]", text) and self._count_moves(text[:200]):
                problem = f"'{clip(line.strip())}' is read as a comment, and no line holds moves"
                raise self._faults.fatal(f"{problem}; take the comment's mark away", number)

    def _count_moves(self, text: str) -> int:
        """How many moves the text holds, if it holds nothing else but their numbers."""
        words = _words(_ARROW.sub("-", text))[: MAX_MOVES + 1]
        words = [word for word in words if not re.fullmatch(r"\d{1,6}[.):]", word)]
        return len(words) if all(map(self._is_move, words)) else 0

    def _tokens(self, text: str) -> list[str]:
        """A line's words, less any label or table fields in front of its moves."""
        for mark in ("\t", ":"):
            label, _, rest = text.rstrip().rpartition(mark)
            tokens = _words(rest)
            if re.search("[A-Za-z]{3}", label) and tokens and self._is_move(tokens[0]):
                a_count = len(tokens) == 1 and tokens[0].isdigit() and "moves" in label.lower()
                if tokens[2:] or (_LABEL.search(label[-40:]) and not a_count):
                    early = sum(map(self._is_move, _words(label)[:50]))
                    return tokens if early < 3 else _words(text)
        return _words(text)

    def _is_prose(self, tokens: list[str]) -> bool:
        words = [token for token in tokens[:50] if not _NUMBERING.fullmatch(token)]
        moves = [token for token in words if self._is_move(token)]
        wordy = any(re.search(r"[^\W\d]{3}|^(?:MS|No\.)$", token) for token in words)
        if not moves:
            near = any(re.fullmatch(r"\w-?\w(v\w*)?", word) for word in words)
            numbered = _NUMBERING.fullmatch(tokens[0]) and len(tokens) == 2
            return not numbered and len(words) > 0 and (wordy or not near)
        leads = self._is_move(words[0])
        if not all(move.strip(".,:)").isdigit() for move in moves):
            return wordy and not (leads or self.script.steps) and len(words) > 2 * len(moves)
        if leads and words[1:] and (self.script.steps or not words[2:]):
            return words[1].lower().startswith("moves")  # "74 moves", but not "32 oops"
        return wordy and (len(moves) < 3 or len(words) >= 2 * len(moves))  # "Deal 12, 74 moves"

    def _read_tokens(self, tokens: list[str], line: int) -> None:
        for index, token in enumerate(tokens):
            if match := _NUMBERING.fullmatch(token):
                expected = int(match[1]) == len(self.script.steps) + 1
                leads = index + 1 < len(tokens) and (index == 0 or expected)
                if match[2] or leads or not self._is_move(match[1]):
                    token = match[2]
            if token := token.rstrip(".)!"):
                self._add(token, line)

    def _is_move(self, token: str) -> bool:
        numbered = _NUMBERING.fullmatch(token)
        try:
            parse_move_on((numbered and numbered[2]) or token.rstrip(".)!"), self._columns)
        except NotationError:
            return False
        return True

    def _add(self, word: str, line: int) -> None:
        try:
            move = parse_move_on(word, self._columns)
        except NotationError as error:
            self._fault(str(error), line)
        else:
            self._append(Step(move, word, line))

    def _add_sentence(self, match: re.Match[str], line: int) -> None:
        places = []
        for kind, digits in (match.group(2, 3), match.group(4, 5)):
            if kind is None:
                places.append(HOME)
            elif kind.lower() == "stack":
                places.append(str(int(digits) + 1))  # these sentences count from 0
            elif int(digits) < len(CELL_NAMES):
                places.append(CELL_NAMES[int(digits)])
            else:
                self._fault(f"no table has a freecell {digits}", line)
                return
        count = int(match[1]) if match[1].isdigit() else 1
        self._append(Step(Written(places[0], places[1], count), match[0], line))

    def _append(self, step: Step) -> None:
        self.script.steps.append(step)
        if len(self.script.steps) > MAX_MOVES:
            raise self._faults.fatal(f"too many moves; the limit is {MAX_MOVES:,}", step.line)

    def _fault(self, text: str, line: int) -> None:
        self._faults.add(text, line)
        self._faults.check_flood()

    def _compare(self, notation: list[tuple[int, str]]) -> None:
        """Where a file gives its moves twice, checking one list must not pass the other."""
        first, self.script.steps = self.script.steps, []
        self.read_list(notation)
        second = self.script.steps
        for index in range(max(len(first), len(second)) if first and second else 0):
            pair = [steps[index].move for steps in (first, second) if index < len(steps)]
            counts = {move.cards for move in pair} - {None}
            if len(pair) < 2 or pair[0][:2] != pair[1][:2] or len(counts) > 1:
                line = second[min(index, len(second) - 1)].line
                problem = f"the notation and the list of moves disagree at move {index + 1}"
                raise self._faults.fatal(f"{problem}; keep one of them", line)
        self.script.steps = second or first


def _words(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token.strip("-=_.~:•")]


def _boards(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    boards: list[tuple[int, list[str]]] = []
    previous = 0
    for number, line in lines:
        if _SOLVER_BOARD.search(line):
            boards.append((number, [line]))
        elif boards and not line.startswith("="):
            # A row of empty cells is a blank line, and must keep its place.
            boards[-1][1].extend([""] * min(number - previous - 1, 1) + [line])
        previous = number
    return [(number, "\n".join(board)) for number, board in boards]
