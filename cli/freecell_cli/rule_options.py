"""The options that choose the rules: `--variant`, `--set`, `--config` and `--plugin`."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import typer

from freecell import Registry, Rules
from freecell.english import clip, squash
from freecell.plugins.settings.config_file import Config, read_config
from freecell.plugins.settings.given import Given
from freecell.registry import rules_from
from freecell_cli import output
from freecell_cli.options import await_input, only_one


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


def open_registry(plugins: Sequence[str] | None) -> Registry:
    return Registry(plugins or ())
