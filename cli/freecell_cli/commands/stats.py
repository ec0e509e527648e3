from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

import typer

from freecell import FreeCellError
from freecell.english import squash
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.options import JsonOption, RuleOptions, only_one
from freecell_cli.playing.rulebook import custom_settings
from freecell_cli.storage.records import records
from freecell_cli.storage.reports import games_table, records_table
from freecell_cli.storage.saved import SavedGame
from freecell_cli.storage.store import Store

app = command_app()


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
    store = Store()
    store.database.check_sound()
    games = list(store.games(lambda problem: output.warn(f"{problem}; it is not counted")))
    games = [game for game in filter(_chosen(options, games), games) if game.played]
    if not as_json:
        output.say(games_table(games) if each_game else records_table(records(games)))
    elif each_game:
        output.say_json({"games": [_game_data(game) for game in games]})
    else:
        output.say_json({"stats": [asdict(record) for record in records(games)]})


def _chosen(options: RuleOptions, games: list[SavedGame]) -> Callable[[SavedGame], bool]:
    exact = options.settings or options.configs
    named = only_one("--variant", options.variants)
    if not (exact or named):
        if options.plugins:
            output.warn("--plugin is not needed here: the record holds every variant played")
        return lambda game: True
    try:
        rules = options.load()
    except FreeCellError:
        # A record outlives its plugin.
        stored = {game.variant for game in games if squash(game.variant) == squash(named or "")}
        if exact or options.plugins or not stored:
            raise
        return lambda game: game.variant in stored
    custom = custom_settings(options.registry, rules)
    return lambda game: game.variant == rules.name and (not exact or game.custom == custom)


def _game_data(game: SavedGame) -> dict[str, Any]:
    shown = {"id", "variant", "settings", "deal", "state", "seconds", "helped", "played_at", "win"}
    return game.model_dump(mode="json", include=shown) | {"moves": len(game.moves.split())}
