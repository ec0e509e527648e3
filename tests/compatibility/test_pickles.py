"""Values pickled by commit 3f3ebd7. The fixtures are never remade."""

import pickle
import subprocess
import sys

import pytest

import freecell
from freecell import Card, Color, Game, Move, Rank, Suit, load_rules
from support import FIXTURES

PICKLES = FIXTURES / "pickles"


def old(name):
    return pickle.loads((PICKLES / f"{name}.pickle").read_bytes())


def notation(moves):
    return " ".join(map(str, moves))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("card", Card.parse("TH")),
        ("rank", Rank.KING),
        ("suit", Suit.SPADES),
        ("color", Color.RED),
        ("verdict", freecell.Verdict.UNSOLVABLE),
        ("autoplay", Game(load_rules(), 1, autoplay="safe").autoplay),
        ("move", Move(Card.parse("JH"), 1, "7", "4")),
    ],
)
def test_a_plain_value_comes_back_equal(name, value):
    assert old(name) == value
    assert type(old(name)) is type(value)


def test_a_move_prints_as_it_did():
    assert str(old("move")) == "74"


def test_rules_keep_their_settings_and_play():
    rules = old("rules")
    assert (rules.name, rules.fingerprint) == ("bakers+relaxed", "76db4b4aa82eac42")
    assert rules.settings.items() >= {"cells": 5, "relaxed.longest_run": 4}.items()
    assert rules.can_build(Card.parse("KS"), Card.parse("AS"))
    assert freecell.solve(rules, rules.deal(1), shorten=False).verdict == "solved"
    assert old("rules_forecell").fingerprint == "6a4abcf72906396c"


def test_a_game_keeps_its_history_and_plays_on():
    game = old("game")
    assert (game.deal, game.autoplay) == (617, "safe")
    assert notation(game.history) == "2a 27 72 83 4b 46 42"
    assert notation(game.undone) == "4c 4d"
    assert game.position == old("position")
    for move in game.hint().moves:
        game.play(move)
    assert game.won


def test_a_game_from_a_board_keeps_its_start():
    game = old("game_from_a_board")
    assert (game.deal, game.autoplay, notation(game.history)) == (None, "aces", "1a")
    assert game.start == load_rules("seahaven").deal(3)


def test_results_keep_their_facts():
    rules = load_rules()
    assert freecell.verify(rules, rules.deal(1), old("solve_result").notation).result == "won"
    assert old("hint").move == Move(Card.parse("3C"), 1, "4", "c")
    assert old("survey_result").unsolvable_deals == (10, 14, 22, 23)
    assert (old("replay").played, old("replay").position.won) == (82, True)
    assert old("variant_info").title == "FreeCell"
    assert (old("report").games, old("report").sample.solved) == (10, 100)
    assert str(old("finding")) == "p.py:3: p: problem. Fix: fix."


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("illegal_move", freecell.IllegalMove, "can't go on 9♣"),
        ("notation_error", freecell.NotationError, "is not a card"),
        ("board_error", freecell.BoardError, "no deal 0"),
        ("config_error", freecell.ConfigError, "cells = 99"),
        ("refused_deal", freecell.ConfigError, "at least 8 columns"),
        ("plugin_error", freecell.PluginError, "`extends` is unknown"),
        ("warning", freecell.FreeCellWarning, "note"),
    ],
)
def test_an_error_keeps_its_kind_and_words(name, kind, words):
    assert isinstance(old(name), kind)
    assert words in str(old(name))


@pytest.mark.parametrize("name", sorted(path.stem for path in PICKLES.iterdir()))
def test_an_old_value_is_whole_enough_to_print_and_pickle_again(name):
    again = pickle.loads(pickle.dumps(old(name)))
    assert type(again) is type(old(name))
    assert repr(again).split(" at 0x")[0] == repr(old(name)).split(" at 0x")[0]


@pytest.mark.parametrize("name", ["card", "game", "variant_info", "report"])
def test_a_program_that_has_imported_nothing_can_load_it(name):
    code = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    data = (PICKLES / f"{name}.pickle").read_bytes()
    done = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True)
    assert done.stdout.decode().strip() == type(old(name)).__name__
