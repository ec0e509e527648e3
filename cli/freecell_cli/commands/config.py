import json
from typing import Annotated, Any

import typer

import freecell
from freecell import ConfigError, PluginError
from freecell.plugins.settings.config_file import parse_config
from freecell.text.source import read_text, source_name
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, UsageError, await_input, only_one
from freecell_cli.rule_options import RuleOptions

_SHORT = 100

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
    status, results, loaded = 0, [], []
    for source in sources:
        name = source_name(source)
        result: dict[str, Any] = {"file": name, "valid": False, "errors": []}
        failure = 2  # until the file has been read
        try:
            await_input(source, "config")
            text = read_text(source, ConfigError)
            failure = 1
            rules = options.load_one(variant, parse_config(text, name))
        except (ConfigError, PluginError) as error:
            status, verdict = max(status, failure), "invalid"
            result["errors"] = [f if f.startswith(name) else f"{name}: {f}" for f in error.faults]
        else:
            loaded.append(rules)
            verdict = f"valid ({rules.title})"
            result |= {"valid": True, "variant": rules.name, "settings": rules.settings}
        results.append(result)
        if not as_json:
            for fault in result["errors"]:
                output.error(fault)
            output.say(f"{name}: {verdict}")
    if not status:
        options.report_unused_plugins(loaded)
    if as_json:
        output.say_json({"valid": not status, "files": results})
    raise typer.Exit(status)


@app.command(epilog=examples("config schema -v bakers > bakers.schema.json"))
@grouped
def schema(options: RuleOptions, as_json: JsonOption = False) -> None:
    """Print the JSON Schema of the chosen variant's config."""
    data = freecell.config_schema(options.load())
    output.say(json.dumps(data) if as_json else _readable(data))


def _readable(data: object, indent: str = "") -> str:
    """JSON in which whatever is short, or a list of plain values, stands on one line."""
    text, inner = json.dumps(data), f"{indent}  "
    if len(text) > _SHORT and isinstance(data, dict):
        lines = (f"{inner}{json.dumps(key)}: {_readable(it, inner)}" for key, it in data.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if len(text) > _SHORT and isinstance(data, list) and isinstance(data[0], dict):
        return "[\n" + ",\n".join(inner + _readable(it, inner) for it in data) + f"\n{indent}]"
    return text
