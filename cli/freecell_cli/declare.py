"""Declaring a command to typer: its app, its examples and its groups of options."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import typer

from freecell.wording import listing
from freecell_cli.options import UsageError
from freecell_cli.rule_options import RuleOptions
from freecell_cli.start_options import StartOptions

#: The parameters that take - for standard input, and what users call them.
_FILE_OPTIONS = {"board": "--board", "moves": "--moves", "configs": "--config", "files": "FILE"}


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take `RuleOptions` or `StartOptions` whole, while typer sees their fields."""
    parameters: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        if parameter.annotation in (RuleOptions, StartOptions):
            groups[name] = parameter.annotation
            parameters += inspect.signature(parameter.annotation).parameters.values()
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def run(**values: Any) -> None:
        _check_standard_input(values)
        for name, group in groups.items():
            fields = inspect.signature(group).parameters
            values[name] = group(**{field: values.pop(field) for field in fields})
        command(**values)

    flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run


def command_app(**settings: Any) -> typer.Typer:
    """A command's app. Its help is plain text: Rich would drop whatever is in square brackets."""
    return typer.Typer(add_completion=False, rich_markup_mode=None, **settings)


def examples(*lines: str) -> str:
    """The end of a command's help."""
    # \b keeps typer from rewrapping the paragraph.
    return "\b\nExamples:\n" + "\n".join(f"  freecell {line}".rstrip() for line in lines)


def _check_standard_input(values: dict[str, Any]) -> None:
    """Refuse a command line on which two options both want to read standard input."""
    readers = []
    for name, option in _FILE_OPTIONS.items():
        value = values.get(name)
        files = value if isinstance(value, list) else [value]
        if "-" in files:
            readers.append(option)
    if len(readers) > 1:
        raise UsageError(
            f"{listing(readers, 'and')} cannot share standard input; name a file for one of them"
        )
