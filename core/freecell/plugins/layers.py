"""Turning `a+b`, `extends` and a config's `variant` into a list of layers, bases first."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from freecell.config.files import Config
from freecell.config.keys import Keys
from freecell.config.own_games import name_key
from freecell.config.table import TABLE
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins.catalog import MAX_LAYERS, TOO_MANY_LAYERS, Catalog, ConfigFile
from freecell.plugins.diagnostics.findings import in_class, plugin_name
from freecell.plugins.diagnostics.inspection import inspect_variant
from freecell.plugins.diagnostics.methods import MethodFault
from freecell.plugins.problems import Problems
from freecell.plugins.variant import Variant, is_variant
from freecell.wording import clip

#: What is played when no variant is named, and what stands in for a base that is missing.
DEFAULT_VARIANT = "freecell"

Classes = list[type[Variant]]


class ConfigLayer(NamedTuple):
    """A config in a stack: a layer with no hooks, whose settings act as a plugin's `defaults`."""

    file: ConfigFile
    config: Config
    #: How many plugins lie below it. The plugin at the bottom of a stack is itself at level 1.
    level: int


#: What one name of an `a+b` stands for.
Part = type[Variant] | ConfigLayer


@dataclass
class Layers:
    """The layers of a stack, each inspected, before any setting is applied."""

    #: What was asked for, less any name that added nothing.
    parts: list[Part] = field(default_factory=list)
    #: The plugins that those come to, with each config replaced by its `variant`.
    named: Classes = field(default_factory=list)
    #: Every plugin from the bottom up, with the plugins that it extends, directly or not.
    bases: dict[type[Variant], Classes] = field(default_factory=dict)
    configs: list[ConfigLayer] = field(default_factory=list)
    #: The methods that are faulty, and so are not asked.
    broken: list[MethodFault] = field(default_factory=list)
    #: False if a bad `extends` was replaced by the default variant.
    complete: bool = True

    @property
    def name(self) -> str:
        """As `--variant` takes it."""
        return "+".join(map(name_of, self.parts))

    @property
    def stack(self) -> str:
        """The name of the plugins alone."""
        return "+".join(map(plugin_name, self.named))

    @cached_property
    def names(self) -> dict[type[Variant], str]:
        """What each plugin is called in keys, from the bottom up.

        Of two with one name, the one that was asked for, or else the higher, keeps it, and the
        other becomes `name-2`.
        """
        names: dict[type[Variant], str] = {}
        taken = {TABLE}
        for layer in dict.fromkeys([*self.named, *reversed(self.bases)]):
            name, number = plugin_name(layer), 1
            while name_key(name) in taken:
                number += 1
                name = f"{plugin_name(layer)}-{number}"
            names[layer] = name
            taken.add(name_key(name))
        return {layer: names[layer] for layer in self.bases}

    @cached_property
    def keys(self) -> Keys:
        return self.keys_up_to(len(self.bases))

    def keys_up_to(self, level: int) -> Keys:
        """The keys that a config above the lowest `level` plugins may set."""
        return Keys({layer: self.names[layer] for layer in list(self.bases)[:level]})

    def keys_below(self, variant: type[Variant]) -> Keys:
        """The keys that a plugin's `defaults` may set."""
        return Keys({layer: self.names[layer] for layer in self.bases[variant]})


def name_of(part: Part | ConfigFile) -> str:
    if isinstance(part, ConfigLayer):
        return part.file.name
    return part.name if isinstance(part, ConfigFile) else plugin_name(part)


def find_layers(
    catalog: Catalog, variant: str | None, configs: Sequence[Config], problems: Problems
) -> Layers:
    """The layers of what `variant` names, or else the last of `configs` to name one, or FreeCell.

    What is wrong with a class is added to `problems`. An unknown name, or a file that cannot be
    read or imported, leaves nothing to go on with, so the faults so far are raised.
    """
    finder = _LayerFinder(catalog, problems)
    naming_variant = [config for config in configs if config.variant]
    with problems.catching():
        for config in configs:
            _report_faults_of(config, problems)
        if variant is None and naming_variant:
            finder.layers.parts = finder.add_variant_of(naming_variant[-1])
        else:
            found = catalog.find(DEFAULT_VARIANT if variant is None else variant, problems)
            finder.layers.parts = finder.add_stack(found)
        return finder.layers
    raise problems.error()


def find_layers_of_file(catalog: Catalog, file: ConfigFile, problems: Problems) -> Layers:
    """As `find_layers`, for a config that is already found."""
    finder = _LayerFinder(catalog, problems)
    with problems.catching():
        finder.layers.parts = finder.add_stack([file])
        return finder.layers
    raise problems.error()


def _report_faults_of(config: Config, problems: Problems) -> None:
    problems.add_faults(*config.faults)
    problems.add_warnings(*config.warnings)
    if not config.understood:
        raise problems.error()


