"""Fit the kernels' weights, and write them to core/freecell/solver/weights.json.

    pip install -e ".[fit]" && python tests/benchmarks/fit_weights.py [--only ROLE] [RULES ...]

CMA-ES minimises the kernel's own count of work, which follows CPU time but repeats exactly, so a
busy machine does not disturb it. It trains on deals from 10,000,000 up; every published figure is
measured on deals below that. Each member of a team is fitted on the deals that the members before
it did not win in their first turn. A run starts from the stored weights, and takes a few minutes
for each set of rules in training.py.
"""

import argparse
import json
import random
from itertools import count
from math import log
from statistics import median

import cma
from filelock import FileLock
from training import TRAINING

from freecell.solver import plans
from freecell.solver.encoding import encode_rules
from freecell.solver.outcome import NO_LIMIT, SearchStatus
from freecell.solver.plans import WEIGHTS_FILE, plan_for, plan_of, traits_of
from freecell.solver.searchers import Searchers
from freecell.solver.wide import WideSearcher

FIRST_DEAL = 10_000_000
TEAM = 8
POPULATION = 16
#: The positions that one candidate may take in one generation, which sets the size of the sample.
POSITIONS_PER_TRIAL = {"one deck": 40_000, "wide": 12_000}
#: In the one-deck kernel these cost a walk down every column, which seldom pays.
DEEP = (
    "blocks_suit",
    "blocks_rank",
    "blocks_next",
    "blocks_second",
    "buries",
    "card_blocks",
    "next_depth",
)


def never(_positions):
    return False


