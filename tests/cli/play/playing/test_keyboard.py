"""Terminals and pipes. Windows is stood in for by what its documentation says."""

import ctypes
import io
import os
import sys
from types import SimpleNamespace

import pytest

from freecell_cli import options, output
from freecell_cli.playing import keyboard

CONSOLE, NUL = 7, 8


def device(number):
    """Windows calls every character device a terminal."""
    return SimpleNamespace(isatty=lambda: True, fileno=lambda: number)


@pytest.fixture
def windows(monkeypatch):
    fake = SimpleNamespace(platform="win32", stdin=device(NUL), stdout=device(CONSOLE))
    kernel = SimpleNamespace(GetConsoleMode=lambda handle, mode: handle.value == CONSOLE)
    for module in (keyboard, options, output):
        monkeypatch.setattr(module, "sys", fake)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.delenv("TERM", raising=False)
    return fake


def test_nul_is_not_taken_for_a_terminal(windows):
    assert not keyboard.has_screen()
    windows.stdin = device(CONSOLE)
    assert keyboard.has_screen()


def test_nobody_is_asked_to_type_into_nul(windows, monkeypatch):
    notes = []
    monkeypatch.setattr(output, "note", notes.append)
    options.await_input("-", "board")
    assert notes == []
    windows.stdin = device(CONSOLE)
    options.await_input("-", "board")
    assert notes == ["Type or paste the board, then press Ctrl+Z and Enter on an empty line."]


def test_after_a_piped_board_the_keys_come_from_conin(windows, monkeypatch):
    calls = []
    fake = SimpleNamespace(O_RDWR=os.O_RDWR, close=lambda number: None)
    fake.open = lambda name, flags: calls.append(name) or 9
    fake.dup2 = lambda *numbers: calls.append(numbers)
    monkeypatch.setattr(keyboard, "os", fake)
    keyboard.reattach()
    assert calls == ["CONIN$", (9, NUL)]


@pytest.mark.parametrize("end", ["\n", "\r\n", ""])
def test_a_piped_line_may_reach_the_limit_but_not_pass_it(monkeypatch, end):
    monkeypatch.setattr(sys, "stdin", io.StringIO("x" * keyboard.LONGEST_LINE + end, newline=""))
    assert list(map(len, keyboard.lines())) == [keyboard.LONGEST_LINE]
    monkeypatch.setattr(
        sys, "stdin", io.StringIO("x" * (keyboard.LONGEST_LINE + 1) + end, newline="")
    )
    with pytest.raises(keyboard.UsageError, match="a line has over"):
        list(keyboard.lines())
