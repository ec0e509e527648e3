"""`freecell deal`: print a position."""

from typing import Annotated

import typer

from freecell import BOARD_FORMATS, format_board
from freecell.wording import listing
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions

app = command_app()

FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help=f"How to write it: {listing(BOARD_FORMATS)}. The default is screen.",
        autocompletion=lambda: list(BOARD_FORMATS),
    ),
]


@app.command(
    epilog=examples(
        "deal 617", "deal 1 -v seahaven --format fc-solve", "deal --board game.txt --json"
    )
)
@grouped
def deal(
    start: StartOptions,
    options: RuleOptions,
    form: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a deal's opening position, or convert a board."""
    if form is None:
        form = "json" if as_json else "screen"
    elif form not in BOARD_FORMATS:
        raise UsageError(f"--format is {listing(BOARD_FORMATS)}, not '{form}'")
    elif as_json and form != "json":
        raise UsageError(f"--json and --format {form} disagree; give one")
    rules = options.load()
    board = format_board(start.position(rules), form, rules=rules)
    if form == "screen" and start.number:
        board = f"{rules.title}, {start.label}\n\n{board}"
    output.say(board)
