"""The questions that a game puts to the solver, each with its time limit.

Each may take seconds, and ends soon after `stop` is set. None changes the session.
"""

from collections.abc import Callable
from threading import Event

import freecell
from freecell import Game, Hint, Review, Verdict

HINT_SECONDS = 10.0
REVIEW_SECONDS = 10.0
#: For marking every move of a game.
MARKING_SECONDS = 60.0
LIGHT_SECONDS = 5.0
LEVEL_SECONDS = 15.0


def find_hint(game: Game, stop: Event | None = None) -> Hint:
    """A winning line, or the last position that had one."""
    return game.hint(time_limit=HINT_SECONDS, stop=stop)


def find_verdict(game: Game, stop: Event | None = None) -> Verdict:
    """Whether the game can still be won, for the "winnable" light."""
    return game.hint(time_limit=LIGHT_SECONDS, stop=stop, look_back=False).verdict


def find_level(game: Game, stop: Event | None = None, seconds: float = LEVEL_SECONDS) -> str | None:
    """The level of the game's deal; None if the solver has not won it."""
    rating = freecell.rate(game.rules, game.start, count_cells=False, time_limit=seconds, stop=stop)
    return rating.level


def find_review(game: Game, stop: Event | None = None) -> Review:
    """The move that lost the game, or the shortest win found."""
    return freecell.review(game, time_limit=REVIEW_SECONDS, stop=stop)


def find_marks(game: Game, stop: Event | None, progress: Callable[[int, int], None]) -> Review:
    """A review that marks each move. `progress` is told how many are done, and of how many."""
    return freecell.review(
        game, steps=True, time_limit=MARKING_SECONDS, stop=stop, progress=progress
    )
