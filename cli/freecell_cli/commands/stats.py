"""`freecell stats`: the player's record, or a list of the saved games."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

import typer

from freecell import FreeCellError
from freecell.saves import SavedGame, SavedRules, SaveFile
from freecell.wording import squash
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, only_one
from freecell_cli.playing.scoreboard import games_table, records_table
from freecell_cli.rule_options import RuleOptions

app = command_app()

#: The fields of a saved game that `--games --json` gives as they are.
_GAME_FIELDS = {
    "id",
    "variant",
    "title",
    "settings",
    "deal",
    "state",
    "seconds",
    "helped",
    "light",
    "watched",
    "level",
    "played_at",
    "win",
}


@app.command(epilog=examples("stats", "stats --variant bakers", "stats --games"))
@grouped
def stats(
    options: RuleOptions,
    each_game: Annotated[
        bool, typer.Option("--games", help="List each game, with the number for play --resume.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show your record. The rule options pick which rows."""
    file = SaveFile(on_damage=lambda problem: output.warn(f"{problem}; it is not counted"))
    file.check_sound()
    is_chosen = _rules_filter(options, file)
    if each_game:
        games = (game for game in file.games() if is_chosen(game.rules))
        if as_json:
            # Each is made text at once: as dictionaries, they would take five times the memory.
            listed = ", ".join(_game_json(game) for game in games)
            output.say(f'{{"games": [{listed}]}}')
        else:
            output.say(games_table(games))
    else:
        records = [record for record in file.records() if is_chosen(record.rules)]
        if as_json:
            output.say_json({"stats": [asdict(record) for record in records]})
        else:
            output.say(records_table(records))


def _rules_filter(options: RuleOptions, file: SaveFile) -> Callable[[SavedRules], bool]:
    """The test of whether the options pick some saved rules. A name alone picks any settings."""
    has_settings = bool(options.settings or options.configs)
    name = only_one("--variant", options.variants)
    if not name and not has_settings:
        if options.plugins:
            output.warn("--plugin is not needed here: the record holds every variant played")
        return lambda saved: True
    try:
        chosen = SavedRules.of(options.load(), options.registry)
    except FreeCellError:
        # A record outlives its plugin or its config.
        stored = {variant for variant in file.variants() if squash(variant) == squash(name or "")}
        if has_settings or options.plugins or not stored:
            raise
        return lambda saved: saved.variant in stored
    if has_settings:
        return chosen.same_as
    return lambda saved: saved.variant == chosen.variant or saved.name == chosen.name


def _game_json(game: SavedGame) -> str:
    data = game.model_dump(mode="json", include=_GAME_FIELDS)
    data["moves"] = len(game.moves.split())
    return json.dumps(data)
