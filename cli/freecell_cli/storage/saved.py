"""One game as it is stored, and the way back from that to a `Game`."""

import json
import sqlite3
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from freecell import Card, FreeCellError, Game, Position, Rules, Suit
from freecell.engine.autoplay import Autoplay
from freecell.engine.position import foundations_at
from freecell.formats.boards.writer import board_data
from freecell_cli.storage.database import StorageError

#: The columns that hold JSON.
_JSON = ("settings", "custom", "start", "position", "win")

#: A duration, or a moment since 1970, small enough for any clock or calendar to show.
Seconds = Annotated[float, Field(ge=0, lt=3e10)]


class State(StrEnum):
    UNFINISHED = "unfinished"
    WON = "won"
    GIVEN_UP = "given up"


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Board(_Stored):
    """A position, in the form of `freecell deal --json`."""

    columns: list[list[str]]
    cells: list[str | None]
    foundations: dict[Suit, int]

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls(**board_data(position))

    def position(self) -> Position:
        return Position(
            (map(Card.parse, column) for column in self.columns),
            (None if card is None else Card.parse(card) for card in self.cells),
            foundations_at(self.foundations.get(suit, 0) for suit in Suit),
        )


class Win(_Stored):
    """A game's first win. Undoing it and winning again changes nothing here."""

    at: Seconds
    seconds: Seconds
    moves: int
    helped: bool


class SavedGame(_Stored):
    """A row of the table `games`."""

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
    start: Board
    position: Board
    moves: str = ""
    undone: str = ""
    state: State = State.UNFINISHED
    seconds: Seconds = 0
    helped: bool = False
    played_at: Seconds = 0
    win: Win | None = None

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> Self:
        values = dict(row)
        try:
            for name in _JSON:
                values[name] = json.loads(values.get(name) or "null")
            return cls(**values)
        except (ValueError, TypeError, RecursionError) as error:
            column = error.errors()[0]["loc"][0] if isinstance(error, ValidationError) else name
            raise StorageError(
                f"saved game {values.get('id')} is damaged (its {column} cannot be read)"
            ) from error

    def to_row(self) -> dict[str, Any]:
        row = self.model_dump(mode="json")
        return row | {name: json.dumps(row[name]) for name in _JSON if row[name] is not None}

    @property
    def played(self) -> bool:
        """A deal that was only looked at is not a game played."""
        return bool(self.moves or self.undone or self.win)

    @property
    def label(self) -> str:
        return game_label(self.title, self.custom, self.deal)

    def replay(self, rules: Rules) -> Game:
        """The game with its undo and redo history. Every stored move is checked by the rules."""
        changed = StorageError(f"the plugin for '{self.variant}' has changed since it was saved")
        if rules.fingerprint != self.fingerprint:
            raise changed
        try:
            game = Game(rules, position=self.start.position(), autoplay=self.autoplay)
            game.deal = self.deal
            undone = self.undone.split()
            for move in (*self.moves.split(), *undone):
                game.play(move)
            for _ in undone:
                game.undo()
            if game.position != self.position.position():
                raise StorageError("its moves do not lead to its position")
        except FreeCellError as error:
            raise StorageError(f"it is damaged ({error.faults[0]})") from error
        if self.deal is not None and rules.deal(self.deal) != game.start:
            raise changed
        return game


def setting_words(settings: Mapping[str, Any]) -> list[str]:
    """Each setting as `--set` takes it."""
    return [
        f"{key}={value if isinstance(value, str) else json.dumps(value)}"
        for key, value in settings.items()
    ]


def rules_label(title: str, custom: Mapping[str, Any]) -> str:
    return f"{title} ({', '.join(setting_words(custom))})" if custom else title


def deal_label(deal: int | None) -> str:
    return "your own board" if deal is None else f"deal {deal}"


def game_label(title: str, custom: Mapping[str, Any], deal: int | None) -> str:
    return f"{rules_label(title, custom)}, {deal_label(deal)}"
