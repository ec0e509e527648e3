"""Commands that look at the table, and move nothing."""

import os

from freecell import HOME, is_home
from freecell.wording import clip, describe_move, listing
from freecell_cli.options import UsageError
from freecell_cli.playing import finding, messages, speech
from freecell_cli.playing.front_end import FrontEnd
from freecell_cli.playing.game_commands.declaration import command
from freecell_cli.playing.session import Session


@command("find", key="/", argument="[RANK]", help="find a rank")
def find(session: Session, ui: FrontEnd) -> None:
    def show(rank: str) -> None:
        ui.show_rank(finding.parse_rank(rank) if rank else None)

    ui.ask_rank(show)


@command("needed", key="*", line_by_line=False, help="mark next cards home")
def mark_next_home(session: Session, ui: FrontEnd) -> None:
    session.marks_next_home = not session.marks_next_home
    session.archive.prefer("needed", session.marks_next_home)
    if session.marks_next_home:
        ui.say("The cards that go home next are marked; * clears that.")


@command("moves", key=None, help="list the legal moves")
def legal_moves(session: Session, ui: FrontEnd) -> None:
    game = session.game
    lines = [f"{move}: {describe_move(game.position, move)}" for move in game.legal_moves()]
    if lines:
        ui.say("\n".join(lines))
    else:
        ui.say("The game is won." if game.won else messages.NO_MOVES)


@command("show", key=None, other_names=["board"], help="show the table")
def show_table(session: Session, ui: FrontEnd) -> None:
    ui.show_table()


@command("describe", key=None, argument="[PLACE...]", help="the table in words")
def describe(session: Session, ui: FrontEnd) -> None:
    sentences = speech.places_in_words(session.game.rules, session.game.position)

    def describe_places(names: str) -> None:
        for name in names.lower().split() or sentences:
            if name == HOME:
                places = [place for place in sentences if is_home(place)]
            elif name in sentences:
                places = [name]
            else:
                raise UsageError(f"there is no place '{clip(name)}'; give {listing(sentences)}")
            ui.say("\n".join(sentences[place] for place in places))

    ui.ask("Describe", "Which places?", describe_places)


@command("pause", key="p", help="pause")
def pause(session: Session, ui: FrontEnd) -> None:
    ui.pause()


@command("colors", key="t", line_by_line=False, help="two or four colours")
def switch_colors(session: Session, ui: FrontEnd) -> None:
    session.four_color = not session.four_color
    session.archive.prefer("four_color", session.four_color)
    deck = "Four colours: clubs green, diamonds blue." if session.four_color else "Two colours."
    ui.say(f"{deck} NO_COLOR is set, so none shows." if os.environ.get("NO_COLOR") else deck)
