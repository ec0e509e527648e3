"""The check: the game's own load, and then the trials and the games."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from freecell.config.files import Config
from freecell.errors import ConfigError, Finding, FreeCellError, FreeCellWarning, PluginError
from freecell.loading import ask_hooks, check_first_deal, make_rules
from freecell.plugins.catalog import Catalog, Plugin
from freecell.plugins.diagnostics.findings import TableRefused, in_class
from freecell.plugins.discovery import is_shipped
from freecell.plugins.hooks import Hooks
from freecell.plugins.layers import Layers, find_layers
from freecell.plugins.printing import divert_printing
from freecell.plugins.problems import Problems
from freecell.plugins.settling import settle_settings
from freecell.rules import Rules
from freecell.testing import doubts, games, trials, winnable
from freecell.testing.comparisons import false_comparisons
from freecell.testing.noise import Noise
from freecell.testing.packages import Package
from freecell.testing.reports import Report
from freecell.testing.setting_trials import SettingTrials
from freecell.wording import squash

#: Is told now and then which variant is being checked, and at what stage.
Progress = Callable[[str, str], object]


class Checker:
    """Checks variants out of one catalog."""

    def __init__(
        self,
        plugins: Iterable[Plugin] = (),
        progress: Progress = lambda variant, stage: None,
        package: Package | None = None,
    ) -> None:
        self._noise = Noise()
        self._progress = progress
        self.package = package
        self._met: set[type] = set()
        self._told: set[Finding] = set()
        with self._noise.listening():
            own, others = package.entries() if package else ([], None)
            self.catalog = Catalog(plugins, None if others is None else [*own, *others])
        #: The variants of the package, or else of the loose files.
        self.names = list(dict.fromkeys(entry.name for entry in own or self.catalog.given))

    def names_in(self, name: str) -> list[str]:
        """The variants of the installed package of that name, unless a variant has the name."""
        if any(squash(entry.name) == squash(name) for entry in self.catalog):
            return []
        return [entry.name for entry in self.catalog if squash(entry.source) == squash(name)]

    def check(
        self, variant: str | None, configs: Sequence[Config], *, sample: bool = True
    ) -> Report:
        """Raises `ConfigError` where the fault is the caller's: a bad name, config or setting."""
        problems = Problems()
        try:
            with self._noise.listening():
                layers = find_layers(self.catalog, variant, configs, problems)
                run = _Run(self.catalog, layers, lambda stage: self._progress(layers.name, stage))
                run.check(configs, problems)
        except PluginError as error:
            return self._report(variant or error.findings[0].plugin, error.findings)
        for problem in problems.config_problems:
            if problem.warning:
                warnings.warn(problem.message, FreeCellWarning, stacklevel=2)
        self._met.update(layers.bases)
        findings = [*run.findings, *self._noise.findings([*layers.bases])]
        report = self._report(layers.name, findings)
        if run.rules is None or not report.ok:
            return report
        with divert_printing(self._noise):  # warnings get through: the solver may have one
            win_rate = games.sample_win_rate(run.rules, run.tick) if sample else None
        return replace(report, games=games.GAMES, moves=run.moves, sample=win_rate)

    def _report(self, name: str, findings: Iterable[Finding]) -> Report:
        distinct = sorted(dict.fromkeys(findings), key=lambda finding: finding.warning)
        self._told.update(distinct)
        return Report(name, tuple(distinct))

    def leftovers(self) -> Iterator[Report]:
        """A report for each file that could not be run, and for the rest of the package."""
        told = {(each.file, each.line, each.problem) for each in self._told}
        groups = {path.stem: error.findings for path, error in self.catalog.broken.items()}
        if self.package:
            groups[self.package.name] = tuple(self.package.findings)
        for name, findings in groups.items():
            if new := [
                each for each in findings if (each.file, each.line, each.problem) not in told
            ]:
                yield self._report(name, new)

    def unchecked_files(self) -> list[str]:
        """The loose files with no variant that any check so far has met."""
        entries = [] if self.package else self.catalog.given
        met = {e.source for e in entries if e.imported() in self._met or self.catalog.clash(e)}
        return sorted({entry.source for entry in entries} - met)


class _Run:
    """What the check does with one stack."""

    def __init__(self, catalog: Catalog, layers: Layers, tick: Callable[[str], object]) -> None:
        self._catalog = catalog
        self._layers = layers
        self.tick = tick
        self.findings: list[Finding] = []
        self.rules: Rules | None = None
        self.moves = 0

    def check(self, configs: Sequence[Config], problems: Problems) -> None:
        """Take the steps of `load`, but go on with whatever they give, faults or not."""
        hooks = tables = opening = None
        with problems.catching():
            configured = settle_settings(
                self._layers, configs, problems, self._catalog.variant_with
            )
            hooks = Hooks(configured)
            tables = ask_hooks(hooks, problems)
            opening = check_first_deal(hooks, tables, problems)
        self._take_findings(problems)
        if hooks is None:
            return
        for layer in hooks.configured.variants:
            if not is_shipped(type(layer)) or type(layer) in self._layers.named:
                self.findings += false_comparisons(layer, hooks.settings)
        self.findings += trials.other_deals(hooks, self.tick)
        if tables is None or opening is None:
            return
        self.rules = make_rules(self._catalog, hooks, tables)
        try:
            self._exercise(hooks, self.rules, configs)
        except (PluginError, TableRefused) as error:  # a hook that fails only now and then
            self.findings += trials.faults_of(error)
        except (FreeCellError, games.BrokenGame) as error:
            if isinstance(error.__cause__, TableRefused):  # from `Rules.deal`
                self.findings.append(error.__cause__.finding)
                return
            fix = "let hooks depend only on their arguments and settings, and change nothing"
            top = self._layers.named[-1]
            self.findings.append(in_class(top, f"a random game broke: {error}", fix))

    def _take_findings(self, problems: Problems) -> None:
        """Keep the plugins' problems. A fault that is not a plugin's is the caller's error."""
        self.findings += problems.findings
        faults = [problem for problem in problems.config_problems if not problem.warning]
        if self._layers.complete and any(fault.finding is None for fault in faults):
            raise ConfigError(*[fault.message for fault in faults])
        self.findings += [fault.finding for fault in faults if fault.finding]

    def _exercise(self, hooks: Hooks, rules: Rules, configs: Sequence[Config]) -> None:
        trials.ask_everything(hooks, rules, self.tick)
        self.findings += doubts.about_rules(hooks, rules)
        settings = SettingTrials(self._catalog, configs, hooks, rules)
        self.findings += settings.findings(self.findings, self.tick)
        if self._sound():  # the rest would mostly follow from the faults
            self.findings += winnable.foundation_faults(hooks, rules)
        if not self._sound():
            return
        for variant in settings.own:
            self.findings += doubts.about_class(variant, hooks)
            self.findings += doubts.nameless_neighbours(variant)
        self.findings += settings.unused()
        self.findings += trials.other_tables(hooks, self.tick)
        self.findings += winnable.hopeless_rules(hooks, rules)
        self.moves = games.play_random_games(rules, self.tick)

    def _sound(self) -> bool:
        return all(finding.warning for finding in self.findings)
