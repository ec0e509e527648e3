"""Starting the full-screen game on the player's terminal."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import freecell
from freecell_cli import output
from freecell_cli.playing.messages import win_line
from freecell_cli.playing.session import Session
from freecell_cli.tui.app import FreeCellApp
from freecell_cli.tui.look import Look

_STDOUT = 1
_STDERR = 2


class _AppWithoutTracebacks(FreeCellApp):
    """Leaves an unexpected error for `main` to report, as it does for any other command.

    Textual has no public way to do that, so a test checks that this private one still works.
    """

    failure: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.exit(return_code=2)


def play_full_screen(session: Session, four_color: bool | None) -> None:
    """Play until the player quits. With `four_color` None, the deck is as they last left it."""
    look = Look(color=output.colored(), ascii=output.ascii_only())
    session.four_color = session.archive.prefers("four_color") if four_color is None else four_color
    session.marks_next_home = session.archive.prefers("needed")
    if four_color and not look.color:
        session.archive.tell("NO_COLOR is set, so --four-color shows nothing")
    if look.color:
        os.environ.pop("NO_COLOR", None)  # an empty one means nothing, but Textual would obey it
    _warn_if_solver_is_slow(session)
    _ignore_undecodable_keys()

    app = _AppWithoutTracebacks(session, look)
    with _stderr_on_terminal():
        app.run()
    if app.failure:
        raise app.failure
    if session.game.won:
        output.say(win_line(session))


def _warn_if_solver_is_slow(session: Session) -> None:
    """The first search warns if there is no compiled kernel. Make it while that can be seen."""
    freecell.solve(session.game.rules, session.game.start, max_positions=1, shorten=False)


def _ignore_undecodable_keys() -> None:
    """Textual reads keys as strict UTF-8, so an é from a Latin-1 terminal would end the game."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        def lenient_decoder(encoding: str) -> object:
            return partial(codecs.getincrementaldecoder(encoding), errors="ignore")

        vars(linux_driver)["getincrementaldecoder"] = lenient_decoder


@contextmanager
def _stderr_on_terminal() -> Iterator[None]:
    """Textual draws on standard error, which `freecell 2>log` has sent elsewhere."""
    sys.stderr.flush()
    original = os.dup(_STDERR)
    os.dup2(_STDOUT, _STDERR)
    try:
        yield
    finally:
        os.dup2(original, _STDERR)
        os.close(original)
