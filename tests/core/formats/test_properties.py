"""What we write we read back, and no text gets past the readers as a traceback."""

import random
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import (
    BoardError,
    FreeCellWarning,
    Game,
    NotationError,
    Position,
    Suit,
    format_board,
    parse_board,
    verify,
)
from freecell.config.files import Config
from freecell.engine.cards import DECK
from freecell.engine.position import foundations_at
from freecell.text.source import read_text
from support import FIXTURES, NEAR_FREECELL, rules_of

RULES = rules_of("freecell")
LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def written_forms(position):
    screen = format_board(position)
    yield screen
    yield screen.translate(LETTERS).strip()
    yield f"Baker's Game, deal 12.\n> 3a\n\n{screen}\n\nHome: A♠ 2♠\n12 moves so far.\n> "
    yield format_board(position, "fc-solve")
    yield format_board(position, "json")


def assert_read_back(position, rules):
    with warnings.catch_warnings():
        warnings.simplefilter("error", FreeCellWarning)
        for text in written_forms(position):
            assert parse_board(text, rules) == position, text


def scattered(columns, cells, home, chance):
    """Any position at all, with about so many cards of each suit home."""
    heights = {suit: max(0, min(13, home + chance.randint(-2, 2))) for suit in Suit}
    left = [card for card in DECK if card.rank > heights[card.suit]]
    chance.shuffle(left)
    held = [left.pop() if left and chance.random() < 0.5 else None for _ in range(cells)]
    piles = [[] for _ in range(columns)]
    in_use = chance.sample(piles, chance.randint(1, columns))
    for card in left:
        chance.choice(in_use).append(card)
    return Position(piles, held, foundations_at(heights.values()))


@pytest.mark.parametrize("columns", range(4, 14))
def test_every_form_of_any_position_on_any_table_is_read_back(columns):
    chance = random.Random(columns)
    for cells in range(11):
        table = rules_of(columns=columns, cells=cells)
        for home in (-2, chance.randint(1, 12), 15):
            assert_read_back(scattered(columns, cells, home, chance), table)


@pytest.mark.parametrize(
    ("variant", "table"),
    [*((name, {}) for name in NEAR_FREECELL), ("relaxed", {"columns": 13, "cells": 10})],
)
@settings(max_examples=8)
@given(deal=st.integers(1, 2**33 - 1), seed=st.integers(0, 1000))
def test_a_games_boards_and_moves_are_read_back(variant, table, deal, seed):
    rules, chance = rules_of(variant, **table), random.Random(seed)
    game = Game(rules, deal, autoplay="safe")
    while len(game.history) < 25 and (moves := game.legal_moves()):
        game.play(chance.choice(moves))
    assert_read_back(game.start, rules)
    assert_read_back(game.position, rules)
    text = "# my game\n" + " ".join(map(str, game.moves))
    replay = verify(rules, game.start, text, dialect="explicit")
    assert (replay.played, replay.position) == (len(game.moves), game.position)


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


BOARDS = [*samples("boards/*/*"), *written_forms(rules_of("forecell").deal(1))]


@pytest.mark.filterwarnings("ignore::freecell.FreeCellWarning")
@settings(max_examples=300)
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
@settings(max_examples=150)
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
