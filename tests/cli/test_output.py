import errno
import io
import subprocess
import sys

import pytest

from freecell_cli import output
from plugin_support import source, write


class Refusing(io.StringIO):
    """Standard output as Windows leaves it once the reader has gone."""

    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("say", [output.say, output.say_json])
@pytest.mark.parametrize(("system", "meaning"), [("win32", BrokenPipeError), ("linux", OSError)])
def test_einval_means_a_closed_pipe_only_on_windows(monkeypatch, say, system, meaning):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(sys, "stdout", Refusing())
    with pytest.raises(meaning) as raised:
        say("text")
    assert raised.type is meaning


def test_a_traceback_spells_out_a_plugins_escape_codes(tmp_path):
    plugin = write(tmp_path, source() + r"raise ValueError('\x1b[2J\x9b0m')")
    command = [sys.executable, "-m", "freecell_cli", "--debug", "deal", "1", "--plugin", plugin]
    shown = subprocess.run(command, capture_output=True).stderr.decode()
    assert "Traceback" in shown
    assert r"ValueError: \x1b[2J\x9b0m" in shown
    assert not {"\x1b", "\x9b"} & set(shown)


def test_a_table_keeps_its_shape_whatever_its_cells_hold():
    rows = [("Variant", "Won"), ("Two\r\n\tLines\u2028", "1"), ("空当", "22"), ("\x1b", "")]
    assert output.table(rows, "<>").split("\n") == [
        "Variant    Won",
        "Two Lines    1",
        "空当        22",
        r"\x1b",
    ]


def test_a_line_break_in_a_title_stays_out_of_the_list_of_variants(cli, tmp_path):
    plugin = write(tmp_path, source(r"title = 'Two\nLines'"))
    assert "Two Lines" in cli("variants", "--plugin", plugin).stdout


def test_controls_direction_marks_and_lone_surrogates_are_spelt_out():
    assert (
        output.printable("\x00\r\x7f\u202e\udc80 é♠\t\n") == r"\x00\r\x7f\u202e\udc80" + " é♠\t\n"
    )
