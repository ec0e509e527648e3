"""`freecell.rate`: how hard a position is."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event

from freecell.analysis.levels import Judge, Level
from freecell.engine.cards import DECK
from freecell.engine.position import Position
from freecell.engine.tables import spaces
from freecell.errors import FreeCellError
from freecell.public import public
from freecell.rules import Rules, check_position
from freecell.solver.outcome import Verdict
from freecell.solver.solving import MEMORY_LIMIT, TIME_LIMIT, Limit, SolveResult, solve

#: How far a search with fewer cells goes, by decks. With more than one, a proof seldom ends.
FEWER_CELLS_POSITIONS = {1: 10_000_000, 2: 200_000, 3: 100_000}


@public("freecell")
@dataclass(frozen=True)
class Rating:
    verdict: Verdict
    #: If solved, how hard it is beside the variant's own winnable deals.
    level: Level | None = None
    #: If solved, the share of its games that the simulated player won from here.
    player_wins: float | None = None
    #: The fewest cells with which it was won. None where taking one away changes the game.
    fewest_cells: int | None = None
    #: Whether one cell fewer than that is proved too few.
    fewest_cells_proved: bool | None = None
    #: If undecided, what ended the search.
    limit: Limit | None = None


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

    The limits are those of `solve`. All searches share `time_limit`; the level does not depend on
    it. Without `count_cells` only the level is found, which is quicker.
    """
    position, began = check_position(rules, position), time.monotonic()
    search = partial(solve, memory_limit=memory_limit, shorten=False, stop=stop, progress=progress)
    result = search(rules, position, time_limit=time_limit, max_positions=max_positions)
    if result.verdict != Verdict.SOLVED:
        return Rating(result.verdict, limit=result.limit)

    def search_again(fewer: Rules, start: Position) -> SolveResult:
        left = time_limit and max(time_limit - (time.monotonic() - began), 0)
        positions = max_positions or FEWER_CELLS_POSITIONS[rules.decks]
        return search(fewer, start, time_limit=left, max_positions=positions)

    cells = _fewest_cells(rules, position, search_again) if count_cells else (None, None)
    judge = Judge(rules)
    if (yardstick := judge.yardstick(stop)) is None:
        return Rating(Verdict.UNDECIDED, limit="stop")
    form = judge.form(position)
    return Rating(Verdict.SOLVED, yardstick.level(form), form.wins, *cells)


def _fewest_cells(
    rules: Rules, position: Position, search: Callable[[Rules, Position], SolveResult]
) -> tuple[int | None, bool | None]:
    """Take away one free cell after another from a winnable position, for as long as it is won."""
    if rules.cards_in_cells or len(rules.open_cells) < rules.cells:
        return None, None
    held = [card for card in position.cells if card]
    for cells in range(rules.cells, len(held), -1):
        fewer = _with_cells(rules, cells - 1)
        if fewer is None:
            return None, None
        free = [None] * (fewer.cells - len(held))
        start = Position(position.columns, [*held, *free], position.foundations)
        if (verdict := search(fewer, start).verdict) != Verdict.SOLVED:
            return cells, verdict == Verdict.UNSOLVABLE
    return len(held), True


def _with_cells(rules: Rules, cells: int) -> Rules | None:
    """The same game with fewer cells, unless a plugin then refuses, deals or rules otherwise."""
    try:
        fewer = rules.with_settings(cells=cells)
        return fewer if _apart_from_cells(fewer, cells) == _apart_from_cells(rules, cells) else None
    except FreeCellError:
        return None


def _apart_from_cells(rules: Rules, cells: int) -> list[object]:
    """How the rules deal and play, for as long as no more than so many cells are free."""
    opening = rules.deal(1)
    tables = rules.at(opening)
    return [
        opening.columns,
        opening.foundations,
        tables.open_cells[:cells],
        [(tables.takes(card), tables.can_fill_empty_column(card)) for card in DECK],
        [tables.sequence_limit(*space) for space in spaces(rules.columns, cells)],
        [(pile.takes, pile.room) for pile in tables.homes.futures(opening.foundations)],
    ]
