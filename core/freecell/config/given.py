"""One setting as someone wrote it, before it is routed or validated."""

from typing import Any, NamedTuple

from freecell.config.allowed import show
from freecell.wording import clip


class Given(NamedTuple):
    """A key and a value, with where they were written."""

    key: str
    value: Any
    #: The file or option, to name in a message.
    origin: str = ""
    line: int | None = None
    #: Whether it may repeat an earlier setting from the same place, as on a command line.
    may_repeat: bool = False

    def __str__(self) -> str:
        return f"{clip(self.key)} = {show(self.value)}"

    def message(self, reason: str) -> str:
        """A line about this setting, as in "my.toml, line 2: cells = 99: must be at most 12"."""
        where = f"{self.origin}, line {self.line}" if self.line else self.origin
        return f"{where}: {self}: {reason}" if where else f"{self}: {reason}"
