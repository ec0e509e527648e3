"""Commands that go back and forth in the game."""

from freecell_cli.playing.front_end import FrontEnd
from freecell_cli.playing.game_commands.declaration import command
from freecell_cli.playing.session import Session


@command("undo", key="u", other_keys=["ctrl+z"], other_names=["u"], help="undo a move")
def undo(session: Session, ui: FrontEnd) -> None:
    if not session.undo():
        ui.note("Nothing to undo.")


@command("redo", key="r", other_keys=["ctrl+y"], other_names=["r"], help="redo it")
def redo(session: Session, ui: FrontEnd) -> None:
    if not session.redo():
        ui.note("Nothing to redo.")


@command("restart", key="R", help="restart this deal")
def restart(session: Session, ui: FrontEnd) -> None:
    if session.rewind():
        ui.say(f"Back at the start. {ui.how_to('redo')} to make each move again.")
    else:
        ui.note("The game is at its start.")


@command("type", key=":", line_by_line=False, help="type several moves")
def type_moves(session: Session, ui: FrontEnd) -> None:
    ui.ask("Moves", "Moves in notation, such as 3a 72 26v3:", session.play_all)
