"""The page on variants says what the product does."""

import json
import runpy

from jsonschema import Draft202012Validator

import freecell
from manual import PAGES, blocks, table
from support import ROOT, rules_of

GAMES = [row.name for row in freecell.Registry().variants() if row.source == "shipped"]
SCRIPT = ROOT / "tests" / "benchmarks" / "win_rates.py"


def test_the_first_table_has_every_shipped_game_with_its_table():
    rows = table("variants", "Variant")
    assert sorted(row[0] for row in rows) == sorted(GAMES)
    for name, title, size, *_ in rows:
        rules = rules_of(name)
        assert (title, size) == (rules.title, f"{rules.decks}, {rules.columns}, {rules.cells}")


def test_every_setting_is_documented_with_its_default():
    documented = {
        key if layer == "table" else f"{layer}.{key}": default
        for key, layer, default, *_ in table("variants", "Setting")
    }
    actual = {}
    for name in GAMES:  # a layer comes before those that change its defaults
        actual = {
            key: str(value).lower() for key, value in rules_of(name).settings.items()
        } | actual
    assert documented == actual


def test_the_stacks_have_the_layers_shown():
    for spec, layers in table("variants", "`--variant`"):
        assert ", ".join(rules_of(spec).layers) == layers


def test_the_configs_that_name_a_schema_are_valid_by_it_and_by_the_product(cli):
    texts = {mark: text for _, mark, text in blocks("variants")}
    for name in ("easy.json", "hard.toml"):
        assert cli("config", "validate", "-", input=texts[f"file={name}"]).exit_code == 0
    schema = Draft202012Validator(freecell.config_schema(rules_of("bakers")))
    schema.validate(json.loads(texts["file=easy.json"]))


def test_the_script_writes_each_survey_into_its_row_and_reports_a_miss():
    asked = []

    def measure(name, settings, deals):
        asked.append((name, settings, deals))
        return freecell.SurveyResult(name, settings, deals // 2, deals // 2 - 5, 5, (), ())

    page = runpy.run_path(str(SCRIPT))["rewritten"](PAGES["variants"], measure, 500, 4000, 9000)
    assert ("custom", {"build": "any-suit", "cells": 0, "aces_home": True}, 4000) in asked
    assert ("deep", {}, 100) in asked
    assert len(asked) == len(GAMES) + 4
    assert "| `bakers` | Baker's Game | 1, 8, 4 | Suit. | 50.0% | 1.0% |\n" in page
    assert "| 51.187 ± 0.186% | 50.00% | 0.12% | 48.45 to 51.67% | yes |\n" in page
    assert "| 68.170 ± 0.099% | 50.00% | 0.12% | 48.45 to 51.67% | no |\n" in page
    for words in ("1 to 500 (", "decks, 1 to 100)", "9,000 positions", "on deals 1 to 4,000;"):
        assert words in page
