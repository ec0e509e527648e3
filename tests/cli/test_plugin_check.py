import json
import textwrap

import pytest

from faulty_plugins import AT_LOAD, BY_TRIAL
from faulty_plugins import brief_checks as brief_checks
from plugin_support import install as install
from plugin_support import marked_line, source, write
from support import COURTLY

FAULTS = AT_LOAD | BY_TRIAL
SOUND = source("defaults = {'cells': 10}")


def findings(result):
    return [each for report in json.loads(result.stdout)["results"] for each in report["findings"]]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_reported_once_with_plugin_file_line_and_fix(cli, tmp_path, fault):
    text, words = FAULTS[fault]
    path = write(tmp_path, text)
    result = cli("plugin", "check", "--plugin", path)
    assert result.exit_code == 1
    [line] = [line for line in result.stdout.splitlines() if line.startswith("error: ")]
    assert line.lower().startswith(f"error: {path}:{marked_line(text)}: ".lower())
    assert line.split(": ")[2].lower() in ("odd", "bakers")
    assert [word for word in (*words, ". Fix: ") if word not in line] == []


@pytest.mark.parametrize("fault", AT_LOAD)
def test_a_fault_that_would_make_play_wrong_stops_an_ordinary_load(cli, tmp_path, fault):
    text, words = AT_LOAD[fault]
    result = cli("deal", 1, "-v", "odd", "--plugin", write(tmp_path, text))
    assert (result.exit_code, result.stdout) == (2, "")
    assert words[0] in result.stderr


def test_a_card_lost_in_a_later_deal_stops_that_deal(cli, tmp_path):
    path = write(tmp_path, source(DROPS_A_FIRST_SEVEN))
    assert cli("deal", 1, "-v", "odd", "--plugin", path).exit_code == 0
    result = cli("deal", 617, "-v", "odd", "--plugin", path)
    assert result.exit_code == 2
    assert "in deal 617, 7D is missing" in result.stderr


DROPS_A_FIRST_SEVEN = """
@hookimpl
def deal(self, deck, columns, cells):
    return Position(deal_in_rows(deck[deck[0].rank == 7:], columns), [None] * cells)
"""


def test_one_run_reports_faults_of_every_kind(cli, tmp_path):
    body = """
        defaults = {"cells": 99, "columns": 2}

        @hookimpl
        def can_biuld(self): return True

        @hookimpl
        def can_fill_empty_column(self): return "yes"

        @hookimpl
        def sequence_limit(self, cells): return 1

        @hookimpl
        def deal(self, deck): return Position([deck[1:]])
    """
    path = write(tmp_path, source(body, extends="frecell"))
    problems = [each["problem"] for each in findings(cli("plugin", "check", path, "--json"))]
    expected = ["can_biuld", "`cells`", "frecell", "cells = 99", "columns = 2", "'yes'", "JD is"]
    assert len(problems) == len(expected)
    assert all(word in problem for word, problem in zip(expected, problems, strict=True))


def test_a_fault_in_one_method_hides_no_trial_of_the_others(cli, tmp_path):
    text = BY_TRIAL["fault under a setting"].text + textwrap.indent(
        f"def can_build(self): return True{DROPS_A_FIRST_SEVEN}", "    "
    )
    result = cli("plugin", "check", write(tmp_path, text))
    for words in ("lacks @hookimpl", "with hard = true", "is missing", "failed, with 3 faults."):
        assert words in result.stdout


def test_a_class_refused_as_it_is_defined_still_has_its_hooks_inspected(cli, tmp_path):
    path = write(tmp_path, source("name: str = 'odd'\ndef can_build(self): return True", name=""))
    assert len(findings(cli("plugin", "check", path, "--json"))) == 2


@pytest.mark.parametrize("fault", ["misspelt hook", "exit on import", "syntax error", "lost card"])
def test_an_installed_package_is_checked_by_name(cli, install, fault):
    text, words = FAULTS[fault]
    path = install("odd_package", text, odd="odd_package:Odd")
    result = cli("plugin", "check", "odd", "--json")
    [finding] = findings(result)
    assert result.exit_code == 1
    assert (finding["plugin"], finding["file"]) == ("odd", str(path))
    assert finding["line"] == marked_line(text)
    assert words[0] in finding["problem"]


