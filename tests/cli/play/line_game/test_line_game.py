import subprocess
import sys

import pytest

from freecell import Game
from freecell_cli import output
from support import COURTLY, FIXTURES, rules_of

BOARD = FIXTURES / "boards" / "two-empty-columns" / "fc-solve.txt"


def test_a_win_prints_one_line_with_you_won(cli, winning_line):
    result = cli("play", 1, input=winning_line + " 1a\n")
    assert result.exit_code == 0
    assert result.stdout.count("You won in 70 moves") == 1


@pytest.mark.parametrize("variant", ["relaxed", "penguin", "king-albert", "black-hole", "fan"])
def test_unlike_variants_can_be_played(cli, saved_games, variant):
    move = Game(rules_of(variant), 1, autoplay="safe").legal_moves()[0]
    assert cli(1, "-v", variant, input=f"{move}\n").stderr == ""
    assert saved_games()[0].moves == str(move)


def test_a_refusal_says_why_and_stops_the_line(cli, saved_games):
    result = cli(1, input="1a, 12 3b\n")
    assert "12: 6♦ can't go on 9♣, which takes 8♦ or 8♥. Not played: 3b" in result.stderr
    assert saved_games()[0].moves == "1a"


def test_a_card_for_a_taken_cell_goes_to_a_free_one(cli, saved_games):
    result = cli(1, input="1a 2a\nba\n3a 4a 5a\n")
    assert "Cell a is taken, so 9♣ went to cell b." in result.stdout
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == ["ba", "5a"]
    assert saved_games()[0].moves == "1a 2b 3c 4d"


def test_the_cards_come_back_only_after_a_pause(cli):
    paused = [
        cli(1, input=keys).stdout.partition("Paused")[2] for keys in ("1a pause\n", "pause\n\n")
    ]
    assert ["J♦" in text for text in paused] == [False, True]


def test_quitting_prints_the_command_that_resumes_the_game(cli, printed_command):
    shown = cli(3, "--plugin", COURTLY, "-v", "courtly", input="1a quit\n").stdout
    command = printed_command(shown)
    assert "Courtly FreeCell, deal 3, resumed after 1 move" in cli(*command, input="").stdout


def test_the_next_deal_the_same_deal_under_other_rules_and_a_saved_game(cli, doomed_args):
    result = cli(617, input="1a next\nvariant Baker's Game\nopen\nopen 1\nopen x\n")
    assert [
        line.partition(". Type")[0] for line in result.stdout.splitlines() if ". Type" in line
    ] == [
        "FreeCell, deal 617",
        "FreeCell, deal 618",
        "Baker's Game, deal 618",
        "FreeCell, deal 617, resumed after 1 move",
    ]
    assert "open takes a game's number" in result.stderr
    assert "has no number" in cli(*doomed_args, input="next\n").stderr


def test_undo_redo_and_restart_step_through_the_game(cli):
    result = cli(1, input="undo\n1a 2b\nu\nr\nredo\nrestart\nquit\n3c\n")
    counts = [line.split()[0] for line in result.stdout.splitlines() if "so far" in line]
    assert counts == ["0", "2", "1", "2", "0"]
    assert result.stderr.splitlines() == ["Nothing to undo.", "Nothing to redo."]


def test_a_misspelt_command_gets_a_suggestion(cli):
    assert "did you mean 'restart'" in cli(1, input="restrat\n").stderr


def test_undecodable_bytes_and_escape_codes_are_refused_and_play_goes_on(cli, saved_games):
    result = cli(1, input=b"\xff\xfe\n\x1b[2J\n\x1c\n1A\r\n")
    assert result.stderr.count("is not a move") == 2
    assert "\x1b" not in result.output
    assert saved_games()[0].moves == "1a"


def test_a_line_that_never_ends_is_refused_and_earlier_moves_are_kept(cli, saved_games):
    result = cli(1, input="1a\n" + "1b" * 2**20)
    assert result.exit_code == 2
    assert "a line has over 1,048,576 characters" in result.stderr
    assert saved_games()[0].moves == "1a"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_leaves_quietly_without_having_loaded_textual(saved_games):
    program = (
        "import signal, sys; from freecell_cli.__main__ import main\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: main()\n"
        "finally: print('textual' in sys.modules)"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program, "1"], text=True, **pipes) as game:
        print("1a", file=game.stdin, flush=True)
        next(line for line in game.stdout if "1 move so far" in line)
        game.send_signal(2)
        assert game.wait() == 130
        assert (game.stdout.read().strip(), game.stderr.read()) == ("False", "")
    assert saved_games()[0].moves == "1a"


def test_no_moves_left_is_said_only_when_there_is_no_legal_move(cli, doomed_args):
    assert "No moves left" not in cli(*doomed_args, input="34 13\n").stdout
    assert "No moves left" in cli(input="13\n").stdout


def test_words_describe_the_table_and_then_only_what_changed(cli):
    result = cli("--words", "--board", BOARD, input="12\n21\n")
    opening, _, after = result.stdout.partition("Moved ")
    assert "Column 2, 2 cards: ten of diamonds, on six of diamonds." in opening
    assert "Column 3: empty; it takes any card." in opening
    assert "Cell a: king of hearts." in opening
    assert after.startswith("nine of spades eight of hearts seven of spades from column 1 onto")
    assert "Column 5" not in after
    assert result.output.isascii()


def test_one_place_can_be_described(cli):
    result = cli(1, input="describe h a\ndescribe z\n")
    assert result.stdout.endswith("and spades empty.\nCell a: empty.\n")
    assert "there is no place 'z'" in result.stderr


def test_help_rules_and_moves_are_at_hand(cli):
    shown = cli(1, "-v", "bakers", input="help\nrules\nmoves\n").stdout
    assert "export [FILE]" in shown
    assert "Columns build down in the same suit." in shown
    assert "1a: 6♠ from column 1 to cell a" in shown


def test_ascii_output_writes_suits_as_letters(cli):
    shown = cli(1, "--ascii", input="").stdout
    assert shown.isascii()
    assert "10D" in shown


def test_a_plugins_markup_and_escape_codes_show_as_text(cli, loud_plugin):
    shown = cli(1, "--plugin", loud_plugin, "-v", "loud", input="1a stats\n").output
    assert shown.count(r"[bold]Loud\x1b[2J and clear") == 2
    assert "\x1b" not in shown + cli("stats").output + cli("stats", "--games").output


def test_words_say_what_a_choosy_cell_takes(cli):
    result = cli(1, "-v", "german", "--words", input="3b\n")
    assert "Cell b: empty; it takes only spades." in result.stdout
    assert "cell b takes only spades" in result.stderr


def test_no_run_limit_is_given_where_nothing_moves_between_columns(cli):
    assert "0 moves so far. " in cli(1, "-v", "stalactites", input="").stdout


def test_a_reserve_is_not_called_a_cell_that_takes_no_card(cli):
    shown = cli(1, "-v", "king-albert", "--words", input="").stdout
    assert ("Reserve a: " in shown, "no card" in shown) == (True, False)


def test_play_ends_when_nobody_reads_the_output(cli, saved_games, monkeypatch):
    monkeypatch.setattr(output, "reader_has_gone", lambda: True)
    cli(1, input="1a\n2b\n")
    assert saved_games()[0].moves == "1a"
