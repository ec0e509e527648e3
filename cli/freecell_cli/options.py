"""The options that commands share: the rules, the position, and `--json`."""

import functools
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Annotated, Literal

import typer

import freecell
from freecell import ConfigError, Position, Registry, Rules
from freecell.engine.deals import parse_deal
from freecell.english import clip, listing, squash
from freecell.plugins.settings.config_file import Config, read_config
from freecell.plugins.settings.given import Given
from freecell.registry import rules_from
from freecell_cli import output


class UsageError(freecell.FreeCellError):
    """Options that do not go together."""


def _variant_names(incomplete: str) -> list[str]:
    from freecell.plugins.discovery import installed_entries

    return [entry.name for entry in installed_entries() if entry.name.startswith(incomplete)]


VariantOption = Annotated[
    list[str] | None,
    typer.Option(
        "--variant",
        "-v",
        metavar="NAME",
        help="The variant, freecell unless named. bakers+relaxed stacks two.",
        autocompletion=_variant_names,
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="One setting, such as cells=3; repeatable. Wins over the config.",
    ),
]
ConfigOption = Annotated[
    list[str] | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="A TOML or JSON file with the variant and its settings.",
    ),
]
PluginOption = Annotated[
    list[str] | None,
    typer.Option(
        "--plugin",
        metavar="FILE.py",
        help="Load a loose plugin file; repeatable.",
    ),
]
DealArgument = Annotated[
    str | None,
    typer.Argument(metavar="DEAL", help="A Microsoft deal number, 1 to 8,589,934,591."),
]
BoardOption = Annotated[
    str | None,
    typer.Option("--board", metavar="FILE", help="Start from this board; - is standard input."),
]
OrientationOption = Annotated[
    Literal["columns", "rows"] | None,
    typer.Option("--orientation", help="What each line of the board is, if it could be either."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@dataclass(frozen=True)
class RuleOptions:
    """The four options that choose the rules."""

    variants: VariantOption = None
    settings: SetOption = None
    configs: ConfigOption = None
    plugins: PluginOption = None

    @functools.cached_property
    def registry(self) -> Registry:
        return open_registry(self.plugins)

    @functools.cached_property
    def config(self) -> Config:
        source = only_one("--config", self.configs)
        if source is None:
            return Config()
        await_input(source, "config")
        return read_config(source)

    @property
    def words(self) -> list[str]:
        """These options as they were typed, for a command that we print."""
        options = {
            "--variant": self.variants,
            "--set": self.settings,
            "--config": self.configs,
            "--plugin": self.plugins,
        }
        return [word for name, given in options.items() for v in given or () for word in (name, v)]

    def given(self) -> tuple[list[Given], list[str]]:
        """The `--set` options, and a fault for each that is not KEY=VALUE."""
        parts = [text.partition("=") for text in self.settings or ()]
        return (
            [Given(k.strip(), v.strip(), "--set", replaceable=True) for k, eq, v in parts if eq],
            [f"--set {clip(k)}: write KEY=VALUE, as in cells=3" for k, eq, _ in parts if not eq],
        )

    def load(self) -> Rules:
        """The one set of rules that the options choose."""
        rules = self.load_one(only_one("--variant", self.variants), self.config)
        self.report_unused_plugins([rules])
        return rules

    def load_one(self, variant: str | None, config: Config, extra: Sequence[Given] = ()) -> Rules:
        """Rules from these `--set` and `--plugin` options, for commands that load several."""
        given, faults = self.given()
        config = Config(config.variant, config.settings, (*config.faults, *faults))
        if variant is None and config.variant is None:
            self.registry.catalog.check_files()
        with redirect_stdout(sys.stderr):  # a plugin's print() must not spoil the result
            return rules_from(self.registry.catalog, variant, config, [*given, *extra])

    def report_unused_plugins(self, loaded: Sequence[Rules]) -> None:
        """No option is ignored in silence, so say which `--plugin` files came to nothing."""
        catalog = self.registry.catalog
        for error in catalog.broken.values():
            output.warn(str(error))
        classes = {layer for rules in loaded for layer in rules.plugins}
        names = {squash(layer) for rules in loaded for layer in rules.layers}
        used = {  # loading has already told of a clash over a name in use
            entry.source
            for entry in catalog.given
            if entry.imported() in classes or (catalog.clash(entry) and squash(entry.name) in names)
        }
        for entry in catalog.given:
            if entry.source not in used:
                unused = f"{entry.source} is not in use; choose it with --variant {entry.name}"
                output.warn(str(catalog.clash(entry) or unused))


@dataclass(frozen=True)
class StartOptions:
    """The options that choose the opening position."""

    deal: DealArgument = None
    board: BoardOption = None
    orientation: OrientationOption = None

    def __post_init__(self) -> None:
        if self.deal is not None and self.board is not None:
            raise UsageError("give a deal number or --board, not both")
        if self.orientation is not None and self.board is None:
            raise UsageError("--orientation says how to read a board; give it with --board FILE")

    @property
    def number(self) -> int | None:
        return None if self.deal is None else parse_deal(self.deal)

    @property
    def label(self) -> str:
        """The position in a heading: "deal 617" or "board game.txt"."""
        if self.board == "-":
            return "board from standard input"
        return f"deal {self.number}" if self.board is None else f"board {self.board}"

    @property
    def words(self) -> list[str]:
        """These options as they were typed, for a command that we print."""
        if self.board is None:
            return [] if self.number is None else [str(self.number)]
        orientation = ["--orientation", self.orientation] if self.orientation else []
        return ["--board", self.board, *orientation]

    def position(self, rules: Rules) -> Position:
        if self.board is not None:
            await_input(self.board, "board")
            with redirect_stdout(sys.stderr):
                return freecell.read_board(self.board, rules, orientation=self.orientation)
        if self.number is None:
            raise UsageError("give a deal number, such as 617, or --board FILE")
        with redirect_stdout(sys.stderr):
            return rules.deal(self.number)


def open_registry(plugins: Sequence[str] | None) -> Registry:
    with redirect_stdout(sys.stderr):
        return Registry(plugins or ())


def await_input(source: str, what: str) -> None:
    """Say what the command is waiting for, if someone is about to type it."""
    if source == "-" and output.is_terminal(sys.stdin):
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        output.note(f"Type or paste the {what}, then press {end} on an empty line.")


def only_one(option: str, values: Sequence[str] | None) -> str | None:
    distinct = list(dict.fromkeys(values or ()))
    if len(distinct) > 1:
        stack = f"; to stack them, write {'+'.join(distinct)}" if option == "--variant" else ""
        raise ConfigError(f"{option} is given as {listing(distinct, 'and')}, but takes one{stack}")
    return distinct[0] if distinct else None
