"""What `freecell solve` prints, as text or as JSON. Both give the moves twice."""

import re
from itertools import zip_longest

from freecell.engine.autoplay import Autoplay
from freecell.engine.notation import Written
from freecell.formats.solutions.move_list import read_list
from freecell.formats.solutions.script import Lines, Script, Step
from freecell.text.json_text import load_json

_DESCRIBED_MOVE = re.compile(
    r"\s*+\d{1,6}[.):]\s++[\w-]++\s++\S{2,3} .{0,700}?\bfrom (?:column|cell) "
)
_NUMBERED_MOVE = re.compile(r"\s*+\d{1,6}[.):]\s++(\S++)")
#: The line that stands for the last moves, where they only send cards home.
_FOLDED_MOVES = re.compile(r"\s*+Moves \d++ to \d++ send ")
_HOW_TO_PLAY = re.compile(r"\s*+To play the moves: .*--autoplay (safe|aces|off)")


def read_how_to_play(script: Script, lines: Lines) -> Lines:
    """Take the auto-play from the line on how to play the moves, and return the lines above it."""
    for index, (_, line) in enumerate(lines):
        match = _HOW_TO_PLAY.match(line)
        if match:
            script.autoplay = Autoplay(match[1])
            return lines[:index]
    return lines


def needs_no_moves(text: str) -> bool:
    """Whether it says that auto-play alone wins."""
    return ": solved in 0 moves" in text or '"verdict": "solved"' in text


def is_text(lines: Lines) -> bool:
    """Whether any line describes moves as `solve` does."""
    return any(_DESCRIBED_MOVE.match(line) or _FOLDED_MOVES.match(line) for _, line in lines)


def read_text(script: Script, lines: Lines) -> None:
    """Add the moves of `solve`'s text to the script."""
    if script.autoplay is None and any(" solved in " in line for _, line in lines[:5]):
        script.autoplay = Autoplay.OFF
    for index, (number, line) in enumerate(lines):
        if line.strip().lower().startswith("notation:"):
            notation = [(number, line.partition(":")[2]), *lines[index + 1 :]]
            is_folded = any(_FOLDED_MOVES.match(line) for _, line in lines)
            _read_notation_too(script, notation, is_folded)
            return
        match = _NUMBERED_MOVE.match(line)
        if match:
            script.add_word(match[1], number)


def read_json(script: Script, text: str) -> None:
    """Add the moves of `solve`'s JSON to the script. Its list of moves will also do by itself."""
    data, line_of = load_json(text, script.faults)
    if isinstance(data, list):
        script.autoplay = Autoplay.OFF
        data = {"moves": data}
    elif "verdict" in data:
        named = data.get("autoplay")
        script.autoplay = Autoplay(named) if named in list(Autoplay) else Autoplay.OFF

    notation, moves = data.get("notation"), data.get("moves")
    if isinstance(moves, str):
        notation, moves = notation or moves, None
    if not notation and not moves and data.get("verdict", "solved") != "solved":
        raise script.faults.fatal("it holds no moves: the solver found no solution")
    if not isinstance(notation, str) and not isinstance(moves, list):
        raise script.faults.fatal('it is not a solution: JSON needs the key "notation" or "moves"')

    if isinstance(moves, list):
        for index, move in enumerate(moves):
            line = line_of.get(("moves", index)) or line_of.get((index,), 1)
            script.add_word(_as_notation(move), line)
    if isinstance(notation, str):
        _read_notation_too(script, [(line_of.get(("notation",), 1), notation)], is_folded=False)


def _as_notation(move: object) -> str:
    if not isinstance(move, dict) or not {"from", "to"} <= move.keys():
        return str(move)
    count = move.get("count")
    return f"{move['from']}-{move['to']}" + (f"v{count:x}" if isinstance(count, int) else "")


def _read_notation_too(script: Script, notation: Lines, is_folded: bool) -> None:
    """Read the second list of the moves, and raise `NotationError` unless it agrees with the first.

    Otherwise a file whose one list was edited would pass on the other. A folded list stops early.
    """
    described, script.steps = script.steps, []
    read_list(script, notation)
    if not script.steps:
        script.steps = described
    elif described:
        listed = script.steps[: len(described)] if is_folded else script.steps
        for number, (one, other) in enumerate(zip_longest(described, listed), 1):
            if not _agree(one, other):
                problem = f"the notation and the list of moves disagree at move {number}"
                line = (other or listed[-1]).line
                raise script.faults.fatal(f"{problem}; keep one of them", line)


def _agree(one: Step | None, other: Step | None) -> bool:
    """Whether they are the same move, though one of them may leave out its count."""
    if not (one and other and isinstance(one.move, Written) and isinstance(other.move, Written)):
        return False
    same_places = (one.move.source, one.move.target) == (other.move.source, other.move.target)
    counts = (one.move.cards, other.move.cards)
    return same_places and (None in counts or counts[0] == counts[1])
