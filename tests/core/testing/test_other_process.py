import pytest

from faulty_plugins import brief_checks as brief_checks
from freecell.testing import check_variant
from plugin_support import write

PLUGIN = """
import random
from freecell import Position, Variant, deal_in_rows, hookimpl

DRAWN_AT_IMPORT = random.random()

class Odd(Variant):
    name = "odd"
    extends = "freecell"

    @hookimpl
    def deal(self, deck, columns, cells):
        cards = random.Random(f"{{deck}}{{{salt}}}").sample(deck, len(deck))
        return Position(deal_in_rows(cards, columns), [None] * cells)
"""


@pytest.mark.parametrize(("salt", "faults"), [("DRAWN_AT_IMPORT", 1), ("1", 0)])
def test_a_deal_fails_just_if_it_differs_from_one_process_to_the_next(tmp_path, salt, faults):
    path = write(tmp_path, PLUGIN.format(salt=salt))
    findings = check_variant("odd", plugins=[path], sample=False).findings
    assert ["from one run to the next" in each.problem for each in findings] == [True] * faults
