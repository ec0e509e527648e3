import asyncio
import re
from threading import Event

from freecell_cli.playing import coaching
from support import endgame


async def test_a_lost_game_is_announced_reviewed_and_played_on(screen, small):
    async with screen(small, light=True) as player:
        await player.press(*"34")
        before = player.lines[2:12]
        await player.press(*"13")
        await player.wait_for("This can no longer be won")
        await player.press("y")
        await player.wait_for("It lost the game")
        assert [re.findall("[♣♦♥♠]", line) for line in player.lines[2:12]] == [
            re.findall("[♣♦♥♠]", line) for line in before
        ]
        await player.press("1", "escape", "y")  # no key picks up a card of an earlier position
        await player.wait_for("Move 2 of 2")
        await player.press("enter")
        assert player.moves == ["34"]
        await player.press("enter")
        await player.wait_for("● winnable")
        assert len(player.moves) == 2


async def test_a_won_game_is_marked_charted_and_left_as_it_was(screen, new_session, saved_games):
    session = new_session(endgame("QS KS / JH KH QH"))
    session.play_all("1a 2b bc 2d")
    before = saved_games()
    async with screen(session) as player:
        await player.press("y")
        await player.wait_for("▁▁▃▁")
        assert "Move 1 of 4: 1a" in player.text
        await player.press("down")
        assert "Move 3 of 4: bc" in player.text
        assert "Wastes 1 move" in player.text
        await player.click("▁▃▁")
        assert "Move 3 of 4" in player.text
        await player.press("left")
        assert "Move 2 of 4" in player.text
        await player.press("escape")
        assert "You won" in player.text
    assert saved_games() == before


async def test_each_step_shows_its_own_run_limit_and_play_goes_on_from_it(
    screen, new_session, monkeypatch
):
    stopped = Event()
    monkeypatch.setattr(
        coaching, "find_marks", lambda game, stop, progress: stop.wait(60) and stopped.set()
    )
    session = new_session(1)
    session.play_all("1a 2b 3c")
    async with screen(session) as player:
        await player.press("Y")
        assert ("can move 5" in player.lines[0], "Marking" in player.text) == (True, True)
        await player.click("forward")
        assert "can move 4" in player.lines[0]
        await player.press("enter")
        assert player.moves == ["1a"]
        assert await asyncio.to_thread(stopped.wait, 60)


async def test_a_solution_is_stepped_through_without_a_move(screen, small):
    async with screen(small) as player:
        await player.press("S")
        await player.wait_for("Move 1 of")
        await player.press("end", "left", "home", "right")
        assert ("Move 2 of" in player.text, player.moves) == (True, [])
        await player.press("enter")
        assert player.moves == ["34"]
