"""The variants of a package in a folder, whether or not it is installed."""

import os
import pkgutil
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from freecell.errors import ConfigError, Finding
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.diagnostics.import_errors import import_error
from freecell.plugins.discovery import (
    GROUP,
    Entry,
    Origin,
    class_entry,
    failing_file,
    installed_entries,
    point_entry,
    variants_in,
)
from freecell.plugins.variant import Variant
from freecell.testing.doubts import is_built_on, nameless_neighbours
from freecell.text.source import read_text
from freecell.wording import squash

#: What lies beside a package's modules, and is no part of it.
_NOT_MODULES = ("setup", "conftest", "noxfile", "tests", "test", "docs", "build", "__main__")


class Package:
    """A project with a `pyproject.toml`, an importable package, or a folder of modules."""

    def __init__(self, folder: Path) -> None:
        if not os.path.isdir(folder):  # noqa: PTH112 (a name that is too long is no error here)
            raise ConfigError(f"{folder}: no such folder")
        self._folder = folder
        self._project = folder / "pyproject.toml"
        data = self._read()
        self.name = str(_at(data, "project", "name") or folder.resolve().name)
        points = _at(data, "project", "entry-points", GROUP)
        points = points or _at(data, "tool", "poetry", "plugins", GROUP)
        self._points = [EntryPoint(k, str(v), GROUP) for k, v in _table(points).items()]
        setuptools = _at(data, "tool", "setuptools")
        where = _at(setuptools, "packages", "find", "where")
        roots = [*(where if isinstance(where, list) else ()), _at(setuptools, "package-dir", "")]
        inside = [folder.resolve() / each for each in (*roots, "src", ".") if isinstance(each, str)]
        self._roots = [root for root in dict.fromkeys(inside) if root.is_dir()]
        found = pkgutil.iter_modules(map(str, self._roots))
        self._tops = {each.name for each in found if _is_module(each.name)}
        if (folder / "__init__.py").is_file():
            self._roots, self._tops = [folder.resolve().parent], {folder.resolve().name}
        if self._points:
            self._tops = {point.value.partition(":")[0].partition(".")[0] for point in self._points}
        #: What is wrong with the package, apart from any one variant.
        self.findings: list[Finding] = []

    def _read(self) -> dict[str, Any]:
        if not self._project.is_file():
            return {}
        try:
            return tomllib.loads(read_text(self._project, ConfigError))
        except tomllib.TOMLDecodeError as error:
            raise ConfigError(f"{self._project}: {error}") from error

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Have the folder's own code imported, in place of any copy that is installed."""

        def take_out() -> dict[str, Any]:
            ours = [name for name in sys.modules if name.partition(".")[0] in self._tops]
            return {name: sys.modules.pop(name) for name in ours}

        self._tops -= {"freecell", "freecell_cli", "freecell_variants", *sys.stdlib_module_names}
        earlier, path = take_out(), sys.path[:]
        sys.path[:0] = map(str, self._roots)
        invalidate_caches()
        try:
            yield
        finally:
            sys.path[:] = path
            take_out()
            sys.modules.update(earlier)

    def entries(self) -> tuple[list[Entry], list[Entry]]:
        """The package's variants, and the others that are installed. It must be `importable`."""
        classes = [each for top in sorted(self._tops) for each in self._classes_under(top)]
        self.findings += (each for variant in classes for each in nameless_neighbours(variant))
        named = [variant for variant in classes if variant.name]
        own = [point_entry(point, Origin.GIVEN, self.name, self._project) for point in self._points]
        if own:
            self.findings += self._without_entry_point(named)
        else:
            own = [class_entry(variant, str(self._folder)) for variant in named]
            self.findings += self._without_entry_point(named) if self._project.is_file() else ()
        if not (own or self.findings):
            raise ConfigError(f"{self._folder} holds no variant: no named subclass of Variant")
        names = {squash(self.name), *(squash(entry.name) for entry in own)}
        others = [
            entry
            for entry in installed_entries()
            if entry.shipped or {squash(entry.name), squash(entry.source)}.isdisjoint(names)
        ]
        return own, others

    def _classes_under(self, name: str) -> Iterator[type[Variant]]:
        try:
            module = import_module(name)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if file := failing_file(name, error):
                self.findings += import_error(name, error, file).findings
            return
        yield from variants_in(module)
        for each in pkgutil.iter_modules(getattr(module, "__path__", [])):
            if _is_module(each.name):
                yield from self._classes_under(f"{name}.{each.name}")

    def _without_entry_point(self, named: list[type[Variant]]) -> Iterator[Finding]:
        listed = {point.name for point in self._points}
        listed |= {point.value.rpartition(":")[2] for point in self._points}
        for variant in named:
            if listed.isdisjoint((variant.name, variant.__name__)) and not is_built_on(variant):
                problem = "it has no entry point, so installing the package will not offer it"
                line = f'{variant.name} = "{variant.__module__}:{variant.__name__}"'
                fix = f'add `{line}` under `[project.entry-points."{GROUP}"]` in pyproject.toml'
                yield in_class(variant, problem, fix, attribute="name", warning=True)


def _is_module(name: str) -> bool:
    return name not in _NOT_MODULES and not name.startswith("test_")


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _at(data: object, *keys: str) -> object:
    for key in keys:
        data = _table(data).get(key)
    return data
