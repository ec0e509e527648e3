"""`freecell rules`: the rules in force, or how they differ from others."""

from dataclasses import asdict
from textwrap import indent
from typing import Annotated

import typer

import freecell
from freecell import Rules
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, only_one
from freecell_cli.rule_options import RuleOptions

app = command_app()

Against = Annotated[
    list[str] | None,
    typer.Option(metavar="OTHER", help="Say only what differs from a variant, stack or config."),
]


@app.command(
    epilog=examples("rules -v bakers --set wrap=true", "rules -v seahaven --against eight-off")
)
@grouped
def rules(options: RuleOptions, against: Against = None, as_json: JsonOption = False) -> None:
    """Say the rules in force, with their settings and plugins."""
    other = only_one("--against", against)
    if other is None:
        _say_rules(options.load(), as_json)
        return
    ours = options.load_one(only_one("--variant", options.variants))
    theirs = options.registry.load(other)
    options.report_unused_plugins([ours, theirs])
    _say_differences(ours, theirs, other, as_json)


def _say_rules(ours: Rules, as_json: bool) -> None:
    book = freecell.describe_rules(ours)
    if as_json:
        output.say_json(book)
        return
    output.say(f"{ours.title} ({output.one_line(ours.name)})\n")
    output.say("\n".join(book["text"]))

    settings = [
        ("", f"{setting.key} = {setting.text}", f"{setting.description} ({setting.allowed})")
        for setting in ours.describe_settings()
    ]
    output.say(f"\nSettings\n{output.table(settings, '<<<')}")

    layers = [("", hook, ", ".join(rule["answered_by"])) for hook, rule in book["rules"].items()]
    output.say(f"\nAnswered by\n{output.table(layers, '<<<')}")


def _say_differences(ours: Rules, theirs: Rules, other: str, as_json: bool) -> None:
    """`other` is the name of `theirs` as it was typed, since the two may have one title."""
    differences = freecell.compare_rules(ours, theirs)
    if as_json:
        output.say_json({"differences": [asdict(difference) for difference in differences]})
        return
    other = output.one_line(other)
    if not differences:
        output.say(f"No difference from {other}.")
        return

    output.say(f"{ours.title} ({output.one_line(ours.name)}), against {other}\n")
    for difference in differences:
        if difference.heading:
            output.say(difference.heading)
            output.say(_side("Here:  ", difference.ours))
            output.say(_side("There: ", difference.theirs))
        else:
            output.say(f"{difference.rule} = {difference.ours}, not {difference.theirs}")


def _side(label: str, text: int | str) -> str:
    """One game's rule after its label, with any further lines under the first."""
    start = f"  {label}"
    return start + indent(str(text), " " * len(start)).lstrip()
