"""Printing the table and the state of the game, as a picture or in words."""

import sys

from freecell import Game, Position, format_board
from freecell.wording import describe_cards, describe_only, plural
from freecell_cli import output
from freecell_cli.line_game.help import welcome_text
from freecell_cli.playing import coaching, keyboard, messages, speech
from freecell_cli.playing.game_commands.coach import explain_light_once
from freecell_cli.playing.session import Session

_WIPE_SCREEN = "\x1b[H\x1b[2J"
#: How long the player is kept waiting for a level that they did not ask for.
_RATING_SECONDS = 2.0


class Display:
    """Prints a session. It remembers what it last showed, so as to show only what has changed."""

    def __init__(self, session: Session, in_words: bool) -> None:
        self._session = session
        #: Whether cards are spelt out and nothing is drawn, for a screen reader.
        self.in_words = in_words
        self._game = session.game
        self._position = session.game.position
        self._light = session.light
        #: The last position printed, which differs from the game's while stepping through moves.
        self._printed = session.game.position
        #: The game whose deal has been rated, with or without success.
        self._rated_game: Game | None = None

    def say(self, text: str) -> None:
        """Print an answer on standard output."""
        output.say(speech.spoken(text) if self.in_words else text)

    def note(self, text: str) -> None:
        """Print a refusal on standard error."""
        output.note(speech.spoken(text) if self.in_words else text)

    def wipe(self) -> None:
        """Clear the terminal, if this is one."""
        if keyboard.has_screen():
            sys.stdout.write(_WIPE_SCREEN)

    def greet(self) -> None:
        """Print all that comes before the player's first line."""
        session = self._session
        if session.also_unfinished:
            command = messages.resume_command(session, session.also_unfinished)
            output.say(f"Also unfinished: {session.also_unfinished.label}. To resume: {command}")
        explanation = explain_light_once(session) if session.light else ""
        if explanation:
            output.say(f"The light is on. {explanation}")
        self._introduce()
        if session.first_start:
            self.say(welcome_text(session.game))
            session.archive.prefer("welcomed", True)

    def introduce_if_new(self) -> None:
        """Name the game and show its table, if it is not the one last shown."""
        if self._session.game is not self._game:
            self._introduce()

    def catch_up(self) -> None:
        """Show what has changed in the game. In words, that is only the places that differ."""
        session = self._session
        self._pass_on_notices()
        if session.game.position != self._position:
            if not (self.in_words and session.game.won):
                self.show_step(session.game.position)
            self._show_status()
        elif session.light and not self._light and not session.game.won:
            self._show_light()
        self._light = session.light

    def show_table(self) -> None:
        """Show the whole table, and the state of the game."""
        self.show_position(self._session.game.position)
        self._show_status()

    def show_position(self, position: Position) -> None:
        """Show every place of a position."""
        rules = self._session.game.rules
        self._printed = position
        if self.in_words:
            output.say("\n".join(speech.places_in_words(rules, position).values()))
        else:
            output.say(f"\n{format_board(position, rules=rules)}\n")

    def show_step(self, position: Position) -> None:
        """Show a position: as a picture, or in words where it differs from the last one shown."""
        if not self.in_words:
            self.show_position(position)
            return
        rules = self._session.game.rules
        before = speech.places_in_words(rules, self._printed)
        self._printed = position
        for place, sentence in speech.places_in_words(rules, position).items():
            if sentence != before.get(place):
                output.say(sentence)

    def rate_deal(self) -> None:
        """Find the deal's level: briefly, once, while it is played, and at length once won."""
        session = self._session
        game = self._session.game
        if session.saved.level or (game is self._rated_game and not game.won):
            return
        self._rated_game = game
        seconds = coaching.HINT_SECONDS if game.won else _RATING_SECONDS
        session.note_level(coaching.find_level(game, seconds=seconds))

    def _introduce(self) -> None:
        session = self._session
        self._game = session.game
        if not session.scripted:  # a script may only want to see the cards
            self.rate_deal()
        self._pass_on_notices()
        heading = session.saved.label
        if session.resumed:
            heading += f", resumed after {plural(len(session.game.history), 'move')}"
        output.say(f"{heading}. Type help for the moves.")
        if warning := messages.no_win_warning(session):
            output.say(warning)
        self.show_table()

    def _show_status(self) -> None:
        session = self._session
        game = self._session.game
        self._position = game.position
        self._light = session.light
        if game.won:
            output.say(messages.win_line(session))
            level = f"Level: {session.saved.level}. " if session.saved.level else ""
            record = messages.record_line(session)
            output.say(f"{level}{record} Type new, next, review, undo or quit.".strip())
        elif not game.legal_moves():
            output.say(f"{messages.NO_MOVES} You can review, undo, rewind or restart.")
        else:
            self.say(" ".join(self._facts()))
            if session.light:
                self._show_light()

    def _facts(self) -> list[str]:
        """Sentences on what a player needs to know, and the cards do not show."""
        game = self._session.game
        facts = [_moves_and_run_limit(game)]
        if game.position.empty_columns:
            takes = messages.empty_column_takes(game.rules, game.position)
            facts.append(f"An empty column takes {describe_cards(takes)}.")
        if not self.in_words:  # in words, each place says what it takes
            facts += _what_unusual_places_take(game)
        if self._session.saved.level:
            facts.append(f"Level: {self._session.saved.level}.")
        return facts

    def _show_light(self) -> None:
        verdict = coaching.find_verdict(self._session.game)
        if verdict == "unsolvable":
            output.say(f"{messages.LOST}. You can review, undo, rewind or restart.")
        elif verdict == "solved":
            output.say("It can be won.")
        else:
            output.say("The solver cannot tell.")

    def _pass_on_notices(self) -> None:
        for notice in self._session.archive.take_notices():
            output.warn(notice)


def _moves_and_run_limit(game: Game) -> str:
    so_far = f"{plural(len(game.history), 'move')} so far"
    limit = messages.run_limit(game.rules, game.position)
    if limit == 0:
        return f"{so_far}."
    run = "any run" if limit is None else plural(limit, "card")
    return f"{so_far}; you can move {run} at once."


def _what_unusual_places_take(game: Game) -> list[str]:
    position = game.position
    tables = game.rules.at(position)
    sentences = []
    choosy_cells = []
    for cell, name in enumerate(position.cell_names):
        is_choosy = cell not in tables.open_cells and cell not in tables.reserve_cells
        if is_choosy and position.cells[cell] is None:
            choosy_cells.append(f"{name} {describe_only(tables.cell_takes(cell))}")
    if choosy_cells:
        sentences.append(f"Free cells take: {'; '.join(choosy_cells)}.")
    if not game.rules.has_usual_foundations(position):
        takes = game.rules.foundation_takes(position)
        piles = [f"{name} {describe_cards(cards)}" for name, cards in takes.items()]
        sentences.append(f"Foundations take: {'; '.join(piles)}.")
    return sentences
