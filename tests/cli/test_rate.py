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
