"""Gathering what is wrong with a file."""

import sys
from collections.abc import Iterable

from freecell.errors import FreeCellError

#: The most faults listed for one file.
MAX_FAULTS = 30


class Faults:
    """All that is wrong with one file, gathered so that it can be reported together."""

    def __init__(self, name: str, error: type[FreeCellError]) -> None:
        self.name = name
        self._error = error
        self._found: dict[tuple[str, int | None], None] = {}

    def __len__(self) -> int:
        return len(self._found)

    def at(self, line: int | None, text: str) -> str:
        return f"{self.name}, line {line}: {text}" if line else f"{self.name}: {text}"

    def add(self, text: str, line: int | None = None) -> None:
        self._found[text, line] = None

    def messages(self) -> Iterable[str]:
        ordered = sorted(self._found, key=lambda fault: fault[1] or sys.maxsize)
        yield from (self.at(line, text) for text, line in ordered[:MAX_FAULTS])
        if len(ordered) > MAX_FAULTS:
            yield self.at(None, "there are more faults than these")

    def fatal(self, text: str, line: int | None = None) -> FreeCellError:
        """The error to raise for a fault past which nothing can be read."""
        self.add(text, line)
        return self._error(*self.messages())

    def check(self) -> None:
        if self._found:
            raise self._error(*self.messages())

    def check_flood(self) -> None:
        """Stop reading once more is wrong than would be listed."""
        if len(self) > MAX_FAULTS:
            self.check()
