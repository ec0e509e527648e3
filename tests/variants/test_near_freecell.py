import itertools
import warnings

import pytest

import freecell
from freecell import Card, ConfigError, Registry
from freecell.testing import check_variant
from support import NEAR_FREECELL, ROOT, cards, rules_of

REGISTRY = Registry()


@pytest.mark.parametrize("name", ["freecell", "bakers", "relaxed", "raglan"])
def test_a_shipped_variant_passes_the_check_without_a_warning(name):
    report = check_variant(name, sample=False)
    assert (report.findings, report.games) == ((), 10)


@pytest.mark.parametrize("name", sorted(set(NEAR_FREECELL) - {"freecell"}))
def test_a_variant_that_builds_on_another_fits_in_25_lines(name):
    path = ROOT / "variants" / "freecell_variants" / f"{name.replace('-', '_')}.py"
    assert len(path.read_text().splitlines()) <= 25


@pytest.mark.parametrize(
    ("name", "nine_takes", "fills", "limit"),
    [
        ("freecell", "8C 8S", True, 12),
        ("bakers", "8H", True, 12),
        ("relaxed", "8C 8S", True, freecell.UNLIMITED),
        ("forecell", "8C 8S", False, 3),
        ("eight-off", "8H", False, 3),
        ("seahaven", "8H", False, 3),
        ("challenge", "8C 8S", True, 12),
    ],
)
def test_each_variant_has_its_published_rules(name, nine_takes, fills, limit):
    rules = rules_of(name)
    assert rules.takes(Card.parse("9H")) == set(cards(nine_takes))
    assert not rules.takes(Card.parse("AH"))
    assert rules.can_fill_empty_column(Card.parse("KH"))
    assert rules.can_fill_empty_column(Card.parse("QH")) == fills
    assert rules.sequence_limit(free_cells=2, empty_columns=2) == limit


def test_challenge_buries_the_twos_and_aces_and_deals_the_rest_in_order():
    rows = itertools.zip_longest(*rules_of("challenge").deal(1).columns)
    first, second, third, *_ = map(list, rows)
    assert first == cards("2C 2S 2H 2D AC AS AH AD")
    assert second == cards("JD 9H JC 5D 7H 7C 5H KD")
    assert third == cards("KC 9S 5S QC KH 3H KS 9D")


def test_challenge_refuses_a_table_too_narrow_for_it():
    with pytest.raises(ConfigError, match=r"columns = 7.*at least 8 columns"):
        rules_of("challenge", columns=7)


#: For each setting, a value that no variant has by default, and how it shows in the rules.
EFFECTS = {
    "columns": (9, lambda rules: len(rules.deal(1).columns) == 9),
    "cells": (5, lambda rules: len(rules.deal(1).cells) == 5),
    "cards_in_cells": (3, lambda rules: len([*filter(None, rules.deal(1).cells)]) == 3),
    "supermoves": (False, lambda rules: rules.sequence_limit(4, 1) == 1),
    "wrap": (True, lambda rules: rules.can_build(*cards("KS AS"))),
    "longest_run": (2, lambda rules: {rules.sequence_limit(n, 0) for n in (0, 4)} == {2}),
    "fill_rank": ("Q", lambda rules: [*map(rules.can_fill_empty_column, cards("QS KS"))] == [1, 0]),
}
OWNERS = {"wrap": "bakers", "longest_run": "relaxed", "fill_rank": "forecell"}
#: The variants that have settings or deal for themselves, each above and below each other.
PAIRS = list(itertools.permutations(["bakers", "relaxed", "challenge", "seahaven"], 2))


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_no_stack_of_shipped_variants_ignores_a_setting(pair):
    def load(keys):
        with warnings.catch_warnings(action="ignore"):
            return REGISTRY.load("+".join(pair), settings={key: EFFECTS[key][0] for key in keys})

    single_cards = load(["supermoves"])
    assert EFFECTS["supermoves"][1](single_cards)
    keys = [key for key in EFFECTS if OWNERS.get(key, "freecell") in single_cards.layers]
    keys.remove("supermoves")
    rules = load(keys)
    assert [key for key in keys if not EFFECTS[key][1](rules)] == []
