"""`freecell.verify`: reading a solution, choosing its dialect, and saying what came of it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from freecell.engine.moves import Move
from freecell.engine.notation import Written
from freecell.engine.position import CELL_NAMES, Position
from freecell.errors import NotationError
from freecell.formats.solutions.dialects import (
    COMMON,
    DIALECTS,
    EXPLICIT,
    Bare,
    Dialect,
    parse_dialect,
)
from freecell.formats.solutions.playback import Playback, play_steps
from freecell.formats.solutions.reader import read_script
from freecell.formats.solutions.script import Script, Step
from freecell.public import public
from freecell.rules import Rules, check_position
from freecell.text.faults import Faults
from freecell.text.source import MAX_SOLUTION_SIZE, read_text, source_name, tidy
from freecell.wording import clip, plural

#: By how many moves a rare dialect must outlast the others for its failure to be the one reported.
_RARE_DIALECT_LEAD = 3
_MOST_SKIPPED_LINES_NOTED = 5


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
    #: The written moves that were made. Those that the dialect makes unwritten are not among them.
    moves: tuple[Move, ...] = field(default=(), repr=False, compare=False)
    #: `positions[n]` is the position once `n` of `moves` are made, and the unwritten ones too.
    positions: tuple[Position, ...] = field(default=(), repr=False, compare=False)


def verify(
    rules: Rules,
    position: Position,
    solution: str | os.PathLike[str] | Iterable[Move],
    *,
    dialect: str = "auto",
    name: str | None = None,
) -> Replay:
    """Replay a solution: its text, the `Path` of its file, or `Move` values such as `solve` gives.

    The dialect "auto" takes the first reading that wins, or else the one that gets furthest. It
    reads `Move` values as "explicit". `name` is what messages call the solution. Raises
    `NotationError` if the solution cannot be read.
    """
    named_dialect = parse_dialect(dialect)
    start = check_position(rules, position)
    if isinstance(solution, os.PathLike):
        name = name or source_name(solution)
        solution = read_text(solution, NotationError, limit=MAX_SOLUTION_SIZE)
    faults = Faults(name or "solution", NotationError)

    if isinstance(solution, str):
        text = tidy(solution, faults.name, NotationError, limit=MAX_SOLUTION_SIZE)
        script = read_script(text, rules, start, faults)
        dialects = _possible_dialects(script)
    else:
        script = _script_of_moves(solution, rules, faults)
        dialects = [EXPLICIT]

    playback = _best_playback(rules, start, script, [named_dialect] if named_dialect else dialects)
    if not playback.won:
        for line, word in script.lone_words:
            faults.add(f"'{clip(word)}' is not a move", line)
        faults.check()
    return Replay(
        result=_result(playback),
        played=playback.played,
        dialect=str(playback.dialect),
        position=playback.positions[-1],
        error=playback.error,
        cells_used=_cells_used(start, playback.moves),
        notes=_notes(script, playback),
        moves=playback.moves,
        positions=playback.positions,
    )


def _script_of_moves(moves: Iterable[Move], rules: Rules, faults: Faults) -> Script:
    advice = "give text, or Move values such as solve(...).moves"
    if isinstance(moves, bytes) or not isinstance(moves, Iterable):
        raise faults.fatal(f"{clip(repr(moves))} is not a solution; {advice}")
    script = Script(rules, faults)
    for number, move in enumerate(moves, 1):
        if not isinstance(move, Move):
            raise faults.fatal(f"item {number}, {clip(repr(move))}, is not a Move; {advice}")
        written = Written(move.source, move.target, move.count)
        script.add(Step(written, str(move), number, move.card))
    return script


def _possible_dialects(script: Script) -> list[Dialect]:
    """The dialects in which the script could be written, the likeliest first."""
    has_counts = any(
        isinstance(step.move, Written) and step.move.cards is not None for step in script.steps
    )
    lengths = set(Bare)
    if has_counts:  # whoever writes counts does not leave them to be worked out
        lengths.discard(Bare.ANY)
    if script.autoplay is not None:  # a solver wrote it, and solvers have no habits about runs
        lengths -= {Bare.CELLS, Bare.LONGEST}
    return [
        dialect
        for dialect in DIALECTS
        if dialect.bare in lengths and script.autoplay in (None, dialect.autoplay)
    ]


def _best_playback(
    rules: Rules, start: Position, script: Script, dialects: list[Dialect]
) -> Playback:
    """The first playback that wins, or else the one that gets furthest.

    Among so many dialects a rare one may do well by luck. So its win counts only if it used every
    move, and its failure only if it got well past the others.
    """
    best = None
    best_reach = 0
    finished_autoplays = set()
    for dialect in dialects:
        if dialect.autoplay in finished_autoplays:
            continue
        playback = play_steps(rules, start, script.steps, dialect)
        if not playback.chose_a_length:  # then every dialect with this auto-play fares alike
            finished_autoplays.add(dialect.autoplay)
        is_rare = best is not None and dialect not in COMMON
        if playback.won:
            if not is_rare or playback.played == len(script.steps):
                return playback
            continue
        reach = playback.played
        if is_rare and playback.error:
            reach -= _RARE_DIALECT_LEAD
        if best is None or reach > best_reach:
            best, best_reach = playback, reach
    assert best is not None  # the first dialect is never rare, so it either won or is here
    return best


def _result(playback: Playback) -> Literal["won", "unfinished", "illegal"]:
    if playback.won:
        return "won"
    return "illegal" if playback.error else "unfinished"


def _cells_used(start: Position, moves: Iterable[Move]) -> int:
    used = {name for name, card in zip(CELL_NAMES, start.cells, strict=False) if card}
    used.update(move.target for move in moves if move.target in CELL_NAMES)
    return len(used)


def _notes(script: Script, playback: Playback) -> tuple[str, ...]:
    notes = list(script.notes)
    surplus = script.steps[playback.played :]
    if not playback.won:
        for line, text in script.skipped[:_MOST_SKIPPED_LINES_NOTED]:
            notes.append(f"line {line} was skipped as a remark: {clip(text)}")
    elif surplus:
        count = plural(len(surplus), "surplus move")
        verb = "was" if len(surplus) == 1 else "were"
        moves = clip(" ".join(step.text for step in surplus))
        won_before = f"the game is won before move {playback.played + 1}"
        notes.append(f"{won_before}; {count} {verb} not played: {moves}")
    return tuple(notes)
