"""Easy, medium and hard: how the simulated player fares, beside the variant's own winnable deals.

Neither the clock nor the solver has a say in a level, so it is the same everywhere. A limit can
only leave it unknown.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from threading import Event
from typing import NamedTuple

from freecell.analysis.player import Player
from freecell.engine.autoplay import Autoplay
from freecell.engine.deals import random_deal
from freecell.engine.position import Position
from freecell.errors import ConfigError
from freecell.public import public
from freecell.rules import Rules, check_rules
from freecell.solver.outcome import Verdict
from freecell.solver.solving import Solver, Watch
from freecell.wording import listing

#: How many moves the player can take back, and after how many positions with no progress it quits.
SIGHT = 3
PATIENCE = 30
#: Both its sight and its patience when it only has to guess whether a deal is winnable.
THOROUGH = 300
#: How many rounds it plays of a position, by decks: more cards make longer games.
ROUNDS = {1: 25, 2: 4, 3: 3}

#: The scale of levels rests on the first `SAMPLE_SIZE` winnable deals among these.
#: Far fewer would spread them by luck, and leave most deals medium.
SAMPLE_DEALS = range(20_000_001, 20_003_001)
SAMPLE_SIZE = 48
#: Where winnable deals are rare, the likeliest of the rest make up this number.
LEAST_SAMPLE_SIZE = 15
#: How many rounds it plays of each of them, by decks.
SAMPLE_ROUNDS = {1: 4, 2: 2, 3: 2}

#: The trouble of a game in which no card goes home. Each position looked at adds one.
_TROUBLE_OF_ALL_CARDS_LEFT = 5000
#: `deal_of_level` passes over a deal that takes more positions than this: another will be quicker.
_POSITIONS_A_DEAL = 100_000


@public("freecell")
class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Performance(NamedTuple):
    """How the player fared in several games from one position."""

    share_won: float
    #: The average over the games. It grows with the cards left, and a little with the effort.
    trouble: int


class Scale(NamedTuple):
    """The most trouble that the first and the second third of a variant's winnable deals give."""

    easy: int
    medium: int

    def level(self, performance: Performance) -> Level:
        if performance.trouble <= self.easy:
            return Level.EASY
        if performance.trouble <= self.medium:
            return Level.MEDIUM
        return Level.HARD


@dataclass(frozen=True)
class _Sample:
    """What has come of the first few of `SAMPLE_DEALS`."""

    deals_tried: int = 0
    #: The trouble of each deal that counts as winnable, and of each that may be but does not count.
    winnable: tuple[int, ...] = ()
    doubtful: tuple[int, ...] = ()
    #: Whether the player won the last deal that it was sure of.
    won_last: bool = True

    @property
    def complete(self) -> bool:
        return len(self.winnable) == SAMPLE_SIZE or self.deals_tried == len(SAMPLE_DEALS)

    def scale(self) -> Scale:
        missing = max(0, LEAST_SAMPLE_SIZE - len(self.winnable))
        troubles = sorted([*self.winnable, *sorted(self.doubtful)[:missing]])
        if not troubles:  # no deal can be won, so a board of one's own is held to an even scale
            troubles = list(range(_TROUBLE_OF_ALL_CARDS_LEFT))
        count = len(troubles)
        return Scale(easy=troubles[(count - 1) // 3], medium=troubles[2 * count // 3])


#: By the rules' fingerprint. One that a limit cut short is kept too, for the next call to finish.
_samples: dict[str, _Sample] = {}


class Rater:
    """Has the simulated player try positions under one set of rules. Not for two threads at once.

    `scale` and `performance` give None if the `watch` expires first.
    """

    def __init__(self, rules: Rules, watch: Watch) -> None:
        self._rules = rules
        self._watch = watch
        self._players_by_base: dict[int, Player] = {}

    def level(self, position: Position) -> Level | None:
        """The level of a position that is known to be winnable."""
        scale = self.scale()
        performance = self.performance(position)
        if scale is None or performance is None:
            return None
        return scale.level(performance)

    def scale(self) -> Scale | None:
        """The rules' own scale of levels."""
        fingerprint = self._rules.fingerprint
        sample = _samples.get(fingerprint, _Sample())
        while not sample.complete:
            larger = self._with_next_deal(sample)
            if larger is None:
                return None
            sample = _samples[fingerprint] = larger
        return sample.scale()

    def performance(self, position: Position, rounds: int | None = None) -> Performance | None:
        """A round is three games: with all the cells, three quarters of them, and half.

        A position that forgives the loss of a cell forgives a wasted one too.
        """
        rules = self._rules
        player = self._player(position)
        start = player.lay_out(position)
        cards = sum(map(len, position.columns)) + len(position.cells) - position.free_cells
        spare_cells = max(0, len(rules.open_cells) - rules.cards_in_cells)
        games = [0, spare_cells // 4, spare_cells // 2] * (rounds or ROUNDS[rules.decks])
        wins = trouble = 0
        for seed, unused_cells in enumerate(games):
            if self._watch.expired:
                return None
            cards_left = player.play(start, SIGHT, PATIENCE, unused_cells, seed)
            if cards_left == 0:
                wins += 1
            trouble += _TROUBLE_OF_ALL_CARDS_LEFT * cards_left // max(cards, 1)
            trouble += player.positions_seen
        return Performance(wins / len(games), trouble // len(games))

    def _with_next_deal(self, sample: _Sample) -> _Sample | None:
        if self._watch.expired:
            return None
        position = self._rules.deal(SAMPLE_DEALS[sample.deals_tried])
        sample = replace(sample, deals_tried=sample.deals_tried + 1)
        winnable = self._guess_whether_winnable(position)
        if winnable is not None:
            sample = replace(sample, won_last=winnable)
        if winnable is False:
            return sample
        performance = self.performance(position, SAMPLE_ROUNDS[self._rules.decks])
        if performance is None:
            return None
        # A deal in doubt goes with the last sure one, so that a fair share of them count.
        if sample.won_last:
            return replace(sample, winnable=(*sample.winnable, performance.trouble))
        return replace(sample, doubtful=(*sample.doubtful, performance.trouble))

    def _guess_whether_winnable(self, position: Position) -> bool | None:
        """Whether the player wins once it may take back any move. None if it gives up."""
        player = self._player(position)
        cards_left = player.play(player.lay_out(position), THOROUGH, THOROUGH, 0, 0)
        if cards_left == 0:
            return True
        return False if player.stuck else None

    def _player(self, position: Position) -> Player:
        tables = self._rules.at(position)
        if tables.base not in self._players_by_base:
            self._players_by_base[tables.base] = Player(tables)
        return self._players_by_base[tables.base]


def check_level(level: str) -> None:
    """Raise `ConfigError` unless it is the name of a level."""
    if level not in list(Level):
        raise ConfigError(f"level is {listing(Level)}, not {level!r}")


def deal_of_level(
    rules: Rules, level: str, *, time_limit: float | None = 10.0, stop: Event | None = None
) -> int | None:
    """The number of a random deal that the solver has won, and to which `rate` gives that level.

    None if another thread sets `stop`, or if no such deal turns up in `time_limit` seconds.
    """
    check_rules(rules)
    check_level(level)
    watch = Watch(time_limit, stop)
    solver = Solver(rules, Autoplay.OFF, watch)
    rater = Rater(rules, watch)
    while not watch.expired:
        deal = random_deal()
        position = rules.deal(deal)
        result = solver.solve(position, work=0, max_positions=_POSITIONS_A_DEAL)
        if result.verdict == Verdict.SOLVED and rater.level(position) == level:
            return deal
    return None
