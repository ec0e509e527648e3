"""The check: the game's own load, and then the trials and the games."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from freecell.english import squash
from freecell.errors import ConfigError, Finding, FreeCellError, FreeCellWarning, PluginError
from freecell.plugins.catalog import Catalog, Plugin
from freecell.plugins.diagnostics.findings import TableRefused, in_class
from freecell.plugins.discovery import is_shipped
from freecell.plugins.hooks import Hooks
from freecell.plugins.loading import Load
from freecell.plugins.printing import divert_printing
from freecell.plugins.settings.config_file import Config
from freecell.plugins.settings.given import Given
from freecell.plugins.settings.routing import MissingSetting
from freecell.registry import try_load
from freecell.rules import Rules
from freecell.testing import doubts, games, trials, winnable
from freecell.testing.comparisons import false_comparisons
from freecell.testing.noise import Noise
from freecell.testing.packages import Package
from freecell.testing.reports import Report
from freecell.testing.setting_trials import SettingTrials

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
        self, variant: str | None, config: Config, given: Sequence[Given], *, sample: bool = True
    ) -> Report:
        """Raises `ConfigError` where the fault is the caller's: a bad name, config or setting."""
        try:
            with self._noise.listening():
                load = try_load(self.catalog, variant, config, given)
                run = _Run(load, lambda stage: self._progress(load.layers.name, stage))
                run.check()
        except PluginError as error:
            return self._report(variant or error.findings[0].plugin, error.findings)
        for note in load.hooks.configured.notes if load.hooks else ():
            warnings.warn(note, FreeCellWarning, stacklevel=2)
        layers = load.layers
        self._met.update(layers.bases)
        findings = [*self._with_lost_claims(run.findings), *self._noise.findings([*layers.bases])]
        report = self._report(layers.name, findings)
        if run.rules is None or not report.ok:
            return report
        with divert_printing(self._noise):  # warnings get through: the solver may have one
            win_rate = games.sample_win_rate(run.rules, run.tick) if sample else None
        return replace(report, games=games.GAMES, moves=run.moves, sample=win_rate)

    def _with_lost_claims(self, findings: list[Finding]) -> Iterator[Finding]:
        """Whoever passes a file or class wants that checked, so its losing its name is a fault."""
        clashes = filter(None, map(self.catalog.clash, self.catalog.given))
        faults = {replace(clash, warning=True): clash for clash in clashes}
        return (faults.get(finding, finding) for finding in findings)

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
    """What the check does with one load."""

    def __init__(self, load: Load, tick: Callable[[str], object]) -> None:
        self._load = load
        self.tick = tick
        self.findings = list(load.findings)
        self.rules: Rules | None = None
        self.moves = 0

    def check(self) -> None:
        load = self._load
        self._judge_refusal(load.refusal)
        if load.hooks is None:
            return
        for layer in load.hooks.configured.variants:
            if not is_shipped(type(layer)) or type(layer) in load.layers.named:
                self.findings += false_comparisons(layer, load.hooks.settings)
        self.findings += trials.other_deals(load.hooks, self.tick)
        if load.tables is None:
            return
        self.rules = Rules.of(load)
        try:
            self._exercise(load.hooks, self.rules)
        except (PluginError, TableRefused) as error:  # a hook that fails only now and then
            self.findings += trials.faults_of(error)
        except (FreeCellError, games.BrokenGame) as error:
            fix = "let hooks depend only on their arguments and settings, and change nothing"
            top = load.layers.named[-1]
            self.findings.append(in_class(top, f"a random game broke: {error}", fix))

    def _judge_refusal(self, refusal: ConfigError | None) -> None:
        """A refusal that is not the plugin's own is the caller's error."""
        layers = self._load.layers
        if isinstance(refusal, TableRefused):
            self.findings.append(refusal.finding)
        elif isinstance(refusal, MissingSetting):
            top = layers.named[-1]
            fix = "give the setting a default, or check the variant with a value for it"
            at = next((name for name, info in top.model_fields.items() if info.is_required()), "")
            self.findings += (in_class(top, fault, fix, attribute=at) for fault in refusal.faults)
        elif refusal and layers.whole:
            raise refusal

    def _exercise(self, hooks: Hooks, rules: Rules) -> None:
        trials.ask_everything(hooks, rules, self.tick)
        self.findings += doubts.about_rules(hooks, rules)
        settings = SettingTrials(self._load, hooks, rules)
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
