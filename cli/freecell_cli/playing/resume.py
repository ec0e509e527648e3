"""Finding the saved game to go on with, and saying why one cannot be played."""

from collections.abc import Iterator

from freecell import Game, Registry
from freecell.saves import SavedGame, SavedRules, SaveError, State
from freecell.wording import squash
from freecell_cli.playing.archive import Archive

#: How many of the latest unfinished games are tried. `--resume` still opens older ones.
_GAMES_TRIED = 20
#: How many of the latest games are searched for one whose variant cannot be loaded.
_GAMES_SEARCHED = 1000


def find_unfinished(
    archive: Archive, registry: Registry, rules: SavedRules, any_settings: bool
) -> tuple[Game, SavedGame] | None:
    """The last unfinished game of these rules that can be played, replayed and as saved.

    With `any_settings`, a game of the same variant with other settings is the second choice.
    """
    for saved in _unfinished_games(archive, rules, any_settings):
        try:
            return saved.replay(registry), saved
        except SaveError as error:
            # If a later game of this variant exists, the player has been told already.
            latest = archive.read(lambda file: file.games(rules.variant, played=False, limit=1))
            if saved in latest:
                archive.tell(str(error))
    return None


def report_unplayable(archive: Archive, registry: Registry, variant: str | None = None) -> bool:
    """Tell the player if the last game, of one variant or of any, cannot be resumed.

    Returns whether that is so.
    """
    saved = _last_game(archive, variant)
    if saved is None or saved.state != State.UNFINISHED:
        return False
    try:
        saved.replay(registry)
    except SaveError as error:
        archive.tell(str(error))
        return True
    return False


def _unfinished_games(
    archive: Archive, rules: SavedRules, any_settings: bool
) -> Iterator[SavedGame]:
    variant = rules.variant
    yield from archive.read(lambda file: file.unfinished(variant, rules.custom, limit=_GAMES_TRIED))
    if any_settings:
        yield from archive.read(lambda file: file.unfinished(variant, limit=_GAMES_TRIED))


def _last_game(archive: Archive, variant: str | None) -> SavedGame | None:
    """The last game stored. `variant` is a name or a title, as the player typed it."""
    limit = 1 if variant is None else _GAMES_SEARCHED
    for saved in archive.read(lambda file: file.games(played=False, limit=limit)):
        if variant is None or squash(variant) in (squash(saved.variant), squash(saved.title)):
            return saved
    return None
