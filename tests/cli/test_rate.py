import json

from support import needs_kernel

pytestmark = needs_kernel


def test_a_deal_gets_its_level_and_its_fewest_cells(cli):
    result = cli("rate", 617)
    assert result.exit_code == 0
    assert result.stdout.startswith("FreeCell, deal 617\n\nIt is hard")
    assert "with 4 cells, and no fewer" in result.stdout


def test_a_board_is_rated_as_its_deal_is(cli):
    board = cli("deal", 164, "--json").stdout
    found = json.loads(cli("rate", "--board", "-", "--json", input=board).stdout)
    assert (found["verdict"], found["level"], found["fewest_cells"]) == ("solved", "easy", 0)


def test_a_position_that_is_not_won_has_no_level(cli):
    for limit, status, verdict in ((60, 1, "unsolvable"), (0, 3, "undecided")):
        result = cli("rate", 11982, "--json", "--time-limit", limit)
        found = json.loads(result.stdout)
        assert (result.exit_code, found["verdict"]) == (status, verdict)
        assert found["level"] is found["fewest_cells"] is None
    assert "--time-limit" in result.stderr


def test_a_range_has_a_row_for_each_deal(cli):
    result = cli("rate", "11981-11982")
    assert result.exit_code == 0
    won, lost = [line.split() for line in result.stdout.splitlines()[-2:]]
    assert (won[:2], lost) == (["11981", "solved"], ["11982", "unsolvable", "-", "-", "-"])


def test_a_ranges_json_has_each_rating_with_its_deal(cli):
    alone = json.loads(cli("rate", 164, "--json").stdout)
    assert json.loads(cli("rate", "164-164", "--json").stdout) == {
        "results": [{"deal": 164, **alone}]
    }


def test_a_range_with_a_deal_that_reached_a_limit_is_undecided(cli):
    result = cli("rate", "11982-11982", "--time-limit", 0)
    assert (result.exit_code, "undecided" in result.stdout) == (3, True)
    assert "--time-limit" in result.stderr


def test_jobs_are_refused_for_one_position(cli):
    result = cli("rate", 1, "--jobs", 2)
    assert (result.exit_code, "range" in result.stderr) == (2, True)
