import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from threading import Timer
from typing import TYPE_CHECKING, Annotated, Any

import typer

import freecell
from freecell import NotationError, Review, Rules
from freecell.formats.boards.json_form import to_data
from freecell.formats.solutions.dialects import parse_dialect
from freecell.solver.solving import TIME_LIMIT
from freecell.text.source import MAX_SOLUTION_SIZE, read_text, source_name
from freecell_cli import output
from freecell_cli.advice_words import review_lines
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError, await_input, only_one
from freecell_cli.rule_options import RuleOptions
from freecell_cli.shell import command_line
from freecell_cli.start_options import StartOptions

if TYPE_CHECKING:
    from freecell.saves import SavedGame

app = command_app()

_STATUS = {"won": 0, "winnable": 0, "lost": 1, "undecided": 3}


@app.command(epilog=examples("review", "review --game 12", "review 617 --moves game.txt"))
@grouped
def review(
    start: StartOptions,
    options: RuleOptions,
    moves: Annotated[
        str | None, typer.Option(metavar="FILE", help="The moves made; - is standard input.")
    ] = None,
    dialect: Annotated[
        str | None, typer.Option(metavar="NAME", help="How to read the moves; see verify --help.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", metavar="N", help="A saved game; see stats --games.")
    ] = None,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Stop searching after this long.")
    ] = TIME_LIMIT,
    as_json: JsonOption = False,
) -> None:
    """Say where a game went wrong, or how much shorter it could be.

    With no deal and no --game, review the last game played under the rules that you name.
    """
    if number is not None and (start.words or moves is not None):
        raise UsageError("--game is a saved game, so it cannot go with a deal, --board or --moves")
    if moves is None and (start.words or dialect):
        raise UsageError("give the moves with --moves FILE, or name a saved game with --game N")
    with redirect_stdout(sys.stderr):
        if moves is None:
            saved = _saved_game(number, options)
            game = saved.replay(options.registry)
            rules, heading = game.rules, f"Game {saved.id}: {saved.label}"
            options.report_unused_plugins([rules])
            with _saying_if_slow():
                found = freecell.review(game, time_limit=time_limit)
            resume = command_line(
                "play", "--resume", saved.id, *RuleOptions(plugins=options.plugins).words
            )
            way_back = f"To play on from here, run {resume} and rewind (z)."
        else:
            rules = options.load()
            heading = f"{rules.title}, {start.label}"
            found = _review_file(rules, start, moves, dialect or "auto", time_limit)
            play = command_line("play", "--board", "-", *options.words)
            way_back = f"To play on from here, paste this board into {play}"
    if as_json:
        output.say_json(_as_json(found))
    else:
        lines = [output.one_line(heading), "", *review_lines(found)]
        if found.position:
            lines += ["", freecell.format_board(found.position, rules=rules), "", way_back]
        output.say("\n".join(lines))
    if found.replay:
        output.note(f"The moves were read in the {found.replay.dialect} dialect.")
        for note in found.replay.notes:
            output.warn(note)
    if not found.settled:
        output.note("More time may settle it: raise --time-limit.")
    raise typer.Exit(_STATUS[found.result])


def _saved_game(number: int | None, options: RuleOptions) -> "SavedGame":
    """The rule options pick the last game of theirs; a game given by number must agree."""
    from freecell.saves import SaveFile
    from freecell.saves.settings import custom_settings, rules_label

    file, exact = SaveFile(), options.settings or options.configs
    if not (exact or options.variants):
        return file.game(number)
    named = only_one("--variant", options.variants)
    if number is not None and not (named or options.config.variant):
        named = file.game(number).variant
    rules = options.load_one(named)
    custom = custom_settings(options.registry, rules)
    for saved in file.games(rules.name) if number is None else [file.game(number)]:
        if saved.variant == rules.name and (saved.custom == custom or not exact):
            return saved
    if number is None:
        raise UsageError(f"no game of {rules_label(rules.title, custom)} has been played yet")
    raise UsageError(f"saved game {number} is {saved.label}, and keeps its own rules")


def _review_file(
    rules: Rules, start: StartOptions, file: str, dialect: str, time_limit: float
) -> Review:
    parse_dialect(dialect)  # before waiting for standard input
    position = start.position(rules)
    await_input(file, "moves")
    text = read_text(file, NotationError, limit=MAX_SOLUTION_SIZE)
    with _saying_if_slow():
        return freecell.review_moves(
            rules, position, text, dialect=dialect, name=source_name(file), time_limit=time_limit
        )


@contextmanager
def _saying_if_slow() -> Iterator[None]:
    timer = Timer(2.0, output.note, ["Still searching (Ctrl+C stops)..."])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _as_json(found: Review) -> dict[str, Any]:
    return {
        "result": found.result,
        "moves": found.moves,
        "losing_move": found.losing_move,
        "instead": found.instead and str(found.instead),
        "shortest_found": found.shortest_found,
        "mistake": found.mistake and str(found.mistake),
        "position": found.position and to_data(found.position),
        "lost_from_start": found.lost_from_start,
    }
