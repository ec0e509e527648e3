"""`freecell.review`: where a game was lost, or how much shorter its win could be."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Event
from typing import Literal

from freecell.analysis.hints import Adviser
from freecell.engine.autoplay import Autoplay
from freecell.engine.moves import Move, apply_unchecked
from freecell.engine.position import Position
from freecell.english import clip
from freecell.errors import ConfigError, IllegalMove, NotationError
from freecell.formats.solutions import Replay, verify
from freecell.formats.solutions.card_moves import CardMove, find_moves, is_done
from freecell.formats.solutions.dialects import CATALOGUE, EXPLICIT, Dialect, parse_dialect
from freecell.formats.solutions.reader import read_script
from freecell.formats.solutions.script import Step
from freecell.game import Game
from freecell.public import public
from freecell.rules import Rules, check_position
from freecell.solver.outcome import Verdict, check_limit
from freecell.solver.solving import TIME_LIMIT, solve
from freecell.text.faults import Faults
from freecell.text.source import MAX_SOLUTION_SIZE, tidy


@public("freecell")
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
    #: For written moves, how they were read.
    replay: Replay | None = None

    @property
    def settled(self) -> bool:
        """Whether the solver answered all that it was asked."""
        found = (self.losing_move, self.shortest_found)
        return self.result == "winnable" or self.lost_from_start or found != (None, None)


def review(game: Game, *, time_limit: float = TIME_LIMIT, stop: Event | None = None) -> Review:
    """Look back over a game as it stands, and leave it as it is.

    What the solver has not settled in `time_limit` seconds, or when another thread sets `stop`,
    is left as None.
    """
    if not isinstance(game, Game):
        raise ConfigError(f"{clip(repr(game))} is not a Game; for written moves, use review_moves")
    rewound, positions = game.copy(), [game.position]
    while rewound.undo():
        positions.append(rewound.position)
    return _review(game.rules, game.autoplay, positions[::-1], game.history, time_limit, stop)


def review_moves(
    rules: Rules,
    position: Position,
    text: str,
    *,
    dialect: str = "auto",
    name: str = "solution",
    time_limit: float = TIME_LIMIT,
    stop: Event | None = None,
) -> Review:
    """Review written moves, read as `verify` reads them. Raises `IllegalMove` if one is illegal."""
    start = check_position(rules, position)
    if not isinstance(text, str):
        raise NotationError(f"{clip(repr(text))} is not text; play Move values in a Game")
    replay = verify(rules, start, text, dialect=dialect, name=name)
    if replay.error:
        raise IllegalMove(f"{name} is illegal at {replay.error}")
    text = tidy(text, name, NotationError, limit=MAX_SOLUTION_SIZE)
    steps = read_script(text, rules, start, Faults(name, NotationError)).steps
    read_as = parse_dialect(replay.dialect) or EXPLICIT
    positions, moves = _retrace(rules, start, steps, read_as, replay)
    autoplay = read_as.autoplay
    if autoplay == CATALOGUE:
        # The solver lacks that auto-play. A length is fairest beside the nearest that it has, and
        # a move to make must fit the position as it is.
        autoplay = Autoplay.SAFE if replay.result == "won" else Autoplay.OFF
    found = _review(rules, Autoplay(autoplay), positions, moves, time_limit, stop)
    return replace(found, replay=replay)


def _review(
    rules: Rules,
    autoplay: Autoplay,
    positions: Sequence[Position],
    moves: Sequence[Move],
    time_limit: float,
    stop: Event | None,
) -> Review:
    """`positions[n]` is the position once `n` moves are made."""
    check_limit("the time limit", time_limit, least=0)
    if positions[-1].won:
        # The solver also takes over halfway, since the player's opening may beat its own.
        finish = partial(solve, rules, autoplay=autoplay, time_limit=time_limit / 2, stop=stop)
        ends = {made: finish(positions[made]) for made in {0, len(moves) // 2}}
        wins = [made + len(end.moves) for made, end in ends.items() if end.verdict == "solved"]
        return Review("won", len(moves), shortest_found=min(len(moves), *wins) if wins else None)
    adviser = Adviser(rules, autoplay, {}, time_limit, stop)
    hint = adviser.hint(positions, look_back=True)
    if hint.verdict != Verdict.UNSOLVABLE:
        return Review("winnable" if hint.verdict == Verdict.SOLVED else "undecided", len(moves))
    if (made := hint.last_winnable) is None:
        return Review("lost", len(moves), lost_from_start=hint.lost_from_start)
    instead = adviser.hint(positions[: made + 1], look_back=False).move  # it is remembered
    return Review("lost", len(moves), made + 1, moves[made], positions[made], instead)


def _retrace(
    rules: Rules, start: Position, steps: Sequence[Step], dialect: Dialect, replay: Replay
) -> tuple[list[Position], list[Move]]:
    """The positions and moves on the way to a replay's end, since a step may mean several."""
    end, opening = (replay.played, replay.position), (0, dialect.opening(rules, start))
    came_from: dict[tuple[int, Position], tuple[Position, Move | None]] = {}
    waiting = [opening]
    while (here := waiting.pop()) != end:
        played, position = here
        for move in _meanings(rules, position, steps[played], dialect) if played < end[0] else ():
            after = (
                dialect.settle(rules, apply_unchecked(rules, position, move)) if move else position
            )
            if (played + 1, after) not in came_from:
                came_from[played + 1, after] = position, move
                waiting.append((played + 1, after))
    positions, moves = [replay.position], []
    for played in range(replay.played, 0, -1):
        before, move = came_from[played, positions[-1]]
        if move:
            positions.append(before)
            moves.append(move)
    return positions[::-1], moves[::-1]


def _meanings(
    rules: Rules, position: Position, step: Step, dialect: Dialect
) -> Sequence[Move | None]:
    """The moves that a step may be, the likeliest last. None is one that auto-play has made."""
    with suppress(IllegalMove):
        if not isinstance(step.move, CardMove):
            return dialect.meanings(rules, position, step.move)[::-1]
        if dialect.autoplay != Autoplay.OFF and is_done(position, step.move):
            return [None]
        return find_moves(rules, position, step.move)[::-1]
    return []
