"""Running whole commands, and measuring them."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

FREECELL = str(Path(sys.executable).with_name("freecell"))


class Run(NamedTuple):
    """What one command took, in seconds and at its peak of memory, and what it printed."""

    cpu: float
    wall: float
    megabytes: float
    output: str


def run(command, given=None, may_fail=False):
    """Run a command with `given` as its standard input.

    The benchmark ends if it crashes, unless it `may_fail`. A verdict of "no" or "undecided" is no
    failure.
    """
    began = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdin.write(given or "")
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if not may_fail and not (output and os.WIFEXITED(status)):
        sys.exit(f"failed: {' '.join(command)}")
    cpu = usage.ru_utime + usage.ru_stime
    return Run(cpu, time.perf_counter() - began, usage.ru_maxrss / 1024, output)


def side_by_side(one, other, rounds):
    """Run two commands in turns. Returns each one's medians, with its last output."""
    ones, others = [], []
    for _ in range(rounds):
        ones.append(run(one))
        others.append(run(other))
    return _medians(ones), _medians(others)


def _medians(runs):
    return Run(
        cpu=median(each.cpu for each in runs),
        wall=median(each.wall for each in runs),
        megabytes=median(each.megabytes for each in runs),
        output=runs[-1].output,
    )
