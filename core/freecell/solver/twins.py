"""Cards that no rule tells apart, such as 5♣ and 5♠ where foundations heed only the colour.

A search takes them for twins, so positions that differ only in which lies where are one.
"""

from itertools import combinations

from freecell.engine.cards import DECK
from freecell.solver.encoding import EncodedRules, Start

Pair = tuple[int, int]


class Twins:
    def __init__(self, rules: EncodedRules) -> None:
        masks = (*rules.takes, *rules.waits_for, *rules.cells, rules.fills)
        traits = [
            (rules.takes[card], rules.waits_for[card], [mask >> card & 1 for mask in masks])
            for card in range(len(DECK))
        ]
        pairs = combinations(range(len(DECK)), 2)
        self._in_play = frozenset(pair for pair in pairs if traits[pair[0]] == traits[pair[1]])
        #: For each future, those of the pairs that it never tells apart.
        self._at_home: list[frozenset[Pair]] = []

    def merged(self, start: Start) -> Start:
        """The position with each card replaced by the first that is like it."""
        for future in start.futures[len(self._at_home) :]:
            later = (self._at_home[number] for number in set(future.after.values()))
            pairs, goes = self._in_play.intersection(*later), future.after.get
            self._at_home.append(frozenset((a, b) for a, b in pairs if goes(a) == goes(b)))
        first = bytearray(range(256))
        for card, twin in self._in_play.intersection(*(self._at_home[n] for n in start.piles)):
            first[twin] = min(first[twin], card)
        columns = tuple(column.translate(first) for column in start.columns)
        return start._replace(columns=columns, cells=start.cells.translate(first))
