"""Settings as people write them, and the setting that each one means."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from freecell.english import clip, did_you_mean, listing, squash
from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.settings.allowed import show
from freecell.plugins.settings.keys import Keys
from freecell.plugins.settings.table import TableSettings
from freecell.plugins.variant import Variant


@dataclass(frozen=True)
class Given:
    """A setting as someone wrote it."""

    key: str
    value: Any
    #: The file or option, to name in a message; or the variant whose `defaults` hold it.
    origin: str | type[Variant] = ""
    line: int | None = None
    #: Whether a repeat from the same origin replaces it, as on a command line, or is a fault.
    replaceable: bool = False

    def __str__(self) -> str:
        return f"{clip(self.key)} = {show(self.value)}"

    def fault(self, reason: str) -> str | Finding:
        if not isinstance(self.origin, str):
            fix = "give the table or a layer below a default that it allows"
            problem = f"`defaults` has {self}: {reason}"
            return in_class(self.origin, problem, fix, attribute="defaults")
        where = f"{self.origin}, line {self.line}" if self.line else self.origin
        return f"{where}: {self}: {reason}" if where else f"{self}: {reason}"


def given_in_python(settings: Mapping[str, Any] | None, origin: str = "") -> list[Given]:
    return [Given(str(key), value, origin) for key, value in (settings or {}).items()]


def flatten(given: Iterable[Given], keys: Keys) -> Iterator[Given]:
    """TOML reads `bakers.wrap = true` as a table inside the key `bakers`."""
    names = {squash(name) for name in keys.layers.values()}
    for setting in given:
        if not isinstance(setting.value, Mapping):
            yield setting
            continue
        inner = [
            replace(setting, key=f"{setting.key}.{key}", value=value)
            for key, value in setting.value.items()
        ]
        slot, is_layer = keys.find(setting.key), squash(setting.key) in names
        if is_layer and (slot is None or slot[0] is TableSettings):
            yield from inner
        elif slot:  # a setting may hold a table, and share a layer's name
            nested = inner and all(keys.find(each.key) for each in inner)
            yield from inner if nested else [setting]
        elif inner and any(name.startswith(squash(setting.key)) for name in names):
            # A layer's name may hold dots, and so be several tables deep.
            yield from flatten(inner, keys) if setting.key.count(".") < 9 else inner
        else:
            yield from inner or [setting]


def why_unknown(setting: Given, keys: Keys, owner: Callable[[str], str | None]) -> str:
    key = setting.key
    if squash(key) == "variant":
        way = "choose it with --variant" if isinstance(setting.origin, str) else "use `extends`"
        return f"the variant is not a setting; {way}"
    if not isinstance(setting.origin, str) and key in setting.origin.model_fields:
        return "that is the variant's own setting, whose default stands where it is declared"
    bare = [each for each in keys.slots if "." not in each]
    layer, dot, field = key.rpartition(".")
    names = keys.layers.values()
    hint = did_you_mean(key, keys.slots if dot else bare)
    if field in bare:
        hint = did_you_mean(field, bare)
    elif (other := owner(field)) and other not in names:
        hint = f" (it belongs to the variant {other})"
    if dot and squash(layer) not in map(squash, names):
        return f"no layer is called '{clip(layer)}'{hint}; the layers are {listing(names, 'and')}"
    return f"no such setting{hint}; the settings are {listing(bare, 'and')}"
