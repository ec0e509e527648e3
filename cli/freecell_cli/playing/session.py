"""One run of the program: the current game, its clock, and the saving of every move."""

import time
from collections.abc import Iterable, Sequence
from threading import Event
from typing import Any

from freecell import (
    Autoplay,
    FreeCellError,
    Game,
    IllegalMove,
    Move,
    Position,
    Registry,
    Review,
    Rules,
    parse_move,
)
from freecell.saves import Dealt, Record, SavedGame, SavedRules, State, choose_deal
from freecell.wording import clip
from freecell_cli.playing.archive import Archive
from freecell_cli.playing.resume import find_unfinished

#: How many of a solution's last moves are its ending. Who is shown those has not won the game.
ENDING_MOVES = 5


class Session:
    """Both ways of playing change a game only through this class, which saves each change.

    Call `start`, `resume` or `open` before anything else.
    """

    game: Game
    #: The game as it should be in the save file, whether or not the file took it.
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
        self.archive = archive
        #: The `--plugin` files, which each command that we print must name again.
        self.plugin_files = tuple(plugin_files)

        # What new games are like. A resumed game keeps its own auto-play.
        self.autoplay = autoplay
        self.winnable_only = winnable_only
        self.level = level

        # The player's aids. `light` is the "winnable" light; change it with `turn_light`.
        self.light = False
        self.four_color = False
        self.marks_next_home = False

        self.paused = False
        #: Whether the current game had been played before it was opened.
        self.resumed = False
        #: Whether the moves come from a pipe or a file, and not from someone at a terminal.
        self.scripted = False
        #: Whether the player is new, and is to be told the goal and how to move.
        self.first_start = False
        #: The last game that was played and then left for another.
        self.previous: SavedGame | None = None
        #: Each set of rules played in this run, by its label.
        self.rules_played: dict[str, Rules] = {}
        #: An unfinished game of another variant, to remind the player of.
        self.also_unfinished: SavedGame | None = None

        self._other_cell_note = ""
        #: The game as the file last had it; None until there is a current game.
        self._last_stored: SavedGame | None = None
        self._clock_read_at = time.monotonic()
        #: Whether the game was won when the clock was last read. Then the clock stands still.
        self._all_home = False

    # Beginning and leaving games

    def start(self, rules: Rules, cards: int | Position, *, chosen: bool = False) -> None:
        """Begin a game from a deal or a position. The current one stays unfinished.

        Cards that the player has `chosen` are saved at once, and others with the first move.
        """
        if isinstance(cards, Position):
            game = Game(rules, position=cards, autoplay=self.autoplay)
        else:
            game = Game(rules, cards, autoplay=self.autoplay)
        self._make_current(game, SavedGame.of(game, self.registry))
        if chosen:
            self._save_moves()

    def start_same_cards(self, rules: Rules) -> None:
        """Begin this deal or board under other rules. The current game stays unfinished."""
        self.start(rules, self.game.deal or self.game.start, chosen=True)

    def deal_again(self, deal: int, *, chosen: bool = False) -> None:
        """Give up the current game for another deal under the same rules."""
        self.game.rules.deal(deal)  # if this raises, the current game has not been given up
        if self.saved.state == State.UNFINISHED and self.saved.played:
            self._save(state=State.GIVEN_UP)
        self.start(self.game.rules, deal, chosen=chosen)

    def resume(self, rules: Rules, *, any_settings: bool) -> bool:
        """Go on with an unfinished game of these rules. False if none can be played."""
        wanted = SavedRules.of(rules, self.registry)
        found = find_unfinished(self.archive, self.registry, wanted, any_settings)
        if found is None:
            return False
        game, saved = found
        self._make_current(game, saved)
        return True

    def open(self, saved: SavedGame) -> None:
        """Go on with one saved game. Raises `SaveError` if it cannot be played."""
        is_current = self._last_stored and saved.id and saved.id == self.saved.id
        if not is_current:
            self._make_current(saved.replay(self.registry), saved)

    def close(self) -> None:
        """Store the current game, even with no moves, and all that an earlier save missed."""
        if self._last_stored:
            self._save(last_try=True)

    @property
    def wanted_deal(self) -> str | None:
        """What a random deal must be, in words: "an easy deal". None if any will do."""
        if self.level:
            article = "an" if self.level == "easy" else "a"
            return f"{article} {self.level} deal"
        return "a winnable deal" if self.winnable_only else None

    def choose_deal(self, rules: Rules, stop: Event | None = None) -> Dealt:
        """A random deal of the kind that the player has asked for. This may take seconds."""
        return choose_deal(rules, winnable=self.winnable_only, level=self.level, stop=stop)

    # Moves

    def play(self, move: Move | str) -> None:
        """Make a move and save it. Raises `NotationError` or `IllegalMove`.

        A move in notation that names a cell that is taken goes to a free one.
        """
        try:
            self.game.play(move)
        except IllegalMove:
            if isinstance(move, Move) or not self._play_to_another_cell(move):
                raise
        self._save_moves()

    def take_other_cell_note(self) -> str:
        """Says, once, that a card went to another cell than the player named. Else it is empty."""
        note = self._other_cell_note
        self._other_cell_note = ""
        return note

    def play_all(self, text: str) -> None:
        """Make several moves, as far as a win. Raises `FreeCellError` at the first refused."""
        for move in text.replace(",", " ").split():
            if self.game.won:
                return
            try:
                self.play(move)
            except FreeCellError as error:
                raise FreeCellError(f"stopped at {clip(move, 10)}: {error}") from error

    def play_from_solution(self, moves: Sequence[Move]) -> None:
        """Make the first of some moves that win the game.

        If it is one of the last `ENDING_MOVES`, the game can no longer be the player's win.
        """
        if len(moves) <= ENDING_MOVES and not self.saved.win:
            self.saved = self.saved.changed(watched=True)
        self.play(moves[0])

    def undo(self) -> bool:
        """Take back a move. False if there is none."""
        if not self.game.undo():
            return False
        self._save_moves()
        return True

    def redo(self) -> bool:
        """Make the last undone move again. False if there is none."""
        if not self.game.redo():
            return False
        self._save_moves()
        return True

    def rewind(self, moves_to_keep: int = 0) -> bool:
        """Undo all but the first few moves. False if there is nothing to undo."""
        later_moves = self.game.history[moves_to_keep:]
        if not later_moves:
            return False
        for _ in later_moves:
            self.game.undo()
        self._save_moves()
        return True

    def _play_to_another_cell(self, refused: str) -> bool:
        """If a column's card was refused by a cell that is taken, move it to one that takes it."""
        position = self.game.position
        source, target, count = parse_move(refused)
        cell_is_taken = target in position.cell_names and position.cards_at(target)
        if not cell_is_taken or source not in position.column_names or count not in (None, 1):
            return False
        for move in self.game.legal_moves():
            if move.source == source and move.target in position.cell_names:
                self.game.play(move)
                self._other_cell_note = (
                    f"Cell {target} is taken, so {move.card.label} went to cell {move.target}."
                )
                return True
        return False

    # The clock and the record

    @property
    def seconds(self) -> float:
        """How long the game has been played, in all its runs."""
        if self.paused or self._all_home:
            return self.saved.seconds
        return self.saved.seconds + time.monotonic() - self._clock_read_at

    def pause(self, paused: bool = True) -> None:
        """Stop the clock, or start it again."""
        self._read_clock()
        self.paused = paused
        if paused and self.saved.played:
            self._save()

    def record(self) -> Record | None:
        """The row of the player's record that this game belongs to."""
        records = self.archive.read(lambda file: [file.record_of(self.saved)])
        return records[0] if records else None

    def note_help(self) -> None:
        """Record that the solver has helped with this game."""
        if not self.saved.helped:
            self._save(helped=True, played_at=time.time())

    def note_review(self, review: Review) -> None:
        """Record what a review found. Until the game is won, a better move is help."""
        shows_better_move = review.instead or any(step.better for step in review.steps)
        if shows_better_move and not self.game.won:
            self.note_help()
        if self.saved.id is not None:
            self.archive.write(lambda file: file.note_review(self.saved, review))

    def note_level(self, level: str | None) -> None:
        """Record the deal's level. It is stored with the next save."""
        self.saved = self.saved.changed(level=level)

    def turn_light(self, on: bool) -> None:
        """Switch the "winnable" light. Once it has judged a move, the game is marked."""
        self.light = on
        if on and self.game.history and not self.game.won and not self.saved.light:
            self._save(light=True)

    # Saving

    def _make_current(self, game: Game, saved: SavedGame) -> None:
        if self._last_stored and self.saved.played:
            self.close()
            self.previous = self.saved
        self.game = game
        self.saved = saved
        self.resumed = saved.played
        self.rules_played[saved.rules.label] = game.rules
        self._last_stored = saved
        self._clock_read_at = time.monotonic()
        self._all_home = game.won
        self.turn_light(self.light)

    def _save_moves(self) -> None:
        self._read_clock()
        if self.light and self.game.history:
            self.saved = self.saved.changed(light=True)
        self.saved = self.saved.following(self.game)
        self._save()

    def _read_clock(self) -> None:
        self.saved = self.saved.changed(seconds=round(self.seconds, 2))
        self._clock_read_at = time.monotonic()
        self._all_home = self.game.won

    def _save(self, *, last_try: bool = False, **changes: Any) -> None:
        self._read_clock()
        self.saved = self.saved.changed(**changes)
        stored = self.archive.save(self.saved, self._last_stored or self.saved, last_try)
        if stored is None:
            return
        if stored.branch_of and stored.id != self.saved.id:
            self.archive.tell(
                "this game was also played in another window; both are kept, "
                f"and this one is now saved game {stored.id}"
            )
        self.saved = stored
        self._last_stored = stored
