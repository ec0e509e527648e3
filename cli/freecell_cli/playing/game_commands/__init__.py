"""The commands of the game, each declared once for both ways of playing.

To add one, write a function under `@command` in whichever of these modules fits. Its key, its name
line by line and its place in both helps follow from that. Then add its row to docs/playing.md.
"""

# Importing a module declares its commands. The help lists them in this order.
from freecell_cli.playing.game_commands import (  # noqa: F401, I001
    history,
    table,
    games,
    coach,
    general,
)
from freecell_cli.playing.game_commands.declaration import COMMANDS, Command

__all__ = ["COMMANDS", "Command"]
