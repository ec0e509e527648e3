"""A small chart, in plain text, of where a game's moves were wasted."""

from collections.abc import Sequence
from math import ceil

from freecell.analysis.steps import ReviewStep

_MOST_ROWS = 4
#: Characters between two numbers under the axis.
_NUMBER_SPACING = 10
#: What the axis shows for the marks that have no bar, and the words for it. The first wins a place.
_SIGNS = {"losing": ("X", "lost the game"), "unknown": ("?", "not judged"), "lost": (".", "lost")}


def waste_chart(steps: Sequence[ReviewStep], width: int, ascii_only: bool) -> str:
    """Bars over an axis of the moves. Where `width` is too small, a bar sums several moves."""
    if not steps:
        return ""
    margin = len(str(sum(step.waste for step in steps)))
    moves_a_bar = ceil(len(steps) / max(width - margin - 2, 1))
    groups = [steps[start : start + moves_a_bar] for start in range(0, len(steps), moves_a_bar)]
    wastes = [sum(step.waste for step in group) for group in groups]
    block, side, corner, rule = "#|+-" if ascii_only else "█│└─"

    lines = ["Moves wasted" if moves_a_bar == 1 else f"Moves wasted in each {moves_a_bar}"]
    moves_a_row = max(ceil(max(wastes) / _MOST_ROWS), 1)
    for floor in reversed(range(0, max(wastes), moves_a_row)):
        bars = "".join(block if waste > floor else " " for waste in wastes)
        lines.append(f"{floor + 1:>{margin}} {side}{bars}")
    axis = "".join(_sign(group) or rule for group in groups)
    lines.append(f"{'':>{margin}} {corner}{axis}")
    lines.append(f"{'':>{margin}}  {_move_numbers(groups)}")
    legend = [f"{sign} {words}" for sign, words in _SIGNS.values() if sign in axis]
    if legend:
        lines.append(", ".join(legend))
    return "\n".join(line.rstrip() for line in lines)


def _sign(group: Sequence[ReviewStep]) -> str | None:
    for mark, (sign, _) in _SIGNS.items():
        if any(step.mark == mark for step in group):
            return sign
    return None


def _move_numbers(groups: Sequence[Sequence[ReviewStep]]) -> str:
    """The number of the first move of every tenth bar, each beginning under its bar."""
    text = ""
    for place in range(0, len(groups), _NUMBER_SPACING):
        number = str(groups[place][0].number)
        if place + len(number) <= len(groups):
            text = text.ljust(place) + number
    return text
