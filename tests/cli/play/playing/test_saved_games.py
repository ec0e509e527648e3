import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from freecell.saves import SaveFile, database
from freecell_cli.playing import archive
from support import COURTLY, FIXTURES, cards, rules_of


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


def start_game(deal):
    command = [sys.executable, "-m", "freecell_cli", str(deal)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_resumed_game_keeps_its_undo_and_redo_history(cli, saved_games):
    cli(1, input="1a 2b 3c undo\n")
    result = cli(input="redo\nundo undo undo\n")
    assert "FreeCell, deal 1, resumed after 2 moves" in result.stdout
    assert [(game.moves, game.undone) for game in saved_games()] == [("", "1a 2b 3c")]


def test_each_variant_resumes_its_own_game(cli):
    cli(1, input="1a\n")
    cli(2, "-v", "bakers", input="1a\n")
    assert "FreeCell, deal 1, resumed" in cli(input="").stdout
    assert "Baker's Game, deal 2, resumed" in cli("-v", "Baker's Game", input="").stdout
    assert "resumed" not in cli("--new", input="").stdout


def test_settings_come_back_with_a_game_unless_others_are_asked_for(cli):
    cli(1, "--set", "cells=6", input="1f\n")
    assert "FreeCell (cells=6), deal 1, resumed" in cli(input="").stdout
    assert "resumed" not in cli("--set", "cells=4", input="").stdout


def test_a_game_that_was_won_or_given_up_is_not_resumed(cli, winning_line):
    cli(1, input=winning_line)
    cli(2, input="1a new\n")
    assert "resumed" not in cli(input="").stdout
    assert "deal 2, resumed after 1 move" in cli("--resume", 2, input="").stdout


def test_looking_at_the_statistics_writes_nothing(cli, home):
    assert cli("stats").stdout == "No games played yet.\n"
    assert list(home.iterdir()) == []


def test_a_deal_left_before_its_first_move_comes_back_but_is_no_game_played(cli):
    first, again = (cli(input="quit\n").stdout for _ in range(2))
    assert again == first
    assert cli("stats").stdout == "No games played yet.\n"


@pytest.mark.parametrize("typed", [False, True])
def test_save_load_and_restart_twice_gives_the_same_cards(new_session, roomy, typed):
    session = new_session(roomy if typed else 6_000_000_000, autoplay="off")
    for _ in range(2):
        session.play("12" if typed else "1a")
        session = new_session(None)
        assert session.rewind()
        if typed:
            assert session.game.position == roomy
        else:
            assert session.game.deal == 6_000_000_000
            assert list(session.game.position.columns[0]) == cards("2D 2C QS 8D KD 8C 4C")
            assert session.game.position == rules_of("freecell").deal(6_000_000_000)


def test_killing_two_games_at_once_loses_no_finished_move(saved_games):
    """Each is killed in the middle of a long stream of moves, and so most likely of a save."""
    games = {deal: start_game(deal) for deal in (1, 2)}
    moves = ["1a", *["ab", "ba"] * 300]
    for game in games.values():
        print(*moves, sep="\n", file=game.stdin, flush=True)
    seen = {}
    for deal, game in games.items():
        with game:
            next(line for line in game.stdout if line.startswith("10 moves"))
            game.kill()
            seen[deal] = 10 + game.stdout.read().count("so far")
    SaveFile().check_sound()
    stored = {game.deal: game.moves.split() for game in saved_games()}
    for deal, count in seen.items():
        assert stored[deal][:count] == moves[:count]


def test_two_windows_on_one_game_keep_both_lines_and_count_once(new_session, saved_games, stats):
    first = new_session()
    first.play("1a")
    second = new_session(None)
    first.play("2b")
    second.play("3c")
    first.play("4d")
    second.play("5d")
    assert sorted(game.moves for game in saved_games()) == ["1a 2b 4d", "1a 3c 5d"]
    assert "another window" in second.archive.take_notices()[0]
    assert stats()[0]["played"] == 1


def test_closing_an_idle_window_does_not_undo_the_other_ones_moves(new_session, saved_games):
    first = new_session()
    first.play("1a")
    idle = new_session(None)
    first.play("2b")
    idle.close()
    assert [game.moves for game in saved_games()] == ["1a 2b"]


def test_a_move_made_while_the_file_is_locked_is_saved_later(
    new_session, save_file, saved_games, monkeypatch
):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    session = new_session()
    session.play("1a")
    with closing(sqlite3.connect(save_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        session.play("2b")
    assert "locked" in session.archive.take_notices()[0]
    session.close()
    assert saved_games()[0].moves == "1a 2b"


def test_a_file_that_is_locked_at_the_start_is_saved_to_later(
    new_session, save_file, saved_games, monkeypatch
):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    new_session(2).play("1a")
    with closing(sqlite3.connect(save_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        session = new_session(1)
        assert session.archive.failing
    session.play("1a")
    assert ([game.deal for game in saved_games()], session.archive.failing) == ([1, 2], False)


def test_a_file_replaced_during_play_loses_neither_game(new_session, save_file, saved_games):
    first = new_session(1)
    first.play("1a")
    save_file.unlink()
    new_session(2).play("1a")
    first.play("2b")
    assert {game.deal: game.moves for game in saved_games()} == {1: "1a 2b", 2: "1a"}


@pytest.fixture
def courtly(cli, tmp_path):
    file = Path(shutil.copy(COURTLY, tmp_path))
    cli(3, "--plugin", file, "-v", "courtly", input="1a\n")
    return file


@pytest.mark.parametrize("args", [(), ("-v", "courtly")])
def test_a_game_whose_plugin_is_gone_is_reported_and_kept(cli, courtly, args):
    result = cli(*args, input="1a\n")
    assert "the plugin for 'courtly' is gone" in result.stderr
    assert "1 move so far" in result.stdout
    assert "resumed after 1 move" in cli("--plugin", courtly, "-v", "courtly", input="").stdout


def test_play_goes_on_when_a_saved_games_plugin_file_was_deleted(cli, courtly):
    courtly.unlink()
    result = cli("--plugin", courtly, "-v", "courtly", input="")
    assert (result.exit_code, "is kept" in result.stderr) == (0, True)
    assert "no such file" in result.stderr
    assert cli(5, "--plugin", courtly, "-v", "courtly", input="").exit_code == 2


@pytest.mark.parametrize(("old", "new"), [("Rank.JACK", "Rank.TEN"), ("longest_run", "most")])
def test_a_game_whose_plugin_has_changed_is_reported_and_kept(cli, courtly, saved_games, old, new):
    (kept,) = saved_games()
    courtly.write_text(courtly.read_text().replace(old, new))
    result = cli("--plugin", courtly, "-v", "courtly", input="1b\n")
    assert "the plugin for 'courtly' has changed" in result.stderr
    assert [game.moves for game in saved_games()] == ["1b", "1a"]
    assert saved_games()[1] == kept


def test_a_plugin_that_gains_a_setting_keeps_its_game_and_its_record(cli, courtly, stats):
    courtly.write_text(courtly.read_text() + "\n    tidy: bool = True\n")
    args = "--plugin", courtly, "-v", "courtly"
    assert "resumed after 1 move" in cli(*args, input="").stdout
    cli(4, *args, input="1a\n")
    assert [record["played"] for record in stats()] == [2]


def _another_programs(file):
    file.unlink()
    run_sql(file, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.write_bytes(b"not a database at all" * 40), "is damaged"),
        (lambda file: file.write_bytes(b"x"), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:5000]), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:4096].ljust(16384, b"?")), "is damaged"),
        (lambda file: run_sql(file, "DROP TABLE games"), "is damaged"),
        (_another_programs, "not a freecell save file"),
        (lambda file: run_sql(file, "PRAGMA user_version = 2"), "from a newer version"),
    ],
)
def test_a_file_that_cannot_be_used_is_reported_and_left_alone(
    cli, new_session, save_file, spoil, said
):
    new_session().play("1a")
    spoil(save_file)
    before = save_file.read_bytes()
    result = cli(input="1a\n")
    assert (result.exit_code, result.stderr.count(said)) == (0, 1)
    assert "1 move so far" in result.stdout
    report = cli("stats")
    assert (report.exit_code, said in report.stderr) == (2, True)
    assert save_file.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        "moves = '1a 1a'",
        "moves = '2b'",
        "start = '{'",
        "settings = '[]'",
        "seconds = 1e999",
        "autoplay = x'ff'",
        "start = replace(start, 'JD', 'KD')",
        "deal = -5",
    ],
)
def test_a_damaged_game_is_reported_and_the_one_before_it_resumed(
    cli, new_session, save_file, change
):
    new_session(2).play("1a")
    new_session(1).play("1a")
    run_sql(save_file, f"UPDATE games SET {change} WHERE id = 2")
    result = cli(input="")
    assert "saved game 2" in result.stderr
    assert "deal 2, resumed" in result.stdout
    assert cli("stats").exit_code == 0


