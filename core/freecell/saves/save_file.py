"""Reading and writing games and preferences."""

import json
import os
import sqlite3
import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from freecell.errors import FreeCellWarning
from freecell.public import public
from freecell.saves.database import Database, SaveError, default_path
from freecell.saves.records import PLAYED, Record, read_records
from freecell.saves.saved_game import SavedGame, from_row, to_row

#: How many games are read at a time. Between two readings, others can write.
_BATCH = 200
#: Parameters are named, not numbered: Python 3.12.0 to 3.12.3 warn at each `?1`.
_SAME_SETTINGS = "in_one_order(CAST(custom AS BLOB)) = in_one_order(:custom)"


def _warn(problem: str) -> None:
    warnings.warn(problem, FreeCellWarning, stacklevel=3)


@public("freecell.saves")
class SaveFile:
    """The player's save file, or another. Every method raises `SaveError` if it cannot be used.

    A single game that is damaged is passed over, with a message for `on_damage`.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        on_damage: Callable[[str], object] = _warn,
    ) -> None:
        self.path = default_path() if path is None else Path(path)
        self.database = Database(self.path)
        self._on_damage = on_damage

    def games(
        self, variant: str | None = None, *, played: bool = True, limit: int | None = None
    ) -> Iterator[SavedGame]:
        """The games, last played first. With `played=False`, also the deals only looked at."""
        wanted = f"variant = coalesce(:variant, variant) AND {PLAYED if played else 'TRUE'}"
        return self._select(wanted, limit, variant=variant)

    def game(self, number: int | None = None) -> SavedGame:
        """One game by its number; with none, the last game played."""
        if number is None:
            for game in self.games(limit=_BATCH):
                return game
            raise SaveError("no game has been played yet")
        rows = list(self.database.read("SELECT * FROM games WHERE id = :id", id=str(number)))
        if not rows:
            raise SaveError(f"there is no saved game {number}; freecell stats --games lists all")
        return from_row(rows[0])

    def unfinished(
        self,
        variant: str | None = None,
        custom: Mapping[str, Any] | None = None,
        *,
        other_than: str | None = None,
        limit: int | None = None,
    ) -> Iterator[SavedGame]:
        """The games to go on with, last played first, perhaps only those with certain settings.

        A deal with no move made is among them only if nothing was played after it.
        """
        wanted = f"""
            state = 'unfinished' AND variant = coalesce(:variant, variant)
            AND variant IS NOT :other AND (:custom IS NULL OR {_SAME_SETTINGS})
            AND ({PLAYED} OR id = (
                SELECT id FROM games WHERE variant = coalesce(:variant, variant)
                ORDER BY played_at DESC LIMIT 1))"""
        settings = None if custom is None else json.dumps(dict(custom))
        return self._select(wanted, limit, variant=variant, other=other_than, custom=settings)

    def variants(self) -> list[str]:
        """The name of each variant that has a game here."""
        query = "SELECT DISTINCT CAST(variant AS TEXT) FROM games ORDER BY 1"
        return [name for (name,) in self.database.read(query)]

    def records(self, variant: str | None = None) -> list[Record]:
        """The player's record: a row for each variant and settings, with own boards apart."""
        return read_records(self.database, variant, self._on_damage)

    def save(self, game: SavedGame, before: SavedGame | None = None) -> SavedGame:
        """Store a game that this process last read or wrote as `before`; return what is stored.

        If another process has since moved in the same game, neither line of play is lost: this
        one goes on in a row of its own.
        """
        before = before or game
        with self.database.writing() as connection:
            if game.win and not (before.win and before.id):
                again = _won_before(connection, game)
                game = game.changed(win=game.win.model_copy(update={"again": again}))
            row = connection.execute("SELECT * FROM games WHERE id = ?", [game.id]).fetchone()
            if row is None or not _same_deal(stored := from_row(row), game):
                return _write(connection, game.changed(id=None, branch_of=None))
            aids = {"helped": game.helped or stored.helped, "light": game.light or stored.light}
            if _line(stored) in (_line(before), _line(game)):
                seconds, win = max(game.seconds, stored.seconds), stored.win or game.win
                return _write(connection, game.changed(seconds=seconds, win=win, **aids))
            if _line(game) == _line(before):  # only the clock ran here: the other's moves stand
                _write(connection, stored.changed(**aids))
                return game
            return _write(connection, game.changed(id=None, branch_of=game.branch_of or game.id))

    def preferences(self) -> dict[str, bool]:
        rows = self.database.read("SELECT name, value FROM preferences")
        return {name: value == "true" for name, value in rows}

    def prefer(self, name: str, value: bool) -> None:
        with self.database.writing() as connection:
            connection.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))

    def _select(self, wanted: str, limit: int | None, **values: object) -> Iterator[SavedGame]:
        order = "ORDER BY played_at DESC"
        query = f"SELECT id FROM games WHERE {wanted} {order} LIMIT :limit"
        rows = self.database.read(query, limit=-1 if limit is None else limit, **values)
        numbers = [number for (number,) in rows]
        query = f"SELECT * FROM games WHERE id IN (SELECT value FROM json_each(:ids)) {order}"
        for start in range(0, len(numbers), _BATCH):
            batch = json.dumps(numbers[start : start + _BATCH])
            for row in list(self.database.read(query, ids=batch)):
                try:
                    yield from_row(row)
                except SaveError as error:
                    self._on_damage(str(error))


def _won_before(connection: sqlite3.Connection, game: SavedGame) -> bool:
    """Whether another game has won these cards under these rules."""
    query = f"""
        SELECT 1 FROM games
        WHERE variant = :variant AND deal IS :deal AND win IS NOT NULL AND {_SAME_SETTINGS}
          AND coalesce(branch_of, id) IS NOT :root
          AND (deal OR iif(json_valid(start), json_extract(start, '$.columns', '$.cells'), NULL)
                       = json_extract(:start, '$.columns', '$.cells'))"""
    values = {
        "variant": game.variant,
        "deal": game.deal,
        "custom": json.dumps(game.custom),
        "root": game.branch_of or game.id,
        "start": game.start,
    }
    return connection.execute(query, values).fetchone() is not None


def _same_deal(one: SavedGame, other: SavedGame) -> bool:
    """False if the file was replaced during play, and the number now means another game."""
    return (one.variant, one.settings, one.start) == (other.variant, other.settings, other.start)


def _line(game: SavedGame) -> tuple[str, str]:
    return game.moves, game.undone


def _write(connection: sqlite3.Connection, game: SavedGame) -> SavedGame:
    row = to_row(game)
    names, marks = ", ".join(row), ", ".join(f":{name}" for name in row)
    cursor = connection.execute(f"REPLACE INTO games ({names}) VALUES ({marks})", row)
    return game.changed(id=cursor.lastrowid)
