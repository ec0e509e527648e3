import os
import subprocess
import sys
from functools import partialmethod
from threading import Event

import pytest
from textual.app import App

from freecell import Game, Hint, Verdict
from freecell.saves import dealer
from freecell_cli.tui import coach, launch
from freecell_cli.tui.keys import COMMANDS
from support import COURTLY, ROOT


@pytest.fixture
def small(sit, doomed):
    return sit(doomed, columns=4, cells=0)


async def test_each_step_through_the_game_is_saved(screen, sit, saved_games):
    async with screen(sit(1)) as player:
        for keys, moves in (("1a2b", "1a 2b"), ("u", "1a"), ("r", "1a 2b"), ("R", "")):
            await player.press(*keys)
            assert saved_games()[0].moves == moves


async def test_one_help_screen_has_every_key_and_the_rules_in_force(screen, sit):
    async with screen(sit(1, "bakers")) as player:
        await player.press("?")
        assert "Columns build down in the same suit." in player.text
        missing = [
            each for each in COMMANDS.values() if f"{each.key} {each.help}" not in player.text
        ]
        assert missing == [COMMANDS["help"]]


def test_the_manual_lists_every_key():
    manual = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    assert [each.key for each in COMMANDS.values() if f"| `{each.key}`" not in manual] == []


async def test_a_deal_is_chosen_by_number_and_the_last_game_can_be_reopened(screen, sit):
    async with screen(sit(1)) as player:
        await player.press(*"1a#0", "enter")
        assert "There is no deal 0" in player.text
        await player.press("backspace", *"617", "enter")
        assert "deal 617" in player.lines[0]
        await player.press("o", "enter")
        assert "deal 1 " in player.lines[0]
        assert player.moves == ["1a"]


async def test_a_pause_hides_the_cards_and_its_last_key_does_nothing_else(screen, sit):
    async with screen(sit(1)) as player:
        await player.press("p")
        assert ("Paused" in player.text, "♦" in player.text) == (True, False)
        await player.press("+")
        assert ("deal 1 " in player.lines[0], "♦" in player.text) == (True, True)
        await player.press("+")
        assert "deal 2 " in player.lines[0]
        assert "# deal  v variant  s stats" in player.lines[-1]


async def test_a_won_game_is_among_the_saved_games(screen, small):
    async with screen(small) as player:
        await player.press(*"34414323o")
        assert "won, 4 moves" in player.text


