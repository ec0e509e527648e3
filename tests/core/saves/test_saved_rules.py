import pickle

import pytest

from freecell import Game, Registry, load_rules
from freecell.saves import SavedGame, SavedRules, SaveFile

HOUSE = 'variant = "bakers"\ntitle = "House rules"\ndescription = "Roomier."\ncells = 5\n'


@pytest.fixture
def config(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)
    return tmp_path / "house.toml"


def save_a_game(file, rules):
    game = Game(rules, 1)
    game.play("1e")
    return file.save(SavedGame.of(game))


def test_a_configs_title_stands_for_its_settings_but_not_for_others(config):
    assert SavedRules.of(load_rules(config)).label == "House rules"
    assert SavedRules.of(load_rules(config, columns=9)).label == "House rules (columns=9)"


def test_the_stack_and_the_setting_words_state_the_rules_without_the_config(config):
    saved = SavedRules.of(load_rules(config))
    assert (saved.stack, saved.setting_words) == ("bakers", ["cells=5"])


@pytest.mark.parametrize("later", [None, 'variant = "seahaven"', HOUSE.replace("5", "2"), "{"])
def test_a_game_opens_as_played_after_its_config_is_edited_or_deleted(config, tmp_path, later):
    file, rules = SaveFile(tmp_path / "games"), load_rules(config)
    save_a_game(file, rules)
    if later is None:
        config.unlink()
    else:
        config.write_text(later)
    opened = file.game().replay().rules
    assert (opened.name, opened.title, opened.description) == (
        rules.name,
        "House rules",
        "Roomier.",
    )
    assert opened.fingerprint == load_rules("bakers", cells=5).fingerprint
    save_a_game(file, opened)
    assert [(record.title, record.played) for record in file.records()] == [("House rules", 2)]


def test_games_before_and_after_an_edit_have_records_of_their_own(config, tmp_path):
    file = SaveFile(tmp_path / "games")
    for text in (HOUSE, HOUSE.replace("5", "6"), HOUSE.replace("bakers", "freecell")):
        config.write_text(text)
        save_a_game(file, load_rules(config))
    rows = [(record.rules.stack, record.custom) for record in file.records()]
    assert rows == [("bakers", {"cells": 5}), ("bakers", {"cells": 6}), ("freecell", {"cells": 5})]


def test_a_configs_game_can_be_pickled(config, tmp_path):
    saved = save_a_game(SaveFile(tmp_path / "games"), load_rules(config))
    assert pickle.loads(pickle.dumps(saved)).label == "House rules, deal 1"


def test_a_config_has_one_record_however_it_is_reached(config, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = SaveFile(tmp_path / "games")
    for name in ("house.toml", "./house.toml", config):
        save_a_game(file, load_rules(name))
    assert len(list(file.unfinished(SavedRules.of(load_rules("house.toml")).variant))) == 3
    last = save_a_game(file, Registry().load(config=config))
    save_a_game(file, load_rules("bakers", cells=5))
    rows = [(record.title, record.played) for record in file.records()]
    assert rows == [("Baker's Game", 1), ("House rules", 4)]
    assert file.record_of(last).played == 4


def test_a_config_of_the_same_name_in_another_folder_is_another_game(config, monkeypatch):
    file, elsewhere = SaveFile(config.parent / "games"), config.parent / "elsewhere"
    monkeypatch.chdir(config.parent)
    save_a_game(file, load_rules("house.toml"))
    elsewhere.mkdir()
    monkeypatch.chdir(elsewhere)
    (elsewhere / "house.toml").write_text('variant = "seahaven"')
    assert not list(file.unfinished(SavedRules.of(load_rules("house.toml")).variant))
