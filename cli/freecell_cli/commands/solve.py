from typing import Annotated, Any

import typer

import freecell
from freecell import Move, Position, Rules, SolveResult, Verdict
from freecell.engine.moves import apply_unchecked, describe_move
from freecell.english import plural
from freecell.formats.boards.json_form import to_data
from freecell.solver.solving import MEMORY_LIMIT, TIME_LIMIT
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, RuleOptions, StartOptions
from freecell_cli.progress import search_progress

app = command_app()

_STATUS = {Verdict.SOLVED: 0, Verdict.UNSOLVABLE: 1, Verdict.UNDECIDED: 3}


@app.command(
    epilog=examples("solve 617", "solve 1 -v bakers --boards", "solve --board game.txt --json")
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
    boards: Annotated[
        bool, typer.Option("--boards", help="Show the board after each move.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Find a way to win, or prove that there is none."""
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
        )
    seen = plural(result.positions, "position")
    if result.verdict == Verdict.SOLVED:
        summary = f"solved in {plural(len(result.moves), 'move')}."
    elif result.verdict == Verdict.UNSOLVABLE:
        summary = f"unsolvable. Every line of play was ruled out ({seen})."
    elif result.limit == "machine":
        summary = (
            f"undecided. This machine ran out of memory after {seen}, short of the memory limit; "
            "try again with more of it free."
        )
    else:
        limit = f"{time_limit:g} s" if result.limit == "time" else f"{memory_limit:,} MB"
        summary = (
            f"undecided. The search reached its {result.limit} limit of {limit} after {seen}; "
            f"raise it with --{result.limit}-limit."
        )
    if as_json:
        output.say_json(_as_json(rules, position, result, boards))
        if result.verdict == Verdict.UNDECIDED:
            output.note(summary)
    else:
        output.say(f"{rules.title}, {start.label}: {summary}")
        if result.moves:
            output.say(_as_text(rules, position, result, boards))
    raise typer.Exit(_STATUS[result.verdict])


def _as_text(rules: Rules, position: Position, result: SolveResult, boards: bool) -> str:
    width = max(len(str(move)) for move in result.moves)
    lines = [f"\n{freecell.format_board(position)}\n" if boards else ""]
    for number, move in enumerate(result.moves, 1):
        lines.append(f"{number:>4}. {move!s:<{width}}  {describe_move(position, move)}")
        position = apply_unchecked(rules, position, move)
        if boards:
            lines.append(f"\n{freecell.format_board(position)}\n")
    words = result.notation.split()
    rows = [" ".join(words[first : first + 10]) for first in range(0, len(words), 10)]
    return "\n".join([*lines, *([] if boards else [""]), "Notation:", *rows])


def _move_data(move: Move) -> dict[str, Any]:
    return {"card": str(move.card), "count": move.count, "from": move.source, "to": move.target}


def _as_json(rules: Rules, position: Position, result: SolveResult, boards: bool) -> dict[str, Any]:
    moves = []
    for move in result.moves:
        position = apply_unchecked(rules, position, move)
        moves.append(_move_data(move) | ({"board": to_data(position)} if boards else {}))
    return {
        "verdict": result.verdict,
        "notation": result.notation,
        "moves": moves,
        "positions": result.positions,
        "limit": result.limit,
    }
