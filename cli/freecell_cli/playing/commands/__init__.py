"""The commands of the game, each declared once for both ways of playing.

To add one, write a function under `@command` in whichever of these modules fits. Its key, its name
line by line and its place in both helps follow from that. Then add its row to docs/playing.md.
"""

# Importing a module declares its commands. The help lists them in this order.
from freecell_cli.playing.commands import history, table, games, coach, general  # noqa: F401, I001
from freecell_cli.playing.commands.declaration import COMMANDS, Command

__all__ = ["COMMANDS", "Command"]
