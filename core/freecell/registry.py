"""The variants at hand, and the way from a name and some settings to `Rules`."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any

from freecell.english import clip, did_you_mean, listing, squash
from freecell.errors import ConfigError, FreeCellError, FreeCellWarning, PluginError
from freecell.plugins.diagnostics.findings import plugin_name
from freecell.plugins.discovery import (
    NO_PLUGINS,
    Entry,
    Origin,
    class_entry,
    file_entries,
    installed_entries,
    shipped_only,
)
from freecell.plugins.layers import Classes, Layers
from freecell.plugins.provenance import overridden_settings
from freecell.plugins.settings.config_file import Config, read_config
from freecell.plugins.settings.routing import Configured, Given, MissingSetting, configure
from freecell.plugins.stack import Stack
from freecell.plugins.tabulation import tabulate
from freecell.plugins.variant import Variant, is_variant, summary_of, title_of
from freecell.rules import Rules

#: What is played when no variant is named.
DEFAULT_VARIANT = "freecell"

Plugin = str | os.PathLike[str] | type[Variant]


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


class Registry:
    """The shipped and installed variants, and any `plugins`: loose files or `Variant` classes."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        entries = list(installed_entries())
        #: The loose files that failed, which may have defined any name.
        self._broken: dict[Path, PluginError] = {}
        files: dict[Path, Path] = {}
        listed: Iterable[Any] = (
            [plugins] if isinstance(plugins, str | os.PathLike | type) else plugins
        )
        for plugin in listed:
            if isinstance(plugin, str | os.PathLike):
                files.setdefault(Path(os.path.realpath(plugin)), Path(plugin))
            elif not is_variant(plugin):
                raise ConfigError(f"{clip(repr(plugin))} is neither a Variant subclass nor a file")
            elif not any(_stands_for(entry, plugin) for entry in entries):
                entries.append(class_entry(plugin, plugin.__module__))
        for path in files.values():
            try:
                entries += file_entries(path)
            except PluginError as error:
                self._broken[path] = error
        #: All that claim each name, the strongest claim first.
        self._claims: dict[str, list[Entry]] = {}
        for entry in sorted(entries, key=lambda entry: entry.origin):
            self._claims.setdefault(_key(entry.name), []).append(entry)

    def variants(self) -> list[VariantInfo]:
        """Every variant, with the error of any that cannot be played. This imports them all.

        The shipped ones come first, each after the variants that it extends.
        """
        entries = [entry for claims in self._claims.values() for entry in claims]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FreeCellWarning)
            rows = [self._info(entry) for entry in sorted(entries, key=self._place_in_list)]
        return rows + [
            VariantInfo(path.stem, str(path), error=str(error))
            for path, error in self._broken.items()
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
        return self._load(variant, file, given_in_python(settings))

    def _load(self, variant: str | None, config: Config, given: Sequence[Given]) -> Rules:
        layers = Layers([entry.load() for entry in self._chosen(variant, config)], self._find)
        settings = [*config.settings, *given]
        configured = configure(layers, settings, config.faults, owner=self._owner)
        rules = build_rules(layers, configured, Stack(configured.table, configured.layers))
        for note in overridden_settings(layers, configured, rules._stack):
            warnings.warn(note, FreeCellWarning, stacklevel=3)
        return rules

    def _chosen(self, variant: str | None, config: Config) -> list[Entry]:
        """What `variant` names, or else the config, or else the default."""
        if variant is not None or config.variant is None:
            try:
                return self._entries(DEFAULT_VARIANT if variant is None else variant)
            except ConfigError as error:
                raise ConfigError(*error.faults, *config.faults) from error
        try:
            return self._entries(config.variant.value)
        except ConfigError as error:
            raise ConfigError(*map(config.variant.fault, error.faults), *config.faults) from error

    def _find(self, spec: str) -> Classes:
        return [entry.load() for entry in self._entries(spec)]

    def _entries(self, spec: str) -> list[Entry]:
        """The variants that `a+b` names. Nothing is imported, unless it takes a title."""
        if not isinstance(spec, str):
            raise ConfigError(f"a variant's name is text, not {clip(repr(spec))}")
        if any(claims[0].name == spec for claims in self._claims.values()):
            names = [spec]  # a name may itself hold a plus sign
        else:
            names = [name.strip() for name in spec.split("+")]
        found = [self._claims.get(_key(name)) or self._by_title(name) for name in names]
        if unknown := [name for name, claims in zip(names, found, strict=True) if not claims]:
            if self._broken:
                raise PluginError(*(each for error in self._broken.values() for each in error.args))
            raise ConfigError(*map(self._no_such_variant, dict.fromkeys(unknown)))
        return [self._winner(claims) for claims in found]

    def _no_such_variant(self, name: str) -> str:
        known = [claims[0].name for claims in self._claims.values()]
        hint = did_you_mean(name, [*known, *(title for title, _ in self._titles())])
        if name.endswith(".py"):
            hint = " (a file is loaded with --plugin, and its variant is then chosen by name)"
        elif shipped_only():
            hint += f" ({NO_PLUGINS} hides those of other packages)"
        listed = f"the variants are {listing(known, 'and')}" if known else "none is installed"
        return f"there is no variant '{clip(name)}'{hint}; {listed}"

    def _titles(self) -> Iterator[tuple[str, list[Entry]]]:
        """Each title with the claims to its name, the shipped ones first."""
        for claims in self._claims.values():
            with suppress(PluginError):
                title = claims[0].imported().title
                if title and isinstance(title, str):
                    yield title, claims

    def _by_title(self, wanted: str) -> list[Entry]:
        return next((claims for title, claims in self._titles() if _key(title) == _key(wanted)), [])

    def _owner(self, key: str) -> str | None:
        """The shipped variant that has a setting. Asking the others would import their packages."""
        for entry, *_ in self._claims.values():
            shipped = entry.origin == Origin.SHIPPED
            if shipped and squash(key) in map(squash, entry.load().model_fields):
                return entry.name
        return None

    def _winner(self, claims: list[Entry]) -> Entry:
        if clash := _clash(claims[0], claims):
            raise PluginError(clash)
        for loser in claims[1:]:
            warnings.warn(str(_clash(loser, claims)), FreeCellWarning, stacklevel=1)
        return claims[0]

    def _place_in_list(self, entry: Entry) -> tuple[Origin, int, str]:
        shipped = entry.origin == Origin.SHIPPED
        depth = len(Layers([entry.load()], self._find).bases) if shipped else 0
        return entry.origin, depth, entry.name.casefold()

    def _info(self, entry: Entry) -> VariantInfo:
        source = "shipped" if entry.origin == Origin.SHIPPED else entry.source
        if clash := _clash(entry, self._claims[_key(entry.name)]):
            return VariantInfo(entry.name, source, error=clash)
        size = {}
        try:
            variant = entry.load()
            with suppress(MissingSetting):
                if entry.origin != Origin.SHIPPED:  # asking every shipped hook would take seconds
                    self.load(entry.name)
                table = configure(Layers([variant], self._find), []).table
                size = table.model_dump(include={"decks", "columns", "cells"})
        except FreeCellError as error:
            return VariantInfo(entry.name, source, error=str(error))
        return VariantInfo(entry.name, source, title_of(variant), summary_of(variant), **size)

    def _given_entries(self) -> Iterator[tuple[Entry, str | None]]:
        """The variants from `plugins`, each with the clash that it loses, if any."""
        for claims in self._claims.values():
            yield from (
                (each, _clash(each, claims)) for each in claims if each.origin == Origin.GIVEN
            )


def _key(name: str) -> str:
    return squash(name) or name


def _stands_for(entry: Entry, variant: type[Variant]) -> bool:
    """Whether a class that is given is this very entry's, and so no rival to it."""
    with suppress(PluginError):
        return entry.name == plugin_name(variant) and entry.imported() is variant
    return False


def _clash(entry: Entry, claims: list[Entry]) -> str | None:
    """Why an entry cannot have its name, if another claim is at least as strong."""
    for rival in claims:
        if rival is not entry and rival.origin <= entry.origin:
            holder = "a shipped variant" if rival.origin == Origin.SHIPPED else rival.source
            return (
                f"name clash: '{entry.name}' from {entry.source} is not used, since {holder} "
                "has that name too; rename or remove one"
            )
    return None


def given_in_python(settings: Mapping[str, Any] | None) -> list[Given]:
    return [Given(str(key), value) for key, value in (settings or {}).items()]


def build_rules(layers: Layers, configured: Configured, stack: Stack) -> Rules:
    tables, settings = tabulate(stack), configured.as_json()
    return Rules(
        **{field.name: getattr(tables, field.name) for field in fields(tables)},
        name=layers.name,
        title=" + ".join(map(title_of, layers.named)),
        _settings=settings,
        _stack=stack,
        _again=partial(load_again, layers.name, settings, own_classes(layers.bases)),
    )


def own_classes(layers: Iterable[type[Variant]]) -> list[type[Variant]]:
    """The layers that another process could not be sure to find by name."""
    return [
        layer
        for layer in layers
        if layer.name and not layer.__module__.startswith("freecell_variants.")
    ]


def load_again(name: str, settings: Mapping[str, Any], plugins: Iterable[Plugin]) -> Rules:
    """Pickled `Rules` name this function, so it keeps its name and its place."""
    with warnings.catch_warnings():  # whatever there was to say was said the first time
        warnings.simplefilter("ignore", FreeCellWarning)
        return Registry(plugins).load(name, settings=settings)


def load_rules(variant: str | type[Variant] = DEFAULT_VARIANT, **settings: Any) -> Rules:
    """The rules of a variant, given by name, as an `a+b` stack, or as a `Variant` class.

    `Registry` also takes config files and loose plugin files.
    """
    if not isinstance(variant, type):
        return Registry().load(variant, settings=settings)
    registry = Registry([variant])
    for _, clash in registry._given_entries():
        if clash:  # loading by name would give the rules of some other class
            raise PluginError(clash)
    return registry.load(plugin_name(variant), settings=settings)
