"""The public way to the variants: listing them, loading them, and saving the player's own."""

import copyreg
import os
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from freecell.config import own_games
from freecell.config.files import Config
from freecell.config.own_games import game_named, name_key
from freecell.config.setting import Setting
from freecell.errors import ConfigError, FreeCellError, FreeCellWarning
from freecell.loading import check_briefly, load
from freecell.plugins.catalog import Catalog, ConfigFile, Plugin
from freecell.plugins.configured import describe_settings
from freecell.plugins.diagnostics.findings import plugin_name
from freecell.plugins.discovery import Entry, installed_entries, shipped_only
from freecell.plugins.layers import DEFAULT_VARIANT as DEFAULT_VARIANT
from freecell.plugins.layers import Layers, find_layers, find_layers_of_file
from freecell.plugins.naming import Naming, naming_of
from freecell.plugins.problems import Problems
from freecell.plugins.settling import settle_settings
from freecell.plugins.variant import Variant, kind_of
from freecell.public import public
from freecell.rules import Rules, check_rules

ConfigSource = str | os.PathLike[str] | Config

#: The `source` of a variant that comes with this package, and of one of the player's own games.
SHIPPED, OWN = "shipped", "own"
_OWN_KIND = "Your games"
_SEVERAL_DECKS_KIND = "Two or three decks"
_OTHER_KIND = "Other games"


@public("freecell")
@dataclass(frozen=True)
class VariantInfo:
    """A line of `freecell variants`."""

    name: str
    #: "shipped", "own" for one of the player's games, an installed package's name, or a file.
    source: str
    title: str = ""
    description: str = ""
    #: Why it cannot be played, if it cannot.
    error: str | None = None
    #: The size of its own table, unless it has an error or needs a setting first.
    decks: int | None = None
    columns: int | None = None
    cells: int | None = None
    #: The heading to list it under.
    kind: str = ""


