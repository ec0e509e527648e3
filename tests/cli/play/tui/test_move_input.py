import pytest

from freecell_cli.tui.canvas import Location
from freecell_cli.tui.move_input import MoveInput
from freecell_cli.tui.selection import Selection
from support import endgame


@pytest.mark.parametrize(("keys", "pile"), [("7h4", 3), ("7h1", 0), ("7h\n", 0), ("7 4", 3)])
def test_the_pile_is_chosen_by_keys_where_it_matters(rivals, keys, pile):
    move_input = MoveInput(rivals, rivals.play)
    for key in keys:
        assert not rivals.game.history
        if key == "\n":
            move_input.enter()
        elif key == " ":
            move_input.send()
        else:
            move_input.type(key)
    assert str(rivals.game.position.foundations[pile][-1]) == "7C"


@pytest.mark.parametrize(
    ("variant", "said"),
    [
        ("relaxed", "9♠ 8♥ 7♠ can go to 2, 3 or 4."),
        ("freecell", "9♠ 8♥ 7♠ can go to column 2; 8♥ to 3 or 4."),
        ("bakers", "7♠ can go to 3 or 4."),
        ("forecell", "9♠ 8♥ 7♠ can go nowhere."),
    ],
)
def test_the_prompt_says_which_part_of_a_run_can_go_where(new_session, roomy, variant, said):
    assert Selection("1").describe(new_session(roomy, variant, autoplay="off").game) == said


@pytest.fixture
def typing():
    def typed_into(session, keys):
        move_input = MoveInput(session, session.play)
        for key in keys:
            move_input.enter() if key == "\n" else move_input.type(key)
        return [(move.source, move.target, move.count) for move in session.game.history]

    return typed_into


@pytest.mark.parametrize(
    ("columns", "keys", "moves"),
    [
        (10, "0a", [("10", "a", 1)]),
        (10, "10-a", [("10", "a", 1)]),
        (10, "1aa-10", [("1", "a", 1), ("a", "10", 1)]),
        (10, "20", [("2", "10", 1)]),
        (13, "12-a", [("12", "a", 1)]),
        (13, "12\n", [("1", "2", 1)]),
        (13, "123a", [("1", "2", 1), ("3", "a", 1)]),
        (13, "3-13", [("3", "13", 1)]),
        (13, "12", []),
        (8, "33", []),
    ],
)
def test_every_column_of_a_wide_table_can_be_typed(
    new_session, typing, tmp_path, columns, keys, moves
):
    plugin = tmp_path / "anything.py"
    plugin.write_text(
        "from freecell import Variant, hookimpl\n"
        "class Anything(Variant):\n"
        "    name, extends = 'anything', 'freecell'\n"
        "    can_build = hookimpl(lambda self, card, onto: True)\n"
        "    sequence_limit = hookimpl(lambda self: 1)\n"
    )
    session = new_session(1, "anything", plugins=[plugin], autoplay="off", columns=columns)
    assert typing(session, keys) == moves


@pytest.mark.parametrize(("keys", "count"), [("13", 3), ("13v2", 2), ("13v1", 1)])
def test_a_typed_count_takes_part_of_a_run(new_session, typing, roomy, keys, count):
    assert typing(new_session(roomy, "relaxed", autoplay="off"), keys) == [("1", "3", count)]


@pytest.mark.parametrize(("target", "count"), [("2", 3), ("3", 1)])
def test_a_click_on_the_last_card_brings_its_run_only_if_it_must(new_session, roomy, target, count):
    session = new_session(roomy, autoplay="off")
    move_input = MoveInput(session, session.play)
    move_input.tap(Location("1", 1))
    move_input.tap(Location(target))
    assert session.game.history[0].count == count


@pytest.mark.parametrize(
    ("columns", "cells", "best"),
    [
        ("KS QH / KC / KH", "- - - -", "1h"),
        ("QH KH / KS", "- - - -", "1a"),
        ("JH QS KS QH / KC / KH", "- - - -", "12"),
        ("JH KS QH / KH", "- - - -", "13v2"),
        ("QH KH", "KS QS JS TS", "12"),
    ],
)
def test_the_best_place_is_home_then_a_card_then_free_space(new_session, columns, cells, best):
    session = new_session(endgame(columns, cells), autoplay="off")
    MoveInput(session, session.play).send(Location("1"))
    assert str(session.game.history[0]) == best


@pytest.mark.parametrize("keys", ["16h", "16-h"])
def test_two_digits_that_are_no_legal_move_name_a_column(new_session, typing, keys):
    assert typing(new_session(1, "black-hole", autoplay="off"), keys) == [("16", "h", 1)]


def test_up_and_down_go_through_both_rows_of_columns(new_session):
    session = new_session(1, "fan")
    move_input, visited = MoveInput(session, session.play), []
    for direction in ("right", "down", "up", "up", "up"):
        move_input.arrow(direction, columns_across=9)
        visited.append(move_input.cursor)
    assert visited == ["2", "11", "2", "h", "18"]
