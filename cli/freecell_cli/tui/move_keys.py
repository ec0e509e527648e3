"""Reading a move from keys as they arrive, with no Enter unless the keys could mean more."""

from functools import lru_cache
from itertools import product

from freecell import HOME, Game
from freecell_cli.playing.finding import columns_and_cells
from freecell_cli.tui.selection import places_with_choice_of_foundation


class MoveKeys:
    """Every way to type a move on one table: the notation, and 0 as short for column 10."""

    def __init__(self, places: tuple[str, ...], with_choice: frozenset[str], piles: int) -> None:
        """From the places `with_choice`, it matters which of the `piles` a card goes home to."""
        self._sources = {name: name for name in places}
        if "10" in places:
            self._sources["0"] = "10"
        targets = self._sources | {HOME: HOME}

        #: The source and the destination of each move, by its keys.
        self._moves: dict[str, tuple[str, str]] = {}
        for first, second in product(self._sources, targets):
            source = self._sources[first]
            target = targets[second]
            spellings = [f"{first}-{second}"]
            if len(first + second) == 2:
                spellings.append(first + second)
            for keys in spellings:
                self._moves[keys] = source, target
                if target == HOME and source in with_choice:
                    for pile in range(1, piles + 1):
                        self._moves[f"{keys}{pile}"] = source, f"{HOME}{pile}"

    def move(self, keys: str) -> tuple[str, str] | None:
        """The source and the destination, if the keys are a whole move."""
        return self._moves.get(keys)

    def can_continue(self, keys: str) -> bool:
        """Could more keys make these a move? On a wide table, `12` is one and may start one."""
        return any(each.startswith(keys) and each != keys for each in self._moves)

    def fits(self, keys: str) -> bool:
        """Whether the keys are a move, or the start of one."""
        return keys in self._moves or self.can_continue(keys)

    def source(self, keys: str) -> str | None:
        """The place that a move starting with these keys is from, as far as they tell."""
        before_hyphen, hyphen, _ = keys.partition("-")
        return self._sources.get(before_hyphen if hyphen else keys[:1])


def move_keys_of(game: Game) -> MoveKeys:
    """The ways to type a move in a game's current position."""
    places = columns_and_cells(game.position)
    return _move_keys(places, places_with_choice_of_foundation(game), game.rules.foundations)


@lru_cache(4)  # each key asks again, and a large table has thousands of spellings
def _move_keys(places: tuple[str, ...], with_choice: frozenset[str], piles: int) -> MoveKeys:
    return MoveKeys(places, with_choice, piles)
