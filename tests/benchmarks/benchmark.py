"""Measure the installed `freecell` beside a yardstick, and print the ratios.

    python tests/benchmarks/benchmark.py [--released PROGRAM] [--deals N] [PART ...]

`fc-solve`, `two-decks` and `classics` need Debian's freecell-solver-bin. `released` and `start-up`
need PROGRAM, the `freecell` of the last release installed elsewhere. Both sides run as whole
commands, in turns, and their CPU time is compared. Run it on a quiet machine, on Linux.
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

#: Our survey, and the arguments of fc-solve's range solver for the same deals.
RANGE_ROWS = {
    "1-32000": "1 32000 32000 -l lg",
    "1-1000 -v bakers": "1 1000 1000 -g bakers_game -to 01ABCDE -sp r:tf",
    "1-32000 -v relaxed": "1 32000 32000 -l lg -g relaxed_freecell",
}
#: A variant, its cells, and the best of fc-solve's themes for it.
TWO_DECK_ROWS = [
    ("two-deck", 8, "lg"),
    ("two-deck", 6, "lg"),
    ("deep", 8, "eo"),
    ("repair", 4, "as"),
]
#: A variant, its last deal, and fc-solve's preset and best theme for it.
CLASSIC_ROWS = [
    ("streets-and-alleys", 300, "-g streets_and_alleys -l as"),
    ("beleaguered-castle", 1000, "-g beleaguered_castle -l three-eighty"),
    ("good-measure", 200, "-g good_measure -l three-eighty"),
]
FC_SOLVE_ITERATIONS = 100_000
#: The rules whose solutions are proved shortest.
SHORTEST_ROWS = ["freecell", "freecell+single-cards", "bakers", "seahaven", "beleaguered-castle"]
LONG_SEARCH = [FREECELL, "solve", "1", "-v", "two-deck", "--effort", "1000"]

#: Black Hole, as a plugin that any release can load.
BLACK_HOLE = """from freecell import Variant, deal_the_rest, deal_to_foundations, hookimpl
class Hole(Variant):
    name = "hole"
    extends = "freecell"
    defaults = {"columns": 17, "cells": 0, "foundations": 1}
    @hookimpl
    def can_build(self):
        return False
    @hookimpl
    def can_fill_empty_column(self):
        return False
    @hookimpl
    def can_go_home(self, card, onto):
        return onto is None or (card.rank - onto.rank) % 13 in (1, 12)
    @hookimpl
    def deal(self, deck, settings):
        home, cards = deal_to_foundations(deck, settings, suits="S")
        return deal_the_rest(cards, settings, home)
