"""What `freecell solve` prints, as text or as JSON. Both give the moves twice."""

import re
from itertools import zip_longest

from freecell.engine.autoplay import Autoplay
from freecell.engine.notation import Written
from freecell.formats.solutions.move_list import Lines, read_list
from freecell.formats.solutions.script import Script, Step
from freecell.text.json_text import load_json

_DESCRIBED = re.compile(
    r"\s*+\d{1,6}[.):]\s++([\w-]++)\s++\S{2,3} .{0,700}?\bfrom (?:column|cell) "
)
_FOLDED = re.compile(r"\s*+Moves \d++ to \d++ send ")
_HOW_TO_PLAY = re.compile(r"\s*+To play the moves: .*--autoplay (safe|aces|off)")


def take_last_line(script: Script, lines: Lines) -> Lines:
    """The lines above the one that says how to play the moves, which names their auto-play."""
    for index, (_, line) in enumerate(lines):
        if match := _HOW_TO_PLAY.match(line):
            script.autoplay = Autoplay(match[1])
            return lines[:index]
    return lines


def needs_no_moves(text: str) -> bool:
    """Whether it says that auto-play alone wins."""
    return ": solved in 0 moves" in text or '"verdict": "solved"' in text


def is_text(lines: Lines) -> bool:
    return any(_DESCRIBED.match(line) or _FOLDED.match(line) for _, line in lines)


def read_text(script: Script, lines: Lines) -> None:
    if any(" solved in " in line for _, line in lines[:5]):
        script.autoplay = script.autoplay or Autoplay.OFF
    folded = any(_FOLDED.match(line) for _, line in lines)
    for index, (number, line) in enumerate(lines):
        if line.strip().lower().startswith("notation:"):
            _compare(script, [(number, line.partition(":")[2]), *lines[index + 1 :]], folded)
            return
        if match := _DESCRIBED.match(line) or re.match(r"\s*+\d{1,6}[.)]\s++(\S++)", line):
            script.add_word(match[1], number)


def read_json(script: Script, text: str) -> None:
    data, lines = load_json(text, script.faults)
    if isinstance(data, list) or "verdict" in data:
        named = data.get("autoplay") if isinstance(data, dict) else None
        script.autoplay = Autoplay(named) if named in list(Autoplay) else Autoplay.OFF
    data = {"moves": data} if isinstance(data, list) else data
    notation, moves = data.get("notation"), data.get("moves")
    if isinstance(moves, str):
        notation, moves = notation or moves, None
    if not notation and not moves and data.get("verdict", "solved") != "solved":
        raise script.faults.fatal("it holds no moves: the solver found no solution")
    if not isinstance(notation, str) and not isinstance(moves, list):
        raise script.faults.fatal('it is not a solution: JSON needs the key "notation" or "moves"')
    for index, move in enumerate(moves if isinstance(moves, list) else ()):
        if isinstance(move, dict) and {"from", "to"} <= set(move):
            count = move.get("count")
            suffix = f"v{count:x}" if isinstance(count, int) else ""
            move = f"{move['from']}-{move['to']}{suffix}"
        script.add_word(str(move), lines.get(("moves", index)) or lines.get((index,), 1))
    if isinstance(notation, str):
        _compare(script, [(lines.get(("notation",), 1), notation)])


def _compare(script: Script, notation: Lines, folded: bool = False) -> None:
    """Checking one of the two lists must not pass the other. A `folded` first one stops early."""
    first, script.steps = script.steps, []
    read_list(script, notation)
    second, script.steps = script.steps, script.steps or first
    second = second[: len(first)] if folded else second
    for number, pair in enumerate(zip_longest(first, second) if first and second else (), 1):
        if not _agree(*pair):
            problem = f"the notation and the list of moves disagree at move {number}"
            raise script.faults.fatal(f"{problem}; keep one of them", (pair[1] or second[-1]).line)


def _agree(one: Step | None, other: Step | None) -> bool:
    moves = [step.move for step in (one, other) if step and isinstance(step.move, Written)]
    counts = {move.cards for move in moves} - {None}
    return len(moves) == 2 and moves[0][:2] == moves[1][:2] and len(counts) < 2
