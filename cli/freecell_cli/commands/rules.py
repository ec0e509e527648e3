import freecell
from freecell.plugins.settings.allowed import show
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, RuleOptions

app = command_app()

GOAL = "Build each foundation up by suit, from ace to king. A cell holds one card."


@app.command(epilog=examples("rules -v bakers --set wrap=true", "rules --config my.toml"))
@grouped
def rules(options: RuleOptions, as_json: JsonOption = False) -> None:
    """Say the rules in force, with their settings and plugins."""
    report = freecell.describe_rules(options.load())
    if as_json:
        output.say_json(report)
        return
    output.say(f"{report['title']} ({report['variant']})\n\n{GOAL}")
    for rule in report["rules"].values():
        output.say(rule["text"])
    output.say("\nSettings")
    settings = {key: f"{key} = {show(value)}" for key, value in report["settings"].items()}
    width = max(map(len, settings.values())) + 2
    for key, setting in settings.items():
        about = report["setting_help"][key]
        meaning = " ".join([*about["description"].split(), f"({about['allowed']})"])
        output.say(f"  {setting:<{width}}{meaning}")
    output.say("\nAnswered by")
    for hook, rule in report["rules"].items():
        output.say(f"  {hook:<23}{', '.join(rule['answered_by'])}")
