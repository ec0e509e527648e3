"""The variants at hand, and the way from a name and some settings to `Rules`."""

import copyreg
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from freecell.errors import ConfigError, FreeCellError, FreeCellWarning, PluginError
from freecell.plugins.catalog import Catalog, Plugin
from freecell.plugins.diagnostics.findings import plugin_name
from freecell.plugins.discovery import Entry, Origin
from freecell.plugins.layers import DEFAULT_VARIANT as DEFAULT_VARIANT
from freecell.plugins.layers import Layers
from freecell.plugins.loading import Load
from freecell.plugins.settings.config_file import Config, read_config
from freecell.plugins.settings.given import Given, given_in_python
from freecell.plugins.settings.routing import MissingSetting, configure
from freecell.plugins.variant import Variant, summary_of, title_of
from freecell.public import public
from freecell.rules import Rules


@public("freecell")
@dataclass(frozen=True)
class VariantInfo:
    """A line of `freecell variants`."""

    name: str
    #: "shipped", an installed package's name, or a file.
    source: str
    title: str = ""
    description: str = ""
    #: Why it cannot be played, if it cannot.
    error: str | None = None
    #: The size of its own table, unless it has an error or needs a setting first.
    decks: int | None = None
    columns: int | None = None
    cells: int | None = None


@public("freecell")
class Registry:
    """The shipped and installed variants, and any `plugins`: loose files or `Variant` classes."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self.catalog = Catalog(plugins)

    def variants(self) -> list[VariantInfo]:
        """Every variant, with the error of any that cannot be played. This imports them all.

        The shipped ones come first, each after the variants that it extends.
        """
        rows = [self._info(entry) for entry in sorted(self.catalog, key=self._place_in_list)]
        return rows + [
            VariantInfo(path.stem, str(path), error=str(error))
            for path, error in self.catalog.broken.items()
        ]

    def load(
        self,
        variant: str | None = None,
        *,
        config: str | os.PathLike[str] | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> Rules:
        """The rules of a variant or an `a+b` stack. `variant` and `settings` win over `config`."""
        file = Config() if config is None else read_config(config)
        return rules_from(self.catalog, variant, file, given_in_python(settings))

    def _place_in_list(self, entry: Entry) -> tuple[bool, Origin, int, str]:
        depth = len(Layers(entry.name, self.catalog.find).bases) if entry.shipped else 0
        return not entry.shipped, entry.origin, depth, entry.name.casefold()

    def _info(self, entry: Entry) -> VariantInfo:
        source = "shipped" if entry.shipped else entry.source
        if clash := self.catalog.clash(entry):
            return VariantInfo(entry.name, source, error=f"{clash.problem}; {clash.fix}")
        size = {}
        try:
            variant = entry.imported()
            with suppress(MissingSetting):
                if not entry.shipped:  # asking every shipped hook would take a second
                    try_load(self.catalog, entry.name, Config(), []).check()
                table = configure(Layers(entry.name, self.catalog.find), [], []).table
                size = table.model_dump(include={"decks", "columns", "cells"})
        except FreeCellError as error:
            return VariantInfo(entry.name, source, error=str(error))
        return VariantInfo(entry.name, source, title_of(variant), summary_of(variant), **size)


def try_load(catalog: Catalog, variant: str | None, config: Config, given: Sequence[Given]) -> Load:
    """Load what `variant` names, or else the config, or else the default.

    It raises only if there is no such variant, or none that can be imported.
    """
    in_file = config.variant if variant is None else None
    spec = in_file.value if in_file else DEFAULT_VARIANT if variant is None else variant
    try:
        layers = Layers(spec, catalog.find)
    except ConfigError as error:
        faults = map(in_file.fault, error.faults) if in_file else error.faults
        raise ConfigError(*faults, *config.faults) from error
    if not all(map(catalog.is_settled, layers.named)):
        catalog.check_files()
    return Load(layers, [*config.settings, *given], config.faults, catalog.owner)


def rules_from(
    catalog: Catalog, variant: str | None, config: Config, given: Sequence[Given]
) -> Rules:
    """Rules that are fit to play, with a warning for whatever is doubtful about them."""
    load = try_load(catalog, variant, config, given)
    load.check()
    rules = Rules.of(load, catalog.needed_for(load.layers.bases))
    for note in load.notes():
        warnings.warn(note, FreeCellWarning, stacklevel=3)
    return rules


def load_again(name: str, settings: Mapping[str, Any], plugins: Iterable[Plugin]) -> Rules:
    """Pickled `Rules` name this function, so it keeps its name and its place."""
    catalog = Catalog(plugins)
    load = try_load(catalog, name, Config(), given_in_python(settings))
    load.check()
    return Rules.of(load, catalog.needed_for(load.layers.bases))


copyreg.pickle(Rules, lambda rules: (load_again, (rules.name, rules.settings, rules.plugins)))


def load_rules(variant: str | type[Variant] = DEFAULT_VARIANT, **settings: Any) -> Rules:
    """The rules of a variant, given by name, as an `a+b` stack, or as a `Variant` class.

    `Registry` also takes config files and loose plugin files.
    """
    if not isinstance(variant, type):
        return Registry().load(variant, settings=settings)
    registry = Registry([variant])
    if clashes := list(filter(None, map(registry.catalog.clash, registry.catalog.given))):
        raise PluginError(*clashes)  # loading by name would give the rules of some other class
    return registry.load(plugin_name(variant), settings=settings)
