import gzip
import io
import sys

import pytest

from freecell import BoardError
from freecell.text.source import read_text

TEXT = "Game #1\nJ♦ K♦ 2♠ 4C 3S 6D 6S\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_the_encoding_is_found_with_or_without_a_mark(tmp_path, encoding):
    path = tmp_path / "board.txt"
    path.write_bytes((TEXT.translate({0x2660: "S", 0x2666: "D"}) + TEXT).encode(encoding))
    assert read_text(path, BoardError).endswith(TEXT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["A♠ out", "3♦2♠7♠9♣4♥K♥J♠8♠2♦Q♣Q♦8♣4♣A♣4♠" * 3])
def test_suit_symbols_are_not_taken_for_noise(tmp_path, encoding, text):
    path = tmp_path / "board.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path, BoardError) == text


def test_windows_1252_may_be_dense_with_no_break_spaces(tmp_path):
    path = tmp_path / "board.txt"
    path.write_bytes(b"2S\xa06S\xa09H\xa03S\xa06C\xa0AH\xa0TH\n" * 8)
    assert read_text(path, BoardError).split()[:2] == ["2S", "6S"]


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", gzip.compress(TEXT.encode()), bytes(64), b"\xff\xfeJ"],
    ids=["picture", "archive", "zeros", "cut UTF-16"],
)
def test_a_binary_file_is_refused(tmp_path, data):
    path = tmp_path / "board.txt"
    path.write_bytes(data)
    with pytest.raises(BoardError, match=r"board.txt: binary data"):
        read_text(path, BoardError)


@pytest.mark.parametrize(
    ("name", "cause"), [(".", "folder"), ("absent.txt", "no such file"), ("a\0b", "cannot be read")]
)
def test_what_is_not_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(BoardError, match=cause):
        read_text(tmp_path / name, BoardError)


def test_endless_input_is_refused_at_the_limit(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"y" * len(buffer)
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(BoardError, match="standard input: too large; the limit is 1 MiB"):
        read_text("-", BoardError)
