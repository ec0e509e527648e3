import sys
from contextlib import redirect_stdout
from dataclasses import asdict

from freecell.plugins.discovery import NO_PLUGINS, shipped_only
from freecell_cli import output
from freecell_cli.declare import command_app, examples
from freecell_cli.options import JsonOption, PluginOption, open_registry

app = command_app()


@app.command(epilog=examples("variants", "variants --plugin courtly.py"))
def variants(plugins: PluginOption = None, as_json: JsonOption = False) -> None:
    """List the variants, and any that failed to load."""
    with redirect_stdout(sys.stderr):
        rows = open_registry(plugins).variants()
    if shipped_only():
        output.note(f"{NO_PLUGINS} is set, so other packages' variants are hidden.")
    if as_json:
        output.say_json({"variants": [asdict(row) for row in rows]})
        return
    width = min(max((len(row.name) for row in rows), default=0), 24)
    for row in rows:
        title = "failed to load" if row.error else output.one_line(row.title)
        output.say(f"{row.name:<{width}}  {title} ({row.source})")
        for line in (row.error or row.description).splitlines():
            output.say(f"{'':<{width}}  {line}")
