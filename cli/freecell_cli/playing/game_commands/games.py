"""Commands that lead to another game: a new deal, other rules, or a saved game."""

import re
import time
from collections.abc import Callable
from functools import partial

from freecell import LAST_DEAL, Level, Rules, parse_deal
from freecell.saves import Dealt, SavedGame
from freecell.wording import clip, listing, plural
from freecell_cli.options import UsageError
from freecell_cli.playing import coaching, messages
from freecell_cli.playing.front_end import Choice, FrontEnd
from freecell_cli.playing.game_commands.declaration import command
from freecell_cli.playing.scoreboard import aids, clock, games_table
from freecell_cli.playing.session import Session

_LEVELS = [
    Choice("any", "Any", "Whatever the shuffle gives; it may not be winnable."),
    Choice("winnable", "Winnable", "A deal that the solver has won, of any level."),
    Choice("easy", "Easy", "The easiest third of this variant's winnable deals."),
    Choice("medium", "Medium", "The middle third."),
    Choice("hard", "Hard", "The third that gives a sensible player the most trouble."),
]
#: How many saved games are offered in a list that scrolls, and how many are printed.
_GAMES_OFFERED = 500
_GAMES_PRINTED = 15


@command("new", key="n", other_keys=["f2"], help="new deal")
def new_deal(session: Session, ui: FrontEnd) -> None:
    _find_deal(session, ui, session.game.rules, session.deal_again)


@command("next", key="+", help="next deal number")
def next_deal(session: Session, ui: FrontEnd) -> None:
    if session.game.deal is None:
        raise UsageError("your own board has no number, so no deal comes next")
    session.deal_again(session.game.deal % LAST_DEAL + 1, chosen=True)
    _warn_of_chosen_cards(session, ui)


@command("deal", key="#", other_keys=["f3"], argument="NUMBER", help="deal by number")
def deal_by_number(session: Session, ui: FrontEnd) -> None:
    def deal(number: str) -> None:
        if not number:
            raise UsageError("deal takes a number, as in deal 617; new gives a random one")
        session.deal_again(parse_deal(number), chosen=True)
        _warn_of_chosen_cards(session, ui)

    ui.ask("Deal by number", f"A Microsoft deal number, 1 to {LAST_DEAL:,}:", deal)


@command("level", key="L", argument="[easy|medium|hard|any]", help="deals of one level")
def choose_level(session: Session, ui: FrontEnd) -> None:
    def deal_at_level(answer: str) -> None:
        name = answer.lower()
        names = [choice.value for choice in _LEVELS]
        if not name:
            _tell_level(session, ui)
            return
        if name not in names:
            raise UsageError(f"a level is {listing(names)}, not '{clip(name)}'")
        session.level = name if name in list(Level) else None
        session.winnable_only = name == "winnable"
        new_deal(session, ui)

    current = session.level or ("winnable" if session.winnable_only else "any")
    ui.choose("New deals", _LEVELS, current, deal_at_level)


@command("winnable", key="W", help="winnable deals only")
def switch_winnable_only(session: Session, ui: FrontEnd) -> None:
    session.winnable_only = session.wanted_deal is None
    session.level = None
    if session.winnable_only:
        ui.say("New deals will be winnable.")
    else:
        ui.say("New deals may be any deals.")


@command("game", key="v", argument="NAME", help="choose a variant")
def switch_rules(session: Session, ui: FrontEnd) -> None:
    def resume_or_deal(rules: Rules) -> None:
        if not session.resume(rules, any_settings=False):
            _find_deal(session, ui, rules, partial(session.start, rules))

    ui.choose_rules("Variants", resume_or_deal)


@command("variant", key="V", argument="NAME", help="same deal, new rules")
def same_deal_other_rules(session: Session, ui: FrontEnd) -> None:
    def start(rules: Rules) -> None:
        session.start_same_cards(rules)
        _warn_of_chosen_cards(session, ui)

    cards = f"Deal {session.game.deal}" if session.game.deal else "This board"
    ui.choose_rules(f"{cards} in a variant", start)


@command("open", key="o", argument="[GAME]", help="open a saved game")
def open_saved_game(session: Session, ui: FrontEnd) -> None:
    games = session.archive.read(lambda file: file.games(limit=_GAMES_OFFERED))

    def open_game(number: str) -> None:
        if not number:
            ui.show_page("Saved games", games_table(games[:_GAMES_PRINTED]))
        elif re.fullmatch("[0-9]{1,18}", number):
            session.open(session.archive.file.game(int(number)))
        else:
            raise UsageError("open takes a game's number, as in open 12; open alone lists them")

    choices = [_game_choice(game, session.saved) for game in games]
    other_numbers = [str(game.id) for game in games if game.id != session.saved.id]
    ui.choose("Saved games", choices, other_numbers[0] if other_numbers else "", open_game)


def _find_deal(session: Session, ui: FrontEnd, rules: Rules, begin: Callable[[int], None]) -> None:
    """Find a random deal of the kind that the player wants, and call `begin` with its number."""

    def begin_dealt(dealt: Dealt) -> None:
        begin(dealt.deal)
        session.note_level(dealt.level)
        if dealt.caveat:
            ui.warn(dealt.caveat)

    if session.wanted_deal:
        search = partial(session.choose_deal, rules)
        ui.think(f"Looking for {session.wanted_deal}...", search, begin_dealt)
    else:
        begin_dealt(session.choose_deal(rules))


def _warn_of_chosen_cards(session: Session, ui: FrontEnd) -> None:
    if session.wanted_deal:
        ui.warn(f"you chose these cards, so they may not be {session.wanted_deal}")


def _tell_level(session: Session, ui: FrontEnd) -> None:
    def tell(level: str | None) -> None:
        session.note_level(level)
        if level:
            ui.say(f"Level: {level}.")
        else:
            ui.say("The solver has not won these cards, so they have no level.")

    if session.saved.level:
        tell(session.saved.level)
    else:
        ui.think("Rating the deal...", partial(coaching.find_level, session.game), tell)


def _game_choice(game: SavedGame, current: SavedGame) -> Choice:
    result = game.result
    if game.win:
        result += aids(game.win.helped, game.win.light)
    detail = f"{result}, {plural(len(game.moves.split()), 'move')}, {clock(game.seconds)}"
    if game.id == current.id:
        detail += " (this game)"
    day = time.strftime("%Y-%m-%d", time.localtime(game.played_at))
    return Choice(str(game.id), messages.game_line(game), detail, group=day)
