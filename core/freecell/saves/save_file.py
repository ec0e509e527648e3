"""Reading and writing games, their reviews and the player's preferences."""

import json
import os
import sqlite3
import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from freecell.errors import FreeCellWarning
from freecell.public import public
from freecell.saves.database import Database, SaveError, default_path
from freecell.saves.records import PLAYED, Record, read_records
from freecell.saves.saved_game import SavedGame, from_row, to_row
from freecell.saves.saved_rules import SavedRules

if TYPE_CHECKING:
    from freecell.analysis.reviews import Review

#: How many games are read at a time. Between two readings, others can write.
_BATCH = 200

# Conditions for queries. Parameters are named: Python 3.12.0 to 3.12.3 warn at each `?1`.
_OF_VARIANT_IF_GIVEN = "variant = coalesce(:variant, variant)"
_SAME_SETTINGS = "with_sorted_keys(CAST(custom AS BLOB)) = with_sorted_keys(:custom)"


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
        self._database = Database(self.path)
        self._on_damage = on_damage

    @property
    def patience(self) -> float:
        """How many seconds a call waits while another program has the file locked."""
        return self._database.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._database.patience = seconds

    def check_sound(self) -> None:
        """Look through the file for damage, which writing to it could make worse.

        A large file is not looked through: its damage is found in the pages that are used.
        """
        self._database.check_sound()

    def check_writable(self) -> None:
        """Make sure that the file's folder exists and can be written to."""
        self._database.check_writable()

    def is_new(self) -> bool:
        """Whether no game was ever stored, not even a deal that was only looked at."""
        return not list(self._database.read("SELECT id FROM games LIMIT 1"))

    def games(
        self, variant: str | None = None, *, played: bool = True, limit: int | None = None
    ) -> Iterator[SavedGame]:
        """The games, last played first. With `played=False`, also the deals only looked at."""
        condition = _OF_VARIANT_IF_GIVEN
        if played:
            condition += f" AND {PLAYED}"
        return self._select(condition, limit, variant=variant)

    def game(self, number: int | None = None) -> SavedGame:
        """One game by its number; with none, the last game played."""
        if number is None:
            last = next(self.games(limit=_BATCH), None)
            if last is None:
                raise SaveError("no game has been played yet")
            return last
        # As text, since SQLite cannot take a number of more than 64 bits.
        rows = list(self._database.read("SELECT * FROM games WHERE id = :id", id=str(number)))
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
        latest = (
            f"SELECT id FROM games WHERE {_OF_VARIANT_IF_GIVEN} ORDER BY played_at DESC LIMIT 1"
        )
        condition = f"""
            state = 'unfinished' AND {_OF_VARIANT_IF_GIVEN} AND variant IS NOT :other
            AND (:custom IS NULL OR {_SAME_SETTINGS})
            AND ({PLAYED} OR id = ({latest}))"""
        settings = None if custom is None else json.dumps(dict(custom))
        return self._select(condition, limit, variant=variant, other=other_than, custom=settings)

    def last_rules(self) -> SavedRules | None:
        """The rules of the last game stored, even one with no move; None if there is no game."""
        last = next(self.games(played=False, limit=1), None)
        return last.rules if last else None

    def variants(self) -> list[str]:
        """The name of each variant that has a game here."""
        query = "SELECT DISTINCT CAST(variant AS TEXT) FROM games ORDER BY 1"
        return [name for (name,) in self._database.read(query)]

    def records(self, variant: str | None = None) -> list[Record]:
        """The player's record: a row for each game, with own boards apart."""
        return read_records(self._database, self._on_damage, variant=variant)

    def record_of(self, game: SavedGame) -> Record | None:
        """The record that a game counts in; None if no game of that record has been played."""
        own_board = game.deal is None
        for record in read_records(self._database, self._on_damage, fingerprint=game.fingerprint):
            if record.rules.same_as(game.rules) and record.own_board == own_board:
                return record
        return None

    def save(self, game: SavedGame, before: SavedGame | None = None) -> SavedGame:
        """Store a game that this process last read or wrote as `before`; return what is stored.

        If another process has since moved in the same game, neither line of play is lost: this
        one goes on in a row of its own.
        """
        before = before or game
        with self._database.writing() as connection:
            win_is_stored = before.win is not None and before.id is not None
            if game.win and not win_is_stored:
                again = _won_before(connection, game)
                game = game.changed(win=game.win.model_copy(update={"again": again}))

            stored = _stored_game(connection, game)
            if stored is None:
                return _write(connection, game.changed(id=None, branch_of=None))

            nobody_else_moved = _same_moves(stored, before) or _same_moves(stored, game)
            if nobody_else_moved:
                seconds = max(game.seconds, stored.seconds)
                merged = game.changed(seconds=seconds, win=stored.win or game.win)
                return _write(connection, _with_aids_of(stored, merged))

            if _same_moves(game, before):  # only the clock ran here: the other's moves stand
                _write(connection, _with_aids_of(game, stored))
                return game

            return _write(connection, game.changed(id=None, branch_of=game.branch_of or game.id))

    def note_review(self, game: SavedGame, review: "Review") -> None:
        """Keep the shortest win that a review of a stored game found, for the record.

        The game itself is not changed. A review that found no win is ignored.
        """
        if review.shortest_found is None:
            return
        with self._database.writing() as connection:
            if _stored_game(connection, game) is None:
                return
            values = {"game": game.id, "found": review.shortest_found}
            connection.execute("INSERT OR IGNORE INTO reviews VALUES (:game, :found)", values)
            connection.execute(
                """UPDATE reviews SET shortest_found = min(shortest_found, :found)
                   WHERE game = :game""",
                values,
            )

    def preferences(self) -> dict[str, bool]:
        """The switches that `prefer` has set."""
        rows = self._database.read("SELECT name, value FROM preferences")
        return {name: value == "true" for name, value in rows}

    def prefer(self, name: str, value: bool) -> None:
        """Remember a switch."""
        with self._database.writing() as connection:
            connection.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))

    def _select(self, condition: str, limit: int | None, **values: object) -> Iterator[SavedGame]:
        """The games that meet a condition, last played first."""
        order = "ORDER BY played_at DESC"
        query = f"SELECT id FROM games WHERE {condition} {order} LIMIT :limit"
        rows = self._database.read(query, limit=-1 if limit is None else limit, **values)
        numbers = [int(number) for (number,) in rows]
        for start in range(0, len(numbers), _BATCH):
            batch = ", ".join(map(str, numbers[start : start + _BATCH]))
            # Taken all at once, so that the file is not locked while the caller is busy.
            batch_rows = list(
                self._database.read(f"SELECT * FROM games WHERE id IN ({batch}) {order}")
            )
            for row in batch_rows:
                try:
                    yield from_row(row)
                except SaveError as error:
                    self._on_damage(str(error))


