"""The game played line by line: for pipes, plain terminals and screen readers."""

from freecell_cli.line_game.dialogue import LineGame, SearchStatus

__all__ = ["LineGame", "SearchStatus"]
