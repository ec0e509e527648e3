"""Deciding which game a run of the program opens with."""

import sys

import freecell
from freecell import FreeCellError, Position, Rules, saves
from freecell.saves import SavedRules, SaveError
from freecell_cli import output
from freecell_cli.options import UsageError, only_one
from freecell_cli.playing.resume import report_unplayable
from freecell_cli.playing.session import Session
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions


def open_saved_game(session: Session, number: int, options: RuleOptions) -> None:
    """Open a game by its number. Raises `UsageError` if the options name other rules."""
    saved = session.archive.file.game(number)
    session.open(saved)
    if options.variants or _has_settings(options):
        variant = only_one("--variant", options.variants)
        if variant is None and options.config.variant is None:
            variant = saved.rules.variant
        named = SavedRules.of(options.load_one(variant), session.registry)
        if _has_settings(options):
            agree = named.same_as(saved.rules)
        else:
            agree = named.variant == saved.rules.variant
        if not agree:
            raise UsageError(f"saved game {number} is {saved.label}, and keeps its own rules")
    options.report_unused_plugins([session.game.rules])


def start_given_cards(session: Session, start: StartOptions, options: RuleOptions) -> None:
    """Start the deal or the board that the player named."""
    rules = options.load()
    position = start.position(rules)
    if session.winnable_only:
        _check_winnable(session, rules, position, start.label)
    session.start(rules, start.number or position, chosen=True)


def resume_or_deal(session: Session, options: RuleOptions, new: bool, full_screen: bool) -> None:
    """Go on with an unfinished game or, if there is none or `new` is set, deal a random one.

    With no rule options, the full screen takes the rules last played, and not FreeCell's.
    """
    rules = None
    if full_screen and not options.words:
        rules = _rules_last_played(session)
    exact_settings = rules is not None or _has_settings(options)
    if rules is None:
        try:
            rules = options.load()
        except FreeCellError as error:
            if new or not _report_lost_plugin(session, options, error):
                raise
            rules = session.registry.load()
            session.archive.tell(f"here is a new game of {rules.title} instead")
            new = True

    if not (new or options.variants or _has_settings(options)):
        _look_for_other_games(session, rules)
    found = not new and session.resume(rules, any_settings=not exact_settings)
    # A deal that was only looked at gives way to the kind of deal that the player should have.
    wants_special_deal = session.wanted_deal or session.first_start
    if not found or (wants_special_deal and not session.resumed):
        _deal(session, rules)


def is_first_start(session: Session) -> bool:
    """Whether the player has neither played a game nor been welcomed."""
    archive = session.archive
    has_played = archive.read(lambda file: file.games(limit=1))
    return not (has_played or archive.prefers("welcomed") or archive.failing)


def _has_settings(options: RuleOptions) -> bool:
    return bool(options.settings or options.configs)


def _rules_last_played(session: Session) -> Rules | None:
    """The rules of the last game stored; None if there is none, or they cannot be loaded."""
    try:
        last = session.archive.file.last_rules()
        return last.load(session.registry) if last else None
    except SaveError:  # `_look_for_other_games` tells of a game that cannot be resumed
        return None


def _report_lost_plugin(session: Session, options: RuleOptions, error: FreeCellError) -> bool:
    """Tell the player if the variant that failed to load has a game waiting. True if so."""
    variant = only_one("--variant", options.variants)
    if variant is None or _has_settings(options):
        return False
    if not report_unplayable(session.archive, session.registry, variant):
        return False
    if options.plugins:
        session.archive.tell(str(error))
    return True


def _look_for_other_games(session: Session, rules: Rules) -> None:
    """The player named no rules, and so may be looking for a game of other rules than these."""
    if report_unplayable(session.archive, session.registry):
        return
    variant = SavedRules.of(rules, session.registry).variant
    others = session.archive.read(lambda file: file.unfinished(other_than=variant, limit=1))
    session.also_unfinished = others[0] if others else None


def _deal(session: Session, rules: Rules) -> None:
    """Start a random deal: of the kind asked for, or else an easy one for a new player."""
    wanted = session.wanted_deal or ("an easy deal" if session.first_start else None)
    if wanted and output.is_terminal(sys.stderr):
        output.note(f"Looking for {wanted}...")
    if wanted and not session.wanted_deal:
        dealt = saves.choose_deal(rules, level="easy")
    else:
        dealt = session.choose_deal(rules)
    session.start(rules, dealt.deal)
    session.note_level(dealt.level)
    if dealt.caveat:
        session.archive.tell(dealt.caveat)


def _check_winnable(session: Session, rules: Rules, position: Position, label: str) -> None:
    limit = saves.SEARCH_SECONDS
    verdict = freecell.solve(rules, position, time_limit=limit, shorten=False).verdict
    if verdict == "unsolvable":
        raise UsageError(f"{label} cannot be won; leave out --winnable to play it all the same")
    if verdict == "undecided":
        session.archive.tell(
            f"in {limit:g} seconds the solver could not tell if {label} can be won"
        )