@public("freecell")
class Registry:
    """The shipped and installed variants, the player's own games, and any `plugins`.

    Each of `plugins` is a loose file or a `Variant` class.
    """

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self.catalog = Catalog(plugins)

    # Loading

    def load(
        self,
        variant: str | os.PathLike[str] | None = None,
        *,
        config: ConfigSource | Sequence[ConfigSource] | None = None,
        settings: Mapping[str, Any] | None = None,
        quiet: bool = False,
    ) -> Rules:
        """The rules of a variant, a config's path, or an `a+b` stack of those.

        `variant` and `settings` win over `config`, and of several configs the later wins.
        `quiet` leaves out the warnings. Raises `ConfigError` or `PluginError`.
        """
        name = os.fspath(variant) if isinstance(variant, os.PathLike) else variant
        configs = [*_read_configs(config), Config.from_settings(settings)]
        return load(self.catalog, name, configs, warn=not quiet)

    @classmethod
    def restore(
        cls,
        stack: str,
        settings: Mapping[str, Any],
        plugins: Iterable[Plugin] = (),
        naming: Mapping[str, Any] | None = None,
    ) -> Rules:
        """What a pickle of `Rules` calls. It reads no config, and no other installed package."""
        shipped = [entry for entry in installed_entries() if entry.shipped]
        rules = load(Catalog(plugins, shipped), stack, [Config.from_settings(settings)])
        return rules if naming is None else replace(rules, _naming=Naming(**naming))

    # What there is

    @property
    def hides_installed(self) -> bool:
        """Whether FREECELL_NO_PLUGINS hides the variants of other packages."""
        return shipped_only()

    def names(self) -> list[str]:
        """The name of every variant, sound or not. This imports and reads none of them."""
        plugins = [entry.name for entry in self.catalog]
        own = [path.stem for path in own_games.game_files() if not own_games.name_fault(path.stem)]
        return list(dict.fromkeys([*plugins, *own]))

    def knows(self, variant: str) -> bool:
        """Whether a name, or each name of a stack, means something, even if it fails to load."""
        return self.catalog.knows(variant)

    def variants(self) -> list[VariantInfo]:
        """Every variant, with the error of any that cannot be played. This imports them all.

        The shipped ones come first, each after the variants that it extends.
        """
        rows = [self._plugin_info(entry) for entry in sorted(self.catalog, key=self._list_order)]
        for path, error in self.catalog.broken.items():
            rows.append(VariantInfo(path.stem, str(path), error=str(error)))
        files = own_games.game_files()
        files_per_name = Counter(name_key(path.stem) for path in files)
        for path in files:
            rows.append(self._own_game_info(path, files_per_name[name_key(path.stem)] > 1))
        return rows

    def variants_by_kind(
        self, variants: Iterable[VariantInfo] | None = None
    ) -> dict[str, list[VariantInfo]]:
        """The variants that have no error, by kind and then by title. FreeCell comes first.

        `variants` are some that `variants()` gave; all, unless given.
        """
        rows = [row for row in (self.variants() if variants is None else variants) if not row.error]
        rows.sort(key=lambda row: (row.name != DEFAULT_VARIANT, row.kind, row.title.casefold()))
        kinds: dict[str, list[VariantInfo]] = {}
        for row in rows:
            kinds.setdefault(row.kind, []).append(row)
        return kinds

    def missing_settings(self, variant: str) -> list[Setting]:
        """The settings without which a variant cannot be loaded, each with None for its value.

        Raises as `load` does if its layers cannot be found. Other faults are left to `load`.
        """
        problems = Problems()
        layers = find_layers(self.catalog, variant, [], problems)
        with suppress(FreeCellError):
            settle_settings(layers, [], problems)
        missing = [each.missing_setting for each in problems.config_problems]
        return list(describe_settings(layers.keys, {slot: None for slot in missing if slot}))

    def check_plugins(self) -> None:
        """Raise `PluginError` if any of the loose files failed to run."""
        self.catalog.check_files()

    def unused_plugins(self, loaded: Iterable[Rules]) -> list[str]:
        """A message for each loose file that failed, or has no part in any of these rules."""
        classes = {layer for rules in loaded for layer in rules.plugins}
        given = self.catalog.given
        used_files = {entry.source for entry in given if entry.imported() in classes}
        messages = [str(error) for error in self.catalog.broken.values()]
        for entry in given:
            if entry.source not in used_files:
                advice = f"{entry.source} is not in use; choose it with --variant {entry.name}"
                messages.append(str(self.catalog.clash(entry) or advice))
        return messages

    # The player's own games

    def save(
        self,
        name: str,
        rules: Rules,
        *,
        title: str | None = None,
        description: str | None = None,
        force: bool = False,
    ) -> Path:
        """Keep some rules as one of the player's own games, and return the path of its config.

        It holds only what differs from the plugins' defaults, and depends on no other config.
        Raises `ConfigError` if the name is unfit, or is taken by a game and `force` is not set.
        """
        check_rules(rules)
        path = self._path_for(name, force)
        # The rules keep their config's title, unless two of the player's games would then share it.
        if game_named(rules.name) in (None, path):
            title = rules._naming.config_title if title is None else title
            description = rules._naming.config_description if description is None else description
        text = _as_config(rules, title, description)
        loaded = self.load(config=Config.parse(text, str(path)), quiet=True)
        if (loaded.stack, loaded.settings) != (rules.stack, rules.settings):
            raise ConfigError(f"the settings of {rules.name} cannot all be written in TOML")
        own_games.write_game(path, text, overwrite=force)
        for entry in self.catalog.given:
            if entry.imported() in loaded.plugins:
                message = f"{name} will load only with the plugin {entry.source}"
                warnings.warn(message, FreeCellWarning, stacklevel=2)
        return path

    def _path_for(self, name: str, force: bool) -> Path:
        """Where a game of that name is written. Raises `ConfigError` if it may not be."""
        fault = own_games.name_fault(name) or self._taken_by_a_plugin(name)
        if fault:
            raise ConfigError(fault)
        titled = self.catalog.plugin_titled(name)
        if titled:
            raise ConfigError(f"'{name}' is the title of the variant {titled.name}; choose another")
        existing = game_named(name)
        if existing is None:
            return own_games.games_folder() / f"{name}.toml"
        if not force:
            raise ConfigError(f"{existing} exists; choose another name, or use --force")
        if existing.suffix.lower() != ".toml":
            raise ConfigError(f"{existing} has that name; remove it, or choose another")
        return existing

    def _taken_by_a_plugin(self, name: str) -> str | None:
        entry = self.catalog.plugin_named(name)
        if entry is None:
            return None
        owner = "a shipped variant" if entry.shipped else f"a variant from {entry.source}"
        return f"'{name}' is the name of {owner}; choose another"

    # The lines of `variants`

    def _list_order(self, entry: Entry) -> tuple[bool, int, str]:
        if not entry.shipped:
            return True, entry.origin, entry.name.casefold()
        depth = 0
        if not self.catalog.clash(entry):
            depth = len(find_layers(self.catalog, entry.name, [], Problems()).bases)
        return False, depth, entry.name.casefold()

    def _plugin_info(self, entry: Entry) -> VariantInfo:
        source = SHIPPED if entry.shipped else entry.source
        clash = self.catalog.clash(entry)
        if clash:
            return VariantInfo(entry.name, source, error=f"{clash.problem}; {clash.fix}")
        problems = Problems()
        try:
            layers = find_layers(self.catalog, entry.name, [], problems)
            return self._info(entry.name, source, layers, problems)
        except FreeCellError as error:
            return VariantInfo(entry.name, source, error=str(error))

    def _own_game_info(self, path: Path, shares_its_name: bool) -> VariantInfo:
        fault = own_games.name_fault(path.stem) or self._taken_by_a_plugin(path.stem)
        problems = Problems()
        try:
            if fault:
                raise ConfigError(f"{path}: {fault}")
            if shares_its_name:
                game_named(path.stem)  # which raises the clash
            layers = find_layers_of_file(self.catalog, ConfigFile(path.stem, path), problems)
            return replace(self._info(path.stem, OWN, layers, problems), kind=_OWN_KIND)
        except FreeCellError as error:
            return VariantInfo(path.stem, OWN, error=str(error), kind=_OWN_KIND)

    def _info(self, name: str, source: str, layers: Layers, problems: Problems) -> VariantInfo:
        """The line for some layers. Raises their faults; a shipped game's hooks are not tried."""
        naming = naming_of(layers)
        kinds = [kind_of(layer) for layer in layers.bases if kind_of(layer)]
        kind = kinds[-1] if kinds else _OTHER_KIND
        info = VariantInfo(name, source, naming.title, naming.description, kind=kind)
        try:
            configured = settle_settings(layers, [], problems, self.catalog.variant_with)
        except ConfigError:
            # A plugin that only waits for a setting is sound, but has no table to show yet.
            faults = [each for each in problems.config_problems if not each.warning]
            if source != OWN and all(fault.missing_setting for fault in faults):
                return info
            raise
        if source != SHIPPED:
            check_briefly(configured, problems)
        problems.raise_faults()
        table = configured.table
        if table.decks > 1:
            kind = _SEVERAL_DECKS_KIND
        return replace(info, decks=table.decks, columns=table.columns, cells=table.cells, kind=kind)


