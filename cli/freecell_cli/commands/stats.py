import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

import typer

from freecell import FreeCellError
from freecell.english import squash
from freecell.saves import Record, SavedGame, SaveFile
from freecell.saves.settings import custom_settings
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, only_one
from freecell_cli.playing.scoreboard import games_table, records_table
from freecell_cli.rule_options import RuleOptions

app = command_app()

_GAME_KEYS = {
    *("id", "variant", "settings", "deal", "state", "seconds"),
    *("helped", "light", "level", "played_at", "win"),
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
    file.database.check_sound()
    chosen = _chosen(options, file)
    if each_game:
        games = filter(chosen, file.games())
        if as_json:
            # Each is made text at once: as dictionaries, they would take five times the memory.
            output.say(f'{{"games": [{", ".join(map(_game_json, games))}]}}')
        else:
            output.say(games_table(games))
    else:
        records = list(filter(chosen, file.records()))
        if as_json:
            output.say_json({"stats": list(map(asdict, records))})
        else:
            output.say(records_table(records))


def _chosen(options: RuleOptions, file: SaveFile) -> Callable[[SavedGame | Record], bool]:
    exact = options.settings or options.configs
    named = only_one("--variant", options.variants)
    if not (exact or named):
        if options.plugins:
            output.warn("--plugin is not needed here: the record holds every variant played")
        return lambda row: True
    try:
        rules = options.load()
    except FreeCellError:
        # A record outlives its plugin.
        stored = {name for name in file.variants() if squash(name) == squash(named or "")}
        if exact or options.plugins or not stored:
            raise
        return lambda row: row.variant in stored
    custom = custom_settings(options.registry, rules)
    return lambda row: row.variant == rules.name and (not exact or row.custom == custom)


def _game_json(game: SavedGame) -> str:
    data = game.model_dump(mode="json", include=_GAME_KEYS)
    return json.dumps(data | {"moves": len(game.moves.split())})
