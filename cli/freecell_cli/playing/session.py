"""A sitting at the table: the game in hand, its clock, and the saving of every move."""

import time
from collections.abc import Iterable
from threading import Event
from typing import Any

from freecell import Game, IllegalMove, Move, Position, Registry, Rules
from freecell.engine.autoplay import Autoplay
from freecell.engine.deals import LAST_DEAL
from freecell.engine.moves import cards_at
from freecell.engine.notation import parse_move
from freecell.engine.position import CELL_NAMES, COLUMN_INDEX
from freecell.saves import Dealt, Record, SavedGame, State, choose_deal
from freecell.saves.dealer import sought_deal
from freecell_cli.options import UsageError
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
        level: str | None = None,
    ) -> None:
        self.registry = registry
        self.plugin_files = tuple(plugin_files)
        self.archive = archive
        #: For new games; a resumed game keeps its own.
        self.autoplay = autoplay
        self.winnable_only = winnable_only
        #: The level of new deals, which are then winnable too.
        self.level = level
        #: Whether the "winnable" light is on.
        self.light = False
        self.paused = False
        self.resumed = False
        #: What the last move did that the player did not ask for, if anything.
        self.detour = ""
        #: The last game that was played and left for another.
        self.previous: SavedGame | None = None
        #: An unfinished game of another variant, to remind the player of.
        self.elsewhere: SavedGame | None = None
        self._on_disk: SavedGame | None = None
        self._clock_read_at = time.monotonic()

    def start(self, rules: Rules, cards: int | Position, *, chosen: bool = False) -> None:
        """Begin a game. Cards that were `chosen` are saved at once, others with the first move."""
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

    @property
    def sought(self) -> str | None:
        """What a random deal must be, in words; None if any will do."""
        return sought_deal(self.winnable_only, self.level)

    def choose(self, rules: Rules, stop: Event | None = None) -> Dealt:
        """A random deal of the kind that the player has asked for."""
        return choose_deal(rules, winnable=self.winnable_only, level=self.level, stop=stop)

    def deal_next(self) -> None:
        if self.game.deal is None:
            raise UsageError("your own board has no number, so no deal comes next")
        self.deal_again(self.game.deal % LAST_DEAL + 1, chosen=True)

    def start_same_cards(self, rules: Rules) -> None:
        """Begin this deal or board under other rules. The game in hand stays unfinished."""
        self.start(rules, self.game.deal or self.game.start, chosen=True)

    def resume(self, rules: Rules, *, any_settings: bool) -> bool:
        """Take up the variant's unfinished game. False if there is none that can be played."""
        found = find_unfinished(self.archive, self.registry, rules, any_settings)
        if found:
            self._take_up(*found)
        return bool(found)

    def open(self, saved: SavedGame) -> None:
        """Take up one saved game. Raises `SaveError` if it cannot be played."""
        if not (self._on_disk and saved.id and saved.id == self.saved.id):
            self._take_up(saved.replay(self.registry), saved)

    def close(self) -> None:
        """Store the game in hand, with or without moves, and all that an earlier save missed."""
        if self._on_disk:
            self._save(last_try=True)

    def pause(self, paused: bool = True) -> None:
        self._read_clock()
        self.paused = paused
        if paused and self.saved.played:
            self._save()

    @property
    def seconds(self) -> float:
        running = self.saved.state != State.WON and not self.paused
        return self.saved.seconds + running * (time.monotonic() - self._clock_read_at)

    @property
    def record(self) -> Record | None:
        """The row of the player's record that this game belongs to."""
        saved = self.saved
        found = self.archive.read(lambda file: file.records(saved.variant))
        row = saved.custom, saved.deal is None
        return next((record for record in found if (record.custom, record.own_board) == row), None)

    def play(self, move: Move | str) -> tuple[Move, ...]:
        """Make a move and save it. Raises `NotationError` or `IllegalMove`.

        A card that is sent to a cell that is taken goes to a free one.
        """
        self.detour = ""
        try:
            moves = self.game.play(move)
        except IllegalMove:
            if isinstance(move, Move) or not (other := self._to_another_cell(move)):
                raise
            moves = self.game.play(other)
            self.detour = (
                f"Cell {parse_move(move).target} is taken, "
                f"so {other.card.label} went to cell {other.target}."
            )
        self._record()
        return moves

    def _to_another_cell(self, move: str) -> Move | None:
        source, target, count = parse_move(move)
        cells = CELL_NAMES[: self.game.rules.cells]
        taken = target in cells and cards_at(self.game.position, target)
        if not (taken and source in COLUMN_INDEX and count in (None, 1)):
            return None
        moves = (each for each in self.game.legal_moves() if each.source == source)
        return next((each for each in moves if each.target in cells), None)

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

    def note_level(self, level: str | None) -> None:
        self.saved = self.saved.changed(level=level)

    def turn_light(self, on: bool) -> None:
        self.light = on
        if on and self.game.history and not (self.saved.light or self.game.won):
            self._save(light=True)

    def _take_up(self, game: Game, saved: SavedGame) -> None:
        if self._on_disk and self.saved.played:
            self.close()
            self.previous = self.saved
        self.game = game
        self.saved = self._on_disk = saved
        self.resumed = saved.played
        self._clock_read_at = time.monotonic()
        self.turn_light(self.light)

    def _record_if(self, changed: bool) -> bool:
        if changed:
            self._record()
        return changed

    def _record(self) -> None:
        self._read_clock()
        light = self.saved.light or (self.light and bool(self.game.history))
        self.saved = self.saved.changed(light=light).following(self.game)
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
