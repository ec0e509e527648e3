"""The one list to which every step of loading adds what it finds wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from freecell.config.keys import Slot
from freecell.errors import ConfigError, Finding, FreeCellError, PluginError


@dataclass(frozen=True)
class ConfigProblem:
    """Something wrong with a name, a config or a setting. A plugin's problems are `Finding`s."""

    message: str
    warning: bool = False
    #: The same fault as the plugin's, where it shows without any setting of the player's.
    finding: Finding | None = field(default=None, compare=False)
    #: The setting with no default, if the fault is only that it was not given.
    missing_setting: Slot | None = field(default=None, compare=False)


Problem = Finding | ConfigProblem


class Problems:
    """Loading goes on past a fault as far as it can, so that one run reports them all."""

    def __init__(self) -> None:
        self.all: list[Problem] = []

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            if problem not in self.all:
                self.all.append(problem)

    def add_faults(self, *messages: str) -> None:
        self.add(*[ConfigProblem(message) for message in messages])

    def add_warnings(self, *messages: str) -> None:
        self.add(*[ConfigProblem(message, warning=True) for message in messages])

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Add the faults of an error, and go on. A hook raises, since it is also asked in play."""
        try:
            yield
        except PluginError as error:
            self.add(*error.findings)
        except ConfigError as error:
            self.add_faults(*error.faults)

    @property
    def faults(self) -> list[Problem]:
        return [problem for problem in self.all if not problem.warning]

    @property
    def findings(self) -> list[Finding]:
        """The plugins' faults and warnings."""
        return [problem for problem in self.all if isinstance(problem, Finding)]

    @property
    def config_problems(self) -> list[ConfigProblem]:
        return [problem for problem in self.all if isinstance(problem, ConfigProblem)]

    def warnings(self) -> Iterator[str]:
        """Each warning, as a line for the player."""
        for problem in self.all:
            if not problem.warning:
                continue
            if isinstance(problem, ConfigProblem):
                yield problem.message
            elif problem.file:
                yield str(problem)
            else:
                yield f"{problem.problem}; {problem.fix}"

    def error(self) -> FreeCellError:
        """The error for the faults so far. A plugin's come first, since the rest may follow."""
        findings = [finding for finding in self.findings if not finding.warning]
        if findings:
            return PluginError(*findings)
        return ConfigError(*[each.message for each in self.config_problems if not each.warning])

    def raise_faults(self) -> None:
        if self.faults:
            raise self.error()
