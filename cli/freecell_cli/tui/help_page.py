"""The text of the help page."""

from math import ceil

from rich.text import Text

from freecell_cli.playing.game_commands import COMMANDS
from freecell_cli.playing.messages import rules_text
from freecell_cli.playing.session import Session
from freecell_cli.tui.keys import key_for
from freecell_cli.tui.look import Look

_WAYS_TO_MOVE = {
    "3a  a5  72  4h": "type the source, then the destination; h is the foundations",
    "26v3  10-3": "just three cards; past column 9 use a hyphen, or 0 for 10",
    "arrows, Enter": "pick up, put down; then Down and Up choose part of a run",
    "Space, Esc": "send to the best place; let go",
    "mouse": "click and click, or drag; double-click for the best place",
}
_COMMANDS_ACROSS = 3
_HELP_WIDTH = 23


def help_page(session: Session, look: Look) -> Text:
    """How to move, the keys of the other commands, and the rules in force."""
    text = Text()
    for keys, meaning in _WAYS_TO_MOVE.items():
        text.append(f"{keys:<15}", look.accent)
        text.append(f"{meaning}\n")
    text.append("\n")

    commands = [command for command in COMMANDS.values() if command.key and command.name != "help"]
    rows = ceil(len(commands) / _COMMANDS_ACROSS)
    for row in range(rows):
        for command in commands[row::rows]:
            text.append(key_for(command.name, session.game.position), look.accent)
            text.append(f" {command.help:<{_HELP_WIDTH}}")
        text.rstrip()
        text.append("\n")

    text.append(look.text(f"\nRules of {session.saved.title}\n"), look.accent)
    text.append(look.text(rules_text(session.game).replace("\n", " ")))
    return text
