"""A board as it was written, and the checks that make a position of it."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from freecell.engine.cards import DECK, Card
from freecell.engine.position import CELL_NAMES, MAX_COLUMNS, MAX_DECKS, Position
from freecell.errors import FreeCellWarning
from freecell.formats.boards.piles import (
    Piles,
    Top,
    builds_from_the_ace,
    forced_piles,
    piles_from_the_ace,
    piles_under,
)
from freecell.formats.card_names import card_in
from freecell.rules import Rules, board_faults
from freecell.text.faults import Faults
from freecell.wording import clip, listing, plural

MIN_COLUMNS = 4


class Orientation(StrEnum):
    """What each line of a board is."""

    COLUMNS = "columns"
    ROWS = "rows"


class Entry(NamedTuple):
    """A word that stands where a card should. `card` is None if it is not one."""

    card: Card | None
    text: str
    line: int | None


def entry(text: str, line: int | None) -> Entry:
    """The entry for a word on the line of that number, whether or not it names a card."""
    return Entry(card_in(text), text, line)


def row_lengths(heights: Sequence[int]) -> list[int]:
    """How many cards lie in each row, on a table whose columns are so high."""
    return [sum(height > depth for height in heights) for depth in range(max(heights, default=0))]


@dataclass
class Draft:
    """What a reader has made of a board so far. It fills in the columns, cells and foundations."""

    rules: Rules
    faults: Faults
    #: What the user says that the lines are.
    orientation: Orientation | None = None
    #: Each with its buried card first.
    columns: list[list[Entry]] = field(default_factory=list)
    #: None if the board does not give them. They are then empty.
    cells: list[Entry | None] | None = None
    #: None if the board does not give them. `finish` then infers them from the absent cards.
    foundations: Piles | None = None
    #: The lines that show how many columns and cells there are.
    columns_line: int | None = None
    cells_line: int | None = None
    #: What the reader inferred, to be said if the board is accepted.
    notes: list[str] = field(default_factory=list)

    def note(self, text: str, line: int | None = None) -> None:
        self.notes.append(self.faults.at(line, text))

    @property
    def entries(self) -> list[Entry]:
        """All that stands in the columns and the cells."""
        in_columns = [each for column in self.columns for each in column]
        return in_columns + [each for each in self.cells or () if each]

    @cached_property
    def opening(self) -> Position:
        """A deal, which shows where these rules put the cards."""
        return self.rules.deal(1)

    @property
    def dealt_heights(self) -> list[int]:
        return [len(column) for column in self.opening.columns]

    @property
    def dealt_to_cells(self) -> int:
        return self.rules.cells - self.opening.free_cells

    def cards_of(self, entries: Sequence[Entry]) -> list[Card]:
        """The cards among the entries. Each other one is a fault."""
        for each in entries:
            if each.card is None:
                problem = f"'{clip(each.text, 20)}' is not a card"
                self.faults.add(f"{problem}; write rank then suit, as in 9H", each.line)
        return [each.card for each in entries if each.card]

    def missing(self) -> Counter[Card]:
        """The cards that have no place yet."""
        return Counter(DECK * self.rules.decks) - self._placed()

    def surplus(self) -> Counter[Card]:
        """The cards that have a place too many."""
        return self._placed() - Counter(DECK * self.rules.decks)

    def set_foundations_by_tops(self, tops: Sequence[Top], line: int | None) -> None:
        """Fill in the foundations from their top cards. The columns and cells must come first.

        Raises `BoardError` if the rules allow no such piles, or several that play differently.
        """
        top_cards = [top for top in tops if isinstance(top, Card)]
        if not top_cards:
            self.foundations = [()] * self.rules.foundations
            return
        named = clip(listing(top_cards, "and"))
        if builds_from_the_ace(self.rules):
            self.foundations = piles_from_the_ace(self.rules, tops)
            if self.foundations is None:
                raise self.faults.fatal(f"{named} are too many top cards of one suit", line)
            return

        absent = self.missing()
        ways = piles_under(self.rules, tops, absent, self.opening.foundations)
        advice = "list each pile's cards from the bottom, as in 'Foundation 1: 5C 6D'"
        if ways is None:
            raise self.faults.fatal(f"can't work out which cards lie under {named}; {advice}", line)
        if len(ways) > 1:
            problem = f"the top cards {named} do not show how many cards each foundation holds"
            raise self.faults.fatal(f"{problem}; {advice}", line)
        if not ways:
            self.cards_of(self.entries)
            self._check_surplus()
            cards = clip(" ".join(map(str, sorted(absent.elements()))), 160) or "none"
            problem = f"these rules build no foundations with {named} on top"
            raise self.faults.fatal(f"{problem} from the cards that are not shown ({cards})", line)
        self.foundations = ways[0]

    def infer_foundations(self) -> None:
        """Where the board gives no foundations, take its absent cards as home if they can be."""
        rules = self.rules
        whole_decks, odd_cards = divmod(len(self.entries), len(DECK))
        # A board of whole decks has no card home, though it may be for other rules.
        if self.foundations is not None or not odd_cards or whole_decks >= rules.decks:
            return
        absent = self.missing()
        piles: Piles = self.opening.foundations
        is_as_dealt = absent == Counter(chain(*piles)) and rules.deal(2).foundations == piles
        if not is_as_dealt:
            piles = forced_piles(rules, absent)
            if self.cells is None and self.dealt_to_cells and absent.total() <= rules.cells:
                advice = "add 'Freecells: 6S 9C - -' or the like, or 'Freecells:' if they are empty"
                self.faults.add(f"these rules deal cards to the cells, but it shows none; {advice}")
        home = sorted(chain(*piles))
        all_fit = len(home) == absent.total()
        if not all_fit and not builds_from_the_ace(rules):
            advice = "add a line with their top cards, such as 'Foundations: 5H AC'"
            self.faults.add(f"it lacks cards, and gives no foundations; {advice}")

        is_faulty = self.faults or not all_fit or not all(each.card for each in self.entries)
        # On a faulty board, a few low cards are as likely to be part of the mistake as to be home.
        self.foundations = [()] * rules.foundations if is_faulty and len(home) <= 4 else piles
        tops = " ".join(f"{pile[-1].suit}-{pile[-1].rank.letter}" for pile in piles if pile)
        taken = f"the {len(home)} cards not shown" if len(home) > 4 else listing(home, "and")
        self.note(f"no foundations are given; inferred {tops}, taking {taken} to be home")

    def finish(self) -> Position:
        """The position. Raises `BoardError` with every fault, or else warns of each note."""
        self.infer_foundations()
        self.check_decks()
        earlier_faults = len(self.faults)
        self.cards_of(self.entries)
        self._check_surplus()
        self._check_missing()
        if len(self.columns) != self.rules.columns:
            cards_are_right = len(self.faults) == earlier_faults
            problem = self.wrong_width(len(self.columns), cards_are_right)
            self.faults.add(problem, self.columns_line)

        columns = [[each.card for each in column if each.card] for column in self.columns]
        nothing_home = [()] * self.rules.foundations
        foundations = nothing_home if self.foundations is None else self.foundations
        position = Position(columns, self._fitted_cells(), foundations)
        if len(self.faults) == earlier_faults:  # or else the engine would only say the same again
            for fault in board_faults(self.rules, position):
                self.faults.add(fault)
        self.faults.check()
        for note in self.notes:
            warnings.warn(note, FreeCellWarning, stacklevel=3)
        return position

    def wrong_width(self, found: int, offer_setting: bool = True) -> str:
        """The fault of a board that has `found` columns, where the rules have another number."""
        problem = f"it has {plural(found, 'column')}, but the rules have {self.rules.columns}"
        if offer_setting and MIN_COLUMNS <= found <= MAX_COLUMNS:
            problem += f"; for such a table give --set columns={found}"
        return problem

    def _placed(self) -> Counter[Card]:
        placed = Counter(each.card for each in self.entries if each.card)
        for pile in self.foundations or ():
            placed.update(pile)
        return placed

    def check_decks(self) -> None:
        """Raise one fault for a board of another number of decks, and not one for each card."""
        count = self._placed().total()
        wanted = self.rules.decks * len(DECK)
        decks, odd_cards = divmod(count, len(DECK))
        problem = f"it holds {count:,} cards, but a board for these rules has {wanted}"
        if count != wanted and not odd_cards and 1 <= decks <= MAX_DECKS:
            advice = f"for {plural(decks, 'deck')} give --set decks={decks} or name the variant"
            raise self.faults.fatal(f"{problem}; {advice}")
        if count > wanted + len(DECK) / 2:
            raise self.faults.fatal(problem)

    def _check_surplus(self) -> None:
        lines_of: dict[Card, set[int]] = defaultdict(set)
        for each in self.entries:
            if each.card and each.line:
                lines_of[each.card].add(each.line)
        decks = self.rules.decks
        for card, extra in sorted(self.surplus().items()):
            count = decks + extra
            problem = f"{card} appears {'twice' if count == 2 else f'{count} times'}"
            if decks > 1:
                problem += f" in {decks} decks"
            lines = sorted(lines_of[card])
            if lines:
                noun = "line" if len(lines) == 1 else "lines"
                problem += f", on {noun} {clip(listing(lines, 'and'))}"
                if any(card in pile for pile in self.foundations or ()):
                    problem += " and on its foundation"
            self.faults.add(problem, max(lines, default=None))

    def _check_missing(self) -> None:
        missing = sorted(self.missing().elements())
        if missing:
            verb = "is" if len(missing) == 1 else "are"
            self.faults.add(f"{listing(missing, 'and')} {verb} missing")

    def _fitted_cells(self) -> list[Card | None]:
        """As many cells as the rules have. A card beyond them is a fault."""
        cards = [each.card if each else None for each in self.cells or ()]
        count = self.rules.cells
        held = [index for index, card in enumerate(cards) if card]
        if held and held[-1] >= count:
            if len(held) > count or held[-1] >= len(CELL_NAMES):
                problem = f"it has {plural(len(held), 'card')} in cells"
            else:
                problem = f"it has a card in cell {CELL_NAMES[held[-1]]}"
            problem += f", but the rules have {plural(count, 'cell')}"
            if len(cards) <= len(CELL_NAMES):
                problem += f"; for such a table give --set cells={len(cards)}"
            self.faults.add(problem, self.cells_line)
        elif len(cards) > count:
            shown = plural(len(cards), "cell")
            self.note(f"it shows {shown}, but is played with the rules' {count}", self.cells_line)
        return cards[:count] + [None] * (count - len(cards))
