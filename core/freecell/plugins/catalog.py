"""The variants at hand, and which plugin or config a name means."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from freecell.config.files import SUFFIXES, is_config_path
from freecell.config.own_games import game_files, game_named, game_titled, name_key
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins.diagnostics.findings import in_class, plugin_name
from freecell.plugins.discovery import (
    NO_PLUGINS,
    Entry,
    Origin,
    class_entry,
    file_entries,
    installed_entries,
    is_shipped,
    shipped_only,
)
from freecell.plugins.problems import Problems
from freecell.plugins.variant import Variant, is_variant
from freecell.wording import clip, did_you_mean, listing, squash

Plugin = str | os.PathLike[str] | type[Variant]

MAX_LAYERS = 100
TOO_MANY_LAYERS = f"too many layers; the limit is {MAX_LAYERS}"
#: How many names a message lists.
_MOST_LISTED = 10


class ConfigFile(NamedTuple):
    """A config that stands where a variant's name may."""

    #: The name of one of the player's own games, or a path as `--variant` would take it.
    name: str
    path: Path


class Catalog:
    """The shipped and installed variants, any `plugins`, and the player's own games."""

    def __init__(
        self, plugins: Iterable[Plugin] = (), entries: Iterable[Entry] | None = None
    ) -> None:
        """`plugins` are loose files or classes. `entries` stand in for the installed variants."""
        #: The loose files that failed to run.
        self.broken: dict[Path, PluginError] = {}
        found = list(installed_entries() if entries is None else entries)
        classes, files = _classes_and_files(plugins)
        for variant in classes:
            _add_class(found, variant)
        for path in files:
            try:
                found += file_entries(path)
            except PluginError as error:
                self.broken[path] = error
        #: All the plugins that claim each name, the strongest claim first.
        self._claims: dict[str, list[Entry]] = {}
        for entry in sorted(found, key=lambda entry: entry.origin):
            self._claims.setdefault(name_key(entry.name), []).append(entry)
        self._winners = [claims[0] for claims in self._claims.values()]

    def __iter__(self) -> Iterator[Entry]:
        """Every plugin, whether or not it has won its name."""
        for claims in self._claims.values():
            yield from claims

    @property
    def given(self) -> list[Entry]:
        """The loose files' variants and the classes that the caller gave."""
        return [entry for entry in self if entry.origin == Origin.GIVEN]

    def check_files(self) -> None:
        """Raise `PluginError` if any loose file failed to run."""
        if self.broken:
            raise PluginError(*[fault for error in self.broken.values() for fault in error.args])

    def find(
        self, spec: str, problems: Problems, folder: Path = Path()
    ) -> list[type[Variant] | ConfigFile]:
        """What each name of an `a+b` means. A config's path is relative to `folder`.

        Raises `ConfigError` for an unknown name, and `PluginError` if a class cannot be imported.
        """
        names = self._split(spec, folder)
        meanings = {name: self.meaning_of(name, folder) for name in dict.fromkeys(names)}
        self._refuse_unknown([name for name in meanings if meanings[name] is None])
        for meaning in meanings.values():
            if isinstance(meaning, ConfigFile):
                _check_is_a_file(meaning.path)
        entries = [each for each in meanings.values() if isinstance(each, Entry)]
        self._refuse_if_a_broken_file_claims(entries)
        classes = self._import(entries, problems)
        found: list[type[Variant] | ConfigFile] = []
        for name in names:
            meaning = meanings[name]
            assert meaning is not None
            found.append(classes[meaning] if isinstance(meaning, Entry) else meaning)
        return found

    def find_bases(
        self, spec: str, extender: type[Variant], problems: Problems
    ) -> list[type[Variant]]:
        """The classes that a plugin's `extends` names. Raises as `find` does."""
        entries = []
        for name in self._split(spec, Path()):
            entry = self._base_named(name, extender)
            if entry is None and self.meaning_of(name):
                raise ConfigError(f"'{clip(name)}' is a config, and a plugin extends only plugins")
            if entry is None:
                self._refuse_unknown([name])
            else:
                entries.append(entry)
        classes = self._import(entries, problems)
        return [classes[entry] for entry in entries]

    def knows(self, spec: str) -> bool:
        """Whether each name of an `a+b` means something, sound or not."""
        try:
            return all(self.meaning_of(name) for name in self._split(spec, Path()))
        except ConfigError:
            return False

    def meaning_of(self, name: str, folder: Path = Path()) -> Entry | ConfigFile | None:
        """What one name means: a config's path, a plugin, one of the player's games, or a title.

        The order also keeps the usual case from reading a folder or importing other packages.
        """
        if is_config_path(name):
            path = _config_path(name, folder)
            return ConfigFile(name if folder == Path() else str(path), path)
        return (
            self.plugin_named(name)
            or _as_config_file(game_named(name))
            or self.plugin_titled(name)
            or _as_config_file(game_titled(name))
        )

    def plugin_named(self, name: str) -> Entry | None:
        claims = self._claims.get(name_key(name))
        return claims[0] if claims else None

    def plugin_titled(self, title: str) -> Entry | None:
        # A title shows only once its class is imported, so ours are tried before other packages'.
        for entry in sorted(self._winners, key=lambda entry: not entry.shipped):
            own_title = _title_of(entry)
            if own_title and name_key(own_title) == name_key(title):
                return entry
        return None

    def shipped(self, name: str) -> type[Variant]:
        """The shipped class of a name, even if another plugin has won it."""
        entry = self._shipped_entry(name)
        if entry is None:
            raise ConfigError(self._no_such_variant(name))
        return entry.imported()

    def clash(self, entry: Entry) -> Finding | None:
        """Why a plugin cannot have its name, if another's claim is at least as strong."""
        for rival in self._claims[name_key(entry.name)]:
            if rival is entry or rival.origin > entry.origin:
                continue
            loser = f"the shipped '{entry.name}'"
            if not entry.shipped:
                loser = f"'{entry.name}' from {entry.source}"
            problem = f"name clash: {loser} is not used, since {rival.source} has that name too"
            if entry.origin == Origin.GIVEN:
                with suppress(PluginError):
                    return in_class(entry.imported(), problem, "rename one", attribute="name")
            fix = "rename the plugin to have both" if entry.shipped else "rename or remove one"
            return Finding(entry.name, problem, fix)
        return None

    def variant_with(self, key: str) -> str | None:
        """A shipped variant that has a setting. Asking the others would import their packages."""
        for entry in self._winners:
            if entry.shipped and squash(key) in map(squash, entry.imported().model_fields):
                return entry.name
        return None

    def needed_for(self, layers: Iterable[type[Variant]]) -> tuple[type[Variant], ...]:
        """Those of the layers that were found by a name, which another process may not know."""
        needed = []
        for layer in layers:
            entry = self.plugin_named(plugin_name(layer))
            if entry and not is_shipped(layer) and _stands_for(entry, layer):
                needed.append(layer)
        return tuple(needed)

    def _split(self, spec: str, folder: Path) -> list[str]:
        """The names in an `a+b`. A plugin's name, or a config's path, may itself hold a plus."""
        if not isinstance(spec, str):
            raise ConfigError(f"a variant's name is text, not {clip(repr(spec))}")
        pieces = spec.split("+", MAX_LAYERS)
        if len(pieces) > MAX_LAYERS:
            raise ConfigError(TOO_MANY_LAYERS)
        names = []
        while pieces:
            count = self._pieces_in_first_name(pieces, folder)
            names.append("+".join(pieces[:count]).strip())
            del pieces[:count]
        if len(names) > 1 and "" in names:
            raise ConfigError(f"in '{clip(spec)}', a name is missing beside a +")
        return names

    def _pieces_in_first_name(self, pieces: list[str], folder: Path) -> int:
        """How many pieces of an `a+b` make its first name: more than one for `c++/my.toml`."""
        for count in range(len(pieces), 1, -1):
            name = "+".join(pieces[:count]).strip()
            if is_config_path(name) and os.path.isfile(_config_path(name, folder)):  # noqa: PTH113
                return count
            if any(entry.name == name for entry in self._winners):
                return count
        return 1

    def _shipped_entry(self, name: str) -> Entry | None:
        claims = self._claims.get(name_key(name), [])
        return next((entry for entry in claims if entry.shipped), None)

    def _base_named(self, name: str, extender: type[Variant]) -> Entry | None:
        """A shipped game builds on shipped ones, and a plugin on the one whose name it took."""
        winner = self.plugin_named(name)
        if winner and (is_shipped(extender) or _stands_for(winner, extender)):
            return self._shipped_entry(name) or winner
        return winner or self.plugin_titled(name)

    def _import(self, entries: Iterable[Entry], problems: Problems) -> dict[Entry, type[Variant]]:
        """Each entry's class, sound or not. Raises `PluginError` for all that have none."""
        classes = {}
        failures: list[Finding] = []
        for entry in entries:
            # A shipped variant that has lost its name is met only as another's base.
            clash = None if entry.shipped else self.clash(entry)
            if clash:
                failures.append(clash)
                continue
            try:
                classes[entry] = entry.imported()
            except PluginError as error:
                failures += error.findings
                continue
            problems.add(*entry.naming_faults())
            if not entry.shipped:
                self._warn_of_losers(entry, problems)
        if failures:
            raise PluginError(*failures)
        return classes

    def _warn_of_losers(self, winner: Entry, problems: Problems) -> None:
        for entry in self._claims[name_key(winner.name)]:
            clash = self.clash(entry)
            if clash:
                problems.add(replace(clash, warning=True))

    def _refuse_if_a_broken_file_claims(self, entries: Iterable[Entry]) -> None:
        """A file that failed would have won the names in it, so no other variant may stand in."""
        for path, error in self.broken.items():
            claimed = _names_written_in(path)
            for entry in entries:
                if entry.origin != Origin.GIVEN and name_key(entry.name) in claimed:
                    raise error

    def _refuse_unknown(self, names: list[str]) -> None:
        if names:
            self.check_files()  # a file that failed may have defined them
            raise ConfigError(*map(self._no_such_variant, names[:_MOST_LISTED]))

    def _no_such_variant(self, name: str) -> str:
        known = [entry.name for entry in self._winners]
        own_games = [path.stem for path in game_files()]
        titles = [_title_of(entry) for entry in self._winners]
        hint = did_you_mean(name, [*titles, *own_games, *known])
        config = _config_with_stem(name)
        if name.endswith(".py"):
            hint = " (a file is loaded with --plugin, and its variant is then chosen by name)"
        elif os.path.isfile(name):  # noqa: PTH113 (Path's own can raise)
            hint += " (a config whose name does not end in .toml or .json goes after --config)"
        elif config:
            hint = f" (did you mean the config '{clip(config)}'?)"
        elif shipped_only():
            hint += f" ({NO_PLUGINS} hides those of other packages)"
        known += own_games
        listed = known[:_MOST_LISTED]
        if len(known) > _MOST_LISTED:
            listed.append(f"{len(known) - _MOST_LISTED} more that `freecell variants` lists")
        variants = f"the variants are {listing(listed, 'and')}" if listed else "none is installed"
        return f"there is no variant '{clip(name)}'{hint}; {variants}"