class _LayerFinder:
    """Fills a `Layers` from the bottom up. A layer that is met again keeps its first place."""

    def __init__(self, catalog: Catalog, problems: Problems) -> None:
        self._catalog = catalog
        self._problems = problems
        self.layers = Layers()
        #: The configs being added, outermost first, and those added, by their real paths.
        self._open_configs: dict[str, ConfigFile] = {}
        self._added_configs: set[str] = set()

    def add_stack(self, stack: Sequence[type[Variant] | ConfigFile]) -> list[Part]:
        """Add what an `a+b` names, and return those parts that added a layer.

        A config may well build on what lies below it already, so only other repeats get a warning.
        """
        parts: list[Part] = []
        plugins_below, configs_below = set(self.layers.bases), set(self._added_configs)
        for each in stack:
            if isinstance(each, ConfigFile):
                real_path = os.path.realpath(each.path)
                if real_path not in self._added_configs:
                    parts.append(self._add_config(each, real_path))
                elif real_path not in configs_below:
                    self._warn_of_repeat(each, stack, None)
            elif each not in self.layers.bases:
                self._add_plugin(each, [])
                self.layers.named.append(each)
                parts.append(each)
            elif each not in plugins_below:
                self._warn_of_repeat(each, stack, None)
        return parts

    def add_variant_of(self, config: Config) -> list[Part]:
        """Add what a config builds on. With no `variant`, that is the layers below, or FreeCell."""
        given = config.given_variant
        if given is None:
            if self.layers.bases:
                return []
            return self.add_stack(self._catalog.find(DEFAULT_VARIANT, self._problems))
        try:
            stack = self._catalog.find(given.value, self._problems, config.folder)
        except ConfigError as error:
            raise ConfigError(*map(given.message, error.faults)) from error
        return self.add_stack(stack)

    def _add_config(self, file: ConfigFile, real_path: str) -> ConfigLayer:
        """Add what a config builds on, and then the config."""
        if real_path in self._open_configs:
            start = list(self._open_configs).index(real_path)
            circle = [*list(self._open_configs.values())[start:], file]
            names = " builds on ".join(clip(each.name) for each in circle)
            raise ConfigError(f"{file.path}: `variant` is circular: {names}")
        if len(self._open_configs) + len(self._added_configs) >= MAX_LAYERS:
            raise ConfigError(TOO_MANY_LAYERS)
        config = Config.read(file.path)
        _report_faults_of(config, self._problems)
        self._open_configs[real_path] = file
        self.add_variant_of(config)
        del self._open_configs[real_path]
        self._added_configs.add(real_path)
        layer = ConfigLayer(file, config, len(self.layers.bases))
        self.layers.configs.append(layer)
        return layer

    def _add_plugin(self, variant: type[Variant], extended_by: Classes) -> None:
        """Add what a plugin extends, and then the plugin. `extended_by` led to it, top first."""
        path = [*extended_by, variant]
        if len(self.layers.bases) + len(path) > MAX_LAYERS:
            raise ConfigError(TOO_MANY_LAYERS)
        findings, broken = inspect_variant(variant)
        self._problems.add(*findings)
        self.layers.broken += broken
        try:
            extended = self._read_extends(path)
        except PluginError as error:
            self._problems.add(*error.findings)
            self.layers.complete = False
            extended = [self._catalog.shipped(DEFAULT_VARIANT)]
        bases: Classes = []
        for base in extended:
            if base in bases:
                self._warn_of_repeat(base, extended, variant)
                continue
            if base not in self.layers.bases:
                self._add_plugin(base, path)
            bases += [layer for layer in (*self.layers.bases[base], base) if layer not in bases]
        self.layers.bases[variant] = bases

    def _read_extends(self, path: Classes) -> Classes:
        """The plugins that the last of `path` extends. Raises `PluginError`."""
        variant = path[-1]

        def fault(problem: str, fix: str) -> PluginError:
            return PluginError(in_class(variant, f"`extends` {problem}", fix, attribute="extends"))

        extends: object = variant.extends or ()
        extended: Classes = []
        for part in extends if isinstance(extends, tuple) else [extends]:
            if is_variant(part):
                extended.append(part)
            elif isinstance(part, str):
                try:
                    extended += self._catalog.find_bases(part, variant, self._problems)
                except ConfigError as error:
                    fix = "correct the name, or install that variant"
                    raise fault(f"is unknown: {'; '.join(error.faults)}", fix) from error
            else:
                fix = 'write it as text, as in `extends = "freecell"`, as a class, or as a tuple'
                raise fault(f"is {clip(repr(extends))}", fix)
        for base in extended:
            if base in path:
                circle = " extends ".join(map(plugin_name, [*path[path.index(base) :], base]))
                raise fault(f"is circular: {circle}", "extend a variant outside the circle")
        return extended

    def _warn_of_repeat(
        self,
        repeated: type[Variant] | ConfigFile,
        stack: Sequence[type[Variant] | ConfigFile],
        extender: type[Variant] | None,
    ) -> None:
        """Warn the player, or else the author of the `extender` whose `extends` is the stack."""
        spec = "+".join(map(name_of, stack))
        name = name_of(repeated)
        problem = f"in {clip(spec)}, {name} is already a layer, and keeps its first place"
        fix = "name each variant once"
        if extender is None:
            self._problems.add(Finding(name, problem, fix, warning=True))
        else:
            self._problems.add(in_class(extender, problem, fix, attribute="extends", warning=True))
