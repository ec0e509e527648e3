"""A solution as it was written: its moves, and what was left out as not being moves."""

from dataclasses import dataclass, field
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.notation import Written, parse_move_on
from freecell.engine.tables import RuleTables
from freecell.english import clip
from freecell.errors import NotationError
from freecell.formats.solutions.card_moves import CardMove
from freecell.text.faults import Faults

MAX_MOVES = 20_000
#: With more words than this that are not moves, a text is taken to be no solution at all.
_MAX_BAD_WORDS = 8
FORMS = (
    "write each move as 3a, a5, 72 or 4h, or one to a line by its card, as in 7S to 8H or AH home"
)


class Step(NamedTuple):
    """A move as the file has it."""

    move: Written | CardMove
    text: str
    line: int
    #: The card that moves, where a move between places also says that.
    card: Card | None = None


@dataclass
class Script:
    rules: RuleTables
    faults: Faults
    steps: list[Step] = field(default_factory=list)
    #: The auto-play that it counts on, where a solver wrote it and so that is known.
    autoplay: str | None = None
    #: The lines that were taken for titles and remarks.
    skipped: list[tuple[int, str]] = field(default_factory=list)
    #: Lone words after the first move: harmless if the game is won, and bad moves if it is not.
    lone_words: list[tuple[int, str]] = field(default_factory=list)
    #: What the reader inferred.
    notes: list[str] = field(default_factory=list)
    #: The words that stand where moves should, each with its line and what is wrong with it.
    _bad: list[tuple[int, str, str]] = field(default_factory=list)

    def add(self, step: Step) -> None:
        self.steps.append(step)
        if len(self.steps) > MAX_MOVES:
            raise self.faults.fatal(f"too many moves; the limit is {MAX_MOVES:,}", step.line)

    def add_word(self, word: str, line: int) -> None:
        try:
            move = parse_move_on(word, self.rules.columns)
        except NotationError as error:
            self.refuse(word, line, str(error))
        else:
            self.add(Step(move, word, line))

    def refuse(self, word: str, line: int, problem: str) -> None:
        self._bad.append((line, word, problem))
        if len(self._bad) > _MAX_BAD_WORDS:
            line, word, _ = self._bad[0]
            problem = f"too much of it is not moves, starting with '{clip(word, 30)}'"
            raise self.faults.fatal(f"it cannot be read as a solution: {problem}; {FORMS}", line)

    def check(self) -> None:
        """Raise `NotationError` with every word that is not a move."""
        for line, _, problem in self._bad:
            self.faults.add(problem, line)
        self.faults.check()
