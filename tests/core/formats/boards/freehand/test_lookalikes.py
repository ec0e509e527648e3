"""Text that looks like one form of board and is another is read rightly, or refused."""

import json
import pprint
from itertools import zip_longest

import pytest

from board_support import refusal
from freecell import FreeCellWarning, parse_board
from support import endgame, rules_of

pytestmark = pytest.mark.filterwarnings("error::freecell.FreeCellWarning")

RULES = rules_of("freecell")
DEAL = RULES.deal(1)
ENDING = endgame("/ KD // KH /// KS QS /")
HOME = "Foundations: C-K D-Q H-Q S-J\n"
NO_COLUMNS = ":\n" * 8


def columns(position):
    return [[str(card) for card in column] for column in position.columns]


def rows(position, between=" ", gap="--", form="{}"):
    table = zip_longest(*columns(position), fillvalue=gap)
    return "".join(form.format(between.join(row), n) + "\n" for n, row in enumerate(table, 1))


def faults(text, rules=RULES, **options):
    return refusal(text, rules, **options)


@pytest.mark.parametrize("variant", ["forecell", "eight-off", "seahaven"])
@pytest.mark.parametrize(
    "form",
    [
        "{cards}\n{rows}",
        "{cards}\n\n{rows}",
        "{cells}\n\n{rows}",
        "{cells} | -- -- -- --\n\n{rows}",
        "{rows}\n{cards}",
        "{rows}{cards}",
    ],
)
def test_cells_without_a_label_are_refused_and_read_once_they_have_one(variant, form):
    rules = rules_of(variant)
    deal = rules.deal(1)
    cells = " ".join(str(card or "--") for card in deal.cells)
    text = form.format(cells=cells, cards=cells.replace("--", "").strip(), rows=rows(deal))
    assert "label the cells line 'Freecells:'" in faults(text, rules)
    assert parse_board(f"Freecells: {cells}\n\n{rows(deal)}", rules) == deal


@pytest.mark.parametrize("top", ["KC -- -- -- | QC QD QH JS", "KC -- -- --    QC QD QH JS"])
def test_cells_beside_foundations_are_not_a_row(top):
    assert "line 1: 'KC -- " in faults(f"{top}\n{rows(ENDING)}")


def test_a_short_first_column_over_full_lines_is_read_when_the_orientation_says_so():
    table = rows(rules_of("forecell").deal(1))
    text = f"6S 9C 2H 6H\n\n{table}"
    assert "--orientation columns" in faults(text)
    read = parse_board(text, RULES, orientation="columns")
    assert list(map(len, read.columns)) == [4, 0, 8, 8, 8, 8, 8, 8]


@pytest.mark.parametrize("line", ["KD -- KH", "-- KD KH", "KD KH -- --"])
def test_a_gap_is_never_dropped_from_a_column(line):
    text = HOME + f"{line}\nKS QS\n" + ":\n" * 6
    assert "line 2: a column cannot have a gap" in faults(text, orientation="columns")


@pytest.mark.parametrize("within", [" - ", " -> "])
def test_a_mark_between_all_the_cards_of_a_column_is_not_a_gap(within):
    assert parse_board("\n".join(map(within.join, columns(DEAL))), RULES) == DEAL


@pytest.mark.parametrize(
    ("between", "within"),
    [(" ", ""), (" ", "-"), (" ", ","), (" - ", " "), (". ", " "), (" + ", " "), ("\\", " ")],
)
def test_any_second_kind_of_separator_parts_the_columns_on_one_line(between, within):
    assert parse_board(between.join(map(within.join, columns(DEAL))), RULES) == DEAL


def test_a_game_under_way_is_never_dealt_out_again():
    deck = rows(DEAL).replace("--", "").split()
    assert "no dealing order" in faults(f"Freecells: {deck[0]}\n{' '.join(deck[1:])}")


@pytest.mark.parametrize("before", ["Game 1\n", "# Game 1\n", "columns = ", "Freecells:\n"])
def test_an_indented_list_of_lists_keeps_its_columns(before):
    assert parse_board(before + json.dumps(columns(DEAL), indent=2), RULES) == DEAL


def test_an_indented_list_keeps_its_empty_columns():
    assert parse_board(HOME + json.dumps(columns(ENDING), indent=2), RULES) == ENDING


def test_a_list_of_lists_may_be_wrapped_anywhere_between_its_lists():
    assert parse_board(pprint.pformat(columns(DEAL), width=200, compact=True), RULES) == DEAL


