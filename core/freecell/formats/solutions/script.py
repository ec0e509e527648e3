"""A solution as it was written: its moves, and what was left out as not being moves."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.notation import Written, parse_move_on
from freecell.engine.tables import RuleTables
from freecell.errors import NotationError
from freecell.formats.solutions.card_moves import CardMove
from freecell.text.faults import Faults
from freecell.wording import clip

#: Far more than any game that is played, so that whatever a game exports can be verified.
MAX_MOVES = 1_000_000
#: With more words than this that are not moves, a text is taken to be no solution at all.
_MAX_BAD_WORDS = 8
HOW_TO_WRITE = (
    "write each move as 3a, a5, 72 or 4h, or one to a line by its card, as in 7S to 8H or AH home"
)

#: Lines of a file, each with its number.
Lines = list[tuple[int, str]]

#: A long solution is the same few words over and over.
parse_word = lru_cache(maxsize=4096)(parse_move_on)


class Step(NamedTuple):
    """A move as the file has it."""

    move: Written | CardMove
    text: str
    line: int
    #: The card that moves, where a move between places also says that.
    card: Card | None = None


class _BadWord(NamedTuple):
    line: int
    word: str
    problem: str


@dataclass
class Script:
    """What a reader has made of a solution so far."""

    rules: RuleTables
    faults: Faults
    steps: list[Step] = field(default_factory=list)
    #: The auto-play that it counts on, where a solver wrote it and so that is known.
    autoplay: str | None = None
    #: The lines that were taken for titles and remarks.
    skipped: Lines = field(default_factory=list)
    #: Words alone on a line after the first move: harmless if the game is won, or else bad moves.
    lone_words: Lines = field(default_factory=list)
    #: What the reader inferred.
    notes: list[str] = field(default_factory=list)
    _bad_words: list[_BadWord] = field(default_factory=list)

    def add(self, step: Step) -> None:
        """Add a step. Raises `NotationError` if there are then too many."""
        self.steps.append(step)
        if len(self.steps) > MAX_MOVES:
            raise self.faults.fatal(f"too many moves; the limit is {MAX_MOVES:,}", step.line)

    def add_word(self, word: str, line: int) -> None:
        """Add a move in notation, or refuse the word if it is none."""
        try:
            move = parse_word(word, self.rules.columns)
        except NotationError as error:
            self.refuse(word, line, str(error))
        else:
            self.add(Step(move, word, line))

    def refuse(self, word: str, line: int, problem: str) -> None:
        """Record a word that stands where a move should. Raises `NotationError` after too many."""
        self._bad_words.append(_BadWord(line, word, problem))
        if len(self._bad_words) > _MAX_BAD_WORDS:
            first = self._bad_words[0]
            reason = f"too much of it is not moves, starting with '{clip(first.word, 30)}'"
            problem = f"it cannot be read as a solution: {reason}; {HOW_TO_WRITE}"
            raise self.faults.fatal(problem, first.line)

    def check(self) -> None:
        """Raise `NotationError` with every word that is not a move."""
        for bad in self._bad_words:
            self.faults.add(bad.problem, bad.line)
        self.faults.check()
