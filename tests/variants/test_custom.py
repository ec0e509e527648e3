import json

import jsonschema
import pytest

from freecell import DECK, UNLIMITED, Card, ConfigError, Rank, Registry, config_schema
from support import cards, rules_of


def custom(**settings):
    return Registry().load("custom", settings=settings)


@pytest.mark.parametrize("below", ["freecell", "bakers", "seahaven", "penguin", "raglan"])
def test_with_no_setting_it_changes_nothing(below):
    assert rules_of(f"{below}+custom").fingerprint == rules_of(below).fingerprint


def test_every_setting_spelt_out_as_freecells_is_freecells_building_and_filling():
    spelt_out = {"build": "alternate-color", "direction": "down", "wrap": False, "fill": "any"}
    assert rules_of("bakers+kings-only+custom", **spelt_out).fingerprint == rules_of().fingerprint


@pytest.mark.parametrize(
    ("below", "settings", "onto", "takes"),
    [
        ("bakers", {"direction": "up"}, "9H", "TH"),
        ("bakers", {"wrap": True}, "AH", "KH"),
        ("bakers", {"wrap": True}, "9H", "8H"),
        ("bakers", {"build": "same-color"}, "9H", "8D 8H"),
        ("kingcell", {"direction": "both"}, "KH", "QC QD QH QS"),
        ("fortress", {"build": "same-color"}, "9H", "8D 8H TD TH"),
        ("fortress", {"wrap": True}, "KH", "QH AH"),
        ("penguin", {"build": "alternate-color"}, "AH", "KC KS"),
        ("penguin", {"direction": "up"}, "KH", "AH"),
        ("penguin", {"wrap": False}, "AH", ""),
        ("black-hole", {"build": "same-suit"}, "9H", "8H"),  # nothing below gives a direction
        ("black-hole", {"direction": "up"}, "9H", "TC TS"),
    ],
)
def test_a_building_setting_keeps_the_rest_of_the_rule_below(below, settings, onto, takes):
    assert rules_of(f"{below}+custom", **settings).takes(Card.parse(onto)) == set(cards(takes))


@pytest.mark.parametrize(
    ("below", "runs", "limit"),
    [("freecell", "single", 1), ("freecell", "any", UNLIMITED), ("relaxed", "free-space", 6)],
)
def test_runs_sets_the_limit(below, runs, limit):
    assert rules_of(f"{below}+custom", runs=runs).sequence_limit(2, 1) == limit


def test_reserve_closes_the_cells_or_opens_them():
    assert custom(reserve=True, cards_in_cells=4).reserve_cells == (0, 1, 2, 3)
    assert len(rules_of("raglan+custom", reserve=False).open_cells) == 6


def test_heights_keep_the_cards_that_the_deal_below_puts_home():
    heights = [12, 0, 6, 6, 6, 6, 6, 6]
    start = Registry().load("beleaguered-castle+custom", settings={"heights": heights}).deal(1)
    assert [len(column) for column in start.columns] == heights
    assert [card for (card,) in start.foundations] == cards("AC AD AH AS")


STATED = {
    "somerset": "columns = 10\ncells = 0\nheights = [1, 2, 3, 4, 5, 6, 7, 8, 8, 8]",
    "raglan": """
        columns = 9
        heights = [1, 2, 3, 4, 5, 6, 7, 7, 7]
        aces_home = true
        cells = 6
        cards_in_cells = 6
        reserve = true
        runs = "single"
    """,
    "bakers": 'build = "same-suit"',
}


@pytest.mark.parametrize("name", STATED)
def test_a_config_alone_states_a_shipped_game(cli, tmp_path, name):
    (path := tmp_path / "stated.toml").write_text(f'variant = "custom"\n{STATED[name]}')
    assert cli("rules", "-v", path, "--against", name).stdout == f"No difference from {name}.\n"
    assert Registry().load(path).fingerprint == rules_of(name).fingerprint


