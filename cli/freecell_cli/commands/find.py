"""`freecell find`: deals of some kind, or the number of a board's deal."""

from dataclasses import asdict, replace
from threading import Event
from typing import Annotated, Any

import typer

import freecell
from freecell import BoardError, FoundDeals, Level, Rules, Verdict
from freecell.wording import listing, plural
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.many_deals import JobsOption, default_of, name_deals
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.progress import StatusLine, bar
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import OrientationOption, StartOptions

app = command_app()

_COUNT: int = default_of(freecell.find_deals, "count")
_MAX_POSITIONS: int = default_of(freecell.find_deals, "max_positions")


@app.command(
    epilog=examples(
        "find --level hard",
        "find --fewest-cells 0 --count 3",
        "find --verdict unsolvable -v bakers --from 1000",
        "find --board game.txt",
    )
)
@grouped
def find(
    options: RuleOptions,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Winnable deals of this level.")
    ] = None,
    fewest_cells: Annotated[
        int | None, typer.Option(metavar="N", help="Deals that are won with N cells and no fewer.")
    ] = None,
    verdict: Annotated[
        Verdict | None, typer.Option(case_sensitive=False, help="Deals with this verdict.")
    ] = None,
    first: Annotated[
        str | None, typer.Option("--from", metavar="DEAL", help="Start here, not at deal 1.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help=f"Find this many; {_COUNT} unless given.")
    ] = None,
    max_positions: Annotated[
        int | None,
        typer.Option(
            "--limit",
            metavar="POSITIONS",
            help=f"Call a deal undecided after this many; {_MAX_POSITIONS:,} unless given.",
        ),
    ] = None,
    time_limit: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", help="Stop after this long, instead of after a minute with no find."
        ),
    ] = None,
    jobs: JobsOption = None,
    board: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Find this opening's deal; - is standard input."),
    ] = None,
    orientation: OrientationOption = None,
    as_json: JsonOption = False,
) -> None:
    """List deals by level, fewest cells or verdict, or find a board's deal number."""
    start = StartOptions(board=board, orientation=orientation)
    if board is not None:
        _refuse_beside_board(
            {
                "--level": level,
                "--fewest-cells": fewest_cells,
                "--verdict": verdict,
                "--from": first,
                "--count": count,
                "--limit": max_positions,
                "--time-limit": time_limit,
                "--jobs": jobs,
            }
        )
        raise typer.Exit(_find_board(options.load(), start, as_json))
    if level is None and fewest_cells is None and verdict is None:
        raise UsageError("say what to find, with --level, --fewest-cells, --verdict or --board")

    first_deal = 1 if first is None else freecell.parse_deal(first)
    count = _COUNT if count is None else count
    rules = options.load()
    report = _Report(first_deal, count, as_json)
    try:
        with report.line:
            found = freecell.find_deals(
                rules,
                level=level,
                fewest_cells=fewest_cells,
                verdict=verdict,
                first=first_deal,
                count=count,
                max_positions=_MAX_POSITIONS if max_positions is None else max_positions,
                time_limit=time_limit,
                jobs=jobs,
                stop=report.stop,
                progress=report.update,
            )
    except KeyboardInterrupt:
        report.finish(replace(report.latest, limit="stop"), "Stopped")
        raise
    why = "The time is up" if time_limit is not None else "No deal has fitted for a minute"
    report.finish(found, "Stopped" if found.limit == "stop" else why)
    if found.limit is not None:
        raise typer.Exit(3)
    if not found.deals:
        raise typer.Exit(3 if found.undecided else 1)


def _refuse_beside_board(values_by_option: dict[str, Any]) -> None:
    given = [option for option, value in values_by_option.items() if value is not None]
    if given:
        raise UsageError(f"--board finds that board's own deal, and takes no {listing(given)}")


def _find_board(rules: Rules, start: StartOptions, as_json: bool) -> int:
    """Print the number of a board's deal, and return the exit status."""
    position = start.position(rules)
    deals, status = [], 0
    try:
        deal = freecell.deal_number(rules, position)
    except BoardError as doubt:  # the board is sound, so this says that no deal can be ruled out
        output.note(f"Undecided: {doubt}.")
        status = 3
    else:
        if deal is None:
            output.note(output.one_line(f"No deal of {rules.title} opens with this layout."))
            status = 1
        else:
            deals.append(deal)
    if as_json:
        output.say_json({"deals": deals})
    elif deals:
        output.say(str(deals[0]))
    return status


class _Report:
    """Prints deals as they are found, with the progress between them and a summary at the end."""

    def __init__(self, first: int, count: int, as_json: bool) -> None:
        self._first = first
        self._count = count
        self._as_json = as_json
        self.latest = FoundDeals((), last=first - 1)
        self.line = StatusLine()
        #: Set when nobody reads the deals any more.
        self.stop = Event()

    def update(self, found: FoundDeals) -> None:
        self._print_new_deals(found)
        if output.reader_has_gone():
            self.stop.set()
        self.line.show(self._describe_progress)

    def finish(self, found: FoundDeals, why_early: str) -> None:
        """Print the rest. `why_early` opens the summary of a search that a limit ended."""
        self._print_new_deals(found)
        if self._as_json:
            output.say_json(asdict(found))
        if found.undecided:
            output.note(
                f"Passed over {plural(found.undecided, 'undecided deal')}, which may fit: "
                f"{name_deals(found.undecided_deals, found.undecided)}. A higher --limit may tell."
            )
        how_far = f"{len(found.deals):,} of {self._count:,} found in {self._deals_tried()}"
        if found.limit is not None:
            output.note(f"{why_early}: {how_far}. Go on with --from {found.last + 1}.")
        elif len(found.deals) < self._count:
            output.note(f"There are no more deals: {how_far}.")

    def _print_new_deals(self, found: FoundDeals) -> None:
        new_deals = found.deals[len(self.latest.deals) :]
        self.latest = found
        if new_deals and not self._as_json:
            self.line.clear()
            output.say("\n".join(str(deal) for deal in new_deals))

    def _describe_progress(self) -> str:
        found = len(self.latest.deals)
        return (
            f"{bar(found / self._count)} {found:,} of {self._count:,} found in "
            f"{self._deals_tried()}, {self.line.elapsed:.0f} s (Ctrl+C stops)"
        )

    def _deals_tried(self) -> str:
        return plural(self.latest.last - self._first + 1, "deal")
