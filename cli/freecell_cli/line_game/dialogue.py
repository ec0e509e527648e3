"""Reading the player's lines, and carrying out each word."""

import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from enum import Enum, auto
from threading import Event, Timer

import freecell
from freecell import FreeCellError, Game, Hint, IllegalMove, Level, NotationError
from freecell.engine.deals import parse_deal
from freecell.engine.moves import describe_move
from freecell.english import clip, did_you_mean, listing
from freecell.saves import SaveFile
from freecell.saves.settings import load_quietly
from freecell_cli import output
from freecell_cli.line_game.display import Display
from freecell_cli.line_game.help import HELP
from freecell_cli.options import UsageError
from freecell_cli.playing import coaching, finding, keyboard, narration
from freecell_cli.playing.export import export, moves_text
from freecell_cli.playing.scoreboard import games_table, records_table
from freecell_cli.playing.session import Session

_ALIASES = {"u": "undo", "r": "redo", "?": "help", "q": "quit", "exit": "quit", "board": "show"}
_GAMES_LISTED = 15
#: How long the player is kept waiting for a level that they did not ask for.
_RATING_SECONDS = 2.0


class SearchStatus(Enum):
    QUIT = auto()
    END_OF_INPUT = auto()
    INTERRUPTED = auto()


class LineGame:
    def __init__(self, session: Session, in_words: bool = False) -> None:
        self._session = session
        self._rated: Game | None = None
        self._display = display = Display(session, in_words)
        self._commands: dict[str, Callable[[], object]] = {
            "undo": lambda: _note_unless(session.undo(), "Nothing to undo."),
            "redo": lambda: _note_unless(session.redo(), "Nothing to redo."),
            "restart": lambda: _note_unless(session.rewind(), "The game is at its start."),
            "hint": lambda: self._advise(self._ask_solver()),
            "solution": self._solution,
            "rewind": lambda: display.say(coaching.rewind(session, self._ask_solver())),
            "review": self._review,
            "light": self._light,
            "moves": self._legal_moves,
            "show": display.show,
            "new": self._new,
            "next": lambda: self._begin_chosen(session.deal_next),
            "pause": self._pause,
            "rules": lambda: display.say("\n".join(narration.rules_in_words(session.game.rules))),
            "stats": lambda: output.say(records_table(session.archive.read(SaveFile.records))),
            "help": lambda: output.say(HELP),
        }
        #: These take the rest of their line.
        self._with_argument: dict[str, Callable[[str], None]] = {
            "deal": self._deal,
            "describe": display.describe,
            "export": self._export,
            "find": self._find,
            "level": self._level,
            "open": self._open,
            "variant": self._variant,
        }

    def run(self) -> SearchStatus:
        try:
            self._greet()
            for line in keyboard.lines():
                self._end_pause()
                going_on = self._obey(line)
                if not self._session.paused:
                    self._display.catch_up()
                if not going_on:
                    return SearchStatus.QUIT
        except KeyboardInterrupt:
            output.say()
            return SearchStatus.INTERRUPTED
        return SearchStatus.END_OF_INPUT

    def _greet(self) -> None:
        session = self._session
        if session.elsewhere:
            command = narration.resume_command(session, session.elsewhere)
            output.say(f"Also unfinished: {session.elsewhere.label}. To resume: {command}")
        self._explain_light()
        self._introduce()

    def _introduce(self) -> None:
        if output.is_terminal(sys.stdin):  # a script may only want to see the cards
            self._rate(_RATING_SECONDS)
        self._display.introduce()

    def _obey(self, line: str) -> bool:
        """Carry out a line, as far as its first refusal. False means quit."""
        for found in re.finditer(r"[^\s,;\ufeff]+", line):
            word = _ALIASES.get(found[0].lower(), found[0].lower())
            if word == "quit":
                return False
            if word.startswith("#"):
                break
            self._end_pause()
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
            if self._session.game.won:
                self._display.catch_up()
        return True

    def _refuse(self, word: str, error: FreeCellError, rest: str) -> None:
        reason = f"{word}: {error}" if isinstance(error, IllegalMove) else str(error)
        if isinstance(error, NotationError) and word not in self._with_argument:
            reason += did_you_mean(word, [*self._commands, *self._with_argument, "quit"])
        self._display.note(f"{reason}.{f' Not played: {clip(rest)}' if rest else ''}")

    # The game in hand

    def _play(self, move: str) -> None:
        session, before = self._session, self._session.game.position
        if before.won:
            raise UsageError("The game is won; type new for another deal, or quit")
        made, *auto_moves = session.play(move)
        if session.detour:
            self._display.say(session.detour)
        if self._display.in_words:
            home = f" Then home: {listing((each.card.label for each in auto_moves), 'and')}."
            self._display.say(f"Moved {describe_move(before, made)}.{home if auto_moves else ''}")
        if session.game.won or self._rated is not session.game:
            self._rate(narration.HINT_SECONDS if session.game.won else _RATING_SECONDS)

    def _legal_moves(self) -> None:
        game = self._session.game
        lines = [f"{move}: {describe_move(game.position, move)}" for move in game.legal_moves()]
        nothing = "The game is won." if game.won else narration.NO_MOVES
        self._display.say("\n".join(lines) or nothing)

    def _find(self, rank: str) -> None:
        game = self._session.game
        wanted = finding.of_rank(finding.parse_rank(rank)) if rank else finding.next_home(game)
        self._display.say("\n".join(finding.whereabouts(game, wanted)) or "They are all home.")

    def _pause(self) -> None:
        self._session.pause()
        self._display.wipe()
        output.say("Paused, with the clock stopped. Press Enter to go on.")

    def _end_pause(self) -> None:
        if self._session.paused:
            self._session.pause(False)
            self._display.show()

    def _export(self, name: str) -> None:
        to_screen = name in ("", "-")
        output.say(moves_text(self._session.game) if to_screen else export(self._session, name))

    # The solver

    def _ask_solver(self) -> Hint:
        return self._session.game.hint(time_limit=narration.HINT_SECONDS)

    def _advise(self, hint: Hint) -> None:
        way_back = " Type rewind to go there." if hint.last_winnable is not None else ""
        self._display.say(coaching.advise(self._session, hint) + way_back)

    def _solution(self) -> None:
        hint = self._ask_solver()
        if hint.moves:
            self._session.note_help()
            output.say(f"Solution: {' '.join(map(str, hint.moves))}")
        else:
            self._advise(hint)

    def _review(self) -> None:
        from freecell_cli.advice_words import review_lines  # slow to import, and seldom needed

        session, display = self._session, self._display
        if coaching.reopen_for_review(session):
            display.introduce()
        review = freecell.review(session.game, time_limit=narration.HINT_SECONDS)
        coaching.note_review(session, review)
        first, *rest = review_lines(review)
        display.say(first)
        if review.position:
            display.show_position(review.position)
            rest.append("Type rewind to play on from there.")
        for line in rest:
            display.say(line)

    def _light(self) -> None:
        self._session.turn_light(not self._session.light)
        output.say(f"The light is {'on' if self._session.light else 'off'}.")
        self._explain_light()
        if self._session.light and not self._session.game.won:
            self._display.show_light()

    def _explain_light(self) -> None:
        if self._session.light and (words := coaching.explain_light(self._session)):
            output.say(words)

    def _rate(self, seconds: float) -> None:
        session, stop = self._session, Event()
        self._rated = session.game
        if not session.saved.level:
            (timer := Timer(seconds, stop.set)).start()
            try:
                with redirect_stdout(sys.stderr):
                    session.note_level(coaching.find_level(session.game, stop))
            finally:
                timer.cancel()

    # Other games

    def _level(self, name: str) -> None:
        session, name = self._session, name.lower()
        if not name:
            self._rate(narration.HINT_SECONDS)
            no_level = "The solver has not won these cards, so they have no level."
            output.say(f"Level: {session.saved.level}." if session.saved.level else no_level)
        elif name in (*Level, "any"):
            session.level, session.winnable_only = None if name == "any" else name, False
            self._new()
        else:
            raise UsageError(f"a level is {listing([*Level, 'any'])}, not '{clip(name)}'")

    def _new(self) -> None:
        session = self._session
        with redirect_stdout(sys.stderr):
            dealt = session.choose(session.game.rules)
            session.deal_again(dealt.deal)
        session.note_level(dealt.level)
        if dealt.caveat:
            output.warn(dealt.caveat)
        self._introduce()

    def _deal(self, number: str) -> None:
        if not number:
            raise UsageError("deal takes a number, as in deal 617; new gives a random one")
        self._begin_chosen(lambda: self._session.deal_again(parse_deal(number), chosen=True))

    def _variant(self, name: str) -> None:
        session = self._session
        if not name:
            raise UsageError("variant takes a name, as in variant bakers; see freecell variants")
        self._begin_chosen(lambda: session.start_same_cards(load_quietly(session.registry, name)))

    def _begin_chosen(self, begin: Callable[[], None]) -> None:
        with redirect_stdout(sys.stderr):
            begin()
        if self._session.sought:
            output.warn(f"you chose these cards, so they may not be {self._session.sought}")
        self._introduce()

    def _open(self, number: str) -> None:
        archive = self._session.archive
        if not number:
            output.say(games_table(archive.read(lambda file: file.games(limit=_GAMES_LISTED))))
            return
        if not re.fullmatch("[0-9]{1,18}", number):
            raise UsageError("open takes a game's number, as in open 12; open alone lists them")
        with redirect_stdout(sys.stderr):
            self._session.open(archive.file.game(int(number)))
        self._introduce()


def _note_unless(done: bool, text: str) -> None:
    if not done:
        output.note(text)
