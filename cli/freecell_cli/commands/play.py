"""`freecell play`: open a game, hand it to one of the two ways of playing, and tidy up after."""

import sys
from typing import Annotated

import typer

from freecell import Autoplay, ConfigError, Level, Registry
from freecell.saves import SEARCH_SECONDS
from freecell.wording import listing
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.line_game import ExitReason, LineGame
from freecell_cli.options import UsageError
from freecell_cli.playing import keyboard, opening
from freecell_cli.playing.archive import Archive
from freecell_cli.playing.export import check_target, export, moves_text
from freecell_cli.playing.messages import resume_command
from freecell_cli.playing.session import Session
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions

app = command_app()

#: The usual status of a program that Ctrl+C ended.
_INTERRUPTED = 130


@app.command(
    epilog=examples(
        "play",
        "play 617 --variant bakers",
        "play --level hard",
        "play --board game.txt --plain",
    )
)
@grouped
def play(
    start: StartOptions,
    options: RuleOptions,
    autoplay: Annotated[
        Autoplay | None, typer.Option(help="Which cards go home by themselves; safe unless named.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Deal a new game; do not resume.")] = False,
    resume: Annotated[
        int | None, typer.Option(metavar="GAME", help="Open this saved game; see stats --games.")
    ] = None,
    winnable: Annotated[
        bool,
        typer.Option(
            "--winnable",
            help="Deal only games that the solver has won. "
            f"It looks for at most {SEARCH_SECONDS:g} seconds.",
        ),
    ] = False,
    level: Annotated[
        Level | None,
        typer.Option(case_sensitive=False, help="Deal a new, winnable game of this level."),
    ] = None,
    export_to: Annotated[
        str | None,
        typer.Option("--export", metavar="FILE", help="On leaving, write the moves for verify."),
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Play line by line.")] = False,
    words: Annotated[
        bool,
        typer.Option(
            "--words",
            help="Play line by line in words, for a screen reader.",
        ),
    ] = False,
    four_color: Annotated[
        bool | None,
        typer.Option("--four-color/--two-color", help="A colour for each suit."),
    ] = None,
    light: Annotated[
        bool | None,
        typer.Option("--light/--no-light", help="Show whether the game can be won."),
    ] = None,
) -> None:
    """Play a game. With no deal, resume the unfinished game or deal a random one."""
    _check_one_start(start, new, level, resume)
    if export_to is not None and export_to != "-":
        check_target(export_to)
    session = Session(
        _registry(options),
        Archive(),
        autoplay=autoplay or Autoplay.SAFE,
        winnable_only=winnable,
        plugin_files=options.plugins or (),
        level=level,
    )
    line_by_line = plain or words
    try:
        # A script gets the same game whoever runs it: no first start, and no remembered light.
        session.scripted = not output.is_terminal(sys.stdin)
        session.first_start = not session.scripted and opening.is_first_start(session)
        if resume is not None:
            opening.open_saved_game(session, resume, options)
        elif start.words:
            opening.start_given_cards(session, start, options)
        else:
            full_screen = not line_by_line and keyboard.has_screen()
            opening.resume_or_deal(session, options, new or bool(level), full_screen)
        _apply_options_or_say_when(session, autoplay)
        if "-" in (start.board, *(options.configs or ())):
            _listen_to_keyboard(session)
        if light is None:
            light = not session.scripted and session.archive.prefers("light")
        session.turn_light(light)

        if line_by_line or not keyboard.has_screen():
            if four_color:
                session.archive.tell("--four-color applies only to the full-screen game")
            exit_reason = LineGame(session, words).run()
        else:
            from freecell_cli.tui.launch import play_full_screen  # Textual is slow to import

            play_full_screen(session, four_color)
            exit_reason = ExitReason.QUIT
    finally:
        session.close()
        for notice in session.archive.take_notices():
            output.warn(notice)

    if exit_reason == ExitReason.QUIT or not session.scripted:
        _say_how_to_resume(session, on_stderr=export_to == "-")
    if export_to == "-":
        output.say(moves_text(session.game))
    elif export_to is not None:
        output.note(export(session, export_to))
    raise typer.Exit(_INTERRUPTED if exit_reason == ExitReason.INTERRUPTED else 0)


def _check_one_start(
    start: StartOptions, new: bool, level: Level | None, resume: int | None
) -> None:
    """Raise `UsageError` if the options choose the game in two ways."""
    given = []
    if start.deal is not None:
        given.append("a deal number")
    if start.board is not None:
        given.append("--board")
    if level and given:
        raise UsageError(f"--level chooses the deal, so it cannot go with {given[0]}")
    if new:
        given.append("--new")
    if level:
        given.append("--level")
    if resume is not None and given:
        raise UsageError(f"--resume opens a saved game, so it cannot go with {listing(given)}")


def _registry(options: RuleOptions) -> Registry:
    try:
        return options.registry
    except ConfigError:  # raised again when the rules are loaded, beside news of any saved game
        return Registry()


def _apply_options_or_say_when(session: Session, autoplay: Autoplay | None) -> None:
    """--autoplay and --winnable cannot change a game that has begun, and must not fail silently."""
    later = "applies from the next deal (--new starts one)"
    if autoplay is not None and autoplay != session.game.autoplay:
        if session.resumed:
            session.archive.tell(
                f"this game keeps auto-play {session.game.autoplay}; --autoplay {autoplay} {later}"
            )
        else:
            session.start_same_cards(session.game.rules)
    if session.resumed and session.winnable_only:
        session.archive.tell(f"this is a resumed game; --winnable {later}")


def _listen_to_keyboard(session: Session) -> None:
    """A board or a config has used up standard input, so moves must come from the terminal."""
    keyboard.reattach()
    session.scripted = not output.is_terminal(sys.stdin)
    if session.scripted and session.saved.id is not None:
        session.archive.tell(
            "standard input is used up, so no moves can follow; the game is saved, and "
            f"{resume_command(session, session.saved)} goes on with it"
        )


def _say_how_to_resume(session: Session, on_stderr: bool) -> None:
    if session.saved.id and not session.game.won and not session.archive.failing:
        say = output.note if on_stderr else output.say
        say(f"Saved. To resume: {resume_command(session, session.saved)}")
