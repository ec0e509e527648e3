"""Every ordinary way of writing a board gives the position that was meant."""

import json
from itertools import pairwise, zip_longest

import pytest

from freecell import BoardError, FreeCellWarning, Position, parse_board
from support import FIXTURES, board, cards, endgame, rules_of

pytestmark = pytest.mark.filterwarnings("error::freecell.FreeCellWarning")

RULES = rules_of("freecell")
BOARDS = FIXTURES / "boards"
DEALS = [json.loads(line) for line in (FIXTURES / "deals.jsonl").read_text().splitlines()]
COLUMNS = DEALS[0]["columns"]
ROWS = [[card for card in row if card] for row in zip_longest(*COLUMNS)]
DECK = [card for row in ROWS for card in row]
DEAL_1 = Position([cards(" ".join(column)) for column in COLUMNS], [None] * 4)

PILES = ["6H 9S 8H 7S", "6D TD", "", "6C QH 7H 9H", "6S QD 7D 9D", "7C QC 8D JH", "8C QS TH JD"]
PILES.append("8S 9C TC TS JC JS")
MIDGAME = endgame("/".join(PILES), "KH KD KC KS")
TOP = "Foundations: H-5 C-5 D-5 S-5\nFreecells: KH KD KC KS\n"
FC_SOLVE_COLUMNS = "".join(f": {pile}\n" for pile in PILES)
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def lines(rows, between=" "):
    return "".join(between.join(row) + "\n" for row in rows)


def grid(piles, form="{:2}", between=" ", gap=""):
    rows = zip_longest(*(pile.split() for pile in piles), fillvalue=gap)
    return "".join(between.join(map(form.format, row)).rstrip(" ") + "\n" for row in rows)


def layout(deal):
    cells = [card or "-" for card in deal["cells"]]
    return Position([cards(" ".join(pile)) for pile in deal["columns"]], cards(" ".join(cells)))


@pytest.mark.parametrize("path", sorted((BOARDS / "deal-1").iterdir()), ids=lambda path: path.name)
def test_each_sample_of_deal_1_is_deal_1(path):
    assert board(path, RULES) == DEAL_1


@pytest.mark.parametrize("name", ["fc-solve.txt", "pysol-export.board", "rows-with-gaps.txt"])
def test_each_sample_with_an_empty_column_is_the_same_position(name):
    assert board(f"one-empty-column/{name}", RULES) == MIDGAME


STYLES = {
    "semicolons": lambda n, row: "; ".join(row) + ";",
    "tabs": lambda n, row: "\t".join(row),
    "spreadsheet": lambda n, row: ",".join(f'"{card}"' for card in row) + ",,",
    "python list": lambda n, row: f"{row},",
    "boxes": lambda n, row: "".join(f"[{card}]" for card in row),
    "one for ace": lambda n, row: " ".join(row).replace("A", "1"),
    "ten, lower case": lambda n, row: " ".join(row).replace("T", "10").lower(),
    "symbol first": lambda n, row: " ".join(card[::-1].translate(SYMBOLS) for card in row),
    "emoji": lambda n, row: " ".join(card.translate(SYMBOLS) + "\ufe0f" for card in row),
    "symbol apart": lambda n, row: "  ".join(" ".join(card.translate(SYMBOLS)) for card in row),
    "run together": lambda n, row: "".join(row),
    "numbered": lambda n, row: f"{n + 1}. {' '.join(row)}",
    "numbered from 0": lambda n, row: f"{n}: {' '.join(row)}",
    "numbered field": lambda n, row: f"{n + 1}\t" + "\t".join(row),
    "colon": lambda n, row: ": " + " ".join(row),
    "bullets": lambda n, row: "- " + " ".join(row),
    "quoted mail": lambda n, row: "> " + " ".join(row),
    "indented": lambda n, row: "    " + " ".join(row),
    "uneven spaces": lambda n, row: " " * (n % 3) + " ".join(row).replace(" ", "    ", n % 4),
    "no-break spaces": lambda n, row: "\xa0".join(row),
    "comments": lambda n, row: f"// line {n}\n{' '.join(row)}  # AS is somewhere",
    "double spaced": lambda n, row: " ".join(row) + "\n",
}


@pytest.mark.parametrize("rows", [COLUMNS, ROWS], ids=["columns", "rows"])
@pytest.mark.parametrize("style", STYLES)
def test_the_style_of_a_line_does_not_change_the_deal(style, rows):
    text = "\n".join(STYLES[style](n, row) for n, row in enumerate(rows))
    assert parse_board(text, RULES) == DEAL_1


