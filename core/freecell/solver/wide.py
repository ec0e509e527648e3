"""The Python side of the wide kernel, which takes any rules."""

from collections.abc import Sequence

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver._wide_kernel import Searcher
from freecell.solver.encoding import PositionEncoder, Start, Step, encode_rules
from freecell.solver.outcome import Poll
from freecell.solver.plans import Planner
from freecell.solver.table_limits import LimitReached, TableLimits
from freecell.solver.twins import Twins


class WideSearcher:
    """A `searchers.Searcher` that runs the wide kernel."""

    #: The cards, as the kernel numbers them.
    order = DECK

    def __init__(self, rules: RuleTables, autoplay: Autoplay, planner: Planner) -> None:
        encoded = encode_rules(rules, autoplay)
        self._encoder = PositionEncoder(rules)
        self._twins = Twins(encoded)
        self.kernel = Searcher(encoded, planner("wide", encoded))

    def encode(self, position: Position, limits: TableLimits | None = None) -> Start:
        """The position as the kernel takes it. Raises `LimitReached` if `limits` say so."""
        limits = limits or TableLimits()
        start = self._twins.merged(self._encoder.encode(position, limits), limits)
        self.kernel.learn(start.futures, limits.check)
        return start

    def decide(
        self, position: Position, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]:
        limits = TableLimits(max_bytes, poll)
        try:
            start = self.encode(position, limits)
        except LimitReached as reached:
            return reached.status, 0
        return self.kernel.decide(start, max_positions, limits.bytes_left(len(start.futures)), poll)

    def line(self, position: Position) -> list[Step]:
        return self.to_steps(position, self.kernel.steps(self.kernel.winning_moves()))

    def to_steps(self, position: Position, kernel_steps: Sequence[tuple[int, ...]]) -> list[Step]:
        """The kernel's steps from `position`. This kernel names places as a `Step` does."""
        return [(source, count, target) for source, count, target in kernel_steps]

    def from_steps(self, position: Position, steps: Sequence[Step]) -> list[tuple[int, ...]]:
        """The inverse of `to_steps`."""
        return list(steps)
