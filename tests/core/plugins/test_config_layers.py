"""A config is a layer with no hooks."""

import pickle
import warnings
from contextlib import suppress
from pathlib import Path

import pytest

import freecell
from freecell import Config, ConfigError, FreeCellWarning, PluginError, Registry, load_rules
from freecell.testing import assert_sound
from plugin_support import source, write

HOUSE = 'variant = "bakers"\ntitle = "House Rules"\ndescription = "Five cells."\ncells = 5'


@pytest.fixture(autouse=True)
def _in_a_folder_with_house_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put("house.toml", HOUSE)
    with warnings.catch_warnings(action="error"):
        yield


def put(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("path", ["house.toml", Path("house.toml")])
def test_a_configs_path_stands_for_a_variants_name(path):
    rules = load_rules(path)
    assert (rules.name, rules.title, rules.description) == (
        "house.toml",
        "House Rules",
        "Five cells.",
    )
    assert (rules.stack, rules.layers) == ("bakers", ("freecell", "bakers", "house.toml"))
    assert rules.fingerprint == load_rules("bakers", cells=5).fingerprint
    assert_sound(path, strict=True)


def test_with_the_config_option_the_name_stays_the_variants():
    rules = Registry().load(config="house.toml")
    assert (rules.name, rules.title, rules.from_config) == ("bakers", "House Rules", True)
    assert Registry().load("relaxed", config="house.toml").title == "Relaxed FreeCell"


@pytest.mark.parametrize(
    ("spec", "stack", "cells"),
    [
        ("house.toml+relaxed", "bakers+relaxed", 5),
        ("house.toml+two-cell", "bakers+two-cell", 2),
        ("two-cell+house.toml", "two-cell+bakers", 5),
        ("seahaven+house.toml", "seahaven", 5),
    ],
)
def test_in_a_stack_the_higher_layer_wins_and_the_player_wins_over_all(spec, stack, cells):
    rules = load_rules(spec)
    assert (rules.name, rules.stack, rules.cells) == (spec, stack, cells)
    assert load_rules(spec, cells=7).cells == 7


def test_a_config_with_no_variant_changes_the_layers_below_it():
    put("wrap.json", '{"wrap": true}')
    rules = load_rules("bakers+wrap.json")
    assert (rules.title, rules.settings["bakers.wrap"]) == ("Baker's Game + wrap", True)
    with pytest.raises(ConfigError, match=r"wrap\.json, line 1: wrap = true: no such setting"):
        load_rules("wrap.json+bakers")


def test_a_path_inside_a_config_is_relative_to_that_file():
    put("c++/house.toml", "cells = 1")
    put("c++/top.toml", 'variant = "house.toml+relaxed"\ncolumns = 9')
    for rules in (load_rules("bakers+c++/top.toml"), Registry().load(config="c++/top.toml")):
        assert (rules.cells, rules.columns) == (1, 9)
        assert load_rules(rules.name).cells == 1


def test_a_configs_cards_in_cells_are_capped_only_by_a_later_choice_of_cells():
    put("dealt.toml", "cards_in_cells = 3")
    assert load_rules("dealt.toml", cells=1).cards_in_cells == 1
    with pytest.raises(ConfigError, match="the table's 2 cells"):
        load_rules("two-cell+dealt.toml")


def test_rules_outlast_their_config():
    rules = load_rules("house.toml+relaxed")
    pickled = pickle.dumps(rules)
    Path("house.toml").unlink()
    for again in (pickle.loads(pickled), rules.with_settings(cells=5)):
        assert freecell.describe_rules(again) == freecell.describe_rules(rules)
    again = Registry().load(rules.stack, settings=rules.settings).renamed(title=rules.title)
    assert (again.title, again.fingerprint) == ("House Rules + Relaxed FreeCell", rules.fingerprint)


def test_a_circle_of_configs_is_spelt_out():
    put("a.toml", 'variant = "sub/b.toml"')
    put("sub/b.toml", 'variant = "bakers+../a.toml"')
    with pytest.raises(ConfigError, match=r"a\.toml builds on sub/b\.toml builds on .*a\.toml"):
        load_rules("a.toml")


def test_a_config_met_twice_is_read_once_and_a_long_chain_is_refused():
    put("0.toml", "cells = 1")
    for number in range(1, 102):
        put(f"{number}.toml", f'variant = "{number - 1}.toml+{number - 1}.toml"')
    with pytest.warns(FreeCellWarning, match="already a layer"):
        assert load_rules("60.toml").cells == 1
    with pytest.raises(ConfigError, match="limit is 100"):
        load_rules("101.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('variant = "gone.toml"', r"top\.toml, line 1: .*gone\.toml: no such file"),
        ('variant = "bakres"', r"top\.toml, line 1: .*did you mean 'bakers'"),
        ("title = 3", "line 1: title = 3: must be text"),
        ('title = "a"\nTitle = "b"', "line 2: .*given twice"),
        ('variant = "challenge"\ncolumns = 4', "line 2: columns = 4: challenge's deal refuses"),
    ],
)
def test_a_fault_names_the_config_and_its_line(text, message):
    put("top.toml", text)
    with pytest.raises(ConfigError, match=message):
        load_rules("top.toml+relaxed")


def test_a_plugin_cannot_extend_a_config(tmp_path):
    with pytest.raises(PluginError, match="extends only plugins"):
        Registry([write(tmp_path, source(extends="house.toml"))]).load("odd")


def test_a_plugins_setting_called_description_is_written_with_its_layer(tmp_path):
    registry = Registry([write(tmp_path, source("description: str = ''"))])
    both = Config.parse('description = "game"\nodd.description = "setting"')
    rules = registry.load("odd", config=both)
    assert (rules.description, rules.settings["odd.description"]) == ("game", "setting")
    with pytest.warns(FreeCellWarning, match=r"is written odd\.description"):
        registry.load("odd", config=Config.parse('description = "game"'))


def test_a_linked_config_finds_its_base_beside_the_real_file():
    put("kept/base.toml", "cells = 2")
    put("kept/mine.toml", 'variant = "base.toml"')
    with suppress(OSError):
        Path("link.toml").symlink_to("kept/mine.toml")
    if not Path("link.toml").is_symlink():
        pytest.skip("this system makes no links")
    assert load_rules("link.toml").cells == 2


def test_a_name_that_lacks_only_its_ending_points_to_the_config():
    with pytest.raises(ConfigError, match=r"did you mean the config 'house\.toml'"):
        load_rules("house")


@pytest.mark.parametrize("spec", ["house.toml+", "+house.toml", "bakers++relaxed"])
def test_a_stack_with_a_name_missing_is_refused(spec):
    with pytest.raises(ConfigError, match="a name is missing"):
        load_rules(spec)


def test_a_plugin_with_a_plus_in_its_name_can_be_stacked(tmp_path):
    registry = Registry([write(tmp_path, source(name="odd+even"))])
    rules = registry.load("odd+even+house.toml").with_settings(cells=6)
    assert (rules.stack, rules.cells) == ("odd+even+bakers", 6)


@pytest.mark.parametrize(("variant", "title"), [("bakers", "House Rules"), ("bath", "Bath")])
def test_a_configs_title_is_kept_unless_its_variant_is_replaced(variant, title):
    assert Registry().load(variant, config="house.toml").title == title