def load_rules(
    variant: str | os.PathLike[str] | type[Variant] = DEFAULT_VARIANT, **settings: Any
) -> Rules:
    """The rules of a variant, given as a name, a config's path, an `a+b` stack or a class.

    `Registry` also takes loose plugin files.
    """
    if isinstance(variant, type):
        return Registry([variant]).load(plugin_name(variant), settings=settings)
    return Registry().load(variant, settings=settings)


def _read_configs(sources: ConfigSource | Sequence[ConfigSource] | None) -> list[Config]:
    if sources is None:
        return []
    listed = [sources] if isinstance(sources, str | os.PathLike | Config) else sources
    return [each if isinstance(each, Config) else Config.read(each) for each in listed]


def _as_config(rules: Rules, title: str | None, description: str | None) -> str:
    """The text of a config that gives these rules, in the words that a player would write."""
    values: dict[str, object] = {"variant": rules.stack}
    if title:
        values["title"] = title
    if description:
        values["description"] = description
    own_settings = rules.own_settings()
    for setting in rules.describe_settings():
        if setting.key in own_settings:
            values[setting.config_key] = setting.value
    return own_games.as_toml(values)


def _reduce(rules: Rules) -> tuple[Any, ...]:
    """How `Rules` are pickled: as the facts from which they can be loaded again."""
    return Registry.restore, (rules.stack, rules.settings, rules.plugins, rules._naming._asdict())


copyreg.pickle(Rules, _reduce)
