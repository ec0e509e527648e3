"""Starting the full-screen game on the player's terminal."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from freecell.solver.searchers import warn_if_slow
from freecell_cli import output
from freecell_cli.playing.narration import win_line
from freecell_cli.playing.session import Session
from freecell_cli.tui.app import FreeCellApp
from freecell_cli.tui.look import Look


class _AppWithoutTracebacks(FreeCellApp):
    """Leaves an unexpected error for `main` to report, as it does for any other command.

    Textual has no public way to do that, so a test holds it to this one.
    """

    failure: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.exit(return_code=2)


def play_full_screen(session: Session, four_color: bool | None, light: bool | None) -> None:
    """Play until the player quits. An option that is None is as the player last left it."""
    preferences = session.archive.preferences()
    look = Look(
        color=output.colored(),
        ascii=output.ascii_only(),
        four_color=preferences.get("four_color", False) if four_color is None else four_color,
    )
    if four_color and not look.color:
        session.archive.tell("NO_COLOR is set, so --four-color shows nothing")
    if look.color:
        os.environ.pop("NO_COLOR", None)  # an empty one means nothing, but Textual would obey it
    app = _AppWithoutTracebacks(
        session, look, preferences.get("light", True) if light is None else light
    )
    warn_if_slow()  # now, while a warning can still reach the terminal
    _forgive_stray_bytes()
    with _errors_on_terminal():
        app.run()
    if app.failure:
        raise app.failure
    if session.game.won:
        output.say(win_line(session))


def _forgive_stray_bytes() -> None:
    """Textual reads keys as strict UTF-8, so an é from a Latin-1 terminal would end the game."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
            codecs.getincrementaldecoder(encoding), errors="ignore"
        )


@contextmanager
def _errors_on_terminal() -> Iterator[None]:
    """Textual draws on standard error, which `freecell 2>log` has sent elsewhere."""
    sys.stderr.flush()
    original = os.dup(2)
    os.dup2(1, 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
