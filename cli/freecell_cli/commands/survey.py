import re
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from itertools import product
from typing import Annotated

import typer

import freecell
from freecell import Rules, SurveyResult
from freecell.engine.deals import parse_deal
from freecell.english import clip, plural, squash
from freecell.plugins.settings.given import Given
from freecell.surveying.batches import MAX_POSITIONS
from freecell_cli import output, survey_table
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.progress import StatusLine
from freecell_cli.rule_options import RuleOptions

app = command_app()


@app.command(
    epilog=examples(
        "survey 1-32000",
        "survey 1-10000 -v bakers -v forecell",
        "survey 1-1000 --sweep cells=0,1,2,3,4",
        "survey 1-1000000 --out million.csv",
    )
)
@grouped
def survey(
    deals: Annotated[str, typer.Argument(metavar="FIRST-LAST", help="The deals, as in 1-1000.")],
    options: RuleOptions,
    sweeps: Annotated[
        list[str] | None,
        typer.Option("--sweep", metavar="KEY=A,B,C", help="A row for each value; repeatable."),
    ] = None,
    max_positions: Annotated[
        int,
        typer.Option(
            "--limit",
            metavar="POSITIONS",
            help="Call a deal undecided after this many. A job holds at most 350 bytes for each.",
        ),
    ] = MAX_POSITIONS,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Deals at a time; one a core unless given.")
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="FILE.csv", help="Write a row for each deal, or resume from them."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Replay each solution through the engine.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Measure how often a variant can be won. --variant may repeat, to compare."""
    first, last = _parse_range(deals)
    if out == "-":
        raise UsageError("--out takes a file, which it can resume from; --json prints the results")
    labels, rule_sets = _rule_sets(options, sweeps or [])
    watcher = _Watcher((last - first + 1) * len(rule_sets), verify)
    try:
        with redirect_stdout(sys.stderr):  # a plugin's print() must not spoil the result
            results = freecell.survey(
                rule_sets,
                first,
                last,
                max_positions=max_positions,
                jobs=jobs,
                out=out,
                scheduler=scheduler,
                verify=verify,
                progress=watcher,
                reading=watcher.reading,
            )
    except KeyboardInterrupt:
        watcher.line.clear()
        if any(result.deals for result in watcher.results):
            output.note(f"\n{survey_table.table(labels, watcher.results)}\n")
        output.note(f"Stopped. {'The same command resumes' if out else 'Use --out to resume'}.")
        raise
    finally:
        watcher.line.clear()
    if as_json:
        rows = [
            {**asdict(each), "deals": each.deals, "interval": each.interval} for each in results
        ]
        output.say_json({"first": first, "last": last, "limit": max_positions, "results": rows})
        return
    output.say(f"Deals {first:,} to {last:,}\n\n{survey_table.table(labels, results)}")
    if short := sum(result.out_of_memory for result in results):
        output.say(f"The machine ran out of memory on {plural(short, 'undecided deal')}.")
    if sum(result.undecided for result in results) > short:
        output.say(
            f"{'The other undecided' if short else 'Undecided'} deals reached {max_positions:,} "
            "positions, or the memory for that many; raise it with --limit."
        )


def _parse_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(-?[\d,_]+)\s*(?:(?:[-\u2013]|\.\.)\s*(-?[\d,_]+)\s*)?", text)
    if match is None:
        raise UsageError(f"'{clip(text)}' is not a range of deals; write FIRST-LAST, as in 1-1000")
    return parse_deal(match[1]), parse_deal(match[2] or match[1])


def _rule_sets(options: RuleOptions, sweeps: list[str]) -> tuple[list[str], list[Rules]]:
    """Each variant with each combination of the swept values, and a label for each."""
    taken = {squash(given.key) for given in options.given()[0]}
    axes = []
    for sweep in sweeps:
        key, _, values = (part.strip() for part in sweep.partition("="))
        if not key or not values:
            raise UsageError(f"--sweep {clip(sweep)}: write KEY=A,B,C, as in cells=0,1,2")
        if squash(key) in taken:
            raise UsageError(f"--sweep {clip(key)}: another option already gives that setting")
        taken.add(squash(key))
        axes.append([Given(key, value.strip(), "--sweep") for value in values.split(",")])
    labels, rule_sets = [], []
    variants: list[str | None] = [*(options.variants or ())] or [None]
    for variant, swept in product(variants, product(*axes)):
        rules = options.load_one(variant, options.config, swept)
        shown = [*options.config.settings, *options.given()[0], *swept]
        words = {squash(given.key): f"{given.key}={given.value}" for given in shown}
        labels.append(output.printable(" ".join([rules.name, *words.values()])))
        rule_sets.append(rules)
    options.report_unused_plugins(rule_sets)
    return labels, rule_sets


class _Watcher:
    """Shows progress, and keeps the latest results in case of Ctrl+C."""

    def __init__(self, total: int, verify: bool) -> None:
        self._total = total
        self._verify = verify
        self._resumed = 0
        self.results: list[SurveyResult] = []
        self.line = StatusLine()

    def reading(self, share: float) -> None:
        self.line.show(lambda: survey_table.reading_line(share))

    def __call__(self, results: list[SurveyResult]) -> None:
        done = sum(result.deals for result in results)
        if not self.results:
            self.line.clear()
            self._resumed, self.line = done, StatusLine()
            if done:
                are = "is" if done == 1 else "are"
                unchecked = f", and {are} not replayed" if self._verify else ""
                output.note(f"Resuming: {plural(done, 'row')} {are} done already{unchecked}.")
        self.results = results
        rate = (done - self._resumed) / max(self.line.elapsed, 1e-9)
        self.line.show(lambda: survey_table.progress_line(done, self._total, rate))