"""


def survey(work, program=FREECELL, jobs=1):
    return [program, "survey", *work.split(), "--jobs", str(jobs), "--json"]


def solve(deal, options, program=FREECELL):
    return [program, "solve", str(deal), "--json", *options.split()]


def verdicts(done):
    [result] = json.loads(done.output)["results"]
    return ", ".join(f"{result[key]} {key}" for key in ("solved", "unsolvable", "undecided"))


def length(done):
    return len(json.loads(done.output)["moves"])


def is_proved(done):
    return json.loads(done.output)["lower_bound"] == length(done)


def compared(us, them):
    return (
        f"{them.cpu / us.cpu:.2f} times as fast ({us.cpu:.2f} s and {us.megabytes:.0f} MB, "
        f"against {them.cpu:.2f} s and {them.megabytes:.0f} MB)"
    )


def beside_fc_solve(work, rules, last_deal, options):
    """Print our survey beside fc-solve, which runs once for each of its deals."""
    command = f"fc-solve {options} -mi {FC_SOLVE_ITERATIONS} -sel -".split()
    theirs = []
    for deal in range(1, last_deal + 1):
        board = freecell.format_board(rules.deal(deal), "fc-solve")
        theirs.append(run(command, board, may_fail=True))
    seconds = sum(each.cpu for each in theirs)
    solved = sum("This game is solveable" in each.output for each in theirs)
    left_open = sum("Iterations count exceeded" in each.output for each in theirs)
    crashed = sum("Total number of states" not in each.output for each in theirs)
    us = run(survey(f"1-{last_deal} {work}"))
    print(
        f"`survey 1-{last_deal} {work}`: {seconds / us.cpu:.1f} times as fast ({us.cpu:.2f} s; "
        f"{verdicts(us)}); fc-solve took {seconds:.1f} s, solved {solved}, left {left_open} open "
        f"and crashed on {crashed}"
    )


def fc_solve(_given):
    for ours, theirs in RANGE_ROWS.items():
        range_solver = ["freecell-solver-range-parallel-solve", *theirs.split()]
        us, them = side_by_side(survey(ours), range_solver, rounds=3)
        print(f"`survey {ours}`: {compared(us, them)}; {verdicts(us)}")


def two_decks(_given):
    for variant, cells, theme in TWO_DECK_ROWS:
        rules = freecell.load_rules(variant, cells=cells)
        runs = "unlimited" if rules.sequence_limit(0, 0) > 1 else "limited"
        table = f"--decks-num 2 --stacks-num {rules.columns} --freecells-num {cells}"
        options = f"-l {theme} {table} --sequence-move {runs}"
        beside_fc_solve(f"-v {variant} --set cells={cells}", rules, 1000, options)


def classics(_given):
    for variant, last_deal, options in CLASSIC_ROWS:
        work = f"-v {variant} --limit {FC_SOLVE_ITERATIONS}"
        beside_fc_solve(work, freecell.load_rules(variant), last_deal, options)


def released(given):
    us, them = side_by_side(survey("1-32000"), survey("1-32000", given.released), rounds=11)
    print(f"`survey 1-32000`: {compared(us, them)}")

    with tempfile.TemporaryDirectory() as folder:
        plugin = Path(folder, "hole.py")
        plugin.write_text(BLACK_HOLE)
        work = f"1-200 --plugin {plugin} -v hole"
        us, them = side_by_side(survey(work), survey(work, given.released), rounds=1)
    print(f"Black Hole: {compared(us, them)}; {verdicts(us)}; before, {verdicts(them)}")

    ours, theirs = [], []
    for deal in range(1, given.deals + 1):
        ours.append(run(solve(deal, "")))
        theirs.append(run(solve(deal, "", given.released)))
    print(f"`solve`: {solved_in(ours)}; before, {solved_in(theirs)}")


def start_up(given):
    for variant in ("freecell", "penguin", "stalactites", "double-footling", "cell-11"):
        ours = [FREECELL, "deal", "1", "-v", variant]
        us, them = side_by_side(ours, [given.released, "deal", "1"], rounds=15)
        ratio = us.cpu / them.cpu
        print(f"`deal 1 -v {variant}`: {ratio:.2f} times FreeCell's {them.cpu:.2f} s before")


def solved_in(runs):
    seconds = [each.cpu for each in runs]
    moves = mean(length(each) for each in runs)
    return (
        f"mean {moves:.2f} moves, in a median {median(seconds):.2f} s, mean {mean(seconds):.2f} s"
    )


def solutions(given):
    for options in ("--quick", "", "--autoplay safe", "-v two-deck"):
        runs = [run(solve(deal, options)) for deal in range(1, given.deals + 1)]
        proved = sum(is_proved(each) for each in runs)
        print(f"`solve {options}`, deals 1-{given.deals}: {solved_in(runs)}; {proved} proved")


def shortest(given):
    for variant in SHORTEST_ROWS:
        plain, longer = [], []
        for deal in range(1, given.deals + 1):
            first = run(solve(deal, f"-v {variant}"))
            if length(first):  # it can be won
                plain.append(first)
                longer.append(run(solve(deal, f"-v {variant} --shortest")))
        excess = [
            length(first) - length(best)
            for first, best in zip(plain, longer, strict=True)
            if is_proved(best)
        ]
        print(
            f"{variant}, deals 1-{given.deals}: {len(excess)} of {len(plain)} wins proved; "
            f"`--shortest`: {solved_in(longer)}; plain: {solved_in(plain)}, and {mean(excess):.3f} "
            "moves over the proved lengths"
        )


def hints(_given):
    for variant in ("two-deck", "double-freecell", "double-footling", "big-cell", "cell-11"):
        rules, seconds = freecell.load_rules(variant), []
        for deal in range(1, 12):
            began = time.process_time()
            freecell.Game(rules, deal, autoplay="safe").hint()
            seconds.append(time.process_time() - began)
        print(f"The first hint in {variant}: median {median(seconds):.2f} s")


def jobs(_given):
    for work in ("1-300000", "1-100000 -v challenge", "1-60000 -v seahaven", "1-30000 -v penguin"):
        alone, pair = side_by_side(survey(work), survey(work, jobs=2), rounds=1)
        ratio = alone.wall / pair.wall
        print(
            f"`survey {work}`: two jobs are {ratio:.2f} times as fast as one ({alone.wall:.1f} s)"
        )


def stopping(_given):
    waits = []
    for seconds in (1, 2, 3, 4, 5):
        with subprocess.Popen(LONG_SEARCH, stderr=subprocess.DEVNULL) as process:
            time.sleep(seconds)
            began = time.perf_counter()
            process.send_signal(signal.SIGINT)
        waits.append(time.perf_counter() - began)
    print(f"From Ctrl+C to the end of the process: at most {max(waits):.2f} s")


PARTS = {
    "fc-solve": fc_solve,
    "two-decks": two_decks,
    "classics": classics,
    "released": released,
    "start-up": start_up,
    "solutions": solutions,
    "shortest": shortest,
    "hints": hints,
    "jobs": jobs,
    "stopping": stopping,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--released", metavar="PROGRAM")
    parser.add_argument("--deals", type=int, default=100, help="how many deals `solve` is run on")
    given = parser.parse_args()
    chosen = given.parts or list(PARTS)
    if not set(chosen) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if {"released", "start-up"} & set(chosen) and not given.released:
        parser.error("`released` and `start-up` need --released")
    # Otherwise an editable install compiles itself at every start, which no user's does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in chosen:
        PARTS[name](given)


if __name__ == "__main__":
    main()
