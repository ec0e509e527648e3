import json
import tomllib

import pytest

import freecell
from freecell import ConfigError, FreeCellWarning, Registry
from plugin_support import source, write
from support import COURTLY, rules_of


def saved(name, rules, **options):
    return tomllib.loads(Registry().save(name, rules, **options).read_text("utf-8"))


def own_rows():
    return {row.name: row for row in Registry().variants() if row.source == "own"}


@pytest.fixture
def games(home):
    (home / "games").mkdir()
    return home / "games"


@pytest.mark.parametrize(
    ("variant", "settings", "written"),
    [
        ("bakers", {"cells": 5, "columns": 8}, {"cells": 5}),
        ("bakers+relaxed", {"wrap": True}, {"wrap": True}),
        ("freecell", {"decks": 2}, {"decks": 2}),
        ("freecell", {"decks": 2, "foundations": 4}, {"decks": 2, "foundations": 4}),
        ("forecell", {"cells": 2}, {"cells": 2}),
        ("two-cell", {"cells": 4}, {"cells": 4}),
        ("custom", {"fill": "K,Q"}, {"fill": ["queen", "king"]}),
    ],
)
def test_a_saved_game_holds_only_what_differs_and_loads_by_name(variant, settings, written):
    rules = rules_of(variant, **settings)
    assert saved("mine", rules) == {"variant": variant, **written}
    again = freecell.load_rules("Mine")
    assert (again.name, again.title, again.settings) == ("mine", "mine", rules.settings)


def test_a_saved_game_is_listed_and_found_by_its_title(home):
    registry = Registry()
    path = registry.save("five", rules_of("bakers", cells=5), title="High Five", description="Easy")
    assert path == home / "games" / "five.toml"
    row = own_rows()["five"]
    assert (row.title, row.description, row.cells, row.error) == ("High Five", "Easy", 5, None)
    assert "five" in registry.names()
    assert registry.load("high five+relaxed").name == "five+relaxed"


def test_a_game_saved_from_another_does_not_depend_on_it(games):
    saved("five", rules_of("bakers", cells=5))
    saved("six", freecell.load_rules("five", columns=6))
    (games / "five.toml").unlink()
    rules = freecell.load_rules("six")
    assert (rules.stack, rules.cells, rules.columns) == ("bakers", 5, 6)


@pytest.mark.parametrize("spelling", ["my-game", "MY_GAME"])
def test_saving_overwrites_only_with_force(games, spelling):
    saved("my-game", rules_of("bakers"))
    with pytest.raises(ConfigError, match="--force"):
        saved(spelling, rules_of("relaxed"))
    assert freecell.load_rules("my-game").stack == "bakers"
    saved(spelling, rules_of("relaxed"), force=True)
    assert freecell.load_rules("my-game").stack == "relaxed"
    assert [path.name for path in games.iterdir()] == ["my-game.toml"]


@pytest.mark.parametrize(
    "name",
    [
        *("../x", "a/b", "a\\b", "a+b", "x.toml", "", "_", ".x", "-x", "x\n", "nul", "x" * 300),
        *("Bakers", "eight_off", "Seahaven-Towers"),
    ],
    ids=lambda name: repr(name[:20]),
)
def test_an_unfit_or_taken_name_is_refused_and_nothing_is_written(home, name):
    with pytest.raises(ConfigError):
        saved(name, rules_of("freecell"), force=True)
    assert list(home.iterdir()) == []


def test_a_name_cannot_reach_outside_the_games_folder(home, games):
    (home / "x.toml").write_text("cells = 1")
    (games / "x.toml").write_text("cells = 2")
    with pytest.raises(ConfigError, match="there is no variant"):
        freecell.load_rules("../x")


@pytest.mark.parametrize("title", ['[b]"Mine"[/] \\ \x1b[31m\x7f', "Règles 🂡", 'x" cells = 1 #'])
def test_any_title_is_stored_as_text(title):
    assert saved("mine", rules_of("freecell"), title=title)["title"] == title
    assert freecell.load_rules("mine").title == title


def test_a_title_that_is_too_long_is_refused(home):
    with pytest.raises(ConfigError, match="at most 100 characters"):
        saved("mine", rules_of("freecell"), title="x" * 101)
    assert list(home.iterdir()) == []


def test_a_broken_file_is_listed_with_its_fault_and_harms_nothing_else(games):
    faults = {
        "syntax": ("cells = = 3", "not valid TOML"),
        "binary": ("\0\0\0\1", "binary data"),
        "range": ("cells = 99", "from 0 to 12"),
        "undealt": ('variant = "challenge"\ncolumns = 4', "8 columns"),
        "circle": ('variant = "circle"', "circular"),
        "bakers": ("cells = 1", "name of a shipped variant"),
        "a+b": ("cells = 1", "cannot name a game"),
        "my-twin": ("cells = 1", "name clash"),
        "my_twin": ("cells = 2", "name clash"),
    }
    for name, (text, _) in faults.items():
        (games / f"{name}.toml").write_text(text)
    (games / "folder.toml").mkdir()
    (games / "good.json").write_text(json.dumps({"cells": 3}))
    rows = own_rows()
    assert rows.pop("good").error is None
    assert {name: faults[name][1] in row.error for name, row in rows.items()} == dict.fromkeys(
        faults, True
    )
    assert (freecell.load_rules("good").cells, freecell.load_rules("bakers").cells) == (3, 4)


def test_a_plugins_name_is_loaded_without_a_look_at_the_games_folder(monkeypatch):
    monkeypatch.delattr("freecell.config.own_games.games_folder")
    assert freecell.load_rules("bakers+relaxed").cells == 4


def test_a_game_on_a_loose_plugin_is_saved_with_a_warning():
    registry = Registry([COURTLY])
    with pytest.warns(FreeCellWarning, match="only with the plugin"):
        registry.save("mine", registry.load("courtly"))
    assert registry.load("mine").stack == "courtly"
    assert "there is no variant 'courtly'" in own_rows()["mine"].error


@pytest.mark.filterwarnings("ignore:mine will load only")
def test_a_plugins_settings_of_any_kind_are_saved(tmp_path):
    body = """
        description: str = ""
        wild: Card | None = Card.parse("AS")
        weights: dict[str, float] = {}
    """
    registry = Registry([write(tmp_path, source(body))])
    chosen = {"description": "its own", "wild": None, "weights": {"a b": 0.5}}
    rules = registry.load("odd", settings=chosen)
    registry.save("mine", rules, description="the game's")
    again = registry.load("mine")
    assert (again.settings, again.description) == (rules.settings, "the game's")


def test_a_title_that_two_games_share_is_refused_with_both_names():
    saved("one", rules_of("bakers"), title="Mine")
    saved("two", rules_of("relaxed"), title="Mine")
    with pytest.raises(ConfigError, match="title of one and two"):
        freecell.load_rules("Mine")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('variant = "challenge"\ncolumns = 7', "challenge's deal refuses"),
        ('base_rank = "dealt"', "puts no card home"),
        ("foundations = 3", "cannot hold 1 deck"),
    ],
)
def test_a_game_whose_table_cannot_be_dealt_is_listed_with_its_fault(games, text, fault):
    (games / "mine.toml").write_text(text)
    assert fault in own_rows()["mine"].error
