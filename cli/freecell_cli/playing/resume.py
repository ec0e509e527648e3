"""Finding the game to go on with, and saying why one cannot be played."""

from collections.abc import Iterator

from freecell import Game, Registry, Rules
from freecell.english import squash
from freecell.saves import SavedGame, SaveError, State
from freecell.saves.settings import custom_settings
from freecell_cli.playing.archive import Archive

#: How many of the latest games are tried. Older ones are a `--resume` away.
_TRIED = 20
#: How far back a game of a variant that is gone is looked for.
_SEARCHED = 1000


def find_unfinished(
    archive: Archive, registry: Registry, rules: Rules, any_settings: bool
) -> tuple[Game, SavedGame] | None:
    """The variant's last unfinished game with these settings; else, if allowed, with any."""

    def waiting() -> Iterator[SavedGame]:
        custom = custom_settings(registry, rules)
        yield from archive.read(lambda file: file.unfinished(rules.name, custom, limit=_TRIED))
        if any_settings:
            yield from archive.read(lambda file: file.unfinished(rules.name, limit=_TRIED))

    for saved in waiting():
        try:
            return saved.replay(registry), saved
        except SaveError as error:
            # Once another game has been played, the player knows.
            if saved in archive.read(lambda file: file.games(rules.name, played=False, limit=1)):
                archive.tell(str(error))
    return None


def report_stranded(archive: Archive, registry: Registry, variant: str | None = None) -> bool:
    """Say so if the last game played, of this variant or of any, cannot be gone on with."""
    games = archive.read(lambda file: file.games(played=False, limit=_SEARCHED if variant else 1))
    for saved in games:
        if variant is None or squash(variant) in (squash(saved.variant), squash(saved.title)):
            try:
                if saved.state == State.UNFINISHED:
                    saved.replay(registry)
            except SaveError as error:
                archive.tell(str(error))
                return True
            break
    return False
