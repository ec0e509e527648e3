"""The game played line by line: for pipes, plain terminals and screen readers."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress

from freecell import FreeCellError, Hint, IllegalMove, NotationError, format_board
from freecell.engine.deals import parse_deal
from freecell.engine.moves import describe_move
from freecell.english import clip, did_you_mean, listing, plural
from freecell.saves import SaveFile, choose_deal
from freecell.text.source import MAX_SIZE
from freecell_cli import output
from freecell_cli.options import UsageError
from freecell_cli.playing import narration
from freecell_cli.playing.export import export, moves_text
from freecell_cli.playing.narration import rules_in_words
from freecell_cli.playing.scoreboard import records_table
from freecell_cli.playing.session import Session

HELP = """\
Type a move as its source, then its destination. Several may share a line.
  3a    column 3 to cell a        a5    cell a to column 5
  72    column 7 to column 2      4h    column 4 to its foundation
  26v3  just three cards          10-3  a column past 9 takes a hyphen
Commands:
  undo (u), redo (r), restart     step through the game
  hint, solution                  the solver's next move, or all of them
  rewind                          go back to the last position that could be won
  moves                           list the legal moves
  show, describe [PLACE]          the table as a picture, or in words
  new, deal NUMBER                give this game up for another
  export [FILE]                   the moves so far, as freecell verify reads them
  rules, stats, help (?), quit (q)
