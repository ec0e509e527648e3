import errno
import json
from pathlib import Path

import pytest

from freecell import format_board
from freecell_cli.playing.export import export


def test_exported_moves_win_under_verify(cli, tmp_path, winning_line):
    file = tmp_path / "My Moves.txt"
    cli(1, input=f"{winning_line}\nexport {file}\n")
    assert json.loads(cli("verify", 1, "--moves", file, "--json").stdout)["result"] == "won"


def test_the_command_that_an_export_prints_checks_a_typed_board(
    cli, doomed_args, tmp_path, printed_command
):
    result = cli(*doomed_args, "--export", tmp_path / "out.txt", input="34 41 43 23\n")
    command = printed_command(result.stderr)
    assert cli(*command).exit_code == 0


@pytest.mark.parametrize(
    ("name", "reason"),
    [("notes.txt", "not a freecell export"), (".", "is a folder"), ("no/such.txt", "no folder")],
)
def test_an_export_replaces_nothing_but_an_export(cli, tmp_path, name, reason):
    (tmp_path / "notes.txt").write_text("Buy milk")
    result = cli(1, "--export", tmp_path / name, input="")
    assert (result.exit_code, reason in result.stderr) == (2, True)
    assert reason in cli(1, input=f"export {tmp_path / name}\n").stderr
    assert (tmp_path / "notes.txt").read_text() == "Buy milk"


def test_a_failed_export_leaves_the_earlier_one(cli, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.open("wb").close()
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "moves.txt"
    file.write_text("# freecell export: x\n1a 2b\n")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "No space left" in cli(1, input=f"3a export {file}\n").stderr
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "# freecell export: x\n1a 2b\n")


def test_a_chosen_pile_is_saved_resumed_and_exported(cli, rivals, tmp_path, printed_command):
    board = tmp_path / "board.json"
    board.write_text(format_board(rivals.game.start, "json"))
    cli("--board", board, "-v", "stalactites", "--autoplay", "off", input="7h4\n")
    result = cli("-v", "stalactites", "--export", tmp_path / "moves", input="describe h4\n")
    assert "Foundation 4, 2 cards: seven of clubs; it takes an eight." in result.stdout
    assert (tmp_path / "moves").read_text().endswith("\n7h4\n")
    check = cli(*printed_command(result.stderr), "--json")
    assert '"unfinished"' in check.stdout


@pytest.mark.parametrize("text", ["10 14 22\n", "1a 2b\n", "# no moves yet\n", "# my notes\n"])
def test_a_file_that_does_not_say_it_is_an_export_is_kept(cli, tmp_path, text):
    file = tmp_path / "f"
    file.write_text(text)
    assert cli(1, "--export", file, input="").exit_code == 2
    assert file.read_text() == text


@pytest.mark.parametrize("old", [b"", b"\xef\xbb\xbf# freecell export: FreeCell, deal 2\r\n1a\r\n"])
def test_an_earlier_export_or_an_empty_file_is_replaced(cli, tmp_path, old):
    file = tmp_path / "f"
    file.write_bytes(old)
    for move in ("2b", "3c"):
        cli(1, "--export", file, input=f"{move}\n")
        assert file.read_text() == f"# freecell export: FreeCell, deal 1\n{move}\n"


def test_an_export_of_over_20000_moves_passes_verify(cli, new_session, tmp_path, winning_line):
    session = new_session(1)
    first, *rest = winning_line.split()
    for move in (first, *["ab", "ba"] * 10_050, *rest):
        session.game.play(move)
    export(session, str(tmp_path / "long.txt"))
    assert cli("verify", 1, "--moves", tmp_path / "long.txt").exit_code == 0


def test_the_export_of_a_configs_game_is_checked_without_the_config(cli, tmp_path, printed_command):
    config = tmp_path / "house.toml"
    config.write_text('variant = "bakers"\ncells = 5\ntitle = "House\\n1a \\u001b[2J"\n')
    result = cli(1, "-v", config, "--export", tmp_path / "moves.txt", input="1e\n")
    config.unlink()
    assert (
        json.loads(cli(*printed_command(result.stderr), "--json").stdout)["result"] == "unfinished"
    )
