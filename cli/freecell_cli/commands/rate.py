"""`freecell rate`: how hard a position is, or each deal of a range."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict
from typing import Annotated

import typer

import freecell
from freecell import MEMORY_LIMIT, TIME_LIMIT, Rating, Rules, Verdict
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.many_deals import JobsOption, is_range, parse_range
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.progress import StatusLine, deals_progress
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import BoardOption, OrientationOption, StartOptions

app = command_app()


@app.command(
    epilog=examples("rate 617", "rate 1-100", "rate 1 -v bakers", "rate --board game.txt --json")
)
@grouped
def rate(
    options: RuleOptions,
    deal: Annotated[
        str | None,
        typer.Argument(metavar="DEAL", help="A deal's number, or a range such as 1-100."),
    ] = None,
    board: BoardOption = None,
    orientation: OrientationOption = None,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Stop work on a position after this long.")
    ] = TIME_LIMIT,
    memory_limit: Annotated[
        int, typer.Option(metavar="MB", help="Stop when a search holds this much.")
    ] = MEMORY_LIMIT,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say how hard a position is, and the fewest cells that win it."""
    start = StartOptions(deal, board, orientation)
    if deal is not None and is_range(deal):
        first, last = parse_range(deal)
        status = _rate_range(options.load(), first, last, time_limit, memory_limit, jobs, as_json)
    elif jobs is not None:
        raise UsageError("--jobs is for a range of deals, as in rate 1-100")
    else:
        status = _rate_one(options.load(), start, time_limit, memory_limit, as_json)
    raise typer.Exit(status)


def _rate_one(
    rules: Rules, start: StartOptions, time_limit: float, memory_limit: int, as_json: bool
) -> int:
    """Print a position's rating, and return the exit status."""
    position = start.position(rules)
    line = StatusLine()

    def progress(_positions: int) -> None:  # a rating is many searches, so their counts say little
        line.show(lambda: f"Rating: {line.elapsed:.0f} s (Ctrl+C stops)")

    with line:
        rating = freecell.rate(
            rules, position, time_limit=time_limit, memory_limit=memory_limit, progress=progress
        )
    if as_json:
        output.say_json(asdict(rating))
    else:
        heading = output.one_line(f"{rules.title}, {start.label}")
        output.say(f"{heading}\n\n{rating}")
    if rating.limit is not None:
        _name_limits([rating.limit])
        return 3
    return 0 if rating.verdict == Verdict.SOLVED else 1


def _rate_range(
    rules: Rules,
    first: int,
    last: int,
    time_limit: float,
    memory_limit: int,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Print a row for each deal as it is rated, or all as JSON, and return the exit status."""
    line = StatusLine()

    def show_progress(rated: int) -> None:
        line.show(lambda: deals_progress(rated, last - first + 1, rated / line.elapsed))

    ratings = freecell.rate_deals(
        rules,
        first,
        last,
        time_limit=time_limit,
        memory_limit=memory_limit,
        jobs=jobs,
        progress=show_progress,
    )
    deal_width = max(len("Deal"), len(str(last)))
    if not as_json:
        output.say(output.one_line(f"{rules.title}, deals {first:,} to {last:,}") + "\n")
        output.say(_row(deal_width, "Deal", "Verdict", "Level", "Player won", "Fewest cells"))

    results = []
    limits_reached = set()
    with closing(ratings), line:
        for deal, rating in ratings:
            if rating.limit is not None:
                limits_reached.add(rating.limit)
            if as_json:
                results.append({"deal": deal, **asdict(rating)})
                continue
            line.clear()
            output.say(_row(deal_width, str(deal), *_cells(rating)))
            if output.reader_has_gone():
                break
    if as_json:
        output.say_json({"results": results})
    _name_limits(sorted(limits_reached))
    return 3 if limits_reached else 0


def _cells(rating: Rating) -> tuple[str, str, str, str]:
    """A rating's verdict, level, share of wins and fewest cells, with a dash for what it lacks."""
    wins = "-" if rating.player_wins is None else f"{rating.player_wins:.0%}"
    fewest = "-" if rating.fewest_cells is None else str(rating.fewest_cells)
    if rating.fewest_cells_proved is False:
        fewest += " or fewer"
    return rating.verdict, rating.level or "-", wins, fewest


def _row(deal_width: int, deal: str, verdict: str, level: str, wins: str, fewest: str) -> str:
    # The widths are fixed, since a row is printed before the later ones are known.
    return f"{deal:>{deal_width}}  {verdict:<10}  {level:<6}  {wins:>10}  {fewest}"


def _name_limits(limits: Iterable[str]) -> None:
    for limit in limits:
        if limit in ("time", "memory"):
            output.note(f"The search reached its {limit} limit; raise it with --{limit}-limit.")
