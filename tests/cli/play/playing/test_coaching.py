import re

import pytest

from freecell import Game
from freecell_cli.playing import coaching
from support import needs_kernel, rules_of

WIN = "34 41 43 23\n"


@needs_kernel
def test_the_level_and_the_shortest_win_follow_a_win(cli, rating, winning_line, monkeypatch):
    rating()
    monkeypatch.setattr(coaching, "REVIEW_SECONDS", 60)
    shown = cli(1, input=f"{winning_line} review\n").stdout.partition("You won")[2]
    assert re.search("Level: (easy|medium|hard)", shown)
    assert int(re.search(r"shortest win found takes (\d+)", shown)[1]) < 70


def test_a_review_names_the_mistake_in_the_game_just_left(cli, doomed_args, saved_games):
    shown = cli(*doomed_args, input="34 13 13 new review rewind\n").stdout
    assert "Move 2 of 3 lost the game." in shown
    assert (saved_games()[0].moves, saved_games()[0].helped) == ("34", True)


def test_the_light_tells_line_by_line_when_a_game_is_lost(cli, doomed_args):
    shown = cli(*doomed_args, "--light", input="34\n13\n").stdout
    assert re.findall("can be won|no longer", shown) == ["can be won", "can be won", "no longer"]


def test_a_win_with_the_light_on_is_marked_and_the_light_is_explained_once(cli, doomed_args, stats):
    assert "your record marks" in cli(*doomed_args, input="34 light light\n").stdout
    assert "with the light on!" in cli(input="41 43 23\n").stdout
    assert "your record marks" not in cli(*doomed_args, input=f"light light {WIN}").stdout
    assert [stats()[0][key] for key in ("won", "won_with_light", "won_with_help")] == [2, 1, 0]
    assert " 1+ " in cli("stats").stdout
    assert " won+ " in cli("stats", "--games").stdout


def test_a_rewind_that_goes_nowhere_is_not_help(cli, doomed_args, saved_games):
    assert "nothing to rewind" in cli(*doomed_args, input="34 rewind\n").stdout
    assert not saved_games()[0].helped
    cli(input="13 rewind\n")
    assert saved_games()[0].helped


def test_cards_are_found_by_rank_or_as_next_for_the_foundations(cli):
    result = cli(1, input="find\nfind Tens\nfind 14\n")
    assert "A♣: column 6, under 2\nA♥: column 7, under 3\n" in result.stdout
    assert "10♣: column 8, free\n10♦: column 2, under 2\n" in result.stdout
    assert "'14' is not a rank" in result.stderr


def test_typing_each_hint_back_wins(cli, doomed_args):
    shown = cli(*doomed_args, input="hint\n").stdout
    assert "Hint: 34 (J♣ from column 3 onto Q♥ in column 4), " in shown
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


def test_a_hint_that_runs_out_of_time_says_so_and_is_not_help(cli, monkeypatch, saved_games):
    monkeypatch.setattr(coaching, "HINT_SECONDS", 1e-9)
    assert "don't know" in cli(11982, input="hint\n").stdout
    assert not saved_games()[0].helped


def test_the_whole_solution_can_be_typed_back(cli, doomed_args):
    moves = cli(*doomed_args, input="solution\n").stdout.rpartition("Solution: ")[2]
    assert "You won" in cli(input=moves).stdout


@pytest.mark.parametrize("name", ["penguin", "footling", "double-eight-off"])
def test_a_game_is_resumed_with_its_cards_and_a_hint_can_be_typed_back(cli, saved_games, name):
    move = cli(1, "-v", name, input="hint\n").stdout.rpartition("Hint: ")[2].split()[0]
    assert cli("-v", name, input=f"{move}\n").stderr == ""
    game = Game(rules_of(name), 1, autoplay="safe")
    game.play(move)
    assert saved_games()[0].replay().position == game.position
