import os
import subprocess
import sys
from functools import partialmethod

import pytest
from textual.app import App

from freecell_cli.tui import launch
from freecell_cli.tui.game_screen import GameScreen


def test_an_unexpected_error_reaches_the_caller_and_not_the_screen(new_session, monkeypatch, capfd):
    """That rests on a private method of Textual's."""
    monkeypatch.setattr(launch.FreeCellApp, "run", partialmethod(App.run, headless=True))
    monkeypatch.setattr(GameScreen, "catch_up", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        launch.play_full_screen(new_session(1), None)
    assert "Traceback" not in "".join(capfd.readouterr())


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
def test_a_terminal_that_is_not_utf_8_gets_the_game_in_ascii(saved_games, monkeypatch):
    for name in ("PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    import pty

    ours, theirs = pty.openpty()
    terminal = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "LC_ALL": "C"}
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