@pytest.mark.parametrize("rows", [COLUMNS, ROWS], ids=["columns", "rows"])
@pytest.mark.parametrize(
    "title",
    ["FreeCell", "Freecell: deal 1", "617", "MS 1", "As dealt", "=== Game #1 ===", "Tableau:"],
)
def test_a_title_and_the_blank_lines_around_the_cards_are_not_columns(title, rows):
    assert parse_board(f"{title}\n\n{lines(rows)}\n\n", RULES) == DEAL_1


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", "\u2028"])
def test_any_line_end_keeps_a_blank_line_as_one_empty_column(end):
    assert parse_board((TOP + "\n".join(PILES)).replace("\n", end), RULES) == MIDGAME


@pytest.mark.parametrize(
    "text",
    [
        " / ".join(map(" ".join, COLUMNS)),
        "; ".join(map(",".join, COLUMNS)),
        "  ".join(map(" ".join, COLUMNS)),
        " | ".join(map(" ".join, ROWS)),
        repr(COLUMNS),
        json.dumps(COLUMNS, indent=2),
        json.dumps(DECK),
        "Deal 1: " + ", ".join(DECK),
        " ".join(f"{card.replace('T', '10'):>3}" for card in DECK),
        "".join(f"Column {n}:\n{' '.join(pile)}\n\n" for n, pile in enumerate(COLUMNS, 1)),
        "8,7,6,5,4,3,2,1\n" + grid(map(" ".join, COLUMNS[::-1]), "{}", ","),
    ],
)
def test_groups_and_headings_are_honoured_before_dealing_order(text):
    assert parse_board(text, RULES) == DEAL_1


@pytest.mark.parametrize("variant", ["forecell", "eight-off", "seahaven"])
def test_a_line_in_dealing_order_fills_the_cells_as_the_variant_deals(variant):
    deal = next(each for each in DEALS if (each["variant"], each["deal"]) == (variant, 1))
    assert parse_board(" ".join(DECK), rules_of(variant)) == layout(deal)


def test_a_line_in_dealing_order_is_not_sorted_by_a_variant_that_sorts_its_deck():
    with pytest.warns(FreeCellWarning, match="as written"):
        assert parse_board(" ".join(DECK), rules_of("challenge")) == DEAL_1


@pytest.mark.parametrize("text", ["\n".join(DECK), lines([DECK[:27], DECK[27:]])])
def test_a_deck_on_several_lines_is_read_in_dealing_order_with_a_warning(text):
    with pytest.warns(FreeCellWarning, match="dealing order"):
        assert parse_board(text, RULES) == DEAL_1


@pytest.mark.parametrize(
    "tableau",
    [
        grid(PILES, "{:>4}", ""),
        grid([pile.replace("T", "10") for pile in PILES], "{:<3}"),
        grid([pile.replace("T", "10") for pile in PILES], "{:>3}"),
        grid([pile.replace("T", "10") for pile in PILES]),
        grid(PILES, "{}", "\t"),
        grid(PILES, "{}", ","),
        grid(PILES, "{}", " ", gap="--"),
        grid(PILES, "[{:2}]", ""),
        "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |\n" + "|---" * 8 + "|\n" + grid(PILES, "| {} ", ""),
        "".join(f"{n}: {row}\n" for n, row in enumerate(grid(PILES).splitlines(), 1)),
        "\n".join(pile or "(empty)" for pile in PILES),
        "\n".join(str(pile.split()) for pile in PILES),
        "\n".join(f"Column {n}: {pile}" for n, pile in reversed(list(enumerate(PILES, 1)))),
    ],
)
def test_gaps_and_empty_columns_keep_their_places(tableau):
    assert parse_board(TOP + tableau, RULES) == MIDGAME


def test_a_gap_makes_rows_of_lines_that_are_as_long_as_a_fresh_deals_columns():
    piles = [" ".join(row) for row in ROWS]
    piles.insert(2, "")
    assert parse_board(grid(piles), RULES) == endgame("/".join(piles))


@pytest.mark.parametrize("empty", [0, 7])
def test_a_blank_first_or_last_line_of_a_pysol_board_is_an_empty_column(empty):
    piles = [pile for pile in PILES if pile]
    piles.insert(empty, "")
    text = "Founds: H-5 C-5 D-5 S-5\nFC: KH KD KC KS\n" + "".join(f"{pile}\n" for pile in piles)
    assert parse_board(text, RULES) == endgame("/".join(piles), "KH KD KC KS")


