"""`freecell survey`: how often rules can be won."""

import re
from dataclasses import asdict
from itertools import product
from pathlib import PurePath
from typing import Annotated, Any

import typer

import freecell
from freecell import Rules, SurveyPair, SurveyResult, SurveyResults
from freecell.wording import clip, plural, squash
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.many_deals import JobsOption, default_of, parse_range
from freecell_cli.options import JsonOption, UsageError
from freecell_cli.progress import StatusLine, bar, deals_progress
from freecell_cli.rule_options import RuleOptions
from freecell_cli.survey_table import describe_results

app = command_app()

_MAX_POSITIONS: int = default_of(freecell.survey, "max_positions")
#: Any comma but one inside the brackets of a list.
_COMMA_BETWEEN_VALUES = re.compile(r",(?![^\[]*\])")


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
    ] = _MAX_POSITIONS,
    jobs: JobsOption = None,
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
    first, last = parse_range(deals)
    if out == "-":
        raise UsageError("--out takes a file, which it can resume from; --json prints the results")
    labels, rule_sets = _load_rule_sets(options, sweeps or [])
    progress = _Progress((last - first + 1) * len(rule_sets), verify)
    try:
        results = freecell.survey(
            rule_sets,
            first,
            last,
            max_positions=max_positions,
            jobs=jobs,
            out=out,
            scheduler=scheduler,
            verify=verify,
            progress=progress.show_results,
            reading=progress.show_reading,
        )
    except KeyboardInterrupt:
        progress.line.clear()
        if any(result.deals for result in progress.latest):
            output.note(f"\n{describe_results(labels, progress.latest)}\n")
        output.note(f"Stopped. {'The same command resumes' if out else 'Use --out to resume'}.")
        raise
    finally:
        progress.line.clear()

    if as_json:
        data: dict[str, Any] = {"first": first, "last": last, "limit": max_positions}
        data["results"] = [_result_data(result) for result in results]
        if results.pairs:
            data["pairs"] = [_pair_data(pair) for pair in results.pairs]
        output.say_json(data)
    else:
        output.say(f"Deals {first:,} to {last:,}\n\n{describe_results(labels, results)}")
        _explain_undecided(results, max_positions)


def _load_rule_sets(options: RuleOptions, sweeps: list[str]) -> tuple[list[str], list[Rules]]:
    """A label and the rules for each variant, with each combination of the swept values."""
    swept_values = _parse_sweeps(sweeps, list(options.assignments.settings))
    variants: list[str | None] = list(options.variants) if options.variants else [None]
    labels, rule_sets = [], []
    for variant in variants:
        for values in product(*swept_values.values()):
            swept = dict(zip(swept_values, values, strict=True))
            rules = options.load_one(variant, swept)
            labels.append(_label(rules, options.typed_settings() | swept))
            rule_sets.append(rules)
    options.report_unused_plugins(rule_sets)
    return labels, rule_sets


def _label(rules: Rules, settings: dict[str, Any]) -> str:
    """Rules as they were typed, with the title that a config gives them."""
    words = [rules.name]
    # A config with no title of its own has its file's name for one.
    if rules.from_config and rules.title not in (rules.name, PurePath(rules.name).stem):
        words.append(f'"{clip(rules.title, 40)}"')
    # Of two spellings of one setting, the later counts.
    assignments = {squash(key): f"{key}={value}" for key, value in settings.items()}
    return output.one_line(" ".join([*words, *assignments.values()]))


def _parse_sweeps(sweeps: list[str], keys_set: list[str]) -> dict[str, list[str]]:
    """The values of each swept setting. None may be swept twice, or be among `keys_set`."""
    taken = {squash(key) for key in keys_set}
    swept_values = {}
    for sweep in sweeps:
        key, _, values = sweep.partition("=")
        key = key.strip()
        if not key or not values.strip():
            raise UsageError(f"--sweep {clip(sweep)}: write KEY=A,B,C, as in cells=0,1,2")
        if squash(key) in taken:
            raise UsageError(f"--sweep {clip(key)}: another option already gives that setting")
        taken.add(squash(key))
        swept_values[key] = [value.strip() for value in _COMMA_BETWEEN_VALUES.split(values)]
    return swept_values


def _result_data(result: SurveyResult) -> dict[str, Any]:
    return {**asdict(result), "deals": result.deals, "interval": result.interval}


def _pair_data(pair: SurveyPair) -> dict[str, Any]:
    keys = ("first", "other", "only_first", "only_other", "difference", "interval")
    return {key: getattr(pair, key) for key in keys}


def _explain_undecided(results: SurveyResults, max_positions: int) -> None:
    undecided = sum(result.undecided for result in results)
    out_of_memory = sum(result.out_of_memory for result in results)
    if out_of_memory:
        output.say(f"The machine ran out of memory on {plural(out_of_memory, 'undecided deal')}.")
    if undecided > out_of_memory:
        which = "The other undecided" if out_of_memory else "Undecided"
        output.say(
            f"{which} deals reached {max_positions:,} positions, or the memory for that many; "
            "raise it with --limit."
        )


class _Progress:
    """Shows how far a survey is, and keeps its latest results in case of Ctrl+C."""

    def __init__(self, total: int, verify: bool) -> None:
        self._total = total
        self._verify = verify
        self._resumed = 0
        self.latest = SurveyResults()
        self.line = StatusLine()

    def show_reading(self, share: float) -> None:
        self.line.show(lambda: f"{bar(share)} reading the rows so far, {share:.0%}")

    def show_results(self, results: SurveyResults) -> None:
        done = sum(result.deals for result in results)
        if not self.latest:
            self._begin(done)
        self.latest = results
        rate = (done - self._resumed) / max(self.line.elapsed, 1e-9)
        self.line.show(lambda: deals_progress(done, self._total, rate))

    def _begin(self, resumed: int) -> None:
        """Start the clock afresh, since the rows that were in the file must not count as speed."""
        self.line.clear()
        self.line = StatusLine()
        self._resumed = resumed
        if resumed:
            are = "is" if resumed == 1 else "are"
            unchecked = f", and {are} not replayed" if self._verify else ""
            output.note(f"Resuming: {plural(resumed, 'row')} {are} done already{unchecked}.")
