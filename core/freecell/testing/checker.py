"""Finding the variants to check, and making a report on each."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from freecell.config.files import Config
from freecell.errors import Finding, FreeCellWarning, PluginError
from freecell.plugins.catalog import Catalog, Plugin
from freecell.plugins.layers import find_layers
from freecell.plugins.printing import divert_printing
from freecell.plugins.problems import Problems
from freecell.public import public
from freecell.testing import games
from freecell.testing.packages import Package
from freecell.testing.printing import OutputRecorder
from freecell.testing.reports import Report
from freecell.testing.stack_check import StackCheck
from freecell.wording import squash


@public("freecell.testing")
class Checker:
    """Checks variants, among those installed, the loose `plugins` and the `package` in a folder.

    Use it in a `with` block, since the package can be imported only until it is closed. `progress`
    is called now and then with a variant's name and the stage that its check is at. Raises
    `ConfigError` if a file or the folder is missing.
    """

    def __init__(
        self,
        plugins: Iterable[Plugin] = (),
        *,
        package: str | os.PathLike[str] | None = None,
        progress: Callable[[str, str], object] = lambda variant, stage: None,
    ) -> None:
        self._progress = progress
        self._recorder = OutputRecorder()
        self._package = None if package is None else Package(Path(package))
        self._checked_layers: set[type] = set()
        self._reported: set[Finding] = set()
        with ExitStack() as cleanup, self._recorder.recording():
            if self._package is None:
                self._catalog = Catalog(plugins)
                own = self._catalog.given
            else:
                cleanup.enter_context(self._package.importable())
                own, others = self._package.entries()
                self._catalog = Catalog(plugins, [*own, *others])
            self._cleanup = cleanup.pop_all()
        #: The variants of the package, or else of the loose files.
        self.names = list(dict.fromkeys(entry.name for entry in own))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def names_in(self, package: str) -> list[str]:
        """The variants of the installed package of that name; none if a variant has the name."""
        wanted = squash(package)
        if any(squash(entry.name) == wanted for entry in self._catalog):
            return []
        return [entry.name for entry in self._catalog if squash(entry.source) == wanted]

    def check(
        self, variant: str | None, configs: Sequence[Config] = (), *, sample: bool = True
    ) -> Report:
        """Check a name, a config's path or a stack, under `configs`, which may name it instead.

        `sample=False` leaves out the win rate. Raises `ConfigError` where the fault is the
        caller's: a bad name, config or setting.
        """
        problems = Problems()
        try:
            with self._recorder.recording():
                layers = find_layers(self._catalog, variant, configs, problems)
                tick = partial(self._progress, layers.name)
                check = StackCheck(self._catalog, layers, configs, tick)
                check.run(problems)
        except PluginError as error:
            return self._report(variant or error.findings[0].plugin, error.findings)
        for message in check.callers_warnings:
            warnings.warn(message, FreeCellWarning, stacklevel=2)
        self._checked_layers.update(layers.bases)

        findings = [*check.findings, *self._recorder.findings(list(layers.bases))]
        report = self._report(layers.name, findings)
        if check.rules is None or not report.ok:
            return report
        with divert_printing(self._recorder):  # warnings get through: the solver may have one
            win_rate = games.sample_win_rate(check.rules, tick) if sample else None
        return replace(report, games=games.GAMES, moves=check.moves_played, sample=win_rate)

    def other_reports(self) -> Iterator[Report]:
        """After the checks: a report for each file that failed, and for the rest of the package.

        What an earlier report has said is left out.
        """
        reported = {_without_plugin(finding) for finding in self._reported}
        groups = {path.stem: error.findings for path, error in self._catalog.broken.items()}
        if self._package is not None:
            groups[self._package.name] = tuple(self._package.findings)
        for name, findings in groups.items():
            new = [finding for finding in findings if _without_plugin(finding) not in reported]
            if new:
                yield self._report(name, new)

    def unchecked_files(self) -> list[str]:
        """After the checks: the loose files of which no variant took part in any."""
        if self._package is not None:
            return []
        unchecked = {entry.source for entry in self._catalog.given}
        for entry in self._catalog.given:
            if entry.imported() in self._checked_layers or self._catalog.clash(entry):
                unchecked.discard(entry.source)
        return sorted(unchecked)

    def _report(self, name: str, findings: Iterable[Finding]) -> Report:
        faults_first = sorted(dict.fromkeys(findings), key=lambda finding: finding.warning)
        self._reported.update(faults_first)
        return Report(name, tuple(faults_first))


def _without_plugin(finding: Finding) -> tuple[str | None, int | None, str]:
    return finding.file, finding.line, finding.problem
