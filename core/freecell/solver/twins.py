"""Cards that no rule tells apart, such as 5♣ and 5♠ where foundations heed only the colour.

A search takes them for twins, so positions that differ only in which lies where are one.
"""

from collections.abc import Hashable, Iterable

from freecell.engine.cards import DECK
from freecell.solver.encoding import EncodedFuture, EncodedRules, Start
from freecell.solver.table_limits import TableLimits

#: For each card, the first card of its group.
Groups = bytes

_CARDS = range(len(DECK))


class Twins:
    """Finds the twins under one set of rules."""

    def __init__(self, rules: EncodedRules) -> None:
        self._in_play = _group_by(_role_in_play(rules, card) for card in _CARDS)
        #: For each future, the cards that neither it nor any other rule ever tells apart.
        self._by_future: list[Groups] = []

    def merged(self, start: Start, limits: TableLimits) -> Start:
        """The position with each card replaced by its first twin. May raise `LimitReached`."""
        for future in start.futures[len(self._by_future) :]:
            limits.check(len(self._by_future))
            self._by_future.append(self._groups_for(future))
        first = _common_groups([self._by_future[pile] for pile in start.piles])
        translation = bytes.maketrans(bytes(_CARDS), first)
        columns = tuple(column.translate(translation) for column in start.columns)
        return start._replace(columns=columns, cells=start.cells.translate(translation))

    def _groups_for(self, future: EncodedFuture) -> Groups:
        now = _group_by(future.after.get(card) for card in _CARDS)
        later = {self._by_future[number] for number in future.after.values()}
        return _common_groups([self._in_play, now, *later])


def _role_in_play(rules: EncodedRules, card: int) -> Hashable:
    """All that the columns, the cells and auto-play make of a card."""
    masks = (*rules.takes, *rules.waits_for, *rules.cells, rules.fills, rules.forced)
    belongs_to = tuple(mask >> card & 1 for mask in masks)
    return rules.takes[card], rules.waits_for[card], belongs_to


def _group_by(keys: Iterable[Hashable]) -> Groups:
    """Group the cards whose keys are equal."""
    first_with: dict[Hashable, int] = {}
    return bytes([first_with.setdefault(key, card) for card, key in enumerate(keys)])


def _common_groups(groupings: list[Groups]) -> Groups:
    """Group the cards that share a group in each of the groupings."""
    return _group_by(zip(*groupings, strict=True))
