"""Which setting of which layer a key means."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from pydantic import BaseModel

from freecell.config.given import Given
from freecell.config.table import TABLE, TableSettings
from freecell.config.values import plain_spelling
from freecell.text.json_text import MAX_NESTING
from freecell.wording import clip, did_you_mean, listing, squash


class Slot(NamedTuple):
    """A setting's address: the model that declares it, and its name there."""

    model: type[BaseModel]
    field: str


class Keys:
    """The keys of a stack's settings: `layer.key` for each, and `key` for the topmost with it."""

    def __init__(self, layers: Mapping[type[BaseModel], str]) -> None:
        """`layers` has each layer's name, from the bottom up. The table lies below them all."""
        self.layers: dict[type[BaseModel], str] = {TableSettings: TABLE, **layers}
        self.slots: dict[str, Slot] = {}
        self._loosely_spelt: dict[tuple[str, ...], Slot] = {}
        for model, layer in self.layers.items():
            for field in model.model_fields:
                for key in (field, f"{layer}.{field}"):
                    self.slots[key] = Slot(model, field)
                    self._loosely_spelt[_loose(key)] = Slot(model, field)

    def find(self, key: str) -> Slot | None:
        """The setting that a key means, whatever its letter case, hyphens or spaces."""
        return self.slots.get(key) or self._loosely_spelt.get(_loose(key))

    def is_bare(self, slot: Slot) -> bool:
        """Whether a setting's name alone reaches it, and not a higher layer's."""
        return self.slots[slot.field] == slot

    def stored_key(self, slot: Slot) -> str:
        """The key under which `Rules.settings` has a setting."""
        if slot.model is TableSettings and self.is_bare(slot):
            return slot.field
        return f"{self.layers[slot.model]}.{slot.field}"

    def flatten(self, setting: Given, depth: int = 0) -> Iterator[Given]:
        """The settings in a section such as TOML's `[bakers]`; any other setting as it is."""
        if not isinstance(setting.value, Mapping) or depth > MAX_NESTING:
            yield setting
            return
        inner = [
            setting._replace(key=f"{setting.key}.{key}", value=value)
            for key, value in setting.value.items()
        ]
        if self.find(setting.key):
            # A setting may hold a table of values, and may also have the name of a layer.
            is_section = bool(inner) and all(self.find(each.key) for each in inner)
        else:
            is_section = bool(inner) or self._is_layer(setting.key)
        if not is_section:
            yield setting
            return
        for each in inner:
            yield from self.flatten(each, depth + 1)

    def why_unknown(self, key: str, variant_with: Callable[[str], str | None]) -> str:
        """Why a key reaches no setting. `variant_with` names some variant that has a setting."""
        bare_keys = [each for each in self.slots if "." not in each]
        layer, dot, field = key.rpartition(".")
        names = self.layers.values()
        if field in bare_keys:
            hint = did_you_mean(field, bare_keys)
        elif (owner := variant_with(field)) and owner not in names:
            hint = f" (it belongs to the variant {owner})"
        else:
            hint = did_you_mean(key, self.slots if dot else bare_keys)
        if dot and not self._is_layer(layer):
            return (
                f"no layer is called '{clip(layer)}'{hint}; the layers are {listing(names, 'and')}"
            )
        return f"no such setting{hint}; the settings are {listing(bare_keys, 'and')}"

    def _is_layer(self, name: str) -> bool:
        return any(squash(name) == squash(layer) for layer in self.layers.values())


def _loose(key: str) -> tuple[str, ...]:
    return tuple(plain_spelling(part) for part in key.rsplit(".", 1))
