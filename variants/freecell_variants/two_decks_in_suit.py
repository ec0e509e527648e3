from freecell import Variant


class DoubleEightOff(Variant):
    """Eight Off with two decks, and cells that start full."""

    name = "double-eight-off"
    title = "Double Eight Off"
    extends = "kings-only-bakers"
    defaults = {"decks": 2, "columns": 12, "cells": 8, "cards_in_cells": 8}


class DoubleSeahaven(Variant):
    """Seahaven Towers with two decks, and six cards in the middle cells."""

    name = "double-seahaven"
    title = "Double Seahaven Towers"
    extends = "seahaven"
    defaults = {"decks": 2, "columns": 14, "cells": 8, "cards_in_cells": 6}
