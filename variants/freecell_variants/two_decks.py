from freecell import Variant


class TwoDeck(Variant):
    """FreeCell with two decks and eight foundations."""

    name = "two-deck"
    title = "Two-Deck FreeCell"
    extends = "freecell"
    defaults = {"decks": 2, "columns": 10, "cells": 8}


class Deep(Variant):
    """Two decks in eight long columns; a run of any length moves."""

    name = "deep"
    title = "Deep"
    extends = "relaxed"
    defaults = {"decks": 2, "cells": 8}


class Repair(Variant):
    """Two decks, and four cells that start full; a run of any length moves."""

    name = "repair"
    title = "Repair"
    extends = "relaxed"
    defaults = {"decks": 2, "columns": 10, "cards_in_cells": 4}
