"""Finding, with no search, the moves that a game could simply have done without."""

from collections.abc import Sequence
from typing import NamedTuple

from freecell.analysis.distances import PlayedGame
from freecell.engine.autoplay import auto_play
from freecell.engine.cards import Card
from freecell.engine.moves import Move, apply_unchecked
from freecell.engine.referee import judge_move


class RoundTrip(NamedTuple):
    """The indexes of a move, and of a later one that put its cards back."""

    out: int
    back: int


def moves_in_loops(layouts: Sequence[int]) -> set[int]:
    """The indexes of the moves that only lead back to an earlier layout."""
    last_visits = {layout: made for made, layout in enumerate(layouts)}
    needless: set[int] = set()
    made = 0
    while made < len(layouts):
        back_again = last_visits[layouts[made]]
        needless.update(range(made, back_again))
        made = back_again + 1
    return needless


def needless_round_trips(game: PlayedGame, ignored: set[int]) -> list[RoundTrip]:
    """The trips that the moves made meanwhile had no use for. No `ignored` move ends one."""
    trips: list[RoundTrip] = []
    last_move_of: dict[tuple[Card, str], int] = {}  # by the card, and the place where it now lies
    for made, move in enumerate(game.moves):
        if made in ignored:
            continue
        out = last_move_of.pop((move.card, move.source), None)
        is_back = out is not None and game.moves[out].source == move.target
        if out is not None and is_back and _can_be_left_out(game, RoundTrip(out, made), trips):
            trips.append(RoundTrip(out, made))
        else:
            last_move_of[move.card, move.target] = made
    return trips


def _can_be_left_out(game: PlayedGame, trip: RoundTrip, earlier: Sequence[RoundTrip]) -> bool:
    """Whether the same position comes about without a trip, and the `earlier` ones within it."""
    left_out = {made for inner in earlier if inner.out > trip.out for made in inner}
    position = game.positions[trip.out]
    for made in range(trip.out + 1, trip.back):
        if made in left_out:
            continue
        move = judge_move(game.rules, position, game.moves[made])
        if not isinstance(move, Move):
            return False
        moved = apply_unchecked(game.rules, position, move)
        position, _ = auto_play(game.rules, moved, game.autoplay)
    return position == game.positions[trip.back + 1]
