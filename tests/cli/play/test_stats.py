import json
import time
from types import SimpleNamespace

import pytest

from freecell_cli.playing import session as session_module
from support import COURTLY, endgame


@pytest.fixture
def clock(monkeypatch):
    fake = SimpleNamespace(now=0.0, time=time.time, monotonic=lambda: fake.now)
    monkeypatch.setattr(session_module, "time", fake)
    return fake


@pytest.fixture
def finish(new_session, clock):
    """Play a small game. Other suits make each another board, unless it is played "again"."""
    columns = "KC KH QD KS / JH QC QS KD / TS TH TC JC / JS TD JD QH"
    suits = ["CDHS", "SDHC", "CHDS", "SHDC"]

    def play(outcome, seconds=60):
        if outcome != "again":
            suits.append(suits.pop(0))
        board = endgame(columns.translate(str.maketrans("CDHS", suits[0])), cells="", width=4)
        session = new_session(board, columns=4, cells=0)
        clock.now += seconds
        if outcome == "helped":
            session.note_help()
        for move in ["34", "41", "43", "23"][: 1 if outcome in ("lost", "open") else 4]:
            session.play(move)
        if outcome == "lost":
            session.deal_again(1)
        return session

    return play


def test_win_undo_and_win_again_counts_once(cli, doomed_args, stats):
    shown = cli(*doomed_args, input="34 41 43 23\nundo\n23\nundo hint\n").stdout
    shown += cli(input="23\n").stdout
    assert shown.count("You won") == 3
    (record,) = stats()
    assert [record[key] for key in ("played", "won", "won_with_help", "streak")] == [1, 1, 0, 1]


@pytest.mark.parametrize(
    ("outcomes", "streak", "best"),
    [
        ("won won lost won", 1, 2),
        ("won won lost", 0, 2),
        ("won helped open", 2, 2),
        ("won open won", 1, 1),
        ("won open open", 0, 1),
        ("open", 0, 0),
        ("won again again won", 2, 2),
        ("lost again", 1, 1),
    ],
)
def test_a_game_left_for_another_ends_a_streak(finish, stats, outcomes, streak, best):
    for outcome in outcomes.split():
        finish(outcome)
    (record,) = stats()
    assert record["played"] == len(outcomes.split())
    assert (record["streak"], record["best_streak"]) == (streak, best)


def test_a_win_with_help_is_marked_and_does_not_beat_an_unaided_time(cli, finish, stats):
    finish("helped", 30)
    assert cli("stats").stdout.splitlines()[2].endswith("0:30*")
    finish("won", 3725)
    finish("won", 4000)
    row = cli("stats").stdout.splitlines()[2].split()
    assert row[-7:] == ["3", "3", "(100%)", "1*", "3", "3", "1:02:05"]
    assert (stats()[0]["best_seconds"], stats()[0]["best_seconds_without_help"]) == (30, 3725)


def test_the_clock_runs_only_while_the_game_is_open_and_unwon(finish, new_session, clock):
    session = finish("open", 10)
    clock.now += 5
    session.close()
    clock.now += 1000
    session = new_session(None, columns=4, cells=0)
    clock.now += 7
    for move in ("41", "43", "23"):
        session.play(move)
    clock.now += 1000
    assert session.seconds == session.saved.win.seconds == 22


def test_the_clock_stops_for_a_pause(finish, clock):
    session = finish("open", 10)
    session.pause()
    clock.now += 1000
    assert session.seconds == 10
    session.pause(False)
    clock.now += 5
    assert session.seconds == 15


def test_restarting_does_not_wipe_out_help(finish):
    session = finish("open")
    session.note_help()
    session.rewind()
    for move in ("34", "41", "43", "23"):
        session.play(move)
    assert session.saved.win.helped


def test_each_variant_and_its_settings_has_its_own_record(cli, new_session, stats):
    for variant, cells in (("freecell", 4), ("freecell", 3), ("freecell", 4), ("bakers", 4)):
        new_session(1, variant, cells=cells).play("1a")
    cli(9, input="")  # only looked at

    def rows(*args):
        return [(row["variant"], row["settings"]["cells"], row["played"]) for row in stats(*args)]

    assert rows() == [("bakers", 4, 1), ("freecell", 4, 2), ("freecell", 3, 1)]
    assert rows("-v", "FreeCell") == [("freecell", 4, 2), ("freecell", 3, 1)]
    assert rows("--set", "cells=3") == [("freecell", 3, 1)]


def test_a_record_outlives_its_plugin(cli, new_session, stats):
    new_session(1, "courtly", plugins=[COURTLY]).play("1a")
    assert stats("-v", "courtly")[0]["title"] == "Courtly FreeCell"
    assert "there is no variant 'nonesuch'" in cli("stats", "-v", "nonesuch").stderr


def test_games_are_listed_last_played_first(cli, finish):
    for outcome in ("helped", "lost", "open"):
        finish(outcome)
    games = json.loads(cli("stats", "--games", "--json").stdout)["games"]
    assert [(game["id"], game["state"]) for game in games] == [
        (3, "unfinished"),
        (2, "given up"),
        (1, "won"),
    ]
    assert " won* " in cli("stats", "--games").stdout
