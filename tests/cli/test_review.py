import json
import signal

import pytest

from freecell import format_board
from freecell_cli.progress import StatusLine
from support import FIXTURES, endgame, needs_kernel

pytestmark = needs_kernel

#: In deal 1, filling the cells from the first column leaves no way on.
LOSING = "1a\n1b\n1c\n1d\n"


def test_the_losing_move_is_shown_with_its_position_on_one_screen(cli):
    result = cli("review", 1, "--moves", "-", input=LOSING)
    assert result.exit_code == 1
    assert "Move 4 of 4 lost the game.\nPlayed: 1d (4♣ from column 1 to cell d)." in result.stdout
    assert "[ 6♠][ 6♦][ 3♠][   ]" in result.stdout
    lines = result.stdout.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80


def test_the_move_to_make_instead_can_be_typed_and_keeps_the_game_winnable(cli):
    found = json.loads(cli("review", 1, "--moves", "-", "--json", input=LOSING).stdout)
    assert (found["result"], found["moves"], found["losing_move"]) == ("lost", 4, 4)
    result = cli("review", 1, "--moves", "-", "--json", input=f"1a 1b 1c {found['instead']}")
    assert (result.exit_code, json.loads(result.stdout)["result"]) == (0, "winnable")


def test_a_win_is_set_beside_the_shortest_found(cli):
    result = cli("review", 1, "--moves", FIXTURES / "solutions" / "fc-solve-verbose-deal-1.txt")
    assert result.exit_code == 0
    assert "Won in 115 moves.\nThe shortest " in result.stdout


@pytest.fixture
def padded(cli, tmp_path):
    """A saved win in which moves 2 and 3 are needless."""
    board = tmp_path / "board.txt"
    board.write_text(format_board(endgame("JS KS QS"), "json"))
    cli("play", "--board", board, input="1a ab ba 1b\n")


def test_steps_give_each_moves_mark_in_json(cli, padded):
    found = json.loads(cli("review", "--steps", "--json").stdout)
    assert (found["moves"], found["shortest_found"], found["lower_bound"]) == (4, 2, 2)
    assert [(step["move"], step["mark"], step["waste"]) for step in found["steps"]] == [
        ("1a", "best", 0),
        ("ab", "wasteful", 1),
        ("ba", "wasteful", 1),
        ("1b", "best", 0),
    ]
    assert [bool(step["better"]) for step in found["steps"]] == [False, True, True, False]
    assert "steps" not in json.loads(cli("review", "--json").stdout)


def test_steps_are_listed_over_a_chart(cli, padded):
    shown = cli("review", "--steps", "--ascii").stdout
    assert "   2  ab      wastes 1  12 (KS from column 1 to empty column 2)" in shown
    assert "Moves wasted\n1 | ##\n  +----\n" in shown
    assert shown.endswith("The shortest possible win takes 2, which is 2 fewer.\n")


def test_ctrl_c_keeps_the_marks_made_so_far(cli, padded, monkeypatch):
    handler = signal.getsignal(signal.SIGINT)
    monkeypatch.setattr(StatusLine, "show", lambda *_: signal.raise_signal(signal.SIGINT))
    result = cli("review", "--steps")
    assert (result.exit_code, result.stdout.count("wastes 1")) == (130, 2)
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_review_goes_into_the_record(cli, padded):
    def over():
        return json.loads(cli("stats", "--json").stdout)["stats"][0]["average_moves_over"]

    assert over() is None
    cli("review")
    assert over() == 2


def test_a_review_that_runs_out_of_time_says_so(cli):
    result = cli("review", 11982, "--moves", "-", "--time-limit", 0, input="1a")
    assert result.exit_code == 3
    assert "could not tell" in result.stdout
    assert "--time-limit" in result.stderr


def test_the_last_game_is_reviewed_unless_a_number_or_the_rules_pick_another(cli):
    cli("play", 1, input=LOSING)
    cli("play", 3, "-v", "bakers", input="1a\n")
    assert cli("review").stdout.startswith("Game 2: Baker's Game, deal 3")
    for choice in (["--game", 1], ["-v", "freecell"], ["--game", 1, "--set", "cells=4"]):
        assert "freecell play --resume 1" in cli("review", *choice).stdout
    assert "keeps its own rules" in cli("review", "--game", 1, "-v", "bakers").stderr
    assert "no game of FreeCell (cells=2)" in cli("review", "--set", "cells=2").stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "no game has been played"),
        (["--game", 7], "no saved game 7"),
        ([1], "--moves FILE"),
        (["--moves", "-"], "give a deal number"),
        ([1, "--moves", "-", "--game", 1], "cannot go with"),
        ([1, "--moves", "-"], "illegal at move 2 (1a)"),
    ],
)
def test_bad_usage_or_input_is_refused_with_its_cause(cli, args, cause):
    result = cli("review", *args, input="1a 1a")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
