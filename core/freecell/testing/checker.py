"""The check: a load that goes on past each fault, and then the trials and the games."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout

from freecell.english import squash
from freecell.errors import ConfigError, Finding, FreeCellError, PluginError
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.diagnostics.methods import method_faults
from freecell.plugins.discovery import Entry
from freecell.plugins.layers import Classes, Layers
from freecell.plugins.settings.config_file import Config
from freecell.plugins.settings.routing import Given, MissingSetting, configure
from freecell.plugins.stack import UNANSWERED, DealRefused, Stack
from freecell.registry import DEFAULT_VARIANT, Plugin, Registry, build_rules
from freecell.rules import Rules
from freecell.testing import advice, games, trials
from freecell.testing.noise import Noise
from freecell.testing.reports import Report


class Checker:
    """Checks variants out of one registry."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self._noise = Noise()
        self._checked: set[str] = set()
        with self._noise.listening():
            self.registry = Registry(plugins)

    def check(
        self, variant: str | None, config: Config, given: Sequence[Given], *, sample: bool = True
    ) -> Report:
        """Raises `ConfigError` where the fault is the caller's: a bad name, config or setting."""
        run = _Run(self.registry, config, given)
        with self._noise.listening():
            rules = run.check(variant)
        self._checked |= run.names
        if run.layers:
            run.findings += self._noise.findings(list(run.layers.bases))
        name = run.layers.name if run.layers else variant or run.findings[0].plugin
        findings = _distinct(run.findings)
        if rules is None or not all(finding.warning for finding in findings):
            return Report(name, findings)
        with redirect_stdout(self._noise):  # warnings get through: the solver may have one
            win_rate = games.sample_win_rate(rules) if sample else None
        return Report(name, findings, games.GAMES, run.moves, win_rate)

    def broken_files(self) -> list[Report]:
        """A report for each loose file that could not be run."""
        return [Report(path.stem, error.findings) for path, error in self.registry._broken.items()]

    def unchecked_files(self) -> list[str]:
        """The loose files with no variant that any check so far has met."""
        entries = [entry for entry, _ in self.registry._given_entries()]
        met = {entry.source for entry in entries if squash(entry.name) in self._checked}
        return sorted({entry.source for entry in entries} - met)


