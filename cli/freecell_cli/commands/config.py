import json
from typing import Annotated, Any

import typer

import freecell
from freecell import ConfigError, PluginError
from freecell.plugins.settings.config_file import parse_config
from freecell.text.source import read_text, source_name
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, RuleOptions, UsageError, await_input, only_one

app = command_app(no_args_is_help=True, help="Check rule configs.")


@app.command(epilog=examples("config validate my.toml", "config validate *.toml --json"))
@grouped
def validate(
    options: RuleOptions,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="TOML or JSON configs.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check rule configs, and list every fault in each."""
    sources = [*(files or ()), *(options.configs or ())]
    if not sources:
        raise UsageError("give at least one config file to check")
    variant = only_one("--variant", options.variants)
    status, reports, loaded = 0, [], []
    for source in sources:
        name = source_name(source)
        report: dict[str, Any] = {"file": name, "valid": False, "errors": []}
        failure = 2  # until the file has been read
        try:
            await_input(source, "config")
            text = read_text(source, ConfigError)
            failure = 1
            rules = options.load_one(variant, parse_config(text, name))
        except (ConfigError, PluginError) as error:
            status = max(status, failure)
            report["errors"] = [f if f.startswith(name) else f"{name}: {f}" for f in error.faults]
        else:
            loaded.append(rules)
            report |= {"valid": True, "variant": rules.name, "settings": rules.settings}
        reports.append(report)
        if not as_json:
            for fault in report["errors"]:
                output.error(fault)
            output.say(f"{name}: {f'valid ({rules.title})' if report['valid'] else 'invalid'}")
    if not status:
        options.report_unused_plugins(loaded)
    if as_json:
        output.say_json({"valid": not status, "files": reports})
    raise typer.Exit(status)


@app.command(epilog=examples("config schema -v bakers > bakers.schema.json"))
@grouped
def schema(options: RuleOptions, as_json: JsonOption = False) -> None:
    """Print the JSON Schema of the chosen variant's config."""
    output.say(json.dumps(freecell.config_schema(options.load()), indent=None if as_json else 2))
