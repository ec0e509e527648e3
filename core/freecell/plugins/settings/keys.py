"""Which setting a key means."""

from collections.abc import Mapping

from pydantic import BaseModel

from freecell.english import squash
from freecell.plugins.settings.table import SIZES, TABLE, TableSettings

#: A setting's address: the model that declares it, and the field.
Slot = tuple[type[BaseModel], str]


class Keys:
    """Every key that reaches a setting: `layer.key`, and bare for the topmost that has it."""

    def __init__(self, layers: Mapping[type[BaseModel], str]) -> None:
        """`layers` has each one's name, from the bottom up."""
        self.layers: dict[type[BaseModel], str] = {TableSettings: TABLE, **layers}
        self.slots: dict[str, Slot] = {}
        # A plugin's `baseRank` has always been reached as `base_rank`, too.
        taken = {squash(field) for layer in layers for field in layer.model_fields}
        for model, name in self.layers.items():
            for field in model.model_fields:
                if model is not TableSettings or field in SIZES or squash(field) not in taken:
                    self.slots[field] = (model, field)
                self.slots[f"{name}.{field}"] = (model, field)

    def find(self, key: str) -> Slot | None:
        """The setting that a key means, whatever its letter case, hyphens or spaces."""
        if key in self.slots:
            return self.slots[key]
        wanted = _loose(key)
        return next((slot for each, slot in self.slots.items() if _loose(each) == wanted), None)

    def stored(self, slot: Slot) -> str:
        """The key under which `Rules.settings` has a setting."""
        model, field = slot
        bare = model is TableSettings and self.slots.get(field) == slot
        return field if bare else f"{self.layers[model]}.{field}"


def _loose(key: str) -> list[str]:
    return [squash(part) for part in key.rsplit(".", 1)]
