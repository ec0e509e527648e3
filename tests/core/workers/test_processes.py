import os
import re
import subprocess
import sys
import threading
from contextlib import closing

import pytest

import freecell
from freecell import Variant, hookimpl, survey
from freecell.solver.outcome import SearchStatus
from freecell.workers.deciding import Decide
from freecell.workers.processes import ProcessWorkers
from freecell.workers.tasks import Batch
from support import needs_kernel, rules_of
from survey_support import BAKERS_LOST, always_use_processes, rows, write_dealer, write_shuffler

pytestmark = [needs_kernel, pytest.mark.filterwarnings("error::freecell.FreeCellWarning")]


@pytest.fixture
def eager_processes(monkeypatch):
    always_use_processes(monkeypatch)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_deal_hook_that_fails_part_way_loses_no_earlier_deal(tmp_path, jobs, eager_processes):
    out = tmp_path / "results.csv"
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


def test_a_worker_process_that_dies_loses_no_earlier_deal_and_ends_the_others(children, tmp_path):
    out = tmp_path / "results.csv"

    def kill_one(results):
        if len(children) == 2 and results[0].deals:
            children[0].kill()

    with pytest.raises(freecell.FreeCellError, match="process ended early") as raised:
        survey(rules_of(), 1, 10**6, jobs=2, verify=True, out=out, progress=kill_one)
    written = len(rows(out))
    assert re.search(rf"on deals? {written + 1}\b", str(raised.value))
    assert f"results.csv has {written:,} row" in str(raised.value)
    assert None not in [child.returncode for child in children]


def test_a_few_deals_start_no_process_however_many_jobs_are_allowed(children):
    [result] = survey(rules_of(), 1, 3, jobs=24, verify=True)
    assert (result.solved, children) == (3, [])


def test_processes_are_started_only_for_the_deals_that_are_left(children, tmp_path):
    survey(rules_of(), 1, 2000, out=tmp_path / "results.csv")
    [result] = survey(rules_of(), 1, 2001, out=tmp_path / "results.csv", jobs=24, verify=True)
    assert (result.solved, len(children)) == (2001, 1)


def test_an_error_in_a_worker_process_reaches_the_caller():
    with closing(ProcessWorkers([rules_of()], jobs=1)) as workers:
        assert isinstance(workers.submit(Decide(1000), Batch(0, "no deals")).exception(), TypeError)
        finished = workers.submit(Decide(1000), Batch(0, [1])).result()
    assert list(finished.answer.statuses) == [SearchStatus.WON]


def test_worker_processes_give_a_loose_files_rows_and_keep_its_printing_off_our_output(
    tmp_path, eager_processes, capfd
):
    rules = freecell.Registry([write_dealer(tmp_path)]).load("dealer")
    alone = survey(rules, 1, 60, jobs=1, out=tmp_path / "one.csv")
    assert set(capfd.readouterr().err.split()) == {str(os.getpid())}
    assert survey(rules, 1, 60, jobs=2, out=tmp_path / "two.csv") == alone
    assert (tmp_path / "one.csv").read_bytes() == (tmp_path / "two.csv").read_bytes()
    printed = capfd.readouterr()
    assert printed.out == ""
    assert len([pid for pid in printed.err.split() if pid != str(os.getpid())]) >= 60


def test_a_hook_that_uses_the_shared_random_gives_the_same_rows_in_threads_and_processes(
    tmp_path, monkeypatch
):
    rules = freecell.Registry([write_shuffler(tmp_path)]).load("shuffler")
    files = [tmp_path / name for name in ("alone.csv", "threads.csv", "processes.csv")]
    survey(rules, 1, 80, max_positions=100, jobs=1, out=files[0])
    survey(rules, 1, 80, max_positions=100, jobs=16, out=files[1])
    always_use_processes(monkeypatch)
    survey(rules, 1, 80, max_positions=100, jobs=2, out=files[2])
    assert rows(files[0]) == rows(files[1]) == rows(files[2])


def test_a_deal_that_fails_only_in_a_worker_process_is_named(eager_processes):
    here, fatal = os.getpid(), rules_of().deal(5).columns[0]

    class Homesick(Variant):
        name = "homesick"
        extends = "freecell"

        @hookimpl
        def deal(self, deck):
            return 1 / 0 if deck[::8] == fatal and os.getpid() != here else None

    with pytest.raises(freecell.FreeCellError, match="homesick failed on deal 5 in a worker"):
        survey(freecell.load_rules(Homesick), 5, 5, jobs=2)


def test_a_script_needs_no_main_guard_to_use_worker_processes(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import freecell.workers.local\n"
        "freecell.workers.local._START_SECONDS = -1\n"
        "print(freecell.survey(freecell.load_rules(), 1, 1, jobs=2)[0].solved)\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "1\n"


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
