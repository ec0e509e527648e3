import json

import pytest

from freecell import Card, Position
from support import FIXTURES, rules_of

LAYOUTS = [
    json.loads(line)
    for name in ("family.jsonl", "classics.jsonl")
    for line in (FIXTURES / name).read_text().splitlines()
]


def parsed(names):
    return [name and Card.parse(name) for name in names]


@pytest.mark.parametrize("row", LAYOUTS, ids=lambda row: f"{row['variant']}-{row['deal']}")
def test_a_deal_is_laid_out_as_the_reference_has_it(row):
    columns, piles = map(parsed, row["columns"]), map(parsed, row["foundation_piles"])
    expected = Position(columns, parsed(row["cells"]), piles)
    assert rules_of(row["variant"]).deal(row["deal"]) == expected
