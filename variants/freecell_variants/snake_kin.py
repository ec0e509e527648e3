from freecell import Variant


class Retinue(Variant):
    """Snake with a king at the bottom of every column."""

    name = "retinue"
    title = "Retinue"
    extends = "snake"
    defaults = {"columns": 8, "cells": 8, "king_first": True}


class CatsTail(Variant):
    """Snake with the aces left in the deck; a run of any length moves."""

    name = "cats-tail"
    title = "Cat's Tail"
    extends = "snake+relaxed"
    defaults = {"cells": 8, "aces_home": False}


class Kings(Variant):
    """Cat's Tail with a king at the bottom of every column."""

    name = "kings"
    title = "Kings"
    extends = "cats-tail"
    defaults = {"columns": 8, "king_first": True}
