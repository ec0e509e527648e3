"""Finding the moves in a solution, whoever wrote it."""

import re

from freecell.engine.notation import Written
from freecell.engine.position import CELL_INDEX, HOME, Position, is_home
from freecell.formats.solutions import fc_solve_output, own_output
from freecell.formats.solutions.move_list import read_list
from freecell.formats.solutions.script import HOW_TO_WRITE, Script
from freecell.rules import Rules
from freecell.text.faults import Faults
from freecell.text.source import MAX_SIZE
from freecell.wording import clip

MAX_LINES = 500_000

_JSON_OBJECT = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')


def read_script(text: str, rules: Rules, start: Position, faults: Faults) -> Script:
    """The moves in a text. Raises `NotationError` with every word that is not one."""
    if text.count("\n") > MAX_LINES:
        raise faults.fatal(f"too many lines; the limit is {MAX_LINES:,}")
    script = Script(rules, faults)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    lines = own_output.read_how_to_play(script, lines)
    if len(text) <= MAX_SIZE and _JSON_OBJECT.match(text):
        own_output.read_json(script, text)
    elif fc_solve_output.is_output(text, lines):
        fc_solve_output.read_output(script, lines, rules, start)
    elif own_output.is_text(lines):
        own_output.read_text(script, lines)
    else:
        read_list(script, lines)
        _read_f_as_home(script)
    script.check()

    if script.steps or start.won or own_output.needs_no_moves(text):
        return script
    if script.skipped:
        line, words = script.skipped[0]
        problem = f"'{clip(words)}' is not a move, and no line holds moves"
        raise faults.fatal(f"{problem}; {HOW_TO_WRITE}", line)
    if not text.lstrip().startswith("#"):  # a game may be exported before its first move
        raise faults.fatal("it holds no moves" if text.strip() else "it is empty")
    return script


def _read_f_as_home(script: Script) -> None:
    """Some write F for the foundations. It is no cell if cards only ever go there."""
    moves = [step.move for step in script.steps if isinstance(step.move, Written)]
    if any(is_home(move.target) or move.source == "f" for move in moves):
        return
    sent = sum(move.target == "f" for move in moves)
    has_cell_f = script.rules.cells > CELL_INDEX["f"]
    if sent == 0 or (sent == 1 and (has_cell_f or len(moves) == 1)):
        return
    script.notes.append("f was read as the foundations, which are written h here")
    for index, move in enumerate(moves):
        if move.target == "f":
            script.steps[index] = script.steps[index]._replace(move=move._replace(target=HOME))