def _stored_game(connection: sqlite3.Connection, game: SavedGame) -> SavedGame | None:
    """The game as the file has it now; None if the file does not have it."""
    row = connection.execute("SELECT * FROM games WHERE id = ?", [game.id]).fetchone()
    if row is None:
        return None
    stored = from_row(row)
    # If the file was replaced during play, the number may now be another game's.
    if (stored.variant, stored.settings, stored.start) != (game.variant, game.settings, game.start):
        return None
    return stored


def _won_before(connection: sqlite3.Connection, game: SavedGame) -> bool:
    """Whether another game has won these cards under these rules."""
    query = """
        SELECT CAST(start AS TEXT) FROM games
        WHERE fingerprint = :fingerprint AND deal IS :deal AND win IS NOT NULL
          AND coalesce(branch_of, id) IS NOT :original"""
    original = game.branch_of or game.id
    values = {"fingerprint": game.fingerprint, "deal": game.deal, "original": original}
    cards = _cards_in_play(game.start)
    return any(_cards_in_play(start) == cards for (start,) in connection.execute(query, values))


def _cards_in_play(board: str) -> object:
    """The columns and cells of a stored board, which every release writes alike."""
    try:
        data = json.loads(board)
        return data["columns"], data["cells"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _same_moves(one: SavedGame, other: SavedGame) -> bool:
    return one.moves == other.moves and one.undone == other.undone


def _with_aids_of(other: SavedGame, game: SavedGame) -> SavedGame:
    """`game`, marked with any aid that it had in the other window too."""
    return game.changed(
        helped=game.helped or other.helped,
        light=game.light or other.light,
        watched=game.watched or other.watched,
    )


def _write(connection: sqlite3.Connection, game: SavedGame) -> SavedGame:
    """Store a game under its number, or under a new one if it has none, and return it with that."""
    row = to_row(game)
    columns = ", ".join(row)
    parameters = ", ".join(f":{column}" for column in row)
    cursor = connection.execute(f"REPLACE INTO games ({columns}) VALUES ({parameters})", row)
    return game.changed(id=cursor.lastrowid)
