import csv
import os
import subprocess
import sys
import threading
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

import freecell
from freecell import BoardError, ConfigError, Variant, hookimpl, survey
from freecell.solver.outcome import SearchStatus
from freecell.surveying.batches import Judge
from freecell.surveying.intervals import wilson_interval
from freecell.surveying.processes import processes
from freecell.surveying.tally import DealSet
from support import needs_kernel, rules_of
from survey_support import write_dealer

pytestmark = [needs_kernel, pytest.mark.filterwarnings("error::freecell.FreeCellWarning")]

BAKERS_LOST = (10, 14, 22, 23, 26, 28, 37)  # of deals 1 to 40, by fc-solve


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.csv"


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_interval_is_wilsons_with_undecided_deals_against_each_end():
    assert wilson_interval(766, 0, 1000) == pytest.approx((0.7388, 0.7912), abs=5e-5)
    low, high = wilson_interval(760, 6, 1000)
    assert (low, high) == (wilson_interval(760, 0, 1000)[0], wilson_interval(766, 0, 1000)[1])
    assert (wilson_interval(0, 0, 10)[0], wilson_interval(10, 0, 10)[1]) == (0, 1)


around_a_block = st.integers(2**16 - 15, 2**16 + 15)


@given(st.lists(around_a_block), around_a_block, around_a_block)
def test_a_set_of_ranges_acts_as_a_set(deals, start, stop):
    ranges, plain = DealSet(), set()
    for deal in deals:
        assert ranges.add(deal) == (deal not in plain)
        plain.add(deal)
    gaps = [deal for gap in ranges.gaps(range(start, stop)) for deal in gap]
    assert gaps == sorted(set(range(start, stop)) - plain)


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
    with pytest.raises(freecell.FreeCellError, match="IllegalMove"):
        survey(rules_of(), 1, 5, verify=True, jobs=1)


@pytest.fixture
def eager_processes(monkeypatch):
    monkeypatch.setattr("freecell.surveying.run._WORTH_PROCESSES_SECONDS", 0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_deal_hook_that_fails_part_way_loses_no_earlier_deal(out, jobs, eager_processes):
    fatal = rules_of().deal(90).columns[0]

    class Shaky(Variant):
        name = "shaky"
        extends = "freecell"

        @hookimpl
        def deal(self, deck):
            return 1 / 0 if deck[::8] == fatal else None

    with pytest.raises(freecell.PluginError, match="deal 90"):
        survey(freecell.load_rules(Shaky), 1, 500, out=out, jobs=jobs)
    assert [int(row["deal"]) for row in rows(out)] == list(range(1, 90))


@pytest.fixture
def children(monkeypatch):
    started = []

    class Watched(subprocess.Popen):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    return started


def test_a_worker_process_that_dies_is_a_clear_error_and_ends_the_others(children):
    with pytest.raises(freecell.FreeCellError, match=r"a worker failed.*ended early"):
        survey(rules_of(), 1, 10**6, jobs=2, verify=True, progress=lambda _: children[0].kill())
    assert [child.returncode is not None for child in children] == [True, True]


def test_an_error_in_a_worker_process_reaches_the_caller():
    with processes(1, [Judge(rules_of(), 1000, verify=False)]) as workers:
        assert isinstance(workers.submit(0, "no deals").exception(), TypeError)
        assert list(workers.submit(0, array("Q", [1])).result().endings) == [SearchStatus.WON]


def test_a_script_needs_no_main_guard_to_use_worker_processes(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import freecell\n"
        "print(freecell.survey(freecell.load_rules(), 1, 9, jobs=2, verify=True)[0].solved)\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "9\n"


def test_worker_processes_deal_for_a_loose_file(tmp_path, eager_processes, capfd):
    rules = freecell.Registry([write_dealer(tmp_path)]).load("dealer")
    alone = survey(rules, 1, 60, jobs=1, out=tmp_path / "one.csv")
    assert set(capfd.readouterr().out.split()) == {str(os.getpid())}
    assert survey(rules, 1, 60, jobs=2, out=tmp_path / "two.csv") == alone
    assert (tmp_path / "one.csv").read_bytes() == (tmp_path / "two.csv").read_bytes()
    printed = capfd.readouterr()
    assert len(printed.out.split()) < 10 < 60 <= len(printed.err.split())
    assert str(os.getpid()) not in printed.err.split()


@pytest.mark.parametrize("cause", ["cannot be sent", "gets other rules"])
def test_rules_that_a_worker_process_cannot_have_are_judged_here(cause, eager_processes):
    here, guard = os.getpid(), threading.Lock() if cause == "cannot be sent" else None

    class Homely(Variant):
        name = "homely"
        extends = "bakers"

        @hookimpl
        def can_fill_empty_column(self):
            return os.getpid() == here or bool(guard)

    with pytest.warns(freecell.FreeCellWarning, match=f"a worker process {cause}"):
        [result] = survey(freecell.load_rules(Homely), 1, 40, jobs=2, verify=True)
    assert result.unsolvable_deals == BAKERS_LOST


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


def test_workers_judge_a_strangers_rules_as_solve_does(out):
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
        (ConfigError, "No such file", 9, {"out": tmp_path / "missing" / "x.csv"}),
    ]:
        with pytest.raises(error, match=cause):
            survey(rules_of(), 2, last, **options)
