import json
from functools import cache

import pytest
from jsonschema import Draft202012Validator

import freecell
from plugin_support import source, write
from support import COURTLY, NEAR_FREECELL, rules_of


@cache
def validator(variant):
    return Draft202012Validator(freecell.config_schema(rules_of(variant)))


GOOD = [
    ("freecell", {}),
    ("freecell", {"$schema": "rules.schema.json", "cells": 0, "columns": 18}),
    ("freecell", {"cards_in_cells": 4}),
    ("freecell", {"cells": 12, "cards_in_cells": 12}),
    ("freecell", {"table": {"cells": 6}, "table.cards_in_cells": 6}),
    ("freecell", {"table": {"cells": 6}, "cards_in_cells": 6}),
    ("freecell", {"decks": 2, "foundations": 4, "base_rank": "K"}),
    ("bakers", {"variant": "Baker's Game", "bakers": {"wrap": True}, "freecell": {}}),
    ("bakers+relaxed", {"bakers.wrap": True, "longest_run": None}),
    ("relaxed", {"longest_run": "none"}),
    ("forecell", {"cells": 2, "fill_rank": "queen"}),
    ("forecell", {"fill_rank": 13}),
    ("eight-off", {"cards_in_cells": 8}),
    ("challenge", {"columns": 8}),
    ("penguin", {"base_rank": "dealt"}),
    ("footling", {"foundations": 2}),
    ("custom", {"build": "any-suit", "fill": ["K", "queen", 7], "aces_home": True}),
    ("custom", {"build": "same-colour", "title": "x" * 100, "description": "Mine."}),
]
LOOSE = [
    ("freecell", {"Cells": "3", "cards-in-cells": 3, "SuperMoves": "No"}),
    ("bakers+relaxed", {"variant": "Bakers + relaxed", "bakers": {"Wrap": True}}),
    ("relaxed", {"longest-run": "52"}),
    ("forecell", {"fill_rank": "qUeen"}),
    ("eight-off", {"variant": "eight_off"}),
    ("penguin", {"Base Rank": "Dealt"}),
    ("custom", {"Build": "Same Suit", "direction": "UP", "wrap": "yes", "fill": "K, Q"}),
]
BAD = [
    ("freecell", {"cells": True}),
    ("freecell", {"cells": 13}),
    ("freecell", {"Cells": "13"}),
    ("freecell", {"cells": -1}),
    ("freecell", {"cells": 2.5}),
    ("freecell", {"cells": "three"}),
    ("freecell", {"cells": None}),
    ("freecell", {"cels": 3}),
    ("freecell", {"columns": 3}),
    ("freecell", {"supermoves": 1}),
    ("freecell", {"supermoves": "maybe"}),
    ("freecell", {"wrap": True}),
    ("freecell", {"cards_in_cells": 5}),
    ("freecell", {"cells": 0, "cards_in_cells": 1}),
    ("freecell", {"CELLS": "2", "table": {"cards-in-cells": 3}}),
    ("freecell", {"variant": "klondike"}),
    ("freecell", {"variant": 3}),
    ("freecell", {"decks": 4}),
    ("freecell", {"foundations": 8}),
    ("freecell", {"decks": 3, "foundations": 8}),
    ("freecell", {"base_rank": True}),
    ("freecell", {"base_rank": "dealt"}),
    ("bakers", {"bakers": {"cells": 3}}),
    ("bakers", {"bakers": True}),
    ("bakers", {"bakers.wrap": 3}),
    ("relaxed", {"longest_run": 0}),
    ("relaxed", {"longest_run": "0"}),
    ("forecell", {"fill_rank": 14}),
    ("forecell", {"fill_rank": True}),
    ("forecell", {"fill_rank": "joker"}),
    ("eight-off", {"cards_in_cells": 9}),
    ("challenge", {"columns": 7}),
    ("custom", {"build": "rainbow"}),
    ("freecell", {"title": 3}),
    ("freecell", {"title": "x" * 101}),
    ("freecell", {"description": None}),
    ("custom", {"fill": ["joker"]}),
]


@pytest.mark.parametrize(("variant", "config"), LOOSE, ids=str)
def test_validate_reads_loose_spellings_that_the_schema_leaves_out(cli, variant, config):
    assert cli("config", "validate", "-", "-v", variant, input=json.dumps(config)).exit_code == 0
    assert not validator(variant).is_valid(config)


def test_the_schema_is_short_and_has_no_pattern(cli):
    text = cli("config", "schema").stdout
    assert json.loads(text) == freecell.config_schema(rules_of("freecell"))
    assert len(text.splitlines()) < 110
    assert "pattern" not in text


@pytest.mark.parametrize(
    ("variant", "config", "valid"),
    [(*sample, True) for sample in GOOD] + [(*sample, False) for sample in BAD],
    ids=str,
)
def test_the_schema_and_validate_agree(cli, tmp_path, variant, config, valid):
    if "variant" not in map(str.lower, config):
        config = {"variant": variant, **config}
    path = tmp_path / "my.json"
    path.write_text(json.dumps(config))
    assert cli("config", "validate", path).exit_code == (0 if valid else 1)
    assert validator(variant).is_valid(config) == valid


def test_the_schema_keeps_the_cards_within_the_cells_for_every_pair():
    for cells in range(13):
        for cards in range(13):
            config = {"cells": cells, "cards_in_cells": cards}
            assert validator("freecell").is_valid(config) == (cards <= cells)


