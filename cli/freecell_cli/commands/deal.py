from typing import Annotated

import typer

from freecell.formats.boards.writer import BoardFormat, format_board
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions

app = command_app()


@app.command(
    epilog=examples(
        "deal 617", "deal 1 -v seahaven --format fc-solve", "deal --board game.txt --json"
    )
)
@grouped
def deal(
    start: StartOptions,
    options: RuleOptions,
    form: Annotated[
        BoardFormat | None, typer.Option("--format", help="How to write it; screen unless named.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Print a deal's opening position, or convert a board."""
    if as_json and form not in (None, BoardFormat.JSON):
        raise UsageError(f"--json and --format {form} disagree; give one")
    form = BoardFormat.JSON if as_json else form or BoardFormat.SCREEN
    rules = options.load()
    board = format_board(start.position(rules), form, rules=rules)
    if form == BoardFormat.SCREEN and start.number:
        board = f"{rules.title}, {start.label}\n\n{board}"
    output.say(board)
