"""Where a board can be taken in several ways, the one valid reading is taken, or none is."""

import json
from itertools import zip_longest

import pytest

from board_support import lines, refusal, rows, typed_top, words
from freecell import BoardError, FreeCellWarning, Position, board_data, parse_board, read_board
from support import FIXTURES, endgame, rules_of

pytestmark = pytest.mark.filterwarnings("error::freecell.FreeCellWarning")

RULES = rules_of("freecell")
FAULTS = FIXTURES / "faults"


def written(position, way, label=""):
    piles = position.columns if way == "columns" else zip_longest(*position.columns)
    texts = (" ".join(str(card) for card in pile if card) for pile in piles)
    return "".join(f"{label.format(n)}{text}\n" for n, text in enumerate(texts, 1))


def faults(text, rules=RULES):
    with pytest.raises(BoardError) as error:
        parse_board(text, rules)
    return error.value.faults


@pytest.mark.parametrize(
    ("name", "deal"),
    [
        ("colon-lines", 301),
        ("cascade-labels", 1414),
        ("no-break-spaces", 5309),
        ("f-o-c-piles", 2203),
    ],
)
def test_each_sample_is_its_deal(name, deal):
    assert read_board(FAULTS / f"{name}-{deal}.txt", RULES) == RULES.deal(deal)


@pytest.mark.parametrize("way", ["columns", "rows"])
@pytest.mark.parametrize("label", [": ", "{}: ", "Row {}: ", "Reihe {}: ", "T{}: ", "line: "])
@pytest.mark.parametrize("top", ["", "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n"])
def test_a_fresh_deal_beats_what_a_label_or_a_blank_line_suggests(way, label, top):
    deal = RULES.deal(301)
    assert parse_board(f"{top}{written(deal, way, label)}\n", RULES) == deal


@pytest.mark.parametrize("way", ["columns", "rows"])
@pytest.mark.parametrize("end", ["", "\n\n"])
@pytest.mark.parametrize(("dealt", "played"), [(6, 8), (7, 8), (9, 8), (10, 8), (8, 7), (8, 10)])
def test_a_fresh_deal_for_another_table_is_refused_with_its_setting(way, end, dealt, played):
    text = written(rules_of(columns=dealt).deal(61), way) + end
    (fault,) = faults(text, rules_of(columns=played))
    assert f"--set columns={dealt}" in fault
    assert "--orientation rows" not in fault


def test_a_deal_that_fits_two_other_tables_names_both():
    (fault,) = faults(written(rules_of(columns=13).deal(1), "rows"))
    assert "--set columns=4 or --set columns=13" in fault


def test_the_orientation_makes_a_game_under_way_of_another_tables_deal():
    text = written(rules_of(columns=7).deal(61), "rows")
    position = parse_board(text, RULES, orientation="columns")
    assert list(map(len, position.columns)) == [7] * 7 + [3]


def test_a_board_of_another_number_of_decks_gets_one_fault_with_the_setting():
    two_deck = rules_of("two-deck")
    (fault,) = faults(written(two_deck.deal(1), "columns"))
    assert "--set decks=2" in fault
    (fault,) = faults(written(RULES.deal(1), "columns"), two_deck)
    assert "--set decks=1" in fault


@pytest.mark.parametrize("variant", ["seahaven", "forecell", "eight-off"])
@pytest.mark.parametrize("form", ["{columns}{cells}", "{cells}\n{columns}"])
def test_a_line_too_many_is_the_cells_where_the_rules_deal_just_so(variant, form):
    deal = rules_of(variant).deal(88)
    cells = " ".join(str(card) for card in deal.cells if card)
    text = form.format(columns=written(deal, "columns"), cells=cells)
    with pytest.warns(FreeCellWarning, match=f"inferred that '{cells}' is the cells"):
        assert parse_board(text, rules_of(variant)) == deal


