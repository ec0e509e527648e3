import json
import os
import re
import socket
import subprocess
import sys
import time
import warnings
from contextlib import closing

import pytest

import freecell
from support import COURTLY, needs_kernel, rules_of
from survey_support import write_dealer, write_shuffler

pytest.importorskip("distributed", reason="needs Dask: install the cluster extra")

NO_KERNEL = "import freecell.solver.searchers as s; s.HAS_KERNEL = False"


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("gave up waiting")


class Cluster:
    """A scheduler on loopback. It and each of its workers is a process."""

    def __init__(self, folder):
        self._folder = folder
        self._workers = []
        self._contact = folder / "scheduler.json"
        self.start_scheduler()

    def start_scheduler(self):
        contact = self._contact
        contact.unlink(missing_ok=True)
        self.scheduler = self._start("scheduler", "pass", "--port", "0")
        wait_for(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self, preamble="pass", memory="0"):
        options = ["--nthreads", "1", "--no-nanny", "--memory-limit", memory]
        self._workers.append(self._start("worker", preamble, *options))
        return self._workers[-1]

    def end_workers(self):
        while self._workers:
            end(self._workers.pop())

    def close(self):
        self.end_workers()
        end(self.scheduler)

    def wait_for_workers(self, count):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            wait_for(lambda: len(client.nthreads()) == count)

    def _start(self, program, preamble, *options):
        code = f"{preamble}; from distributed.cli.dask_{program} import main; main()"
        command = [sys.executable, "-c", code, *options]
        command += ["--host", "127.0.0.1", "--scheduler-file", self._contact]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, cwd=self._folder, **quiet)


def end(process):
    process.kill()
    process.wait()


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with closing(Cluster(tmp_path_factory.mktemp("cluster"))) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster, monkeypatch):
    """A scheduler with no workers. It is slow to start, so it serves until a test ends it."""
    monkeypatch.setattr("freecell.workers.cluster.batches._UPDATE_SECONDS", 0.1)
    if shared_cluster.scheduler.poll() is not None:
        shared_cluster.start_scheduler()
    shared_cluster.wait_for_workers(0)
    yield shared_cluster
    shared_cluster.end_workers()


@needs_kernel
def test_a_cluster_that_loses_a_worker_gives_the_rows_of_a_local_run(cluster, tmp_path):
    class Homes(freecell.Variant):
        name = "homes"
        extends = "freecell"

        @freecell.hookimpl
        def can_build(self, card, onto):
            return card.rank + 1 == onto.rank

    workers = [cluster.add_worker(memory="1GB"), cluster.add_worker()]
    registry = freecell.Registry([COURTLY, write_dealer(tmp_path), write_shuffler(tmp_path), Homes])
    for file in tmp_path.glob("*.py"):  # the workers can know nothing of these plugins
        file.unlink()
    rules = [registry.load(name) for name in ("courtly", "shuffler", "dealer", "homes")]
    cluster.wait_for_workers(2)
    killed_at = []

    def kill_one(results):
        if results[0].deals > 30 and not killed_at:
            killed_at.append(sum(result.deals for result in results))
            workers[0].kill()

    far, near = tmp_path / "far.csv", tmp_path / "near.csv"
    options = {"max_positions": 200}
    results = freecell.survey(
        rules, 1, 120, out=far, scheduler=cluster.address, progress=kill_one, **options
    )
    assert killed_at[0] < 4 * 120
    assert results == freecell.survey(rules, 1, 120, out=near, **options)
    assert far.read_bytes() == near.read_bytes()


@needs_kernel
def test_unfit_workers_are_named_and_get_no_work_even_if_they_come_late(cluster, cli):
    cluster.add_worker("import sys; sys.modules['freecell.workers.cluster.fitness'] = None")
    cluster.wait_for_workers(1)
    result = cli("survey", "1-9", "--scheduler", cluster.address)
    assert result.exit_code == 2
    assert re.search(r"the worker at tcp://127.0.0.1:\d+ has another release", result.stderr)

    def until_named(results):
        if results[0].deals and not late:
            late.append(cluster.add_worker(NO_KERNEL))
        if any("has no compiled kernel" in str(each.message) for each in caught):
            raise KeyboardInterrupt
        time.sleep(0.1)  # which leaves the processor to the newcomer

    cluster.add_worker()
    cluster.wait_for_workers(2)
    late = []
    with warnings.catch_warnings(record=True) as caught, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        warnings.simplefilter("always")
        freecell.survey(rules_of(), 1, 10**7, scheduler=cluster.address, progress=until_named)
    assert sum("it gets no work" in str(each.message) for each in caught) == 2


@needs_kernel
@pytest.mark.filterwarnings("ignore:.*has no workers")
def test_a_deal_that_ends_its_workers_is_put_down_to_memory(cluster, monkeypatch):
    fatal = rules_of().deal(7).columns[0]

    class Greedy(freecell.Variant):
        name = "greedy"
        extends = "freecell"

        @freecell.hookimpl
        def deal(self, deck):
            return os._exit(1) if deck[::8] == fatal else None

    monkeypatch.setattr("freecell.workers.cluster.batches._MOST_LOSSES", 1)
    cluster.add_worker(memory="900MiB")
    cluster.wait_for_workers(1)
    with (
        pytest.warns(freecell.FreeCellWarning, match=r"allowed 900 MB.* may take 1,001 MB"),
        pytest.raises(freecell.FreeCellError, match=r"deal 7 of greedy.* killed for memory"),
    ):
        freecell.survey(freecell.load_rules(Greedy), 7, 7, scheduler=cluster.address)


@needs_kernel
def test_a_scheduler_that_dies_is_a_clear_error(cluster, tmp_path):
    address = cluster.address
    cluster.add_worker()
    out = tmp_path / "rows.csv"
    command = [sys.executable, "-m", "freecell_cli", "survey", "1-99999999", "--out", out]
    with subprocess.Popen([*command, "--scheduler", address], stderr=subprocess.PIPE) as process:
        wait_for(lambda: out.exists() and out.stat().st_size > 1000)
        end(cluster.scheduler)
        errors = process.stderr.read().decode()
    assert (process.returncode, "Traceback" in errors) == (2, False)
    assert f"{address} has stopped answering" in errors


@pytest.mark.parametrize("listening", [False, True])
def test_a_port_with_no_scheduler_is_a_clear_error(cli, tmp_path, monkeypatch, listening):
    monkeypatch.setattr("freecell.workers.cluster.connection._CONNECT_SECONDS", 0.4)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = cli("survey", "1-9", "--scheduler", address, "--out", tmp_path / "x.csv")
    assert result.exit_code == 2
    assert f"no Dask scheduler answers at {address}" in result.stderr
    assert not (tmp_path / "x.csv").exists()
