"""`freecell solve`: a verdict on one position, and a line that wins it."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event
from typing import Annotated, Any

import typer

import freecell
from freecell import HOME, MEMORY_LIMIT, TIME_LIMIT, Autoplay, Game, Move, SolveResult, Verdict
from freecell.wording import describe_move, labels, plural
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.progress import StatusLine
from freecell_cli.rule_options import RuleOptions
from freecell_cli.shell import command_line
from freecell_cli.start_options import StartOptions

app = command_app()

_EXIT_STATUS = {Verdict.SOLVED: 0, Verdict.UNSOLVABLE: 1, Verdict.UNDECIDED: 3}
_MOVES_IN_A_ROW = 10


@app.command(
    epilog=examples(
        "solve 617",
        "solve 11 --shortest",
        "solve 1 -v bakers --autoplay safe",
        "solve --board game.txt --json",
    )
)
@grouped
def solve(
    start: StartOptions,
    options: RuleOptions,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Give up after this long.")
    ] = TIME_LIMIT,
    memory_limit: Annotated[
        int, typer.Option(metavar="MB", help="Give up when the search holds this much.")
    ] = MEMORY_LIMIT,
    quick: Annotated[
        bool, typer.Option("--quick", help="Print the first solution found, without shortening.")
    ] = False,
    effort: Annotated[
        int, typer.Option(metavar="N", help="Work about N times as long on a shorter solution.")
    ] = 1,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Go on until the solution is proved shortest.")
    ] = False,
    autoplay: Annotated[
        Autoplay, typer.Option(help="Give only the moves that a player makes under this auto-play.")
    ] = Autoplay.OFF,
    boards: Annotated[
        bool, typer.Option("--boards", help="Show the board after each move.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Find a way to win, or prove that there is none."""
    if quick and (shortest or effort != 1):
        other = "--shortest" if shortest else "--effort"
        raise UsageError(f"--quick skips the shortening that {other} lengthens; give one of them")
    rules = options.load()
    position = start.position(rules)
    with _watching(keep_line_on_ctrl_c=shortest) as watcher:
        result = freecell.solve(
            rules,
            position,
            time_limit=time_limit,
            memory_limit=memory_limit,
            shorten=not quick,
            stop=watcher.stop,
            progress=watcher.searching,
            effort=effort,
            autoplay=autoplay,
            shortest=shortest,
            shortening_progress=watcher.shortening,
        )

    summary = _summary(result, time_limit, memory_limit)
    # Opening a game runs auto-play, whose tables may be just what the limit had no room for.
    game = Game(rules, position=position, autoplay=autoplay) if result.moves else None
    if as_json:
        output.say_json(_as_json(result, _moves_as_json(game, result, boards), autoplay))
        if result.limit or result.cut_short_by:
            output.note(summary)
    else:
        output.say(f"{rules.title}, {start.label}: {summary}")
        if game is not None:
            words = _with_boards(game, result.moves) if boards else _in_words(game, result.moves)
            play = command_line(
                "play", *start.words, *options.words, "--autoplay", autoplay, "--new"
            )
            lines = ["", *words, *_in_notation(result.moves), "", f"To play the moves: {play}"]
            output.say("\n".join(lines))
    raise typer.Exit(_EXIT_STATUS[result.verdict])


class _Watcher:
    """Shows whether the solver is searching or shortening, and how far it has come."""

    def __init__(self) -> None:
        self.line = StatusLine()
        self.stop = Event()
        self.is_shortening = False

    def searching(self, positions: int) -> None:
        if not self.is_shortening:
            text = f"Searching: {positions:,} positions in {self.line.elapsed:.0f} s"
            self.line.show(lambda: f"{text} (Ctrl+C stops)")

    def shortening(self, length: int, lower_bound: int) -> None:
        self.is_shortening = True
        text = f"Shortening: {plural(length, 'move')} after {self.line.elapsed:.0f} s"
        self.line.show(lambda: f"{text}; none has fewer than {lower_bound} (Ctrl+C stops)")

    def on_ctrl_c(self, *_signal_and_frame: object) -> None:
        """Once there is a line, end the work and keep that line. Before, end the command."""
        if not self.is_shortening:
            raise KeyboardInterrupt
        self.stop.set()


