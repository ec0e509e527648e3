"""Commands that are about the program, and not the cards: the record, export, help and quit."""

from freecell.saves import SaveFile
from freecell_cli.playing import messages
from freecell_cli.playing.export import export, moves_text, suggested_name
from freecell_cli.playing.front_end import FrontEnd
from freecell_cli.playing.game_commands.declaration import command
from freecell_cli.playing.scoreboard import records_table
from freecell_cli.playing.session import Session

#: What a dialog's frame and scroll bar leave of 80 columns.
_PAGE_WIDTH = 75


@command("stats", key="s", help="your record")
def show_record(session: Session, ui: FrontEnd) -> None:
    records = session.archive.read(SaveFile.records)
    ui.show_page("Statistics", records_table(records, width=_PAGE_WIDTH))


@command("export", key="x", argument="[FILE]", help="export the moves")
def export_moves(session: Session, ui: FrontEnd) -> None:
    def export_to(name: str) -> None:
        if name in ("", "-"):
            ui.show_page("Moves", moves_text(session.game))
        else:
            ui.say(export(session, name))

    prompt = "Write the moves so far to this file:"
    ui.ask("Export", prompt, export_to, suggestion=suggested_name(session.game))


@command("rules", key="!", help="the rules of this game")
def show_rules(session: Session, ui: FrontEnd) -> None:
    ui.show_page(f"Rules of {session.saved.title}", messages.rules_text(session.game))


@command("help", key="?", other_keys=["f1"], other_names=["?"], help="this help")
def show_help(session: Session, ui: FrontEnd) -> None:
    ui.show_help()


@command(
    "quit",
    key="q",
    other_keys=["ctrl+c", "ctrl+q"],
    other_names=["q", "exit"],
    help="quit; it is all saved",
)
def quit_game(session: Session, ui: FrontEnd) -> None:
    ui.quit()
