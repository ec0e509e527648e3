import json
import signal
import subprocess
import sys
import time

import pytest

from freecell.solver.outcome import SearchStatus
from support import needs_kernel

pytestmark = needs_kernel


def test_json_has_the_counts_and_the_interval(cli):
    [result] = json.loads(cli("survey", "1-1000", "-v", "bakers", "--json").stdout)["results"]
    counts = [result[key] for key in ("variant", "deals", "solved", "unsolvable", "undecided")]
    assert counts == ["bakers", 1000, 766, 234, 0]
    assert result["interval"] == pytest.approx([0.7388, 0.7912], abs=5e-5)
    assert result["settings"]["cells"] == 4


def test_a_swept_value_may_be_a_list(cli):
    heights = [[7, 7, 7, 7, 6, 6, 6, 6], [6, 6, 6, 6, 7, 7, 7, 7]]
    sweep = f"heights={heights[0]},{heights[1]}"
    data = json.loads(cli("survey", "1-1", "-v", "custom", "--sweep", sweep, "--json").stdout)
    assert [result["settings"]["custom.heights"] for result in data["results"]] == heights


def test_variants_and_a_sweep_make_one_table(cli):
    result = cli(
        "-v", "bakers", "survey", "1-30", "-v", "relaxed", "--sweep", "cells=4,5", "--ascii"
    )
    rows = [line.split() for line in result.stdout.splitlines() if "%  " in line and "#" in line]
    assert [row[:2] for row in rows] == [
        [variant, f"cells={cells}"] for variant in ("bakers", "relaxed") for cells in (4, 5)
    ]
    assert rows[0][2:6] == ["24", "6", "0", "80.0%"]
    assert rows[2][-1] == "#" * 12
    assert "Unsolvable (bakers cells=4): 10 14 22 23 26 28" in result.stdout


def test_several_rules_are_compared_deal_by_deal(cli):
    survey = ["survey", "1-40", "-v", "bakers", "-v", "relaxed"]
    [pair] = json.loads(cli(*survey, "--json").stdout)["pairs"]
    low, high = pair.pop("interval")
    assert pair == {"first": 0, "other": 1, "only_first": 0, "only_other": 7, "difference": 0.175}
    row = f"relaxed 7 0 +17.5 points +{100 * low:.1f} to +{100 * high:.1f}"
    assert row.split() in [line.split() for line in cli(*survey).stdout.splitlines()]
    assert "pairs" not in json.loads(cli("survey", "1-2", "--json").stdout)


def test_configs_and_saved_games_are_surveyed_under_their_titles(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.toml").write_text('variant = "bakers"\ntitle = "Our [b]Rules"\ncells = 3\n')
    cli("config", "save", "five", "-v", "bakers", "--set", "cells=5", "--title", "Roomy")
    result = cli("survey", "1-9", "-v", "house.toml", "-v", "five", "--out", "rows.csv")
    assert 'Against the first, house.toml "Our [b]Rules",' in result.stdout
    assert '\nfive "Roomy" ' in result.stdout
    same_rules = cli("survey", "1-9", "-v", "bakers", "--sweep", "cells=3,5", "--out", "rows.csv")
    assert "18 rows are done already" in same_rules.stderr


def test_undecided_deals_are_listed_with_the_option_that_raises_the_limit(cli):
    result = cli("survey", "11982", "--limit", "50")
    assert result.exit_code == 0
    assert "Undecided: 11982" in result.stdout
    assert "--limit" in result.stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["many"], "FIRST-LAST"),
        (["0-5"], "deals run from 1"),
        (["-5-5"], "deals run from 1"),
        (["9-5"], "backwards"),
        (["1-5", "--out", "-"], "--out takes a file"),
        (["1-5", "--sweep", "cells"], "KEY=A,B,C"),
        (["1-5", "--sweep", "cells=1,99"], "from 0 to 12"),
        (["1-5", "--sweep", "cells=1,2", "--set", "Cells=3"], "already gives"),
    ],
)
def test_bad_usage_names_its_cause(cli, args, cause):
    result = cli("survey", *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and locks")
@pytest.mark.parametrize(
    ("ending", "work", "status"),
    [
        ("SIGINT", "--jobs 2", 130),
        ("SIGINT", "--jobs 2 --verify", 130),
        ("SIGKILL", "--jobs 2 --verify", -9),
    ],
)
def test_a_survey_that_is_cut_short_resumes(cli, tmp_path, ending, work, status):
    out, whole = tmp_path / "cut.csv", tmp_path / "whole.csv"
    options = ["-v", "bakers", "--limit", "50"]
    command = [sys.executable, "-m", "freecell_cli", "survey", "1-8589934591", *options]
    with subprocess.Popen(
        [*command, *work.split(), "--out", out],
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job ignores Ctrl+C, and hands that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and not (out.exists() and out.stat().st_size > 2000):
                time.sleep(0.01)
            if ending == "SIGKILL":  # once is enough: it waits for the lock, and rows pile up
                assert "another survey" in cli("survey", "1-5", *options, "--out", out).stderr
        finally:
            process.send_signal(getattr(signal, ending))
        errors = process.stderr.read()  # this ends only once no worker is left alive
    assert (process.returncode, "Traceback" in errors) == (status, False)
    deals = f"1-{len(out.read_bytes().splitlines()) + 50}"
    assert "Resuming" in cli("survey", deals, *options, "--out", out).stderr
    cli("survey", deals, *options, "--out", whole)
    assert out.read_bytes() == whole.read_bytes()


def test_one_row_is_done(cli, tmp_path):
    cli("survey", "1", "--out", tmp_path / "x.csv")
    assert "1 row is done already" in cli("survey", "1-2", "--out", tmp_path / "x.csv").stderr


def test_a_deal_that_the_machine_has_no_memory_for_is_tried_again(cli, tmp_path, monkeypatch):
    def short_of_memory(rules, deals, limits):
        return bytes(
            SearchStatus.NO_MEMORY if deal == 2 else SearchStatus.WON for deal in deals
        ), deals

    survey = ["survey", "1-3", "--out", tmp_path / "r.csv"]
    with monkeypatch.context() as machine:
        machine.setattr("freecell.workers.deciding.judge_rows", short_of_memory)
        result = cli(*survey)
    assert "ran out of memory on deal 2" in result.stderr
    assert "Undecided: 2" in result.stdout
    assert "--limit" not in result.output
    result = cli(*survey, "--json")
    assert "2 rows are done" in result.stderr
    [counts] = json.loads(result.stdout)["results"]
    assert (counts["solved"], counts["out_of_memory"]) == (3, 0)
