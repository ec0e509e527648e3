"""Plugins written for commit 3f3ebd7, which knew nothing of the later games, hooks and settings."""

import pickle
import warnings

import pytest

import freecell
from freecell import Card, FreeCellWarning, PluginError, Registry, Variant, hookimpl
from freecell.testing import check_variant
from freecell_variants.penguin import Penguin as ShippedPenguin
from plugin_support import install as install
from plugin_support import load, source, write
from support import FIXTURES, rules_of

OLD = FIXTURES / "old_plugins.py"
#: As that commit worked them out.
FINGERPRINTS = {
    "aces-home": "266e700004cf53ca",
    "red-start": "bbe25110b3bfa6a1",
    "kings": "54df3f40274182c6",
    "custom": "edbfc226dd4f8bea",
    "aces-home+relaxed": "679baedfef0c8143",
}
PENGUIN = source("cap: int = 2\n@hookimpl\ndef sequence_limit(self): return self.cap", "penguin")


class Penguin(Variant):
    name = "penguin"
    extends = "freecell"

    cap: int = 2

    @hookimpl
    def sequence_limit(self):
        return self.cap


@pytest.fixture(autouse=True)
def _no_warning():
    with warnings.catch_warnings(action="error"):
        yield


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_an_old_plugin_keeps_its_fingerprint_and_loads_again_from_its_settings(name):
    registry = Registry([OLD])
    rules = registry.load(name)
    again = registry.load(rules.name, settings=rules.settings)
    assert (rules.fingerprint, again.fingerprint) == (FINGERPRINTS[name],) * 2
    assert again.settings == rules.settings


@pytest.mark.parametrize(
    ("field", "key"),
    [
        ("decks", "decks"),
        ("decks", "Decks"),
        ("Decks", "decks"),
        ("foundations", "foundations"),
        ("base_rank", "base rank"),
        ("baseRank", "base_rank"),
    ],
)
def test_a_key_still_reaches_the_plugins_setting_and_not_the_tables(tmp_path, field, key):
    body = f"{field}: int = 1\n@hookimpl\ndef sequence_limit(self): return self.{field}"
    config = tmp_path / "old.toml"
    config.write_text(f'variant = "odd"\n"{key}" = 3')
    registry = Registry([write(tmp_path, source(body))])
    first = registry.load(config=config)
    for rules in (first, registry.load("odd", settings=first.settings), first.with_settings()):
        assert (rules.sequence_limit(0, 0), rules.decks, rules.foundations) == (3, 1, 4)
        assert rules.base == 1


def test_the_table_is_reached_past_a_plugins_setting_and_a_shipped_deal_still_reads_it(tmp_path):
    registry = Registry([write(tmp_path, source("foundations: str = 'x'"))])
    assert registry.load("odd", settings={"table.decks": 2}).foundations == 8
    assert registry.load("petal+odd").deal(1) == rules_of("petal").deal(1)


def test_a_layer_named_as_a_new_setting_keeps_its_section_of_a_config(tmp_path):
    registry = Registry([write(tmp_path, source("n: int = 1", "decks"))])
    assert registry.load("decks", settings={"decks": {"n": 2}}).settings["decks.n"] == 2
    assert registry.load("decks", settings={"decks": {}}).decks == 1


@pytest.mark.parametrize("name", ["can_go_home", "can_fill_cell", "can_go_homes", "canFillCell"])
def test_a_helper_named_like_a_new_hook_is_left_alone(tmp_path, name):
    body = f"""
        def {name}(self, card, anything): return card.rank == 1
        @hookimpl
        def can_fill_empty_column(self, card): return self.{name}(card, None)
    """
    assert load(tmp_path, body).fingerprint == rules_of("forecell", **ACES_FILL).fingerprint
    assert check_variant("odd", plugins=[tmp_path / "odd.py"], sample=False).findings == ()


ACES_FILL = {"fill_rank": "A", "cards_in_cells": 0}


