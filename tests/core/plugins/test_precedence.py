import pickle

import pytest

from freecell import UNLIMITED, Config, FreeCellWarning, Registry, Variant, hookimpl

pytestmark = pytest.mark.filterwarnings("error")


class Single(Variant):
    name = "single"
    extends = "freecell"
    defaults = {"supermoves": False}


class Defers(Variant):
    name = "defers"

    @hookimpl
    def sequence_limit(self):
        return None


class PairsToSpaces(Variant):
    name = "pairs"

    @hookimpl
    def sequence_limit(self, to_empty_column):
        return 2 if to_empty_column else None


REGISTRY = Registry([Single, Defers, PairsToSpaces])


def limits(rules):
    """With four free cells and one empty column: onto a card, and into that column."""
    return rules.sequence_limit(4, 1), rules.sequence_limit(4, 1, to_empty_column=True)


@pytest.mark.parametrize(
    ("spec", "settings", "expected"),
    [
        ("single", {}, (1, 1)),
        ("single+relaxed", {}, (UNLIMITED, UNLIMITED)),
        ("single+relaxed", {"longest_run": 3}, (3, 3)),
        ("relaxed+single", {}, (1, 1)),
        ("single+defers", {}, (1, 1)),
        ("single+pairs", {}, (1, 2)),
        ("single+relaxed", {"supermoves": False}, (1, 1)),
        ("single+pairs", {"supermoves": False}, (1, 1)),
        ("single+pairs", {"supermoves": True}, (10, 2)),
        ("single", {"supermoves": True}, (10, 5)),
    ],
)
def test_the_higher_layer_wins_and_the_player_wins_over_both(spec, settings, expected):
    rules = REGISTRY.load(spec, settings=settings)
    restated = REGISTRY.load(spec, settings=rules.own_settings())
    for same in (rules, restated, pickle.loads(pickle.dumps(rules))):
        assert limits(same) == expected


@pytest.mark.parametrize(("top", "expected"), [("relaxed", UNLIMITED), ("pairs", 1)])
def test_a_config_yields_to_a_higher_layer_as_a_plugin_does(tmp_path, top, expected):
    (tmp_path / "single.toml").write_text("supermoves = false")
    rules = REGISTRY.load(f"{tmp_path / 'single.toml'}+{top}")
    assert limits(rules)[0] == expected
    assert limits(REGISTRY.load(rules.stack, settings=rules.settings)) == limits(rules)


def test_a_config_stands_above_the_variant_that_it_names():
    config = Config.parse('variant = "relaxed"\nsupermoves = false')
    assert limits(REGISTRY.load(config=config)) == (1, 1)


def test_a_value_that_holds_in_part_is_stored_with_its_layer():
    stored = REGISTRY.load("single+pairs").settings["freecell.supermoves"]
    assert stored == {"value": False, "layer": "single"}


def test_a_game_saved_from_a_config_that_holds_in_part_plays_the_same(tmp_path, monkeypatch):
    monkeypatch.setenv("FREECELL_HOME", str(tmp_path))
    (tmp_path / "single.toml").write_text("supermoves = false")
    rules = REGISTRY.load(f"{tmp_path / 'single.toml'}+pairs")
    with pytest.warns(FreeCellWarning, match="only with the plugin"):
        REGISTRY.save("mine", rules)
    assert limits(REGISTRY.load("mine")) == (1, 2)


def test_a_default_still_yields_to_a_limit_that_with_settings_brings():
    rules = REGISTRY.load("single+custom")
    assert limits(rules) == limits(rules.with_settings(cells=5)) == (1, 1)
    assert limits(rules.with_settings(runs="any")) == (UNLIMITED, UNLIMITED)


def test_the_players_value_holds_over_a_limit_that_with_settings_brings():
    rules = REGISTRY.load("custom", settings={"supermoves": False})
    assert limits(rules.with_settings(runs="any")) == (1, 1)


def test_a_wrapper_still_adjusts_the_players_single_cards_as_saved_games_expect():
    class OneMore(Variant):
        name = "one-more"
        extends = "freecell"

        @hookimpl(wrapper=True)
        def sequence_limit(self):
            return (yield) + 1

    rules = Registry([OneMore]).load("one-more", settings={"supermoves": False})
    assert limits(rules) == (2, 2)
