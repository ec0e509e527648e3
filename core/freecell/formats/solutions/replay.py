"""Replaying a written solution."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from freecell.engine.moves import Move, apply_unchecked, cards_at
from freecell.engine.notation import Written
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME, Position
from freecell.engine.tables import RuleTables
from freecell.english import clip, listing, plural
from freecell.errors import BoardError, IllegalMove, NotationError
from freecell.formats.dialects import Dialect, meanings, opening, settle
from freecell.formats.solution_text import MAX_MOVES, Script, Step, read_script
from freecell.rules import check_position
from freecell.text.faults import Faults
from freecell.text.source import MAX_SOLUTION_SIZE, tidy

#: How many moves the uncounted dialect may take back and read another way.
_RETRIES = 20_000
_RARE = (Dialect.PLAY, Dialect.UNCOUNTED)


@dataclass(frozen=True)
class Replay:
    """What came of playing a written solution."""

    result: Literal["won", "unfinished", "illegal"]
    #: The legal moves read before the end or the first illegal one.
    played: int
    #: The reading that was used.
    dialect: str
    #: Where the replay stopped.
    position: Position
    #: The illegal move's number, and why it is illegal.
    error: str | None = None
    #: How many different cells held a card.
    cells_used: int = 0
    #: What else the reader should know, such as moves left over after the win.
    notes: tuple[str, ...] = ()


def verify(
    rules: RuleTables,
    position: Position,
    solution: str | Iterable[Move],
    *,
    dialect: str = "auto",
    name: str = "solution",
) -> Replay:
    """Replay a solution. Raises `NotationError` if it cannot be read.

    The dialect "auto" takes the first reading that wins, or else the one that gets furthest.
    `Move` values, such as `solve` gives, leave nothing unsaid: "auto" reads them as "explicit".
    """
    if dialect not in list(Dialect):
        raise NotationError(f"dialect is {listing(Dialect)}, not {dialect!r}")
    check_position(rules, position)
    faults = Faults(name, NotationError)
    if not isinstance(solution, str):
        reading = Dialect.EXPLICIT if dialect == Dialect.AUTO else Dialect(dialect)
        return _replay(rules, position, _steps_of(solution, faults), reading)
    text = tidy(solution, name, NotationError, limit=MAX_SOLUTION_SIZE)
    script = read_script(text, rules.columns, faults)
    if script.boards:
        script.steps = _steps_between(script.boards, rules, position, faults)
    if not script.steps and not position.won:
        if script.skipped:
            line, words = script.skipped[0]
            raise faults.fatal(f"'{clip(words)}' is not a move, and no line holds moves", line)
        if not text.lstrip().startswith("#"):  # a game may be exported before its first move
            raise faults.fatal("it holds no moves" if text.strip() else "it is empty")
    failures = []
    for reading in _readings(script) if dialect == Dialect.AUTO else [Dialect(dialect)]:
        replay = _replay(rules, position, script.steps, reading)
        if replay.result != "won":
            failures.append(replay)
        elif not (replay.notes and reading in _RARE and failures):
            return replay  # a rare dialect must account for every move, or it wins by luck
    for line, word in script.strays:
        faults.add(f"'{clip(word)}' is not a move", line)
    faults.check()
    replay = max(failures, key=_plausibility)
    skipped = (
        f"line {n} was skipped as a remark: {clip(words)}" for n, words in script.skipped[:5]
    )
    return replace(replay, notes=tuple(skipped))


def _steps_of(moves: Iterable[Move], faults: Faults) -> list[Step]:
    advice = "give text, or Move values such as solve(...).moves"
    if isinstance(moves, bytes) or not isinstance(moves, Iterable):
        raise faults.fatal(f"{clip(repr(moves))} is not a solution; {advice}")
    steps: list[Step] = []
    for number, move in enumerate(moves, 1):
        if not isinstance(move, Move):
            raise faults.fatal(f"item {number}, {clip(repr(move))}, is not a Move; {advice}")
        if number > MAX_MOVES:
            raise faults.fatal(f"too many moves; the limit is {MAX_MOVES:,}")
        written = Written(move.source, move.target, move.count)
        steps.append(Step(written, str(move), number, move.card))
    return steps


def _readings(script: Script) -> list[Dialect]:
    """The dialects in which the script could be written, the likeliest first."""
    readings = [Dialect.EXPLICIT]
    if not script.by_solver:
        readings += [Dialect.CATALOGUE, Dialect.PLAY]
    if all(step.move.cards is None for step in script.steps):
        readings.append(Dialect.UNCOUNTED)
    return readings


def _plausibility(failure: Replay) -> int:
    """How far a reading got. A rare dialect must do better than outlast the others by chance."""
    return failure.played - (3 if failure.dialect in _RARE and failure.error else 0)


def _replay(rules: RuleTables, start: Position, steps: list[Step], dialect: Dialect) -> Replay:
    """Play the steps, going back to try another count wherever the dialect leaves one open."""
    waiting = [(0, opening(rules, start, dialect))]
    tried: set[tuple[int, Position]] = set()
    best: Replay | None = None
    while waiting and len(tried) <= len(steps) + _RETRIES:
        played, position = state = waiting.pop()
        if state in tried:
            continue
        tried.add(state)
        if position.won:
            best = Replay("won", played, dialect.value, position, notes=_surplus(steps, played))
            break
        if played == len(steps):
            end = Replay("unfinished", played, dialect.value, position)
        else:
            try:
                moves = meanings(rules, position, steps[played].move, dialect)
                if (card := steps[played].card) and card != moves[0].card:
                    raise IllegalMove(f"it is a move of {card}, but would move {moves[0].card}")
            except IllegalMove as refusal:
                error = f"move {played + 1} ({steps[played].text}): {refusal}"
                end = Replay("illegal", played, dialect.value, position, error)
            else:
                after = (apply_unchecked(rules, position, move) for move in reversed(moves))
                waiting += ((played + 1, settle(rules, each, dialect)) for each in after)
                continue
        best = end if best is None or end.played > best.played else best
    assert best is not None
    used = {name for name, card in zip(CELL_NAMES, start.cells, strict=False) if card}
    used |= {step.move.target for step in steps[: best.played]} & set(CELL_NAMES)
    return replace(best, cells_used=len(used))


def _surplus(steps: list[Step], played: int) -> tuple[str, ...]:
    if not (left := steps[played:]):
        return ()
    moves = clip(" ".join(step.text for step in left))
    unplayed = f"{plural(len(left), 'surplus move')} {'were' if left[1:] else 'was'} not played"
    return (f"the game is won before move {played + 1}; {unplayed}: {moves}",)


def _steps_between(
    boards: list[tuple[int, str]], rules: RuleTables, start: Position, faults: Faults
) -> list[Step]:
    """The moves that lead from each of fc-solve's boards to the next."""
    from freecell.formats.boards.reader import parse_board

    if len(boards) > MAX_MOVES:
        raise faults.fatal(f"too many moves; the limit is {MAX_MOVES:,}")
    positions = []
    for line, text in boards:
        try:
            positions.append((line, parse_board(text, rules, name="the board that starts here")))
        except BoardError as error:
            raise faults.fatal(error.faults[0], line) from error
    if positions[0][1] != start:
        raise faults.fatal("its first board is not the position to be solved", boards[0][0])
    places = (*COLUMN_NAMES[: rules.columns], *CELL_NAMES[: rules.cells])
    steps = []
    for (_, before), (line, after) in pairwise(positions):
        growth = {at: len(cards_at(after, at)) - len(cards_at(before, at)) for at in places}
        sources = [at for at in places if growth[at] < 0]
        targets = [at for at in places if growth[at] > 0] or [HOME]
        if len(sources) != 1 or len(targets) != 1:
            raise faults.fatal("no one move leads to this board; run fc-solve with -m", line)
        move = Written(sources[0], targets[0], -growth[sources[0]])
        steps.append(Step(move, f"{move.source}-{move.target}v{move.cards:x}", line))
    return steps
