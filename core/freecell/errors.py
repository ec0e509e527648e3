"""Everything that the library raises or warns of on purpose."""

from dataclasses import dataclass

from freecell.public import public


def clip(text: str, width: int = 60) -> str:
    """Shorten a user's text for quoting in a message."""
    return text if len(text) <= width else f"{text[: width - 3]}..."


@public("freecell")
class FreeCellError(Exception):
    """The base of this library's errors. `faults` lists each thing that is wrong."""

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(str(fault) for fault in self.args)

    def __str__(self) -> str:
        return "\n".join(self.faults)


@public("freecell")
class IllegalMove(FreeCellError):
    """A move that can be read, but that the rules refuse."""


@public("freecell")
class NotationError(FreeCellError):
    """Text that cannot be read as a move, a card or a solution."""


@public("freecell")
class BoardError(FreeCellError):
    """A deal number, board or position that cannot be played."""


@public("freecell")
class ConfigError(FreeCellError):
    """A variant name, setting or config file that gives no rules."""


@public("freecell.testing")
@dataclass(frozen=True)
class Finding:
    """One thing wrong with a plugin: where it is, and how to mend it."""

    plugin: str
    problem: str
    fix: str
    file: str | None = None
    line: int | None = None
    warning: bool = False

    def __str__(self) -> str:
        text = f"{self.plugin}: {self.problem}. Fix: {self.fix}."
        where = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{where}: {text}" if where else text


@public("freecell")
class PluginError(FreeCellError):
    """A plugin that cannot be loaded, or whose answers cannot be trusted."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(fault for fault in self.args if isinstance(fault, Finding))


@public("freecell")
class FreeCellWarning(UserWarning):
    """Something that works, but perhaps not as its author meant."""
