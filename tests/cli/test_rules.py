import json

import pytest

from plugin_support import source, write
from support import COURTLY


def test_the_rules_are_told_from_the_hooks_answers(cli):
    text = cli("rules", "--plugin", COURTLY, "-v", "courtly").stdout
    assert "Columns build down in any suit but the same." in text
    assert "An empty column takes only a jack, a queen or a king." in text
    assert "and never more than 3." in text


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


HOME = "@hookimpl\ndef can_go_home(self, card, onto, height, pile):\n    return "
OWN_SUIT = "card.suit == 'CDHS'[pile % 4] and "


@pytest.mark.parametrize(
    ("body", "base", "sentences"),
    [
        (
            f"defaults = {{'foundations': 8}}\n{HOME}{OWN_SUIT}"
            "card.rank == (height + 1 if pile < 4 else 13 - height)",
            "freecell",
            [
                "Build each of foundations 1, 2, 3 and 4 up by suit, from ace to king.",
                "Build each of foundations 5, 6, 7 and 8 down by suit, from king to ace.",
                "more places than there are cards, safe auto-play sends no card home.",
            ],
        ),
        (
            f"{HOME}card.rank == [2, 9, 4, 4, 0][height] and (height != 1 or card.color == 'red')",
            "freecell",
            [
                "Each foundation takes, in turn: a two; 9D or 9H; a four (2 times).",
                "no deal can be won",
            ],
        ),
        (
            f"{HOME}card.rank == (5 if onto.suit == 'C' else 2) > onto.rank "
            "if onto else card.rank == 1",
            "freecell",
            [
                "Each foundation takes:\n  first: an ace\n  on AC or 2C: a five\n",
                "on AD, AH or AS: a two",
            ],
        ),
        (
            "@hookimpl\ndef can_build(self, card, onto, base):\n"
            "    return (card.rank - base) % 13 + 1 == (onto.rank - base) % 13",
            "petal",
            ["Columns build down in any suit. The base is the lowest rank"],
        ),
        (
            "@hookimpl\ndef can_fill_empty_column(self, base): return base == 13",
            "petal",
            ["If the base is a king: An empty column takes any card."],
        ),
        (
            "@hookimpl\ndef can_fill_cell(self, card, cell): return cell > 0 or card.rank < 13",
            "freecell",
            [
                "cell a takes any card but a king; cells b, c and d take any card.",
                "counts as free only",
            ],
        ),
        (
            "@hookimpl(wrapper=True)\ndef deal(self, deck):\n"
            "    dealt = yield\n    first, second, *rest = dealt.columns\n"
            "    moved = [first[1:], second + first[:1]] if str(deck[0]) == 'AS' else []\n"
            "    return Position((moved or [first, second]) + rest, dealt.cells)",
            "freecell",
            ["8 columns, whose lengths vary with the deal"],
        ),
    ],
)
def test_a_strangers_rules_are_told(cli, tmp_path, body, base, sentences):
    path = write(tmp_path, source(body, extends=base))
    text = cli("rules", "--ascii", "-v", "odd", "--plugin", path).stdout
    assert [each for each in sentences if each not in text] == [], text


def test_a_line_break_in_a_title_or_a_description_breaks_no_line(cli, tmp_path):
    body = r"title = 'Two\nLines'" + "\n" + r"n: int = Field(1, description='a\nb')"
    options = ("-v", "odd", "--plugin", write(tmp_path, source(body)))
    text = cli("rules", *options).stdout
    assert text.startswith("Two Lines (odd)\n")
    assert "a b (a whole number)" in text
    assert "valid (Two Lines)" in cli("config", "validate", "-", *options, input="n = 2").stdout
    assert cli("solve", 1, "--quick", *options).stdout.startswith("Two Lines, deal 1: ")
    assert cli("deal", 1, *options).stdout.startswith("Two Lines, deal 1\n")


def test_against_says_only_what_differs(cli):
    result = cli("rules", "-v", "bakers", "--set", "cells=5", "--against", "freecell")
    assert result.stdout.splitlines() == [
        "Baker's Game (bakers), against freecell",
        "",
        "cells = 5, not 4",
        "Building",
        "  Here:  Columns build down in the same suit.",
        "  There: Columns build down in alternating colours.",
    ]


def test_against_in_json_and_where_nothing_differs(cli):
    report = json.loads(cli("rules", "-v", "two-cell", "--against", "freecell", "--json").stdout)
    assert report == {"differences": [{"rule": "cells", "ours": 2, "theirs": 4}]}
    same = cli("rules", "--set", "cells=2", "--against", "two-cell")
    assert (same.exit_code, same.stdout) == (0, "No difference from two-cell.\n")


def test_against_an_unknown_game_is_bad_usage(cli):
    result = cli("rules", "--against", "bakrs")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "did you mean 'bakers'" in result.stderr
