import errno
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from freecell import Game
from freecell.saves import dealer
from freecell_cli.playing import narration
from support import COURTLY, FIXTURES, NEAR_FREECELL, rules_of

BOARD = FIXTURES / "boards" / "two-empty-columns" / "fc-solve.txt"


def test_a_win_prints_one_line_with_you_won(cli, winning_line):
    result = cli("play", 1, input=winning_line + " 1a\n")
    assert result.exit_code == 0
    assert result.stdout.count("You won in 70 moves") == 1


def test_with_no_command_and_nothing_saved_a_random_deal_is_played(cli, monkeypatch):
    monkeypatch.setattr(dealer, "random_deal", lambda: 424242)
    assert "FreeCell, deal 424242." in cli(input="").stdout


@pytest.mark.parametrize("variant", NEAR_FREECELL)
def test_every_variant_can_be_played(cli, saved_games, variant):
    move = Game(rules_of(variant), 7, autoplay="safe").legal_moves()[0]
    assert cli(7, "-v", variant, input=f"{move}\n").stderr == ""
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


def test_quitting_prints_the_command_that_resumes_the_game(cli):
    shown = cli(3, "--plugin", COURTLY, "-v", "courtly", input="1a quit\n").stdout
    command = shlex.split(shown.rpartition("To resume: freecell")[2])
    assert "Courtly FreeCell, deal 3, resumed after 1 move" in cli(*command, input="").stdout


def test_plain_freecell_mentions_an_unfinished_game_of_another_variant(cli):
    cli(617, "-v", "bakers", input="1a\n")
    assert "Also unfinished: Baker's Game, deal 617." in cli(input="").stdout
    assert "Also" not in cli("-v", "freecell", input="").stdout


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


def test_options_apply_at_once_to_a_deal_that_was_only_looked_at(cli, saved_games):
    cli(617, input="")
    assert cli("--autoplay", "off", input="").stderr == ""
    assert (saved_games()[0].deal, saved_games()[0].autoplay) == (617, "off")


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


def test_a_board_on_standard_input_is_saved_for_the_next_run(cli):
    assert "freecell play --resume 1" in cli("--board", "-", input=BOARD.read_text()).stderr
    assert "1 move so far" in cli("--resume", 1, input="12\n").stdout


def test_typing_each_hint_back_wins(cli, doomed_args):
    shown = cli(*doomed_args, input="hint\n").stdout
    assert "Hint: 34 (J♣ from column 3 onto Q♥ in column 4)." in shown
    for _ in range(20):
        move = shown.rpartition("Hint: ")[2].split()[0]
        shown = cli(input=f"{move}\nhint\n").stdout
        if "You won" in shown:
            break
    assert "with help!" in shown


def test_a_lost_game_names_the_last_winnable_move_and_rewinds_to_it(cli, doomed_args, saved_games):
    shown = cli(*doomed_args, input="34 13\nhint\nrewind\n").stdout
    assert "This can no longer be won. It could after move 1 (34), 1 move back." in shown
    assert (saved_games()[0].moves, saved_games()[0].undone) == ("34", "13")


def test_no_moves_left_is_said_only_when_there_is_no_legal_move(cli, doomed_args):
    assert "No moves left" not in cli(*doomed_args, input="34 13\n").stdout
    assert "No moves left" in cli(input="13\n").stdout


def test_a_hint_that_runs_out_of_time_says_so_and_is_not_help(cli, monkeypatch, saved_games):
    monkeypatch.setattr(narration, "HINT_SECONDS", 1e-9)
    assert "don't know" in cli(11982, input="hint\n").stdout
    assert not saved_games()[0].helped


def test_the_whole_solution_can_be_typed_back(cli, doomed_args):
    moves = cli(*doomed_args, input="solution\n").stdout.rpartition("Solution: ")[2]
    assert "You won" in cli(input=moves).stdout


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


def test_exported_moves_win_under_verify(cli, tmp_path, winning_line):
    file = tmp_path / "My Moves.txt"
    cli(1, input=f"{winning_line}\nexport {file}\n")
    assert json.loads(cli("verify", 1, "--moves", file, "--json").stdout)["result"] == "won"


def test_the_command_that_an_export_prints_checks_a_typed_board(cli, doomed_args, tmp_path):
    result = cli(*doomed_args, "--export", tmp_path / "out.txt", input="34 41 43 23\n")
    command = shlex.split(result.stderr.partition("To check: freecell")[2])
    assert cli(*command).exit_code == 0


@pytest.mark.parametrize(
    ("name", "reason"),
    [("notes.txt", "not a list of moves"), (".", "is a folder"), ("no/such.txt", "no folder")],
)
def test_an_export_replaces_nothing_but_moves(cli, tmp_path, name, reason):
    (tmp_path / "notes.txt").write_text("Buy milk")
    result = cli(1, "--export", tmp_path / name, input="")
    assert (result.exit_code, reason in result.stderr) == (2, True)
    assert reason in cli(1, input=f"export {tmp_path / name}\n").stderr
    assert (tmp_path / "notes.txt").read_text() == "Buy milk"


def test_a_failed_export_leaves_the_earlier_one(cli, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.open("wb").close()
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "moves.txt"
    file.write_text("1a 2b\n")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "No space left" in cli(1, input=f"3a export {file}\n").stderr
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "1a 2b\n")


def test_winnable_passes_over_deals_that_cannot_be_won(cli, monkeypatch):
    deals = iter([10, 14, 1, 22, 2])
    monkeypatch.setattr(dealer, "random_deal", lambda: next(deals))
    monkeypatch.setattr(dealer, "_SECONDS_A_DEAL", 60)
    monkeypatch.setattr(dealer, "SEARCH_SECONDS", 60)
    shown = cli("--winnable", "-v", "bakers", input="new\n").stdout
    assert [line.split()[3] for line in shown.splitlines() if ", deal" in line] == ["1.", "2."]


def test_winnable_gives_up_on_hopeless_rules_and_says_so(cli, monkeypatch):
    monkeypatch.setattr(dealer, "SEARCH_SECONDS", 0.1)
    monkeypatch.setattr(dealer, "random_deal", lambda: 1)
    result = cli("--winnable", "--set", "cells=0", "--set", "columns=4", input="")
    assert "no winnable deal turned up in 0.1 seconds" in result.stderr
    assert (result.exit_code, "deal 1." in result.stdout) == (0, True)


def test_winnable_refuses_a_named_deal_that_is_lost(cli):
    result = cli(1, "--winnable", "--set", "cells=0", "--set", "columns=4", input="")
    assert (result.exit_code, "deal 1 cannot be won" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--autoplay", "off"], "--autoplay off applies from the next deal"),
        (["--winnable"], "--winnable applies from the next deal"),
        (["--four-color"], "only to the full-screen game"),
        (["--plugin", COURTLY], "is not in use"),
        (["--resume", 1, 5], "cannot go with a deal number"),
        (["--resume", 1, "-v", "bakers"], "keeps its own rules"),
        (["--resume", 1, "--set", "cells=2"], "keeps its own rules"),
        (["--resume", 10**30], "there is no saved game"),
    ],
)
def test_no_option_is_ignored_in_silence(cli, sit, args, said):
    sit().play("1a")
    assert said in cli("play", *args, input="").stderr
