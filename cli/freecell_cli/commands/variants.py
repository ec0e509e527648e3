"""`freecell variants`: the games that can be played, by kind, and those that failed to load."""

from dataclasses import asdict
from textwrap import fill, indent
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from freecell import Registry, VariantInfo
from freecell.wording import clip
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

#: The room for a name and a title, unless one of its section needs more.
_LABEL_WIDTH = 56
#: A variant's details stand under its name, this far in, and fit 80 columns.
_MARGIN = " " * 6
_TEXT_WIDTH = 74


@app.command(epilog=examples("variants", "variants king", "variants --plugin courtly.py"))
def variants(
    words: Words = None,
    long: Long = False,
    plugins: PluginOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the variants, and any that failed to load."""
    registry = open_registry(plugins)
    rows = [row for row in registry.variants() if _matches(row, words or [])]
    if registry.hides_installed:
        output.note("FREECELL_NO_PLUGINS is set, so other packages' variants are hidden.")

    describe = long or bool(words)
    if as_json:
        output.say_json({"variants": [asdict(row) for row in rows]})
    elif rows:
        output.say("\n\n".join(_sections(registry, rows, describe)))
        if not describe:
            output.note("\nAdd --long to see how they differ, or a word to search for.")
    if words and not rows:
        output.note(f"No variant matches '{clip(' '.join(words))}'.")
        raise typer.Exit(1)


def _matches(row: VariantInfo, words: list[str]) -> bool:
    text = f"{row.name} {row.title} {row.description}".casefold()
    return all(word.casefold() in text for word in words)


def _sections(registry: Registry, rows: list[VariantInfo], describe: bool) -> list[str]:
    """A section for each kind of game, and a last one for those with an error."""
    kinds = registry.variants_by_kind(rows)
    sections = [_section(kind, games, describe) for kind, games in kinds.items()]
    broken = [_broken(row) for row in rows if row.error]
    if broken:
        sections.append("\n".join(["Cannot be played", *broken]))
    return sections


def _section(kind: str, games: list[VariantInfo], describe: bool) -> str:
    labels = [f"  {output.one_line(game.name):<18} {output.one_line(game.title)}" for game in games]
    width = max(_LABEL_WIDTH, cell_len(kind), *map(cell_len, labels))
    lines = [f"{set_cell_size(kind, width)}  Decks  Columns  Cells"]
    for game, label in zip(games, labels, strict=True):
        if game.columns is None:  # it has no table until it is given a setting
            lines.append(label)
        else:
            size = f"{game.decks:>5}  {game.columns:>7}  {game.cells:>5}"
            lines.append(f"{set_cell_size(label, width)}  {size}")
        lines += _details(game, describe)
    return "\n".join(lines)


def _details(game: VariantInfo, describe: bool) -> list[str]:
    """The lines under a game. A stranger's plugin always has its description and its source."""
    is_plugin = game.source not in ("shipped", "own")
    lines = []
    if game.description and (describe or is_plugin):
        lines.append(indent(fill(game.description, _TEXT_WIDTH), _MARGIN))
    if is_plugin:
        lines.append(f"{_MARGIN}From {output.one_line(game.source)}")
    return lines


def _broken(row: VariantInfo) -> str:
    # The error is left unwrapped, so that its file and line can be copied.
    heading = f"  {output.one_line(row.name):<18} failed to load ({output.one_line(row.source)})"
    return f"{heading}\n{indent(row.error or '', _MARGIN)}"
