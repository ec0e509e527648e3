"""A game's moves as a file that `freecell verify` accepts."""

import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from freecell import FreeCellError, Game, NotationError, format_board
from freecell.engine.notation import parse_move
from freecell.registry import DEFAULT_VARIANT
from freecell.saves.settings import setting_words
from freecell_cli.playing.narration import has_usual_foundations
from freecell_cli.playing.session import Session
from freecell_cli.shell import command_line

_MOVES_A_LINE = 10
_NO_MOVES = "# no moves yet"  # `verify` would refuse a blank file


class ExportError(FreeCellError):
    """A file that the moves cannot be written to."""


def moves_text(game: Game) -> str:
    """Every move in the explicit dialect, auto-play's included."""
    moves = [str(move) for move in game.moves]
    starts = range(0, len(moves), _MOVES_A_LINE)
    rows = (" ".join(moves[start : start + _MOVES_A_LINE]) for start in starts)
    return "\n".join(rows) or _NO_MOVES


def suggested_name(game: Game) -> str:
    return re.sub(r"[^\w+-]", "_", f"{game.rules.name}-{game.deal or 'board'}") + ".txt"


def check_target(name: str) -> Path:
    """The file for an export. An earlier export may be replaced, but nothing else."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own can raise)
    try:
        if path.is_dir():
            raise ExportError(f"cannot export to {path}: it is a folder")
        if not path.parent.is_dir():
            raise ExportError(f"cannot export to {path}: there is no folder {path.parent}")
        old = path.read_text(errors="replace") if path.is_file() else ""
        for word in old.replace(_NO_MOVES, "").split():
            parse_move(word)
    except NotationError:
        raise ExportError(f"{path} exists and is not a list of moves; give another name") from None
    except (OSError, ValueError) as error:
        raise _failed(path, error) from error
    return path


def export(session: Session, name: str) -> str:
    """Write the moves, and beside them the board if no deal number stands for it.

    Returns a message with the command that checks them.
    """
    game, path = session.game, check_target(name)
    try:
        cards = [str(game.deal)] if game.deal else ["--board", str(_write_board(game, path))]
        _write(path, (moves_text(game) + "\n").encode())
    except (OSError, ValueError) as error:
        raise _failed(path, error) from error
    command = ["verify", *cards, "--moves", str(path)]
    if game.rules.name != DEFAULT_VARIANT:
        command += ["--variant", game.rules.name]
    for setting in setting_words(session.saved.custom):
        command += ["--set", setting]
    for file in session.plugin_files:
        command += ["--plugin", file]
    return f"Exported. To check: {command_line(*command)}"


def _write_board(game: Game, moves: Path) -> Path:
    usual = game.rules.decks == 1 and has_usual_foundations(game.rules, game.start)
    text = (format_board(game.start, "fc-solve" if usual else "json") + "\n").encode()
    path = Path(f"{moves}.board")
    while path.exists() and path.read_bytes() != text:
        path = Path(f"{path}.new")
    _write(path, text)
    return path


def _write(path: Path, data: bytes) -> None:
    """Replace a file only once all of the new one is written."""
    if path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(data)
        return
    path = path.resolve()
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(data)
        if path.exists():
            path.open("ab").close()  # a file that is read-only stays as it is
            shutil.copymode(path, draft)
        draft.replace(path)


def _failed(path: Path, error: Exception) -> ExportError:
    return ExportError(f"cannot export to {path}: {getattr(error, 'strerror', error)}")
