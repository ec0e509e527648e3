from freecell import Variant


class TripleFreeCell(Variant):
    """FreeCell with three decks and ten cells."""

    name = "triple-freecell"
    title = "Triple FreeCell"
    extends = "freecell"
    defaults = {"decks": 3, "columns": 13, "cells": 10}


class BigCell(Variant):
    """Three decks and only four cells; a run of any length moves."""

    name = "big-cell"
    title = "Big Cell"
    extends = "relaxed"
    defaults = {"decks": 3, "columns": 13}
