from textual import events

from freecell import Game
from support import rules_of


async def test_found_cards_stand_out_until_they_are_cleared(screen, new_session):
    async with screen(new_session(1)) as player:

        def marked():
            plain = player.style_of("K♦").bgcolor
            return [card for card in ("A♦", "10♥", "Q♠") if player.style_of(card).bgcolor != plain]

        for keys, cards in (("*", ["A♦"]), ("/10", ["10♥"]), ("/q", ["Q♠"]), ("1a", ["Q♠"])):
            await player.press(*keys)
            assert marked() == cards
        await player.press("escape", "*")
        assert marked() == []


async def test_the_pile_is_chosen_by_mouse_or_arrows(screen, rivals):
    async with screen(rivals) as player:
        await player.press("7", "h")
        assert "which foundation, 1 or 4?" in player.text
        await player.click("▸h4◂")
        await player.press("u", "7", "up", "left", "enter")
        assert (player.moves, rivals.game.position.foundations[0][-1].label) == (["7h"], "7♣")
        await player.press("u", "7", "h", "2")
        assert "can't go to foundation 2" in player.text


async def test_n_and_o_are_cells_on_a_table_that_has_them(screen, new_session):
    async with screen(new_session(1, cells=12)) as player:
        await player.press(*"1n2o")
        assert player.moves == ["1n", "2o"]
        assert "N new" in player.lines[-1]
        await player.press("N")
        assert player.moves == []


async def test_a_whole_game_is_won_by_keys(screen, new_session, winning_line, stats):
    async with screen(new_session(1)) as player:
        await player.press(*winning_line.replace(" ", ""))
        await player.wait_for("You won in 70 moves")
        assert "Won 1 of 1; streak 1" in player.text
        await player.press("u")
        assert "You won" not in player.text
        await player.press("1", "a")
        assert "You won" in player.text
    assert (stats()[0]["won"], stats()[0]["won_with_help"]) == (1, 0)


async def test_a_game_is_won_by_mouse(screen, new_session, winning_line):
    game = Game(rules_of("freecell"), 1, autoplay="safe")
    session, moves = new_session(1), winning_line.split()
    for written in moves[:62]:
        game.play(written)
        session.play(written)
    async with screen(session) as player:
        for written in moves[62:]:
            before = game.position
            move = game.play(written)[0]
            await player.click(player.find(move.card.label, start=2))
            if move.target.isdigit() and (column := before.cards_at(move.target)):
                await player.click(column[-1].label)
            else:
                await player.click(f"▸{move.target}◂")
            assert player.app.session.game.position == game.position
        assert "You won in 70 moves" in player.text
        await player.click("n new")
        assert "0 moves" in player.lines[0]


async def test_picking_up_marks_where_the_card_can_go(screen, new_session):
    async with screen(new_session(1)) as player:
        plain = player.style_of("9♣").bgcolor
        await player.press("5", "a", "5")
        assert [place for place in "12345678abcdh" if f"▸{place}◂" in player.text] == [*"2bcd"]
        assert len({plain, player.style_of("9♣").bgcolor, player.style_of("8♥").bgcolor}) == 3
        await player.press("escape")
        assert "▸" not in player.text


async def test_a_refusal_shows_its_reason(screen, new_session):
    async with screen(new_session(1)) as player:
        await player.press("1", "2")
        assert "6♠ can't go on 9♣, which takes 8♦ or 8♥." in player.text
        await player.press("9")
        assert "There is no column 9" in player.text
        await player.press("a", "h")
        assert "Cell a is empty." in player.text
        assert not player.app.session.saved.helped


async def test_arrows_and_enter_move_part_of_a_run(screen, new_session, roomy):
    async with screen(new_session(roomy, "relaxed", autoplay="off")) as player:
        await player.press("enter", "down", "right", "right")
        assert "[▸3◂]" in player.text
        await player.press("enter", "up", "enter", "down", "right", "enter")
        assert player.moves == ["13v2", "c4"]


async def test_a_run_is_dragged_from_the_card_under_the_pointer(screen, new_session, roomy):
    async with screen(new_session(roomy, autoplay="off")) as player:
        gap = player.find("any")
        await player.pilot.mouse_down(offset=player.find("8♥"))
        await player.pilot.hover(offset=(40, 18))
        await player.settle()
        assert "8♥" in player.lines[18]
        await player.pilot.mouse_up(offset=gap)
        await player.settle()
        assert player.moves == ["13v2"]


async def test_a_drag_to_nowhere_or_of_a_covered_card_moves_nothing(screen, new_session):
    async with screen(new_session(1)) as player:
        before = player.lines[1:22]
        for card in ("6♠", "J♦"):
            await player.pilot.mouse_down(offset=player.find(card))
            await player.pilot.hover(offset=(0, 20))
            await player.pilot.mouse_up(offset=(0, 20))
            await player.settle()
        assert "J♦ is covered" in player.text
        assert player.lines[1:22] == before


async def test_double_click_right_click_and_space_choose_the_best_place(screen, new_session):
    async with screen(new_session(1)) as player:
        await player.click("6♣", times=2)
        await player.click("8♥", button=3)
        await player.press("3", "space")
        assert player.moves == ["5a", "52", "3b"]


async def test_several_moves_can_be_typed_or_pasted(screen, new_session):
    async with screen(new_session(1)) as player:
        await player.press(":", *"1a 2b", "enter")
        player.app.post_message(events.Paste("3c 45 5d"))
        await player.wait_for("Stopped at 45: 6♥ can't go on 6♣")
        assert player.moves == ["1a", "2b", "3c"]


async def test_keys_typed_ahead_reach_a_dialog_and_then_the_table(screen, new_session):
    async with screen(new_session(1)) as player:
        await player.press(*"#617", "enter", *"3a")
        await player.wait_for("1 move")
        assert (player.app.session.game.deal, player.moves) == (617, ["3a"])
