"""The check of one stack of layers, step by step."""

from collections.abc import Sequence

from freecell.config.files import Config
from freecell.errors import ConfigError, Finding, FreeCellError, PluginError
from freecell.loading import ask_hooks, check_first_deal, make_rules
from freecell.plugins.catalog import Catalog
from freecell.plugins.diagnostics.findings import TableRefused, in_class
from freecell.plugins.discovery import is_shipped
from freecell.plugins.hooks import Hooks
from freecell.plugins.layers import Layers
from freecell.plugins.overrides import overridden_settings
from freecell.plugins.problems import Problems
from freecell.plugins.settling import settle_settings
from freecell.plugins.variant import Variant
from freecell.rules import Rules
from freecell.testing import games, likely_mistakes, stuck, trials, winnable
from freecell.testing.comparisons import false_comparisons
from freecell.testing.other_process import unrepeatable_rules
from freecell.testing.setting_trials import SettingTrials


class StackCheck:
    """Loads a stack, tries what a load does not, and plays it. `run` fills in the attributes."""

    def __init__(
        self, catalog: Catalog, layers: Layers, configs: Sequence[Config], tick: trials.Tick
    ) -> None:
        self._catalog = catalog
        self._layers = layers
        self._configs = configs
        self._tick = tick
        self._subjects = _plugins_under_test(layers)
        self.findings: list[Finding] = []
        #: What is doubtful in the caller's settings, and so is no finding.
        self.callers_warnings: list[str] = []
        #: None if the stack does not load.
        self.rules: Rules | None = None
        self.moves_played = 0

    def run(self, problems: Problems) -> None:
        """Raises `ConfigError` for a fault that is not a plugin's."""
        # The steps of `load`, but going on with whatever they give, faults or not.
        hooks = tables = opening = None
        with problems.catching():
            variant_with = self._catalog.variant_with
            hooks = Hooks(settle_settings(self._layers, self._configs, problems, variant_with))
            tables = ask_hooks(hooks, problems)
            opening = check_first_deal(hooks, tables, problems)
            if self._layers.configs and tables is not None and opening is not None:
                problems.add_warnings(*overridden_settings(hooks, tables, opening))
        self._sort_problems(problems)
        if hooks is None:
            return

        for layer in hooks.configured.variants:
            if not is_shipped(type(layer)) or type(layer) in self._subjects:
                self.findings += false_comparisons(layer, hooks.settings)
        self.findings += trials.other_deals(hooks, self._tick)
        if tables is None or opening is None:
            return

        self.rules = make_rules(self._catalog, hooks, tables)
        try:
            self._try_and_play(hooks, self.rules)
        except (PluginError, TableRefused) as error:  # a hook that fails only now and then
            self.findings += trials.faults_of(error)
        except (FreeCellError, games.BrokenGame) as error:
            self.findings.append(self._broken_game(error))

    def _sort_problems(self, problems: Problems) -> None:
        """Make findings of the problems of the plugins and configs under test."""
        self.findings += problems.findings
        faults = [problem for problem in problems.config_problems if not problem.warning]
        if self._layers.complete and any(fault.finding is None for fault in faults):
            raise ConfigError(*[fault.message for fault in faults])
        self.findings += [fault.finding for fault in faults if fault.finding]

        messages = [problem.message for problem in problems.config_problems if problem.warning]
        if not self._layers.configs:
            self.callers_warnings = messages
            return
        for message in messages:
            name = self._layers.name
            problem = message.removeprefix(f"{name}, ").removeprefix(f"{name}: ")
            self.findings.append(Finding(name, problem, "change the config", warning=True))

    def _try_and_play(self, hooks: Hooks, rules: Rules) -> None:
        trials.ask_everything(hooks, rules, self._tick)
        self.findings += likely_mistakes.in_rules(hooks, rules)
        settings = SettingTrials(self._catalog, self._configs, hooks, rules, self._subjects)
        self.findings += settings.findings(self.findings, self._tick)
        if not self._has_fault():
            self.findings += winnable.foundation_faults(hooks, rules)
            own_layers = [layer for layer in self._layers.bases if not is_shipped(layer)]
            self.findings += unrepeatable_rules(rules, own_layers)
        if self._has_fault():  # the rest would mostly follow from it
            return

        for variant in self._subjects:
            self.findings += likely_mistakes.in_variant(variant, hooks)
            self.findings += likely_mistakes.unused_classes_beside(variant)
        if self._subjects:
            self.findings += settings.unused()
            self.findings += trials.other_tables(hooks, self._tick)
        self.findings += self._unplayable(hooks, rules)
        self.moves_played = games.play_random_games(rules, self._tick)

    def _has_fault(self) -> bool:
        return any(not finding.warning for finding in self.findings)

    def _unplayable(self, hooks: Hooks, rules: Rules) -> list[Finding]:
        """One warning if hardly any deal can be won, with the most exact cause that is known."""
        found = winnable.useless_cells(hooks, rules) or winnable.no_deal_won(hooks, rules)
        if found or not stuck.is_stuck_at_once(rules):
            return found
        top = self._layers.parts[-1]
        if isinstance(top, type) and not is_shipped(top):
            return [in_class(top, stuck.PROBLEM, stuck.FIX, warning=True)]
        return [Finding(self._layers.name, stuck.PROBLEM, stuck.FIX, warning=True)]

    def _broken_game(self, error: Exception) -> Finding:
        if isinstance(error.__cause__, TableRefused):  # from `Rules.deal`
            return error.__cause__.finding
        fix = "let hooks depend only on their arguments and settings, and change nothing"
        return in_class(self._layers.named[-1], f"a random game broke: {error}", fix)


def _plugins_under_test(layers: Layers) -> list[type[Variant]]:
    """Those that were named, and those that cannot be. A config's shipped base is not one."""
    subjects = []
    for layer in layers.bases:
        is_base_of_config = layer not in layers.parts and is_shipped(layer)
        if not layer.name or (layer in layers.named and not is_base_of_config):
            subjects.append(layer)
    return subjects
