"""Easy, medium and hard: how the simulated player fares, beside the variant's own winnable deals.

Nothing that decides a level reads the clock or asks the solver, so it is the same everywhere.
"""

from collections.abc import Mapping
from enum import StrEnum
from threading import Event
from typing import NamedTuple

from freecell.analysis.player import Player
from freecell.engine.deals import random_deal
from freecell.engine.position import Position
from freecell.english import listing
from freecell.errors import ConfigError
from freecell.public import public
from freecell.rules import Rules, check_rules
from freecell.solver.outcome import Verdict
from freecell.solver.solving import Watch, solve

#: How many moves ahead the player looks, and at how many positions before it loses heart.
SIGHT, PATIENCE = 3, 30
#: How many rounds it plays of a position, by decks: more cards make longer games.
ROUNDS = {1: 25, 2: 4, 3: 3}
#: The yardstick rests on the first so many winnable deals among these, played fewer times each.
#: Far fewer would spread them by luck, and leave most deals medium.
SAMPLE_DEALS = range(20_000_001, 20_003_001)
SAMPLE_SIZE, LEAST_SAMPLE = 48, 15
SAMPLE_ROUNDS = {1: 4, 2: 2, 3: 2}
#: To learn whether a deal is winnable the player looks any distance ahead, with this patience.
DOGGED = 300
#: The trouble of a game in which no card goes home. Each position looked at adds one.
_LOST = 5000
#: The solver passes over a deal that takes more positions than this: another will be quicker.
_POSITIONS_A_DEAL = 100_000


@public("freecell")
class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Form(NamedTuple):
    """How the player fared in several games from one position."""

    wins: float
    trouble: int


class Yardstick(NamedTuple):
    """The most trouble that the first and the second third of a variant's winnable deals give."""

    easy: int
    medium: int

    def level(self, form: Form) -> Level:
        if form.trouble <= self.easy:
            return Level.EASY
        return Level.MEDIUM if form.trouble <= self.medium else Level.HARD


#: By the rules' fingerprint.
_yardsticks: dict[str, Yardstick] = {}


class Judge:
    """Gives levels under one set of rules. Not for two threads at once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._players: dict[int, Player] = {}

    def _player(self, position: Position) -> Player:
        tables = self._rules.at(position)
        if tables.base not in self._players:
            self._players[tables.base] = Player(tables)
        return self._players[tables.base]

    def form(self, position: Position, rounds: Mapping[int, int] = ROUNDS) -> Form:
        """A round is three games: with all the cells, three quarters of them, and half.

        A position that forgives the loss of a cell forgives a wasted one too.
        """
        rules, player = self._rules, self._player(position)
        start = player.lay_out(position)
        cards = sum(map(len, position.columns)) + len(position.cells) - position.free_cells
        spare = max(0, len(rules.open_cells) - rules.cards_in_cells)
        reserves = [0, spare // 4, spare // 2] * rounds[rules.decks]
        wins = trouble = 0
        for seed, reserve in enumerate(reserves):
            left = player.play(start, SIGHT, PATIENCE, reserve, seed)
            wins += not left
            trouble += _LOST * left // max(cards, 1) + player.looked
        return Form(wins / len(reserves), trouble // len(reserves))

    def winnable(self, position: Position) -> bool | None:
        """The player's opinion, once it may take back any move. None if it loses heart."""
        player = self._player(position)
        if not player.play(player.lay_out(position), DOGGED, DOGGED, 0, 0):
            return True
        return False if player.stuck else None

    def yardstick(self, stop: Event | None) -> Yardstick | None:
        """None if it is stopped before it is made."""
        if (key := self._rules.fingerprint) not in _yardsticks:
            # Where no deal can be won, a board of one's own is held to an even scale.
            troubles = sorted(self._sample(stop)) or range(_LOST)
            if stop is not None and stop.is_set():
                return None
            thirds = (len(troubles) - 1) // 3, 2 * len(troubles) // 3
            _yardsticks[key] = Yardstick(*(troubles[third] for third in thirds))
        return _yardsticks[key]

    def _sample(self, stop: Event | None) -> list[int]:
        """The trouble that the first winnable deals give."""
        troubles: list[int] = []
        passed_over: list[int] = []
        last_clear = True
        for position in map(self._rules.deal, SAMPLE_DEALS):
            if len(troubles) == SAMPLE_SIZE or (stop is not None and stop.is_set()):
                break
            # A deal in doubt goes with the last clear one, so that a fair share of them count.
            opinion = self.winnable(position)
            last_clear = last_clear if opinion is None else opinion
            if opinion is not False:
                trouble = self.form(position, SAMPLE_ROUNDS).trouble
                (troubles if last_clear else passed_over).append(trouble)
        # Where winnable deals are rare, the likeliest of the rest make up the number.
        return troubles + sorted(passed_over)[: max(0, LEAST_SAMPLE - len(troubles))]


def deal_of_level(
    rules: Rules, level: str, *, time_limit: float | None = 10.0, stop: Event | None = None
) -> int | None:
    """The number of a random deal that the solver has won, and to which `rate` gives that level.

    None if another thread sets `stop`, or if no such deal turns up in `time_limit` seconds.
    """
    check_rules(rules)
    if level not in list(Level):
        raise ConfigError(f"level is {listing(Level)}, not {level!r}")
    judge = Judge(rules)
    yardstick, watch = judge.yardstick(stop), Watch(time_limit, stop)
    while yardstick and not watch(0):
        position = rules.deal(deal := random_deal())
        if judge.winnable(position) is False or yardstick.level(judge.form(position)) != level:
            continue
        result = solve(
            rules,
            position,
            time_limit=time_limit,
            max_positions=_POSITIONS_A_DEAL,
            shorten=False,
            stop=stop,
        )
        if result.verdict == Verdict.SOLVED:
            return deal
    return None
