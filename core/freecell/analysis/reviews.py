"""`freecell.review`: where a game was lost, or how much shorter its win could be."""

import os
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Literal

from freecell.analysis.chart import waste_chart
from freecell.analysis.distances import Distances, PlayedGame
from freecell.analysis.hints import Adviser
from freecell.analysis.steps import Progress, ReviewStep, mark_steps, unmarked_steps
from freecell.engine.autoplay import Autoplay
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.errors import ConfigError, IllegalMove, NotationError
from freecell.formats.solutions import Replay, verify
from freecell.formats.solutions.dialects import CATALOGUE, EXPLICIT, parse_dialect
from freecell.game import Game
from freecell.public import public
from freecell.rules import Rules
from freecell.solver.outcome import Verdict
from freecell.solver.shortening import USUAL_WORK
from freecell.solver.solving import TIME_LIMIT, Watch
from freecell.text.source import source_name
from freecell.wording import clip, describe_move, plural


@public("freecell")
@dataclass(frozen=True)
class Review:
    """What came of a game. `str(review)` says so, with a sentence on each line.

    Moves are the player's own: those of auto-play are not counted.
    """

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
    #: With `shortest_found`: no win has fewer moves than this.
    lower_bound: int | None = field(default=None, compare=False)
    #: Whether a limit ended the search for shorter wins before its work was done.
    cut_short: bool = False
    #: If they were asked for, each of the player's moves with its mark.
    steps: tuple[ReviewStep, ...] = field(default=(), repr=False)

    @property
    def settled(self) -> bool:
        """Whether the solver answered all that it was asked."""
        if self.cut_short or self.result == "undecided":
            return False
        if self.result == "lost":
            return self.lost_from_start or self.losing_move is not None
        return self.result == "winnable" or self.shortest_found is not None

    def chart(self, width: int = 60, ascii: bool = False) -> str:
        """A few lines of at most `width` characters that show where `steps` wasted moves."""
        return waste_chart(self.steps, width, ascii)

    def __str__(self) -> str:
        moves = plural(self.moves, "move")
        match self.result:
            case "won":
                sentences = [f"Won in {moves}.", *self._beside_the_shortest()]
                if self.replay and self.replay.dialect.startswith(CATALOGUE):
                    sentences.append("The solver counts with safe auto-play, not the catalogue's.")
                return "\n".join(sentences)
            case "winnable":
                return f"After {moves} the game can still be won, so no move has lost it."
            case "undecided":
                return f"The solver could not tell whether the game can still be won after {moves}."
            case "lost":
                return self._how_it_was_lost()

    def _beside_the_shortest(self) -> list[str]:
        shortest = self.shortest_found
        if shortest is None:
            return ["The search for a shorter win was cut short, so one may exist."]
        fewer = self.moves - shortest
        if shortest == self.lower_bound and fewer == 0:
            return ["That is the shortest possible."]
        if shortest == self.lower_bound:
            return [f"The shortest possible win takes {shortest}, which is {fewer} fewer."]

        if fewer == 0:
            sentences = ["The solver found no shorter win."]
        else:
            sentences = [f"The shortest win found takes {shortest}, which is {fewer} fewer."]
        if self.lower_bound and 2 * self.lower_bound >= shortest:  # a lower one tells nothing
            sentences.append(f"No win has fewer than {self.lower_bound}.")
        if self.cut_short:
            sentences.append("The search was cut short, so more time may find a shorter one.")
        return sentences

    def _how_it_was_lost(self) -> str:
        if self.lost_from_start:
            return "The game was lost from the start: no line of play wins it."
        if not (self.position and self.mistake and self.instead):
            return (
                f"The game is lost after {plural(self.moves, 'move')}, "
                "but the solver could not tell which move lost it."
            )
        return (
            f"Move {self.losing_move} of {self.moves} lost the game.\n"
            f"Played: {self.mistake} ({describe_move(self.position, self.mistake)}).\n"
            f"A way to win: {self.instead} ({describe_move(self.position, self.instead)})."
        )


def review(
    game: Game,
    *,
    steps: bool = False,
    time_limit: float | None = TIME_LIMIT,
    stop: Event | None = None,
    progress: Progress | None = None,
) -> Review:
    """Look back over a game as it stands, and leave it as it is.

    With `steps` it also marks each move, and calls `progress` with how many of how many are done.
    What the solver has not settled in `time_limit` seconds, or when another thread sets `stop`,
    is left as None or "unknown".
    """
    if not isinstance(game, Game):
        raise ConfigError(f"{clip(repr(game))} is not a Game; for written moves, use review_moves")
    rewound = game.copy()
    rewound.restart()
    positions = [rewound.position]
    for _ in game.history:
        rewound.redo()
        positions.append(rewound.position)
    played = PlayedGame(game.rules, positions, game.history, game.autoplay)
    return _review(played, steps, time_limit, stop, progress)


