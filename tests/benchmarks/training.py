"""The sets of rules that fit_weights.py trains on, named for the traits that they stand for."""

from dataclasses import dataclass, field

import freecell


class Shrinking(freecell.Variant):
    name = "shrinking"
    extends = "freecell"

    @freecell.hookimpl
    def sequence_limit(self, free_cells, empty_columns):
        return max(1, free_cells + 1 - empty_columns)


class SomeChoosyCells(freecell.Variant):
    name = "some-choosy-cells"
    extends = "freecell"

    @freecell.hookimpl
    def can_fill_cell(self, card, cell):
        return cell < 2 or (card.color == freecell.Color.RED) == (cell == 2)


class AnythingGoes(freecell.Variant):
    name = "anything-goes"
    extends = "freecell"

    @freecell.hookimpl
    def can_build(self):
        return True


@dataclass(frozen=True)
class Training:
    variant: str | type
    #: How many narrow searches there are.
    narrow: int
    #: How many complete searches are fitted. The rest are these, changed at random.
    complete: int
    settings: dict = field(default_factory=dict)
    #: Whether the one-deck kernel uses its costly weights outside the shortener.
    costly: bool = False

    def rules(self):
        return freecell.load_rules(self.variant, **self.settings)


TRAINING = {
    "usual": Training("freecell", 4, 1),
    "single cards": Training("freecell", 3, 1, {"supermoves": False}),
    "long runs": Training("relaxed", 3, 1),
    "cramped": Training("freecell", 2, 2, {"cells": 2}),
    "one place": Training("bakers", 0, 3),
    "four places, no cells": Training("custom", 0, 3, {"build": "any-suit", "cells": 0}, True),
    "few fill": Training("forecell", 2, 2),
    "few fill, one place": Training("seahaven", 0, 3),
    "few fill, one place, long runs": Training("penguin", 1, 2),
    "two-way": Training("custom", 0, 2, {"build": "same-suit", "direction": "both"}, True),
    "upward": Training("custom", 0, 2, {"direction": "up", "cells": 6}, True),
    "any place": Training(AnythingGoes, 0, 1, costly=True),
    "unpruned": Training(Shrinking, 2, 1, costly=True),
    "four places, none fill": Training("good-measure", 0, 4, costly=True),
    "twins": Training("two-deck", 3, 1, {"cells": 6}),
    "twins, cramped": Training("freecell", 2, 2, {"decks": 2}),
    "twins, any place": Training(AnythingGoes, 2, 1, {"decks": 2}),
    "twins, long runs": Training("deep", 2, 1),
    "twins, long runs, cramped": Training("repair", 2, 2),
    "twins, twice round": Training("double-freecell", 2, 2),
    "twins, few fill, one place": Training("double-eight-off", 2, 2),
    "twins, none fill, long runs": Training("kings", 3, 2),
    "twins, none fill": Training("retinue", 2, 2),
    "twins, one pile": Training("double-footling", 3, 1, {"cells": 6}),
    "triplets": Training("triple-freecell", 2, 1),
    "triplets, long runs, cramped": Training("big-cell", 2, 2),
    "choosy cells": Training("german", 1, 2),
    "rivals for a place": Training("clink", 1, 2),
    "no building": Training("stalactites", 0, 2),
    "no building, one pile": Training("black-hole", 0, 2),
    "rivals for a place, none fill": Training("scotch-patience", 0, 2),
    "a reserve": Training("king-albert", 0, 2),
    "a choice of cells": Training(SomeChoosyCells, 2, 1),
}
