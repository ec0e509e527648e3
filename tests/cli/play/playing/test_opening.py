import re

import pytest

import freecell
from freecell.saves import SaveFile, dealer
from support import COURTLY, FIXTURES, needs_kernel, rules_of

BOARD = FIXTURES / "boards" / "two-empty-columns" / "fc-solve.txt"


@needs_kernel
def test_a_deal_of_a_level_is_new_and_shows_its_level(cli, new_session):
    new_session(1, "bakers").play("1a")
    shown = cli("play", "--level", "EASY", "-v", "bakers", input="level hard\n").stdout
    rules, deals = rules_of("bakers"), re.findall(r"deal (\d+)\.", shown)
    levels = [freecell.rate(rules, rules.deal(int(n)), count_cells=False).level for n in deals]
    assert levels == re.findall(r"Level: (\w+)", shown) == ["easy", "hard"]


def test_a_level_that_does_not_turn_up_is_not_claimed(cli, monkeypatch):
    monkeypatch.setattr(dealer, "SEARCH_SECONDS", 0.05)
    result = cli("--level", "easy", "--set", "cells=0", "--set", "columns=4", input="")
    assert "no easy deal turned up" in result.stderr
    assert "Level" not in result.stdout


@pytest.mark.parametrize("rival", [["617"], ["--resume", "1"]])
def test_a_level_cannot_go_with_given_cards(cli, rival):
    result = cli("play", "--level", "easy", *rival, input="")
    assert (result.exit_code, "cannot go with" in result.stderr) == (2, True)


def test_with_no_command_and_nothing_saved_a_random_deal_is_played(cli, monkeypatch):
    monkeypatch.setattr(dealer, "random_deal", lambda: 424242)
    assert "FreeCell, deal 424242." in cli(input="").stdout


def test_plain_freecell_mentions_an_unfinished_game_of_another_variant(cli):
    cli(617, "-v", "bakers", input="1a\n")
    assert "Also unfinished: Baker's Game, deal 617." in cli(input="").stdout
    assert "Also" not in cli("-v", "freecell", input="").stdout


def test_options_apply_at_once_to_a_deal_that_was_only_looked_at(cli, saved_games):
    cli(617, input="")
    assert cli("--autoplay", "off", input="").stderr == ""
    assert (saved_games()[0].deal, saved_games()[0].autoplay) == (617, "off")


def test_a_board_on_standard_input_is_saved_for_the_next_run(cli):
    assert "freecell play --resume 1" in cli("--board", "-", input=BOARD.read_text()).stderr
    assert "1 move so far" in cli("--resume", 1, input="12\n").stdout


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
def test_no_option_is_ignored_in_silence(cli, new_session, args, said):
    new_session().play("1a")
    assert said in cli("play", *args, input="").stderr


@needs_kernel
def test_a_first_start_has_an_easy_deal_and_a_welcome_once(cli, at_terminal):
    first = cli("--plain", input="").stdout
    rules, deal = rules_of("freecell"), int(re.search(r"deal (\d+)", first)[1])
    assert freecell.rate(rules, rules.deal(deal), count_cells=False).level == "easy"
    assert "The goal" in first
    assert "The goal" not in cli("--plain", input="").stdout


def test_someone_who_has_played_is_not_welcomed(cli, new_session, at_terminal):
    new_session(1).play("1a")
    assert "The goal" not in cli("--plain", input="").stdout


def test_a_script_that_turns_the_light_on_leaves_the_players_choice_alone(cli):
    assert "It can be won" in cli(1, input="light\n").stdout
    assert "light" not in SaveFile().preferences()


def test_the_light_starts_off_and_a_choice_is_remembered(cli, at_terminal):
    cli(1)
    SaveFile().prefer("light", True)
    cli(1)
    cli(1, "--no-light")
    assert [session.light for session in at_terminal] == [False, True, False]


def test_only_a_bare_full_screen_opens_the_rules_last_played(cli, new_session, at_terminal):
    new_session(1).play("1a")
    new_session(2, "bakers", cells=5).play("1a")
    for args in ([], ["--new"], ["-v", "freecell"]):
        cli(*args)
    assert [(each.saved.rules.label, each.resumed) for each in at_terminal] == [
        ("Baker's Game (cells=5)", True),
        ("Baker's Game (cells=5)", False),
        ("FreeCell", True),
    ]
    new_session(2, "bakers").play("1a")
    assert "FreeCell, deal 1, resumed" in cli("--plain", input="").stdout


def test_the_last_rules_give_way_to_freecell_if_their_plugin_is_gone(cli, new_session, at_terminal):
    new_session(3, "courtly", plugins=[COURTLY]).play("1a")
    assert "the plugin for 'courtly' is gone" in cli().stderr
    assert at_terminal[0].game.rules.name == "freecell"
