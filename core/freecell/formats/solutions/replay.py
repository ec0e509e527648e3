"""Replaying a written solution."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from freecell.engine.moves import Move, apply_unchecked, run_at
from freecell.engine.notation import Written
from freecell.engine.position import CELL_INDEX, CELL_NAMES, COLUMN_NAMES, Position
from freecell.english import clip, plural
from freecell.errors import IllegalMove, NotationError
from freecell.formats.solutions.card_moves import CardMove, find_moves, is_done
from freecell.formats.solutions.dialects import (
    COMMON,
    DIALECTS,
    EXPLICIT,
    Bare,
    Dialect,
    parse_dialect,
)
from freecell.formats.solutions.reader import read_script
from freecell.formats.solutions.script import Script, Step
from freecell.public import public
from freecell.rules import Rules, check_position
from freecell.text.faults import Faults
from freecell.text.source import MAX_SOLUTION_SIZE, tidy

#: How many moves a replay may take back and read another way.
_RETRIES = 20_000


@public("freecell")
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
    rules: Rules,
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
    named = parse_dialect(dialect)
    position = check_position(rules, position)
    faults = Faults(name, NotationError)
    if not isinstance(solution, str):
        steps = _steps_of(solution, Script(rules, faults))
        return _replay(rules, position, steps, named or EXPLICIT)[0]
    text = tidy(solution, name, NotationError, limit=MAX_SOLUTION_SIZE)
    script = read_script(text, rules, position, faults)
    replay = _best(rules, position, script, [named] if named else _dialects_for(script))
    notes = [*script.notes, *replay.notes]
    if replay.result != "won":
        for line, word in script.strays:
            faults.add(f"'{clip(word)}' is not a move", line)
        faults.check()
        skipped = script.skipped[:5]
        notes += (f"line {n} was skipped as a remark: {clip(words)}" for n, words in skipped)
    return replace(replay, notes=tuple(notes))


def _steps_of(moves: Iterable[Move], script: Script) -> list[Step]:
    advice = "give text, or Move values such as solve(...).moves"
    if isinstance(moves, bytes) or not isinstance(moves, Iterable):
        raise script.faults.fatal(f"{clip(repr(moves))} is not a solution; {advice}")
    for number, move in enumerate(moves, 1):
        if not isinstance(move, Move):
            raise script.faults.fatal(f"item {number}, {clip(repr(move))}, is not a Move; {advice}")
        script.add(
            Step(Written(move.source, move.target, move.count), str(move), number, move.card)
        )
    return script.steps


def _dialects_for(script: Script) -> list[Dialect]:
    """The dialects in which the script could be written, the likeliest first."""
    written = [step.move for step in script.steps if isinstance(step.move, Written)]
    if any(move.cards is not None for move in written):
        bare = {Bare.ONE} if script.autoplay else {Bare.ONE, Bare.CELLS, Bare.LONGEST}
    else:
        bare = {Bare.ONE, Bare.ANY} if script.autoplay else set(Bare)
    return [
        dialect
        for dialect in DIALECTS
        if dialect.bare in bare and script.autoplay in (None, dialect.autoplay)
    ]


def _best(rules: Rules, start: Position, script: Script, dialects: list[Dialect]) -> Replay:
    """The first replay that wins, or else the one that gets furthest.

    A rare dialect must account for every move, or it wins by luck. To be the one whose failure is
    reported, it must do better than outlast the others by chance.
    """
    failures: list[tuple[int, Replay]] = []
    settled = set()  # the auto-plays with which every length of a bare move fares alike
    for dialect in dialects:
        if dialect.autoplay in settled:
            continue
        replay, chose = _replay(rules, start, script.steps, dialect)
        if not chose:
            settled.add(dialect.autoplay)
        rare = dialect not in COMMON and bool(failures)
        if replay.result != "won":
            failures.append((replay.played - (3 if rare and replay.error else 0), replay))
        elif not (rare and replay.notes):
            return replay
    return max(failures, key=lambda failure: failure[0])[1]


def _replay(
    rules: Rules, start: Position, steps: list[Step], dialect: Dialect
) -> tuple[Replay, bool]:
    """Play the steps, going back to try another meaning wherever a step has several.

    Also says whether a move without a count met a run, so that its length was the dialect's choice.
    """
    held = frozenset(name for name, card in zip(CELL_NAMES, start.cells, strict=False) if card)
    waiting = [(0, dialect.opening(rules, start), held)]
    tried: set[tuple[int, Position]] = set()
    ends: list[Replay] = []
    chose = False
    while waiting and (not ends or len(tried) <= len(steps) + _RETRIES):
        played, position, cells = waiting.pop()
        if waiting or tried:  # until the way forks, no position can come twice
            if (played, position) in tried:
                continue
            tried.add((played, position))
        error = None
        if played < len(steps) and not position.won:
            step = steps[played]
            chose = chose or _is_bare_run(rules, position, step)
            try:
                moves = _meanings(rules, position, step, dialect)
            except IllegalMove as refusal:
                error = f"move {played + 1} ({step.text}): {refusal}"
            else:
                waiting += [] if moves else [(played + 1, position, cells)]
                for move in reversed(moves):
                    after = dialect.settle(rules, apply_unchecked(rules, position, move))
                    waiting.append((played + 1, after, cells | {move.target} & CELL_INDEX.keys()))
                continue
        end = Replay(
            "illegal" if error else "unfinished", played, str(dialect), position, error, len(cells)
        )
        if position.won:
            return replace(end, result="won", notes=_surplus(steps, played)), chose
        ends.append(end)
    return max(ends, key=lambda end: end.played), chose


def _is_bare_run(rules: Rules, position: Position, step: Step) -> bool:
    if isinstance(step.move, CardMove) or step.move.cards or not step.move.target.isdigit():
        return False
    source = step.move.source
    return source in COLUMN_NAMES[: rules.columns] and len(run_at(rules, position, source)) > 1


def _meanings(rules: Rules, position: Position, step: Step, dialect: Dialect) -> list[Move]:
    """The moves that a step may be. There are none if auto-play has made it already."""
    if isinstance(step.move, CardMove):
        if dialect.autoplay != EXPLICIT.autoplay and is_done(position, step.move):
            return []
        return find_moves(rules, position, step.move)
    moves = dialect.meanings(rules, position, step.move)
    if step.card and step.card != moves[0].card:
        raise IllegalMove(f"it is a move of {step.card}, but would move {moves[0].card}")
    return moves


def _surplus(steps: list[Step], played: int) -> tuple[str, ...]:
    if not (left := steps[played:]):
        return ()
    moves = clip(" ".join(step.text for step in left))
    unplayed = f"{plural(len(left), 'surplus move')} {'were' if left[1:] else 'was'} not played"
    return (f"the game is won before move {played + 1}; {unplayed}: {moves}",)
