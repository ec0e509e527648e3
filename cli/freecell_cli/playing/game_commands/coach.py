"""Commands that ask the solver: hints, the solution, rewinding, the light and reviews."""

from collections.abc import Callable
from functools import partial

from freecell import Hint, Review
from freecell.wording import plural
from freecell_cli.playing import coaching, messages
from freecell_cli.playing.front_end import FrontEnd
from freecell_cli.playing.game_commands.declaration import command
from freecell_cli.playing.session import Session
from freecell_cli.playing.walkthrough import Walkthrough


# On the full screen h names the foundations once a card is picked up, and is free until then.
@command("hint", key="h", help="a hint, and why")
def give_hint(session: Session, ui: FrontEnd) -> None:
    _find_winning_line(session, ui, ui.show_hint)


@command("solution", key="w", help="show the solution")
def show_solution(session: Session, ui: FrontEnd) -> None:
    def show(hint: Hint) -> None:
        ui.show_solution(hint.moves)

    _find_winning_line(session, ui, show)


@command("study", key="S", help="step through solution")
def step_through_solution(session: Session, ui: FrontEnd) -> None:
    def step_through(hint: Hint) -> None:
        ui.step_through(Walkthrough(session, hint.moves))

    _find_winning_line(session, ui, step_through)


@command("rewind", key="z", help="rewind until winnable")
def rewind(session: Session, ui: FrontEnd) -> None:
    def go_back(hint: Hint) -> None:
        if hint.move:
            ui.say("This can still be won; there is nothing to rewind.")
        elif hint.last_winnable is None:
            ui.say(messages.hint_line(session.game, hint))
        else:
            back = plural(len(session.game.history) - hint.last_winnable, "move")
            session.note_help()
            session.rewind(hint.last_winnable)
            ui.say(f"Went back {back}, to a position that can be won.")

    _ask_solver(session, ui, go_back)


@command("light", key="i", help="winnable light on/off")
def switch_light(session: Session, ui: FrontEnd) -> None:
    session.turn_light(not session.light)
    if not session.scripted:
        session.archive.prefer("light", session.light)
    if session.light:
        ui.say(f"The light is on. {explain_light_once(session)}".strip())
    else:
        ui.say("The light is off.")


@command("review", key="y", help="review the game")
def review_game(session: Session, ui: FrontEnd) -> None:
    def show(review: Review) -> None:
        session.note_review(review)
        ui.show_review(review)

    _reopen_last_game_if_unplayed(session)
    ui.think("Reviewing...", partial(coaching.find_review, session.game.copy()), show)


@command("steps", key="Y", help="step through your game")
def step_through_game(session: Session, ui: FrontEnd) -> None:
    _reopen_last_game_if_unplayed(session)
    if session.game.history:
        ui.step_through(Walkthrough(session))
    else:
        ui.note(f"No move has been made. {ui.how_to('study')} to step through the solution.")


def explain_light_once(session: Session) -> str:
    """What the light means for the record; empty if the player has been told before."""
    if session.archive.prefers("light_explained"):
        return ""
    session.archive.prefer("light_explained", True)
    return "It gives away a losing move, so your record marks wins with it on."


def _ask_solver(session: Session, ui: FrontEnd, then: Callable[[Hint], None]) -> None:
    ui.think("Thinking...", partial(coaching.find_hint, session.game.copy()), then)


def _find_winning_line(session: Session, ui: FrontEnd, then: Callable[[Hint], None]) -> None:
    """Call `then` with a hint that has moves, or else tell the player why there are none."""

    def answered(hint: Hint) -> None:
        if hint.verdict != "undecided" and not session.game.won:
            session.note_help()
        if hint.moves:
            then(hint)
        elif hint.last_winnable is None:
            ui.say(messages.hint_line(session.game, hint))
        else:
            ui.say(f"{messages.hint_line(session.game, hint)} {ui.how_to('rewind')} to go there.")

    _ask_solver(session, ui, answered)


def _reopen_last_game_if_unplayed(session: Session) -> None:
    """Before a game's first move, it is the game just left that the player asks about."""
    if not session.saved.played and session.previous:
        session.open(session.previous)
