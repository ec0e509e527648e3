"""The faults that show in a variant's class, before any hook is asked."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from freecell.config.table import TABLE
from freecell.errors import Finding, PluginError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class, plugin_name
from freecell.plugins.diagnostics.methods import MethodFault, members, method_faults
from freecell.plugins.diagnostics.misspellings import resembles
from freecell.plugins.hookspecs import HOOKS
from freecell.plugins.variant import Variant, YieldsTo
from freecell.wording import clip, listing, squash


@lru_cache(maxsize=256)  # a listing meets each base again and again
def inspect_variant(variant: type[Variant]) -> tuple[Sequence[Finding], Sequence[MethodFault]]:
    """The class's findings, and its methods that must not be asked."""
    try:
        faults = list(method_faults(variant))
        findings = [*_declaration_faults(variant), *_misspelt_keys(variant)]
    except PLUGIN_FAILURES as error:  # an attribute may be a proxy that runs code when touched
        problem = f"looking at its attributes ended in {explain(error)}"
        fix = "move that one out of the class"
        raise PluginError(in_class(variant, problem, fix, error=error)) from error
    return findings + [fault.finding for fault in faults], faults


def _declaration_faults(variant: type[Variant]) -> Iterator[Finding]:
    name: object = variant.name
    if name and name != plugin_name(variant):
        problem = f"`name` is {clip(repr(name))}"
        yield in_class(variant, problem, 'write it as in `name = "courtly"`', attribute="name")
    elif squash(variant.name or "") == TABLE:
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
        for mark in variant.model_fields[field].metadata:
            if isinstance(mark, YieldsTo) and mark.hook not in HOOKS:
                problem = f"`{field}` yields to `{mark.hook}`, which is no hook"
                yield in_class(variant, problem, f"name {listing(HOOKS)}", attribute=field)


def _misspelt_keys(variant: type[Variant]) -> Iterator[Finding]:
    """With an annotation, `extend` or `default` is a valid attribute that does nothing."""
    values = members(variant)
    for name, field in variant.model_fields.items():
        values[name] = field.default
    for key, kind in (("extends", str), ("defaults", Mapping)):
        if getattr(variant, key):
            continue
        for name, value in values.items():
            if name != key and isinstance(value, kind) and value and resembles(name, key):
                problem, fix = f"`{name}` does nothing", f"write `{key} = ...`, with no annotation"
                yield in_class(variant, problem, fix, attribute=name)
