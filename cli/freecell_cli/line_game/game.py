"""Reading the player's lines, and carrying out each word as a move or a command."""

import re
from enum import Enum, auto

from freecell import FreeCellError, IllegalMove, NotationError
from freecell.wording import clip, describe_move, did_you_mean, listing
from freecell_cli import output
from freecell_cli.line_game.display import Display
from freecell_cli.line_game.front_end import LineFrontEnd
from freecell_cli.options import UsageError
from freecell_cli.playing import keyboard
from freecell_cli.playing.game_commands import COMMANDS, Command
from freecell_cli.playing.session import Session

#: Words are parted by spaces, commas and semicolons. A piped file may open with a byte-order mark.
_WORD = re.compile(r"[^\s,;\ufeff]+")


class ExitReason(Enum):
    """Why the play ended."""

    QUIT = auto()
    END_OF_INPUT = auto()
    INTERRUPTED = auto()


class LineGame:
    """Plays a session from standard input."""

    def __init__(self, session: Session, in_words: bool = False) -> None:
        self._session = session
        self._display = Display(session, in_words)
        self._ui = LineFrontEnd(session, self._display)
        #: Each command by each word that runs it.
        self._commands: dict[str, Command] = {}
        for command in COMMANDS.values():
            self._commands |= dict.fromkeys(command.names, command)

    def run(self) -> ExitReason:
        """Play until the player quits or the input ends."""
        try:
            self._display.greet()
            for line in keyboard.lines():
                self._end_pause()
                self._obey_line(line)
                if not self._session.paused:
                    self._display.catch_up()
                if self._ui.has_quit:
                    return ExitReason.QUIT
                if output.reader_has_gone():
                    break
        except KeyboardInterrupt:
            output.say()
            return ExitReason.INTERRUPTED
        return ExitReason.END_OF_INPUT

    def _obey_line(self, line: str) -> None:
        """Carry out a line's words, as far as a comment or the first refusal."""
        if self._ui.stepper.active and not line.strip():
            line = "forward"
        for match in _WORD.finditer(line):
            word = match[0].lower()
            if word.startswith("#") or self._ui.has_quit:
                return
            command = self._commands.get(word)
            takes_rest = bool(command and command.argument)
            self._ui.argument = line[match.end() :].strip() if takes_rest else ""
            try:
                self._obey_word(word)
            except FreeCellError as error:
                unplayed = "" if takes_rest else line[match.end() :].strip()
                self._refuse(word, error, unplayed)
                return
            self._display.introduce_if_new()
            if self._session.game.won:
                self._display.catch_up()
            if takes_rest:
                return

    def _obey_word(self, word: str) -> None:
        command = self._commands.get(word)
        if command is not COMMANDS["quit"]:
            self._end_pause()
        stepper = self._ui.stepper
        if stepper.active and (stepper.knows(word) or command is None):
            stepper.obey(word)
        elif command:
            stepper.stop()
            command.action(self._session, self._ui)
        else:
            self._play(word)

    def _play(self, move: str) -> None:
        session = self._session
        game = self._session.game
        if game.won:
            raise UsageError("The game is won; type new for another deal, or quit")
        before = game.position
        moves_before = len(game.moves) if self._display.in_words else 0
        session.play(move)
        if note := session.take_other_cell_note():
            self._display.say(note)
        if self._display.in_words:
            made, *auto_moves = game.moves[moves_before:]
            text = f"Moved {describe_move(before, made)}."
            if auto_moves:
                text += f" Then home: {listing([each.card.label for each in auto_moves], 'and')}."
            self._display.say(text)
        self._display.rate_deal()

    def _refuse(self, word: str, error: FreeCellError, unplayed: str) -> None:
        reason = f"{word}: {error}" if isinstance(error, IllegalMove) else str(error)
        if isinstance(error, NotationError) and word not in self._commands:
            names = [command.name for command in self._commands.values()]
            reason += did_you_mean(word, names)
        rest = f" Not played: {clip(unplayed)}" if unplayed else ""
        self._display.note(f"{reason}.{rest}")

    def _end_pause(self) -> None:
        if self._session.paused:
            self._session.pause(False)
            self._display.show_table()
