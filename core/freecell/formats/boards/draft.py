"""A board as it was written, and the checks that make a position of it."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from freecell.engine.cards import DECK, Card
from freecell.engine.position import CELL_NAMES, MAX_COLUMNS, MAX_DECKS, Position
from freecell.english import clip, listing, plural
from freecell.errors import FreeCellWarning
from freecell.formats.card_names import card_in
from freecell.rules import Rules, board_faults
from freecell.text.faults import Faults

MIN_COLUMNS = 4
#: What to say where the rules have more decks or unusual foundations, and little is guessed.
FORMS = (
    "for these rules a board is read as `freecell deal` writes it (screen, JSON or fc-solve), "
    "or as a plain list of columns or rows"
)


class Orientation(StrEnum):
    """What each line of a board is."""

    COLUMNS = "columns"
    ROWS = "rows"


class Seen(NamedTuple):
    """A word that stands where a card should. `card` is None if it is not one."""

    card: Card | None
    text: str
    line: int | None


def seen(text: str, line: int | None) -> Seen:
    return Seen(card_in(text), text, line)


@dataclass
class Draft:
    """All that a reader has made of a board so far. None means that the board does not say."""

    rules: Rules
    faults: Faults
    columns: list[list[Seen]] = field(default_factory=list)
    cells: list[Seen | None] | None = None
    foundations: Sequence[Sequence[Card]] | None = None
    #: The lines that show how many columns and cells there are.
    columns_line: int | None = None
    cells_line: int | None = None
    #: How to mend the text, if it should turn out to have the wrong number of columns.
    columns_advice: list[str] = field(default_factory=list)
    #: What the reader inferred, to be said if the board is accepted.
    notes: list[str] = field(default_factory=list)

    def note(self, text: str, line: int | None = None) -> None:
        self.notes.append(self.faults.at(line, text))

    @property
    def written(self) -> list[Seen]:
        """All that stands in the columns and the cells."""
        return [word for pile in (*self.columns, self.cells or ()) for word in pile if word]

    @cached_property
    def opening(self) -> Position:
        """A deal, which shows what these rules put in the cells and on the foundations."""
        return self.rules.deal(1)

    @property
    def dealt_to_cells(self) -> int:
        return self.rules.cells - self.opening.free_cells

    def cards_of(self, words: Sequence[Seen]) -> list[Card]:
        """The cards among the words. Each other word is a fault."""
        for word in words:
            if not word.card:
                advice = "write rank then suit, as in 9H"
                self.faults.add(f"'{clip(word.text, 20)}' is not a card; {advice}", word.line)
        return [word.card for word in words if word.card]

    def missing(self) -> Counter[Card]:
        """The cards that have no place yet."""
        return Counter(DECK * self.rules.decks) - self._placed()

    def surplus(self) -> Counter[Card]:
        """The cards that have a place too many."""
        return self._placed() - Counter(DECK * self.rules.decks)

    def is_as_dealt(self, columns: Sequence[Sized]) -> bool:
        return list(map(len, columns)) == list(map(len, self.opening.columns))

    def is_fresh(self, columns: Sequence[Sized]) -> bool:
        """Whether these columns would make it a new deal: every card there, in a deal's shape."""
        total = sum(map(len, columns))
        even = [len(range(first, total, len(columns))) for first in range(len(columns))]
        if list(map(len, columns)) != even and not self.is_as_dealt(columns):
            return False
        held = sum(word is not None for word in self.cells or ())
        home = sum(map(len, self.opening.foundations))
        return total + held + home == self.rules.decks * len(DECK)

    def finish(self) -> Position:
        """The position, or `BoardError` with every fault."""
        self._check_decks()
        known = len(self.faults)
        self._check_cards()
        self._check_columns(whole=len(self.faults) == known)
        position = Position(
            ([word.card for word in pile if word.card] for pile in self.columns),
            self._fitted_cells(),
            [()] * self.rules.foundations if self.foundations is None else self.foundations,
        )
        if len(self.faults) == known:  # or else the engine would only say the same again
            for fault in board_faults(self.rules, position):
                self.faults.add(fault)
        self.faults.check()
        for note in self.notes:
            warnings.warn(note, FreeCellWarning, stacklevel=3)
        return position

    def _placed(self) -> Counter[Card]:
        home = (card for pile in self.foundations or () for card in pile)
        return Counter(home) + Counter(word.card for word in self.written if word.card)

    def _check_decks(self) -> None:
        """One fault for a board of another number of decks, and not one for each card."""
        count, size = self._placed().total(), self.rules.decks * len(DECK)
        decks, odd = divmod(count, len(DECK))
        other_decks = count != size and not odd and 1 <= decks <= MAX_DECKS
        if other_decks or count > size + len(DECK) / 2:
            problem = f"it holds {count:,} cards, but a board for these rules has {size}"
            advice = f"; for {plural(decks, 'deck')} give --set decks={decks} or name the variant"
            raise self.faults.fatal(problem + (advice if other_decks else ""))

    def _check_cards(self) -> None:
        lines: dict[Card, list[int]] = defaultdict(list)
        self.cards_of(self.written)
        for word in self.written:
            if word.card and word.line:
                lines[word.card].append(word.line)
        decks = self.rules.decks
        home = {card for pile in self.foundations or () for card in pile}
        for card, extra in sorted(self.surplus().items()):
            count = decks + extra
            problem = f"{card} appears {'twice' if count == 2 else f'{count} times'}"
            problem += f" in {decks} decks" if decks > 1 else ""
            if where := sorted(set(lines[card])):
                problem += f", on line{'s' if where[1:] else ''} {clip(listing(where, 'and'))}"
                problem += " and on its foundation" if card in home else ""
            self.faults.add(problem, max(where, default=None))
        if missing := sorted(self.missing().elements()):
            verb = "are" if missing[1:] else "is"
            self.faults.add(f"{listing(missing, 'and')} {verb} missing")

    def _check_columns(self, whole: bool) -> None:
        found, advice = len(self.columns), self.columns_advice
        if found == self.rules.columns:
            return
        if whole and MIN_COLUMNS <= found <= MAX_COLUMNS:
            advice = [f"for such a table give --set columns={found}", *advice]
        problem = f"it has {plural(found, 'column')}, but the rules have {self.rules.columns}"
        self.faults.add("; ".join([problem, *advice]), self.columns_line)

    def _fitted_cells(self) -> list[Card | None]:
        written, count = self.cells or [], self.rules.cells
        held = [index for index, word in enumerate(written) if word and word.card]
        if held and held[-1] >= count:
            if len(held) > count or held[-1] >= len(CELL_NAMES):
                problem = f"it has {plural(len(held), 'card')} in cells"
            else:
                problem = f"it has a card in cell {CELL_NAMES[held[-1]]}"
            problem += f", but the rules have {plural(count, 'cell')}"
            if len(written) <= len(CELL_NAMES):
                problem += f"; for such a table give --set cells={len(written)}"
            self.faults.add(problem, self.cells_line)
        elif len(written) > count:
            shown = plural(len(written), "cell")
            self.note(f"it shows {shown}, but is played with the rules' {count}", self.cells_line)
        return [word and word.card for word in written[:count]] + [None] * (count - len(written))
