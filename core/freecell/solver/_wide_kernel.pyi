from freecell.solver._kernel import BaseSearcher
from freecell.solver.encoding import Start
from freecell.solver.outcome import Poll

MOST_FUTURES: int

class Searcher(BaseSearcher):
    def decide(
        self, start: Start, max_positions: int, max_bytes: int, poll: Poll
    ) -> tuple[int, int]: ...
