"""Solutions as text, and their replay."""

from freecell.formats.solutions.replay import Replay, verify

__all__ = ["Replay", "verify"]
