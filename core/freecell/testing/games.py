"""Playing a variant: seeded random games, and the solver on a few deals."""

from collections import Counter
from random import Random

from freecell.game import Game
from freecell.rules import Rules, board_faults
from freecell.solver import searchers
from freecell.solver.outcome import Verdict
from freecell.solver.solving import solve
from freecell.surveying.intervals import wilson_interval
from freecell.testing.reports import Sample
from freecell.testing.trials import Tick

GAMES = 10
_MOST_MOVES = 50

SAMPLE_DEALS = 100
_FEWEST_DEALS = 10
#: Counts of positions rather than seconds, so that the sample repeats: for one deal, and for all.
_KERNEL_WORK = (50_000, 1_000_000)
_PLAIN_WORK = (2_000, 15_000)


class BrokenGame(Exception):
    """Something that must hold in every game did not."""


def play_random_games(rules: Rules, tick: Tick) -> int:
    """Play `GAMES` seeded games, and give the number of moves. Raises `BrokenGame`."""
    return sum(_play(rules, number, tick) for number in range(1, GAMES + 1))


def _play(rules: Rules, number: int, tick: Tick) -> int:
    tick("playing random games")
    random = Random(number)
    game = Game(rules, number, autoplay="safe")
    while len(game.history) < _MOST_MOVES and (moves := game.legal_moves()):
        # Filling the cells at once would end most games within a few moves.
        weights = [20 if move.target.isdigit() or move.target[0] == "h" else 1 for move in moves]
        before, move = game.position, random.choices(moves, weights)[0]
        game.play(str(move))
        after = game.position
        faults = board_faults(rules, after)
        if not (game.undo() and game.position == before and game.redo() and game.position == after):
            faults.append("undo and redo do not restore the position")
        if faults:
            moves_so_far = " ".join(map(str, game.history))
            raise BrokenGame(f"in deal {number} after {moves_so_far}, {'; '.join(faults)}")
    return len(game.history)


def all_proved_lost(rules: Rules) -> bool:
    """Whether a small search shows each of the sample's deals to be lost."""
    most = _PLAIN_WORK[0]
    deals = map(rules.deal, range(1, SAMPLE_DEALS + 1))
    results = (solve(rules, at, time_limit=None, max_positions=most, shorten=False) for at in deals)
    return all(result.verdict == Verdict.UNSOLVABLE for result in results)


def sample_win_rate(rules: Rules, tick: Tick) -> Sample:
    """Solve deals from 1 up, until there are enough or the work allowed is spent."""
    each, left = _KERNEL_WORK if searchers.HAS_KERNEL else _PLAIN_WORK
    verdicts: Counter[Verdict] = Counter()
    for number in range(1, SAMPLE_DEALS + 1):
        tick(f"solving deal {number}")
        result = solve(
            rules, rules.deal(number), time_limit=None, max_positions=each, shorten=False
        )
        verdicts[result.verdict] += 1
        left -= result.positions
        if left <= 0 and number >= _FEWEST_DEALS:
            break
    solved, undecided = verdicts[Verdict.SOLVED], verdicts[Verdict.UNDECIDED]
    interval = wilson_interval(solved, undecided, verdicts.total())
    return Sample(verdicts.total(), solved, verdicts[Verdict.UNSOLVABLE], undecided, interval)
