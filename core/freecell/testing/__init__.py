"""Checking a variant, as `freecell plugin check` does, and starting a plugin package.

```python
from freecell.testing import assert_sound

def test_courtly_is_sound():
    assert_sound(Courtly)
```
"""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from freecell.config.files import Config
from freecell.errors import Finding, FreeCellWarning
from freecell.plugins.catalog import Plugin
from freecell.plugins.diagnostics.findings import plugin_name
from freecell.plugins.variant import Variant
from freecell.testing.checker import Checker
from freecell.testing.reports import Report, Sample
from freecell.testing.scaffold import write_package
from freecell.testing.stuck import config_warnings

__all__ = [
    "Checker",
    "Finding",
    "Report",
    "Sample",
    "assert_sound",
    "check_package",
    "check_variant",
    "config_warnings",
    "write_package",
]


def check_variant(
    variant: str | os.PathLike[str] | type[Variant],
    *,
    settings: Mapping[str, Any] | None = None,
    plugins: Iterable[Plugin] = (),
    sample: bool = True,
) -> Report:
    """Check a variant, given as a name, a config's path, a stack or a class, and report all found.

    `plugins` are loose files or classes, as for `Registry`. `sample=False` leaves out the win
    rate. Raises `ConfigError` for an unknown name, or a bad value in `settings` or in a config.
    """
    if isinstance(variant, str | os.PathLike):
        name = os.fspath(variant)
    else:
        name, plugins = plugin_name(variant), [variant, *plugins]
    with Checker(plugins) as checker:
        return checker.check(name, [Config.from_settings(settings)], sample=sample)


def check_package(folder: str | os.PathLike[str], *, sample: bool = True) -> list[Report]:
    """Check every variant of the package in a folder, whether or not it is installed.

    A last report, under the package's name, has whatever is wrong with none of them in particular.
    """
    with Checker(package=folder) as checker:
        reports = [checker.check(name, sample=sample) for name in checker.names]
        return [*reports, *checker.other_reports()]


def assert_sound(
    variant: str | os.PathLike[str] | type[Variant],
    *,
    settings: Mapping[str, Any] | None = None,
    plugins: Iterable[Plugin] = (),
    strict: bool = False,
) -> None:
    """Raise `AssertionError`, with every finding, if the check finds a fault.

    A warning is issued as a `FreeCellWarning`, or fails too if `strict`.
    """
    __tracebackhide__ = True  # pytest then points at the author's test
    report = check_variant(variant, settings=settings, plugins=plugins, sample=False)
    if not report.ok or (strict and report.findings):
        raise AssertionError(str(report))
    for finding in report.findings:
        warnings.warn(str(finding), FreeCellWarning, stacklevel=2)
