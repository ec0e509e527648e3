"""Measure the installed `freecell` beside a yardstick, and print the ratios.

    python tests/benchmarks/benchmark.py [--released PROGRAM] [PART ...]

`fc-solve` and `family` need Debian's freecell-solver-bin. `released` and `start-up` need PROGRAM,
the `freecell` of commit 3f3ebd7 installed elsewhere. Both sides run as whole commands, in turns,
and the medians are compared. Run it on a quiet machine, on Linux.
"""

import argparse
import json
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from commands import FREECELL, run, side_by_side

import freecell

RANGE_ROWS = {
    "1-32000": "1 32000 32000 -l lg",
    "1-1000 -v bakers": "1 1000 1000 -g bakers_game -to 01ABCDE -sp r:tf",
    "1-32000 -v relaxed": "1 32000 32000 -l lg -g relaxed_freecell",
}
#: A variant, its cells, and the best of fc-solve's presets for it.
TWO_DECK_ROWS = [
    ("two-deck", 8, "lg"),
    ("two-deck", 6, "lg"),
    ("deep", 8, "eo"),
    ("repair", 4, "as"),
]
FC_SOLVE_ITERATIONS = 100_000
LONG_SEARCH = [FREECELL, "solve", "958", "-vcustom", "--set=cells=0", "--set=build=any-suit"]
#: Streets and Alleys, as both releases can load it.
STREETS = """from freecell import Variant, hookimpl
class Streets(Variant):
    name = "streets"
    extends = "freecell"
    defaults = {"cells": 0}
    @hookimpl
    def can_build(self, card, onto):
        return card.rank + 1 == onto.rank
"""


def survey(work, program=FREECELL, jobs=1):
    return [program, "survey", *work.split(), "--jobs", str(jobs), "--json"]


def verdicts(done):
    [result] = json.loads(done.output)["results"]
    return ", ".join(f"{result[key]} {key}" for key in ("solved", "unsolvable", "undecided"))


def compared(us, them):
    return (
        f"{them.cpu / us.cpu:.2f} times as fast ({us.cpu:.2f} s and {us.megabytes:.0f} MB, "
        f"against {them.cpu:.2f} s and {them.megabytes:.0f} MB)"
    )


def fc_solve(_released):
    for ours, theirs in RANGE_ROWS.items():
        range_solver = ["freecell-solver-range-parallel-solve", *theirs.split()]
        us, them = side_by_side(survey(ours), range_solver, rounds=3)
        print(f"`survey {ours}`: {compared(us, them)}; {verdicts(us)}")


def family(_released):
    for variant, cells, preset in TWO_DECK_ROWS:
        rules = freecell.load_rules(variant, cells=cells)
        runs = "unlimited" if rules.sequence_limit(0, 0) > 1 else "limited"
        options = f"-l {preset} --decks-num 2 --stacks-num {rules.columns} --freecells-num {cells}"
        command = f"fc-solve {options} --sequence-move {runs} -mi {FC_SOLVE_ITERATIONS} -sel -"
        boards = (freecell.format_board(rules.deal(n), "fc-solve") for n in range(1, 1001))
        theirs = [run(command.split(), board, may_fail=True) for board in boards]
        seconds = sum(each.cpu for each in theirs)
        solved = sum("This game is solveable" in each.output for each in theirs)
        crashed = sum("Total number of states" not in each.output for each in theirs)
        us = run(survey(f"1-1000 -v {variant} --set cells={cells}"))
        print(
            f"{variant} with {cells} cells: {seconds / us.cpu:.1f} times as fast ({us.cpu:.2f} s; "
            f"{verdicts(us)}); fc-solve took {seconds:.1f} s, solved {solved}, crashed on {crashed}"
        )
    penguin, usual = side_by_side(survey("1-10000 -v penguin"), survey("1-10000"), rounds=3)
    ratio = penguin.cpu / usual.cpu
    print(f"penguin: {ratio:.1f} times FreeCell's time ({penguin.cpu:.2f} s; {verdicts(penguin)})")


