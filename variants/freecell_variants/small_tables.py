from freecell import Variant


class TwoCell(Variant):
    """FreeCell with two cells."""

    name = "two-cell"
    title = "Two Cell FreeCell"
    extends = "freecell"
    defaults = {"cells": 2}


class NoCell(Variant):
    """FreeCell with no cells."""

    name = "no-cell"
    title = "No Cell"
    extends = "freecell"
    defaults = {"cells": 0}


class SevenByFour(Variant):
    """FreeCell with seven columns."""

    name = "seven-by-four"
    title = "Seven by Four"
    extends = "freecell"
    defaults = {"columns": 7}


class SevenByFive(Variant):
    """FreeCell with seven columns and five cells."""

    name = "seven-by-five"
    title = "Seven by Five"
    extends = "freecell"
    defaults = {"columns": 7, "cells": 5}