class Trainer:
    def __init__(self, training, generations):
        self.training, self.generations = training, generations
        self.rules = training.rules()
        self.first = self.rules.deal(FIRST_DEAL)
        self.usual = Searchers(self.rules).at(self.first)
        self.kernel = "wide" if isinstance(self.usual, WideSearcher) else "one deck"
        self.encoded = encode_rules(self.rules.at(self.first), order=self.usual.order)
        self.stored = plan_for(self.kernel, self.encoded)
        self.turn = self.stored.scouts.turn
        self.starts = []

    def searcher(self, scouts, provers, shortener=None):
        plan = plan_of(scouts, provers, shortener or self.stored.shortener, self.turn)
        return type(self.usual.kernel)(self.encoded, plan)

    def openings(self):
        """Encoded deals. Where the deal sets the base rank, those that share the first one's."""
        yield from self.starts
        for deal in count(FIRST_DEAL + len(self.starts) * 20):
            opening = self.rules.deal(deal)
            if self.rules.at(opening) is self.rules.at(self.first):
                self.starts.append(self.usual.encode(opening))
                yield self.starts[-1]

    def winnable(self, too_easy, easy_limit, wanted):
        """Winnable positions that `too_easy` does not win within `easy_limit` positions."""
        found, judge, spent = [], self.usual.kernel, 0
        for tried, start in enumerate(self.openings()):
            ending, positions = too_easy.decide(start, easy_limit, NO_LIMIT, never)
            spent += positions
            if ending not in (SearchStatus.WON, SearchStatus.EXHAUSTED) or not easy_limit:
                ending, positions = judge.decide(start, 100 * self.turn, NO_LIMIT, never)
                spent += positions
                found += [start] * (ending == SearchStatus.WON)
            if len(found) == wanted or tried > 200_000 or spent > 100 * self.trial:
                break
        return found

    @property
    def trial(self):
        return POSITIONS_PER_TRIAL[self.kernel]

    def minimise(self, cost, start, fixed, spread):
        """The weights near `start` with the least `cost(weights, generation)`."""
        names = [name for name in start if name not in fixed]

        def weights(vector):
            return start | {name: round(value) for name, value in zip(names, vector, strict=True)}

        options = {"popsize": POPULATION, "seed": 1, "verbose": -9, "CMA_diagonal": True}
        strategy = cma.CMAEvolutionStrategy([start[name] for name in names], spread, options)
        for generation in range(self.generations):
            candidates = strategy.ask()
            strategy.tell(candidates, [cost(weights(each), generation) for each in candidates])
        return weights(strategy.mean)

    def fit_member(self, scouts, provers, start, is_scout):
        earlier = self.turn * (len(scouts) + 3 * len(provers))
        limit = self.turn * (2 if is_scout else 6)
        size = max(6, self.trial // (limit if earlier else limit // 2))
        team = self.searcher(scouts, [start]) if scouts else self.searcher([], provers or [start])
        pool = self.winnable(team, earlier, 10 * size)
        if len(pool) < size // 2:
            return None

        def cost(weights, generation):
            searcher = self.searcher([weights] * is_scout, [weights])
            total = 0
            for opening in random.Random(generation).sample(pool, min(size, len(pool))):
                before = searcher.work
                ending, _ = searcher.decide(opening, limit, NO_LIMIT, never)
                # A deal that is not won in time will cost at least as much again.
                total += (searcher.work - before) * (1 if ending == SearchStatus.WON else 2)
            return log(total)

        shallow = self.kernel == "one deck" and not self.training.deep
        return self.minimise(cost, start, DEEP * shallow + ("dig_target",) * is_scout, spread=14)

    def set_turn(self, scouts, provers):
        """About twice what the first member takes for the median deal."""
        self.turn, turn = 100_000, self.turn
        searcher = self.searcher(scouts[:1], provers[:1])
        self.turn = turn
        pool = self.winnable(searcher, 0, 30)
        taken = [searcher.decide(start, 20 * turn, NO_LIMIT, never)[1] for start in pool]
        self.turn = min(max(60, int(2 * median(taken or [turn]))), 400)

    def fit_search(self):
        stored = self.stored
        scouts, provers = [], []
        for index in range(self.training.scouts):
            known = (stored.scouts.members or stored.provers.members)[index:] or scouts
            if index == 0:
                self.set_turn(known[:1], stored.provers.members)
            scouts += filter(None, [self.fit_member(scouts, [], known[0], True)])
            if index == 0:
                self.set_turn(scouts, stored.provers.members)
        for index in range(self.training.provers):
            start = stored.provers.members[index]
            provers.append(self.fit_member(scouts, provers, start, False) or start)
        # The hardest deals are too few to fit on. There, being different is what helps.
        chance = random.Random(1)
        for model in ((scouts[1:] + provers) * TEAM)[: TEAM - len(provers)]:
            steady = ("step", *(name for name in DEEP if not model.get(name)))
            provers.append(
                {k: v if k in steady else v + round(chance.gauss(0, 14)) for k, v in model.items()}
            )
        return scouts, provers

    def fit_shortener(self, scouts, provers):
        solver = self.searcher(scouts, provers)
        pool = self.winnable(solver, 0, 300)
        size, work = (24, 300_000) if self.kernel == "one deck" else (6, 400_000)

        def cost(weights, generation):
            searcher, steps = self.searcher(scouts, provers, weights), 0
            for start in random.Random(generation).sample(pool, min(size, len(pool))):
                if searcher.decide(start, 100 * self.turn, NO_LIMIT, never)[0] == SearchStatus.WON:
                    moves = searcher.shorten(searcher.winning_moves(), 0, work, NO_LIMIT, never)
                    steps += len(searcher.steps(moves))
            return steps

        return self.minimise(cost, self.stored.shortener, ("step",), spread=8)

    def fit(self, only):
        scouts, provers = self.stored.scouts.members, self.stored.provers.members
        shortener = self.stored.shortener
        if only != "shortener":
            scouts, provers = self.fit_search()
        if only != "search":
            shortener = self.fit_shortener(scouts, provers)
        return {"scouts": scouts, "provers": provers, "shortener": [shortener]}


def store(name, trainer, teams):
    """Other runs may be fitting other rules at the same time."""
    with FileLock(f"{WEIGHTS_FILE}.lock"):
        stored = json.loads(WEIGHTS_FILE.read_text())
        kernel = stored[trainer.kernel]
        fit = {"for": name, "traits": traits_of(trainer.encoded), "turn": trainer.turn}
        for role, team in teams.items():
            fit[role] = [[weights[key] for key in kernel["names"]] for weights in team]
        kernel["fits"] = list(
            ({each["for"]: each for each in kernel["fits"]} | {name: fit}).values()
        )
        WEIGHTS_FILE.write_text(laid_out(stored))
    plans._stored.cache_clear()


def laid_out(stored):
    """JSON with a line for each row of weights."""
    text = json.dumps(stored)
    for mark, indent in (('"fits"', 0), ('{"for"', 1), ('"scouts"', 2), ('"provers"', 2)):
        text = text.replace(mark, f"\n{' ' * indent}{mark}")
    text = text.replace('"shortener"', '\n  "shortener"').replace('"wide"', '\n"wide"')
    return text.replace("[[", "[\n   [").replace("], [", "],\n   [").replace(" \n", "\n") + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rules", nargs="*", help=", ".join(map(repr, TRAINING)))
    parser.add_argument("--only", choices=["search", "shortener"])
    parser.add_argument("--generations", type=int, default=40)
    given = parser.parse_args()
    for chosen in given.rules or TRAINING:
        fitter = Trainer(TRAINING[chosen], given.generations)
        store(chosen, fitter, fitter.fit(given.only))
        print(f"fitted {chosen}", flush=True)
