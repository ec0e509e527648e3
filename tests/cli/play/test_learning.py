"""Levels, reviews, finding a card, and what the record makes of the aids."""

import re

import pytest

import freecell
from freecell.saves import dealer
from freecell_cli.playing import narration
from support import needs_kernel, rules_of

WIN = "34 41 43 23\n"


@pytest.fixture
def small(sit, doomed):
    return sit(doomed, columns=4, cells=0)


@needs_kernel
def test_a_deal_of_a_level_is_new_and_shows_its_level(cli, sit):
    sit(1, "bakers").play("1a")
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


@needs_kernel
async def test_a_level_is_chosen_on_screen_and_any_deals_level_is_shown(screen, sit, rating):
    rating()
    rules = rules_of("bakers")
    async with screen(sit(1, "bakers")) as player:
        await player.wait_for(
            f"deal 1  {freecell.rate(rules, rules.deal(1), count_cells=False).level}"
        )
        await player.press("L", "e", "enter")
        await player.wait_for("  easy  ")
        assert freecell.rate(rules, player.app.session.game.start).level == "easy"


@needs_kernel
def test_the_level_and_the_shortest_win_follow_a_win(cli, rating, winning_line, monkeypatch):
    rating()
    monkeypatch.setattr(narration, "HINT_SECONDS", 60)
    shown = cli(1, input=f"{winning_line} review\n").stdout.partition("You won")[2]
    assert re.search("Level: (easy|medium|hard)", shown)
    assert int(re.search(r"shortest win found takes (\d+)", shown)[1]) < 70


def test_a_review_names_the_mistake_in_the_game_just_left(cli, doomed_args, saved_games):
    shown = cli(*doomed_args, input="34 13 13 new review rewind\n").stdout
    assert "Move 2 of 3 lost the game." in shown
    assert (saved_games()[0].moves, saved_games()[0].helped) == ("34", True)


async def test_a_lost_game_is_announced_reviewed_and_played_on(screen, small):
    async with screen(small, light=True) as player:
        await player.press(*"34")
        before = player.lines[2:12]
        await player.press(*"13")
        await player.wait_for("This can no longer be won")
        await player.press("y")
        await player.wait_for("Move 2 of 2 lost the game")
        assert [re.findall("[♣♦♥♠]", line) for line in player.lines[2:12]] == [
            re.findall("[♣♦♥♠]", line) for line in before
        ]
        await player.press("1", "y")  # a key leaves the review, and picks up no card
        await player.wait_for("Move 2 of 2")
        await player.press("enter")
        assert player.moves == ["34"]
        await player.press("enter")
        await player.wait_for("● winnable")
        assert len(player.moves) == 2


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


async def test_found_cards_stand_out_until_they_are_cleared(screen, sit):
    async with screen(sit(1)) as player:

        def marked():
            plain = player.style_of("K♦").bgcolor
            return [card for card in ("A♦", "10♥", "Q♠") if player.style_of(card).bgcolor != plain]

        for keys, cards in (("*", ["A♦"]), ("/10", ["10♥"]), ("/q", ["Q♠"]), ("1a", ["Q♠"])):
            await player.press(*keys)
            assert marked() == cards
        await player.press("escape", "*")
        assert marked() == []
