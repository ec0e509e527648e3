from array import array
from collections.abc import Sequence

from freecell.solver.encoding import EncodedRules
from freecell.solver.outcome import Poll
from freecell.solver.plans import Plan

class Searcher:
    def __init__(self, tables: EncodedRules, plan: Plan) -> None: ...
    @property
    def work(self) -> int: ...
    def decide(
        self, start: bytes, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]: ...
    def judge(
        self,
        numbers: array[int],
        deck: bytes,
        cards_in_cells: int,
        max_positions: int,
        max_bytes: int,
        poll: Poll,
    ) -> tuple[bytes, Sequence[int]]: ...
    def line(self, work: int, max_bytes: int, poll: Poll) -> list[tuple[int, int]]: ...
