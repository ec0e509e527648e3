"""`freecell.review`: where a game was lost, or how much shorter its win could be."""

from dataclasses import dataclass
from threading import Event
from typing import Literal

from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.english import clip
from freecell.errors import ConfigError
from freecell.game import Game
from freecell.solver.outcome import Verdict
from freecell.solver.solving import TIME_LIMIT


@dataclass(frozen=True)
class Review:
    """Moves are the player's own: those of auto-play are not counted."""

    result: Literal["won", "winnable", "lost", "undecided"]
    #: How many moves the player made.
    moves: int
    #: The move that lost the game, counted from 1. None if none did, or the solver cannot tell.
    losing_move: int | None = None
    #: That move itself, the position in which it was made, and a move that would have won.
    mistake: Move | None = None
    position: Position | None = None
    instead: Move | None = None
    #: Whether it is proved that even the opening position could not be won.
    lost_from_start: bool = False
    #: If won, the length of the shortest win found, the player's own included.
    shortest_found: int | None = None


def review(
    game: Game, *, time_limit: float | None = TIME_LIMIT, stop: Event | None = None
) -> Review:
    """Look back over a game as it stands, and leave it as it is.

    What the solver has not settled in `time_limit` seconds, or when another thread sets `stop`,
    is left as None.
    """
    if not isinstance(game, Game):
        raise ConfigError(f"{clip(repr(game))} is not a Game")
    game, history = game.copy(), game.history
    if game.won:
        game.restart()
        ours = game.hint(time_limit=time_limit, stop=stop)
        shortest = min(len(ours.moves), len(history)) if ours.verdict == Verdict.SOLVED else None
        return Review("won", len(history), shortest_found=shortest)
    hint = game.hint(time_limit=time_limit, stop=stop)
    if hint.verdict != Verdict.UNSOLVABLE:
        return Review("winnable" if hint.verdict == Verdict.SOLVED else "undecided", len(history))
    if hint.last_winnable is None:
        return Review("lost", len(history), lost_from_start=hint.lost_from_start)
    for _ in history[hint.last_winnable :]:
        game.undo()
    return Review(
        "lost",
        len(history),
        losing_move=hint.last_winnable + 1,
        mistake=history[hint.last_winnable],
        position=game.position,
        instead=game.hint().move,  # the game remembers the line that showed this to be winnable
    )
