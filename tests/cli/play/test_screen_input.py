import pytest
from textual import events

from freecell import Game
from freecell.engine.moves import cards_at
from freecell_cli.tui.canvas import Spot
from freecell_cli.tui.controls import Controls
from freecell_cli.tui.hand import Hand
from support import endgame, rules_of


async def test_a_whole_game_is_won_by_keys(screen, sit, winning_line, stats):
    async with screen(sit(1)) as player:
        for key in winning_line.replace(" ", ""):
            player.app.post_message(events.Key(key, key))
        await player.wait_for("You won in 70 moves")
        assert "Won 1 of 1; streak 1" in player.text
        await player.press("u")
        assert "You won" not in player.text
        await player.press("1", "a")
        assert "You won" in player.text
    assert (stats()[0]["won"], stats()[0]["won_with_help"]) == (1, 0)


async def test_a_whole_game_is_won_by_mouse(screen, sit, winning_line):
    game = Game(rules_of("freecell"), 1, autoplay="safe")
    async with screen(sit(1)) as player:
        for written in winning_line.split():
            before = game.position
            move = game.play(written)[0]
            await player.click(player.find(move.card.label, start=2))
            if move.target.isdigit() and (column := cards_at(before, move.target)):
                await player.click(column[-1].label)
            else:
                await player.click(f"▸{move.target}◂")
            assert player.app.session.game.position == game.position
        assert "You won in 70 moves" in player.text
        await player.click("n new")
        assert "0 moves" in player.lines[0]


async def test_picking_up_marks_where_the_card_can_go(screen, sit):
    async with screen(sit(1)) as player:
        plain = player.style_of("9♣").bgcolor
        await player.press("5", "a", "5")
        assert [place for place in "12345678abcdh" if f"▸{place}◂" in player.text] == [*"2bcd"]
        assert len({plain, player.style_of("9♣").bgcolor, player.style_of("8♥").bgcolor}) == 3
        await player.press("escape")
        assert "▸" not in player.text


@pytest.mark.parametrize(
    ("variant", "said"),
    [
        ("relaxed", "9♠ 8♥ 7♠ can go to 2, 3 or 4."),
        ("freecell", "9♠ 8♥ 7♠ can go to column 2; 8♥ to 3 or 4."),
        ("bakers", "7♠ can go to 3 or 4."),
        ("forecell", "9♠ 8♥ 7♠ can go nowhere."),
    ],
)
def test_the_prompt_says_which_part_of_a_run_can_go_where(sit, roomy, variant, said):
    assert Hand("1").describe(sit(roomy, variant, autoplay="off").game) == said


async def test_a_refusal_shows_its_reason(screen, sit):
    async with screen(sit(1)) as player:
        await player.press("1", "2")
        assert "6♠ can't go on 9♣, which takes 8♦ or 8♥." in player.text
        await player.press("9")
        assert "There is no column 9" in player.text
        await player.press("a", "h")
        assert "Cell a is empty." in player.text
        assert not player.app.session.saved.helped


async def test_arrows_and_enter_move_part_of_a_run(screen, sit, roomy):
    async with screen(sit(roomy, "relaxed", autoplay="off")) as player:
        await player.press("enter", "down", "right", "right")
        assert "[▸3◂]" in player.text
        await player.press("enter", "up", "enter", "down", "right", "enter")
        assert player.moves == ["13v2", "c4"]


async def test_a_run_is_dragged_from_the_card_under_the_pointer(screen, sit, roomy):
    async with screen(sit(roomy, autoplay="off")) as player:
        gap = player.find("any")
        await player.pilot.mouse_down(offset=player.find("8♥"))
        await player.pilot.hover(offset=(40, 18))
        assert "8♥" in player.lines[18]
        await player.pilot.mouse_up(offset=gap)
        assert player.moves == ["13v2"]


async def test_a_drag_to_nowhere_or_of_a_covered_card_moves_nothing(screen, sit):
    async with screen(sit(1)) as player:
        before = player.lines[1:22]
        for card in ("6♠", "J♦"):
            await player.pilot.mouse_down(offset=player.find(card))
            await player.pilot.hover(offset=(0, 20))
            await player.pilot.mouse_up(offset=(0, 20))
        assert "J♦ is covered" in player.text
        assert player.lines[1:22] == before


async def test_double_click_right_click_and_space_choose_the_best_place(screen, sit):
    async with screen(sit(1)) as player:
        await player.click("6♣", times=2)
        await player.click("8♥", button=3)
        await player.press("3", "space")
        assert player.moves == ["5a", "52", "3b"]


async def test_several_moves_can_be_typed_or_pasted(screen, sit):
    async with screen(sit(1)) as player:
        await player.press(":", *"1a 2b", "enter")
        player.app.post_message(events.Paste("3c 45 5d"))
        await player.wait_for("Stopped at 45: 6♥ can't go on 6♣")
        assert player.moves == ["1a", "2b", "3c"]


async def test_keys_typed_ahead_reach_a_dialog_and_then_the_table(screen, sit):
    async with screen(sit(1)) as player:
        await player.type_ahead(*"#617", "enter", *"3a")
        await player.wait_for("1 move")
        assert (player.app.session.game.deal, player.moves) == (617, ["3a"])


@pytest.fixture
def typing():
    def typed_into(session, keys):
        controls = Controls(session, session.play)
        for key in keys:
            controls.enter() if key == "\n" else controls.type(key)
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
def test_every_column_of_a_wide_table_can_be_typed(sit, typing, tmp_path, columns, keys, moves):
    plugin = tmp_path / "anything.py"
    plugin.write_text(
        "from freecell import Variant, hookimpl\n"
        "class Anything(Variant):\n"
        "    name, extends = 'anything', 'freecell'\n"
        "    can_build = hookimpl(lambda self, card, onto: True)\n"
        "    sequence_limit = hookimpl(lambda self: 1)\n"
    )
    session = sit(1, "anything", plugins=[plugin], autoplay="off", columns=columns)
    assert typing(session, keys) == moves


@pytest.mark.parametrize(("keys", "count"), [("13", 3), ("13v2", 2), ("13v1", 1)])
def test_a_typed_count_takes_part_of_a_run(sit, typing, roomy, keys, count):
    assert typing(sit(roomy, "relaxed", autoplay="off"), keys) == [("1", "3", count)]


@pytest.mark.parametrize(("target", "count"), [("2", 3), ("3", 1)])
def test_a_click_on_the_last_card_brings_its_run_only_if_it_must(sit, roomy, target, count):
    session = sit(roomy, autoplay="off")
    controls = Controls(session, session.play)
    controls.tap(Spot("1", 1))
    controls.tap(Spot(target))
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
def test_the_best_place_is_home_then_a_card_then_free_space(sit, columns, cells, best):
    session = sit(endgame(columns, cells), autoplay="off")
    Controls(session, session.play).send(Spot("1"))
    assert str(session.game.history[0]) == best