@pytest.mark.parametrize("target", ["odd_package:Od", "nowhere:Odd", "odd_package"])
def test_an_entry_point_that_misses_its_class_is_a_finding(cli, install, target):
    install("odd_package", SOUND, odd=target)
    result = cli("plugin", "check", "odd")
    assert result.exit_code == 1
    assert "entry_points.txt:2: odd: its entry point" in result.stdout


def test_a_warning_passes_unless_strict(cli, tmp_path):
    path = write(tmp_path, source("defaults = {'cells': 10}\nunused: bool = False"))
    lenient, strict = cli("plugin", "check", path), cli("plugin", "check", path, "--strict")
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert "odd: passed, with 1 warning." in lenient.stdout


def test_a_sound_plugin_is_played_and_sampled_the_same_each_time(cli, tmp_path):
    args = ("plugin", "check", "odd", "--plugin", write(tmp_path, SOUND))
    text, data = cli(*args), json.loads(cli(*args, "--json").stdout)
    [report] = data["results"]
    assert (text.exit_code, data["ok"], report["findings"]) == (0, True, [])
    assert report["sample"]["solved"] == report["sample"]["deals"]  # ten cells lose no deal
    assert f"Played 1 random game ({report['moves']} moves)" in text.stdout
    assert f"Win rate on deals 1-{report['sample']['deals']}: 100%" in text.stdout


def test_the_rule_options_choose_what_is_checked(cli, tmp_path):
    path = write(tmp_path, BY_TRIAL["fault under a setting"].text)
    config = tmp_path / "hard.toml"
    config.write_text('variant = "odd"\nhard = true')
    for options in (["-v", "odd", "--set", "hard=true"], ["--config", config]):
        [finding] = findings(cli(*options, "plugin", "check", "--plugin", path, "--json"))
        assert finding["problem"].startswith("`sequence_limit(")


def test_every_variant_of_a_file_is_checked_when_none_is_named(cli, tmp_path):
    text = source("defaults = {'x': 1}", "one") + source("defaults = {'y': 1}", "two").replace(
        "class Odd", "class Two"
    )
    result = cli("plugin", "check", write(tmp_path, text), "--json")
    assert [each["plugin"] for each in findings(result)] == ["one", "two"]


def test_two_packages_with_one_name_fail_the_check(cli, install):
    install("odd_one", SOUND, odd="odd_one:Odd")
    install("odd_two", SOUND, odd="odd_two:Odd")
    result = cli("plugin", "check", "odd")
    assert result.exit_code == 1
    assert all(word in result.stdout for word in ("name clash", "odd_one", "odd_two"))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "name the variant"),
        (["bakrs"], "did you mean 'bakers'"),
        (["bakers", "--set", "cells=99"], "from 0 to 12"),
        (["challenge", "--set", "columns=7"], "at least 8 columns"),
        (["bakers", "-v", "relaxed"], "takes one"),
        (["missing.py"], "no such file"),
        (["courtl", "--plugin", COURTLY], "did you mean 'courtly'"),
    ],
)
def test_the_callers_own_mistake_is_bad_usage_and_no_finding(cli, args, words):
    result = cli("plugin", "check", *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_config_is_checked_by_its_path(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.toml").write_text('variant = "bakers"\ncells = 5')
    result = cli("plugin", "check", "./house.toml", "--strict")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "./house.toml: passed.")


def test_a_configs_setting_that_has_no_effect_is_a_warning(cli, tmp_path):
    config = tmp_path / "house.toml"
    config.write_text('variant = "relaxed+single-cards"\nlongest_run = 3')
    result = cli("plugin", "check", config, "--strict", "--json")
    [finding] = findings(result)
    assert (result.exit_code, finding["warning"]) == (1, True)
    assert "has no effect" in finding["problem"]


def test_the_plugin_under_a_config_is_checked_too(cli, tmp_path):
    path = write(tmp_path, BY_TRIAL["fault under a setting"].text)
    config = tmp_path / "house.toml"
    config.write_text('variant = "odd"')
    [finding] = findings(cli("plugin", "check", config, "--plugin", path, "--json"))
    assert finding["problem"].startswith("with hard = true")