def _as_config_file(own_game: Path | None) -> ConfigFile | None:
    return ConfigFile(own_game.stem, own_game) if own_game else None


def _check_is_a_file(path: Path) -> None:
    """Reading a pipe or a device that a config names could wait for ever."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own can raise)
        reason = "not a file" if os.path.lexists(path) else "no such file"
        raise ConfigError(f"{clip(str(path), 200)}: {reason}")


def _config_path(name: str, folder: Path) -> Path:
    return folder / os.path.expanduser(name)  # noqa: PTH111 (Path's own can raise)


def _config_with_stem(name: str) -> str | None:
    """The config that a name would be, had its ending not been left out."""
    for suffix in SUFFIXES:
        if os.path.isfile(name + suffix):  # noqa: PTH113 (Path's own can raise)
            return name + suffix
    return None


def _classes_and_files(plugins: Iterable[Plugin]) -> tuple[list[type[Variant]], list[Path]]:
    """The classes among `plugins`, and each file once. One plugin may stand for a list of one."""
    is_single = isinstance(plugins, str | os.PathLike | type)
    listed: Iterable[Any] = [plugins] if is_single else plugins
    classes = []
    files: dict[str, Path] = {}
    for plugin in listed:
        if isinstance(plugin, str | os.PathLike):
            files.setdefault(os.path.realpath(plugin), Path(plugin))
        elif is_variant(plugin):
            classes.append(plugin)
        else:
            raise ConfigError(f"{clip(repr(plugin))} is neither a Variant subclass nor a file")
    return classes, list(files.values())


def _add_class(entries: list[Entry], variant: type[Variant]) -> None:
    """Add a class that was given. If it is also installed, that entry gains its standing."""
    for index, entry in enumerate(entries):
        if _stands_for(entry, variant):
            entries[index] = replace(entry, origin=Origin.GIVEN)
            return
    entries.append(class_entry(variant, variant.__module__))


def _stands_for(entry: Entry, variant: type[Variant]) -> bool:
    with suppress(PluginError):
        return entry.name == plugin_name(variant) and entry.imported() is variant
    return False


def _title_of(entry: Entry) -> str:
    with suppress(PluginError):
        title = entry.imported().title
        return title if isinstance(title, str) else ""
    return ""


def _names_written_in(path: Path) -> set[str]:
    """The names that a loose file seems to give its variants, read without running it."""
    with suppress(OSError):
        source = path.read_text(encoding="utf-8", errors="replace")
        names = re.findall(r"""\bname\b[\w :\[\]]{0,30}= *["']([^"'\n]+)""", source)
        return set(map(name_key, names))
    return set()