@pytest.mark.parametrize(
    ("settings", "onto", "takes"),
    [
        ({"build": "alternate-color"}, "9H", "8C 8S"),
        ({"build": "same-suit"}, "9H", "8H"),
        ({"build": "same-color"}, "9H", "8D 8H"),
        ({"build": "other-suit"}, "9H", "8C 8D 8S"),
        ({"build": "any-suit"}, "9H", "8C 8D 8H 8S"),
        ({"build": "none", "wrap": True, "direction": "both"}, "9H", ""),
        ({"build": "same-colour"}, "9H", "8D 8H"),
        ({"direction": "up"}, "9H", "TC TS"),
        ({"direction": "both"}, "9H", "8C 8S TC TS"),
        ({"direction": "both"}, "AH", "2C 2S"),
        ({"direction": "both"}, "KH", "QC QS"),
        ({"wrap": True}, "AH", "KC KS"),
        ({"wrap": True}, "KH", "QC QS"),
        ({"wrap": True, "direction": "up"}, "AH", "2C 2S"),
        ({"wrap": True, "direction": "up"}, "KH", "AC AS"),
        ({"wrap": True, "direction": "both"}, "KH", "AC AS QC QS"),
        ({"build": "Same Suit", "direction": "both", "decks": 2}, "9H", "8H TH"),
    ],
)
def test_columns_build_as_the_settings_say(settings, onto, takes):
    assert custom(**settings).takes(Card.parse(onto)) == set(cards(takes))


@pytest.mark.parametrize(
    ("fill", "ranks"),
    [
        ("any", "A23456789TJQK"),
        ("none", ""),
        ([], ""),
        (["king", 1, "10"], "ATK"),
        ("K", "K"),
        ("K, q", "QK"),
    ],
)
def test_an_empty_column_takes_the_ranks_of_fill(fill, ranks):
    fills = filter(custom(fill=fill).can_fill_empty_column, DECK)
    assert list(fills) == [card for card in DECK if card.rank.letter in ranks]


def test_one_list_of_ranks_is_stored_one_way():
    assert custom(fill="K,Q,K").settings["custom.fill"] == ["queen", "king"]


@pytest.mark.parametrize("decks", [1, 2])
def test_aces_home_takes_the_aces_out_and_deals_the_rest_in_order(decks):
    plain, start = (custom(decks=decks, aces_home=home).deal(1) for home in (False, True))
    in_order = [plain.columns[n % 8][n // 8] for n in range(52 * decks)]
    rest = [card for card in in_order if card.rank != Rank.ACE]
    assert list(map(list, start.columns)) == [rest[n::8] for n in range(8)]
    assert [card for (card,) in start.foundations] == cards("AC AD AH AS") * decks


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"build": "same-suite"}, "did you mean 'same-suit'"),
        ({"heights": [13, 13, 13, 13]}, "there are 4 heights, but columns is 8"),
        ({"heights": [7] * 8}, "add up to 56, not to the 52 cards"),
        ({"heights": [6] * 8}, "add up to 48, not to the 52 cards"),
        ({"direction": "left"}, 'must be "down", "up" or "both"'),
        ({"fill": ["K", "X"]}, 'must be "any" or "none", or a list, each item a rank'),
        ({"wrap": 2}, "must be true or false"),
        ({"aces_home": True, "base_rank": 5}, "base_rank must be ace"),
    ],
)
def test_a_bad_setting_is_refused_with_what_it_takes(settings, message):
    with pytest.raises(ConfigError, match=message):
        custom(**settings)


@pytest.fixture(scope="module")
def schema():
    return jsonschema.Draft202012Validator(config_schema(rules_of("custom")))


@pytest.mark.parametrize(
    ("config", "valid"),
    [
        ({"build": "any-suit", "cells": 0, "aces_home": True}, True),
        ({"build": "same-suit", "direction": "up", "wrap": True}, True),
        ({"custom": {"fill": ["K", 12]}}, True),
        ({"fill": "none"}, True),
        ({"runs": "single", "reserve": True, "cards_in_cells": 4}, True),
        ({"heights": [7, 7, 7, 7, 6, 6, 6, 6]}, True),
        ({"heights": [7, 7, 7, 7, 6, 6, 13, -1]}, False),
        ({"runs": "double"}, False),
        ({"fill": "kings"}, False),
        ({"fill": [14]}, False),
        ({"build": "suit"}, False),
        ({"direction": 1}, False),
    ],
)
def test_the_schema_and_validate_agree(cli, tmp_path, schema, config, valid):
    config = {"variant": "custom", **config}
    (path := tmp_path / "game.json").write_text(json.dumps(config))
    assert schema.is_valid(config) == valid
    assert cli("config", "validate", path).exit_code == (0 if valid else 1)
