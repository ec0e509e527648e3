"""A sitting at the table: the game in hand, its clock, and the saving of every move."""

import time
from collections.abc import Iterable
from typing import Any

from freecell import Game, Move, Position, Registry, Rules
from freecell.engine.autoplay import Autoplay
from freecell.saves import Record, SavedGame, State
from freecell_cli.playing.archive import Archive
from freecell_cli.playing.resume import find_unfinished


class Session:
    """Both ways of playing change a game only through this class. Begin with `start` or `resume`.

    `saved` is the game as it should be on disk, whether or not the disk took it.
    """

    game: Game
    saved: SavedGame

    def __init__(
        self,
        registry: Registry,
        archive: Archive,
        autoplay: Autoplay = Autoplay.SAFE,
        winnable_only: bool = False,
        plugin_files: Iterable[str] = (),
    ) -> None:
        self.registry = registry
        self.plugin_files = tuple(plugin_files)
        self.archive = archive
        #: For new games; a resumed game keeps its own.
        self.autoplay = autoplay
        self.winnable_only = winnable_only
        self.resumed = False
        self._on_disk: SavedGame | None = None
        self._clock_read_at = time.monotonic()

    def start(self, rules: Rules, cards: int | Position, *, chosen: bool = False) -> None:
        """Begin a game. It is saved at its first move, or at once if the cards were `chosen`."""
        if isinstance(cards, Position):
            game = Game(rules, position=cards, autoplay=self.autoplay)
        else:
            game = Game(rules, cards, autoplay=self.autoplay)
        self._take_up(game, SavedGame.of(game, self.registry))
        if chosen:
            self._record()

    def deal_again(self, deal: int, *, chosen: bool = False) -> None:
        """Give up the game in hand for another deal under the same rules."""
        self.game.rules.deal(deal)  # a deal that fails must not cost the game in hand
        if self.saved.state == State.UNFINISHED and self.saved.played:
            self._save(state=State.GIVEN_UP)
        self.start(self.game.rules, deal, chosen=chosen)

    def resume(self, rules: Rules, *, any_settings: bool) -> bool:
        """Take up the variant's unfinished game. False if there is none that can be played."""
        found = find_unfinished(self.archive, self.registry, rules, any_settings)
        if found:
            self._take_up(*found)
        return bool(found)

    def open(self, saved: SavedGame) -> None:
        """Take up one saved game. Raises `SaveError` if it cannot be played."""
        self._take_up(saved.replay(self.registry), saved)

    def close(self) -> None:
        """Store the time spent since the last move, and anything that an earlier save missed."""
        if self._on_disk and self.saved.played:
            self._save(last_try=True)

    @property
    def seconds(self) -> float:
        running = self.saved.state != State.WON
        return self.saved.seconds + running * (time.monotonic() - self._clock_read_at)

    @property
    def record(self) -> Record | None:
        """The row of the player's record that this game belongs to."""
        saved = self.saved
        found = self.archive.read(lambda file: file.records(saved.variant))
        row = saved.custom, saved.deal is None
        return next((record for record in found if (record.custom, record.own_board) == row), None)

    def play(self, move: Move | str) -> tuple[Move, ...]:
        """Make a move and save it. Raises `NotationError` or `IllegalMove`."""
        moves = self.game.play(move)
        self._record()
        return moves

    def undo(self) -> bool:
        return self._record_if(self.game.undo())

    def redo(self) -> bool:
        return self._record_if(self.game.redo())

    def rewind(self, moves: int = 0) -> bool:
        """Undo all but the first `moves` moves. False if there is nothing to undo."""
        undone = [self.game.undo() for _ in self.game.history[moves:]]
        return self._record_if(any(undone))

    def note_help(self) -> None:
        if not self.saved.helped:
            self._save(helped=True, played_at=time.time())

    def _take_up(self, game: Game, saved: SavedGame) -> None:
        self.close()
        self.game = game
        self.saved = self._on_disk = saved
        self.resumed = saved.id is not None
        self._clock_read_at = time.monotonic()

    def _record_if(self, changed: bool) -> bool:
        if changed:
            self._record()
        return changed

    def _record(self) -> None:
        self._read_clock()
        self.saved = self.saved.following(self.game)
        self._save()

    def _read_clock(self) -> None:
        self.saved = self.saved.changed(seconds=round(self.seconds, 2))
        self._clock_read_at = time.monotonic()

    def _save(self, *, last_try: bool = False, **changes: Any) -> None:
        self._read_clock()
        self.saved = self.saved.changed(**changes)
        if stored := self.archive.save(self.saved, self._on_disk or self.saved, last_try):
            if stored.branch_of and stored.id != self.saved.id:
                self.archive.tell(
                    "this game was also played in another window; both are kept, "
                    f"and this one is now saved game {stored.id}"
                )
            self.saved = self._on_disk = stored
