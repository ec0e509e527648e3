import errno
import io
import os
import subprocess
import sys

import pytest

from freecell_cli import output
from plugin_support import source, write


class Refusing(io.TextIOWrapper):
    """Standard output as Windows leaves it once the reader has gone."""

    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


def test_einval_means_a_closed_pipe_only_on_windows(monkeypatch, tmp_path):
    with Refusing((tmp_path / "out").open("wb")) as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        patch.setattr(sys, "platform", "linux")
        with pytest.raises(OSError, match="Invalid argument"):
            output.say_json("text")
        assert not output.reader_has_gone()
        patch.setattr(sys, "platform", "win32")
        output.say_json("text")
        assert output.reader_has_gone()


@pytest.mark.parametrize(
    ("closed", "words", "status"),
    [
        ("stdout", "solve 1 --quick", 0),
        ("stdout", "solve 10 -v bakers", 1),
        ("stdout", "verify 1 --moves - --json", 1),
        ("stderr", "deal 0", 2),
    ],
)
def test_the_exit_status_is_the_answer_even_if_nobody_reads(closed, words, status):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    command = [sys.executable, "-m", "freecell_cli", *words.split()]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, closed: writing_end}
    done = subprocess.run(command, input=b"12", **streams)
    os.close(writing_end)
    assert done.returncode == status
    assert b"Error" not in (done.stderr or b"")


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
