import importlib.util

import pytest

from freecell.analysis import player
from random_rules import can_be_won, random_endgame
from support import ROOT, rules_of

ENDLESS = 10**6


def uncompiled():
    spec = importlib.util.spec_from_file_location(
        "plain", ROOT / "core/freecell/analysis/player.py"
    )
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def games(module, variant):
    rules = rules_of(variant)
    position = rules.deal(1)
    one = module.Player(rules.at(position))
    start = one.lay_out(position)
    return [(one.play(start, 3, 30, seed % 2, seed), one.positions_seen) for seed in range(4)]


@pytest.mark.parametrize("variant", ["freecell", "german", "stalactites", "double-freecell"])
def test_it_plays_the_same_games_compiled_or_not(variant):
    assert games(player, variant) == games(uncompiled(), variant)


def test_its_games_are_those_on_which_known_levels_rest():
    assert games(player, "freecell") == [(0, 79), (45, 51), (0, 74), (0, 83)]


def test_with_endless_patience_it_wins_only_what_the_engine_can_and_nearly_all_of_that():
    won, winnable = set(), set()
    for seed in range(100):
        rules, position = random_endgame(seed, 8)
        one = player.Player(rules.at(position))
        if not one.play(one.lay_out(position), ENDLESS, ENDLESS, 0, 0):
            won.add(seed)
        if can_be_won(rules, position):
            winnable.add(seed)
    assert won <= winnable
    assert 0.95 * len(winnable) < len(won) < 95