@pytest.mark.parametrize("empty", [0, 7])
def test_rows_with_an_empty_column_at_the_edge_say_which_was_inferred(empty):
    piles = [pile for pile in PILES if pile]
    piles.insert(empty, "")
    with pytest.warns(FreeCellWarning, match=f"column {empty + 1} is empty"):
        assert parse_board(TOP + grid(piles), RULES) == endgame("/".join(piles), "KH KD KC KS")


@pytest.mark.parametrize(
    "foundations",
    [
        "Home: 5H 5C 5D 5S",
        "foundations: ♥5, ♣5, ♦5, ♠5",
        "Foundations: hearts 5, clubs 5, diamonds 5, spades 5",
        "Foundations,H=5,C=5,D=5,S=5",
        "Foundations: 5 5 5 5",
    ],
)
def test_foundations_may_be_written_in_any_usual_way_and_below_the_columns(foundations):
    text = f"{FC_SOLVE_COLUMNS}Free cells: KH, KD, KC, KS\n{foundations}"
    assert parse_board(text, RULES) == MIDGAME


@pytest.mark.parametrize(
    "cells",
    ["FC: - KH - KS", "Freecells:      KH      KS", "Cells: ,,KH,,KS", "Cells: [] KH [] KS"],
)
def test_an_empty_cell_keeps_its_place(cells):
    text = f"Foundations: H-Q C-K D-K S-Q\n{cells}\n" + ":\n" * 8
    assert parse_board(text, RULES) == endgame("", "- KH - KS")


@pytest.mark.parametrize("columns", [FC_SOLVE_COLUMNS, "\n".join(PILES)])
def test_absent_low_cards_are_taken_as_home_with_a_warning(columns):
    with pytest.warns(FreeCellWarning, match="inferred C-5 D-5 H-5 S-5"):
        assert parse_board(f"FC: KH KD KC KS\n{columns}", RULES) == MIDGAME


def test_solvitaires_json_lists_every_card_of_the_foundations():
    home = [rank + suit for suit in "CHSD" for rank in "A2345"]
    piles = [pile.replace("T", "10").split() for pile in PILES]
    data = {"tableau piles": piles, "cells": ["KH", "KD", "KC", "KS"], "foundations": home}
    assert parse_board(json.dumps(data), RULES) == MIDGAME


def test_solvitaires_printed_state_is_read_by_its_headings():
    text = (
        "--- Foundations ---------\n5C\t5H\t5S\t5D\t\n"
        "--- Cells ---------------\nKH\tKD\tKC\tKS\t\n"
        "--- Tableau Piles -------\n" + grid(PILES, "{}\t", "").replace("\t\t", "\t[]\t", 1)
    )
    assert parse_board(text + "=" * 35, RULES) == MIDGAME


def test_json_may_be_fenced_under_a_title_or_written_as_python_prints_it():
    data = {"columns": COLUMNS, "cells": [None] * 4}
    assert parse_board(f"My game:\n```json\n{json.dumps(data)}\n```\n", RULES) == DEAL_1
    assert parse_board(repr(data), RULES) == DEAL_1


class TestBoardThatFitsBothWays:
    LINES = [DECK[start:stop] for start, stop in pairwise((0, 8, 16, 24, 32, 38, 44, 48, 52))]

    def test_it_is_refused_with_the_flag_to_give(self):
        with pytest.raises(BoardError, match="--orientation columns or --orientation rows"):
            parse_board(lines(self.LINES), RULES)

    def test_the_orientation_decides(self):
        by_columns = parse_board(lines(self.LINES), RULES, orientation="columns")
        by_rows = parse_board(lines(self.LINES), RULES, orientation="rows")
        assert list(by_columns.columns[0]) == cards("JD 2D 9H JC 5D 7H 7C 5H")
        assert list(by_rows.columns[0]) == cards("JD KD 2S 4C 3S JH 6C 6S")

    def test_column_numbers_or_colons_decide_too(self):
        numbered = parse_board(lines(["12345678", *self.LINES], "\t"), RULES)
        marked = parse_board(lines([":", *line] for line in self.LINES), RULES)
        assert list(numbered.columns[7]) == cards("5H 3H 3C 7S")
        assert list(marked.columns[7]) == cards("6S 9C 2H 6H")
