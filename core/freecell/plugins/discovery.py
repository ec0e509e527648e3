"""Where variants come from: entry points and loose files. Nothing is imported until needed."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, partial
from importlib.metadata import EntryPoint, distributions
from pathlib import Path
from types import ModuleType

from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins.diagnostics.findings import explain, in_class, plugin_name
from freecell.plugins.diagnostics.import_errors import import_error
from freecell.plugins.printing import divert_printing
from freecell.plugins.variant import Variant, is_variant

GROUP = "freecell.variants"
#: Set to anything but 0, this hides the variants of other installed packages.
NO_PLUGINS = "FREECELL_NO_PLUGINS"


class Origin(IntEnum):
    """Where a variant comes from. In a clash of names, the lower one wins."""

    #: A loose file or a class that the caller passed.
    GIVEN = 1
    INSTALLED = 2
    SHIPPED = 3


@dataclass(frozen=True, eq=False)
class Entry:
    """A variant that is known by name, and is imported on first use."""

    name: str
    origin: Origin
    #: The package or the file.
    source: str
    importer: Callable[[], type[Variant]]

    @property
    def shipped(self) -> bool:
        return self.origin == Origin.SHIPPED

    @cached_property
    def _outcome(self) -> type[Variant] | PluginError:
        try:
            return self.importer()
        except PluginError as error:
            return error

    def imported(self) -> type[Variant]:
        """The class, sound or not. Raises `PluginError` if there is none."""
        if isinstance(self._outcome, PluginError):
            raise self._outcome
        return self._outcome

    def naming_faults(self) -> Iterator[Finding]:
        """What is wrong with the class's `name`, as the name of this entry."""
        variant = self.imported()
        if not variant.name:
            fix = 'write it as in `name = "courtly"`'
            yield in_class(variant, "the variant has no name", fix, attribute="name")
        elif plugin_name(variant) != self.name:
            problem = (
                f"its name differs from that of its entry point, '{self.name}', "
                f"in the package {self.source}"
            )
            fix = "make the two the same, and install the package again"
            yield in_class(variant, problem, fix, attribute="name")


def is_shipped(variant: type) -> bool:
    return variant.__module__.startswith("freecell_variants.")


def class_entry(variant: type[Variant], source: str) -> Entry:
    return Entry(plugin_name(variant), Origin.GIVEN, source, lambda: variant)


def shipped_only() -> bool:
    """Whether the environment asks to hide the variants of other packages."""
    return os.environ.get(NO_PLUGINS, "").lower() not in ("", "0", "false", "no")


def installed_entries() -> Iterator[Entry]:
    """An entry for each entry point, ours included. Nothing is imported."""
    # One package at a time, so that one with broken metadata cannot hide the others.
    seen = set()
    for package in distributions():
        try:
            if GROUP not in (package.read_text("entry_points.txt") or ""):
                continue  # which saves parsing the entry points of every other package
            points = package.entry_points.select(group=GROUP)
            name = str(package.name)
        except (OSError, TypeError, ValueError, KeyError):
            continue
        key = re.sub(r"[-_.]+", "-", name).lower()  # an editable package may be on the path twice
        origin = Origin.SHIPPED if key == "freecell" else Origin.INSTALLED
        if key in seen or (origin == Origin.INSTALLED and shipped_only()):
            continue
        seen.add(key)
        for point in points:
            yield point_entry(point, origin, name)


def point_entry(point: EntryPoint, origin: Origin, package: str, file: Path | None = None) -> Entry:
    """`file` states the entry point, where the package is not installed."""
    return Entry(point.name, origin, package, partial(_import_entry_point, point, package, file))


@divert_printing()
def _import_entry_point(point: EntryPoint, package: str, file: Path | None) -> type[Variant]:
    def fault(problem: str) -> PluginError:
        where = f"its entry point `{point.name} = {point.value}` in the package {package}"
        fix = 'point it at the class, as "module:Class", and install the package again'
        return PluginError(Finding(point.name, f"{where} {problem}", fix, *_line_of(point, file)))

    try:
        variant = point.load()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        failing = failing_file(point.value, error)
        if failing:
            raise import_error(point.name, error, failing) from error
        raise fault(f"ended in {explain(error)}") from error
    if not is_variant(variant):
        raise fault("is not a Variant subclass")
    return variant


def failing_file(module: str, error: BaseException) -> str | None:
    """The innermost file of the plugin's own package that was running, or being compiled."""
    top = re.split(r"[.:]", module)[0].strip()
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return error.filename
    own = [
        frame.f_code.co_filename
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] == top
    ]
    return own[-1] if own else None


def _line_of(point: EntryPoint, file: Path | None) -> tuple[str | None, int | None]:
    """The file and line that state an entry point, if they can be found."""
    # importlib.metadata has no public way to ask where a package's metadata lies.
    file = file or Path(str(getattr(point.dist, "_path", ""))) / "entry_points.txt"
    with suppress(OSError, ValueError):
        lines = file.read_text(encoding="utf-8").splitlines()
        names = [line.partition("=")[0].strip("\"' ") for line in lines]
        return str(file), names.index(point.name) + 1
    return None, None


@divert_printing()
def file_entries(path: Path) -> list[Entry]:
    """Run a loose file, and give an entry for each named variant that it defines.

    Raises `ConfigError` if it cannot be read, and `PluginError` if it fails.
    """
    try:
        if not path.is_file():
            reason = "not a file; give a .py file, or install the package with pip"
            raise ConfigError(f"plugin {path}: {reason if path.exists() else 'no such file'}")
        source = path.read_bytes()
    except OSError as error:
        raise ConfigError(f"plugin {path}: {error.strerror}") from error
    file = str(path.resolve())
    # A name of its own, so that a file called `random.py` hides nothing. pydantic looks the
    # module up by name while the file runs.
    module = ModuleType(f"_freecell_plugin_{hash(file):x}".replace("-", "_"))
    module.__file__ = file
    sys.modules[module.__name__] = module
    try:
        with _importable(str(Path(file).parent)):
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise import_error(path.stem, error, file) from error
    own = variants_in(module)
    named = [class_entry(variant, str(path)) for variant in own if variant.name]
    if named:
        return named
    problem = "the file defines no named variant"
    fix = 'subclass freecell.Variant and give it a name, as in `name = "courtly"`'
    if own:
        raise PluginError(in_class(own[-1], problem, fix))
    raise PluginError(Finding(path.stem, problem, fix, file, 1))


def variants_in(module: ModuleType) -> list[type[Variant]]:
    """The variants that a module defines, named or not."""
    found = dict.fromkeys(each for each in vars(module).values() if is_variant(each))
    return [each for each in found if each.__module__ == module.__name__]


@contextmanager
def _importable(folder: str) -> Iterator[None]:
    """Let a loose file import its neighbours. They come last, so they hide no other module."""
    added = folder not in sys.path
    if added:
        sys.path.append(folder)
    try:
        yield
    finally:
        if added and folder in sys.path:
            sys.path.remove(folder)
