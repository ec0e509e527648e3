from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Annotated, Any

import typer

import freecell
from freecell import Game, Move, SolveResult, Verdict
from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import labels
from freecell.engine.moves import describe_move
from freecell.engine.position import HOME
from freecell.english import plural
from freecell.formats.boards.json_form import to_data
from freecell.solver.solving import MEMORY_LIMIT, TIME_LIMIT
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.progress import search_progress
from freecell_cli.rule_options import RuleOptions
from freecell_cli.shell import command_line
from freecell_cli.start_options import StartOptions

app = command_app()

_STATUS = {Verdict.SOLVED: 0, Verdict.UNSOLVABLE: 1, Verdict.UNDECIDED: 3}


@app.command(
    epilog=examples(
        "solve 617", "solve 1 -v bakers --autoplay safe", "solve --board game.txt --json"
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
    autoplay: Annotated[
        Autoplay, typer.Option(help="Give only the moves that a player makes under this auto-play.")
    ] = Autoplay.OFF,
    boards: Annotated[
        bool, typer.Option("--boards", help="Show the board after each move.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Find a way to win, or prove that there is none."""
    if quick and effort != 1:
        raise UsageError("--quick skips the shortening that --effort lengthens; give one of them")
    rules = options.load()
    position = start.position(rules)
    with search_progress() as progress:
        result = freecell.solve(
            rules,
            position,
            time_limit=time_limit,
            memory_limit=memory_limit,
            shorten=not quick,
            progress=progress,
            effort=effort,
            autoplay=autoplay,
        )
    summary = _summary(result, time_limit, memory_limit)
    game = Game(rules, position=position, autoplay=autoplay)
    if as_json:
        output.say_json(_as_json(game, result, boards))
        if result.verdict == Verdict.UNDECIDED:
            output.note(summary)
    else:
        output.say(f"{rules.title}, {start.label}: {summary}")
        if result.moves:
            play = command_line(
                "play", *start.words, *options.words, "--autoplay", autoplay, "--new"
            )
            words = _with_boards(game, result) if boards else _in_words(game, result)
            output.say(
                "\n".join(["", *words, *_notation(result), "", f"To play the moves: {play}"])
            )
    raise typer.Exit(_STATUS[result.verdict])


def _summary(result: SolveResult, time_limit: float, memory_limit: int) -> str:
    seen = plural(result.positions, "position")
    if result.verdict == Verdict.SOLVED:
        return f"solved in {plural(len(result.moves), 'move')}."
    if result.verdict == Verdict.UNSOLVABLE:
        return f"unsolvable. Every line of play was ruled out ({seen})."
    if result.limit == "machine":
        return (
            f"undecided. This machine ran out of memory after {seen}, short of the search's "
            "limit; try again with more of it free."
        )
    limit = f"{time_limit:g} s" if result.limit == "time" else f"{memory_limit:,} MB"
    return (
        f"undecided. The search reached its {result.limit} limit of {limit} after {seen}; "
        f"raise it with --{result.limit}-limit."
    )


def _described(game: Game, moves: Sequence[Move]) -> Iterator[str]:
    """Play the moves, giving a line for each."""
    width = max((len(str(move)) for move in moves), default=0)
    for number, move in enumerate(moves, 1):
        line = f"{number:>4}. {move!s:<{width}}  {describe_move(game.position, move)}"
        _, *unasked = game.play(move)
        cards = "the rest" if game.won else labels(each.card for each in unasked)
        yield f"{line} (auto-play: {cards})" if unasked else line


def _in_words(game: Game, result: SolveResult) -> Iterator[str]:
    moves = result.moves
    closing = sum(1 for _ in takewhile(lambda move: move.target == HOME, reversed(moves)))
    told = len(moves) - closing if closing > 2 else len(moves)
    yield from _described(game, moves[:told])
    if moves[told:]:
        yield f"      Moves {told + 1} to {len(moves)} send the rest to the foundations."
    yield ""


def _with_boards(game: Game, result: SolveResult) -> Iterator[str]:
    yield f"{freecell.format_board(game.position, rules=game.rules)}\n"
    for line in _described(game, result.moves):
        yield f"{line}\n\n{freecell.format_board(game.position, rules=game.rules)}\n"


def _notation(result: SolveResult) -> list[str]:
    words = result.notation.split()
    return ["Notation:", *(" ".join(words[at : at + 10]) for at in range(0, len(words), 10))]


def _as_json(game: Game, result: SolveResult, boards: bool) -> dict[str, Any]:
    moves = []
    for move in result.moves:
        game.play(move)
        data = {"card": str(move.card), "count": move.count, "from": move.source, "to": move.target}
        moves.append(data | ({"board": to_data(game.position)} if boards else {}))
    return {
        "verdict": result.verdict,
        "notation": result.notation,
        "moves": moves,
        "positions": result.positions,
        "limit": result.limit,
        "autoplay": game.autoplay,
    }
