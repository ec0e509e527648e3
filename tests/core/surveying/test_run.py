import pytest

import freecell
from freecell import BoardError, ConfigError, Variant, hookimpl, survey
from support import needs_kernel, rules_of
from survey_support import BAKERS_LOST, always_use_processes, rows

pytestmark = [needs_kernel, pytest.mark.filterwarnings("error::freecell.FreeCellWarning")]


def test_each_rule_set_is_measured_on_the_same_deals():
    bakers, relaxed = survey([rules_of("bakers"), rules_of("relaxed")], 1, 40)
    assert (bakers.deals, bakers.solved, bakers.unsolvable_deals) == (40, 33, BAKERS_LOST)
    assert (relaxed.variant, relaxed.solved, relaxed.undecided) == ("relaxed", 40, 0)


@pytest.mark.parametrize("variant", ["bakers", "seahaven"])
def test_the_file_is_the_same_whatever_the_jobs_and_with_replays(variant, tmp_path):
    for name, options in {
        "a": {"jobs": 1},
        "b": {"jobs": 3},
        "c": {"jobs": 2, "verify": True},
    }.items():
        survey(rules_of(variant), 1, 120, max_positions=300, out=tmp_path / name, **options)
    assert len({(tmp_path / name).read_bytes() for name in "abc"}) == 1
    assert {row["verdict"] for row in rows(tmp_path / "a")} == set(freecell.Verdict)


def test_verify_catches_a_solution_that_breaks_the_rules(monkeypatch):
    from freecell.solver import judging

    follow = judging.follow
    monkeypatch.setattr(judging, "follow", lambda _, *line: follow(rules_of("bakers"), *line))
    with pytest.raises(freecell.FreeCellError, match="a worker failed with"):
        survey(rules_of(), 1, 5, verify=True, jobs=1)


class Rounds(Variant):
    """Two foundations that take any suit, from a rank that the deal sets; a cell for spades."""

    name = "rounds"
    extends = "freecell"
    defaults = {"foundations": 2, "base_rank": "dealt"}

    @hookimpl
    def can_go_home(self, card, height, base):
        return height < 26 and (card.rank - base) % 13 == height % 13

    @hookimpl
    def can_fill_cell(self, card, cell):
        return cell > 0 or card.suit == freecell.Suit.SPADES

    @hookimpl
    def deal(self, deck, columns, cells):
        return freecell.Position(
            freecell.deal_in_rows(deck[1:], columns), [None] * cells, [deck[:1], []]
        )


def test_workers_judge_a_strangers_rules_as_solve_does(tmp_path, monkeypatch):
    always_use_processes(monkeypatch)
    out = tmp_path / "results.csv"
    rule_sets = [freecell.load_rules(Rounds), rules_of(decks=2, columns=14, cells=10)]
    survey(rule_sets, 1, 3, max_positions=200, jobs=2, verify=True, out=out)
    alone = [
        freecell.solve(rules, rules.deal(number), max_positions=200, shorten=False)
        for rules in rule_sets
        for number in (1, 2, 3)
    ]
    judged = [(row["verdict"], int(row["positions"])) for row in rows(out)]
    assert judged == [(result.verdict, result.positions) for result in alone]
    assert "solved" in dict(judged)


def test_the_whole_range_starts_at_once():
    def enough(results):
        if results[0].deals:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey(rules_of(), 1, 2**33 - 1, progress=enough)


def test_lists_of_deals_stop_growing():
    [result] = survey(rules_of(cells=0, columns=4), 1, 1500)
    assert (result.unsolvable, result.unsolvable_deals) == (1500, tuple(range(1, 1001)))


def test_bad_requests_are_refused(tmp_path):
    for error, cause, last, options in [
        (BoardError, "backwards", 1, {}),
        (BoardError, "8,589,934,591", 2**33, {}),
        (ConfigError, "jobs", 9, {"jobs": 0}),
        (ConfigError, "positions", 9, {"max_positions": 0}),
        (ConfigError, "not both", 9, {"jobs": 1, "scheduler": "127.0.0.1:1"}),
        (ConfigError, "ordinary file", 9, {"out": tmp_path}),
        (ConfigError, "x.csv: ", 9, {"out": tmp_path / "missing" / "x.csv"}),
    ]:
        with pytest.raises(error, match=cause):
            survey(rules_of(), 2, last, **options)