@contextmanager
def _watching(keep_line_on_ctrl_c: bool) -> Iterator[_Watcher]:
    watcher = _Watcher()
    usual_handler = signal.getsignal(signal.SIGINT)
    if keep_line_on_ctrl_c:
        signal.signal(signal.SIGINT, watcher.on_ctrl_c)
    try:
        yield watcher
    finally:
        if keep_line_on_ctrl_c:
            signal.signal(signal.SIGINT, usual_handler)
        watcher.line.clear()


def _summary(result: SolveResult, time_limit: float, memory_limit: int) -> str:
    """The verdict in words, with any limit that was reached and the option that raises it."""
    seen = plural(result.positions, "position")
    if result.verdict == Verdict.UNSOLVABLE:
        return f"unsolvable. Every line of play was ruled out ({seen})."

    limit = result.limit or result.cut_short_by
    amount = f"{time_limit:g} s" if limit == "time" else f"{memory_limit:,} MB"
    if result.verdict == Verdict.UNDECIDED:
        if limit == "machine":
            return (
                f"undecided. This machine ran out of memory after {seen}, short of the search's "
                "limit; try again with more of it free."
            )
        return (
            f"undecided. The search reached its {limit} limit of {amount} after {seen}; "
            f"raise it with --{limit}-limit."
        )

    solved = f"solved in {plural(len(result.moves), 'move')}"
    if result.proved_shortest:
        return f"{solved}, the shortest possible." if result.moves else f"{solved}."
    solved += f"; none has fewer than {result.lower_bound}."
    if limit is None:
        return solved
    if limit == "stop":
        return f"{solved} Shortening was stopped."
    if limit == "machine":
        return f"{solved} Shortening was cut short when this machine ran out of memory."
    return (
        f"{solved} Shortening was cut short by the {limit} limit of {amount}; "
        f"raise it with --{limit}-limit."
    )


def _described(game: Game, moves: Sequence[Move]) -> Iterator[str]:
    """Play the moves, giving a line for each."""
    width = max((len(str(move)) for move in moves), default=0)
    for number, move in enumerate(moves, 1):
        line = f"{number:>4}. {move!s:<{width}}  {describe_move(game.position, move)}"
        _, *unasked = game.play(move)
        if unasked:
            cards = "the rest" if game.won else labels(each.card for each in unasked)
            line += f" (auto-play: {cards})"
        yield line


def _in_words(game: Game, moves: Sequence[Move]) -> Iterator[str]:
    """A line for each move, but only one for a closing run of three or more moves home."""
    told = len(moves)
    while told and moves[told - 1].target == HOME:
        told -= 1
    if len(moves) - told <= 2:
        told = len(moves)
    yield from _described(game, moves[:told])
    if told < len(moves):
        yield f"      Moves {told + 1} to {len(moves)} send the rest to the foundations."
    yield ""


def _with_boards(game: Game, moves: Sequence[Move]) -> Iterator[str]:
    yield f"{freecell.format_board(game.position, rules=game.rules)}\n"
    for line in _described(game, moves):
        yield f"{line}\n\n{freecell.format_board(game.position, rules=game.rules)}\n"


def _in_notation(moves: Sequence[Move]) -> Iterator[str]:
    yield "Notation:"
    for first in range(0, len(moves), _MOVES_IN_A_ROW):
        yield " ".join(str(move) for move in moves[first : first + _MOVES_IN_A_ROW])


def _moves_as_json(game: Game | None, result: SolveResult, boards: bool) -> list[dict[str, Any]]:
    entries = []
    for move in result.moves:
        entry = {
            "card": str(move.card),
            "count": move.count,
            "from": move.source,
            "to": move.target,
        }
        if boards and game is not None:
            game.play(move)
            entry["board"] = freecell.board_data(game.position)
        entries.append(entry)
    return entries


def _as_json(
    result: SolveResult, moves: list[dict[str, Any]], autoplay: Autoplay
) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "notation": result.notation,
        "moves": moves,
        "positions": result.positions,
        "limit": result.limit,
        "autoplay": autoplay,
        "lower_bound": result.lower_bound,
        "cut_short_by": result.cut_short_by,
    }
