import os
from contextlib import ExitStack
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from freecell.plugins.discovery import installed_entries
from freecell.wording import clip, plural
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError, only_one
from freecell_cli.progress import StatusLine
from freecell_cli.rule_options import RuleOptions

if TYPE_CHECKING:
    from freecell.testing import Finding, Report
    from freecell.testing.checker import Checker

app = command_app(no_args_is_help=True, help="Write and check plugins.")


@app.command(epilog=examples("plugin new my-game"))
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new variant's name.")],
    as_json: JsonOption = False,
) -> None:
    """Write an installable, tested plugin package to ./NAME."""
    from freecell.testing.scaffold import write_package

    files = [path.as_posix() for path in write_package(name, Path())]
    variant = name.lower()
    if as_json:
        output.say_json({"variant": variant, "folder": name, "files": files})
        return
    output.say("\n".join(f"Wrote {file}" for file in files))
    output.say(
        "\nNext, in this Python environment:\n\n"
        f"  freecell plugin check ./{name}\n"
        f"  python -m pip install -e ./{name}\n"
        f"  freecell play --variant {variant}"
    )


@app.command(
    epilog=examples(
        "plugin check courtly.py", "plugin check ./my-games", "plugin check bakers --set wrap=true"
    )
)
@grouped
def check(
    options: RuleOptions,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME", help="A variant; or a .py file or a package, to check all of its own."
        ),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find a variant's faults, play random games, and sample its win rate."""
    from freecell.testing.checker import Checker
    from freecell.testing.packages import Package

    line = StatusLine()

    def progress(variant: str, stage: str) -> None:
        line.show(lambda: f"Checking {clip(output.one_line(variant), 30)}: {stage}")

    with ExitStack() as open_now:
        open_now.callback(line.clear)
        package = None
        if name and name.endswith(".py"):
            options, name = replace(options, plugins=[*(options.plugins or ()), name]), None
        elif name and _means_a_folder(name, options):
            package, name = Package(Path(name)), None
            open_now.enter_context(package.importable())
        checker = Checker(options.plugins or (), progress, package)
        variants = _variants(checker, options, name)
        configs = [options.config, options.assignments]
        reports: list[Report] = []
        checks = (checker.check(variant, configs) for variant in variants)
        for report in chain(checks, checker.leftovers()):
            line.clear()
            if not as_json:
                output.say(_in_brief(report, reports) if variants[1:] else str(report))
            reports.append(report)
        for source in checker.unchecked_files():
            output.warn(f"{source} was not checked, since none of its variants is in use")
    passed = [report.ok and not (strict and report.findings) for report in reports]
    if as_json:
        results = [{"ok": each.ok, **asdict(each)} for each in reports]
        output.say_json({"ok": all(passed), "results": results})
    else:
        if variants[1:]:
            output.say(f"{sum(passed[: len(variants)])} of {len(variants)} variants passed.")
        if not all(passed) and all(report.ok for report in reports):
            output.say("With --strict, a warning fails the check.")
    raise typer.Exit(0 if all(passed) else 1)


def _means_a_folder(name: str, options: RuleOptions) -> bool:
    """A bare word means a variant before it means the folder of that name."""
    if name.startswith(("./", "../", "/", ".\\", "..\\")):
        return True
    if options.plugins or not os.path.isdir(name):  # noqa: PTH112 (it takes a name of any length)
        return False
    return all(entry.name != name for entry in installed_entries())


def _variants(checker: "Checker", options: RuleOptions, name: str | None) -> list[str | None]:
    variant = only_one("--variant", [*([] if name is None else [name]), *(options.variants or ())])
    if variant is not None or options.config.variant is not None:
        return [*checker.names_in(variant or "")] or [variant]
    if not (checker.package or options.plugins):
        raise UsageError("name the variant to check, or give its file or its package's folder")
    return [*checker.names]


def _in_brief(report: "Report", earlier: "list[Report]") -> str:
    """A line for the variant, and below it each finding that is not yet told."""
    from freecell.testing.reports import labelled

    text = f"{output.one_line(report.variant)}: {report.verdict}."
    if sample := report.sample:
        undecided = f", {sample.undecided} undecided" if sample.undecided else ""
        text += f" Won {sample.solved} of {plural(sample.deals, 'deal')}{undecided}."
    told = {_place(finding) for each in earlier for finding in each.findings}
    new = [f"  {labelled(finding)}" for finding in report.findings if _place(finding) not in told]
    above = ["  (see above)"] * (len(new) < len(report.findings))
    return "\n".join([text, *new, *above])


def _place(finding: "Finding") -> object:
    """The same slip may be laid at the door of each variant that it spoils."""
    return replace(finding, plugin="") if finding.file else finding
