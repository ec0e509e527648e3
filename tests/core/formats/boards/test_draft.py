"""A faulty board is refused with every cause, and is never read as some other position."""

import json

import pytest

from board_support import refusal
from freecell import BoardError, format_board
from support import FIXTURES, board, endgame, rules_of

RULES = rules_of("freecell")
COLUMNS = (FIXTURES / "boards/deal-1/columns.txt").read_text()
ROWS = (FIXTURES / "boards/deal-1/rows-with-title.txt").read_text()
LONG_JSON = json.dumps({"tableau": [["AS"] * 20_000]})
MIDGAME = (FIXTURES / "boards/one-empty-column/fc-solve.txt").read_text()


def faults(text, rules=RULES, **options):
    return refusal(text, rules, **options)


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("6H-twice-6S-missing.txt", ["6H appears twice, on lines 1 and 4", "6S is missing"]),
        ("bad-card-line-3.txt", ["line 3: '9X' is not a card"]),
        ("seven-columns.txt", ["7 columns, but the rules have 8"]),
        ("empty.txt", ["it is empty"]),
    ],
)
def test_each_faulty_sample_is_refused_with_its_name_and_cause(name, causes):
    with pytest.raises(BoardError) as error:
        board(f"refused/{name}", RULES)
    assert all(cause in str(error.value) for cause in causes)
    assert all(name in fault for fault in error.value.faults)


def test_only_cards_beyond_the_last_cell_call_for_more_cells():
    columns = COLUMNS.replace("KD ", "")
    assert "--set cells=5" in faults(f"Freecells: - - - - KD\n{columns}")
    found = faults(f"Freecells: - KD foo bar baz\n{columns}").splitlines()
    assert ["is not a card" in fault for fault in found] == [True] * 3


def test_a_stray_word_among_rows_is_named_and_no_setting_is_offered():
    rows = (FIXTURES / "boards/one-empty-column/rows-with-gaps.txt").read_text()
    found = faults(rows.replace("9C", "9C stuck"))
    assert "line 4: 'stuck' is not a card" in found
    assert "--set" not in found


def test_all_faults_come_together_in_the_order_of_their_lines():
    text = COLUMNS.replace("KC", "KX").replace("7C", "JD").replace("4H", "14H")
    assert faults(text).splitlines() == [
        "board, line 2: 'KX' is not a card; write rank then suit, as in 9H",
        "board, line 5: '14H' is not a card; write rank then suit, as in 9H",
        "board, line 7: JD appears twice, on lines 1 and 7",
        "board: 4H, 7C and KC are missing",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (COLUMNS.replace("AD", "6H"), "AD is missing"),
        (COLUMNS.replace("AD", "AX"), "AD is missing"),
        (COLUMNS.replace("2S ", ""), "2S is missing"),
        (
            COLUMNS.replace("AD ", "") + "and AD lies somewhere else",
            "line 9: 'and AD lies somewhere...'",
        ),
        (" ".join(ROWS.split()[2:]).replace("AD ", ""), "AD is missing"),
        (MIDGAME.split("\n", 2)[2], "KC, KD, KH and KS are missing"),
        (MIDGAME.replace(" S-5", ""), "AS, 2S, 3S, 4S and 5S are missing"),
    ],
)
def test_a_missing_card_is_not_taken_as_home_where_that_is_in_doubt(text, cause):
    assert cause in faults(text)


def test_absent_cards_are_not_taken_as_home_where_the_rules_deal_to_the_cells():
    assert "deal cards to the cells" in faults(COLUMNS.replace("AD ", ""), rules_of("forecell"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MIDGAME.replace("H-5", "H-6"), "6H appears twice, on line 3 and on its foundation"),
        (MIDGAME.replace("H-5", "X-5"), "line 1: 'X-5' is not a foundation"),
        (MIDGAME.replace("H-5", "H-5 H-3"), "hearts is given as 5H and 3H"),
        (MIDGAME.replace("H-5 C-5 D-5 S-5", "5 4 5 5"), "name each foundation's suit"),
        (MIDGAME.replace(" JS", "").replace("KS", "KS JS"), "line 2: it has 5 cards in cells"),
        (MIDGAME.replace(":\n", ""), "7 columns, but the rules have 8"),
        (MIDGAME + ":\n", "9 columns, but the rules have 8"),
        (MIDGAME + MIDGAME, "line 12: the cells are given again"),
        (COLUMNS + COLUMNS, "104 cards"),
        (MIDGAME.replace(":\n", "").replace("KS\n", "KS\n\n") + "\n", "which blank lines"),
        (ROWS.replace("9S ", ""), "line 5: 3C in column 8 has a gap above it"),
        ("1 2 3 4 5 6 7 8 9\n" + ROWS, "line 1: it has 9 columns"),
        ("Dear all, can anyone help?", "holds no cards"),
    ],
)
def test_a_fault_in_the_layout_is_named(text, cause):
    assert cause in faults(text)


def test_a_card_in_a_cell_that_the_rules_lack_is_refused():
    text = format_board(endgame("KS", "- - - KH"), "fc-solve")
    assert "card in cell d, but the rules have 2 cells" in faults(
        text, rules_of("freecell", cells=2)
    )


@pytest.mark.parametrize("damage", [str.strip, lambda line: " ".join(line.split())])
def test_a_screen_that_has_lost_its_spacing_is_refused(damage):
    screen = format_board(endgame("KS / KH QS / KD QH JS"))
    assert "spacing is lost" in faults("\n".join(map(damage, screen.splitlines())))


def test_an_orientation_that_the_form_contradicts_is_refused():
    position = RULES.deal(1)
    assert "--orientation" in faults(format_board(position, "json"), orientation="rows")
    assert "--orientation" in faults(format_board(position), orientation="columns")
    assert "columns or rows" in faults(COLUMNS, orientation="sideways")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"KD"', '"KX"', "line 5: 'KX' is not a card"),
        ('"KD"', "13", "line 3: '13' is not a card"),
        ('"KD",', '"KD"', "line 6: not valid JSON"),
        ('"columns"', '"cells": [], "columns"', "'cells' is given twice"),
        ('"columns"', '"piles of cards"', 'lists its "columns"'),
        ('"C": 0', '"C": 14', "clubs can't be 14"),
        ('"C": 0', '"X": 0', "'X' is not a suit"),
    ],
)
def test_a_fault_in_json_is_named(old, new, cause):
    text = json.dumps(json.loads(format_board(RULES.deal(1), "json")), indent=1)
    assert cause in faults(text.replace(old, new))


def test_a_card_under_an_unknown_key_is_not_taken_as_home():
    data = {"columns": COLUMNS.replace("AD", "").splitlines(), "stock": ["AD"]}
    assert "'stock: AD' is read as a title, but holds AD" in faults(json.dumps(data))


@pytest.mark.parametrize(
    "text",
    ["[" * 5000, '{"a":' * 5000, "JD " * 1000, "x\n" * 3000, "JD 2D\n" * 10**6, LONG_JSON],
    ids=["lists", "objects", "line", "lines", "size", "json"],
)
def test_a_board_past_a_limit_is_refused_with_the_limit(text):
    assert "the limit is" in faults(text)


def test_a_flood_of_faults_is_cut_short():
    listed = faults("".join(f"JD {n}X\n" for n in range(60))).splitlines()
    assert len(listed) == 31
    assert "more faults" in listed[-1]
