"""`freecell config`: checking, saving and describing rule configs."""

import json
import warnings
from dataclasses import dataclass, field
from typing import Annotated, Any

import typer

import freecell
from freecell import Config, ConfigError, FreeCellWarning, PluginError, Rules
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError, await_input, only_one
from freecell_cli.rule_options import RuleOptions
from freecell_cli.shell import command_line

#: The longest JSON that `config schema` keeps on one line.
_SHORT = 100

app = command_app(no_args_is_help=True, help="Check rule configs, and save your own games.")


@dataclass
class _Checked:
    """What `config validate` found in one file."""

    name: str
    #: None if the file has errors.
    rules: Rules | None = None
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    readable: bool = True

    def exit_status(self, strict: bool) -> int:
        if not self.readable:
            return 2
        return 1 if self.errors or (strict and self.warnings) else 0

    def as_json(self) -> dict[str, Any]:
        data = {"file": self.name, "valid": not self.errors, "errors": self.errors}
        if self.rules is not None:
            data |= {"variant": self.rules.name, "settings": self.rules.settings}
        return data | {"warnings": self.warnings}


@app.command(epilog=examples("config validate my.toml", "config validate *.toml --strict --json"))
@grouped
def validate(
    options: RuleOptions,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="TOML or JSON configs.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Check rule configs, and list every fault in each."""
    sources = [*(files or ()), *(options.configs or ())]
    if not sources:
        raise UsageError("give at least one config file to check")
    variant = only_one("--variant", options.variants)
    results = []
    for source in sources:
        results.append(_check(source, variant, options))
        if not as_json:
            _print(results[-1])
    status = max(result.exit_status(strict) for result in results)
    all_valid = not any(result.errors for result in results)
    if all_valid:
        options.report_unused_plugins([each.rules for each in results if each.rules is not None])
    if as_json:
        output.say_json({"valid": status == 0, "files": [each.as_json() for each in results]})
    elif status and all_valid:
        output.say("With --strict, a warning fails the check.")
    raise typer.Exit(status)


def _check(source: str, variant: str | None, options: RuleOptions) -> _Checked:
    from freecell.testing import config_warnings  # slow to import, and `config save` needs none

    await_input(source, "config")
    try:
        config = Config.read(source)
    except ConfigError as error:
        name = "standard input" if source == "-" else source
        return _Checked(name, errors=list(error.faults), readable=False)
    result = _Checked(config.name)
    about_play: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FreeCellWarning)
        try:
            rules = options.load_config(variant, config)
            about_play = config_warnings(rules)
            result.rules = rules
        except (ConfigError, PluginError) as error:
            result.errors = [_with_file(config.name, fault) for fault in error.faults]
    messages = [str(each.message) for each in caught if each.category is FreeCellWarning]
    result.warnings = [_with_file(config.name, message) for message in messages + about_play]
    return result


def _with_file(name: str, message: str) -> str:
    return message if message.startswith((f"{name}:", f"{name}, ")) else f"{name}: {message}"


def _print(result: _Checked) -> None:
    for message in result.warnings:
        output.warn(message)
    for message in result.errors:
        output.error(message)
    verdict = "invalid" if result.rules is None else f"valid ({result.rules.title})"
    output.say(f"{result.name}: {verdict}")


@app.command(epilog=examples('config save five -v bakers --set cells=5 --title "Five Cells"'))
@grouped
def save(
    options: RuleOptions,
    name: Annotated[str, typer.Argument(metavar="NAME", help="What --variant will take.")],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="What players see.")] = None,
    description: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A line for `freecell variants`.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a game of that name.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Keep the rules in force among your own games, and print the path of their config."""
    rules = options.load()
    path = options.registry.save(name, rules, title=title, description=description, force=force)
    if as_json:
        output.say_json({"variant": path.stem, "file": str(path)})
    else:
        output.say(str(path))
        words = ["-v", path.stem]
        for file in options.plugins or ():
            words += ["--plugin", file]
        output.note(f"Play it with: {command_line(*words)}")


@app.command(epilog=examples("config schema -v bakers > bakers.schema.json"))
@grouped
def schema(options: RuleOptions, as_json: JsonOption = False) -> None:
    """Print the JSON Schema of the chosen variant's config."""
    data = freecell.config_schema(options.load())
    output.say(json.dumps(data) if as_json else _readable(data))


def _readable(data: object, indent: str = "") -> str:
    """JSON in which whatever is short, or a list of plain values, stands on one line."""
    one_line, inner = json.dumps(data), f"{indent}  "
    if len(one_line) <= _SHORT:
        return one_line
    if isinstance(data, dict):
        lines = [f"{inner}{json.dumps(key)}: {_readable(it, inner)}" for key, it in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and isinstance(data[0], dict):
        lines = [inner + _readable(item, inner) for item in data]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return one_line
