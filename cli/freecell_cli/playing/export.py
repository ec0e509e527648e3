"""A game's moves as a file that `freecell verify` accepts."""

import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from freecell import DEFAULT_VARIANT, FreeCellError, Game, format_board
from freecell_cli.output import one_line
from freecell_cli.playing.session import Session
from freecell_cli.shell import command_line

#: How an export's first line starts. It is what allows a later export to replace the file.
_HEADING = "# freecell export:"
#: The moves of a game that has none, since `verify` would refuse blank text.
_NO_MOVES = "# no moves yet"
_MOVES_A_LINE = 10


class ExportError(FreeCellError):
    """A file that the moves cannot be written to."""


def moves_text(game: Game) -> str:
    """Every move in the explicit dialect, auto-play's included."""
    moves = [str(move) for move in game.moves]
    lines = []
    for start in range(0, len(moves), _MOVES_A_LINE):
        lines.append(" ".join(moves[start : start + _MOVES_A_LINE]))
    return "\n".join(lines) or _NO_MOVES


def suggested_name(game: Game) -> str:
    """A file name for a game's export, such as "freecell-617.txt"."""
    stem = f"{game.rules.name}-{game.deal or 'board'}"
    return re.sub(r"[^\w+-]", "_", stem) + ".txt"


def check_target(name: str) -> Path:
    """The path for an export. Raises `ExportError` if that would replace anything but an export."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises for ~nobody)
    try:
        if path.is_dir():
            raise ExportError(f"cannot export to {path}: it is a folder")
        if not path.parent.is_dir():
            raise ExportError(f"cannot export to {path}: there is no folder {path.parent}")
        if path.is_file() and not _may_be_replaced(path):
            raise ExportError(
                f"{path} exists and is not a freecell export; give another name, or delete it"
            )
    except (OSError, ValueError) as error:
        raise _cannot_export(path, error) from error
    return path


def export(session: Session, name: str) -> str:
    """Write the moves, and beside them the board if the game has no deal number.

    Returns a message with the command that checks them. Raises `ExportError`.
    """
    game = session.game
    path = check_target(name)
    text = f"{_HEADING} {one_line(session.saved.label)}\n{moves_text(game)}\n"
    try:
        cards = [str(game.deal)] if game.deal else ["--board", str(_write_board(game, path))]
        _write(path, text.encode())
    except (OSError, ValueError) as error:
        raise _cannot_export(path, error) from error
    check = command_line("verify", *cards, "--moves", path, *_rule_options(session))
    return f"Exported. To check: {check}"


def _may_be_replaced(path: Path) -> bool:
    """Whether a file says that it is an export, or is empty and so has nothing to lose."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        start = file.read(len(_HEADING))
    return start in (_HEADING, "")


def _rule_options(session: Session) -> list[str]:
    """The options that give a command the rules of this game."""
    rules = session.saved.rules
    options = []
    if rules.stack != DEFAULT_VARIANT:
        options += ["--variant", rules.stack]
    for setting in rules.setting_words:
        options += ["--set", setting]
    for file in session.plugin_files:
        options += ["--plugin", file]
    return options


def _write_board(game: Game, moves_path: Path) -> Path:
    """Write the opening position beside the moves, under a name that replaces nothing else."""
    suits_fc_solve = game.rules.decks == 1 and game.rules.has_usual_foundations(game.start)
    board = format_board(game.start, "fc-solve" if suits_fc_solve else "json")
    data = f"{board}\n".encode()
    path = Path(f"{moves_path}.board")
    while path.exists() and path.read_bytes() != data:
        path = Path(f"{path}.new")
    _write(path, data)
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
            path.open("ab").close()  # raises if the file is read-only, which then stays as it is
            shutil.copymode(path, draft)
        draft.replace(path)


def _cannot_export(path: Path, error: Exception) -> ExportError:
    return ExportError(f"cannot export to {path}: {getattr(error, 'strerror', error)}")
