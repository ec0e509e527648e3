"""Saying why a plugin's module could not be imported, and what would mend it."""

import linecache
import re
import sys

from pydantic import PydanticUserError

from freecell.config.table import TableSettings
from freecell.errors import Finding, PluginError
from freecell.plugins.diagnostics.findings import PLAIN_TYPES, explain, last_line_in, line_of
from freecell.plugins.diagnostics.misspellings import resembles
from freecell.plugins.variant import CLASS_KEYS
from freecell.wording import nearest


def import_error(name: str, error: BaseException, file: str) -> PluginError:
    """The error for a plugin whose import failed while `file` was running."""
    if isinstance(error, PluginError) and error.findings:
        return error
    line = last_line_in(error, file) or 1
    attribute = _unannotated(error)
    if attribute:
        linecache.checkcache(file)
        line += line_of(attribute, linecache.getlines(file)[line - 1 :])
        problem = f"`{attribute}` is neither a setting nor an attribute of a variant"
        return PluginError(Finding(name, problem, _fix_for_attribute(attribute), file, line))
    problem = f"importing it ended in {explain(error)}"
    if isinstance(error, ImportError) and not error.name and _is_relative(file, line):
        fix = "give `plugin check` the package's folder, and install it with `pip install -e`"
        return PluginError(
            Finding(name, f"{problem}; a loose file is in no package", fix, file, line)
        )
    return PluginError(Finding(name, problem, _fix_for(error), file, line))


def _is_relative(file: str, line: int) -> bool:
    return linecache.getline(file, line).lstrip().startswith("from .")


def _unannotated(error: BaseException) -> str | None:
    """The class attribute that pydantic refused for having no annotation."""
    if isinstance(error, PydanticUserError) and error.code == "model-field-missing-annotation":
        match = re.search(r"[`'](\w+)", error.message)
        return match[1] if match else None
    return None


def _fix_for_attribute(attribute: str) -> str:
    for key in CLASS_KEYS:
        if resembles(attribute, key):
            return f"rename it to `{key}`"
    if attribute == "description":
        return "write the description as the class's docstring"
    default = f'write `defaults = {{"{attribute}": ...}}`'
    if attribute in TableSettings.model_fields:
        return default
    return (
        f"for a setting, give it a type, as in `{attribute}: int = 3`; to change a setting of a "
        f"layer below, {default}; move a constant out of the class"
    )


def _fix_for(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return 'remove the call, or put it under `if __name__ == "__main__":`'
    if isinstance(error, ModuleNotFoundError):
        return f"correct the import, or install {error.name or 'it'} beside freecell"
    wanted = _missing_name(error)
    if wanted == "Field":
        return "write `from pydantic import Field`"
    match = nearest(wanted, sys.modules["freecell"].__all__) if wanted else None
    if match:
        return f"write `from freecell import {match}`, if that is what it means"
    if isinstance(error, PydanticUserError):
        return PLAIN_TYPES
    return "mend that line"


def _missing_name(error: BaseException) -> str | None:
    """The name that was not defined, or could not be imported from `freecell`."""
    if isinstance(error, NameError):
        return error.name
    if isinstance(error, ImportError) and error.name == "freecell":
        quoted = re.search(r"'(\w+)'", str(error))
        return quoted[1] if quoted else None
    return None
