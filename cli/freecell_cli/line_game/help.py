"""What `help` prints, and what a new player is told."""

from freecell import Game
from freecell_cli.playing import messages
from freecell_cli.playing.game_commands import COMMANDS

_MOVING = """\
Type a move as its source, then its destination. Several may share a line.
  3a    column 3 to cell a        a5    cell a to column 5
  72    column 7 to column 2      4h    column 4 to its foundation
  26v3  just three cards          4h2   to the second foundation
  10-3  a column past 9 takes a hyphen"""
_NOTES = """\
Alone, find gives the cards that go home next, level rates this deal, and open
lists the saved games. Every move is saved; freecell with no deal resumes."""


def help_text() -> str:
    """How to move, and a line for each command."""
    lines = [_MOVING, "Commands:"]
    for command in COMMANDS.values():
        if command.line_by_line:
            usage = f"{', '.join(command.names)} {command.argument}"
            lines.append(f"  {usage:<31}{command.help}")
    return "\n".join([*lines, _NOTES])


def welcome_text(game: Game) -> str:
    """The goal, how to move and where help is."""
    lines = [
        *messages.basics(game),
        f"To move, type two places: {messages.EXAMPLE_MOVES}.",
        "Type hint if you are stuck, rules for all the rules, and help for the commands.",
    ]
    return "\n".join(lines)
