import json

import pytest

from support import FIXTURES

SOLUTIONS = FIXTURES / "solutions"
CATALOGUE = SOLUTIONS / "catalogue-deal-2.txt"
ONE_EMPTY = FIXTURES / "boards" / "one-empty-column" / "fc-solve.txt"
TWO_EMPTY = FIXTURES / "boards" / "two-empty-columns" / "fc-solve.txt"


def test_a_win_says_how_long_it_is_and_how_it_was_read(cli):
    result = cli("verify", 2, "--moves", CATALOGUE)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "The solution wins in 46 moves, using 4 cells.",
        "Read in the catalogue dialect.",
    ]


def test_json_holds_the_result_and_the_last_position(cli):
    result = cli("verify", 8, "--moves", SOLUTIONS / "fc-solve-snx-deal-8.txt", "--json")
    home = {"C": 13, "D": 13, "H": 13, "S": 13}
    assert json.loads(result.stdout) == {
        "result": "won",
        "played": 116,
        "dialect": "explicit",
        "error": None,
        "cells_used": 4,
        "notes": [],
        "position": {
            "columns": [[]] * 8,
            "cells": [None] * 4,
            "foundations": home,
            "foundation_piles": [[rank + suit for rank in "A23456789TJQK"] for suit in "CDHS"],
        },
    }


def test_a_failure_shows_the_move_the_reason_and_the_board(cli):
    result = cli("verify", 1, "--moves", "-", input="3a 12")
    assert result.exit_code == 1
    assert "move 2 (12): 6♠ can't go on 9♣, which takes 8♦ or 8♥" in result.stdout
    assert "[ 2♥][   ][   ][   ]" in result.stdout


def test_an_unfinished_game_is_a_no(cli):
    result = cli("verify", 1, "--moves", "-", input="3a")
    assert result.exit_code == 1
    assert "unfinished after 1 move, with 52 cards not home" in result.stdout


def test_a_surplus_move_is_noted_on_a_win(cli):
    result = cli("verify", 2, "--moves", "-", input=CATALOGUE.read_text() + "23")
    assert result.exit_code == 0
    assert "Note: the game is won before move 47" in result.stdout


def test_the_dialect_and_the_rules_are_obeyed(cli):
    assert cli("verify", 2, "--moves", CATALOGUE, "--dialect", "explicit").exit_code == 1
    assert "no cell d" in cli("verify", 2, "--moves", CATALOGUE, "--set", "cells=3").stdout


@pytest.mark.parametrize(
    ("board", "variant", "move", "legal"),
    [
        (ONE_EMPTY, "freecell", "12", False),
        (ONE_EMPTY, "relaxed", "12", True),
        (TWO_EMPTY, "freecell", "12", True),
        (TWO_EMPTY, "freecell", "13v2", True),
        (TWO_EMPTY, "freecell", "13v3", False),
        (TWO_EMPTY, "forecell", "12", False),
        (TWO_EMPTY, "forecell", "13", False),
        (TWO_EMPTY, "forecell", "a3", True),
    ],
)
def test_a_run_moves_as_far_as_the_variant_allows(cli, board, variant, move, legal):
    result = cli("verify", "--board", board, "-v", variant, "--moves", "-", "--json", input=move)
    assert json.loads(result.stdout)["result"] == ("unfinished" if legal else "illegal")


@pytest.mark.parametrize("options", [[], ["--boards"], ["--json"]])
def test_it_takes_what_solve_prints(cli, options):
    printed = cli("solve", "--board", TWO_EMPTY, "--quick", *options).stdout
    result = cli("verify", "--board", TWO_EMPTY, "--moves", "-", input=printed)
    assert (result.exit_code, "explicit dialect" in result.stdout) == (0, True)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_it_takes_what_solve_prints_where_auto_play_alone_wins(cli, tmp_path, options):
    board = tmp_path / "board.txt"
    board.write_text("Home: KC KD KH QS\nCells: KS")
    printed = cli("solve", "--board", board, "--autoplay", "safe", *options).stdout
    result = cli("verify", "--board", board, "--moves", "-", input=printed)
    assert (result.exit_code, "wins in 0 moves" in result.stdout) == (0, True)


def test_the_line_on_how_to_play_gives_the_auto_play_and_no_moves(cli):
    text = "3a\n\nTo play the moves: freecell play --board '3a 4h.txt' --autoplay aces --new"
    report = json.loads(cli("verify", 1, "--moves", "-", "--json", input=text).stdout)
    assert (report["played"], report["dialect"]) == (1, "aces+one")


def test_the_cards_left_are_counted_in_every_deck(cli):
    result = cli("verify", 1, "-v", "double-freecell", "--moves", "-", input="3a")
    assert "with 100 cards not home" in result.stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([1, "--moves", "-"], "standard input, line 1: '3z' is not a move"),
        ([1, "--moves", "absent.txt"], "absent.txt: no such file"),
        ([1, "--moves", "-", "--dialect", "klingon"], "klingon"),
        (["--board", "-", "--moves", "-"], "--board and --moves cannot share standard input"),
    ],
)
def test_input_that_cannot_be_read_is_bad_usage(cli, args, cause):
    result = cli("verify", *args, input="3a 3z")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
