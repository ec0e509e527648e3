"""Fit the kernels' weights, and write them to core/freecell/solver/weights.json.

    pip install -e ".[fit]" && python tests/benchmarks/fit_weights.py [--only PART] [RULES ...]

CMA-ES minimises the kernel's own count of work, which follows CPU time but repeats exactly, so a
busy machine does not disturb it. It trains on deals from 10,000,000 up; every published figure is
measured on deals below that. Each search of a group is fitted on the deals that the searches
before it did not win in their first turn. A run starts from the stored weights, and takes a few
minutes for each set of rules in training.py.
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

from freecell import Autoplay
from freecell.solver.encoding import encode_rules
from freecell.solver.outcome import NO_LIMIT, SearchStatus
from freecell.solver.plans import WEIGHTS_FILE, plan_for, plan_of, stored_weights, traits_of
from freecell.solver.searchers import Searchers
from freecell.solver.shortening import Shortening
from freecell.solver.wide import WideSearcher

FIRST_DEAL = 10_000_000
COMPLETE_SEARCHES = 8
POPULATION = 16
#: The positions that one candidate may take in one generation, which sets the size of the sample.
POSITIONS_PER_TRIAL = {"one deck": 40_000, "wide": 12_000}
#: In the one-deck kernel these cost time at every position, which pays only in tight games.
COSTLY = (
    "blocks_suit",
    "blocks_rank",
    "blocks_next",
    "blocks_second",
    "buries",
    "card_blocks",
    "next_depth",
    "fitting",
    "home_early",
)
#: It matters only in searches longer than a trial's, so it is set and not fitted.
REPEATS = {"one deck": 80, "wide": 30}


def never(*_):
    return False


def decide(searcher, start, max_positions):
    """The status and the positions of a search from an encoded position."""
    return searcher.kernel.decide(start, max_positions, NO_LIMIT, never)


class Trainer:
    """Fits the weights for one set of rules."""

    def __init__(self, training, generations, spread):
        self.training = training
        self.generations = generations
        self.spread = spread
        self.rules = training.rules()
        self.first = self.rules.deal(FIRST_DEAL)
        self.usual = Searchers(self.rules).at(self.first)
        self.kernel = "wide" if isinstance(self.usual, WideSearcher) else "one deck"
        self.trial = POSITIONS_PER_TRIAL[self.kernel]
        self.encoded = encode_rules(self.rules.at(self.first), order=self.usual.order)
        self.stored = plan_for(self.kernel, self.encoded)
        self.turn = self.stored.narrow.turn

    def searcher(self, narrow, complete, shortener=None, turn=None):
        """A searcher with these weights, ready for the positions that `usual` has encoded."""
        plan = plan_of(narrow, complete, shortener or self.stored.shortener, turn or self.turn)
        searcher = Searchers(self.rules, planner=lambda *_: plan).at(self.first)
        if self.kernel == "wide":
            searcher.kernel.learn(self.usual.encode(self.first).futures, never)
        return searcher

    def openings(self):
        """The deals. Where the deal sets the base rank, those that share the first one's."""
        for deal in count(FIRST_DEAL):
            opening = self.rules.deal(deal)
            if self.rules.at(opening) is self.rules.at(self.first):
                yield opening

    def winnable(self, wanted, too_easy=None, easy_limit=0):
        """Winnable openings that the searcher `too_easy` does not win within `easy_limit`."""
        found = []
        spent = 0
        for tried, opening in enumerate(self.openings()):
            if len(found) == wanted or tried > 200_000 or spent > 100 * self.trial:
                break
            if too_easy:
                status, positions = too_easy.decide(opening, easy_limit, NO_LIMIT, never)
                spent += positions
                if status != SearchStatus.POSITIONS:
                    continue
            status, positions = self.usual.decide(opening, 50 * self.turn, NO_LIMIT, never)
            spent += positions
            if status == SearchStatus.WON:
                found.append(opening)
        return found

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

    def fit_next_search(self, narrow, complete, start, is_narrow):
        """Weights for the deals that these searches leave. None if they leave too few."""
        positions_before = self.turn * (len(narrow) + 3 * len(complete))
        limit = self.turn * (2 if is_narrow else 6)
        sample_size = max(6, self.trial // (limit if positions_before else limit // 2))
        earlier = self.searcher(narrow, complete or [start]) if positions_before else None
        openings = self.winnable(10 * sample_size, earlier, positions_before)
        if len(openings) < sample_size // 2:
            return None
        pool = [self.usual.encode(opening) for opening in openings]

        def cost(weights, generation):
            searcher = self.searcher([weights] if is_narrow else [], [weights])
            total = 0
            for opening in random.Random(generation).sample(pool, min(sample_size, len(pool))):
                before = searcher.kernel.work
                status, _ = decide(searcher, opening, limit)
                work = searcher.kernel.work - before
                # A deal that is not won in time will cost several times as much.
                total += log(1000 + (work if status == SearchStatus.WON else 4 * work))
            return total

        fixed = ["repeats"]
        if self.kernel == "one deck" and not self.training.costly:
            fixed += COSTLY
        if is_narrow:
            fixed.append("dig_target")
        return self.minimise(cost, start, fixed, self.spread)

    def set_turn(self, narrow, complete):
        """About twice what the first search takes for the median deal."""
        searcher = self.searcher(narrow[:1], complete[:1], turn=100_000)
        taken = []
        for opening in self.winnable(30):
            taken.append(searcher.decide(opening, 20 * self.turn, NO_LIMIT, never)[1])
        self.turn = min(max(60, int(2 * median(taken or [self.turn]))), 400)

    def fit_narrow(self):
        known = list(self.stored.narrow.weights or self.stored.complete.weights)
        fitted = []
        for index in range(self.training.narrow):
            start = known[index] if index < len(known) else fitted[0]
            if index == 0:
                self.set_turn([start], self.stored.complete.weights)
            weights = self.fit_next_search(fitted, [], start, is_narrow=True)
            if weights:
                fitted.append(weights)
            if index == 0:
                self.set_turn(fitted, self.stored.complete.weights)
        return fitted

    def fit_complete(self, narrow):
        fitted = []
        for start in self.stored.complete.weights[: self.training.complete]:
            fitted.append(self.fit_next_search(narrow, fitted, start, is_narrow=False) or start)

        # The hardest deals are too few to fit on. There, being different is what helps.
        chance = random.Random(1)
        models = narrow[1:] + fitted
        for index in range(COMPLETE_SEARCHES - len(fitted)):
            varied = dict(models[index % len(models)])
            for name, value in varied.items():
                if name != "step" and (value or name not in COSTLY):
                    varied[name] += round(chance.gauss(0, 14))
            fitted.append(varied)
        return [weights | {"repeats": REPEATS[self.kernel]} for weights in fitted]

    def fit_shortener(self, narrow, complete):
        pool = self.winnable(300)
        sample_size, work = (24, 300_000) if self.kernel == "one deck" else (6, 400_000)

        def cost(weights, generation):
            searcher = self.searcher(narrow, complete, weights)
            total = 0
            for opening in random.Random(generation).sample(pool, min(sample_size, len(pool))):
                status, _ = searcher.decide(opening, 100 * self.turn, NO_LIMIT, never)
                if status == SearchStatus.WON:
                    line = searcher.line(opening)
                    shortening = Shortening(searcher, self.rules, Autoplay.OFF, opening, line)
                    shortening.run(work, False, NO_LIMIT, never)
                    total += shortening.length
            return total

        return self.minimise(cost, self.stored.shortener, ("step", "repeats"), spread=8)

    def fit(self, only):
        """The rows of weights for each role. With `only`, the other part stays as it is."""
        narrow = self.stored.narrow.weights
        complete = self.stored.complete.weights
        shortener = self.stored.shortener
        if only != "shortener":
            narrow = self.fit_narrow()
            complete = self.fit_complete(narrow)
        if only != "search":
            shortener = self.fit_shortener(narrow, complete)
        return {"narrow": narrow, "complete": complete, "shortener": [shortener]}


def store(name, trainer, roles):
    """Write one fit to the file. Other runs may be fitting other rules at the same time."""
    with FileLock(f"{WEIGHTS_FILE}.lock"):
        stored = json.loads(WEIGHTS_FILE.read_text())
        kernel = stored[trainer.kernel]
        fit = {"for": name, "traits": traits_of(trainer.encoded), "turn": trainer.turn}
        for role, rows in roles.items():
            fit[role] = [[weights[key] for key in kernel["names"]] for weights in rows]
        fits = {each["for"]: each for each in kernel["fits"]}
        fits[name] = fit
        kernel["fits"] = list(fits.values())
        WEIGHTS_FILE.write_text(laid_out(stored))
    stored_weights.cache_clear()


def laid_out(stored):
    """JSON with a line for each row of weights."""
    text = json.dumps(stored)
    for mark in ('"wide"', '"fits"'):
        text = text.replace(f" {mark}", f"\n{mark}")
    for mark in ('"narrow"', '"complete"', '"shortener"'):
        text = text.replace(f" {mark}", f"\n  {mark}")
    text = text.replace('{"for"', '\n {"for"')
    text = text.replace("[[", "[\n   [").replace("], [", "],\n   [")
    return text.replace(" \n", "\n") + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rules", nargs="*", help=", ".join(map(repr, TRAINING)))
    parser.add_argument("--only", choices=["search", "shortener"])
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--spread", type=int, default=14, help="how far from the start to look")
    given = parser.parse_args()
    for chosen in given.rules or TRAINING:
        trainer = Trainer(TRAINING[chosen], given.generations, given.spread)
        store(chosen, trainer, trainer.fit(given.only))
        print(f"fitted {chosen}", flush=True)
