"""Solutions as text, and their replay.

`reader` makes a `Script` of any text that holds moves. `playback` plays its steps in one of the
`dialects`, and `replay` chooses the dialect and reports.
"""

from freecell.formats.solutions.replay import Replay, verify

__all__ = ["Replay", "verify"]
