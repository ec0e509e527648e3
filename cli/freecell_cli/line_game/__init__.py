"""The game played line by line: for pipes, plain terminals and screen readers."""

from freecell_cli.line_game.game import ExitReason, LineGame

__all__ = ["ExitReason", "LineGame"]
