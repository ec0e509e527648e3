"""Marking each of a game's moves as best, wasteful or losing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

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
    #: Whether it is one of some moves that only lead back to an earlier position.
    in_detour: bool = False

    def __str__(self) -> str:
        match self.mark:
            case "best":
                return "Best: no move wins sooner." if self.proved else "The best found."
            case "wasteful" if self.in_detour:
                return f"Wastes 1 move, in a detour back to the same position{self._instead()}."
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
    in_detours = _moves_in_detours(distances.layouts)
    first_searched = _search_backwards(game, distances, in_detours, progress)
    steps = []
    for made, step in enumerate(unmarked_steps(game)):
        if made in in_detours:
            # They are marked with no search, so there can be far more than the time limit allows.
            better = None if distances.watch.expired else _better_move(game, distances, made)
            step = replace(
                step, mark="wasteful", waste=1, better=better, proved=True, in_detour=True
            )
        elif made >= first_searched:
            step = _marked_by_distance(step, game, distances)
        steps.append(step)
    return steps


def _moves_in_detours(layouts: Sequence[int]) -> set[int]:
    """The indexes of the moves that only lead back to an earlier layout. Each is needless."""
    last_visits = {layout: made for made, layout in enumerate(layouts)}
    needless: set[int] = set()
    made = 0
    while made < len(layouts):
        back_again = last_visits[layouts[made]]
        needless.update(range(made, back_again))
        made = back_again + 1
    return needless


def _search_backwards(
    game: PlayedGame, distances: Distances, in_detours: set[int], progress: Progress
) -> int:
    """Search each position, the last first, since its win gives the one before a line to beat.

    Returns the number of the earliest position that was searched in full.
    """
    total = len(game.moves)
    progress(0, total)
    if not distances.improve(total, _SECOND_WORK):
        return total
    for made in reversed(range(total)):
        if made not in in_detours and not _search_around(distances, made):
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


def _better_move(game: PlayedGame, distances: Distances, made: int) -> Move | None:
    """A best move, unless the one made is among them."""
    best = distances.best_moves(made)
    return best[0] if best and game.moves[made] not in best else None
