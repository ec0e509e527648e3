from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from freecell import ConfigError
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, RuleOptions, UsageError, only_one

if TYPE_CHECKING:
    from freecell.testing import Report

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
        f"  python -m pip install -e ./{name}\n"
        f"  freecell plugin check {variant}\n"
        f"  freecell play --variant {variant}"
    )


@app.command(
    epilog=examples(
        "plugin check tuxedo", "plugin check courtly.py", "plugin check bakers --set wrap=true"
    )
)
@grouped
def check(
    options: RuleOptions,
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", help="A variant, or a .py file to check all of its own."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find a variant's faults, play random games, and sample its win rate."""
    if name and name.endswith(".py"):
        options, name = replace(options, plugins=[*(options.plugins or ()), name]), None
    try:
        reports = _reports(options, name)
    except ConfigError as error:
        if name and Path(name, "pyproject.toml").is_file() and "no variant" in str(error):
            hint = f"install the package first: python -m pip install -e {Path(name).resolve()}"
            raise ConfigError(*error.faults, hint) from error
        raise
    ok = all(report.ok and not (strict and report.findings) for report in reports)
    if as_json:
        output.say_json(
            {"ok": ok, "results": [{"ok": each.ok, **asdict(each)} for each in reports]}
        )
    else:
        output.say("\n\n".join(map(str, reports)))
        if not ok and all(report.ok for report in reports):
            output.say("With --strict, a warning fails the check.")
    raise typer.Exit(0 if ok else 1)


def _reports(options: RuleOptions, name: str | None) -> "list[Report]":
    from freecell.testing.checker import Checker

    variant = only_one("--variant", [*([] if name is None else [name]), *(options.variants or ())])
    given, faults = options.given()
    config = replace(options.config, faults=(*options.config.faults, *faults))
    checker = Checker(options.plugins or ())
    variants: list[str | None] = [variant]
    if variant is None and config.variant is None:
        if not options.plugins:
            raise UsageError("name the variant to check, or give its file")
        variants = [*dict.fromkeys(entry.name for entry, _ in checker.registry._given_entries())]
    reports = [checker.check(each, config, given) for each in variants]
    told = {finding for report in reports for finding in report.findings}
    reports += (each for each in checker.broken_files() if not told.issuperset(each.findings))
    for source in checker.unchecked_files():
        output.warn(f"{source} was not checked, since none of its variants is in use")
    return reports
