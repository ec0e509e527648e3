import pytest

from freecell import NotationError
from freecell.engine.notation import parse_move, parse_move_on


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("3a", ("3", "a", None)),
        (" 4H ", ("4", "h", None)),
        ("26v4", ("2", "6", 4)),
        ("57va", ("5", "7", 10)),
        ("a-12", ("a", "12", None)),
        ("10-4v3", ("10", "4", 3)),
    ],
)
def test_a_move_is_a_source_a_destination_and_a_hexadecimal_count(text, move):
    assert parse_move(text) == move


@pytest.mark.parametrize("text", ["", "3", "3z", "3av", "105", "1--2", "²³"])
def test_anything_else_is_not_a_move(text):
    with pytest.raises(NotationError, match="is not a move"):
        parse_move(text)


@pytest.mark.parametrize(
    ("text", "move"),
    [("105", ("10", "5", None)), ("110v2", ("1", "10", 2)), ("a10", ("a", "10", None))],
)
def test_on_ten_columns_fc_solves_moves_need_no_hyphen(text, move):
    assert parse_move_on(text, 10) == move
