"""The game played line by line: for pipes, plain terminals and screen readers."""

from freecell_cli.line_game.dialogue import Ending, LineGame

__all__ = ["Ending", "LineGame"]
