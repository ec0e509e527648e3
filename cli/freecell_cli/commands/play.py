import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Annotated

import typer

import freecell
from freecell import ConfigError, FreeCellError, Level, Position, Registry, Rules
from freecell.engine.autoplay import Autoplay
from freecell.english import listing
from freecell.saves import dealer
from freecell.saves.settings import custom_settings
from freecell_cli import output
from freecell_cli.declare import command_app, examples, grouped
from freecell_cli.line_game import LineGame, SearchStatus
from freecell_cli.options import UsageError, only_one
from freecell_cli.playing import keyboard
from freecell_cli.playing.archive import Archive
from freecell_cli.playing.export import check_target, export, moves_text
from freecell_cli.playing.narration import resume_command
from freecell_cli.playing.resume import report_stranded
from freecell_cli.playing.session import Session
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions

app = command_app()

_LOOK = "How it looks"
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
            f"It looks for at most {dealer.SEARCH_SECONDS:g} seconds.",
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
    """Play a game. With no deal, resume the variant's unfinished game or deal a random one."""
    _check_one_start(start, new, level, resume)
    if export_to not in (None, "-"):
        check_target(export_to or "")
    archive = Archive()
    plugins = options.plugins or ()
    session = Session(
        _registry(options), archive, autoplay or Autoplay.SAFE, winnable, plugins, level
    )
    try:
        with redirect_stdout(sys.stderr):  # a plugin's print() must not land among the cards
            if resume is None:
                _begin(session, start, options, new or bool(level))
            else:
                _open(session, resume, options)
        _note_options_that_wait(session, autoplay)
        if "-" in (start.board, *(options.configs or ())):
            _listen_to_keyboard(session)
        if plain or words or not keyboard.has_screen():
            if four_color:
                archive.tell("--four-color applies only to the full-screen game")
            session.turn_light(bool(light))
            ending = LineGame(session, words).run()
        else:
            from freecell_cli.tui.launch import play_full_screen

            play_full_screen(session, four_color, light)
            ending = SearchStatus.QUIT
    finally:
        session.close()
        for notice in archive.take_notices():
            output.warn(notice)
    if ending == SearchStatus.QUIT or output.is_terminal(sys.stdin):
        _say_how_to_resume(session, output.note if export_to == "-" else output.say)
    if export_to == "-":
        output.say(moves_text(session.game))
    elif export_to is not None:
        output.note(export(session, export_to))
    raise typer.Exit(_INTERRUPTED if ending == SearchStatus.INTERRUPTED else 0)


def _check_one_start(
    start: StartOptions, new: bool, level: Level | None, resume: int | None
) -> None:
    cards = {"a deal number": start.deal, "--board": start.board}
    given = [name for name, value in cards.items() if value is not None]
    if level and given:
        raise UsageError(f"--level chooses the deal, so it cannot go with {given[0]}")
    given += ["--new"] * new + ["--level"] * bool(level)
    if resume is not None and given:
        raise UsageError(f"--resume opens a saved game, so it cannot go with {listing(given)}")


def _registry(options: RuleOptions) -> Registry:
    try:
        return options.registry
    except ConfigError:  # raised again when the rules are loaded, beside news of any saved game
        return Registry()


def _begin(session: Session, start: StartOptions, options: RuleOptions, new: bool) -> None:
    chosen = start.deal is not None or start.board is not None
    has_settings = bool(options.settings or options.configs)
    variant = only_one("--variant", options.variants)
    try:
        rules = options.load()
    except FreeCellError as error:
        # Asked only to go on with a game whose plugin is gone, say so and offer the usual game.
        if chosen or new or has_settings or variant is None:
            raise
        if not report_stranded(session.archive, session.registry, variant):
            raise
        if options.plugins:
            session.archive.tell(str(error))
        rules, new = session.registry.load(), True
        session.archive.tell(f"here is a new game of {rules.title} instead")
    if chosen:
        position = start.position(rules)
        if session.winnable_only:
            _check_winnable(session, rules, position, start.label)
        session.start(rules, start.number or position, chosen=True)
        return
    if not (new or variant or has_settings or report_stranded(session.archive, session.registry)):
        others = session.archive.read(lambda file: file.unfinished(other_than=rules.name, limit=1))
        session.elsewhere = next(iter(others), None)
    found = not new and session.resume(rules, any_settings=not has_settings)
    # A deal that was only looked at is no reason to keep --winnable waiting.
    if not found or (session.sought and not session.resumed):
        if session.sought and output.is_terminal(sys.stderr):
            output.note(f"Looking for {session.sought}...")
        dealt = session.choose(rules)
        session.start(rules, dealt.deal)
        session.note_level(dealt.level)
        if dealt.caveat:
            session.archive.tell(dealt.caveat)


def _check_winnable(session: Session, rules: Rules, position: Position, label: str) -> None:
    limit = dealer.SEARCH_SECONDS
    verdict = freecell.solve(rules, position, time_limit=limit, shorten=False).verdict
    if verdict == "unsolvable":
        raise UsageError(f"{label} cannot be won; leave out --winnable to play it all the same")
    if verdict == "undecided":
        session.archive.tell(
            f"in {limit:g} seconds the solver could not tell if {label} can be won"
        )


def _open(session: Session, number: int, options: RuleOptions) -> None:
    saved = session.archive.file.game(number)
    session.open(saved)
    has_settings = options.settings or options.configs
    if options.variants or has_settings:
        variant = only_one("--variant", options.variants)
        named = variant or options.config.variant
        rules = options.load_one(variant if named else saved.variant)
        same_settings = custom_settings(session.registry, rules) == saved.custom
        if rules.name != saved.variant or (has_settings and not same_settings):
            raise UsageError(f"saved game {number} is {saved.label}, and keeps its own rules")
    options.report_unused_plugins([session.game.rules])


def _note_options_that_wait(session: Session, autoplay: Autoplay | None) -> None:
    """No option is ignored in silence, and two of them cannot change a game that has begun."""
    later = "applies from the next deal (--new starts one)"
    if autoplay not in (None, session.game.autoplay) and not session.resumed:
        session.start_same_cards(session.game.rules)
    if autoplay not in (None, session.game.autoplay):
        session.archive.tell(
            f"this game keeps auto-play {session.game.autoplay}; --autoplay {autoplay} {later}"
        )
    if session.resumed and session.winnable_only:
        session.archive.tell(f"this is a resumed game; --winnable {later}")


def _listen_to_keyboard(session: Session) -> None:
    keyboard.reattach()
    if not output.is_terminal(sys.stdin) and session.saved.id is not None:
        session.archive.tell(
            "standard input is used up, so no moves can follow; the game is saved, and "
            f"{resume_command(session, session.saved)} goes on with it"
        )


def _say_how_to_resume(session: Session, say: Callable[[str], None]) -> None:
    if session.saved.id and not (session.game.won or session.archive.failing):
        say(f"Saved. To resume: {resume_command(session, session.saved)}")
