"""One game as it is stored, and the ways between that and a `Game`."""

import json
import sqlite3
import time
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from freecell.engine.autoplay import Autoplay
from freecell.engine.moves import Move
from freecell.engine.position import Position
from freecell.errors import FreeCellError
from freecell.formats.boards.json_form import from_data, to_data
from freecell.game import Game
from freecell.public import public
from freecell.registry import Registry
from freecell.rules import Rules
from freecell.saves.database import SaveError
from freecell.saves.settings import custom_settings, load_quietly, rules_label

#: The columns that hold JSON. The two boards are read only when the game is replayed.
_JSON = ("settings", "custom", "win")

#: No duration, and no moment since 1970, may be too large for a clock or a calendar to show.
MAX_SECONDS = 3e10
Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS)]


@public("freecell.saves")
class State(StrEnum):
    UNFINISHED = "unfinished"
    WON = "won"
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
    variant: str
    title: str
    settings: dict[str, Any]
    #: The settings that differ from the variant's defaults. Records are kept by these, so that
    #: a variant can gain a setting without splitting its record in two.
    custom: dict[str, Any]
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
    level: str | None = None
    played_at: Seconds = 0
    win: Win | None = None

    @classmethod
    def of(cls, game: Game, registry: Registry | None = None) -> Self:
        """A game that has yet to be saved. `registry` is where its rules came from."""
        rules = game.rules
        return cls(
            variant=rules.name,
            title=" ".join(rules.title.encode(errors="replace").decode().split()),
            settings=rules.settings,
            custom=custom_settings(registry or Registry(), rules),
            fingerprint=rules.fingerprint,
            autoplay=game.autoplay,
            deal=game.deal,
            start=_board(game.start),
            position=_board(game.start),
        ).following(game)

    def following(self, game: Game) -> Self:
        """This game once its moves are those of `game`."""
        now, win = time.time(), self.win
        if game.won and game.history and not win:
            aids = {"helped": self.helped, "light": self.light}
            win = Win(at=now, seconds=self.seconds, moves=len(game.history), **aids)
        return self.changed(
            moves=_written(game.history),
            undone=_written(game.undone),
            position=_board(game.position),
            state=State.WON if game.won else State.UNFINISHED,
            played_at=now,
            win=win,
        )

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)

    @property
    def played(self) -> bool:
        """A deal that was only looked at is not a game played."""
        return bool(self.moves or self.undone or self.win)

    @property
    def label(self) -> str:
        cards = "your own board" if self.deal is None else f"deal {self.deal}"
        return f"{rules_label(self.title, self.custom)}, {cards}"

    def replay(self, registry: Registry | None = None) -> Game:
        """The game with its undo and redo history. Raises `SaveError` if it cannot be played.

        The file holds only a variant's name, so it can run no code that the player did not supply.
        """
        try:
            return self._replay(self._rules(registry or Registry()))
        except FreeCellError as error:
            raise SaveError(
                f"saved game {self.id} ({self.label}) is kept, but cannot be resumed: "
                f"{error.faults[0]}"
            ) from error

    def _rules(self, registry: Registry) -> Rules:
        try:
            return load_quietly(registry, self.variant, self.settings)
        except FreeCellError as error:
            known = {entry.name for entry in registry.catalog}
            there = self.variant in known or known.issuperset(self.variant.split("+"))
            if not (there or registry.catalog.broken):
                problem = "is gone; install it, or give its file with --plugin"
            else:
                problem = f"has changed or is broken ({error.faults[0]})"
            raise SaveError(f"the plugin for '{self.variant}' {problem}") from error

    def _replay(self, rules: Rules) -> Game:
        changed = SaveError(f"the plugin for '{self.variant}' has changed since it was saved")
        if rules.fingerprint != self.fingerprint:
            raise changed
        try:
            game = Game(rules, position=_position(self.start, rules), autoplay=self.autoplay)
            game.deal = self.deal
            undone = self.undone.split()
            for move in (*self.moves.split(), *undone):
                game.play(move)
            for _ in undone:
                game.undo()
            if game.position != _position(self.position, rules):
                raise SaveError("its moves do not lead to its position")
        except FreeCellError as error:
            raise SaveError(f"it is damaged ({error.faults[0]})") from error
        if self.deal is not None and rules.deal(self.deal) != game.start:
            raise changed
        return game


def from_row(row: sqlite3.Row) -> SavedGame:
    values = dict(row)
    try:
        for name in _JSON:
            values[name] = json.loads(values[name] or "null")
        return SavedGame(**values)
    except (ValueError, TypeError, RecursionError) as error:
        column = error.errors()[0]["loc"][0] if isinstance(error, ValidationError) else name
        raise SaveError(
            f"saved game {values['id']} is damaged (its {column} cannot be read)"
        ) from error


def to_row(game: SavedGame) -> dict[str, Any]:
    row = game.model_dump(mode="json")
    return row | {name: json.dumps(row[name]) for name in _JSON if row[name] is not None}


def _board(position: Position) -> str:
    return json.dumps(to_data(position))


def _position(board: str, rules: Rules) -> Position:
    try:
        return from_data(json.loads(board), rules)
    except (ValueError, RecursionError) as error:
        raise SaveError("its board is not JSON") from error


def _written(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
