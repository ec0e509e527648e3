"""Finding the command, and turning errors into messages and exit statuses."""

import os
import sys
import warnings
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from freecell import FreeCellError, FreeCellWarning
from freecell_cli import output
from freecell_cli.arguments import awaits_command, reorder
from freecell_cli.declare import examples

COMMANDS = (
    "play",
    "deal",
    "solve",
    "rate",
    "find",
    "review",
    "survey",
    "verify",
    "variants",
    "rules",
    "config",
    "plugin",
    "stats",
)


class _Commands(TyperGroup):
    """Imports a command only when it runs: Textual alone would double the start-up time."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            self.commands = dict.fromkeys(COMMANDS, self)  # typer suggests from these names
            return None
        module = import_module(f"freecell_cli.commands.{cmd_name}")
        command = typer.main.get_command(module.app)
        command.name = cmd_name
        return command

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        output.flags.ascii, output.flags.debug = "--ascii" in args, "--debug" in args
        args = [arg for arg in args if arg not in ("--ascii", "--debug")]
        if ctx.resilient_parsing and awaits_command(args):  # the shell is asking for completions
            return super().parse_args(ctx, [])
        return super().parse_args(ctx, reorder(args, COMMANDS))

    def invoke(self, ctx: Any) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("always", FreeCellWarning)
                warnings.showwarning = _WarningPrinter()
                return super().invoke(ctx)
        except FreeCellError as error:
            if output.flags.debug:
                raise
            for fault in error.faults:
                output.error(fault)
            raise typer.Exit(2) from error


class _WarningPrinter:
    """Prints each warning once, as a plain line."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def __call__(self, message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in self._seen:
            self._seen.add(str(message))
            output.warn(str(message))


app = typer.Typer(
    cls=_Commands,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        output.say(f"freecell {version('freecell')}")
        raise typer.Exit


@app.callback(
    epilog=examples("", "617 --variant bakers", "solve 617", "survey 1-1000 --sweep cells=1,2,3")
)
def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
    # These two are here for the help. `parse_args` takes them, wherever they stand.
    ascii: Annotated[bool, typer.Option("--ascii", help="Write suits as letters.")] = False,
    debug: Annotated[bool, typer.Option("--debug", help="Show errors' tracebacks.")] = False,
) -> None:
    """Play, solve and measure FreeCell and its variants. With no command, play.

    --variant, --set, --config and --plugin choose the rules, before or after a command's name.
    """


def run() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed before we started, as by `>&-`
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    try:
        app(prog_name="freecell")
    except Exception as error:
        if output.flags.debug:
            import traceback

            output.note(traceback.format_exc().rstrip())
        elif isinstance(error, OSError):
            output.error(str(error))
        else:
            output.error(f"unexpected {type(error).__name__}: {error} (--debug shows where)")
        sys.exit(2)
