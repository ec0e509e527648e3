"""Playing a solution's steps in one dialect."""

from dataclasses import dataclass
from typing import NamedTuple

from freecell.engine.autoplay import Autoplay
from freecell.engine.moves import Move, apply_unchecked
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import IllegalMove
from freecell.formats.solutions.card_moves import CardMove, find_moves, is_done
from freecell.formats.solutions.dialects import Dialect
from freecell.formats.solutions.script import Step

#: How many steps may be taken back and read another way.
_RETRIES = 20_000


@dataclass(frozen=True)
class Playback:
    """The way of playing the steps that won, or else the one that got furthest."""

    dialect: Dialect
    #: How many steps were played. A step that auto-play had already made has no move.
    played: int
    moves: tuple[Move, ...]
    #: `positions[n]` is the position once `n` of the moves are made.
    positions: tuple[Position, ...]
    #: The step that could not be played, and why.
    error: str | None
    #: Whether a step without a count met a run, so that the dialect chose how many cards moved.
    chose_a_length: bool

    @property
    def won(self) -> bool:
        return self.positions[-1].won


class _Node(NamedTuple):
    """A position that the first `played` steps may lead to, and how they got there."""

    played: int
    position: Position
    move: Move | None = None
    parent: "_Node | None" = None


def play_steps(rules: RuleTables, start: Position, steps: list[Step], dialect: Dialect) -> Playback:
    """Play the steps, going back to try another meaning wherever a step has several."""
    furthest = _Node(0, dialect.opening(rules, start))
    furthest_error = None
    waiting = [furthest]
    tried: set[tuple[int, Position]] = set()
    has_ended = False
    chose_a_length = False

    while waiting and not (has_ended and len(tried) > len(steps) + _RETRIES):
        node = waiting.pop()
        if waiting or tried:  # until the way forks, no node can come twice
            if (node.played, node.position) in tried:
                continue
            tried.add((node.played, node.position))
        if node.position.won:
            return _playback(dialect, node, None, chose_a_length)

        error = None
        if node.played < len(steps):
            step = steps[node.played]
            chose_a_length = chose_a_length or _is_bare_run(rules, node.position, step)
            try:
                waiting += reversed(_children(rules, node, step, dialect))
                continue
            except IllegalMove as refusal:
                error = f"move {node.played + 1} ({step.text}): {refusal}"
        if not has_ended or node.played > furthest.played:
            furthest, furthest_error = node, error
        has_ended = True

    return _playback(dialect, furthest, furthest_error, chose_a_length)


def _children(rules: RuleTables, node: _Node, step: Step, dialect: Dialect) -> list[_Node]:
    """A node for each meaning of the step, the likeliest first. Raises `IllegalMove` if none."""
    position = node.position
    if isinstance(step.move, CardMove):
        if dialect.autoplay != Autoplay.OFF and is_done(position, step.move):
            return [_Node(node.played + 1, position, None, node)]
        moves = find_moves(rules, position, step.move)
    else:
        moves = dialect.meanings(rules, position, step.move)
        if step.card and step.card != moves[0].card:
            raise IllegalMove(f"it is a move of {step.card}, but would move {moves[0].card}")

    children = []
    for move in moves:
        after = dialect.settle(rules, apply_unchecked(rules, position, move))
        children.append(_Node(node.played + 1, after, move, node))
    return children


def _is_bare_run(rules: RuleTables, position: Position, step: Step) -> bool:
    """Whether the step gives no count, and goes to a column from one that ends in a run."""
    move = step.move
    if isinstance(move, CardMove) or move.cards or not move.target.isdigit():
        return False
    if move.source not in position.column_names:
        return False
    return len(rules.run_at(position, move.source)) > 1


def _playback(dialect: Dialect, end: _Node, error: str | None, chose_a_length: bool) -> Playback:
    """Follow the nodes back from the end, to collect the moves and positions on the way."""
    moves = []
    positions = [end.position]
    node = end
    while node.parent is not None:
        if node.move is not None:
            moves.append(node.move)
            positions.append(node.parent.position)
        node = node.parent
    moves.reverse()
    positions.reverse()
    return Playback(dialect, end.played, tuple(moves), tuple(positions), error, chose_a_length)
