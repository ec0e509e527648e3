import json
import os
import subprocess
import sys

import pytest

from support import FIXTURES

BOARDS = FIXTURES / "boards"
DEALS = [json.loads(line) for line in (FIXTURES / "deals.jsonl").read_text().splitlines()]
MIDGAME = BOARDS / "one-empty-column" / "fc-solve.txt"
DECK = (BOARDS / "deal-1" / "one-line-dealing-order.txt").read_text().split()


@pytest.mark.parametrize("deal", DEALS[-7::2], ids=lambda deal: deal["variant"])
def test_json_gives_the_published_layout(cli, deal):
    result = cli("deal", deal["deal"], "-v", deal["variant"], "--json")
    assert json.loads(result.stdout) == {
        "columns": deal["columns"],
        "cells": deal["cells"],
        "foundations": {"C": 0, "D": 0, "H": 0, "S": 0},
        "foundation_piles": [[], [], [], []],
    }


def test_the_screen_has_a_title_and_the_cards_in_rows(cli):
    lines = cli("deal", 1).stdout.splitlines()
    assert lines[0] == "FreeCell, deal 1"
    assert lines[-1].split() == ["6♠", "9♣", "2♥", "6♥"]


@pytest.mark.parametrize("options", [[], ["--ascii"], ["--format", "fc-solve"], ["--json"]])
def test_whatever_it_prints_it_reads_from_standard_input(cli, options):
    printed = cli("deal", 1, *options).stdout
    result = cli("deal", "--board", "-", "--json", input=printed)
    assert (json.loads(result.stdout)["columns"], result.stderr) == (DEALS[0]["columns"], "")


def test_a_board_is_converted_to_fc_solves_form(cli):
    rows = BOARDS / "one-empty-column" / "rows-with-gaps.txt"
    assert cli("deal", "--board", rows, "--format", "fc-solve").stdout == MIDGAME.read_text()


def test_an_inference_is_said_on_standard_error(cli):
    text = MIDGAME.read_text()
    result = cli("deal", "--board", "-", "--format", "fc-solve", input=text.split("\n", 1)[1])
    assert (result.exit_code, result.stdout) == (0, text)
    assert "warning: standard input: no foundations are given; inferred" in result.stderr


def test_a_board_that_fits_both_ways_needs_the_orientation(cli):
    text = "\n".join(" ".join(DECK[start : start + 8]) for start in range(0, 40, 8))
    text += "".join(f"\n{' '.join(DECK[start : start + 4])}" for start in (40, 44, 48))
    refused = cli("deal", "--board", "-", input=text)
    assert (refused.exit_code, "--orientation" in refused.stderr) == (2, True)
    result = cli("--orientation", "rows", "deal", "--board", "-", "--json", input=text)
    assert json.loads(result.stdout)["columns"][7] == ["5H", "3H", "3C", "7S", "7D"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([0], "1 to 8,589,934,591"),
        ([-1], "1 to 8,589,934,591"),
        ([2**33], "1 to 8,589,934,591"),
        ([], "give a deal number"),
        ([1, "--board", MIDGAME], "not both"),
        ([1, "--orientation", "rows"], "with --board"),
        ([1, "--json", "--format", "screen"], "disagree"),
        ([1, "--format", "csv"], "--format is json, fc-solve or screen"),
        (["--board", "-", "--config", "-"], "--board and --config cannot share standard input"),
        (["--board", BOARDS], "folder"),
        (["--board", BOARDS / "refused" / "bad-card-line-3.txt"], "line 3: '9X'"),
    ],
)
def test_bad_usage_or_input_is_refused_with_its_cause(cli, args, cause):
    result = cli("deal", *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_closed_output_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "freecell_cli", "deal", "1"]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")
