"""`freecell review`: where a saved game, or one that is written down, went wrong."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event, Timer
from typing import Annotated, Any

import typer

import freecell
from freecell import Review, ReviewStep
from freecell.saves import SavedGame, SavedRules, SaveError, SaveFile
from freecell.wording import describe_move
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError, await_input, only_one
from freecell_cli.progress import StatusLine
from freecell_cli.rule_options import RuleOptions
from freecell_cli.shell import command_line
from freecell_cli.start_options import StartOptions

app = command_app()

_EXIT_STATUS = {"won": 0, "winnable": 0, "lost": 1, "undecided": 3}
_INTERRUPTED = 130
#: After so many seconds with no progress to show, the command says that it is still at work.
_SLOW_SECONDS = 3.0


@app.command(
    epilog=examples("review", "review --game 12 --steps", "review 617 --moves game.txt"),
)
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
    steps: Annotated[
        bool, typer.Option("--steps", help="Mark each move as best, wasteful or losing.")
    ] = False,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Stop searching after this long.")
    ] = freecell.TIME_LIMIT,
    as_json: JsonOption = False,
) -> None:
    """Say where a game went wrong, or how much shorter it could be.

    With no deal and no --game, review the last game played under the rules that you name.
    """
    if number is not None and (start.words or moves is not None):
        raise UsageError("--game is a saved game, so it cannot go with a deal, --board or --moves")
    if moves is None and (start.words or dialect):
        raise UsageError("give the moves with --moves FILE, or name a saved game with --game N")

    stop = Event()
    if moves is None:
        file = SaveFile()
        saved = _chosen_game(file, number, options)
        game = saved.replay(options.registry)
        rules = game.rules
        options.report_unused_plugins([rules])
        with _showing_progress(stop) as progress:
            found = freecell.review(
                game, steps=steps, time_limit=time_limit, stop=stop, progress=progress
            )
        _note_in_record(file, saved, found)
        heading = f"Game {saved.id}: {saved.label}"
        plugins = RuleOptions(plugins=options.plugins).words
        resume = command_line("play", "--resume", saved.id, *plugins)
        way_back = f"To play on from here, run {resume} and rewind (z)."
    else:
        rules = options.load()
        position = start.position(rules)
        await_input(moves, "moves")
        typing = moves == "-" and output.is_terminal(sys.stdin)
        with _showing_progress(stop, typing) as progress:
            found = freecell.review_moves(
                rules,
                position,
                Path(moves),
                dialect=dialect or "auto",
                steps=steps,
                time_limit=time_limit,
                stop=stop,
                progress=progress,
            )
        heading = f"{rules.title}, {start.label}"
        play = command_line("play", "--board", "-", *options.words)
        way_back = f"To play on from here, paste this board into {play}"

    if as_json:
        output.say_json(_as_json(found, steps))
    else:
        output.say(_as_text(found, rules, heading, way_back))
    if found.replay:
        output.note(f"The moves were read in the {found.replay.dialect} dialect.")
        for note in found.replay.notes:
            output.warn(note)
    if stop.is_set():
        raise typer.Exit(_INTERRUPTED)
    if not found.settled:
        output.note("More time may settle it: raise --time-limit.")
    raise typer.Exit(_EXIT_STATUS[found.result])


@contextmanager
def _showing_progress(stop: Event, typing: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Gives a review's `progress`. Once it marks moves, Ctrl+C sets `stop`, so that they are kept.

    `typing` says that the review may first wait for someone to type the moves.
    """
    status = StatusLine()
    slow_note = Timer(_SLOW_SECONDS, output.note, ["Still searching (Ctrl+C stops)..."])
    with ExitStack() as at_end:

        def show(done: int, total: int) -> None:
            if done == 0:
                slow_note.cancel()
                usual_handler = signal.signal(signal.SIGINT, lambda *_: stop.set())
                at_end.callback(signal.signal, signal.SIGINT, usual_handler)
            status.show(lambda: f"Marking moves: {done} of {total} (Ctrl+C stops)")

        at_end.callback(status.clear)
        at_end.callback(slow_note.cancel)
        if not typing:
            slow_note.start()
        yield show


def _chosen_game(file: SaveFile, number: int | None, options: RuleOptions) -> SavedGame:
    """The game of that number, which the rule options must fit; or else the last that fits."""
    has_settings = bool(options.settings or options.configs)
    name = only_one("--variant", options.variants)
    if not name and not has_settings:
        return file.game(number)
    if number is not None and not name and not options.config.variant:
        options = replace(options, variants=[file.game(number).variant])
    chosen = SavedRules.of(options.load(), options.registry)

    def fits(saved: SavedGame) -> bool:
        return chosen.same_as(saved.rules) if has_settings else saved.variant == chosen.variant

    if number is not None:
        saved = file.game(number)
        if not fits(saved):
            raise UsageError(f"saved game {number} is {saved.label}, and keeps its own rules")
        return saved
    for saved in file.games(chosen.variant):
        if fits(saved):
            return saved
    raise UsageError(f"no game of {chosen.label} has been played yet")


def _note_in_record(file: SaveFile, saved: SavedGame, found: Review) -> None:
    """The review is worth having even if the file cannot be written."""
    try:
        file.check_sound()
        file.note_review(saved, found)
    except SaveError as error:
        output.warn(f"{error}, so your record will not show this review")


def _as_text(found: Review, rules: freecell.Rules, heading: str, way_back: str) -> str:
    paragraphs = [output.one_line(heading)]
    if found.steps:
        paragraphs.append(_steps_table(found.steps))
        paragraphs.append(found.chart(width=79, ascii=output.ascii_only()))
    paragraphs.append(str(found))
    if found.position:
        paragraphs.append(freecell.format_board(found.position, rules=rules))
        paragraphs.append(way_back)
    return "\n\n".join(paragraphs)


def _steps_table(steps: Sequence[ReviewStep]) -> str:
    rows = [["Move", "Played", "Mark", "Better"]]
    for step in steps:
        mark: str = step.mark
        if step.mark == "wasteful":
            mark = f"wastes {step.waste}"
        elif step.mark == "best" and not step.proved:
            mark = "best found"
        better = "(part of a detour)" if step.in_detour else ""
        if step.better:
            better = f"{step.better} ({describe_move(step.position, step.better)})"
        rows.append([str(step.number), str(step.move), mark, better])
    return output.table(rows, "><<<")


def _as_json(found: Review, with_steps: bool) -> dict[str, Any]:
    data = {
        "result": found.result,
        "moves": found.moves,
        "losing_move": found.losing_move,
        "instead": _notation(found.instead),
        "shortest_found": found.shortest_found,
        "lower_bound": found.lower_bound,
        "mistake": _notation(found.mistake),
        "position": freecell.board_data(found.position) if found.position else None,
        "lost_from_start": found.lost_from_start,
        "cut_short": found.cut_short,
    }
    if not with_steps:
        return data
    return data | {"steps": [_step_as_json(step) for step in found.steps]}


def _step_as_json(step: ReviewStep) -> dict[str, Any]:
    return {
        "move": str(step.move),
        "mark": step.mark,
        "waste": step.waste,
        "better": _notation(step.better),
        "proved": step.proved,
    }


def _notation(move: freecell.Move | None) -> str | None:
    return None if move is None else str(move)
