import shutil
import sqlite3
from contextlib import closing

import pytest

from freecell import Game, Review
from freecell.saves import SavedGame, SaveError, SaveFile, Win
from freecell.saves.database import Database
from support import FIXTURES, rules_of

#: The functions that the package may use. Each is in every build of SQLite 3.31.
OLD_FUNCTIONS = {"coalesce", "min", "with_sorted_keys"}


@pytest.fixture
def path(tmp_path):
    return SaveFile(shutil.copy(FIXTURES / "saves" / "format-1.sqlite3", tmp_path)).path


def test_a_statement_that_sqlite_does_not_know_is_not_called_damage(path):
    with pytest.raises(SaveError, match=r"cannot be read \(SQLite 3\.\d+\.\d+ says") as raised:
        list(Database(path).read("SELECT a_newer_function(id) FROM games"))
    assert "damaged" not in str(raised.value)


def test_another_programs_database_is_not_called_damaged(tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    with pytest.raises(SaveError, match="theirs is not a freecell save file"):
        SaveFile(tmp_path / "theirs").records()


def test_a_file_that_is_cut_short_is_called_damaged(path):
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(SaveError, match="is damaged"):
        SaveFile(path).records()


def test_no_query_needs_more_than_an_old_sqlite_has(path, monkeypatch):
    statements, functions = [], set()
    connect = sqlite3.connect

    def note_function(action, _, name, *__):
        if action == sqlite3.SQLITE_FUNCTION:
            functions.add(name)
        return sqlite3.SQLITE_OK

    def traced(*args, **options):
        connection = connect(*args, **options)
        connection.set_trace_callback(statements.append)
        connection.set_authorizer(note_function)
        return connection

    file = SaveFile(path)
    file.prefer("light", True)  # SQLite's own code for adding a column calls newer functions
    monkeypatch.setattr(sqlite3, "connect", traced)
    win = Win(at=1, seconds=1, moves=9, helped=False)
    stored = file.save(SavedGame.of(Game(rules_of(), 1)).changed(win=win))
    file.note_review(stored, Review("won", 9, shortest_found=8))
    assert len(file.records()) == 4
    assert len(list(file.games())) == 8
    assert len(list(file.unfinished("freecell", {}))) == 2
    assert functions == OLD_FUNCTIONS
    for newer in ("MATERIALIZED", "RETURNING", "->", "json_each"):
        assert newer not in " ".join(statements)
