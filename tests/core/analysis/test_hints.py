import random
import threading

import pytest

import freecell
from freecell import Game
from support import needs_kernel, rules_of


def follow_hints(game):
    seen = set()
    while not game.won:
        assert game.position not in seen
        seen.add(game.position)
        game.play(str(game.hint(time_limit=60).move))


@pytest.mark.parametrize("autoplay", ["off", "safe", "aces"])
@pytest.mark.parametrize(
    ("variant", "settings"), [("freecell", {}), ("bakers", {"wrap": True}), ("seahaven", {})]
)
def test_following_hints_wins(variant, settings, autoplay):
    game = Game(rules_of(variant, **settings), 3, autoplay=autoplay)
    follow_hints(game)
    assert (game.hint().verdict, game.hint().move) == ("solved", None)


def test_hints_that_are_followed_keep_to_the_first_line():
    game = Game(rules_of(), 3, autoplay="safe")
    line = game.hint(time_limit=60).moves
    for made, move in enumerate(line):
        assert game.hint(time_limit=0).moves == line[made:]
        game.play(move)
    assert game.won


@needs_kernel
def test_hints_still_lead_home_after_the_player_strays():
    game = Game(rules_of(), 5, autoplay="safe")
    for turn in range(12):
        game.play(game.hint().move)
        moves = game.legal_moves()
        game.play(moves[turn % len(moves)])
        if game.hint(look_back=False).verdict != "solved":
            game.undo()
    follow_hints(game)
    assert game.won


@needs_kernel
def test_a_lost_game_names_the_last_move_after_which_it_could_be_won():
    game = Game(rules_of("bakers"), 3)
    for _ in range(4):
        game.play(game.hint().move)
    winnable = [True] * 5
    chance = random.Random(1)
    while winnable[-3:] != [False] * 3 and game.legal_moves():
        game.play(chance.choice(game.legal_moves()))
        winnable.append(
            freecell.solve(game.rules, game.position, shorten=False).verdict == "solved"
        )
    hint = game.hint()
    assert (hint.verdict, hint.move, hint.lost_from_start) == ("unsolvable", None, False)
    assert hint.last_winnable == winnable.index(False) - 1


def test_a_deal_that_could_never_be_won_says_so():
    game = Game(rules_of("bakers"), 14)
    game.play("1a")
    hint = game.hint(time_limit=60)
    assert (hint.verdict, hint.last_winnable, hint.lost_from_start) == ("unsolvable", None, True)


def test_a_stopped_search_does_not_know_and_is_not_remembered():
    game, stop = Game(rules_of(), 3), threading.Event()
    stop.set()
    assert game.hint(stop=stop).verdict == "undecided"
    assert game.hint().verdict == "solved"
