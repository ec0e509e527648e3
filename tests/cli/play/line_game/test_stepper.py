import re

import pytest

from freecell import format_board
from support import endgame


@pytest.fixture
def padded_win(cli, tmp_path):
    """A saved win of four moves, of which the third goes from cell to cell for nothing."""
    file = tmp_path / "board.txt"
    file.write_text(format_board(endgame("QS KS / JH KH QH"), "fc-solve"))
    assert "You won" in cli("--board", file, input="1a 2b bc 2d\n").stdout


def steps_shown(text):
    return [int(number) for number in re.findall(r"^Move (\d+) of \d+:", text, re.MULTILINE)]


def test_steps_go_forwards_back_and_to_any_move(cli, padded_win):
    shown = cli("--resume", 1, input="steps\n\nnext\nback\n4\nfirst\nlast\nforward\n").stdout
    assert steps_shown(shown) == [1, 2, 3, 2, 4, 1]
    assert shown.count("After 4 moves, every card is home.") == 2


def test_a_needless_move_is_marked_and_looking_changes_nothing(cli, padded_win, saved_games):
    before = saved_games()
    result = cli("--resume", 1, input="steps flaw\n1a\ndone\n")
    assert re.search(r"Move 3 of 4: bc .*\nWastes 1 move", result.stdout)
    assert "You are looking, and not playing" in result.stderr
    assert saved_games() == before


def test_play_goes_on_from_a_step_and_the_rest_can_be_redone(cli, padded_win, saved_games):
    cli("--resume", 1, input="steps 3 play\n")
    assert (saved_games()[0].moves, saved_games()[0].undone) == ("1a 2b", "bc 2d")


def test_any_command_but_help_ends_the_stepping_and_says_so(cli, padded_win, saved_games):
    shown = cli("--resume", 1, input="steps\nhelp 3\nundo\n2d\n").stdout
    assert (steps_shown(shown), shown.count("Back at your game")) == ([1, 3], 1)
    assert saved_games()[0].moves == "1a 2b bc 2d"


def test_words_name_the_flaws_and_draw_no_chart(cli, padded_win):
    shown = cli("--resume", 1, "--words", input="steps\n\n").stdout
    assert "Move 3: Wastes 1 move" in shown
    assert shown.isascii()


def test_studying_a_solution_is_help_but_makes_no_move(cli, doomed_args, saved_games):
    shown = cli(*doomed_args, input="study\n\n").stdout
    assert (steps_shown(shown), shown.count("Why: ")) == ([1, 2], 2)
    assert (saved_games()[0].moves, saved_games()[0].helped) == ("", True)


@pytest.mark.parametrize(("moves_left", "wins"), [(0, 0), (1, 0), (4, 0), (5, 1)])
def test_a_win_is_the_players_only_if_the_solution_left_them_five_moves(
    cli, tmp_path, stats, moves_left, wins
):
    file = tmp_path / "board.txt"
    file.write_text(format_board(endgame("KS QS JS TS 9S 8S 7S"), "fc-solve"))
    step = 8 - moves_left  # seven moves win
    cli("--board", file, "--autoplay", "off", input=f"study {step} play\n")
    shown = cli("--resume", 1, input="1h " * moves_left).stdout
    assert ("will not count" in shown) == (0 < moves_left < 5)
    assert (shown.count("You won"), shown.count("does not count as a win")) == (wins, 1 - wins)
    assert [stats()[0][key] for key in ("won", "won_with_help", "streak")] == [wins] * 3
