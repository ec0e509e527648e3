"""The SQLite file itself: where it is, its format, and the checks made before it is touched."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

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
#: A file may lack these. It gains them, and the indexes, when it is next written.
_ADDED_COLUMNS = {"light": "INTEGER NOT NULL DEFAULT 0", "level": "TEXT"}
_SCHEMA = (
    f"CREATE TABLE IF NOT EXISTS games ({', '.join(map(' '.join, _COLUMNS.items()))})",
    "CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE INDEX IF NOT EXISTS games_by_time ON games (played_at, variant, state, custom)",
    "CREATE INDEX IF NOT EXISTS games_branched ON games (branch_of) WHERE branch_of IS NOT NULL",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


@public("freecell.saves")
class SaveError(FreeCellError):
    """The save file, or a game in it, cannot be used."""


def default_path() -> Path:
    if folder := os.environ.get("FREECELL_HOME"):
        return Path(os.path.expanduser(folder), FILE_NAME)  # noqa: PTH111 (Path's own can raise)
    from platformdirs import user_data_path

    return user_data_path("freecell", appauthor=False) / FILE_NAME


@lru_cache(1024)
def _in_one_order(stored: bytes) -> str | None:
    """Stored settings with sorted keys, so that equal ones are equal text; None if damaged."""
    try:
        settings = json.loads(stored)
    except (ValueError, TypeError, RecursionError):
        return None
    return json.dumps(settings, sort_keys=True) if isinstance(settings, dict) else None


class Database:
    """Each use opens the file afresh, so nothing is held between moves."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.patience = PATIENCE

    def read(self, query: str, **values: object) -> Iterator[sqlite3.Row]:
        """The rows that a query selects; none if nothing was ever saved.

        Nobody can write until the last row has been taken.
        """
        with self._explained("read"):
            if self.path.exists():
                with closing(self._connect()) as connection:
                    connection.execute("BEGIN")
                    if self._columns(connection):
                        yield from connection.execute(query, values)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it reaches the disk, or none."""
        with self._explained("written"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as connection:
                connection.execute("BEGIN IMMEDIATE")
                columns = self._columns(connection)
                for statement in _SCHEMA:
                    connection.execute(statement)
                for name, kind in _ADDED_COLUMNS.items():
                    if name not in columns:
                        connection.execute(f"ALTER TABLE games ADD COLUMN {name} {kind}")
                yield connection
                connection.execute("COMMIT")

    def check_sound(self) -> None:
        """Look through the file, since writing to a damaged one can make it worse.

        In a large file, damage is found only in the pages that are used.
        """
        with self._explained("read"):
            large = self.path.exists() and self.path.stat().st_size > _CHECKED_BYTES
        if not large and {row[0] for row in self.read("PRAGMA quick_check(1)")} - {"ok"}:
            raise self._damaged("its pages do not fit together")

    def check_writable(self) -> None:
        folder = self.path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # SQLite keeps its journal beside the file. On Windows, `tempfile` takes a refusal for
            # a name that is in use, and tries other names almost without end.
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
        connection.create_function("in_one_order", 1, _in_one_order, deterministic=True)
        return connection

    def _columns(self, connection: sqlite3.Connection) -> set[str]:
        """Those of `games`; none in a blank file. Raises `SaveError` if the file is not ours."""
        owner, version, changes = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
        if not (owner or version or changes):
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
        if not (ours and columns.issuperset(_COLUMNS)):
            raise self._damaged("it is not a freecell save file")
        return columns

    def _damaged(self, reason: str) -> SaveError:
        return SaveError(
            f"{self.path} is damaged ({reason}) and is left as it is; move it away to start afresh"
        )

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SaveError(f"{self.path} cannot be {verb} ({error.strerror})") from error
        except (sqlite3.Error, UnicodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise self._damaged(str(error)) from error
            reasons = {
                sqlite3.SQLITE_READONLY: "it is read-only",
                sqlite3.SQLITE_BUSY: "another program has it locked",
            }
            reason = reasons.get(code, error)
            raise SaveError(f"{self.path} cannot be {verb} ({reason})") from error
