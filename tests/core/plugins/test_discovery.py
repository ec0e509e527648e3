import pickle
import sys
import warnings

import pytest

import freecell
from freecell import Card, ConfigError, FreeCellWarning, PluginError, Registry, Variant
from freecell_variants.bakers import Bakers
from plugin_support import install as install
from plugin_support import source, write
from support import COURTLY

THREE_CELLS = source("title = 'The Odd One'\ndefaults = {'cells': 3}")


def errors(registry):
    return {(row.name, row.source): row.error for row in registry.variants() if row.error}


@pytest.mark.parametrize("spelling", ["odd", "ODD", "The Odd One", "the-odd-one"])
def test_an_installed_variant_is_found_by_name_or_title(install, spelling):
    install("odd_package", THREE_CELLS, odd="odd_package:Odd")
    assert freecell.load_rules(spelling).cells == 3


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Baker's Game", "bakers"),
        ("baker\u2019s game", "bakers"),
        ("\uff42\uff41\uff4b\uff45\uff52\uff53", "bakers"),  # full-width letters
        ("eight_off", "eight-off"),
        ("Eight Off", "eight-off"),
        ("Seahaven Towers", "seahaven"),
        ("Free Cell", "freecell"),
    ],
)
def test_loose_spellings_name_a_shipped_variant(spelling, name):
    assert freecell.load_rules(spelling).name == name


@pytest.mark.parametrize(
    ("name", "hint"),
    [("bakres", "did you mean 'bakers'"), ("x.py", "--plugin")],
)
def test_an_unknown_name_gets_a_hint_and_the_list(name, hint):
    with pytest.raises(ConfigError, match=f"{hint}.*the variants are.*bakers"):
        freecell.load_rules(name)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("raise RuntimeError('boom')", "RuntimeError: boom"),
        ("import sys; sys.exit(7)", "sys.exit(7)"),
        ("def (", "SyntaxError"),
        ("Odd = 3", "not a Variant subclass"),
        ("import freecell; raise freecell.PluginError('mine')", "mine"),
        (source(name="other"), "differs from that of its entry point"),
        (source("@hookimpl\ndef deal(self): raise ValueError('never')"), "never"),
    ],
)
def test_a_broken_package_is_listed_with_its_error_and_spoils_nothing_else(install, text, words):
    install("bad_package", text, odd="bad_package:Odd")
    install("good_package", source("defaults = {'cells': 2}", "good"), good="good_package:Odd")
    registry = Registry()
    [(where, error)] = errors(registry).items()
    assert where == ("odd", "bad_package")
    assert words in error
    assert (registry.load("good").cells, registry.load("Baker's Game").cells) == (2, 4)


def test_unreadable_metadata_hides_no_other_package(install, tmp_path):
    install("bad_package", "", odd="x:y")
    (tmp_path / "site/bad_package-1.0.dist-info/entry_points.txt").write_bytes(b"[a]\n\xff\nb")
    install("odd_package", THREE_CELLS, odd="odd_package:Odd")
    assert freecell.load_rules("odd").cells == 3


def test_running_one_variant_imports_no_other_package(install):
    install("odd_package", THREE_CELLS, odd="odd_package:Odd")
    install("idle_package", source(name="idle"), idle="idle_package:Odd")
    freecell.load_rules("odd+Baker's Game")
    with pytest.raises(ConfigError):
        freecell.load_rules("odd", wrap=True)
    assert "idle_package" not in sys.modules


@pytest.mark.parametrize("name", ["freecell", "bakers", "penguin"])
@pytest.mark.parametrize("way", ["installed", "file"])
def test_a_users_plugin_wins_a_shipped_name_and_the_clash_is_reported(install, tmp_path, name, way):
    text = source("defaults = {'cells': 1}", name, extends=name)
    if way == "installed":
        install("usurper", text, **{name: "usurper:Odd"})
    registry = Registry([write(tmp_path, text)] if way == "file" else [])
    with pytest.warns(FreeCellWarning, match=f"name clash: the shipped '{name}' is not used"):
        rules = registry.load(name)
    assert (rules.cells, rules.layers[-2:]) == (1, (f"{name}-2", name))
    assert pickle.loads(pickle.dumps(rules)).settings == rules.settings
    assert list(errors(registry)) == [(name, "shipped")]


