"""The SQLite file itself: where it is, its format, and the checks made before it is touched.

Python uses whatever SQLite the system has, so the SQL in this package keeps to what every build
of 3.31 knows. That leaves out the JSON functions, which were optional until 3.38.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from freecell.config.own_games import data_folder
from freecell.errors import FreeCellError
from freecell.public import public

FILE_NAME = "games.sqlite3"
#: Kept in `PRAGMA user_version`. It rises only if earlier releases can no longer use the file.
FORMAT_VERSION = 1
#: "FrCl", kept in `PRAGMA application_id`, so that no other program's database is written to.
APPLICATION_ID = 0x4672436C
#: Seconds to wait for another game that is writing.
PATIENCE = 5.0
#: The largest file that can be looked through at every start: some 10,000 games.
_CHECKED_BYTES = 16 * 2**20

#: The columns of `games` that every save file has.
_COLUMNS = {
    "id": "INTEGER PRIMARY KEY AUTOINCREMENT",
    "branch_of": "INTEGER",
    "variant": "TEXT NOT NULL",
    "title": "TEXT NOT NULL",
    "settings": "TEXT NOT NULL",
    "custom": "TEXT NOT NULL",
    "fingerprint": "TEXT NOT NULL",
    "autoplay": "TEXT NOT NULL",
    "deal": "INTEGER",
    "start": "TEXT NOT NULL",
    "position": "TEXT NOT NULL",
    "moves": "TEXT NOT NULL",
    "undone": "TEXT NOT NULL",
    "state": "TEXT NOT NULL",
    "seconds": "REAL NOT NULL",
    "helped": "INTEGER NOT NULL",
    "played_at": "REAL NOT NULL",
    "win": "TEXT",
}
#: The columns that a file may lack, each with its type and the value that its games then have.
_OPTIONAL_COLUMNS = {
    "light": ("INTEGER NOT NULL", "0"),
    "level": ("TEXT", "NULL"),
    "watched": ("INTEGER NOT NULL", "0"),
    "config": ("TEXT", "NULL"),
}
#: The tables that a file may lack, with their columns.
_OPTIONAL_TABLES = {
    "preferences": "name TEXT PRIMARY KEY, value TEXT NOT NULL",
    "reviews": "game INTEGER PRIMARY KEY, shortest_found INTEGER NOT NULL",
}
_INDEXES = {
    "games_by_time": "games (played_at, variant, state, custom)",
    "games_branched": "games (branch_of) WHERE branch_of IS NOT NULL",
}


@public("freecell.saves")
class SaveError(FreeCellError):
    """The save file, or a game in it, cannot be used."""


def default_path() -> Path:
    """The player's own save file."""
    return data_folder() / FILE_NAME


@lru_cache(1024)
def with_sorted_keys(stored: bytes | str | None) -> str | None:
    """A stored JSON object written so that equal objects are equal text; None if it is none."""
    try:
        data = json.loads(stored or "null")
    except (ValueError, RecursionError):
        return None
    if not isinstance(data, dict):
        return None
    return json.dumps(data, sort_keys=True)


