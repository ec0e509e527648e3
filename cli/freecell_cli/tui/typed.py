"""Reading a move from keys as they arrive, with no Enter unless the keys could mean more."""

from collections.abc import Sequence
from itertools import product

from freecell.engine.position import CELL_NAMES, HOME

#: The keys that can be part of a move.
MOVE_KEYS = frozenset(("-", HOME, *CELL_NAMES, *"0123456789"))


class Spellings:
    """Every way to type a move on one table: the notation, and 0 as short for column 10."""

    def __init__(self, places: Sequence[str]) -> None:
        self._sources = {name: name for name in places} | ({"0": "10"} if "10" in places else {})
        targets = self._sources | {HOME: HOME}
        self._moves = {
            f"{first}{hyphen}{second}": (self._sources[first], targets[second])
            for first, second, hyphen in product(self._sources, targets, ("", "-"))
            if hyphen or len(first + second) == 2
        }

    def move(self, keys: str) -> tuple[str, str] | None:
        return self._moves.get(keys)

    def continues(self, keys: str) -> bool:
        """Could more keys make these a move? On a wide table, `12` is one and may start one."""
        return any(each.startswith(keys) and each != keys for each in self._moves)

    def source(self, keys: str) -> str | None:
        name, hyphen, _ = keys.partition("-")
        return self._sources.get(name if hyphen else keys[:1])
