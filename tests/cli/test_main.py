import os
import re
import subprocess
import sys

import pytest
import typer

from freecell_cli.arguments import GROUPS, VALUED
from freecell_cli.main import COMMANDS, app


def run(*args, **environment):
    command = [sys.executable, "-m", "freecell_cli", *args]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_rule_options_mean_the_same_before_and_after_the_command(cli):
    before = cli("-v", "forecell", "--set", "cells=2", "deal", 1, "--json")
    assert '"cells": ["2H", "6H"]' in before.stdout
    assert before.stdout == cli("deal", "--set=cells=2", 1, "--json", "--variant=forecell").stdout


def test_an_option_that_a_command_cannot_use_is_refused(cli):
    assert cli("-v", "bakers", "variants").exit_code == 2
    assert "bakers+relaxed" in cli("-v", "bakers", "deal", 1, "-v", "relaxed").stderr


@pytest.mark.parametrize("command", [[], ["play"], ["deal"], ["solve"]])
@pytest.mark.parametrize("deal", ["0", "-1", str(2**33)])
def test_a_deal_outside_the_range_is_refused_with_the_range(cli, command, deal):
    result = cli(*command, deal)
    assert result.exit_code == 2
    assert f"no deal {deal}: deals run from 1 to 8,589,934,591" in result.stderr


@pytest.mark.parametrize("before", [[], ["--json"], ["-v", "bakers"]])
def test_a_misspelt_command_gets_the_nearest(cli, before):
    assert "'solve'" in cli(*before, "slove", 1).stderr


def every_command():
    top = typer.main.get_command(app)
    for name in COMMANDS:
        command = top.get_command(None, name)
        inner = command.commands if name in GROUPS else {"": command}
        yield from ((f"{name} {word}".strip(), each) for word, each in inner.items())


def test_each_commands_help_has_examples(cli):
    for name, _ in every_command():
        assert f"freecell {name}" in cli(*name.split(), "--help").stdout.partition("Examples:")[2]


def test_every_option_that_takes_a_value_is_known_to_the_reordering():
    parameters = [each for _, command in every_command() for each in command.params]
    options = [each for each in parameters if each.opts[0].startswith("-")]
    assert not [name for each in options for name in each.opts if (name in VALUED) == each.is_flag]


@pytest.mark.parametrize("before", [[], ["-v", "bakers"], ["solve"]])
def test_the_version_is_shown_wherever_it_is_asked_for(cli, before):
    assert re.fullmatch(r"freecell \d+\.\d+\.\d+\n", cli(*before, "--version").stdout)


@pytest.mark.parametrize("command", [[], ["solve"], ["plugin", "check"]])
def test_help_may_be_typed_as_a_command(cli, command):
    result = cli("help", *command)
    assert (result.exit_code, result.stdout) == (0, cli(*command, "--help").stdout)


@pytest.mark.parametrize(
    ("typed", "offered"), [("su", "survey"), ("deal -v peng", "penguin"), ("-v bakers so", "solve")]
)
def test_the_shell_is_offered_completions(typed, offered):
    words = {"COMP_WORDS": f"freecell {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run(_FREECELL_COMPLETE="complete_bash", **words).stdout.split() == [offered]


def test_only_debug_shows_a_traceback():
    assert "Traceback" not in run("deal", "0").stderr
    assert "Traceback" in run("--debug", "deal", "0").stderr


def test_dealing_imports_neither_the_game_nor_the_solver():
    imported = run("deal", "1", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "pydantic" in imported
    assert not re.findall(r"\| +(textual|rich|sqlite3|distributed|freecell\.solver)\b", imported)
