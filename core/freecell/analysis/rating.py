"""`freecell.rate`: how hard a position is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event

from freecell.analysis.levels import Level, Rater
from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK, Card
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables, spaces
from freecell.errors import FreeCellError
from freecell.public import public
from freecell.rules import Rules, check_position
from freecell.solver.outcome import Verdict, check_limit
from freecell.solver.solving import MEMORY_LIMIT, TIME_LIMIT, Limit, Solver, Watch
from freecell.wording import plural

#: How far a search with fewer cells goes, by decks. With more than one, a proof seldom ends.
FEWER_CELLS_POSITIONS = {1: 10_000_000, 2: 200_000, 3: 100_000}


@public("freecell")
@dataclass(frozen=True)
class Rating:
    """How hard a position is. `str(rating)` says so, with a sentence on each line."""

    verdict: Verdict
    #: If solved, how hard it is beside the variant's own winnable deals.
    level: Level | None = None
    #: If solved, the share of its games that the simulated player won from here.
    player_wins: float | None = None
    #: The fewest cells with which it was won. None where taking one away changes the game.
    fewest_cells: int | None = None
    #: Whether one cell fewer than that is proved too few.
    fewest_cells_proved: bool | None = None
    #: The limit that came before the verdict, or before the level of a position that is won.
    limit: Limit | None = None

    def __str__(self) -> str:
        if self.verdict == Verdict.UNSOLVABLE:
            return "It cannot be won, so it has no level."
        if self.verdict == Verdict.UNDECIDED:
            return "The solver could not tell whether it can be won, so it has no level."
        if self.level is None:
            return "It can be won, but the rating ended before its level was found."
        return (
            f"It is {self.level}, as winnable deals under these rules go.\n"
            f"{self._player_sentence()}\n"
            f"{self._cells_sentence()}"
        )

    def _player_sentence(self) -> str:
        if not self.player_wins:
            return "A short-sighted simulated player won no try; the level says how far it got."
        return f"A short-sighted simulated player won {self.player_wins:.0%} of its tries."

    def _cells_sentence(self) -> str:
        if self.fewest_cells is None:
            return "Cells are not counted: taking one away would change the deal or the rules."
        if self.fewest_cells == 0:
            return "It can be won without a cell."
        fewer = "and no fewer" if self.fewest_cells_proved else "and perhaps with fewer"
        return f"It can be won with {plural(self.fewest_cells, 'cell')}, {fewer}."


def rate(
    rules: Rules,
    position: Position,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: int = MEMORY_LIMIT,
    max_positions: int | None = None,
    count_cells: bool = True,
    stop: Event | None = None,
    progress: Callable[[int], object] | None = None,
) -> Rating:
    """Solve a position, and give a winnable one its level and the fewest cells that win it.

    The limits are those of `solve`, and `time_limit` covers all the work. Without `count_cells`
    only the level is found, which is quicker.
    """
    position = check_position(rules, position)
    check_limit("the memory limit", memory_limit)
    check_limit("the limit on positions", max_positions)
    watch = Watch(time_limit, stop, progress)

    result = Solver(rules, Autoplay.OFF, watch, memory_limit).solve(position, 0, max_positions)
    if result.verdict != Verdict.SOLVED:
        return Rating(result.verdict, limit=result.limit)

    # The level comes before the cells, whose searches may take all the time that is left.
    rater = Rater(rules, watch)
    scale = rater.scale()
    performance = rater.performance(position)
    if scale is None or performance is None:
        return Rating(Verdict.SOLVED, limit="stop" if watch.stopped else "time")

    cells, proved = None, None
    if count_cells:
        max_positions = max_positions or FEWER_CELLS_POSITIONS[rules.decks]
        cells, proved = _fewest_cells(rules, position, watch, memory_limit, max_positions)
    return Rating(Verdict.SOLVED, scale.level(performance), performance.share_won, cells, proved)


def _fewest_cells(
    rules: Rules, position: Position, watch: Watch, memory_limit: int, max_positions: int
) -> tuple[int | None, bool | None]:
    """The fewest cells with which a winnable position is won, and whether that is proved.

    It takes away one free cell after another. Both are None where cells cannot be counted.
    """
    if not _all_cells_are_plain(rules):
        return None, None
    held = [card for card in position.cells if card]
    for cells in range(rules.cells, len(held), -1):
        if watch.expired:
            return cells, False
        fewer = with_cells(rules, cells - 1)
        if fewer is None:
            return None, None
        free = [None] * (fewer.cells - len(held))
        start = Position(position.columns, held + free, position.foundations)
        solver = Solver(fewer, Autoplay.OFF, watch, memory_limit)
        verdict = solver.solve(start, 0, max_positions).verdict
        if verdict != Verdict.SOLVED:
            return cells, verdict == Verdict.UNSOLVABLE
    return len(held), True


def with_cells(rules: Rules, cells: int) -> Rules | None:
    """The same game with so many cells; None if that would change more than their number."""
    if not _all_cells_are_plain(rules):
        return None
    try:
        fewer = rules.with_settings(cells=cells)
        if _apart_from_cells(fewer, cells) == _apart_from_cells(rules, cells):
            return fewer
    except FreeCellError:  # a plugin refuses that number
        pass
    return None


def _all_cells_are_plain(rules: Rules) -> bool:
    """Whether each cell starts empty and takes any card."""
    return rules.cards_in_cells == 0 and len(rules.open_cells) == rules.cells


def _apart_from_cells(rules: Rules, cells: int) -> list[object]:
    """How the rules deal and play, for as long as no more than so many cells are free."""
    opening = rules.deal(1)
    tables = rules.at(opening)
    return [
        opening.columns,
        opening.foundations,
        tables.open_cells[:cells],
        [tables.takes(card) for card in DECK],
        [tables.can_fill_empty_column(card) for card in DECK],
        [tables.sequence_limit(*space) for space in spaces(rules.columns, cells)],
        [_on_one_way_up(tables, pile, cards) for pile, cards in enumerate(opening.foundations)],
    ]


def _on_one_way_up(rules: RuleTables, pile: int, dealt: Sequence[Card]) -> list[frozenset[Card]]:
    """What a foundation takes at each height, if it is always given the lowest of those cards.

    To compare all the ways in which it may grow could take longer than the time limit.
    """
    cards = list(dealt)
    answers = []
    while len(cards) < rules.decks * len(DECK):
        takes = rules.homes.takes(pile, cards)
        if not takes:
            break
        answers.append(takes)
        cards.append(min(takes))
    return answers