class Database:
    """Reads and writes the file. Each use opens it afresh, so nothing is held between moves.

    Every method raises `SaveError` if the file cannot be used.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.patience = PATIENCE

    def read(self, query: str, **values: object) -> Iterator[sqlite3.Row]:
        """The rows that a query selects; none if nothing was ever saved.

        Nobody can write until the last row has been taken.
        """
        with self._raising_save_errors("read"):
            if not self.path.exists():
                return
            with closing(self._connect()) as connection:
                connection.execute("BEGIN")
                columns = self._game_columns(connection)
                if columns:
                    _stand_in_for_what_is_missing(connection, columns)
                    yield from connection.execute(query, values)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it reaches the disk, or none."""
        with self._raising_save_errors("written"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as connection:
                connection.execute("BEGIN IMMEDIATE")
                _create_what_is_missing(connection, self._game_columns(connection))
                yield connection
                connection.execute("COMMIT")

    def check_sound(self) -> None:
        """Look through the file for damage, unless it is too large for that to be quick."""
        with self._raising_save_errors("read"):
            if self.path.exists() and self.path.stat().st_size > _CHECKED_BYTES:
                return
        answers = [answer for (answer,) in self.read("PRAGMA main.quick_check(1)")]
        if any(answer != "ok" for answer in answers):
            raise self._damaged("its pages do not fit together")

    def check_writable(self) -> None:
        """Make sure that the folder takes new files, since SQLite keeps its journal there."""
        folder = self.path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Not `tempfile`: on Windows it takes a refusal for a name that is in use, and tries
            # other names almost without end.
            probe = folder / f".probe-{os.getpid()}"
            probe.touch()
            probe.unlink(missing_ok=True)
        except OSError as error:
            reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise SaveError(
                f"the folder {folder} is read-only or cannot be made ({reason}); "
                "set FREECELL_HOME to use another"
            ) from error

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=self.patience, isolation_level=None)
        connection.row_factory = sqlite3.Row
        connection.text_factory = lambda data: data.decode(errors="replace")
        connection.create_function("with_sorted_keys", 1, with_sorted_keys, deterministic=True)
        return connection

    def _game_columns(self, connection: sqlite3.Connection) -> set[str]:
        """The columns of `games`; none in a blank file. Refuses a file that is not ours to use."""
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (schema_changes,) = connection.execute("PRAGMA schema_version").fetchone()
        if not (owner or version or schema_changes):
            if self.path.stat().st_size == 1:  # SQLite takes a file of one byte for a blank one
                raise self._damaged("file is not a database")
            return set()
        ours = owner in (0, APPLICATION_ID)  # an SQL dump keeps neither the owner nor the version
        if ours and version > FORMAT_VERSION:
            raise SaveError(
                f"{self.path} is from a newer version of freecell (format {version}; this one "
                f"reads format {FORMAT_VERSION}) and is left as it is; upgrade to use it"
            )
        columns = {row["name"] for row in connection.execute("PRAGMA table_info(games)")}
        if ours and columns.issuperset(_COLUMNS):
            return columns
        if owner == APPLICATION_ID:
            raise self._damaged("its table of games is missing or incomplete")
        raise SaveError(
            f"{self.path} is not a freecell save file and is left as it is; "
            "move it away, or set FREECELL_HOME to use another folder"
        )

    def _damaged(self, reason: str) -> SaveError:
        return SaveError(
            f"{self.path} is damaged ({reason}) and is left as it is; move it away to start afresh"
        )

    @contextmanager
    def _raising_save_errors(self, verb: str) -> Iterator[None]:
        """Turn whatever goes wrong with the file into a `SaveError` that names the cause."""
        try:
            yield
        except OSError as error:
            raise SaveError(f"{self.path} cannot be {verb} ({error.strerror})") from error
        except (sqlite3.Error, UnicodeError) as error:
            # The higher bits of an error's code only give its details.
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged(str(error)) from error
            reasons = {
                sqlite3.SQLITE_READONLY: "it is read-only",
                sqlite3.SQLITE_BUSY: "another program has it locked",
                sqlite3.SQLITE_ERROR: f"SQLite {sqlite3.sqlite_version} says: {error}",
            }
            reason = reasons.get(code, str(error))
            raise SaveError(f"{self.path} cannot be {verb} ({reason})") from error


def _create_what_is_missing(connection: sqlite3.Connection, columns: set[str]) -> None:
    """Bring a blank or an older file up to date. `columns` are those that `games` has."""
    definitions = ", ".join(f"{name} {kind}" for name, kind in _COLUMNS.items())
    connection.execute(f"CREATE TABLE IF NOT EXISTS games ({definitions})")
    for name, (kind, default) in _OPTIONAL_COLUMNS.items():
        if name not in columns:
            connection.execute(f"ALTER TABLE games ADD COLUMN {name} {kind} DEFAULT {default}")
    for name, definitions in _OPTIONAL_TABLES.items():
        connection.execute(f"CREATE TABLE IF NOT EXISTS {name} ({definitions})")
    for name, definition in _INDEXES.items():
        connection.execute(f"CREATE INDEX IF NOT EXISTS {name} ON {definition}")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _stand_in_for_what_is_missing(connection: sqlite3.Connection, columns: set[str]) -> None:
    """Let queries see an older file as if it were up to date, without writing to it.

    A temporary table or view hides the file's own of that name, and ends with the connection.
    """
    defaults = [
        f"{default} AS {name}"
        for name, (_, default) in _OPTIONAL_COLUMNS.items()
        if name not in columns
    ]
    if defaults:
        connection.execute(
            f"CREATE TEMP VIEW games AS SELECT *, {', '.join(defaults)} FROM main.games"
        )
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    for name, definitions in _OPTIONAL_TABLES.items():
        if name not in tables:
            connection.execute(f"CREATE TEMP TABLE {name} ({definitions})")
