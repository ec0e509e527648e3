"""Rules that come out differently each time that their plugin is imported."""

import inspect
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.variant import Variant
from freecell.rules import Rules

#: Starting a process is slow, so it is done only for a plugin whose source uses chance or a clock.
_CHANCE = re.compile(r"\b(?:random|secrets|uuid|time|datetime)(?:\.\w| import| as)|hash\(|urandom")
_PRINT_FINGERPRINT = """
import pickle, sys
sys.path = pickle.load(sys.stdin.buffer)
from freecell import Registry
print("", Registry.restore(*pickle.load(sys.stdin.buffer)).fingerprint)
"""
_MOST_SECONDS = 60


def unrepeatable_rules(rules: Rules, plugins: Sequence[type[Variant]]) -> list[Finding]:
    """A fault if another process, which imports the plugins anew, gets other rules or deals."""
    suspects = [plugin for plugin in plugins if _may_use_chance(plugin)]
    if not suspects or _fingerprint_elsewhere(rules) in (None, rules.fingerprint):
        return []
    problem = "its rules or deals differ from one run to the next, so no saved game could go on"
    fix = "draw nothing by chance at import, and seed from `str(deck)`, not `hash()` or the time"
    return [in_class(suspects[-1], problem, fix)]


def _may_use_chance(plugin: type[Variant]) -> bool:
    with suppress(OSError, TypeError, KeyError):  # a class made at a prompt has no source
        return bool(_CHANCE.search(inspect.getsource(sys.modules[plugin.__module__])))
    return False


def _fingerprint_elsewhere(rules: Rules) -> str | None:
    """None if the rules cannot be loaded there, as those of a class inside a function cannot."""
    plugins = list(dict.fromkeys(map(_class_or_loose_file, rules.plugins)))
    try:
        result = subprocess.run(
            [sys.executable, "-c", _PRINT_FINGERPRINT],
            input=pickle.dumps(sys.path) + pickle.dumps((rules.stack, rules.settings, plugins)),
            env={**os.environ, "PYTHONHASHSEED": "random"},
            capture_output=True,
            check=True,
            timeout=_MOST_SECONDS,
        )
    except (pickle.PicklingError, AttributeError, OSError, subprocess.SubprocessError):
        return None
    return result.stdout.split()[-1].decode(errors="replace")  # the plugin may print before it


def _class_or_loose_file(plugin: type[Variant]) -> type[Variant] | str:
    """What another process can import a plugin by. No import statement finds a loose file."""
    module = inspect.getmodule(plugin)
    is_loose = module and module.__spec__ is None and module.__name__ != "__main__"
    return inspect.getfile(plugin) if is_loose else plugin
