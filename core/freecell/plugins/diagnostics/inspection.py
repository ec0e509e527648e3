"""The faults that show in a variant's class, before any hook is asked."""

from collections.abc import Iterator, Mapping

from freecell.english import clip, squash
from freecell.errors import Finding, PluginError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class, plugin_name
from freecell.plugins.diagnostics.methods import MethodFault, members, method_faults
from freecell.plugins.diagnostics.slips import resembles
from freecell.plugins.settings.table import TABLE
from freecell.plugins.variant import Variant


def inspect_variant(variant: type[Variant]) -> tuple[list[Finding], list[MethodFault]]:
    """The class's findings, and its methods that must not be asked."""
    try:
        faults = list(method_faults(variant))
        findings = [*_declaration_faults(variant), *_misspelt_keys(variant)]
    except PLUGIN_FAILURES as error:  # an attribute may be a proxy that runs code when touched
        problem = f"looking at its attributes ended in {explain(error)}"
        fix = "move that one out of the class"
        raise PluginError(in_class(variant, problem, fix, error=error)) from error
    findings += (fault.finding for fault in faults)
    return findings, [fault for fault in faults if not fault.finding.warning]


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
