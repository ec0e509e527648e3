import json

import jsonschema
import pytest

from freecell import Card, ConfigError, Rank, Registry, config_schema
from freecell.engine.cards import DECK
from support import cards, rules_of


def custom(**settings):
    return Registry().load("custom", settings=settings)


def test_with_no_setting_it_is_freecell():
    assert custom().fingerprint == rules_of("freecell").fingerprint


@pytest.mark.parametrize(
    ("settings", "onto", "takes"),
    [
        ({"build": "alternate-color"}, "9H", "8C 8S"),
        ({"build": "same-suit"}, "9H", "8H"),
        ({"build": "same-color"}, "9H", "8D 8H"),
        ({"build": "other-suit"}, "9H", "8C 8D 8S"),
        ({"build": "any-suit"}, "9H", "8C 8D 8H 8S"),
        ({"build": "none", "wrap": True, "direction": "both"}, "9H", ""),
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
        ({"build": "same-colour"}, "did you mean 'same-color'"),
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
