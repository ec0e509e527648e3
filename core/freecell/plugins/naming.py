"""What a set of rules is called, whether plugins or configs make it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from freecell.config.files import Config
from freecell.plugins.layers import ConfigLayer, Layers, Part
from freecell.plugins.variant import summary_of, title_of


class Naming(NamedTuple):
    """Plain text only, so that it outlasts the configs that it came from."""

    name: str
    title: str
    description: str
    #: Whether a config gave the name or the title.
    from_config: bool
    #: What one config wrote of the whole game, if any did. A saved copy keeps these.
    config_title: str
    config_description: str
    #: The description of each plugin and config by its name, from the bottom up.
    layers: Mapping[str, str]


def naming_of(layers: Layers, configs: Sequence[Config] = (), variant: str | None = None) -> Naming:
    """The naming of some layers. Any title or description in the player's `configs` wins.

    `variant` is the name that was asked for. If it replaces a config's own `variant`, that
    config's title is about some other game, and is left out.
    """
    describing = [each for each in configs if variant is None or each.variant in (None, variant)]
    summaries = _summaries(layers)
    summaries |= {config.name: config.description for config in describing if config.description}
    [first, *others] = layers.parts
    if isinstance(first, ConfigLayer) and not others:
        describing.insert(0, first.config)
    config_title = config_description = ""
    for config in describing:
        config_title = config.title or config_title
        config_description = config.description or config_description
    return Naming(
        name=layers.name,
        title=config_title or " + ".join(map(_title, layers.parts)),
        description=config_description or _description(layers.parts[-1]),
        from_config=bool(layers.configs or config_title),
        config_title=config_title,
        config_description=config_description,
        layers=summaries,
    )


def _title(part: Part) -> str:
    if isinstance(part, ConfigLayer):
        return part.config.title or part.file.path.stem
    return title_of(part)


def _description(part: Part) -> str:
    return part.config.description if isinstance(part, ConfigLayer) else summary_of(part)


def _summaries(layers: Layers) -> dict[str, str]:
    summaries = {}
    for level, (variant, name) in enumerate(layers.names.items(), 1):
        summaries[name] = summary_of(variant)
        for layer in layers.configs:
            if layer.level == level:
                summaries[layer.file.name] = layer.config.description
    return summaries