def review_moves(
    rules: Rules,
    position: Position,
    text: str | os.PathLike[str],
    *,
    dialect: str = "auto",
    name: str | None = None,
    steps: bool = False,
    time_limit: float | None = TIME_LIMIT,
    stop: Event | None = None,
    progress: Progress | None = None,
) -> Review:
    """`review` for written moves, or the `Path` of their file. They are read as by `verify`.

    Raises `IllegalMove` if one is illegal.
    """
    if not isinstance(text, str | os.PathLike):
        raise NotationError(f"{clip(repr(text))} is not text; play Move values in a Game")
    name = name or ("solution" if isinstance(text, str) else source_name(text))
    replay = verify(rules, position, text, dialect=dialect, name=name)
    if replay.error:
        raise IllegalMove(f"{name} is illegal at {replay.error}")
    autoplay = (parse_dialect(replay.dialect) or EXPLICIT).autoplay
    if autoplay == CATALOGUE:  # the solver lacks that auto-play, and "safe" is nearest to it
        played = PlayedGame(rules, replay.positions, replay.moves, Autoplay.SAFE, replayable=False)
    else:
        played = PlayedGame(rules, replay.positions, replay.moves, Autoplay(autoplay))
    return replace(_review(played, steps, time_limit, stop, progress), replay=replay)


def _review(
    game: PlayedGame,
    with_steps: bool,
    time_limit: float | None,
    stop: Event | None,
    progress: Progress | None,
) -> Review:
    watch = Watch(time_limit, stop)
    progress = progress or (lambda done, total: None)
    if game.positions[-1].won:
        return _review_win(game, watch, with_steps, progress)
    found = _find_the_losing_move(game, time_limit, stop)
    if not with_steps:
        return found
    steps = _steps_of_unwon_game(game, found, watch, progress)
    cut_short = any(step.mark == "unknown" for step in steps)
    return replace(found, steps=tuple(steps), cut_short=cut_short)


def _review_win(game: PlayedGame, watch: Watch, with_steps: bool, progress: Progress) -> Review:
    distances = Distances(game, watch)
    # The second search is the very one of `solve`, so a review never finds a longer win than that.
    finished = not game.replayable or distances.improve(0, USUAL_WORK)
    if finished and not distances.is_proved(0):
        finished = distances.solve(0, USUAL_WORK)
    steps = mark_steps(game, distances, progress) if with_steps else []
    cut_short = not finished or any(step.mark == "unknown" for step in steps)

    found = Review("won", len(game.moves), cut_short=cut_short, steps=tuple(steps))
    shortest = distances.shortest(0)
    if not finished and shortest == len(game.moves):
        return found  # the player's own win is no measure of itself
    return replace(found, shortest_found=shortest, lower_bound=distances.lower_bound(0))


def _find_the_losing_move(game: PlayedGame, time_limit: float | None, stop: Event | None) -> Review:
    # Under another auto-play than the player's, the solver's move might not fit the position.
    autoplay = game.autoplay if game.replayable else Autoplay.OFF
    adviser = Adviser(game.rules, autoplay, {}, time_limit, stop)
    moves = len(game.moves)
    hint = adviser.hint(game.positions, look_back=True)
    if hint.verdict == Verdict.SOLVED:
        return Review("winnable", moves)
    if hint.verdict == Verdict.UNDECIDED:
        return Review("undecided", moves)
    made = hint.last_winnable
    if made is None:
        return Review("lost", moves, lost_from_start=hint.lost_from_start)
    way_to_win = adviser.hint(game.positions[: made + 1], look_back=False)  # known: no new search
    return Review(
        "lost",
        moves,
        losing_move=made + 1,
        mistake=game.moves[made],
        position=game.positions[made],
        instead=way_to_win.move,
    )


def _steps_of_unwon_game(
    game: PlayedGame, found: Review, watch: Watch, progress: Progress
) -> list[ReviewStep]:
    steps = unmarked_steps(game)
    if found.result == "winnable":
        return mark_steps(game, Distances(game, watch), progress)
    if found.lost_from_start:
        return [replace(step, mark="lost", proved=True) for step in steps]
    if found.losing_move is None:
        return steps

    made = found.losing_move - 1
    winnable_part = replace(game, positions=game.positions[: made + 1], moves=game.moves[:made])
    return [
        *mark_steps(winnable_part, Distances(winnable_part, watch), progress),
        replace(steps[made], mark="losing", better=found.instead, proved=True),
        *[replace(step, mark="lost", proved=True) for step in steps[made + 1 :]],
    ]
