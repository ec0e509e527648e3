"""The faults that show in a variant's class, before any hook is asked."""

from collections.abc import Iterator, Mapping

from freecell.english import clip, squash
from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.diagnostics.methods import members, method_faults, resembles
from freecell.plugins.variant import Variant

#: The layer name under which the engine's own settings can always be reached.
TABLE = "table"


def inspect_variant(variant: type[Variant], named: bool = True) -> list[Finding]:
    return [
        *_declaration_faults(variant, named),
        *_misspelt_keys(variant),
        *(fault.finding for fault in method_faults(variant)),
    ]


def _declaration_faults(variant: type[Variant], named: bool) -> Iterator[Finding]:
    name: object = variant.name if named else variant.name or variant.__name__
    if not isinstance(name, str) or not name.strip():
        problem = f"`name` is {clip(repr(name))}" if name else "the variant has no name"
        yield in_class(variant, problem, 'write it as in `name = "courtly"`', attribute="name")
    elif squash(name) == TABLE:
        problem = f"the name '{TABLE}' stands for the engine's own settings"
        yield in_class(variant, problem, "choose another name", attribute="name")
    if not isinstance(variant.title, str | None):
        problem = f"`title` is {clip(repr(variant.title))}"
        fix = 'write it as in `title = "Courtly FreeCell"`'
        yield in_class(variant, problem, fix, attribute="title")
    for field in variant.model_fields:
        if squash(field) == "variant":
            problem = f"no setting may be called `{field}`, which names the variant in a config"
            yield in_class(variant, problem, "rename the setting", attribute=field)


def _misspelt_keys(variant: type[Variant]) -> Iterator[Finding]:
    """With an annotation, `extend` or `default` is a valid attribute that does nothing."""
    values = members(variant) | {name: info.default for name, info in variant.model_fields.items()}
    for key, kind in (("extends", str), ("defaults", Mapping)):
        if getattr(variant, key):
            continue
        for name, value in values.items():
            if name != key and isinstance(value, kind) and value and resembles(name, key):
                problem, fix = f"`{name}` does nothing", f"write `{key} = ...`, with no annotation"
                yield in_class(variant, problem, fix, attribute=name)
