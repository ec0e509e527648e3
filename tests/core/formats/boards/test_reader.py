"""Positions of every shipped game, written in every form that is read."""

import random

import pytest

from board_support import (
    CLEAR_FORMS,
    DOUBTFUL_FORMS,
    played,
    pysolfc,
    scattered,
    tallest_first,
)
from freecell import BOARD_FORMATS, BoardError, format_board, parse_board
from support import SHIPPED, rules_of

pytestmark = pytest.mark.filterwarnings("ignore::freecell.FreeCellWarning")

LETTERS = str.maketrans("♣♦♥♠", "CDHS")
#: Games in which the same top cards and absent cards may leave foundations of other heights.
ANY_SUIT_PILES = {"round-the-corner", "stalactites", "clink", "scotch-patience"}


def positions(rules, chance):
    """A game just begun, a late one with empty columns, and one whose rows look like columns."""
    yield played(rules, chance, chance.randint(0, 6))
    yield scattered(rules, chance, 25 * rules.decks, chance.randint(1, rules.columns))
    yield tallest_first(scattered(rules, chance, 8, rules.columns - chance.randint(0, 1)))


def as_played(position):
    """All that play depends on: not which twin pile is which, nor what is buried at home."""
    piles = sorted((pile[-1], len(pile)) for pile in position.foundations if pile)
    return position.columns, position.cells, piles


def read_or_refusal(text, rules):
    try:
        return parse_board(text, rules)
    except BoardError as error:
        return str(error)


def exact_texts(position, rules):
    screen = format_board(position, rules=rules)
    yield format_board(position).translate(LETTERS).strip()
    yield f"Baker's Game, deal 12.\n> 3a\n\n{screen}\n\nHome: A♠ 2♠\n12 moves so far.\n> "
    for form in BOARD_FORMATS:
        try:
            yield format_board(position, form)
        except BoardError:  # the form cannot state it
            assert form not in ("screen", "json")
            assert not rules.has_usual_foundations(position)


@pytest.mark.parametrize("variant", SHIPPED)
def test_no_form_is_misread_and_those_that_leave_no_doubt_are_read(variant):
    rules = rules_of(variant)
    for position in positions(rules, random.Random(variant)):
        for text in exact_texts(position, rules):
            assert parse_board(text, rules) == position, text

        clear = [write(position) for write in CLEAR_FORMS.values()]
        doubtful = [write(position) for write in DOUBTFUL_FORMS.values()]
        export = pysolfc(position)
        (clear if ":" in export else doubtful).append(export)
        for text in clear + doubtful:
            read = read_or_refusal(text, rules)
            if isinstance(read, str):
                heights_are_open = variant in ANY_SUIT_PILES and "how many cards" in read
                assert text in doubtful or heights_are_open, f"{text}\n{read}"
            else:
                assert as_played(read) == as_played(position), text


@pytest.mark.parametrize(
    "table",
    [
        {"columns": 4, "cells": 0},
        {"columns": 5, "cells": 10},
        {"columns": 13, "cells": 1},
        {"columns": 18, "cells": 12, "decks": 3},
    ],
    ids=str,
)
def test_the_exact_forms_are_read_back_on_any_table_from_the_deal_to_the_win(table):
    rules, chance = rules_of(**table), random.Random(1)
    for home in (0, 30, 2000):
        position = scattered(rules, chance, home)
        for text in exact_texts(position, rules):
            assert parse_board(text, rules) == position, text


def test_the_widest_deal_fits_80_characters():
    assert max(map(len, format_board(rules_of("fan").deal(1)).splitlines())) <= 80


def test_an_unknown_format_is_refused_with_the_choices():
    assert set(BOARD_FORMATS) >= {"screen", "json", "fc-solve"}
    with pytest.raises(BoardError, match="screen, not 'csv'"):
        format_board(rules_of().deal(1), "csv")
