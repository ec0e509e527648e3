"""One game as it is stored, and the ways between that and a `Game`."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from freecell.engine.autoplay import Autoplay
from freecell.engine.fingerprint import SAMPLE_DEALS, fingerprint
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.errors import FreeCellError
from freecell.formats.boards.json_form import board_data, from_data
from freecell.game import Game
from freecell.public import public
from freecell.registry import Registry
from freecell.rules import Rules
from freecell.saves.database import SaveError
from freecell.saves.saved_rules import SavedConfig, SavedRules

#: The columns that are decoded from JSON. The two boards are read only when the game is replayed.
_JSON_COLUMNS = ("settings", "custom", "config", "win")

#: No duration, and no moment since 1970, may be too large for a clock or a calendar to show.
Seconds = Annotated[float, Field(ge=0, le=3e10)]


@public("freecell.saves")
class State(StrEnum):
    UNFINISHED = "unfinished"
    WON = "won"
    #: The player left it for a new deal, or let the solution finish it.
    GIVEN_UP = "given up"


@public("freecell.saves")
class Win(BaseModel):
    """A game's first win. Undoing it and winning again changes nothing here."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    at: Seconds
    seconds: Seconds
    moves: int
    helped: bool
    light: bool = False
    #: Whether another game had already won the same cards under the same rules.
    again: bool = False


@public("freecell.saves")
class SavedGame(BaseModel):
    """A row of the table `games`."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    id: int | None = None
    #: The game that this one parted from, when two windows played on from the same position.
    branch_of: int | None = None
    #: These are the fields of its `SavedRules`.
    variant: str
    title: str
    settings: dict[str, Any]
    custom: dict[str, Any]
    config: SavedConfig | None = None
    fingerprint: str
    autoplay: Autoplay
    deal: int | None
    #: The opening and the current board, as JSON text.
    start: str
    position: str
    moves: str = ""
    undone: str = ""
    state: State = State.UNFINISHED
    seconds: Seconds = 0
    helped: bool = False
    #: Whether the "winnable" light has judged any of its moves.
    light: bool = False
    #: Whether the watched solution has made its winning move. From then on it gains no `win`.
    watched: bool = False
    level: str | None = None
    played_at: Seconds = 0
    win: Win | None = None

    @classmethod
    def of(cls, game: Game, registry: Registry | None = None) -> Self:
        """A game that has yet to be saved. `registry` is where its rules came from."""
        rules = SavedRules.of(game.rules, registry)
        unplayed = cls(
            variant=rules.variant,
            title=rules.title,
            settings=rules.settings,
            custom=rules.custom,
            config=rules.config,
            fingerprint=game.rules.fingerprint,
            autoplay=game.autoplay,
            deal=game.deal,
            start=_board_text(game.start),
            position=_board_text(game.start),
        )
        return unplayed.following(game)

    def following(self, game: Game) -> Self:
        """This game once its moves are those of `game`."""
        now = time.time()
        win = self.win
        if win is None and game.won and game.history and not self.watched:
            win = Win(
                at=now,
                seconds=self.seconds,
                moves=len(game.history),
                helped=self.helped,
                light=self.light,
            )
        if not game.won:
            state = State.UNFINISHED
        elif self.watched and win is None:
            state = State.GIVEN_UP
        else:
            state = State.WON
        return self.changed(
            moves=_moves_text(game.history),
            undone=_moves_text(game.undone),
            position=_board_text(game.position),
            state=state,
            played_at=now,
            win=win,
        )

    def changed(self, **fields: Any) -> Self:
        """A copy with other values in some fields."""
        return self.model_copy(update=fields)

    @property
    def rules(self) -> SavedRules:
        return SavedRules(self.variant, self.title, self.settings, self.custom, self.config)

    @property
    def played(self) -> bool:
        """A deal that was only looked at is not a game played."""
        return bool(self.moves or self.undone or self.win)

    @property
    def result(self) -> str:
        """How it counts in the record: "won", "watched", "given up" or "unfinished"."""
        if self.win:
            return "won"
        return "watched" if self.watched else self.state.value

    @property
    def label(self) -> str:
        """Its rules and its cards: "Baker's Game (cells=5), deal 617"."""
        cards = "your own board" if self.deal is None else f"deal {self.deal}"
        return f"{self.rules.label}, {cards}"

    def replay(self, registry: Registry | None = None) -> Game:
        """The game with its undo and redo history. Raises `SaveError` if it cannot be played.

        The file holds only names and settings, so it can run no code but what the player has.
        """
        try:
            rules = self.rules.load(registry)
            dealer = self._dealer(rules)
            game = self._replay_moves(rules)
            # The fingerprint covers only a few deals.
            if self.deal is not None and dealer(self.deal) != game.start:
                raise self._plugin_changed()
        except FreeCellError as error:
            raise SaveError(
                f"saved game {self.id} ({self.label}) is kept, but cannot be resumed: "
                f"{error.faults[0]}"
            ) from error
        return game

    def _dealer(self, rules: Rules) -> Callable[[int], Position]:
        """The way of dealing with which `rules` have this game's fingerprint, or `SaveError`.

        A game in the file may have been dealt cards in cells that do not take them.
        """
        if rules.fingerprint == self.fingerprint:
            return rules.deal
        samples = [rules.deal_ignoring_cells(number) for number in SAMPLE_DEALS]
        if fingerprint(rules, samples) == self.fingerprint:
            return rules.deal_ignoring_cells
        raise self._plugin_changed()

    def _plugin_changed(self) -> SaveError:
        return SaveError(f"the plugin for '{self.rules.stack}' has changed since it was saved")

    def _replay_moves(self, rules: Rules) -> Game:
        try:
            game = Game(rules, position=_read_board(self.start, rules), autoplay=self.autoplay)
            game.deal = self.deal
            undone = self.undone.split()
            for move in self.moves.split() + undone:
                game.play(move)
            for _ in undone:
                game.undo()
            if game.position != _read_board(self.position, rules):
                raise SaveError("its moves do not lead to its position")
        except FreeCellError as error:
            raise SaveError(f"it is damaged ({error.faults[0]})") from error
        return game

    def __setstate__(self, state: dict[Any, Any]) -> None:
        """A pickle that was made before some field existed gets that field's default."""
        super().__setstate__(state)
        for name, field in SavedGame.model_fields.items():
            self.__dict__.setdefault(name, field.default)


def from_row(row: sqlite3.Row) -> SavedGame:
    """The game in a row of `games`. Raises `SaveError` if the row is damaged."""
    values = dict(row)

    def damaged(column: object) -> SaveError:
        return SaveError(f"saved game {row['id']} is damaged (its {column} cannot be read)")

    for column in _JSON_COLUMNS:
        try:
            values[column] = json.loads(values[column] or "null")
        except (ValueError, TypeError, RecursionError) as error:
            raise damaged(column) from error
    try:
        return SavedGame(**values)
    except ValidationError as error:
        raise damaged(error.errors()[0]["loc"][0]) from error


def to_row(game: SavedGame) -> dict[str, Any]:
    row = game.model_dump(mode="json")
    for column in _JSON_COLUMNS:
        if row[column] is not None:
            row[column] = json.dumps(row[column])
    return row


def _board_text(position: Position) -> str:
    return json.dumps(board_data(position))


def _read_board(text: str, rules: Rules) -> Position:
    try:
        return from_data(json.loads(text), rules)
    except (ValueError, RecursionError) as error:
        raise SaveError("its board is not JSON") from error


def _moves_text(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
