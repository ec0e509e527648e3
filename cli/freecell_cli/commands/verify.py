"""`freecell verify`: replay a solution."""

from pathlib import Path
from typing import Annotated

import typer

import freecell
from freecell import Replay, Rules
from freecell.wording import plural
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, await_input
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions

app = command_app()

_JSON_KEYS = ("result", "played", "dialect", "error", "cells_used", "notes")


@app.command(
    epilog=examples(
        "verify 617 --moves solution.txt",
        "verify 7 --set cells=1 --moves published.txt --dialect catalogue",
        "solve 617 | freecell verify 617 --moves -",
    )
)
@grouped
def verify(
    start: StartOptions,
    options: RuleOptions,
    moves: Annotated[str, typer.Option(metavar="FILE", help="The solution; - is standard input.")],
    dialect: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="How to read the moves: explicit (ours and fc-solve's), catalogue (as published), "
            "play (as typed in a game), uncounted (fc-solve -sn), or a pair of an auto-play and a "
            "bare move's length, such as catalogue+longest. auto tries each.",
        ),
    ] = "auto",
    as_json: JsonOption = False,
) -> None:
    """Replay a solution, and say whether it wins."""
    rules = options.load()
    position = start.position(rules)
    await_input(moves, "moves")
    replay = freecell.verify(rules, position, Path(moves), dialect=dialect)
    if as_json:
        report = {key: getattr(replay, key) for key in _JSON_KEYS}
        output.say_json(report | {"position": freecell.board_data(replay.position)})
    else:
        output.say(_in_words(replay, rules))
    raise typer.Exit(0 if replay.result == "won" else 1)


def _in_words(replay: Replay, rules: Rules) -> str:
    position, moves = replay.position, plural(replay.played, "move")
    if replay.result == "won":
        verdict = f"The solution wins in {moves}, using {plural(replay.cells_used, 'cell')}."
    elif replay.result == "illegal":
        verdict = f"The solution is illegal at {replay.error}."
    else:
        left = sum(map(len, position.columns)) + len(position.cells) - position.free_cells
        verdict = f"The game is unfinished after {moves}, with {plural(left, 'card')} not home."
    lines = [verdict, f"Read in the {replay.dialect} dialect."]
    lines += (f"Note: {note}" for note in replay.notes)
    if replay.result != "won":
        lines += ["", "The board at that point:", "", freecell.format_board(position, rules=rules)]
    return "\n".join(lines)
