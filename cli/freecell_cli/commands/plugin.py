"""`freecell plugin`: starting a plugin package, and checking variants."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from freecell import Registry
from freecell.wording import clip, plural
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError, only_one
from freecell_cli.progress import StatusLine
from freecell_cli.rule_options import RuleOptions

if TYPE_CHECKING:  # it brings in the solver, which `freecell --help` should not wait for
    from freecell.testing import Checker, Finding, Report

app = command_app(no_args_is_help=True, help="Write and check plugins.")


@app.command(epilog=examples("plugin new my-game"))
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new variant's name.")],
    as_json: JsonOption = False,
) -> None:
    """Write an installable, tested plugin package to ./NAME."""
    from freecell.testing import write_package

    files = [path.as_posix() for path in write_package(name)]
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
    epilog=examples("plugin check courtly.py", "plugin check ./my-games", "plugin check house.toml")
)
@grouped
def check(
    options: RuleOptions,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME",
            help="A variant or a config; or a .py file or a package, for all of its own.",
        ),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find a variant's faults, play random games, and sample its win rate."""
    from freecell.testing import Checker

    plugins, folder = list(options.plugins or ()), None
    if name and name.endswith(".py"):
        plugins.append(name)
        name = None
    elif name and _means_a_folder(name, options):
        folder, name = name, None
    variant = only_one("--variant", [*([] if name is None else [name]), *(options.variants or ())])
    is_named = variant is not None or options.config.variant is not None
    if not (is_named or plugins or folder):
        raise UsageError("name the variant to check, or give its file or its package's folder")

    status = StatusLine()

    def show_progress(variant: str, stage: str) -> None:
        status.show(lambda: f"Checking {clip(output.one_line(variant), 30)}: {stage}")

    reports: list[Report] = []
    try:
        with Checker(plugins, package=folder, progress=show_progress) as checker:
            variants: Sequence[str | None] = checker.names
            if is_named:  # the name may be that of an installed package
                variants = checker.names_in(variant or "") or [variant]
            for report in _reports(checker, variants, options):
                status.clear()
                if not as_json:
                    output.say(_in_brief(report, reports) if len(variants) > 1 else str(report))
                reports.append(report)
            for file in checker.unchecked_files():
                output.warn(f"{file} was not checked, since none of its variants is in use")
    finally:
        status.clear()

    passed = [report.ok and not (strict and report.findings) for report in reports]
    if as_json:
        results = [{"ok": report.ok, **asdict(report)} for report in reports]
        output.say_json({"ok": all(passed), "results": results})
    else:
        if len(variants) > 1:
            output.say(f"{sum(passed[: len(variants)])} of {len(variants)} variants passed.")
        if not all(passed) and all(report.ok for report in reports):
            output.say("With --strict, a warning fails the check.")
    raise typer.Exit(0 if all(passed) else 1)


def _means_a_folder(name: str, options: RuleOptions) -> bool:
    """A bare word means a variant before it means the folder of that name."""
    is_folder = os.path.isdir(name)  # noqa: PTH112 (it takes a name of any length)
    if name.startswith(("./", "../", "/", ".\\", "..\\")):
        names_a_config = any(part.lower().endswith((".toml", ".json")) for part in name.split("+"))
        return is_folder or not names_a_config
    return is_folder and not options.plugins and name not in Registry().names()


def _reports(
    checker: "Checker", variants: Sequence[str | None], options: RuleOptions
) -> "Iterator[Report]":
    for variant in variants:
        yield checker.check(variant, [options.config, options.assignments])
    yield from checker.other_reports()


def _in_brief(report: "Report", earlier: "list[Report]") -> str:
    """A line for the variant, and below it each finding that no earlier report has."""
    heading = f"{output.one_line(report.variant)}: {report.verdict}."
    sample = report.sample
    if sample:
        undecided = f", {sample.undecided} undecided" if sample.undecided else ""
        heading += f" Won {sample.solved} of {plural(sample.deals, 'deal')}{undecided}."
    told = {_whoever_has_it(finding) for each in earlier for finding in each.findings}
    lines = []
    for finding, line in zip(report.findings, report.finding_lines, strict=True):
        if _whoever_has_it(finding) not in told:
            lines.append(f"  {line}")
    if len(lines) < len(report.findings):
        lines.append("  (see above)")
    return "\n".join([heading, *lines])


def _whoever_has_it(finding: "Finding") -> "Finding":
    """The finding less its plugin, since one line of a file may spoil several variants."""
    return replace(finding, plugin="") if finding.file else finding
