"""What holds for every shipped game."""

import random

import pytest

from freecell import Game, Registry, format_board, parse_board
from freecell.engine.cards import DECK
from support import rules_of

REGISTRY = Registry()
GAMES = {row.name: row for row in REGISTRY.variants() if row.source == "shipped"}


def test_the_registry_holds_the_whole_family():
    assert len(GAMES) == 60 + 3  # the games; `custom` and two layers


@pytest.mark.parametrize("name", GAMES)
def test_a_game_conforms(name):
    row, rules = GAMES[name], rules_of(name)
    assert (row.error, row.title) == (None, rules.title)
    assert (row.decks, row.columns, row.cells) == (rules.decks, rules.columns, rules.cells)
    assert row.description.endswith(".")
    game, chance = Game(rules, 7), random.Random(name)
    for _ in range(25):
        if moves := game.legal_moves():
            game.play(str(chance.choice(moves)))
    assert game.position != rules.deal(7)
    assert sorted(game.position.cards()) == sorted(DECK * rules.decks)
    for form in ("json", "screen"):
        assert parse_board(format_board(game.position, form), rules) == game.position
