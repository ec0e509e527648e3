"""The variants of a package in a folder, whether or not it is installed."""

import os
import pkgutil
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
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
from freecell.testing.likely_mistakes import is_built_on, unused_classes_beside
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
        project = self._read_project()
        self.name = str(_at(project, "project", "name") or folder.resolve().name)
        self._entry_points = _entry_points(project)
        #: The folders to import from, and the names of the modules and packages at their top.
        self._roots, self._top_modules = self._find_code(project)
        #: What is wrong with the package, apart from any one variant.
        self.findings: list[Finding] = []

    def _read_project(self) -> dict[str, Any]:
        if not self._project.is_file():
            return {}
        try:
            return tomllib.loads(read_text(self._project, ConfigError))
        except tomllib.TOMLDecodeError as error:
            raise ConfigError(f"{self._project}: {error}") from error

    def _find_code(self, project: dict[str, Any]) -> tuple[list[Path], set[str]]:
        folder = self._folder.resolve()
        if (folder / "__init__.py").is_file():
            roots, modules = [folder.parent], {folder.name}
        else:
            roots = _source_roots(folder, project)
            found = pkgutil.iter_modules(map(str, roots))
            modules = {each.name for each in found if _is_module(each.name)}
        if self._entry_points:
            modules = {re.split("[.:]", point.value)[0] for point in self._entry_points}
        # These must not be imported afresh under the running program.
        in_use = {"freecell", "freecell_cli", "freecell_variants", *sys.stdlib_module_names}
        return roots, modules - in_use

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Have the folder's own code imported, in place of any copy that is installed."""
        installed_copies = self._unload_modules()
        earlier_path = list(sys.path)
        sys.path[:0] = map(str, self._roots)
        invalidate_caches()
        try:
            yield
        finally:
            sys.path[:] = earlier_path
            self._unload_modules()
            sys.modules.update(installed_copies)

    def _unload_modules(self) -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in self._top_modules]
        return {name: sys.modules.pop(name) for name in names}

    def entries(self) -> tuple[list[Entry], list[Entry]]:
        """The package's variants, and the others that are installed. It must be `importable`.

        Raises `ConfigError` if it has no variant, and no fault that could hide one.
        """
        classes: list[type[Variant]] = []
        for module in sorted(self._top_modules):
            classes += self._classes_under(module)
        for variant in classes:
            self.findings += unused_classes_beside(variant)
        named = [variant for variant in classes if variant.name]
        if self._project.is_file():
            self.findings += self._without_entry_point(named)

        if self._entry_points:
            own = [
                point_entry(point, Origin.GIVEN, self.name, self._project)
                for point in self._entry_points
            ]
        else:
            own = [class_entry(variant, str(self._folder)) for variant in named]
        if not (own or self.findings):
            raise ConfigError(f"{self._folder} holds no variant: no named subclass of Variant")

        own_names = {squash(self.name), *(squash(entry.name) for entry in own)}
        others = []
        for entry in installed_entries():
            is_installed_copy = squash(entry.name) in own_names or squash(entry.source) in own_names
            if entry.shipped or not is_installed_copy:
                others.append(entry)
        return own, others

    def _classes_under(self, name: str) -> Iterator[type[Variant]]:
        """The variants in a module and in all below it. One that fails to import is a finding."""
        try:
            module = import_module(name)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            file = failing_file(name, error)
            if file:
                self.findings += import_error(name, error, file).findings
            return
        yield from variants_in(module)
        for each in pkgutil.iter_modules(getattr(module, "__path__", [])):
            if _is_module(each.name):
                yield from self._classes_under(f"{name}.{each.name}")

    def _without_entry_point(self, named: list[type[Variant]]) -> Iterator[Finding]:
        listed = {point.name for point in self._entry_points}
        listed |= {point.value.rpartition(":")[2] for point in self._entry_points}
        for variant in named:
            if listed.isdisjoint((variant.name, variant.__name__)) and not is_built_on(variant):
                problem = "it has no entry point, so installing the package will not offer it"
                line = f'{variant.name} = "{variant.__module__}:{variant.__name__}"'
                fix = f'add `{line}` under `[project.entry-points."{GROUP}"]` in pyproject.toml'
                yield in_class(variant, problem, fix, attribute="name", warning=True)


def _entry_points(project: dict[str, Any]) -> list[EntryPoint]:
    standard = _at(project, "project", "entry-points", GROUP)
    table = _table(standard or _at(project, "tool", "poetry", "plugins", GROUP))
    return [EntryPoint(name, str(target), GROUP) for name, target in table.items()]


def _source_roots(folder: Path, project: dict[str, Any]) -> list[Path]:
    """The folders that the project names for its code, and then the usual ones."""
    setuptools = _at(project, "tool", "setuptools")
    where = _at(setuptools, "packages", "find", "where")
    names = list(where) if isinstance(where, list) else []
    names += [_at(setuptools, "package-dir", ""), "src", "."]
    roots = [folder / name for name in names if isinstance(name, str)]
    return [root for root in dict.fromkeys(roots) if root.is_dir()]


def _is_module(name: str) -> bool:
    return name not in _NOT_MODULES and not name.startswith("test_")


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _at(data: object, *keys: str) -> object:
    """The value under these keys in TOML's nested tables, or None."""
    for key in keys:
        data = _table(data).get(key)
    return data
