"""The variants at hand, and which of them a name means."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from freecell.english import clip, did_you_mean, listing, squash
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
from freecell.plugins.layers import MAX_LAYERS, TOO_MANY_LAYERS, Classes
from freecell.plugins.variant import Variant, is_variant

Plugin = str | os.PathLike[str] | type[Variant]

#: How many names a message lists.
_MOST_LISTED = 10


class Catalog:
    """The shipped and installed variants, and any `plugins`: loose files or `Variant` classes."""

    def __init__(
        self, plugins: Iterable[Plugin] = (), entries: Iterable[Entry] | None = None
    ) -> None:
        """`entries` stand in for the installed ones."""
        found = list(installed_entries() if entries is None else entries)
        #: The loose files that failed, which may have defined any name.
        self.broken: dict[Path, PluginError] = {}
        files: dict[Path, Path] = {}
        single = isinstance(plugins, str | os.PathLike | type)
        listed: Iterable[Any] = [plugins] if single else plugins
        for plugin in listed:
            if isinstance(plugin, str | os.PathLike):
                files.setdefault(Path(os.path.realpath(plugin)), Path(plugin))
            elif not is_variant(plugin):
                raise ConfigError(f"{clip(repr(plugin))} is neither a Variant subclass nor a file")
            elif same := next((each for each in found if _stands_for(each, plugin)), None):
                found[found.index(same)] = replace(same, origin=min(same.origin, Origin.GIVEN))
            else:
                found.append(class_entry(plugin, plugin.__module__))
        for path in files.values():
            try:
                found += file_entries(path)
            except PluginError as error:
                self.broken[path] = error
        #: All that claim each name, the strongest claim first.
        self._claims: dict[str, list[Entry]] = {}
        for entry in sorted(found, key=lambda entry: entry.origin):
            self._claims.setdefault(_key(entry.name), []).append(entry)
        self._winners = [claims[0] for claims in self._claims.values()]

    def __iter__(self) -> Iterator[Entry]:
        """Every entry, but for a shipped one whose name a user's plugin has won."""
        for first, *rest in self._claims.values():
            yield first
            yield from (entry for entry in rest if entry.origin != Origin.SHIPPED)

    @property
    def given(self) -> list[Entry]:
        """The entries from `plugins`."""
        return [entry for entry in self if entry.origin == Origin.GIVEN]

    def check_files(self) -> None:
        if self.broken:
            raise PluginError(*(each for error in self.broken.values() for each in error.args))

    def is_settled(self, variant: type[Variant]) -> bool:
        """Whether no file that failed could have won a variant's name from it."""
        claims = self._claims.get(_key(plugin_name(variant)), [])
        return not claims or claims[0].origin != Origin.SHIPPED

    def clash(self, entry: Entry) -> Finding | None:
        """Why an entry cannot have its name, if another claim is at least as strong."""
        for rival in self._claims[_key(entry.name)]:
            if rival is not entry and rival.origin <= entry.origin != Origin.SHIPPED:
                holder = "a shipped variant" if rival.origin == Origin.RESERVED else rival.source
                problem = (
                    f"name clash: '{entry.name}' from {entry.source} is not used, since {holder} "
                    "has that name too"
                )
                with suppress(PluginError):
                    if entry.origin == Origin.GIVEN:
                        return in_class(entry.imported(), problem, "rename one", attribute="name")
                return Finding(entry.name, problem, "rename or remove one")
        return None

    def find(self, spec: str, asker: type[Variant] | None, findings: list[Finding]) -> Classes:
        """The classes that `a+b` names, sound or not; as `Layers` needs them."""
        classes: Classes = []
        failures: list[Finding] = []
        for entry in self._entries(spec, asker):
            try:
                if clash := self.clash(entry):
                    raise PluginError(clash)
                classes.append(entry.imported())
            except PluginError as error:
                failures += error.findings
                continue
            findings += entry.naming_faults()
            if entry.origin != Origin.SHIPPED:
                losers = filter(None, map(self.clash, self._claims[_key(entry.name)]))
                findings += (replace(each, warning=True) for each in losers)
        if failures:
            raise PluginError(*failures)
        return classes

    def _entries(self, spec: str, asker: type[Variant] | None) -> list[Entry]:
        if not isinstance(spec, str):
            raise ConfigError(f"a variant's name is text, not {clip(repr(spec))}")
        whole = any(entry.name == spec for entry in self._winners)  # it may hold a plus sign
        names = [spec] if whole else [name.strip() for name in spec.split("+", MAX_LAYERS)]
        if len(names) > MAX_LAYERS:
            raise ConfigError(TOO_MANY_LAYERS)
        found = {name: self._entry(name, asker) for name in dict.fromkeys(names)}
        if unknown := [name for name, entry in found.items() if entry is None]:
            self.check_files()
            raise ConfigError(*map(self._no_such_variant, unknown[:_MOST_LISTED]))
        return [entry for name in names if (entry := found[name])]

    def _entry(self, name: str, asker: type[Variant] | None) -> Entry | None:
        """What a name or title means. A user's plugin keeps any that a shipped game has taken."""
        claims = self._claims.get(_key(name), [])
        if asker and claims and (is_shipped(asker) or _stands_for(claims[0], asker)):
            # A user's namesake takes no part in a shipped game, and may itself build on one.
            return next((entry for entry in claims if entry.shipped), claims[0])
        if claims and claims[0].origin != Origin.SHIPPED:
            return claims[0]
        exact = next((entry for entry in claims if entry.name == name), None)
        older = [entry for entry in self._winners if entry.origin != Origin.SHIPPED]
        if not exact and (titled := _with_title(name, older)):
            return titled
        return claims[0] if claims else _with_title(name, self._winners[len(older) :])

    def _no_such_variant(self, name: str) -> str:
        known = [entry.name for entry in self._winners]
        hint = did_you_mean(name, [*filter(None, map(_title, self._winners)), *known])
        if name.endswith(".py"):
            hint = " (a file is loaded with --plugin, and its variant is then chosen by name)"
        elif shipped_only():
            hint += f" ({NO_PLUGINS} hides those of other packages)"
        if len(known) > _MOST_LISTED:
            rest = f"{len(known) - _MOST_LISTED} more that `freecell variants` lists"
            known[_MOST_LISTED:] = [rest]
        listed = f"the variants are {listing(known, 'and')}" if known else "none is installed"
        return f"there is no variant '{clip(name)}'{hint}; {listed}"

    def owner(self, key: str) -> str | None:
        """The shipped variant that has a setting. Asking the others would import their packages."""
        shipped = (entry for entry in self._winners if entry.shipped)
        owners = (e.name for e in shipped if squash(key) in map(squash, e.imported().model_fields))
        return next(owners, None)

    def needed_for(self, layers: Iterable[type[Variant]]) -> tuple[type[Variant], ...]:
        """Those of the layers that were found by a name, which another process may not know."""
        own = {entry.name: entry for entry in self._winners if not entry.shipped}
        return tuple(
            layer for layer in layers if layer.name in own and _stands_for(own[layer.name], layer)
        )


def _key(name: str) -> str:
    return squash(name) or name


def _stands_for(entry: Entry, variant: type[Variant]) -> bool:
    with suppress(PluginError):
        return entry.name == plugin_name(variant) and entry.imported() is variant
    return False


def _title(entry: Entry) -> str | None:
    with suppress(PluginError):
        title = entry.imported().title
        return title if isinstance(title, str) else None
    return None


def _with_title(wanted: str, entries: Iterable[Entry]) -> Entry | None:
    titled = ((entry, title) for entry in entries if (title := _title(entry)))
    return next((entry for entry, title in titled if _key(title) == _key(wanted)), None)