def test_an_unexpected_error_reaches_the_caller_and_not_the_screen(sit, monkeypatch, capfd):
    """That rests on a private method of Textual's."""
    monkeypatch.setattr(launch.FreeCellApp, "run", partialmethod(App.run, headless=True))
    monkeypatch.setattr(launch.FreeCellApp, "begun", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        launch.play_full_screen(sit(1), None, False)
    assert "Traceback" not in "".join(capfd.readouterr())


async def test_the_picker_switches_to_a_plugin_and_resumes_its_game(screen, sit):
    sit(5, "courtly", plugins=[COURTLY]).play("1a")
    async with screen(sit(1, plugins=[COURTLY]), size=(80, 40)) as player:
        await player.press("v", *"cour")
        await player.wait_for("Build on any other suit")
        await player.click("Courtly FreeCell")
        await player.wait_for("Resumed after 1 move")
        assert "Courtly FreeCell  deal 5" in player.lines[0]


async def test_a_broken_plugin_in_the_picker_says_why_and_play_goes_on(screen, sit, tmp_path):
    (tmp_path / "broken.py").write_text("raise ValueError('[oops]')")
    async with screen(sit(1, plugins=[tmp_path / "broken.py"])) as player:
        await player.press("v")
        await player.wait_for("Variants")
        await player.press("end", "enter")
        await player.wait_for("[oops]")
        await player.press("1", "a")
        assert player.moves == ["1a"]


async def test_new_deals_can_be_winnable_only(screen, sit, monkeypatch):
    deals = iter([10, 14, 1])
    monkeypatch.setattr(dealer, "random_deal", lambda: next(deals))
    monkeypatch.setattr(dealer, "_SECONDS_A_DEAL", 60)
    monkeypatch.setattr(dealer, "SEARCH_SECONDS", 60)
    async with screen(sit(617, "bakers")) as player:
        await player.press("W", "n")
        await player.wait_for("deal 1 ")
        assert player.app.session.game.deal == 1


async def test_a_hint_is_shown_and_enter_plays_it(screen, small):
    async with screen(small) as player:
        await player.press("h")
        await player.wait_for("Hint: 34 (J♣ from column 3 onto Q♥ in column 4)")
        await player.press("enter")
        assert (player.moves, small.saved.helped) == (["34"], True)


async def test_the_light_follows_the_game_and_can_be_turned_off(screen, small):
    async with screen(small, light=True) as player:
        await player.wait_for("● winnable")
        await player.press(*"3413")
        await player.wait_for("● lost")
        assert "No moves left" not in player.text
        await player.press("i")
        assert "●" not in player.lines[0]
        assert (small.archive.preferences()["light"], small.saved.helped) == (False, False)


async def test_a_stuck_game_says_so_and_rewinds_to_the_last_winnable_position(screen, small):
    async with screen(small) as player:
        await player.press(*"341313")
        assert "No moves left" in player.text
        await player.press("z")
        await player.wait_for("Went back 2 moves")
        assert player.moves == ["34"]


async def test_watching_the_solution_wins_with_help(screen, small, stats, monkeypatch):
    monkeypatch.setattr(coach, "WATCH_SECONDS", 0.01)
    async with screen(small) as player:
        await player.press("w")
        await player.wait_for("with help!")
    assert stats()[0]["won_with_help"] == 1


async def test_any_key_stops_the_solution_and_does_nothing_else(screen, small, monkeypatch):
    monkeypatch.setattr(coach, "WATCH_SECONDS", 600)
    async with screen(small) as player:
        await player.press("w")
        await player.wait_for("Watching")
        await player.press("n")
        assert "Stopped" in player.text
        assert small.game.deal is None


async def test_play_goes_on_during_a_search_and_its_stale_answer_is_dropped(
    screen, sit, monkeypatch
):
    stopped = Event()

    def search_until_stopped(game, *, stop, **_):
        if stop.wait(60):
            stopped.set()
        return Hint(Verdict.SOLVED, tuple(game.legal_moves()))

    monkeypatch.setattr(Game, "hint", search_until_stopped)
    async with screen(sit(1)) as player:
        await player.press("h")
        assert "Thinking" in player.text
        await player.press("1", "a")
        await player.app.workers.wait_for_complete()
        await player.pilot.pause()
        assert (player.moves, stopped.is_set()) == (["1a"], True)
        assert "Hint" not in player.text


async def test_the_moves_are_exported_under_a_suggested_name(screen, sit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with screen(sit(1)) as player:
        await player.press(*"6a6bx", "enter")
        assert "freecell verify 1 --moves freecell-1.txt" in player.text
    assert (tmp_path / "freecell-1.txt").read_text() == "6a 6b 6h 6h bh\n"


async def test_a_damaged_save_file_is_reported_on_the_table(screen, sit, save_file):
    save_file.write_text("These are not games.")
    async with screen(sit(1), size=(240, 24)) as player:
        assert "is damaged" in player.text
        await player.press("1", "a")
        assert "not saved" in player.lines[-1]
        assert player.moves == ["1a"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
@pytest.mark.parametrize("encoding", [{"PYTHONIOENCODING": "latin-1"}, {"LC_ALL": "C"}])
def test_a_terminal_that_is_not_utf_8_gets_the_game_in_ascii(saved_games, monkeypatch, encoding):
    for name in ("PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    import pty

    ours, theirs = pty.openpty()
    terminal = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"} | encoding
    command = [sys.executable, "-m", "freecell_cli", "1", "--no-light"]
    streams = {"stdin": theirs, "stdout": theirs, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | terminal, **streams) as game:
        os.close(theirs)
        shown = b""
        try:
            for awaited, keys in (
                (b"quit", b"\xe91a"),
                (b"1 move", b"\x03"),
                (b"\x1b[?1049l", b""),
            ):
                while awaited not in shown:
                    shown += os.read(ours, 65536)
                os.write(ours, keys)
            assert game.wait(60) == 0
        finally:
            game.kill()
            os.close(ours)
    assert shown.isascii()
    assert saved_games()[0].moves == "1a"
