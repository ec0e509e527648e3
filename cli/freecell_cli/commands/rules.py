import freecell
from freecell.config.allowed import show
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption
from freecell_cli.rule_options import RuleOptions

app = command_app()


@app.command(epilog=examples("rules -v bakers --set wrap=true", "rules --config my.toml"))
@grouped
def rules(options: RuleOptions, as_json: JsonOption = False) -> None:
    """Say the rules in force, with their settings and plugins."""
    book = freecell.describe_rules(options.load())
    if as_json:
        output.say_json(book)
        return
    output.say(f"{book['title']} ({output.one_line(book['variant'])})\n")
    output.say("\n".join(book["text"]))
    about = book["setting_help"]
    settings = (
        (f"{key} = {show(value)}", f"{about[key]['description']} ({about[key]['allowed']})")
        for key, value in book["settings"].items()
    )
    layers = ((hook, ", ".join(rule["answered_by"])) for hook, rule in book["rules"].items())
    for heading, rows in (("Settings", settings), ("Answered by", layers)):
        output.say(f"\n{heading}")
        output.say(output.table((("", *row) for row in rows), "<<<"))
