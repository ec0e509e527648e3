"""Playing a variant: seeded random games, and the solver on a few deals."""

from collections import Counter
from random import Random
from typing import NamedTuple

from freecell.engine.position import is_home
from freecell.game import Game
from freecell.rules import Rules, board_faults
from freecell.solver import searchers
from freecell.solver.outcome import Verdict
from freecell.solver.solving import SolveResult, solve
from freecell.surveying.intervals import wilson_interval
from freecell.testing.reports import Sample
from freecell.testing.trials import Tick

GAMES = 10
_MOST_MOVES = 50

SAMPLE_DEALS = 100
_FEWEST_DEALS = 10


class _Work(NamedTuple):
    """How many positions may be searched. Unlike seconds, they make the sample repeat."""

    for_one_deal: int
    for_all_deals: int


_KERNEL_WORK = _Work(50_000, 1_000_000)
_PLAIN_WORK = _Work(2_000, 15_000)


class BrokenGame(Exception):
    """Something that must hold in every game did not."""


def play_random_games(rules: Rules, tick: Tick) -> int:
    """Play `GAMES` seeded games, and give the number of moves. Raises `BrokenGame`."""
    return sum(_play(rules, number, tick) for number in range(1, GAMES + 1))


def _play(rules: Rules, number: int, tick: Tick) -> int:
    tick("playing random games")
    random = Random(number)
    game = Game(rules, number, autoplay="safe")
    for _ in range(_MOST_MOVES):
        moves = game.legal_moves()
        if not moves:
            break
        # Filling the cells at once would end most games within a few moves.
        weights = [20 if move.target.isdigit() or is_home(move.target) else 1 for move in moves]
        [move] = random.choices(moves, weights)
        before = game.position
        game.play(str(move))
        after = game.position

        faults = board_faults(rules, after)
        undo_works = game.undo() and game.position == before
        if not (undo_works and game.redo() and game.position == after):
            faults.append("undo and redo do not restore the position")
        if faults:
            moves_so_far = " ".join(map(str, game.history))
            raise BrokenGame(f"in deal {number} after {moves_so_far}, {'; '.join(faults)}")
    return len(game.history)


def all_proved_lost(rules: Rules) -> bool:
    """Whether a small search shows each of the sample's deals to be lost."""
    return all(
        _search(rules, number, _PLAIN_WORK.for_one_deal).verdict == Verdict.UNSOLVABLE
        for number in range(1, SAMPLE_DEALS + 1)
    )


def sample_win_rate(rules: Rules, tick: Tick) -> Sample:
    """Solve deals from 1 up, until there are enough or the work allowed is spent."""
    work = _KERNEL_WORK if searchers.HAS_KERNEL else _PLAIN_WORK
    verdicts: Counter[Verdict] = Counter()
    searched = 0
    for number in range(1, SAMPLE_DEALS + 1):
        tick(f"solving deal {number}")
        result = _search(rules, number, work.for_one_deal)
        verdicts[result.verdict] += 1
        searched += result.positions
        if searched >= work.for_all_deals and number >= _FEWEST_DEALS:
            break
    solved, undecided = verdicts[Verdict.SOLVED], verdicts[Verdict.UNDECIDED]
    interval = wilson_interval(solved, undecided, verdicts.total())
    return Sample(verdicts.total(), solved, verdicts[Verdict.UNSOLVABLE], undecided, interval)


def _search(rules: Rules, deal: int, max_positions: int) -> SolveResult:
    opening = rules.deal(deal)
    return solve(rules, opening, time_limit=None, max_positions=max_positions, shorten=False)