Every move is saved; freecell with no deal number resumes the game."""

_ALIASES = {"u": "undo", "r": "redo", "?": "help", "q": "quit", "exit": "quit", "board": "show"}


class LineGame:
    def __init__(self, session: Session, in_words: bool = False) -> None:
        self.session = session
        self.in_words = in_words
        self._shown = session.game, session.game.position
        self._commands: dict[str, Callable[[], object]] = {
            "undo": lambda: _note_unless(session.undo(), "Nothing to undo."),
            "redo": lambda: _note_unless(session.redo(), "Nothing to redo."),
            "restart": lambda: _note_unless(session.rewind(), "The game is at its start."),
            "hint": self._hint,
            "solution": self._solution,
            "rewind": self._rewind,
            "moves": self._legal_moves,
            "show": self._show,
            "new": self._new,
            "rules": lambda: self._say("\n".join(rules_in_words(session.game.rules))),
            "stats": lambda: output.say(records_table(session.archive.read(SaveFile.records))),
            "help": lambda: output.say(HELP),
        }
        #: These take the rest of their line.
        self._with_argument: dict[str, Callable[[str], None]] = {
            "deal": self._deal,
            "describe": self._describe,
            "export": self._export,
        }

    def run(self) -> None:
        """Play until `quit` or the end of the input."""
        self._introduce()
        for line in _lines():
            going_on = self._obey(line)
            self._catch_up()
            if not going_on:
                return

    def _obey(self, line: str) -> bool:
        """Carry out a line, as far as its first refusal. False means quit."""
        for found in re.finditer(r"[^\s,;\ufeff]+", line):
            word = _ALIASES.get(found[0].lower(), found[0].lower())
            if word == "quit":
                return False
            if word.startswith("#"):
                break
            try:
                if word in self._with_argument:
                    self._with_argument[word](line[found.end() :].strip())
                    break
                if word in self._commands:
                    self._commands[word]()
                else:
                    self._play(word)
            except FreeCellError as error:
                unplayed = "" if word in self._with_argument else line[found.end() :].strip()
                self._refuse(word, error, unplayed)
                break
            if self.session.game.won:
                self._catch_up()
        return True

    def _refuse(self, word: str, error: FreeCellError, rest: str) -> None:
        reason = f"{word}: {error}" if isinstance(error, IllegalMove) else str(error)
        if isinstance(error, NotationError):
            reason += did_you_mean(word, [*self._commands, *self._with_argument, "quit"])
        output.note(self._worded(f"{reason}.{f' Not played: {clip(rest)}' if rest else ''}"))

    def _play(self, move: str) -> None:
        before = self.session.game.position
        if before.won:
            raise UsageError("The game is won; type new for another deal, or quit")
        made, *auto = self.session.play(move)
        if self.in_words:
            home = f" Then home: {listing((each.card.label for each in auto), 'and')}."
            self._say(f"Moved {describe_move(before, made)}.{home if auto else ''}")

    def _ask_solver(self) -> Hint:
        hint = self.session.game.hint(time_limit=narration.HINT_SECONDS)
        if hint.verdict != "undecided" and not self.session.game.won:
            self.session.note_help()
        return hint

    def _hint(self) -> None:
        self._advise(self._ask_solver())

    def _advise(self, hint: Hint) -> None:
        way_back = " Type rewind to go there." if hint.last_winnable is not None else ""
        self._say(narration.hint_line(self.session.game, hint) + way_back)

    def _solution(self) -> None:
        hint = self._ask_solver()
        if hint.moves:
            output.say(f"Solution: {' '.join(map(str, hint.moves))}")
        else:
            self._advise(hint)

    def _rewind(self) -> None:
        hint = self._ask_solver()
        if hint.move:
            output.say("This can still be won; there is nothing to rewind.")
        elif hint.last_winnable is None:
            self._advise(hint)
        else:
            back = len(self.session.game.history) - hint.last_winnable
            self.session.rewind(hint.last_winnable)
            output.say(f"Went back {plural(back, 'move')}, to a position that can be won.")

    def _legal_moves(self) -> None:
        game = self.session.game
        lines = [f"{move}: {describe_move(game.position, move)}" for move in game.legal_moves()]
        self._say("\n".join(lines) or ("The game is won." if game.won else narration.NO_MOVES))

    def _new(self) -> None:
        with redirect_stdout(sys.stderr):
            dealt = choose_deal(self.session.game.rules, winnable=self.session.winnable_only)
            self.session.deal_again(dealt.deal)
        if dealt.caveat:
            output.warn(dealt.caveat)
        self._introduce()

    def _deal(self, number: str) -> None:
        if not number:
            raise UsageError("deal takes a number, as in deal 617; new gives a random one")
        with redirect_stdout(sys.stderr):
            self.session.deal_again(parse_deal(number), chosen=True)
        if self.session.winnable_only:
            output.warn("--winnable picks random deals; this one has not been checked")
        self._introduce()

    def _describe(self, wanted: str = "") -> None:
        game = self.session.game
        places = narration.places_in_words(game.rules, game.position)
        for name in wanted.lower().split() or places:
            if name not in places:
                raise UsageError(f"there is no place '{clip(name)}'; give {listing(places)}")
            output.say(places[name])

    def _export(self, name: str) -> None:
        if name in ("", "-"):
            output.say(moves_text(self.session.game))
        else:
            output.say(export(self.session, name))

    def _introduce(self) -> None:
        session = self.session
        self._pass_on_notices()
        resumed = f", resumed after {plural(len(session.game.history), 'move')}"
        output.say(
            f"{session.saved.label}{resumed if session.resumed else ''}. Type help for the moves."
        )
        self._show()

    def _catch_up(self) -> None:
        """Show what has changed. In words that is only the places that differ."""
        self._pass_on_notices()
        game, before = self._shown
        if game.position == before:
            return
        if not self.in_words:
            self._show()
            return
        old = narration.places_in_words(game.rules, before)
        for name, text in narration.places_in_words(game.rules, game.position).items():
            if text != old[name] and not game.won:
                output.say(text)
        self._status()

    def _show(self) -> None:
        if self.in_words:
            self._describe()
        else:
            output.say(f"\n{format_board(self.session.game.position)}\n")
        self._status()

    def _status(self) -> None:
        game = self.session.game
        self._shown = game, game.position
        if game.won:
            output.say(narration.win_line(self.session))
            output.say(f"{narration.record_line(self.session)} Type new, undo or quit.".strip())
        elif not game.legal_moves():
            output.say(f"{narration.NO_MOVES} You can undo, rewind or restart.")
        else:
            line = f"{plural(len(game.history), 'move')} so far; "
            line += f"you can move {narration.movable(game)} at once."
            if game.position.empty_columns:
                line += f" An empty column takes {narration.empty_column_takes(game.rules)}."
            self._say(line)

    def _pass_on_notices(self) -> None:
        for notice in self.session.archive.take_notices():
            output.warn(notice)

    def _worded(self, text: str) -> str:
        return narration.spoken(text) if self.in_words else text

    def _say(self, text: str) -> None:
        output.say(self._worded(text))


def _note_unless(done: bool, text: str) -> None:
    if not done:
        output.note(text)


def _lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # refused once text has been read
            sys.stdin.reconfigure(errors="replace")
    yield from _typed_lines() if sys.stdin.isatty() else _piped_lines()


def _typed_lines() -> Iterator[str]:
    if sys.stdout.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` line editing)
    while True:
        try:
            yield input("> ")
        except EOFError:
            output.say()
            return


def _piped_lines() -> Iterator[str]:
    while line := sys.stdin.readline(MAX_SIZE + 1):
        if len(line) > MAX_SIZE:
            raise UsageError(f"standard input: a line has over {MAX_SIZE:,} characters")
        yield line
