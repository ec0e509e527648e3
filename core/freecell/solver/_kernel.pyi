from array import array
from collections.abc import Sequence

from freecell.solver.encoding import EncodedRules
from freecell.solver.outcome import Poll
from freecell.solver.plans import Plan

class BaseSearcher:
    def __init__(self, rules: EncodedRules, plan: Plan) -> None: ...
    @property
    def work(self) -> int: ...
    def winning_moves(self) -> list[int]: ...
    def shorten(
        self, moves: list[int], kept: int, work: int, max_bytes: int, poll: Poll
    ) -> list[int]: ...
    def steps(self, moves: list[int]) -> list[tuple[int, ...]]: ...

class Searcher(BaseSearcher):
    def set_root(self, under: bytes) -> None: ...
    def decide(
        self, under: bytes, max_positions: int, max_bytes: int, poll: Poll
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
