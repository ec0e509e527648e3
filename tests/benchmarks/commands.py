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
    cpu: float
    wall: float
    megabytes: float
    output: str


def run(command, given=None, may_fail=False):
    """`given` is its standard input. A verdict of "no" or "undecided" is no failure."""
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
    """Each command's medians, with its last output."""
    sides = zip(*[(run(one), run(other)) for _ in range(rounds)], strict=True)
    return [
        Run(*(median(each[field] for each in runs) for field in range(3)), runs[-1].output)
        for runs in sides
    ]
