"""Between a search's steps, which take every card home, and the moves that a player makes."""

from collections.abc import Iterable, Iterator

from freecell.engine.autoplay import Autoplay, auto_play
from freecell.engine.foundations import Future
from freecell.engine.moves import Move, apply_unchecked, pile_of
from freecell.engine.position import (
    CELL_NAMES,
    COLUMN_NAMES,
    HOME,
    MAX_FOUNDATIONS,
    Position,
    is_home,
)
from freecell.engine.referee import judge
from freecell.engine.tables import RuleTables
from freecell.solver.encoding import FIRST_PILE, Step

_PILE_NAMES = [f"{HOME}{pile + 1}" for pile in range(MAX_FOUNDATIONS)]
#: The name of each place, by the number that a `Step` has for it.
_PLACES = (*COLUMN_NAMES, *CELL_NAMES, *_PILE_NAMES)


def follow(
    rules: RuleTables, position: Position, steps: Iterable[Step], autoplay: Autoplay = Autoplay.OFF
) -> Iterator[tuple[Position, Move]]:
    """Replay a winning line through the referee, giving each move with the position before it.

    Auto-play may get ahead of the line. Whatever was to be built on a card that it took is safe
    too, and has gone home by then. So each place holds what the line has there, less some cards
    at its end, and it is enough to leave those out of each step.

    Raises `AssertionError` if the line is illegal or does not win, which is a fault in the solver.
    """
    rules = rules.at(position)
    places = (*position.column_names, *position.cell_names)
    line_cards = {place: position.cards_at(place) for place in places}
    # Piles that are alike may change roles, so the line's own are followed apart from the table's.
    line_futures = rules.homes.futures(position.foundations)

    for source_number, count, target_number in steps:
        source = _PLACES[source_number]
        already_home = len(line_cards[source]) - len(position.cards_at(source))
        moved = line_cards[source][-count:]
        line_cards[source] = line_cards[source][:-count]
        if target_number < FIRST_PILE:
            target = _PLACES[target_number]
            line_cards[target] += moved
        else:
            future = line_futures[target_number - FIRST_PILE]
            line_futures[target_number - FIRST_PILE] = future.after[moved[0]]
        if count <= already_home:
            continue
        if target_number >= FIRST_PILE:
            target = _pile_like(future, rules, position)

        move = judge(rules, position, source, target, count - already_home)
        if not isinstance(move, Move):
            raise AssertionError(f"the solver's line has an illegal move: {move}")
        yield position, move
        position, _ = auto_play(rules, apply_unchecked(rules, position, move), autoplay)
    if not position.won:
        raise AssertionError("the solver's line does not win")


def _pile_like(future: Future, rules: RuleTables, position: Position) -> str:
    """The first pile with that future, or else one that auto-play took on by the same cards."""
    futures = rules.homes.futures(position.foundations)
    if future in futures:
        return _PILE_NAMES[futures.index(future)]
    cards_taken = [each.takes for each in futures]
    return _PILE_NAMES[cards_taken.index(future.takes)]


def steps_of(
    rules: RuleTables, position: Position, moves: Iterable[Move], autoplay: Autoplay
) -> list[Step]:
    """The steps of a player's legal moves, and of the auto-play that follows each."""
    rules = rules.at(position)
    steps = []
    for move in moves:
        _, unasked = auto_play(rules, apply_unchecked(rules, position, move), autoplay)
        for each in (move, *unasked):
            if is_home(each.target):
                target = FIRST_PILE + pile_of(rules, position, each)
            else:
                target = _PLACES.index(each.target)
            steps.append((_PLACES.index(each.source), each.count, target))
            position = apply_unchecked(rules, position, each)
    return steps


def positions_along(
    rules: RuleTables, position: Position, moves: Iterable[Move], autoplay: Autoplay
) -> list[Position]:
    """`position`, and then the position after each of a player's legal moves and its auto-play."""
    positions = [position]
    for move in moves:
        position, _ = auto_play(rules, apply_unchecked(rules, position, move), autoplay)
        positions.append(position)
    return positions
