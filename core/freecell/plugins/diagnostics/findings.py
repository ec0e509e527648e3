"""Pointing at the place in a plugin's source where a fault lies."""

import inspect
import re
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import CodeType

from freecell.errors import ConfigError, Finding
from freecell.wording import clip

#: What a plugin's code may raise without ending the program: it may call `sys.exit`.
PLUGIN_FAILURES = (Exception, SystemExit)
PLAIN_TYPES = "give each setting a type that a config can hold, such as int, bool, Rank or a list"


class TableRefused(ConfigError):
    """A table that cannot be dealt, or whose foundations cannot work."""

    #: The same fault as the plugin's, for when the table is the plugin's own.
    finding: Finding

    @classmethod
    def of(cls, message: str, finding: Finding) -> "TableRefused":
        refusal = cls(message)
        refusal.finding = finding
        return refusal


def plugin_name(variant: type) -> str:
    """A variant's name, or its class's if it has no proper one."""
    name = getattr(variant, "name", None)
    return name if isinstance(name, str) and name.strip() else variant.__name__


def explain(error: BaseException) -> str:
    """An exception on one line."""
    if isinstance(error, SystemExit):
        return f"a call of sys.exit({clip(repr(error.code), 300)})"
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except PLUGIN_FAILURES:
        text = ""
    text = re.sub(r"\s*For further information visit \S+", "", text or "")  # pydantic's footer
    return f"{type(error).__name__}: {clip(' '.join(text.split()), 300)}".rstrip(":. ")


def line_of(attribute: str, lines: Sequence[str]) -> int:
    """How far into a class's lines it sets `attribute`; 0 if it does not."""
    setter = re.compile(rf"\s+(def\s+)?{re.escape(attribute)}\s*[:=(]")
    for number, line in enumerate(lines):
        if attribute and setter.match(line):
            return number
    return 0


def in_class(
    variant: type,
    problem: str,
    fix: str,
    *,
    attribute: str = "",
    error: BaseException | None = None,
    warning: bool = False,
) -> Finding:
    """A finding where `error` arose, or where the class sets `attribute`, or at its first line."""
    file = line = None
    try:
        file = inspect.getsourcefile(variant)
        lines, first = inspect.getsourcelines(variant)
        line = first + line_of(attribute, lines)
    except (OSError, TypeError, SyntaxError):  # made at a prompt or by a call, or since changed
        pass
    if error and file:
        line = last_line_in(error, file) or line
    return Finding(plugin_name(variant), problem, fix, file, line, warning)


def in_function(
    variant: type,
    function: Callable[..., object],
    problem: str,
    fix: str,
    *,
    error: BaseException | None = None,
    warning: bool = False,
) -> Finding:
    """A finding at a function's `def`, or at the line of its file where `error` arose."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return in_class(variant, problem, fix, warning=warning)
    line = last_line_in(error, code.co_filename) if error else None
    if line is None or line == code.co_firstlineno:
        line = _line_of_def(code)
    return Finding(plugin_name(variant), problem, fix, code.co_filename, line, warning)


def _line_of_def(code: CodeType) -> int:
    """The line of a function's `def`. Its code object starts at its first decorator."""
    with suppress(OSError, SyntaxError):
        for offset, text in enumerate(inspect.getsourcelines(code)[0]):
            if re.match(r"\s*(async )?def ", text):
                return code.co_firstlineno + offset
    return code.co_firstlineno


def last_line_in(error: BaseException, file: str) -> int | None:
    """The innermost line of `file` that an exception passed through."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return lines[-1] if lines else None
