"""A board as it was written, and the checks that make a position of it."""

import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import CELL_NAMES, Position, foundations_at
from freecell.engine.tables import RuleTables
from freecell.english import clip, listing, plural
from freecell.errors import FreeCellWarning
from freecell.text.faults import Faults


class Seen(NamedTuple):
    """A word that stands where a card should. `card` is None if it is not one."""

    card: Card | None
    text: str
    line: int


def empty_columns(numbers: Sequence[int]) -> str:
    if numbers[1:]:
        return f"columns {listing(numbers, 'and')} are empty"
    return f"column {numbers[0]} is empty"


@dataclass
class Draft:
    """All that a reader has made of a board so far. None means that the board does not say."""

    rules: RuleTables
    faults: Faults
    columns: list[list[Seen]] = field(default_factory=list)
    cells: list[Seen | None] | None = None
    cells_line: int | None = None
    #: The cards that the board puts on each foundation; a suit with none may be left out.
    homes: dict[Suit, list[Seen]] | None = None
    #: What looked like a card on the lines that were taken for titles and remarks.
    passed_over: list[Seen] = field(default_factory=list)
    #: The cards that comments name, each with its comment as its text.
    commented: list[Seen] = field(default_factory=list)
    #: What the reader inferred, to be said if the board is accepted.
    notes: list[str] = field(default_factory=list)

    @property
    def dealt_to_cells(self) -> int:
        return int(getattr(self.rules, "settings", {}).get("cards_in_cells", 0))

    def blame_comments(self, missing: Collection[Card]) -> None:
        """Add a fault for each comment that holds cards which the board lacks."""
        for line, held in self._in_comments(missing):
            self.faults.add(f"{held}; if they belong to the board, take its mark away", line)

    def _in_comments(self, cards: Collection[Card]) -> Iterator[tuple[int, str]]:
        found = (seen for seen in self.commented if seen.card in cards)
        for (line, text), group in groupby(found, lambda seen: (seen.line, seen.text)):
            held = listing(dict.fromkeys(seen.card for seen in group), "and")
            yield line, f"'{text}' is read as a comment, but holds {clip(held)}"

    def note(self, text: str, line: int | None = None) -> None:
        self.notes.append(self.faults.at(line, text))

    def wrong_column_count(self, found: int, advice: str = "", line: int | None = None) -> None:
        wanted = self.rules.columns
        self.faults.add(
            f"it has {plural(found, 'column')}, but the rules have {wanted}{advice}", line
        )

    def send_home(self, card: Card, line: int) -> None:
        """Record a card as shown on its foundation."""
        self.homes = self.homes or {}
        self.homes.setdefault(card.suit, []).append(Seen(card, str(card), line))

    def read_heights(self, heights: Sequence[int], line: int) -> None:
        """Foundations as bare numbers, whose order of suits differs from program to program."""
        if len(heights) == len(Suit) and len(set(heights)) == 1 and 0 <= heights[0] <= Rank.KING:
            for suit in Suit if heights[0] else ():
                self.send_home(Card(Rank(heights[0]), suit), line)
        elif any(heights):
            self.faults.add("name each foundation's suit, as in H-5 C-A D-0 S-K", line)

    def finish(self) -> Position:
        """The position, or `BoardError` with every fault."""
        cells = self._fitted_cells()
        written = [
            *(seen for pile in self.columns for seen in pile),
            *filter(None, self.cells or ()),
        ]
        if (count := sum(seen.card is not None for seen in written)) > 1.5 * len(DECK):
            raise self.faults.fatal(f"it holds {count:,} cards; a file holds one board of 52")
        places: dict[Card, list[Seen]] = defaultdict(list)
        for seen in written:
            if seen.card:
                places[seen.card].append(seen)
            else:
                advice = "write rank then suit, as in 9H"
                self.faults.add(f"'{clip(seen.text, 20)}' is not a card; {advice}", seen.line)
        heights = (
            self._infer_heights(places, len(written)) if self.homes is None else self._heights()
        )
        self._check_deck(places, heights)
        self.faults.check()
        for note in self.notes:
            warnings.warn(note, FreeCellWarning, stacklevel=3)
        columns = [[seen.card for seen in pile if seen.card] for pile in self.columns]
        return Position(columns, cells, foundations_at(heights.values()))

    def _fitted_cells(self) -> list[Card | None]:
        written, count = self.cells or [], self.rules.cells
        if cards := [index for index, seen in enumerate(written) if seen and index >= count]:
            held = sum(seen is not None for seen in written)
            if held > count:
                problem = f"it has {plural(held, 'card')} in cells"
            else:
                problem = f"it has a card in cell {(*CELL_NAMES, 'z')[min(cards[0], 10)]}"
            self.faults.add(
                f"{problem}, but the rules have {plural(count, 'cell')}", self.cells_line
            )
        elif len(written) > count:
            shown = plural(len(written), "cell")
            self.note(f"it shows {shown}, but is played with the rules' {count}", self.cells_line)
        return [seen and seen.card for seen in written[:count]] + [None] * (count - len(written))

    def _heights(self) -> dict[Suit, int]:
        """A foundation is written as its top card, or as all of its cards."""
        heights = dict.fromkeys(Suit, 0)
        for suit, pile in (self.homes or {}).items():
            ranks = sorted(seen.card.rank for seen in pile if seen.card)
            heights[suit] = ranks[-1]
            if ranks[1:] and ranks != list(range(1, len(ranks) + 1)):
                cards = clip(listing((seen.text for seen in pile), "and"))
                problem = f"the foundation of {suit.name.lower()} is given as {cards}"
                self.faults.add(f"{problem}; give its top card, or all from the ace", pile[0].line)
        return heights

    def _infer_heights(self, places: dict[Card, list[Seen]], written: int) -> dict[Suit, int]:
        """Take the absent cards as home, where each suit lacks only its lowest."""
        if written >= len(DECK) or not places:
            return dict.fromkeys(Suit, 0)
        lowest = {suit: [card.rank for card in places if card.suit == suit] for suit in Suit}
        heights = {suit: min(ranks, default=14) - 1 for suit, ranks in lowest.items()}
        home = [card for card in DECK if card.rank <= heights[card.suit]]
        absent = len(DECK) - len(places)
        if self.cells is None and self.dealt_to_cells and absent <= self.rules.cells:
            advice = "add a line such as 'Freecells: 6S 9C - -', or 'Freecells:' if they are empty"
            self.faults.add(f"these rules deal cards to the cells, but it shows none; {advice}")
            return dict.fromkeys(Suit, 0)
        doubts = [seen for seen in self.passed_over if seen.card is None or seen.card in home]
        self._doubt(doubts)
        if self.faults or len(home) < absent:
            # A few low cards are then as likely to be part of the mistake as to be home.
            return heights if len(home) > absent / 2 > 2 else dict.fromkeys(Suit, 0)
        tops = " ".join(f"{suit}-{Rank(n).letter if n else 0}" for suit, n in heights.items())
        taken = f"the {plural(absent, 'card')} not shown" if home[4:] else listing(home, "and")
        self.note(f"no foundations are given; inferred {tops}, taking {taken} to be home")
        for line, held in self._in_comments(home):
            self.note(held, line)
        return heights

    def _doubt(self, words: Iterable[Seen]) -> None:
        for seen in words:
            problem = (
                f"'{clip(seen.text, 20)}' stands on a line that reads as neither cards nor a title"
            )
            self.faults.add(f"{problem}; mend it, or start a comment with #", seen.line)

    def _check_deck(self, places: dict[Card, list[Seen]], heights: dict[Suit, int]) -> None:
        missing = []
        for card in DECK:
            lines = sorted(seen.line for seen in places.get(card, ()))
            home = card.rank <= heights[card.suit]
            if not lines and not home:
                missing.append(card)
            elif len(lines) + home > 1:
                times = "twice" if len(lines) + home == 2 else f"{len(lines) + home} times"
                distinct = list(dict.fromkeys(lines))
                where = f"on line{'s' if distinct[1:] else ''} {clip(listing(distinct, 'and'))}"
                where += " and on its foundation" if home else ""
                self.faults.add(f"{card} appears {times}, {where}", lines[-1])
        if missing:
            self._doubt(seen for seen in self.passed_over if seen.card in missing)
            self.blame_comments(missing)
            verb = "are" if missing[1:] else "is"
            self.faults.add(f"{listing(missing, 'and')} {verb} missing")
