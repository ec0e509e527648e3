import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from itertools import groupby
from textwrap import fill, indent
from typing import Annotated

import typer

from freecell import VariantInfo
from freecell.english import clip, plural
from freecell.plugins.discovery import NO_PLUGINS, shipped_only
from freecell.registry import DEFAULT_VARIANT
from freecell_cli import output
from freecell_cli.declare import command_app, examples
from freecell_cli.options import JsonOption
from freecell_cli.rule_options import PluginOption, open_registry

app = command_app()

Words = Annotated[
    list[str] | None,
    typer.Argument(help="Describe only those with these words in their name, title or summary."),
]
Long = Annotated[bool, typer.Option("--long", help="Describe every variant.")]


@app.command(epilog=examples("variants", "variants king", "variants --plugin courtly.py"))
def variants(
    words: Words = None,
    long: Long = False,
    plugins: PluginOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the variants, and any that failed to load."""
    with redirect_stdout(sys.stderr):
        rows = [row for row in open_registry(plugins).variants() if _matches(row, words or [])]
    if shipped_only():
        output.note(f"{NO_PLUGINS} is set, so other packages' variants are hidden.")
    if as_json:
        output.say_json({"variants": [asdict(row) for row in rows]})
    elif rows:
        output.say("\n\n".join(_sections(rows, describe=long or bool(words))))
        if not (long or words):
            output.note("\nAdd --long to see how they differ, or a word to search for.")
    if words and not rows:
        output.note(f"No variant matches '{clip(' '.join(words))}'.")
        raise typer.Exit(1)


def _matches(row: VariantInfo, words: list[str]) -> bool:
    text = f"{row.name} {row.title} {row.description}".casefold()
    return all(word.casefold() in text for word in words)


def _sections(rows: list[VariantInfo], describe: bool) -> list[str]:
    """The shipped games by their number of decks, and then all others."""
    games = [row for row in rows if row.source == "shipped" and not row.error]
    games.sort(key=lambda row: (row.decks, row.name != DEFAULT_VARIANT, row.name))
    sections = []
    for decks, group in groupby(games, lambda row: row.decks or 1):
        lines = [f"{plural(decks, 'deck'):<47}  Columns  Cells"]
        for row in group:
            lines.append(f"  {row.name:<18} {row.title:<26}  {row.columns:>7}  {row.cells:>5}")
            lines += [_paragraph(row.description)] if describe else []
        sections.append("\n".join(lines))
    if others := [row for row in rows if row not in games]:
        sections.append("\n".join(["Plugins", *map(_plugin_entry, others)]))
    return sections


def _plugin_entry(row: VariantInfo) -> str:
    title = "failed to load" if row.error else row.title
    # An error is left unwrapped, so that its file and line can be copied.
    detail = indent(row.error, " " * 6) if row.error else _paragraph(row.description)
    return f"  {row.name:<18} {title} ({row.source})\n{detail}".rstrip()


def _paragraph(text: str) -> str:
    return indent(fill(text, 74), " " * 6)
