"""The text of the help and statistics pages."""

from itertools import zip_longest

from rich.text import Text

from freecell.saves import SaveFile
from freecell_cli.playing.narration import rules_in_words
from freecell_cli.playing.scoreboard import records_table
from freecell_cli.playing.session import Session
from freecell_cli.tui.keys import MOVING, commands_for
from freecell_cli.tui.look import Look

_AUTOPLAY = {
    "safe": "Auto-play sends a card home when that cannot lose the game.",
    "aces": "Auto-play sends aces home.",
    "off": "Auto-play is off.",
}


def help_page(session: Session, look: Look) -> Text:
    text = Text()
    for keys, meaning in MOVING:
        text.append(f"{keys:<15}", look.accent).append(f"{meaning}\n")
    commands = [each for each in commands_for(session.game.rules).values() if each.help]
    third = -(-len(commands) // 3)
    text.append("\n")
    for row in zip_longest(commands[:third], commands[third : 2 * third], commands[2 * third :]):
        for command in filter(None, row):
            text.append(command.key, look.accent).append(f" {command.help:<23}")
        text.rstrip()
        text.append("\n")
    text.append(look.text(f"\nRules of {session.saved.title}\n"), look.accent)
    *rules, settings = rules_in_words(session.game.rules)
    text.append(look.text("\n".join([*rules, _AUTOPLAY[session.game.autoplay], settings])))
    return text


def stats_page(session: Session, look: Look) -> Text:
    return Text(look.text(records_table(session.archive.read(SaveFile.records))))
