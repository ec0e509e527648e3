import pickle
import platform
import subprocess
import sys
from dataclasses import replace

import pytest

from freecell.workers.cluster.fitness import (
    check_worker,
    compare_builds,
    describe_unfitness,
    pickled_call,
    this_build,
)
from freecell.workers.packed_rules import pack
from freecell.workers.tasks import UnfitWorker
from support import needs_kernel, rules_of


@needs_kernel
@pytest.mark.parametrize(
    ("difference", "fault"),
    [
        ({"python": "3.99.0"}, r"runs Python 3\.99\.0, but needs 3\.\d+,"),
        ({"version": "9.9"}, r"another release of freecell: 9\.9 .*, not 0\.\d"),
        ({"source": "0"}, "another release"),
        ({"has_kernel": False}, "has no compiled kernel"),
        ({"sample": (1, 2)}, "compiled from another release"),
    ],
)
def test_a_worker_that_could_give_other_rows_is_unfit(difference, fault):
    with pytest.raises(UnfitWorker, match=fault):
        compare_builds(this_build()._replace(**difference), this_build())


class RecordingClient:
    """Stands in for a Dask client with one worker, which is this process but for its version."""

    def __init__(self, python):
        self.python = python
        self.calls = []

    def run(self, function, *arguments, workers):
        self.calls.append(function)
        answer = self.python if function is platform.python_version else function(*arguments)
        return dict.fromkeys(workers, answer)


def test_a_worker_on_another_minor_version_of_python_is_sent_nothing_of_ours():
    client = RecordingClient("3.99.0")
    with pytest.raises(UnfitWorker, match=r"runs Python 3\.99"):
        check_worker(client, "worker", [pack(rules_of())])
    assert client.calls == [platform.python_version]


def test_a_worker_on_another_micro_version_of_python_is_sent_the_rules():
    client = RecordingClient("{}.{}.999".format(*sys.version_info))
    other_rules = replace(pack(rules_of()), fingerprint="0")
    with pytest.raises(UnfitWorker, match="gets other rules or deals"):
        check_worker(client, "worker", [other_rules])


def test_a_worker_without_the_package_can_say_so():
    code = (
        "import pickle, sys\n"
        "try: pickle.loads(sys.stdin.buffer.read())\n"
        "except Exception as error: pickle.dump(error, sys.stdout.buffer)"
    )
    bare_python = [sys.executable, "-I", "-S", "-c", code]
    error = subprocess.check_output(bare_python, input=pickled_call(this_build))
    assert describe_unfitness(pickle.loads(error)) == "does not have freecell installed"