def released(program):
    us, them = side_by_side(survey("1-32000"), survey("1-32000", program), rounds=11)
    print(f"`survey 1-32000`: {compared(us, them)}")
    with tempfile.TemporaryDirectory() as folder:
        plugin = Path(folder, "streets.py")
        plugin.write_text(STREETS)
        for work in ("1-1000 --set cells=1", f"1-300 --plugin {plugin} -v streets"):
            us, them = side_by_side(survey(work), survey(work, program), rounds=1)
            print(
                f"`survey {work}`: {compared(us, them)}; {verdicts(us)}; before, {verdicts(them)}"
            )
    for work in ("883 --set cells=0", "527 -v forecell"):
        ours, theirs = ([each, "solve", *work.split(), "--json"] for each in (FREECELL, program))
        us, them = side_by_side(ours, theirs, rounds=1)
        print(f"`solve {work}`: {compared(us, them)}")
    idle, full = run([FREECELL, "solve", "1", "--quick"]), run([*LONG_SEARCH, "--json"])
    positions = json.loads(full.output)["positions"]
    size = (full.megabytes - idle.megabytes) * 2**20 / positions
    print(f"A search of {positions:,} positions: {size:.0f} bytes each")


def start_up(program):
    for variant in ("freecell", "penguin", "stalactites", "double-footling", "cell-11"):
        us, them = side_by_side([FREECELL, "deal", "1", "-v", variant], [program, "deal", "1"], 15)
        ratio = us.cpu / them.cpu
        print(f"`deal 1 -v {variant}`: {ratio:.2f} times FreeCell's {them.cpu:.2f} s before")


def solutions(_released):
    for options, deals in (
        ("--quick", 100),
        ("", 100),
        ("--set supermoves=false", 30),
        ("-v two-deck", 30),
        ("--effort 10", 100),
    ):
        solve = (
            [FREECELL, "solve", str(n), "--json", *options.split()] for n in range(1, deals + 1)
        )
        runs = list(map(run, solve))
        moves = mean(len(json.loads(each.output)["moves"]) for each in runs)
        seconds = median(each.cpu for each in runs)
        print(f"`solve {options}`, deals 1-{deals}: mean {moves:.2f} moves, median {seconds:.2f} s")


def hints(_released):
    for variant in ("two-deck", "double-freecell", "double-footling", "big-cell", "cell-11"):
        rules, seconds = freecell.load_rules(variant), []
        for deal in range(1, 12):
            began = time.process_time()
            freecell.Game(rules, deal, autoplay="safe").hint()
            seconds.append(time.process_time() - began)
        print(f"The first hint in {variant}: median {median(seconds):.2f} s")


def jobs(_released):
    for work in ("1-300000", "1-100000 -v challenge", "1-60000 -v seahaven", "1-30000 -v penguin"):
        alone, pair = side_by_side(survey(work), survey(work, jobs=2), rounds=1)
        ratio = alone.wall / pair.wall
        print(
            f"`survey {work}`: two jobs are {ratio:.2f} times as fast as one ({alone.wall:.1f} s)"
        )


def stopping(_released):
    waits = []
    for seconds in (1, 2, 3, 4, 5):
        with subprocess.Popen(LONG_SEARCH, stderr=subprocess.DEVNULL) as process:
            time.sleep(seconds)
            began = time.perf_counter()
            process.send_signal(signal.SIGINT)
        waits.append(time.perf_counter() - began)
    print(f"From Ctrl+C to the end of the process: at most {max(waits):.2f} s")


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (fc_solve, family, released, start_up, solutions, hints, jobs, stopping)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--released", metavar="PROGRAM")
    given = parser.parse_args()
    chosen = given.parts or list(PARTS)
    if not set(chosen) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if {"released", "start-up"} & set(chosen) and not given.released:
        parser.error("`released` and `start-up` need --released")
    # Otherwise an editable install compiles itself at every start, which no user's does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in chosen:
        PARTS[name](given.released)