@pytest.mark.parametrize("between", ["-----", "# next"])
def test_any_line_between_single_cards_ends_a_column(between):
    assert parse_board(f"\n{between}\n".join(map("\n".join, columns(DEAL))), RULES) == DEAL


@pytest.mark.parametrize("form", ["{}", "|{}", "|{}|", "    | {} |", "Row {1}: {0}"])
def test_an_empty_first_field_is_not_a_border(form):
    assert parse_board(HOME + rows(ENDING, " | ", "  ", form), RULES) == ENDING


def test_a_bar_that_may_be_a_border_or_end_a_field_is_remarked_on():
    with pytest.warns(FreeCellWarning, match="columns 1 and 8 are empty"):
        assert parse_board(HOME + rows(ENDING, " | ", "  ", "{}|"), RULES) == ENDING


@pytest.mark.parametrize("between", ",\t;|/")
def test_empty_fields_show_the_columns_that_hold_no_cards(between):
    position = endgame("KH QH JH")
    assert parse_board("Home: KC KD TH KS\n" + rows(position, between, ""), RULES) == position


@pytest.mark.parametrize("label", ["Column #{}: ", "#{}: ", "#{}. ", "Pile #{}\n"])
@pytest.mark.parametrize(("top", "position"), [("#617\n", DEAL), (HOME, ENDING)])
def test_a_number_sign_in_a_label_starts_no_comment(label, top, position):
    piles = enumerate(columns(position), 1)
    text = "".join(f"{label.format(n)}{' '.join(pile)} # AS next\n" for n, pile in piles)
    assert parse_board(top + text, RULES) == position


@pytest.mark.parametrize("letter", "CS")
@pytest.mark.parametrize("between", " ,")
def test_a_letter_on_each_column_number_is_not_a_suit(letter, between):
    header = between.join(f"{letter}{n}" for n in range(1, 9))
    assert parse_board(f"{header}\n{rows(DEAL, between)}", RULES) == DEAL


def test_clubs_in_order_are_cards_on_a_board_that_puts_suits_first():
    text = "Home: KD KH KS\nC1 C2 C3 C4 C5 C6 C7 C8\nC9 CT CJ CQ CK\n" + ":\n" * 6
    assert parse_board(text, RULES) == endgame("AC 2C 3C 4C 5C 6C 7C 8C / 9C TC JC QC KC")


@pytest.mark.parametrize("line", ["/KD//KH///KSQS/", "/KD//KH///KS QS/ // nearly won"])
def test_two_slashes_among_columns_are_an_empty_column(line):
    assert parse_board(HOME + line, RULES) == ENDING


def test_missing_cards_are_traced_to_the_comment_that_holds_them():
    text = HOME + ": KD\n: KH // KS QS\n" + ":\n" * 6
    assert "line 3: '// KS QS' is read as a comment, but holds KS QS" in faults(text)


@pytest.mark.parametrize(
    "top",
    [
        "Freecells (4): - KH - KS\nFoundation piles: KC KD QH QS",
        "Cells: XX KH XX KS\nFoundations: AC-KC, AD-KD, A-QH, AS to QS",
        "Cell 2: KH\nCell 4: KS\nHome 1: KC\nHome 2: KD\nHome 3: QH\nHome 4: QS",
        "Cell 0: empty  Cell 1: KH  Cell 3: KS\nHome: KC KD QH QS",
        "Free cell d: KS\nFree cell b: KH\nHome: KC KD QH QS",
        "Cells: b=KH d=KS\nHome: KC KD QH QS",
    ],
)
def test_cells_keep_their_places_under_any_label(top):
    assert parse_board(f"{top}\n{NO_COLUMNS}", RULES) == endgame("", "- KH - KS")


def test_a_cell_is_given_once():
    assert "line 2: cell 1 must be" in faults(f"Cell 1: KH\nCell 1: KS\n{NO_COLUMNS}")


def test_spaces_that_may_be_empty_cells_are_remarked_on():
    with pytest.warns(FreeCellWarning, match="fill the first cells"):
        read = parse_board(f"Cells: KH      KS\nHome: KC KD QH QS\n{NO_COLUMNS}", RULES)
    assert read == endgame("", "KH KS - -")


@pytest.mark.parametrize("bullet", ["-", "*"])
@pytest.mark.parametrize("empty", ["[]", "empty", "(empty)"])
def test_an_empty_column_in_a_bulleted_list_is_not_a_ruled_line(bullet, empty):
    lines = (f"{bullet} {' '.join(column) or empty}\n" for column in columns(ENDING))
    assert parse_board(HOME + "".join(lines), RULES) == ENDING