@pytest.mark.parametrize("variant", [*NEAR_FREECELL, "courtly"])
def test_the_schema_is_valid_and_takes_its_own_defaults(cli, variant):
    schema = json.loads(cli("config", "schema", "-v", variant, "--plugin", COURTLY).stdout)
    Draft202012Validator.check_schema(schema)
    defaults = {key: it["default"] for key, it in schema["properties"].items() if "default" in it}
    assert defaults["variant"] == variant
    Draft202012Validator(schema).validate(defaults)


def test_the_schema_of_a_plugin_follows_its_own_fields(cli, tmp_path):
    body = """
        most: int = Field(ge=2)
        suits: frozenset[Suit] = frozenset()
        order: Literal["up", "both-ways"] = "up"
        wild: Card | None = None
        cells: int = 1
    """
    options = ("-v", "odd", "--plugin", write(tmp_path, source(body)))
    schema = json.loads(cli("config", "schema", *options, "--set", "most=2").stdout)
    Draft202012Validator.check_schema(schema)
    samples = {
        True: [
            {"most": 200, "suits": ["hearts", "S", "S"], "order": "both-ways", "wild": "10H"},
            {"odd": {"most": 2}, "suits": ["C"], "cells": 0, "cards_in_cells": 4},
        ],
        False: [
            {},
            {"most": "1"},
            {"most": 2, "suits": ["cups"]},
            {"most": 2, "wild": "ZZ"},
            {"most": 2, "table.cells": 0, "cards_in_cells": 4},
        ],
    }
    for valid, configs in samples.items():
        for config in configs:
            result = cli("config", "validate", "-", *options, input=json.dumps(config))
            assert (result.exit_code == 0, config) == (valid, config)
            assert (Draft202012Validator(schema).is_valid(config), config) == (valid, config)


def test_validate_reports_each_file_and_exits_with_the_worst_status(cli, tmp_path):
    good, bad = tmp_path / "good.toml", tmp_path / "bad.toml"
    good.write_text('variant = "bakers"')
    bad.write_text("cells = 99\ncolums = 3")
    result = cli("config", "validate", good, bad)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [f"{good}: valid (Baker's Game)", f"{bad}: invalid"]
    assert result.stderr.count(f"error: {bad}, line ") == 2
    result = cli("config", "validate", good, bad, tmp_path / "missing.toml", "--json")
    assert result.exit_code == 2
    assert [each["valid"] for each in json.loads(result.stdout)["files"]] == [True, False, False]


def test_a_config_never_loads_code(cli, tmp_path):
    plugin = write(tmp_path, "raise SystemExit('ran')")
    for config in ({"plugin": str(plugin)}, {"variant": str(plugin)}):
        result = cli("config", "validate", "-", input=json.dumps(config))
        assert result.exit_code == 1
        assert "sys.exit" not in result.stderr


def test_a_warning_is_in_the_json_and_fails_only_a_strict_check(cli):
    overridden = 'variant = "relaxed"\nsupermoves = false\nlongest_run = 5'
    for options, status in (([], 0), (["--strict"], 1)):
        result = cli("config", "validate", "-", "--json", *options, input=overridden)
        report = json.loads(result.stdout)
        assert (result.exit_code, report["valid"]) == (status, status == 0)
        [warning] = report["files"][0]["warnings"]
        assert warning.startswith("standard input, line 3: longest_run = 5: has no effect")
    assert cli("config", "validate", "-", "--strict", input="cells = 3").exit_code == 0


def test_save_prints_the_path_and_the_game_is_then_played_by_name(cli, home):
    result = cli("-v", "bakers", "--title", "Five", "config", "save", "five", "--set", "cells=5")
    assert result.stdout == f"{home / 'games' / 'five.toml'}\n"
    assert cli("deal", 1, "-v", "five").stdout.startswith("Five, deal 1")
    assert cli("config", "save", "five").exit_code == 2
    assert cli("config", "save", "five", "-v", "five", "--set", "wrap=on", "--force").exit_code == 0
    text = (home / "games" / "five.toml").read_text()
    assert text == 'variant = "bakers"\ntitle = "Five"\ncells = 5\nwrap = true\n'
    cli("config", "save", "copy", "-v", "five")
    assert freecell.load_rules("copy").title == "copy"


@pytest.mark.parametrize("command", ["deal 1", "rules", "variants", "config validate"])
def test_a_title_cannot_act_on_the_terminal(cli, command):
    path = cli("config", "save", "mine", "--title", "[red]A\x1b[2J\nB").stdout.strip()
    choice = {"variants": [], "config validate": [path]}.get(command, ["-v", "mine"])
    assert "[red]A\\x1b[2J B" in cli(*command.split(), *choice).stdout


def test_rules_under_which_nearly_every_deal_is_stuck_get_a_warning(cli):
    stuck = 'variant = "custom"\nbuild = "none"\nfill = "none"\ncells = 0'
    result = cli("config", "validate", "-", "--strict", input=stuck)
    assert result.exit_code == 1
    assert "warning: standard input: nearly every deal is stuck at once" in result.stderr


def test_the_command_that_plays_a_saved_game_names_its_loose_plugin(cli, tmp_path):
    plugin = write(tmp_path, source())
    result = cli("config", "save", "mine", "-v", "odd", "--plugin", plugin)
    assert "freecell -v mine --plugin " in result.stderr
