"""A game in progress: a position with its history."""

from typing import TYPE_CHECKING, Any, NamedTuple, Self

from freecell.engine.autoplay import Autoplay, auto_play, autoplay_named
from freecell.engine.deals import random_deal
from freecell.engine.moves import Move, apply_unchecked, legal_moves
from freecell.engine.notation import parse_move
from freecell.engine.position import Position
from freecell.engine.referee import judge, judge_move
from freecell.errors import BoardError
from freecell.public import public
from freecell.rules import Rules, check_position, check_rules
from freecell.wording.refusals import require_legal

if TYPE_CHECKING:
    from threading import Event

    from freecell.analysis.hints import Hint, Knowledge


class _Step(NamedTuple):
    """A move with the auto-moves that it set off, and where they led."""

    moves: tuple[Move, ...]
    position: Position


@public("freecell")
class Game:
    """One game, from a deal number, from a position, or from a random deal if given neither.

    Raises `BoardError` for a deal or a position that the rules cannot play.
    """

    def __init__(
        self,
        rules: Rules,
        deal: int | None = None,
        *,
        position: Position | None = None,
        autoplay: str = "off",
    ) -> None:
        check_rules(rules)
        self.autoplay = autoplay_named(autoplay)
        if position is None:
            deal = random_deal() if deal is None else deal
            position = rules.deal(deal)
        elif deal is None:
            position = check_position(rules, position)
        else:
            raise BoardError("a game starts from a deal or from a position, not from both")
        self.rules = rules
        self.deal = deal
        #: The opening position, before auto-play.
        self.start = position
        self._open()

    def _open(self) -> None:
        """Begin the history with a step that holds only auto-play's opening moves."""
        opened, opening_moves = auto_play(self.rules, self.start, self.autoplay)
        self._steps = [_Step(opening_moves, opened)]
        self._cursor = 0  # steps past it have been undone
        self._knowledge: Knowledge = {}

    @property
    def position(self) -> Position:
        return self._steps[self._cursor].position

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def history(self) -> tuple[Move, ...]:
        """The player's own moves so far: one for each step that `undo` takes back."""
        return tuple(step.moves[0] for step in self._steps[1 : self._cursor + 1])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that `redo` would make again, the next one first."""
        return tuple(step.moves[0] for step in self._steps[self._cursor + 1 :])

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move from `start` to `position`, auto-play's included."""
        return tuple(move for step in self._steps[: self._cursor + 1] for move in step.moves)

    @property
    def positions(self) -> tuple[Position, ...]:
        """`start`, and then the position after each of `moves`."""
        positions = [self.start]
        for move in self.moves:
            positions.append(apply_unchecked(self.rules, positions[-1], move))
        return tuple(positions)

    def legal_moves(self) -> list[Move]:
        """Every legal move. Of foundations that are alike, only the first is named."""
        return legal_moves(self.rules, self.position)

    def find_move(self, source: str, target: str, count: int | None = None) -> Move:
        """The legal move between two places, without making it.

        With no `count` it takes as many cards as can go. Raises `IllegalMove` with the reason.
        """
        return require_legal(judge(self.rules, self.position, source, target, count))

    def play(self, move: Move | str) -> tuple[Move, ...]:
        """Make a move, and return it with the auto-moves that followed.

        Raises `NotationError` or `IllegalMove`, and then changes nothing.
        """
        if isinstance(move, Move):
            move = require_legal(judge_move(self.rules, self.position, move))
        else:
            move = self.find_move(*parse_move(move))
        moved = apply_unchecked(self.rules, self.position, move)
        position, auto = auto_play(self.rules, moved, self.autoplay)
        self._cursor += 1
        self._steps[self._cursor :] = [_Step((move, *auto), position)]
        return (move, *auto)

    def undo(self) -> bool:
        """Take back a move and its auto-moves. False if there is none."""
        return self._go_to(self._cursor - 1)

    def redo(self) -> bool:
        """Make the last undone move again. False if there is none."""
        return self._go_to(self._cursor + 1)

    def restart(self) -> None:
        """Undo every move. `redo` can still bring them back."""
        self._go_to(0)

    def _go_to(self, cursor: int) -> bool:
        possible = 0 <= cursor < len(self._steps)
        if possible:
            self._cursor = cursor
        return possible

    def copy(self) -> Self:
        """An independent game with the same history, for another thread or a trial."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _steps=list(self._steps))
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        """What a pickle holds. The positions along the way are found again by replaying it."""
        state = dict(vars(self))
        for derived in ("_steps", "_cursor", "_knowledge"):
            del state[derived]
        state["autoplay"] = self.autoplay.value
        state["moves"] = [str(move) for move in (*self.history, *self.undone)]
        state["played"] = self._cursor
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_steps" in state:  # the oldest pickles hold each `_Step`, the opening's first
            state["moves"] = [step.moves[0] for step in state.pop("_steps")[1:]]
            state["played"] = state.pop("_cursor")
        moves, played = state.pop("moves"), state.pop("played")
        vars(self).update(state, autoplay=Autoplay(state["autoplay"]))
        self._open()
        for move in moves:
            Game.play(self, move)  # not a subclass's, which may do more than make the move
        self._cursor = played

    def hint(
        self, *, time_limit: float = 5.0, stop: "Event | None" = None, look_back: bool = True
    ) -> "Hint":
        """Ask the solver for the next move. Following hints wins, and never loops.

        If the game is lost, `look_back` also finds the last move after which it could be won.
        A game and its copies remember what the solver has found.
        """
        from freecell.analysis.hints import Adviser

        adviser = Adviser(self.rules, self.autoplay, self._knowledge, time_limit, stop)
        return adviser.hint([step.position for step in self._steps[: self._cursor + 1]], look_back)
