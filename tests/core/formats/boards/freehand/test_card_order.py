"""A board that says which end of a column comes first is read so."""

import json
import tracemalloc

import pytest

from board_support import lines, refusal, rows, words
from freecell import Position, parse_board
from support import rules_of

pytestmark = pytest.mark.filterwarnings("error::freecell.FreeCellWarning")

RULES = rules_of("freecell")
DEAL = RULES.deal(1)
REVERSED = Position([column[::-1] for column in DEAL.columns], DEAL.cells)


def columns(position):
    return lines(map(words, position.columns))


@pytest.mark.parametrize(
    "title",
    [
        "Top card first",
        "Deal 1 (top first)",
        "# exposed cards are listed first",
        "// playable card on the left",
        "The first card of each column is the top card",
        "Columns, topmost card first:",
        "Buried card last",
        "Listed from the top card down",
        "Last dealt card first",
        "order: top-first",
        "From the exposed card to the buried one",
        "Bottom to top, so the playable card comes first",
    ],
)
def test_the_playable_card_may_come_first(title):
    assert parse_board(f"{title}\n{columns(REVERSED)}", RULES) == DEAL


@pytest.mark.parametrize(
    "title",
    [
        "Top card last",
        "Buried card first",
        "Bottom card first",
        "Top to bottom",
        "Cells at the top on the left",
    ],
)
def test_the_buried_card_comes_first_unless_it_says_otherwise(title):
    assert parse_board(f"{title}\n{columns(DEAL)}", RULES) == DEAL


@pytest.mark.parametrize(
    "title",
    ["Bottom to top", "Reversed", "Not top card first", "Top card first, buried card first"],
)
def test_words_that_could_mean_either_order_are_refused(title):
    assert "line 2: it says '" in refusal(f"Deal 1\n{title}\n{columns(DEAL)}", RULES)


def test_rows_and_json_may_also_start_with_the_playable_cards():
    data = {"order": "top_first", "columns": columns(REVERSED).splitlines()}
    assert parse_board(f"Top card first\n{rows(REVERSED)}", RULES) == DEAL
    assert parse_board(json.dumps(data), RULES) == DEAL


def test_the_top_card_of_a_deck_is_the_first_one_dealt():
    assert parse_board(f"Top card first\n{' '.join(rows(DEAL).split())}", RULES) == DEAL


def test_a_long_comment_of_card_names_takes_little_memory():
    text = f"# {'AS KD ' * 20_000}\n{columns(DEAL)}"
    parse_board(columns(DEAL), RULES)  # so that the imports are not counted
    tracemalloc.start()
    position = parse_board(text, RULES)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert position == DEAL
    assert peak < 40 * len(text)
