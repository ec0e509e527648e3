"""The save file as a game sees it: whatever is wrong with it, play goes on."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from freecell.saves import SavedGame, SaveError, SaveFile, database

Item = TypeVar("Item")

#: Seconds to wait for a file that was locked the last time too.
_SHORT_PATIENCE = 0.1


class Archive:
    """A `SaveFile` that reports each problem once instead of raising it, and always tries again."""

    def __init__(self, path: Path | None = None) -> None:
        self.file = SaveFile(path, lambda problem: self.tell(f"{problem}; it is left as it is"))
        #: True from a failure until the next save that succeeds.
        self.failing = False
        self._notices: list[str] = []
        self._told: set[str] = set()
        self._sound = self._writable = False
        self._attempt(lambda _: None, writes=True)

    def tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """What the player has yet to be told."""
        notices, self._notices = self._notices, []
        return notices

    def read(self, query: Callable[[SaveFile], Iterable[Item]]) -> list[Item]:
        """What a query finds; nothing if the file cannot be read."""
        return self._attempt(lambda file: list(query(file))) or []

    def save(self, game: SavedGame, before: SavedGame, last_try: bool = False) -> SavedGame | None:
        """What is now stored, or None. A save holds the whole game, so a later one catches up."""
        if last_try:
            self.file.database.patience = database.PATIENCE
        stored = self._attempt(lambda file: file.save(game, before), writes=True)
        if stored:
            self.failing, self.file.database.patience = False, database.PATIENCE
        return stored

    def preferences(self) -> dict[str, bool]:
        return self._attempt(SaveFile.preferences) or {}

    def prefer(self, name: str, value: bool) -> None:
        self._attempt(lambda file: file.prefer(name, value), writes=True)

    def _attempt(self, use: Callable[[SaveFile], Item], writes: bool = False) -> Item | None:
        try:
            if not self._sound:
                self.file.database.check_sound()
                self._sound = True
            if writes and not self._writable:
                self.file.database.check_writable()
                self._writable = True
            return use(self.file)
        except SaveError as error:
            self.failing, self.file.database.patience = True, _SHORT_PATIENCE
            self.tell(f"{error}. You can play, but this game is not being saved")
            return None