@pytest.mark.parametrize("between", ["\t", " ", "      "])
@pytest.mark.parametrize("heading", ["--- Tableau Piles", "Tableau"])
def test_a_single_row_keeps_each_card_in_its_column(between, heading):
    text = (FAULTS / "solvitaire-late-714.txt").read_text()
    text = text.replace("\t", between).replace("--- Tableau Piles", heading)
    assert parse_board(text, RULES) == endgame("KH / QS / / KS / / / / KC")


def test_a_card_under_an_unknown_label_is_not_guessed_at():
    text = (FAULTS / "f-o-c-piles-2203.txt").read_text("utf-8")
    text = text.replace("F1:", "F1: A♠").replace(", A♠", "")
    assert "line 1: 'A♠' is read as a title" in faults(text)[0]
    assert "after 'Freecells:' or 'Foundations:'" in faults(text)[0]


@pytest.mark.parametrize(
    "path",
    [
        FAULTS / "out-and-temp-419.txt",
        FAULTS / "longest-run-4112.txt",
        *(FIXTURES / "solutions").glob("fc-solve-[sv]*"),
        *(FIXTURES / "configs").glob("clean.*"),
        FIXTURES / "surveys" / "format-1.csv",
        FIXTURES / "courtly.py",
    ],
    ids=lambda path: path.name,
)
def test_a_file_of_another_kind_gets_one_fault_that_says_so(path):
    (fault,) = faults(path.read_text("utf-8"))
    assert "not a board" in fault


def test_a_stray_label_among_plain_lines_is_a_fault_in_the_number_of_columns():
    columns = written(RULES.deal(1), "columns").splitlines()
    columns[3] = f"cascade: {columns[3]}"
    assert "4 columns, but the rules have 8" in faults(lines(columns))[-1]


LOOKALIKES = [
    json.loads(line) for line in (FIXTURES / "boards/lookalikes.jsonl").read_text().splitlines()
]
ALIGNED_ROWS = "eight-aligned-rows-4911.txt"


@pytest.mark.parametrize("case", LOOKALIKES, ids=lambda case: case["file"])
def test_each_board_that_looks_like_another_is_its_own_position(case):
    text = (FIXTURES / "boards/lookalikes" / case["file"]).read_text()
    rules = rules_of(case["variant"])
    if case["file"] == ALIGNED_ROWS:
        advice = refusal(text, rules)
        assert "the columns' numbers above them" in advice
        assert "--orientation rows" not in advice
        text = text.replace("KH", "1  2  3  4  5  6  7  8\nKH")
    data = board_data(parse_board(text, rules))
    for key in ("columns", "cells", "foundation_piles"):
        assert data[key] == case[key]


def test_two_valid_readings_are_both_named_with_the_option_that_chooses():
    position = endgame("KS QS JS TS 9S 8S 7S 6S / KH QH / KD / KC")
    text = typed_top(position) + rows(position, width=3)
    assert refusal(text, RULES) == (
        "board: it is ambiguous: read as columns, column 1 is KS KH KD KC; "
        "read as rows, column 1 is KS QS JS TS 9S 8S 7S 6S; "
        "say which with --orientation columns or --orientation rows"
    )
    with pytest.warns(FreeCellWarning, match="columns 5, 6, 7 and 8 are empty"):
        assert parse_board(text, RULES, orientation="rows") == position


def test_a_deal_that_has_lost_a_few_cards_is_not_taken_for_rows():
    columns = written(RULES.deal(1), "columns").replace(" TC", "").replace(" 8C", "")
    position = parse_board(f"Cells: TC 8C\n{columns}", RULES)
    assert list(map(len, position.columns)) == [7, 7, 7, 7, 6, 6, 5, 5]


def test_the_mark_of_an_empty_column_is_no_part_of_a_grid():
    position = endgame("KS QS / KH QH / KD QD / KC QC / JS TS / JH TH / JD TD")
    boxes = "".join(f"[{one}][{other}]\n" for one, other in position.columns[:7])
    assert parse_board(f"{typed_top(position)}{boxes}-\n", RULES) == position


