"""From a search's steps to the player's moves."""

from collections.abc import Iterable, Iterator

from freecell.engine.autoplay import Autoplay, auto_play
from freecell.engine.foundations import Future
from freecell.engine.moves import Move, apply_unchecked, cards_at
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME, MAX_FOUNDATIONS, Position
from freecell.engine.referee import find_move
from freecell.engine.tables import RuleTables
from freecell.solver.encoding import FIRST_PILE, Step

_PLACES = (*COLUMN_NAMES, *CELL_NAMES, *(f"{HOME}{n + 1}" for n in range(MAX_FOUNDATIONS)))


def follow(
    rules: RuleTables, position: Position, steps: Iterable[Step], autoplay: Autoplay = Autoplay.OFF
) -> Iterator[tuple[Position, Move]]:
    """Replay a winning line through the referee, giving each move with the position before it.

    Auto-play may get ahead of the line. Whatever was to be built on a card that it took is safe
    too, and has gone home by then. So each place holds what the line has there, less some cards
    at its end, and it is enough to leave those out of each step.
    """
    rules = rules.at(position)
    places = COLUMN_NAMES[: rules.columns] + CELL_NAMES[: rules.cells]
    line = {place: cards_at(position, place) for place in places}
    # Piles that are alike may change roles, so the line's own are followed apart from the table's.
    piles = rules.homes.futures(position.foundations)
    for origin, count, destination in steps:
        source, target = _PLACES[origin], _PLACES[destination]
        gone = len(line[source]) - len(cards_at(position, source))
        moved, line[source] = line[source][-count:], line[source][:-count]
        line[target] = line.get(target, ()) + moved
        if destination >= FIRST_PILE:
            future = piles[destination - FIRST_PILE]
            piles[destination - FIRST_PILE] = future.after[moved[0]]
            target = _pile_like(future, rules, position)
        if count > gone:
            move = find_move(rules, position, source, target, count - gone)
            yield position, move
            position, _ = auto_play(rules, apply_unchecked(rules, position, move), autoplay)
    if not position.won:
        raise AssertionError("the solver's line does not win")


def _pile_like(future: Future, rules: RuleTables, position: Position) -> str:
    """The first pile with that future, or else one that auto-play took on by the same cards."""
    futures = rules.homes.futures(position.foundations)
    unlike = [(each is not future, each.takes != future.takes) for each in futures]
    return f"{HOME}{unlike.index(min(unlike)) + 1}"
