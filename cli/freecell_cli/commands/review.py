import sys
from contextlib import redirect_stdout
from typing import Annotated, Any

import typer

import freecell
from freecell import Game, Review
from freecell.solver.solving import TIME_LIMIT
from freecell_cli import output
from freecell_cli.advice_words import review_lines
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, RuleOptions

app = command_app()

_STATUS = {"won": 0, "winnable": 0, "lost": 1, "undecided": 3}


@app.command(epilog=examples("review", "review --game 12"))
@grouped
def review(
    options: RuleOptions,
    number: Annotated[
        int | None, typer.Option("--game", metavar="N", help="A saved game; see stats --games.")
    ] = None,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Stop searching after this long.")
    ] = TIME_LIMIT,
    as_json: JsonOption = False,
) -> None:
    """Say where a game went wrong, or how much shorter it could be."""
    with redirect_stdout(sys.stderr):
        game, heading = _saved_game(number, options)
        found = freecell.review(game, time_limit=time_limit)
    if as_json:
        output.say_json(_as_json(found))
    else:
        output.say("\n".join([output.one_line(heading), "", *review_lines(found)]))
    raise typer.Exit(_STATUS[found.result])


def _saved_game(number: int | None, options: RuleOptions) -> tuple[Game, str]:
    from freecell.saves import SaveFile

    saved = SaveFile().game(number)
    return saved.replay(options.registry), f"Game {saved.id}: {saved.label}"


def _as_json(found: Review) -> dict[str, Any]:
    plain = ("result", "moves", "losing_move", "shortest_found", "lost_from_start")
    return {key: getattr(found, key) for key in plain} | {
        "instead": found.instead and str(found.instead)
    }
