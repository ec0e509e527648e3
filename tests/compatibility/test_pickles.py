"""Values pickled by each release, in a folder named for its commit. They are never remade."""

import io
import pickle
import subprocess
import sys
from functools import partial

import pytest

import freecell
from freecell import Card, Color, Game, Move, Rank, Suit, load_rules, saves, testing
from support import FIXTURES

PICKLES = FIXTURES / "pickles"


EVERY_PICKLE = [
    pytest.param(path, id=f"{path.parent.name}-{path.stem}") for path in sorted(PICKLES.glob("*/*"))
]
PUBLIC = {"freecell": freecell, "freecell.saves": saves, "freecell.testing": testing}


def load(release, name):
    return pickle.loads((PICKLES / release / f"{name}.pickle").read_bytes())


@pytest.fixture(params=["3f3ebd7", "f5b6f27"])
def old(request):
    return partial(load, request.param)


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
def test_a_plain_value_comes_back_equal(old, name, value):
    assert old(name) == value
    assert type(old(name)) is type(value)


def test_a_move_prints_as_it_did(old):
    assert str(old("move")) == "74"


def test_rules_keep_their_settings_and_play(old):
    rules = old("rules")
    assert (rules.name, rules.fingerprint) == ("bakers+relaxed", "76db4b4aa82eac42")
    assert rules.settings.items() >= {"cells": 5, "relaxed.longest_run": 4}.items()
    assert rules.can_build(Card.parse("KS"), Card.parse("AS"))
    assert freecell.solve(rules, rules.deal(1), shorten=False).verdict == "solved"


@pytest.mark.parametrize(
    ("release", "name", "fingerprint"),
    [
        ("3f3ebd7", "rules_forecell", "6a4abcf72906396c"),
        ("f5b6f27", "rules_forecell", "924dad948c5f59a6"),
        ("f5b6f27", "rules_penguin", "2ea690857f1f129d"),
        ("f5b6f27", "rules_two_deck", "533c1a40314928bd"),
        ("f5b6f27", "rules_custom", "da072ccbd9b2ea19"),
        ("f5b6f27", "rules_custom_on_bakers", "1bf97c923af0d6bc"),
    ],
)
def test_rules_play_and_deal_as_they_did(release, name, fingerprint):
    assert load(release, name).fingerprint == fingerprint


def test_a_game_keeps_its_history_and_plays_on(old):
    game = old("game")
    assert (game.deal, game.autoplay) == (617, "safe")
    assert notation(game.history) == "2a 27 72 83 4b 46 42"
    assert notation(game.undone) == "4c 4d"
    assert game.position == old("position")
    for move in game.hint().moves:
        game.play(move)
    assert game.won


def test_a_game_from_a_board_keeps_its_start(old):
    game = old("game_from_a_board")
    assert (game.deal, game.autoplay, notation(game.history)) == (None, "aces", "1a")
    assert game.start == load_rules("seahaven").deal(3)


def test_results_keep_their_facts(old):
    rules = load_rules()
    assert freecell.verify(rules, rules.deal(1), old("solve_result").notation).result == "won"
    assert str(old("hint").move) in ("4c", "7a")
    assert old("survey_result").unsolvable_deals == (10, 14, 22, 23)
    assert old("replay").position.won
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
def test_an_error_keeps_its_kind_and_words(old, name, kind, words):
    assert isinstance(old(name), kind)
    assert words in str(old(name))


def test_ratings_reviews_and_saved_games_keep_their_facts():
    old = partial(load, "f5b6f27")
    assert old("level") is old("rating").level is freecell.Level.HARD
    assert (old("review").shortest_found, old("review").replay.played) == (81, 81)
    assert old("saved_game").replay().position == old("position")
    assert old("saved_win").replay().won
    assert (old("record").played, old("record").won, old("record").label) == (2, 1, "FreeCell")
    assert isinstance(old("dealt"), saves.Dealt)
    assert isinstance(old("save_error"), saves.SaveError)
    assert isinstance(old("missing_setting"), freecell.ConfigError)


@pytest.mark.parametrize("path", EVERY_PICKLE)
def test_an_old_value_is_whole_enough_to_print_and_pickle_again(path):
    value = pickle.loads(path.read_bytes())
    again = pickle.loads(pickle.dumps(value))
    assert type(again) is type(value)
    assert repr(again).split(" at 0x")[0] == repr(value).split(" at 0x")[0]


@pytest.mark.parametrize("path", EVERY_PICKLE)
def test_a_new_pickle_names_only_public_names(path):
    named = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            named.add((module, name))
            return super().find_class(module, name)

    Recorder(io.BytesIO(pickle.dumps(pickle.loads(path.read_bytes())))).load()
    ours = {(module, name) for module, name in named if module.startswith("freecell")}
    public = {(module, name) for module, package in PUBLIC.items() for name in package.__all__}
    assert ours
    assert ours <= public


@pytest.mark.parametrize("package", PUBLIC)
def test_every_public_class_goes_by_its_public_name(package):
    values = [getattr(PUBLIC[package], name) for name in PUBLIC[package].__all__]
    assert {value.__module__ for value in values if isinstance(value, type)} == {package}


@pytest.mark.parametrize("name", ["3f3ebd7/game", "3f3ebd7/report", "f5b6f27/review"])
def test_a_program_that_has_imported_nothing_can_load_it(name):
    code = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    data = (PICKLES / f"{name}.pickle").read_bytes()
    done = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True)
    assert done.stdout.decode().strip() == type(pickle.loads(data)).__name__
