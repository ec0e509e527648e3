"""Reading a move from keys as they arrive, with no Enter unless the keys could mean more."""

from collections.abc import Sequence
from itertools import product

from freecell.engine.position import CELL_NAMES, HOME

#: The keys that are part of a move on any table. The last two cells' are commands on most.
MOVE_KEYS = frozenset(("-", HOME, *CELL_NAMES[:-2], *"0123456789"))


class Spellings:
    """Every way to type a move on one table: the notation, and 0 as short for column 10."""

    def __init__(self, places: Sequence[str], choosers: Sequence[str], piles: int) -> None:
        """From the places in `choosers` it matters which of the `piles` a card goes home to."""
        self._sources = {name: name for name in places} | ({"0": "10"} if "10" in places else {})
        targets = self._sources | {HOME: HOME}
        self._moves = {
            f"{first}{hyphen}{second}": (self._sources[first], targets[second])
            for first, second, hyphen in product(self._sources, targets, ("", "-"))
            if hyphen or len(first + second) == 2
        }
        for keys, (source, target) in list(self._moves.items()):
            if target == HOME and source in choosers:
                numbers = range(1, piles + 1)
                self._moves |= {f"{keys}{pile}": (source, f"{HOME}{pile}") for pile in numbers}

    def move(self, keys: str) -> tuple[str, str] | None:
        return self._moves.get(keys)

    def continues(self, keys: str) -> bool:
        """Could more keys make these a move? On a wide table, `12` is one and may start one."""
        return any(each.startswith(keys) and each != keys for each in self._moves)

    def source(self, keys: str) -> str | None:
        name, hyphen, _ = keys.partition("-")
        return self._sources.get(name if hyphen else keys[:1])
