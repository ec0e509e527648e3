"""Marking each of a game's moves as best, wasteful or losing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from freecell.analysis.detours import RoundTrip, moves_in_loops, needless_round_trips
from freecell.analysis.distances import Distances, PlayedGame
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.public import public
from freecell.solver.shortening import HINT_WORK
from freecell.wording import describe_move, plural

#: The shortening that each position gets, and the more that it gets before a move is blamed for it.
_FIRST_WORK = HINT_WORK
_SECOND_WORK = 4 * HINT_WORK

Mark = Literal["best", "wasteful", "losing", "lost", "unknown"]
#: Called with how many of the moves to be marked are done, and how many there are.
Progress = Callable[[int, int], object]


@public("freecell")
@dataclass(frozen=True)
class ReviewStep:
    """One of the player's moves, with its mark. `str(step)` explains the mark in a sentence."""

    #: Its place among the player's moves, from 1, and the position in which it was made.
    number: int
    position: Position
    move: Move
    mark: Mark = "unknown"
    #: How many moves it added to the shortest win found. It is 0 unless the mark is "wasteful".
    waste: int = 0
    #: For a wasteful or a losing move, one to make instead.
    better: Move | None = None
    #: Whether the mark and the waste are certain, and not only the best that the solver found.
    proved: bool = False
    #: Whether it is one of some moves that together change nothing.
    in_detour: bool = False

    def __str__(self) -> str:
        match self.mark:
            case "best":
                return "Best: no move wins sooner." if self.proved else "The best found."
            case "wasteful" if self.in_detour:
                return f"Wastes 1 move, in a detour that changes nothing{self._instead()}."
            case "wasteful":
                return f"Wastes {plural(self.waste, 'move')}{self._instead()}."
            case "losing":
                return f"Loses the game{self._instead()}."
            case "lost":
                return "The game was already lost."
            case "unknown":
                return "Not judged: the solver ran out of time, or was stopped."

    def _instead(self) -> str:
        if self.better is None:
            return ""
        return f"; better was {self.better} ({describe_move(self.position, self.better)})"


def unmarked_steps(game: PlayedGame) -> list[ReviewStep]:
    """A step for each move, all marked "unknown"."""
    steps = []
    for made, move in enumerate(game.moves):
        steps.append(ReviewStep(made + 1, game.positions[made], move))
    return steps


def mark_steps(game: PlayedGame, distances: Distances, progress: Progress) -> list[ReviewStep]:
    """Mark the moves of a game that is won or can be. Those that a limit cuts off stay unknown."""
    in_loops = moves_in_loops(distances.layouts)
    first_searched = _search_backwards(game, distances, in_loops, progress)
    steps = unmarked_steps(game)
    for made, step in enumerate(steps):
        if made in in_loops:
            steps[made] = _in_a_detour(step, game, distances)
        elif made >= first_searched:
            steps[made] = _marked_by_distance(step, game, distances)
    for trip in needless_round_trips(game, ignored=in_loops | set(range(first_searched))):
        _blame_the_trip(trip, steps, game, distances)
    return steps


def _search_backwards(
    game: PlayedGame, distances: Distances, in_loops: set[int], progress: Progress
) -> int:
    """Search each position, the last first, since its win gives the one before a line to beat.

    Returns the number of the earliest position that was searched in full.
    """
    total = len(game.moves)
    progress(0, total)
    if not distances.improve(total, _SECOND_WORK):
        return total
    for made in reversed(range(total)):
        if made not in in_loops and not _search_around(distances, made):
            return made + 1
        progress(total - made, total)
    return 0


def _search_around(distances: Distances, made: int) -> bool:
    """Search enough to judge the move with that index. False if a limit cut that short."""
    if not distances.improve(made, _FIRST_WORK):
        return False
    if _waste(distances, made) == 0:
        return True
    # A move also looks wasteful if the search after it missed the shortest win.
    return distances.improve(made + 1, _SECOND_WORK)


def _waste(distances: Distances, made: int) -> int:
    before, after = distances.shortest(made), distances.shortest(made + 1)
    assert before is not None
    assert after is not None
    return 1 + after - before


def _marked_by_distance(step: ReviewStep, game: PlayedGame, distances: Distances) -> ReviewStep:
    made = step.number - 1
    waste = _waste(distances, made)
    proved = distances.is_proved(made) and distances.is_proved(made + 1)
    if waste == 0:
        return replace(step, mark="best", proved=proved)
    better = _better_move(game, distances, made)
    return replace(step, mark="wasteful", waste=waste, better=better, proved=proved)


def _in_a_detour(step: ReviewStep, game: PlayedGame, distances: Distances) -> ReviewStep:
    # Detours are marked with no search, so there can be far more than the time limit allows.
    better = None if distances.watch.expired else _better_move(game, distances, step.number - 1)
    return replace(step, mark="wasteful", waste=1, better=better, proved=True, in_detour=True)


def _blame_the_trip(
    trip: RoundTrip, steps: list[ReviewStep], game: PlayedGame, distances: Distances
) -> None:
    """Mark each end of a needless trip as wasting one move, without changing the total waste.

    By distance alone, both moves may be laid on one end, or on a sound move that was made while
    the cards were away. Such moves give up that much of their waste.
    """
    ends_first = [*trip, *range(trip.out + 1, trip.back)]
    wasted = []  # a move's index, once for each move that it wastes
    for made in ends_first:
        if not steps[made].in_detour:
            wasted += [made] * steps[made].waste
    wasted_by_ends = steps[trip.out].waste + steps[trip.back].waste
    if len(wasted) < 2 or wasted_by_ends > 2:
        return  # the search missed this waste, or the trip's moves waste more besides
    for made in wasted[:2]:
        step = replace(steps[made], waste=steps[made].waste - 1, proved=False)
        steps[made] = step if step.waste else replace(step, mark="best", better=None)
    for made in trip:
        steps[made] = _in_a_detour(steps[made], game, distances)


def _better_move(game: PlayedGame, distances: Distances, made: int) -> Move | None:
    """A best move, unless the one made is among them."""
    best = distances.best_moves(made)
    return best[0] if best and game.moves[made] not in best else None