def test_shipped_games_and_their_pickles_keep_the_shipped_layer_of_a_lost_name(install):
    pickled = pickle.dumps(freecell.load_rules("bakers"))
    install("usurper", source("defaults = {'cells': 1}", "bakers"), bakers="usurper:Odd")
    with warnings.catch_warnings(action="error"):
        assert freecell.load_rules("kings-only-bakers").cells == 4
    assert pickle.loads(pickled).cells == 4
    assert "usurper" not in sys.modules


def test_a_file_that_fails_is_not_replaced_by_the_shipped_game_of_its_name(tmp_path):
    registry = Registry([write(tmp_path, source("1 / 0", "penguin"))])
    with pytest.raises(PluginError, match="ZeroDivisionError"):
        registry.load("penguin")
    assert registry.load("opus").columns == 7


def test_neither_of_two_packages_with_one_name_is_chosen(install):
    install("odd_one", THREE_CELLS, odd="odd_one:Odd")
    install("odd_two", THREE_CELLS, odd="odd_two:Odd")
    with pytest.raises(PluginError, match="name clash"):
        freecell.load_rules("odd")


def test_a_loose_file_wins_over_an_installed_package_with_a_warning(install, tmp_path):
    install("odd_package", THREE_CELLS, odd="odd_package:Odd")
    registry = Registry([write(tmp_path, source("defaults = {'cells': 5}"))])
    with pytest.warns(FreeCellWarning, match="odd_package"):
        assert registry.load("odd").cells == 5


def test_a_class_that_is_also_installed_is_no_clash(install):
    install("odd_package", THREE_CELLS, odd="odd_package:Odd")
    with warnings.catch_warnings(action="error"):
        assert freecell.load_rules(__import__("odd_package").Odd).cells == 3
        assert freecell.load_rules(Bakers).name == "bakers"


def test_a_class_with_a_shipped_name_is_the_one_that_is_loaded():
    mine = type("Mine", (Variant,), {"name": "bakers", "extends": "two-cell"})
    with pytest.warns(FreeCellWarning, match="name clash"):
        assert freecell.load_rules(mine).cells == 2


def test_the_environment_variable_hides_packages_but_not_loose_files(install, monkeypatch):
    install("odd_package", THREE_CELLS, odd="odd_package:Odd")
    monkeypatch.setenv("FREECELL_NO_PLUGINS", "1")
    registry = Registry([COURTLY])
    assert {row.source for row in registry.variants()} == {"shipped", str(COURTLY)}
    with pytest.raises(ConfigError, match="FREECELL_NO_PLUGINS"):
        registry.load("odd")
    assert "odd_package" not in sys.modules


def test_a_loose_file_may_postpone_annotations_and_import_its_neighbour(tmp_path):
    write(tmp_path, "LIMIT = 2", "odd_neighbour")
    text = source("top: Rank = Rank.TEN\n@hookimpl\ndef sequence_limit(self): return LIMIT")
    text = f"from __future__ import annotations\nfrom odd_neighbour import LIMIT\n{text}"
    assert Registry([write(tmp_path, text)]).load("odd").sequence_limit(4, 0) == 2
    assert str(tmp_path) not in sys.path
    del sys.modules["odd_neighbour"]


def test_a_loose_file_named_after_a_module_does_not_hide_it(tmp_path):
    assert Registry([write(tmp_path, THREE_CELLS, "random")]).load("odd").cells == 3
    assert hasattr(sys.modules["random"], "shuffle")


def test_a_file_given_twice_is_loaded_once():
    rules = Registry([COURTLY, COURTLY.parent / ".." / "fixtures" / COURTLY.name]).load("courtly")
    assert rules.can_fill_empty_column(Card.parse("JS"))


@pytest.mark.parametrize(
    ("plugin", "words"),
    [("nowhere.py", "no such file"), (".", "not a file"), (int, "neither"), (3, "neither")],
)
def test_what_is_no_plugin_is_refused(plugin, words):
    with pytest.raises(ConfigError, match=words):
        Registry([plugin])
