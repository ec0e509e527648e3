"""`plugin check` on a package, or a file, of several variants."""

import json
import sys
from pathlib import Path

import pytest

from faulty_plugins import brief_checks as brief_checks
from freecell.testing import check_package
from plugin_support import IMPORTS, source
from plugin_support import install as install

LAYER = f"""{IMPORTS}
class Roomy(Variant):
    extends = "freecell"
    defaults = {{"cells": 12}}

    @hookimpl
    def can_fill_empty_column(self, card):
        return card.rank != 1
"""
GAMES = f"""{IMPORTS}
from .layer import Roomy

class One(Variant):
    name = "one"
    extends = Roomy

class Two(Variant):
    name = "two"
    extends = ("relaxed", Roomy)
"""
PROJECT = """
[project]
name = "my-games"

[project.entry-points."freecell.variants"]
one = "my_games:One"
two = "my_games:Two"
"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def package(tmp_path):
    def lay_out(project=PROJECT, **modules):
        code = tmp_path / "games/src/my_games"
        code.mkdir(parents=True)
        (tmp_path / "games/pyproject.toml").write_text(project)
        for name, text in {"__init__": GAMES, "layer": LAYER, **modules}.items():
            (code / f"{name}.py").write_text(text)
        return code

    return lay_out


@pytest.mark.parametrize("folder", ["./games", "games", "games/src", "games/src/my_games"])
def test_each_sound_variant_gets_one_line(cli, package, folder):
    package()
    result = cli("plugin", "check", folder, "--strict")
    assert result.stdout.splitlines() == [
        "one: passed. Won 3 of 3 deals.",
        "two: passed. Won 3 of 3 deals.",
        "2 of 2 variants passed.",
    ]
    assert (result.exit_code, "my_games" in sys.modules) == (0, False)


def test_a_fault_in_the_shared_layer_fails_both_and_is_told_once(cli, package):
    code = package(layer=LAYER.replace("!= 1", "!= 'A'"))
    result = cli("plugin", "check", "./games")
    assert result.exit_code == 1
    assert result.stdout.count(f"error: {code / 'layer.py'}:13: Roomy: ") == 1
    assert result.stdout.count("failed, with 1 fault.") == 2


def test_a_module_that_fails_is_told_once_at_its_own_line(cli, package):
    code = package(layer="1 / 0")
    result = cli("plugin", "check", "./games")
    assert (result.exit_code, result.stdout.count("ZeroDivisionError")) == (1, 1)
    assert f"{code / 'layer.py'}:1: " in result.stdout


def test_the_folder_is_checked_and_not_the_copy_that_is_installed(cli, package, install):
    package()
    install("my_games", "1 / 0", one="my_games:One", gone="my_games:Gone")
    assert cli("plugin", "check", "./games", "--strict").exit_code == 0


def test_an_installed_package_is_checked_by_its_own_name(cli, install):
    text = LAYER + GAMES.replace("from .layer import Roomy", "")
    install("my_games", text, one="my_games:One", two="my_games:Two")
    results = json.loads(cli("plugin", "check", "my-games", "--json").stdout)["results"]
    assert [(each["variant"], each["ok"]) for each in results] == [("one", True), ("two", True)]


def test_what_belongs_to_no_variant_is_reported_for_the_package(package, tmp_path):
    package(
        PROJECT + 'lost = "my_games:Lost"\n',
        unlisted=source("defaults = {'cells': 1}"),
        nameless=source("defaults = {'cells': 1}", name=""),
        broken="def (",
    )
    *_, lost, rest = check_package("games", sample=False)
    assert Path(lost.findings[0].file) == Path("games/pyproject.toml")
    assert lost.findings[0].line == 8
    assert rest.variant == "my-games"
    words = ("SyntaxError", "has no name", 'odd = "my_games.unlisted:Odd"')
    assert all(word in str(each) for word, each in zip(words, rest.findings, strict=True))


@pytest.mark.parametrize(
    ("project", "folder", "words"),
    [
        ("[project", "./games", "pyproject.toml"),
        ("", "./nowhere", "no such folder"),
        ("", "./empty", "no variant"),
    ],
)
def test_what_is_no_package_is_bad_usage(cli, package, tmp_path, project, folder, words):
    package(project)
    (tmp_path / "empty").mkdir()
    result = cli("plugin", "check", folder)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_slow_check_says_where_it_is(cli, monkeypatch):
    monkeypatch.setattr("freecell_cli.progress._QUIET_SECONDS", 0)
    result = cli("plugin", "check", "bakers")
    assert result.stderr.startswith("Checking bakers: ")
    assert "Checking" not in result.stdout