@pytest.fixture
def read_only_home(monkeypatch):
    """A folder that holds a game and cannot be written to, even where the tests run as root."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX permissions")
    with tempfile.TemporaryDirectory() as name:
        file = Path(shutil.copy(FIXTURES / "saves" / "format-1.sqlite3", f"{name}/games.sqlite3"))
        file.chmod(0o444)
        file.parent.chmod(0o555)
        monkeypatch.setenv("FREECELL_HOME", name)
        yield file
        file.parent.chmod(0o755)


def test_a_read_only_folder_is_reported_and_its_game_can_still_be_played(
    read_only_home, new_session
):
    before, user = read_only_home.read_bytes(), os.geteuid()
    session = new_session(None)
    os.seteuid(user or 65534)
    try:
        session.archive = archive.Archive()
        assert len(session.archive.read(SaveFile.games)) == 7
        session.play("3c")
    finally:
        os.seteuid(user)
    (notice,) = session.archive.take_notices()
    assert "is read-only" in notice
    assert len(session.game.history) == 3
    assert read_only_home.read_bytes() == before


def test_a_home_that_is_a_file_is_reported_and_play_goes_on(cli, tmp_path, monkeypatch):
    (tmp_path / "file").write_text("mine")
    monkeypatch.setenv("FREECELL_HOME", str(tmp_path / "file"))
    result = cli(1, input="1a\n")
    assert "it is not a folder" in result.stderr
    assert "1 move so far" in result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's folder")
def test_the_file_lives_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("FREECELL_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert SaveFile().path == tmp_path / "freecell" / "games.sqlite3"


def test_a_file_of_format_1_opens_with_every_game(cli, save_file, stats):
    """The fixture must never be remade: it stands for what players have on their disks."""
    shutil.copy(FIXTURES / "saves" / "format-1.sqlite3", save_file)
    shown = [cli("--resume", n, "--plugin", COURTLY, input="").stdout for n in range(1, 8)]
    assert [text.partition(". Type")[0] for text in shown] == [
        "FreeCell, deal 1, resumed after 70 moves",
        "FreeCell, deal 1, resumed after 70 moves",
        "FreeCell, deal 2, resumed after 1 move",
        "Baker's Game (cells=5), deal 617, resumed after 2 moves",
        "Courtly FreeCell, deal 3, resumed after 1 move",
        "Relaxed FreeCell, your own board, resumed after 1 move",
        "FreeCell, deal 6000000000, resumed after 2 moves",
    ]
    assert "3 moves so far" in cli(input="redo\n").stdout
    (record,) = stats("-v", "freecell")
    assert (record["played"], record["won"], record["won_with_help"]) == (4, 2, 1)
    assert SaveFile().preferences() == {"four_color": True}
