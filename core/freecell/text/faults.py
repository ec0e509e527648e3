"""Gathering what is wrong with a file."""

import sys
from collections.abc import Iterable

from freecell.errors import FreeCellError

#: The most faults listed for one file.
MAX_FAULTS = 30


class Faults:
    """All that is wrong with one file, gathered so that it can be reported together.

    `name` is what messages call the file, and `error` is the class to raise.
    """

    def __init__(self, name: str, error: type[FreeCellError]) -> None:
        self.name = name
        self._error = error
        # Each fault's text and line. A dictionary keeps their order and drops repeats.
        self._found: dict[tuple[str, int | None], None] = {}

    def __len__(self) -> int:
        return len(self._found)

    def copy(self) -> "Faults":
        """The same faults, in a list that can grow by itself."""
        other = Faults(self.name, self._error)
        other._found = dict(self._found)
        return other

    def at(self, line: int | None, text: str) -> str:
        """The text, after the file's name and the line if there is one."""
        return f"{self.name}, line {line}: {text}" if line else f"{self.name}: {text}"

    def add(self, text: str, line: int | None = None) -> None:
        """Record a fault, and go on reading."""
        self._found[text, line] = None

    def messages(self) -> Iterable[str]:
        """The faults in the order of their lines. Those with no line come last."""
        ordered = sorted(self._found, key=lambda fault: fault[1] or sys.maxsize)
        for text, line in ordered[:MAX_FAULTS]:
            yield self.at(line, text)
        if len(ordered) > MAX_FAULTS:
            yield self.at(None, "there are more faults than these")

    def fatal(self, text: str, line: int | None = None) -> FreeCellError:
        """The error to raise for a fault past which nothing can be read. It lists the others."""
        self.add(text, line)
        return self._error(*self.messages())

    def check(self) -> None:
        """Raise the error if any fault was recorded."""
        if self._found:
            raise self._error(*self.messages())
