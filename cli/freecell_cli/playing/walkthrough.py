"""Stepping through the moves of a game or of a solution, without changing the game."""

from collections.abc import Sequence

from freecell import Move, Position, Review, ReviewStep
from freecell.wording import plural
from freecell_cli.playing.messages import move_in_words, no_win_warning
from freecell_cli.playing.session import Session


class Walkthrough:
    """Some moves, and a place among them: `index` moves are made, and `move` comes next."""

    def __init__(self, session: Session, solution: Sequence[Move] = ()) -> None:
        """Go through a `solution` from the current position, or else the player's own moves."""
        self._session = session
        self.is_solution = bool(solution)
        #: A copy of the session's game, which a search may use in another thread.
        self.game = session.game.copy()
        self.moves = tuple(solution) or self.game.history
        self.index = 0
        #: The review of the player's moves, once there is one.
        self.review: Review | None = None

        #: Another copy, with `moves` ready to redo. Undo and redo take it from step to step.
        self._replay = session.game.copy()
        for move in solution:
            self._replay.play(move)
        for _ in self.moves:
            self._replay.undo()

    @property
    def position(self) -> Position:
        return self._replay.position

    @property
    def move(self) -> Move | None:
        """The move made from `position`; None at the end."""
        return self.moves[self.index] if self.index < len(self.moves) else None

    @property
    def steps(self) -> Sequence[ReviewStep]:
        """The review's judgement of each move; empty until they have been marked."""
        return self.review.steps if self.review else ()

    @property
    def flaws(self) -> list[ReviewStep]:
        """The steps that are marked as wasteful or losing."""
        return [step for step in self.steps if step.mark in ("wasteful", "losing")]

    @property
    def is_flaw(self) -> bool:
        """Whether `move` is known to be wasteful or losing."""
        return self.is_losing_move or any(step.number == self.index + 1 for step in self.flaws)

    @property
    def better(self) -> Move | None:
        """A better move than `move`, if the review knows one."""
        if self.review and self.is_losing_move:
            return self.review.instead
        return self.steps[self.index].better if self.move and self.steps else None

    @property
    def is_losing_move(self) -> bool:
        """Whether `move` is the one that the review says lost the game."""
        return self.review is not None and self.review.losing_move == self.index + 1

    def go_to(self, index: int) -> None:
        """Go to the position after so many moves, or as near as there is."""
        index = max(0, min(index, len(self.moves)))
        for _ in range(self.index, index):
            self._replay.redo()
        for _ in range(index, self.index):
            self._replay.undo()
        self.index = index

    def go_to_flaw(self, forwards: bool = True) -> bool:
        """Go to the nearest wasteful or losing move in one direction. False if there is none."""
        flaws = [step.number - 1 for step in self.flaws]
        if forwards:
            found = min((index for index in flaws if index > self.index), default=None)
        else:
            found = max((index for index in flaws if index < self.index), default=None)
        if found is None:
            return False
        self.go_to(found)
        return True

    def describe(self) -> list[str]:
        """The move at this step and what is known of it, a sentence to a line."""
        if self.move is None:
            ending = "every card is home" if self.position.won else "this is where the game stands"
            return [f"After {plural(len(self.moves), 'move')}, {ending}."]
        number = f"Move {self.index + 1} of {len(self.moves)}"
        lines = [f"{number}: {move_in_words(self.position, self.move)}."]
        if self.is_solution:
            lines += self._purpose()
        elif self.is_losing_move and self.better:
            way_to_win = move_in_words(self.position, self.better)
            lines.append(f"It lost the game. A way to win: {way_to_win}.")
        elif self.steps:
            lines.append(str(self.steps[self.index]))
        return lines

    def _purpose(self) -> list[str]:
        """Why the solution makes this move, if the solver can say."""
        hint = self._replay.hint(look_back=False)  # the game remembers its solution: no search
        if hint.move != self.move or hint.reason is None:
            return []
        return [f"Why: {hint.reason.purpose}."]

    def play_on(self) -> str:
        """Bring the session's game to this step. Returns what to tell the player."""
        if self.is_solution:
            for made in range(self.index):
                self._session.play_from_solution(self.moves[made:])
            text = f"Made {plural(self.index, 'move')} of the solution."
            return f"{text} {no_win_warning(self._session)}".strip()
        if not self._session.rewind(self.index):
            return "This is where the game stands."
        return f"Back before move {self.index + 1}."