class _Run:
    def __init__(self, registry: Registry, config: Config, given: Sequence[Given]) -> None:
        self._registry = registry
        self._config = config
        self._given = [*config.settings, *given]
        #: Whether a bad `extends` was replaced by the default variant.
        self._rebased = False
        self._skip: trials.Skip = ()
        self.findings: list[Finding] = []
        self.layers: Layers | None = None
        self.moves = 0
        #: The name of every variant that the check has met.
        self.names: set[str] = set()

    def check(self, variant: str | None) -> Rules | None:
        try:
            named = self._classes(self._registry._chosen(variant, self._config))
            self.layers = layers = Layers(named, self._find, self._stand_in)
            rules = self._load(layers)
        except PluginError as error:
            self.findings += _findings_in(error, variant or "")
            return None
        if rules is not None:
            self._exercise(layers, rules)
        return rules

    def _classes(self, entries: Sequence[Entry]) -> Classes:
        """Every class that can be imported, whatever its faults."""
        classes: Classes = []
        failures: list[Finding] = []
        for entry in entries:
            self.names.add(squash(entry.name))
            try:
                self.findings += entry.findings
                classes.append(entry.imported())
            except PluginError as error:
                failures += error.findings
            self.findings += self._lost_claims(entry)
        if failures or not all(isinstance(each.name, str) and each.name for each in classes):
            raise PluginError(*failures)
        return classes

    def _lost_claims(self, winner: Entry) -> Iterator[Finding]:
        """Whoever passes a file or class wants that checked, and not a namesake."""
        for entry, clash in self._registry._given_entries():
            if clash and squash(entry.name) == squash(winner.name):
                problem = clash.rpartition("; ")[0]
                yield in_class(entry.imported(), problem, "choose another name", attribute="name")

    def _find(self, spec: str) -> Classes:
        return self._classes(self._registry._entries(spec))

    def _stand_in(self, error: PluginError) -> Classes:
        self.findings += _findings_in(error, "")
        self._rebased = True
        return self._registry._find(DEFAULT_VARIANT)

    def _load(self, layers: Layers) -> Rules | None:
        top = layers.named[-1]
        bad_defaults: list[Finding] = []
        try:
            configured = configure(
                layers,
                self._given,
                self._config.faults,
                owner=self._registry._owner,
                tolerated=bad_defaults,
            )
        except MissingSetting as error:
            fix = "give the setting a default, or check the variant with a value for it"
            fields = [name for name, info in top.model_fields.items() if info.is_required()]
            at = fields[0] if fields else ""
            self.findings += (in_class(top, fault, fix, attribute=at) for fault in error.faults)
            return None
        except ConfigError:
            if self._rebased:  # the setting may belong to the layer that is missing
                return None
            raise
        finally:
            self.findings += (
                each for each in bad_defaults if not (self._rebased and _may_be_missing(each))
            )
        faults = [(layer, fault) for layer in layers.bases for fault in method_faults(layer)]
        self._skip = {(layer, fault.method) for layer, fault in faults}
        stack = Stack(configured.table, configured.layers, self._skip)
        self.findings += trials.other_deals(stack)
        # That nothing answers a hook says nothing new, if the method for it is already reported.
        excused = tuple(f"{UNANSWERED} `{fault.hook}" for _, fault in faults)
        try:
            return build_rules(layers, configured, stack)
        except DealRefused as refusal:
            if self._given and self._deals_by_default(layers):
                raise
            self.findings.append(refusal.finding)
        except PluginError as error:
            self.findings += (f for f in error.findings if not f.problem.startswith(excused))
        return None

    def _deals_by_default(self, layers: Layers) -> bool:
        """Whether a refused table is the caller's choice, and not the plugin's own."""
        try:
            configured = configure(layers, [], tolerated=[])
            Stack(configured.table, configured.layers, self._skip).deal(1)
        except (DealRefused, PluginError):
            return False
        except ConfigError:  # it has no table of its own until it is given a setting
            pass
        return True

    def _exercise(self, layers: Layers, rules: Rules) -> None:
        self.findings += trials.repeated_questions(rules)
        try:
            settings = trials.SettingTrials(layers, self._given, rules, self._skip)
            self.findings += advice.about_rules(rules)
            self.findings += settings.findings()
            if not all(finding.warning for finding in self.findings):
                return  # the rest would mostly follow from the faults
            for variant in layers.named:
                self.findings += advice.about_class(variant, layers, rules)
            self.findings += settings.unused()
            self.findings += trials.other_tables(rules._stack)
            self.moves = games.play_random_games(rules)
        except (PluginError, DealRefused) as error:  # a hook that fails only now and then
            self.findings += trials.faults_of(error)
        except (FreeCellError, games.BrokenGame) as error:
            fix = "let hooks depend only on their arguments and settings, and change nothing"
            self.findings.append(in_class(layers.named[-1], f"a random game broke: {error}", fix))


def _may_be_missing(finding: Finding) -> bool:
    return "no such setting" in finding.problem or "no layer is called" in finding.problem


def _findings_in(error: PluginError, name: str) -> list[Finding]:
    """An error's findings. A clash between two packages comes as text, and has no one place."""
    texts = (fault.rpartition("; ") for fault in error.args if isinstance(fault, str))
    return [*error.findings, *(Finding(name, problem, fix) for problem, _, fix in texts)]


def _distinct(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Faults first. One that shows under many settings is told once, for the first of them."""
    kept: list[Finding] = []
    for finding in sorted(dict.fromkeys(findings), key=lambda finding: finding.warning):
        if finding.file is None and any(finding.problem == each.problem for each in kept):
            continue
        same_line = (
            each for each in kept if (each.file, each.line) == (finding.file, finding.line)
        )
        tried = finding.problem.startswith("with ")
        if not (tried and any(finding.fix.startswith(each.fix) for each in same_line)):
            kept.append(finding)
    return tuple(kept)
