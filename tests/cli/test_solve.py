import json
import shlex
import signal
from itertools import groupby

import pytest

import freecell
from freecell_cli import progress
from support import FIXTURES, needs_kernel, rules_of

ENDLESS = ["solve", "958", "-v", "custom", "--set", "cells=0", "--set", "build=any-suit"]


def test_json_holds_every_move_and_the_same_in_notation(cli):
    result = cli("solve", 3, "--json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["verdict"]) == (0, "solved")
    game = freecell.Game(rules_of(), 3)
    for word, entry in zip(data["notation"].split(), data["moves"], strict=True):
        [move] = game.play(word)
        assert [str(move.card), move.count, move.source, move.target] == list(entry.values())
    assert list(data["moves"][0]) == ["card", "count", "from", "to"]
    assert game.won


def test_a_person_can_follow_the_solution_with_or_without_boards(cli):
    board = ["--board", FIXTURES / "boards/one-empty-column/fc-solve.txt"]
    plain, with_boards = cli("solve", *board).stdout, cli("solve", *board, "--boards").stdout
    assert "from cell a to the foundation" in plain or "from cell a to empty column" in plain
    moves = int(plain.split("solved in ")[1].split()[0])
    assert with_boards.count("foundations (h)") == moves + 1
    assert cli("verify", *board, "--moves", "-", input=plain).exit_code == 0


@needs_kernel
def test_quick_skips_the_shortening(cli):
    quick, short = (
        json.loads(cli("solve", 1, "--json", *more).stdout) for more in (["--quick"], [])
    )
    assert len(quick["moves"]) > len(short["moves"])


def test_an_unsolvable_deal_exits_with_1(cli):
    result = cli("solve", 14, "-v", "bakers")
    assert (result.exit_code, "unsolvable" in result.stdout) == (1, True)


@pytest.mark.parametrize("option", [["--time-limit", "0.01"], ["--memory-limit", "1"]])
def test_undecided_exits_with_3_and_names_the_option_to_raise(cli, option):
    result = cli(*ENDLESS, *option)
    assert result.exit_code == 3
    assert f"raise it with {option[0]}" in result.stdout
    assert "unsolvable" not in result.stdout


def test_a_long_search_shows_progress_apart_from_its_result(cli, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    result = cli(*ENDLESS, "--memory-limit", "1", "--json")
    assert json.loads(result.stdout)["limit"] == "memory"
    assert "Searching:" in result.stderr


@pytest.mark.parametrize(
    ("rules", "autoplay"),
    [([], "safe"), (["-v", "footling"], "off"), (["-v", "bakers", "--set", "wrap=true"], "aces")],
)
def test_the_last_line_starts_a_game_that_the_moves_win(cli, rules, autoplay):
    printed = cli("solve", 3, *rules, "--autoplay", autoplay, "--quick").stdout
    moves, _, last_line = printed.partition("Notation:")[2].partition("To play the moves: ")
    played = cli(*shlex.split(last_line)[1:], input="\n".join(moves.split()))
    assert "You won" in played.stdout
    assert "can't" not in played.stdout + played.stderr
    assert cli("verify", 3, *rules, "--moves", "-", input=printed).exit_code == 0


def test_under_autoplay_json_has_only_the_players_moves(cli):
    printed = cli("solve", 3, "--autoplay", "safe", "--json", "--quick").stdout
    game = freecell.Game(rules_of(), 3, autoplay="safe")
    for word in json.loads(printed)["notation"].split():
        game.play(word)
    assert game.won
    assert len(game.history) < len(game.moves) - 20
    assert cli("verify", 3, "--moves", "-", input=printed).exit_code == 0


def test_the_words_fold_the_closing_foundation_moves(cli):
    words, _, notation = cli("solve", 3, "--quick").stdout.partition("Notation:")
    moves = notation.partition("To play")[0].split()
    told = max(number for number, move in enumerate(moves, 1) if move[1] != "h")
    *_, last_told, folded = words.strip().splitlines()
    assert last_told.split()[:2] == [f"{told}.", moves[told - 1]]
    assert f"Moves {told + 1} to {len(moves)} send" in folded


@pytest.mark.parametrize(
    "options", [["--effort", "0"], ["--effort", "2", "--quick"], ["--shortest", "--quick"]]
)
def test_a_senseless_effort_is_bad_usage(cli, options):
    result = cli("solve", 3, *options)
    assert (result.exit_code, options[0].strip("-") in result.stderr) == (2, True)


@needs_kernel
def test_a_line_that_is_proved_shortest_says_so(cli):
    printed = cli("solve", 3, "--shortest").stdout
    assert "solved in 70 moves, the shortest possible." in printed
    assert cli("verify", 3, "--moves", "-", input=printed).exit_code == 0
    data = json.loads(cli("solve", 3, "--shortest", "--json").stdout)
    assert (len(data["moves"]), data["lower_bound"], data["cut_short_by"]) == (70, 70, None)


@needs_kernel
def test_a_limit_that_cuts_shortening_short_is_named_with_what_is_proved(cli):
    command = ["solve", 5, "--shortest", "--memory-limit", 1]
    printed, data = cli(*command), json.loads(cli(*command, "--json").stdout)
    assert (printed.exit_code, data["limit"], data["cut_short_by"]) == (0, None, "memory")
    proved = f"{len(data['moves'])} moves; none has fewer than {data['lower_bound']}."
    assert f"{proved} Shortening was cut short by the memory limit of 1 MB" in printed.stdout
    assert cli("verify", 5, "--moves", "-", input=printed.stdout).exit_code == 0


@needs_kernel
def test_progress_tells_shortening_from_searching(cli, monkeypatch):
    shown = []
    monkeypatch.setattr(progress.StatusLine, "show", lambda _, text: shown.append(text()))
    cli("solve", 7, "--json")
    stages = [stage for stage, _ in groupby(line.partition(":")[0] for line in shown)]
    assert stages == ["Searching", "Shortening"]


@needs_kernel
def test_ctrl_c_during_shortest_gives_the_best_line_so_far(cli, monkeypatch):
    def press_ctrl_c(_line, text):
        if text().startswith("Shortening"):
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(progress.StatusLine, "show", press_ctrl_c)
    result = cli("solve", 5, "--shortest")
    assert (result.exit_code, "Shortening was stopped." in result.stdout) == (0, True)
    assert cli("verify", 5, "--moves", "-", input=result.stdout).exit_code == 0
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
