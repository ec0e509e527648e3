import json

import pytest

from freecell import LAST_DEAL, BoardError
from support import needs_kernel

pytestmark = needs_kernel

LOST_BAKERS = ["find", "--verdict", "unsolvable", "-v", "bakers"]


def test_ten_deals_are_printed_one_on_each_line(cli):
    result = cli(*LOST_BAKERS)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == "10\n14\n22\n23\n26\n28\n37\n41\n43\n49\n"


def test_options_may_come_before_the_command(cli):
    result = cli("--from", "#14", "--count", 2, *LOST_BAKERS, "--json")
    assert json.loads(result.stdout)["deals"] == [14, 22]


def test_undecided_deals_are_named_beside_the_result(cli):
    result = cli("find", "--verdict", "solved", "--from", 11982, "--count", 1, "--limit", 1000)
    assert (result.exit_code, result.stdout) == (0, "11983\n")
    assert "1 undecided deal, which may fit: 11982" in result.stderr


def test_a_search_that_runs_out_of_time_says_how_to_go_on(cli):
    result = cli("find", "--verdict", "unsolvable", "--time-limit", 0, "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["deals"], found["limit"]) == (3, [], "time")
    assert f"--from {found['last'] + 1}." in result.stderr


def test_the_answer_is_no_once_the_deals_run_out(cli):
    result = cli("find", "--verdict", "unsolvable", "--from", LAST_DEAL)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no more deals" in result.stderr


def test_ctrl_c_keeps_the_deals_found_so_far(cli, monkeypatch):
    def interrupt_after_deal_20(report):
        if report.latest.last > 20:
            raise KeyboardInterrupt
        return ""

    monkeypatch.setattr("freecell_cli.progress.StatusLine.show", lambda _, describe: describe())
    monkeypatch.setattr(
        "freecell_cli.commands.find._Report._describe_progress", interrupt_after_deal_20
    )
    result = cli(*LOST_BAKERS, "--count", 10**6)
    assert (result.exit_code, result.stdout.split()[:2]) == (130, ["10", "14"])
    assert "Stopped: " in result.stderr


def test_a_board_gives_its_deal(cli):
    board = cli("deal", 11982).stdout
    assert cli("find", "--board", "-", input=board).stdout == "11982\n"


def test_a_board_that_no_deal_has_is_a_no(cli):
    board = cli("deal", 1, "--format", "fc-solve").stdout
    swapped = board.replace("JD", "??").replace("2D", "JD").replace("??", "2D")
    result = cli("find", "--board", "-", "--json", input=swapped)
    assert (result.exit_code, json.loads(result.stdout)) == (1, {"deals": []})
    assert "No deal of FreeCell" in result.stderr


def test_a_board_whose_deal_can_be_neither_found_nor_ruled_out_is_undecided(cli, monkeypatch):
    def cannot_tell(rules, position):
        raise BoardError("one may have been missed")

    monkeypatch.setattr("freecell.analysis.deal_numbers.deal_number", cannot_tell)
    result = cli("find", "--board", "-", "--json", input=cli("deal", 1).stdout)
    assert (result.exit_code, json.loads(result.stdout)) == (3, {"deals": []})
    assert result.stderr == "Undecided: one may have been missed.\n"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "--level, --fewest-cells, --verdict or --board"),
        (["--board", "x.txt", "--count", 10], "takes no --count"),
        (["--level", "easy", "--orientation", "rows"], "--board"),
        (["--level", "easy", "--from", "soon"], "there is no deal"),
    ],
)
def test_bad_usage_names_its_cause(cli, args, cause):
    result = cli("find", *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
