import json

import pytest

from plugin_support import source, write
from support import COURTLY


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("", "The table has 8 columns of 7 or 6 cards, and 4 cells."),
        ("", "Columns build down in alternating colours."),
        ("", "doubled for each empty column other than the destination."),
        ("--set supermoves=false", "Cards move one at a time."),
        ("-v bakers --set wrap=true", "down in the same suit, and a king may lie on an ace."),
        ("-v relaxed", "A run of any length moves"),
        ("-v relaxed --set longest_run=5", "A run of up to 5 cards moves"),
        ("-v forecell", "A run moves as a unit: up to (free cells + 1) cards."),
        ("-v forecell --set fill_rank=8", "An empty column takes only an eight."),
        ("-v seahaven", "10 columns of 5 cards, and 4 cells, 2 of them dealt a card."),
        ("-v challenge", "No deal changes the place of AC, AD, AH, AS, 2C, 2D, 2H and 2S."),
        ("-v courtly", "Columns build down in any suit but the same."),
        ("-v courtly", "An empty column takes only a jack, a queen or a king."),
        ("-v courtly", "and never more than 3."),
    ],
)
def test_the_rules_are_told_from_the_hooks_answers(cli, options, sentence):
    assert sentence in cli("rules", "--ascii", "--plugin", COURTLY, *options.split()).stdout


def test_rules_that_fit_no_sentence_are_spelt_out(cli, tmp_path):
    body = """
        @hookimpl
        def can_build(self, card, onto): return (str(card), str(onto)) == ("3C", "9H")
        @hookimpl
        def sequence_limit(self, free_cells, empty_columns):
            return 9 - 2 * free_cells if empty_columns < 7 else 1
    """
    text = cli("rules", "--ascii", "-v", "odd", "--plugin", write(tmp_path, source(body))).stdout
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert {"9H takes 3C", "9S takes no card", "3 free cells 3 3 3 3 3 3 3"} <= set(lines)
    assert "safe auto-play sends no card home" in text


def test_each_rule_names_the_plugins_that_answer_it(cli):
    report = json.loads(cli("rules", "-v", "bakers+courtly", "--plugin", COURTLY, "--json").stdout)
    assert {hook: rule["answered_by"] for hook, rule in report["rules"].items()} == {
        "deal": ["table"],
        "can_build": ["courtly"],
        "can_fill_empty_column": ["courtly"],
        "sequence_limit": ["courtly", "freecell"],
    }


def test_each_setting_is_shown_with_its_value_and_what_it_allows(cli):
    text = " ".join(cli("rules", "-v", "relaxed", "--set", "Cells=2").stdout.split())
    assert "cells = 2 Number of cells. (a whole number from 0 to 12)" in text
    assert "relaxed.longest_run = none" in text
