import shlex
import sys

import pytest

from freecell_cli.shell import command_line


def test_a_posix_shell_reads_a_printed_command_back_as_its_words(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    words = ["verify", "--moves", "Ann's $HOME; *.txt", "", 'fill=["K"]']
    assert shlex.split(command_line(*words)) == ["freecell", *words]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (617, "617"),
        ("cells=3", "cells=3"),
        (r"C:\Users\Zoë\game.txt", r"C:\Users\Zoë\game.txt"),
        (r"C:\My Games\1.txt", r'"C:\My Games\1.txt"'),
        ("C:\\My Games\\", r'"C:\My Games\\"'),
        ("this&that.txt", '"this&that.txt"'),
        ("Ann's", '"Ann\'s"'),
        ('fill=["K","Q"]', '"fill=[""K"",""Q""]"'),
        ("", '""'),
    ],
)
def test_a_command_printed_on_windows_has_double_quotes(monkeypatch, word, quoted):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(word) == f"freecell {quoted}"
