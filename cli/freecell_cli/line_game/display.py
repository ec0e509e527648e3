"""Printing the table and the state of the game, as a picture or in words."""

import sys

from freecell import Position, format_board
from freecell.engine.position import HOME, is_home
from freecell.english import clip, listing, plural
from freecell_cli import output
from freecell_cli.options import UsageError
from freecell_cli.playing import coaching, keyboard, narration, speech
from freecell_cli.playing.session import Session

_WIPE_SCREEN = "\x1b[H\x1b[2J"


class Display:
    def __init__(self, session: Session, in_words: bool) -> None:
        self._session, self.in_words = session, in_words
        self._shown = session.game, session.game.position

    def say(self, text: str) -> None:
        output.say(speech.spoken(text) if self.in_words else text)

    def note(self, text: str) -> None:
        output.note(speech.spoken(text) if self.in_words else text)

    def wipe(self) -> None:
        if keyboard.has_screen():
            sys.stdout.write(_WIPE_SCREEN)

    def introduce(self) -> None:
        session = self._session
        self._pass_on_notices()
        resumed = f", resumed after {plural(len(session.game.history), 'move')}"
        output.say(
            f"{session.saved.label}{resumed if session.resumed else ''}. Type help for the moves."
        )
        self.show()

    def catch_up(self) -> None:
        """Show what has changed. In words that is only the places that differ."""
        self._pass_on_notices()
        game, before = self._shown
        if game.position == before:
            return
        if not self.in_words:
            self.show()
            return
        old = speech.places_in_words(game.rules, before)
        for name, text in speech.places_in_words(game.rules, game.position).items():
            if text != old[name] and not game.won:
                output.say(text)
        self._status()

    def show(self) -> None:
        self.show_position(self._session.game.position)
        self._status()

    def show_position(self, position: Position) -> None:
        rules = self._session.game.rules
        if self.in_words:
            output.say("\n".join(speech.places_in_words(rules, position).values()))
        else:
            output.say(f"\n{format_board(position, rules=rules)}\n")

    def describe(self, wanted: str) -> None:
        game = self._session.game
        places = speech.places_in_words(game.rules, game.position)
        for name in wanted.lower().split() or places:
            meant = [each for each in places if name in (each, HOME if is_home(each) else each)]
            if not meant:
                raise UsageError(f"there is no place '{clip(name)}'; give {listing(places)}")
            output.say("\n".join(places[each] for each in meant))

    def _status(self) -> None:
        session, game = self._session, self._session.game
        self._shown = game, game.position
        if game.won:
            output.say(narration.win_line(session))
            level = f"Level: {session.saved.level}. " if session.saved.level else ""
            record = f"{level}{narration.record_line(session)}"
            output.say(f"{record} Type new, next, review, undo or quit.".strip())
        elif not game.legal_moves():
            output.say(f"{narration.NO_MOVES} You can review, undo, rewind or restart.")
        else:
            self.say(" ".join(self._facts()))
            if session.light:
                self.show_light()

    def _facts(self) -> list[str]:
        game, level = self._session.game, self._session.saved.level
        limit = narration.run_limit(game)
        run = plural(limit, "card") if limit else "any run"
        facts = [f"{plural(len(game.history), 'move')} so far; you can move {run} at once."]
        if game.position.empty_columns:
            takes = narration.empty_column_takes(game.rules, game.position)
            facts.append(f"An empty column takes {takes}.")
        if not self.in_words:  # there, each place says so itself
            facts += narration.unusual_places(game)
        return facts + [f"Level: {level}."] * bool(level)

    def show_light(self) -> None:
        verdict = coaching.read_light(self._session.game).verdict
        if verdict == "unsolvable":
            output.say(f"{narration.LOST}. You can review, undo, rewind or restart.")
        else:
            output.say("It can be won." if verdict == "solved" else "The solver cannot tell.")

    def _pass_on_notices(self) -> None:
        for notice in self._session.archive.take_notices():
            output.warn(notice)
