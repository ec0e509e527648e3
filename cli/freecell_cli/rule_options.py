"""The options that choose the rules: `--variant`, `--set`, `--config` and `--plugin`."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from freecell import Config, Registry, Rules
from freecell_cli import output
from freecell_cli.options import await_input, only_one


def _variant_names(incomplete: str) -> list[str]:
    """For the shell's completion, which may be at the last name of a stack."""
    before, plus, start = incomplete.rpartition("+")
    return [before + plus + name for name in Registry().names() if name.startswith(start)]


VariantOption = Annotated[
    list[str] | None,
    typer.Option(
        "--variant",
        "-v",
        metavar="NAME",
        help="A variant, or a config's path; freecell unless named. bakers+relaxed stacks two.",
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
        """What `--config` says; nothing, if it is not given."""
        source = only_one("--config", self.configs)
        if source is None:
            return Config()
        await_input(source, "config")
        return Config.read(source)

    @property
    def assignments(self) -> Config:
        """What `--set` says."""
        return Config.from_assignments(self.settings or (), "--set")

    @property
    def words(self) -> list[str]:
        """These options as they were typed, for a command that we print."""
        options = {
            "--variant": self.variants,
            "--set": self.settings,
            "--config": self.configs,
            "--plugin": self.plugins,
        }
        words = []
        for option, values in options.items():
            for value in values or ():
                words += [option, value]
        return words

    def typed_settings(self) -> dict[str, Any]:
        """The settings of `--config` and then of `--set`, as they were written."""
        return self.config.settings | self.assignments.settings

    def load(self) -> Rules:
        """The one set of rules that the options choose."""
        rules = self.load_one(only_one("--variant", self.variants))
        self.report_unused_plugins([rules])
        return rules

    def load_one(self, variant: str | None, swept: Mapping[str, str] | None = None) -> Rules:
        """A variant under the other options, and then any settings of `--sweep`."""
        return self.load_config(variant, self.config, Config.from_settings(swept, "--sweep"))

    def load_config(self, variant: str | None, config: Config, *above: Config) -> Rules:
        """Rules from some config in place of `--config`. `above` win over `--set`."""
        if variant is None and config.variant is None:
            self.registry.check_plugins()  # the player surely did not mean to play FreeCell
        return self.registry.load(variant, config=[config, self.assignments, *above])

    def report_unused_plugins(self, loaded: Sequence[Rules]) -> None:
        """No option is ignored in silence, so say which `--plugin` files came to nothing."""
        for message in self.registry.unused_plugins(loaded):
            output.warn(message)


def open_registry(plugins: Sequence[str] | None) -> Registry:
    """The variants, with those of any `--plugin` files."""
    return Registry(plugins or ())
