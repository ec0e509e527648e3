"""The save file as a game uses it: whatever is wrong with the file, play goes on."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from freecell.saves import SavedGame, SaveError, SaveFile

Result = TypeVar("Result")

#: Seconds to wait for a locked file if the last attempt failed too, so that moves do not lag.
_SHORT_PATIENCE = 0.1


class Archive:
    """Wraps a `SaveFile`. A problem becomes a notice for the player, and is not raised."""

    def __init__(self, path: Path | None = None) -> None:
        self.file = SaveFile(path, on_damage=self._report_damage)
        #: True from a failure until the next save that succeeds.
        self.failing = False
        self._usual_patience = self.file.patience
        self._waiting_notices: list[str] = []
        self._all_notices: set[str] = set()
        self._known_sound = False
        self._known_writable = False
        self.write(lambda file: None)  # so that the player hears of a problem before the first move

    def tell(self, notice: str) -> None:
        """Keep a notice for the player, unless they have had the same one before."""
        if notice not in self._all_notices:
            self._all_notices.add(notice)
            self._waiting_notices.append(notice)

    def take_notices(self) -> list[str]:
        """The notices that the player has yet to see."""
        notices = self._waiting_notices
        self._waiting_notices = []
        return notices

    def read(self, query: Callable[[SaveFile], Iterable[Result]]) -> list[Result]:
        """What a query finds; nothing if the file cannot be read."""
        return self._attempt(lambda file: list(query(file))) or []

    def write(self, change: Callable[[SaveFile], Result]) -> Result | None:
        """Change the file. Returns what `change` does, or None if the file cannot be written."""

        def check_and_change(file: SaveFile) -> Result:
            if not self._known_writable:
                file.check_writable()
                self._known_writable = True
            return change(file)

        return self._attempt(check_and_change)

    def save(self, game: SavedGame, before: SavedGame, last_try: bool = False) -> SavedGame | None:
        """Store a game. Returns what is now stored, or None if that failed.

        A save holds the whole game, so the next one that succeeds makes up for a failure.
        """
        if last_try:
            self.file.patience = self._usual_patience
        stored = self.write(lambda file: file.save(game, before))
        if stored:
            self.failing = False
            self.file.patience = self._usual_patience
        return stored

    def prefers(self, name: str) -> bool:
        """A remembered choice; False if it was never made."""
        preferences = self._attempt(SaveFile.preferences) or {}
        return preferences.get(name, False)

    def prefer(self, name: str, value: bool) -> None:
        """Remember a choice for later runs."""
        self.write(lambda file: file.prefer(name, value))

    def _attempt(self, use: Callable[[SaveFile], Result]) -> Result | None:
        try:
            if not self._known_sound:
                self.file.check_sound()
                self._known_sound = True
            return use(self.file)
        except SaveError as error:
            self.failing = True
            self.file.patience = _SHORT_PATIENCE
            self.tell(f"{error}. You can play, but this game is not being saved")
            return None

    def _report_damage(self, problem: str) -> None:
        self.tell(f"{problem}; it is left as it is")
