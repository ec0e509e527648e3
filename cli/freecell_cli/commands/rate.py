import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Annotated

import typer

import freecell
from freecell import Verdict
from freecell.solver.solving import MEMORY_LIMIT, TIME_LIMIT
from freecell_cli import output
from freecell_cli.advice_words import rating_lines
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption
from freecell_cli.progress import search_progress
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions

app = command_app()

_STATUS = {Verdict.SOLVED: 0, Verdict.UNSOLVABLE: 1, Verdict.UNDECIDED: 3}


@app.command(epilog=examples("rate 617", "rate 1 -v bakers", "rate --board game.txt --json"))
@grouped
def rate(
    start: StartOptions,
    options: RuleOptions,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Stop searching after this long.")
    ] = TIME_LIMIT,
    memory_limit: Annotated[
        int, typer.Option(metavar="MB", help="Stop when a search holds this much.")
    ] = MEMORY_LIMIT,
    as_json: JsonOption = False,
) -> None:
    """Say how hard a position is, and the fewest cells that win it."""
    rules = options.load()
    position = start.position(rules)
    with search_progress() as progress, redirect_stdout(sys.stderr):
        rating = freecell.rate(
            rules, position, time_limit=time_limit, memory_limit=memory_limit, progress=progress
        )
    if as_json:
        output.say_json(asdict(rating))
    else:
        heading = output.one_line(f"{rules.title}, {start.label}")
        output.say("\n".join([heading, "", *rating_lines(rating)]))
    if rating.limit in ("time", "memory"):
        output.note(
            f"The search reached its {rating.limit} limit; raise it with --{rating.limit}-limit."
        )
    raise typer.Exit(_STATUS[rating.verdict])
