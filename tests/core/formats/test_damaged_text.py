"""No text gets past the readers as a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import (
    BOARD_FORMATS,
    BoardError,
    NotationError,
    format_board,
    parse_board,
    verify,
)
from freecell.config.files import Config
from freecell.engine.cards import DECK
from freecell.text.source import read_text
from support import FIXTURES, rules_of

RULES = rules_of("freecell")


def samples(*patterns):
    paths = sorted(path for pattern in patterns for path in FIXTURES.glob(pattern))
    return [read_text(path, BoardError)[:900] for path in paths]


PIECES = [
    *"\n\r\t ,;:|[]{}()\"'#-.=/\\0189Aahv♥²٣\u0130\u017f\u212a\ud800",
    *("10", "\n\n", "   ", "--", "JD", "H-5", "FC:", "Foundations:", "Column 3", "Row 1:"),
    *("1 2 3 4\n", "[   ]", "--- ", "null", "1e999", '"cells":', "[[", "Move: ", "Notation:"),
]


@st.composite
def damaged(draw, originals):
    """Any text, or a real file with some stretches cut, doubled or replaced."""
    text = draw(st.one_of(st.sampled_from(originals), st.sampled_from(originals), st.text()))
    for _ in range(draw(st.integers(0, 5))):
        start = draw(st.integers(0, len(text)))
        stop = start + draw(st.sampled_from([0, 1, 3, 20, 1000]))
        filler = draw(st.sampled_from(["", text[start:stop] * 2, *PIECES]))
        text = text[:start] + filler + text[stop:]
    return text


BOARDS = [*samples("boards/*/*"), *(format_board(RULES.deal(1), form) for form in BOARD_FORMATS)]


@pytest.mark.filterwarnings("ignore::freecell.FreeCellWarning")
@settings(max_examples=100)
@given(damaged(BOARDS), st.sampled_from([None, None, "rows", "columns"]))
def test_any_text_is_a_whole_deck_on_the_table_or_a_board_error(text, orientation):
    try:
        position = parse_board(text, RULES, orientation=orientation)
    except BoardError as error:
        assert error.faults  # noqa: PT017
    else:
        assert sorted(position.cards()) == list(DECK)
        assert (len(position.columns), len(position.cells)) == (8, 4)


@pytest.mark.filterwarnings("ignore::freecell.FreeCellWarning")
@settings(max_examples=100)
@given(damaged([*samples("solutions/*"), '{"moves": [{"from": "8", "to": "h", "count": 1}]}']))
def test_any_text_is_a_replay_or_a_notation_error(text):
    try:
        replay = verify(RULES, RULES.deal(8), text)
    except NotationError as error:
        assert error.faults  # noqa: PT017
    else:
        assert (replay.result == "won") == replay.position.won


@pytest.mark.filterwarnings("ignore::freecell.FreeCellWarning")
@settings(max_examples=200)
@given(damaged(samples("configs/*")))
def test_any_text_is_a_config_or_a_config_error_that_names_the_file(text):
    config = Config.parse(text, "my.toml")
    assert all(fault.startswith("my.toml") for fault in config.faults)
    assert config.understood or config.faults