@pytest.mark.parametrize(
    "member",
    [
        "def can_go_home(self, card): return False",
        "def can_fill_cells(self): return False",
        "can_fill_cell: ClassVar[bool] = False",
        "@property\ndef can_go_home(self): return False",
    ],
)
def test_an_unused_member_named_like_a_new_hook_only_warns(tmp_path, member):
    with pytest.warns(FreeCellWarning, match=r"odd\.py:\d+: .*@hookimpl"):
        assert load(tmp_path, member).fingerprint == rules_of("freecell").fingerprint


def test_a_setting_named_as_a_new_hook_is_a_setting(tmp_path):
    rules = load(tmp_path, "can_go_home: bool = True", can_go_home=False)
    assert rules.settings["odd.can_go_home"] is False


@pytest.mark.parametrize("way", ["installed", "file", "class"])
def test_a_users_plugin_wins_the_name_of_a_later_game(install, tmp_path, way):
    if way == "installed":
        install("old_package", PENGUIN, penguin="old_package:Odd")
    plugins = {"installed": [], "file": [write(tmp_path, PENGUIN)], "class": [Penguin]}[way]
    registry = Registry(plugins)
    rules = registry.load("Penguin", settings={"cap": 3})
    for same in (rules, pickle.loads(pickle.dumps(rules)), rules.with_settings(cells=2)):
        assert (same.layers, same.sequence_limit(0, 0)) == (("freecell", "penguin"), 3)
    [row] = [row for row in registry.variants() if row.name == "penguin"]
    assert (row.source != "shipped", row.error) == (True, None)
    opus = registry.load("opus")
    assert (opus.columns, opus.base_is_dealt, opus.plugins) == (7, True, ())


def test_namesakes_in_one_stack_keep_their_settings_apart():
    rules = Registry([Penguin]).load("opus+penguin", settings={"penguin.cap": 4})
    assert rules.layers[-3:] == ("penguin-2", "opus", "penguin")
    again = pickle.loads(pickle.dumps(rules))
    assert (again.sequence_limit(0, 0), again.base_is_dealt) == (4, True)


def test_a_users_extends_finds_the_users_namesake_unless_it_is_that_namesake(tmp_path):
    above = write(tmp_path, source("defaults = {'cells': 1}", extends="penguin"))
    assert Registry([Penguin, above]).load("odd").sequence_limit(0, 0) == 2
    instead = write(tmp_path, source("defaults = {'cells': 1}", "penguin", "penguin"))
    assert Registry([instead]).load("penguin").columns == 7


def test_a_shipped_class_that_is_given_is_not_swapped_for_an_installed_namesake(install):
    install("old_package", PENGUIN, penguin="old_package:Odd")
    with pytest.warns(FreeCellWarning, match="name clash"):
        rules = freecell.load_rules(ShippedPenguin)
    assert pickle.loads(pickle.dumps(rules)).columns == 7


def test_a_users_title_wins_over_a_later_games_title_but_not_its_exact_name(install):
    install("old_package", source("title = 'Double FreeCell'"), odd="old_package:Odd")
    assert freecell.load_rules("Double FreeCell").name == "odd"
    assert freecell.load_rules("double-freecell").decks == 2


def test_a_file_that_fails_is_not_replaced_by_the_shipped_game_of_its_name(tmp_path):
    registry = Registry([write(tmp_path, f"{PENGUIN}1 / 0")])
    with pytest.raises(PluginError, match="ZeroDivisionError"):
        registry.load("penguin")
    assert registry.load("bakers").can_build(Card.parse("8H"), Card.parse("9H"))


def test_the_first_seven_keep_their_names(tmp_path):
    for name in ("freecell", "bakers", "relaxed", "forecell", "eight-off", "seahaven", "challenge"):
        registry = Registry([write(tmp_path, source("defaults = {'columns': 5}", name))])
        with pytest.warns(FreeCellWarning, match="name clash"):
            assert registry.load(name).columns != 5
