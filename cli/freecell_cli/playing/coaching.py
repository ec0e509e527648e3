"""Acting on what the solver says, and noting when that is help."""

from threading import Event

import freecell
from freecell import Game, Hint
from freecell.english import plural
from freecell_cli.playing.narration import hint_line
from freecell_cli.playing.session import Session

#: Seconds that the solver may spend on the light, and on winning a deal so that it has a level.
_LIGHT_SECONDS, _LEVEL_SECONDS = 5.0, 15.0
_ABOUT_LIGHT = "The light gives away a losing move, so your record marks wins with it on."


def advise(session: Session, hint: Hint) -> str:
    if hint.verdict != "undecided" and not session.game.won:
        session.note_help()
    return hint_line(session.game, hint)


def rewind(session: Session, hint: Hint) -> str:
    """Go back to where a hint says that the game could be won, or say why not."""
    if hint.move:
        return "This can still be won; there is nothing to rewind."
    if hint.last_winnable is None:
        return hint_line(session.game, hint)
    back = plural(len(session.game.history) - hint.last_winnable, "move")
    session.note_help()
    session.rewind(hint.last_winnable)
    return f"Went back {back}, to a position that can be won."


def reopen_for_review(session: Session) -> bool:
    """Before a game's first move, it is the one just left that the player asks about."""
    if session.saved.played or not session.previous:
        return False
    session.open(session.previous)
    return True


def note_review(session: Session, review: "freecell.Review") -> None:
    if review.instead:
        session.note_help()


def read_light(game: Game, stop: Event | None = None) -> Hint:
    return game.hint(time_limit=_LIGHT_SECONDS, stop=stop, look_back=False)


def explain_light(session: Session) -> str:
    """What the light means for the record, the first time only."""
    if session.archive.preferences().get("light_explained"):
        return ""
    session.archive.prefer("light_explained", True)
    return _ABOUT_LIGHT


def find_level(game: Game, stop: Event | None = None) -> str | None:
    rules, start = game.rules, game.start
    rating = freecell.rate(rules, start, count_cells=False, time_limit=_LEVEL_SECONDS, stop=stop)
    return rating.level
