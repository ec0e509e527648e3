"""Finding the game to go on with, and saying why one cannot be played."""

from itertools import islice

from freecell import FreeCellError, Game, Registry, Rules
from freecell.english import squash
from freecell_cli.playing.archive import Archive
from freecell_cli.playing.rulebook import custom_settings, load_quietly
from freecell_cli.storage.database import StorageError
from freecell_cli.storage.saved import SavedGame, State


def reopen(registry: Registry, saved: SavedGame) -> Game:
    """A saved game under its own settings. Raises `StorageError` with the reason if that fails.

    The file holds only a variant's name, so it can run no code that the player did not supply.
    """
    try:
        return saved.replay(_rules_of(registry, saved))
    except FreeCellError as error:
        raise StorageError(
            f"saved game {saved.id} ({saved.label}) is kept, but cannot be resumed: "
            f"{error.faults[0]}"
        ) from error


def _rules_of(registry: Registry, saved: SavedGame) -> Rules:
    try:
        return load_quietly(registry, saved.variant, saved.settings)
    except FreeCellError as error:
        known = {variant.name for variant in registry.variants()}
        if saved.variant not in known and not known.issuperset(saved.variant.split("+")):
            problem = "is gone; install it, or give its file with --plugin"
        else:
            problem = f"has changed or is broken ({error.faults[0]})"
        raise StorageError(f"the plugin for '{saved.variant}' {problem}") from error


def find_unfinished(
    archive: Archive, registry: Registry, rules: Rules, any_settings: bool
) -> tuple[Game, SavedGame] | None:
    """The variant's last unfinished game with these settings; else, if allowed, with any."""
    custom = custom_settings(registry, rules)
    games = list(archive.games(rules.name))
    # A deal with no move made is worth going back to only if nothing has been played since.
    waiting = [
        game
        for game in games
        if game.state == State.UNFINISHED and (game.played or game is games[0])
    ]
    same = [game for game in waiting if game.custom == custom]
    others = [game for game in waiting if any_settings and game.custom != custom]
    for saved in (*same, *others):
        try:
            return reopen(registry, saved), saved
        except StorageError as error:
            if saved is games[0]:  # once another game has been played, the player knows
                archive.tell(str(error))
    return None


def report_stranded(archive: Archive, registry: Registry, variant: str | None) -> bool:
    """Say so if the last game played, of this variant or of any, cannot be gone on with."""
    games = (
        game
        for game in archive.games()
        if variant is None or squash(variant) in (squash(game.variant), squash(game.title))
    )
    for saved in islice(games, 1):
        try:
            if saved.state == State.UNFINISHED:
                reopen(registry, saved)
        except StorageError as error:
            archive.tell(str(error))
            return True
    return False
