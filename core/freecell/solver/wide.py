"""The way to the wide kernel, which takes any rules."""

from collections.abc import Callable, Sequence

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver._wide_kernel import MOST_FUTURES, Searcher
from freecell.solver.encoding import EncodedRules, PositionEncoder, Start, Step, encode_rules
from freecell.solver.outcome import Poll, SearchStatus
from freecell.solver.plans import Kernel, Plan
from freecell.solver.shortening import shortest_steps
from freecell.solver.twins import Twins


class WideSearcher:
    order = DECK

    def __init__(
        self, rules: RuleTables, autoplay: Autoplay, plan: Callable[[Kernel, EncodedRules], Plan]
    ) -> None:
        encoded = encode_rules(rules, autoplay)
        self._encoder = PositionEncoder(rules)
        self._twins = Twins(encoded)
        self.kernel = Searcher(encoded, plan("wide", encoded))

    def encode(self, position: Position) -> Start:
        return self._twins.merged(self._encoder(position))

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        start = self.encode(position)
        if len(start.futures) > MOST_FUTURES:  # only a rule with no pattern at all has so many
            return SearchStatus.MEMORY, 0
        return self.kernel.decide(start, max_positions, max_bytes, poll)

    def line(self, position: Position, work: int, max_bytes: int, poll: Poll) -> list[Step]:
        return self.to_steps(position, shortest_steps(self.kernel, work, max_bytes, poll))

    def to_steps(self, position: Position, kernel_steps: Sequence[tuple[int, ...]]) -> list[Step]:
        return [(source, count, target) for source, count, target in kernel_steps]