def test_rows_that_may_have_lost_their_gaps_are_refused():
    position = endgame("KS / KH / KD / KC QC JC TC 9C 8C 7C 6C 5C / QS / QH / QD / JS")
    text = typed_top(position) + written(position, "rows")
    assert "can't tell which columns these cards are in" in refusal(text, RULES)


def test_an_indent_that_the_labels_share_is_not_an_empty_column():
    position = endgame("KS QS / KH / KD QD / KC / JS / QH / QC")
    text = "".join(f"    {line}\n" for line in (typed_top(position) + rows(position)).splitlines())
    with pytest.warns(FreeCellWarning, match="column 8 is empty"):
        assert parse_board(text, RULES) == position


@pytest.mark.parametrize("variant", ["somerset", "king-albert"])
def test_a_deals_rows_skip_the_columns_that_the_deal_skips(variant):
    deal = rules_of(variant).deal(1)
    assert parse_board(typed_top(deal) + written(deal, "rows"), rules_of(variant)) == deal


@pytest.mark.parametrize("form", ["FC: - - - -\n\n{}", "FC: - - - -\n{}\n"])
def test_a_deals_rows_under_pysolfcs_labels_are_not_an_export(form):
    assert parse_board(form.format(written(RULES.deal(1), "rows")), RULES) == RULES.deal(1)


def test_rows_that_line_up_in_several_ways_are_read_once_their_gaps_are_marked():
    position = endgame("KS QS / / KH QH / / KD QD / / KC QC")
    assert "put - in each gap" in refusal(typed_top(position) + rows(position), RULES)
    assert parse_board(typed_top(position) + rows(position, gap="-"), RULES) == position


@pytest.mark.parametrize("way", ["columns", "rows"])
def test_blank_lines_that_may_be_double_spacing_are_not_taken_for_empty_columns(way):
    position = endgame("KS QS JS TS / KH QH JH / KD QD / KC")
    text = typed_top(position) + written(position, way).replace("\n", "\n\n")
    assert "which blank lines are empty columns" in refusal(text, RULES)


def test_pysolfcs_export_may_have_every_other_column_empty():
    text = "Founds: C-Q D-Q H-Q S-Q\nFC: - - - -\nKS\n\nKH\n\nKD\n\nKC\n\n"
    assert parse_board(text, RULES) == endgame("KS / / KH / / KD / / KC")


@pytest.mark.parametrize("indent", [4, 8])
def test_an_indent_that_could_be_a_margin_or_empty_columns_is_refused(indent):
    position = endgame("KS QS / KH / KD QD / KC")
    table = lines(" " * indent + row for row in rows(position, "  ").splitlines())
    assert "column 1 is KS QS; read as rows, column 1 is empty" in refusal(
        typed_top(position) + table, RULES
    )


def test_a_deals_shape_does_not_rule_out_rows_that_play_could_reach():
    # Read as rows, each card that lies higher than its column was dealt is built on the one below.
    ends = ["KS QH", "KC QD", "KH QS", "KD QC", "JS TH 9S", "JC TD 9C"]
    built = endgame("/".join(ends)).columns[:6]
    rest = [card for card in RULES.deal(1).cards() if not any(card in end for end in built)]
    columns = [[rest.pop() for _ in range(8 - len(end))] + list(end) for end in built]
    position = Position([*columns, rest, []], [None] * 4)
    text = rows(position, "  ")
    assert [len(line.split()) for line in text.splitlines()] == [7] * 4 + [6] * 4
    assert "--orientation columns or --orientation rows" in refusal(text, RULES)


def test_the_rows_of_a_game_just_begun_may_also_have_lost_their_gaps():
    first, *others = RULES.deal(1).columns
    position = Position([first[:-1], *others], [first[-1], None, None, None])
    text = f"Cells: {words(position.cells)}\n{written(position, 'rows')}"
    assert "can't tell which columns these cards are in" in refusal(text, RULES)


def test_lines_that_are_called_rows_are_rows_where_they_would_fit_both_ways():
    deal = rules_of("repair").deal(1)
    text = typed_top(deal) + written(deal, "rows", "Row {}: ")
    assert parse_board(text, rules_of("repair")) == deal
