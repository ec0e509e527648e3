"""Turning `a+b` and `extends` into a list of layers, bases first."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count

from freecell.english import clip, squash
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins.diagnostics.findings import in_class, plugin_name
from freecell.plugins.diagnostics.inspection import inspect_variant
from freecell.plugins.diagnostics.methods import MethodFault
from freecell.plugins.settings.keys import Keys
from freecell.plugins.settings.table import TABLE
from freecell.plugins.variant import Variant, is_variant

#: What is played when no variant is named, and what stands in for a base that is missing.
DEFAULT_VARIANT = "freecell"
MAX_LAYERS = 100
TOO_MANY_LAYERS = f"too many layers; the limit is {MAX_LAYERS}"

Classes = list[type[Variant]]
#: Gives the variants that `a+b` means to the variant that extends them, and notes any findings.
Finder = Callable[[str, type[Variant] | None, list[Finding]], Classes]


class Layers:
    """The classes of a stack, each inspected, before any setting is applied."""

    def __init__(self, spec: str, find: Finder) -> None:
        """Raises `ConfigError` or `PluginError` only where that leaves nothing to go on with."""
        self._find = find
        self.findings: list[Finding] = []
        #: The methods that are faulty, and so are not asked.
        self.broken: list[MethodFault] = []
        #: False if a bad `extends` was replaced by the default variant.
        self.whole = True
        #: Every layer from the bottom up, with the layers that it extends, directly or not.
        self.bases: dict[type[Variant], Classes] = {}
        #: The variants that were asked for, less any that added nothing.
        self.named, _ = self._expand(find(spec, None, self.findings), [])

    @property
    def name(self) -> str:
        return "+".join(map(plugin_name, self.named))

    @cached_property
    def names(self) -> dict[type[Variant], str]:
        """What each layer is called in keys. Of namesakes, one that was asked for comes first."""
        names, taken = {}, {TABLE}
        for layer in dict.fromkeys([*self.named, *reversed(self.bases)]):
            name = plugin_name(layer)
            choices = (f"{name}-{n}" if n > 1 else name for n in count(1))
            names[layer] = next(each for each in choices if (squash(each) or each) not in taken)
            taken.add(squash(names[layer]) or names[layer])
        return {layer: names[layer] for layer in self.bases}

    @cached_property
    def keys(self) -> Keys:
        return Keys(dict(self.names.items()))

    def keys_below(self, variant: type[Variant]) -> Keys:
        return Keys({layer: self.names[layer] for layer in self.bases[variant]})

    def _expand(self, variants: Classes, path: Classes) -> tuple[Classes, Classes]:
        """Those of `variants` that add a layer, and all the layers that they come to."""
        named: Classes = []
        layers: Classes = []
        for variant in variants:
            if variant in layers:
                self._note_repeat(variant, variants, path)
                continue
            if variant not in self.bases:
                self.bases[variant] = self._bases_of(variant, [*path, variant])
            named.append(variant)
            layers += [layer for layer in (*self.bases[variant], variant) if layer not in layers]
        return named, layers

    def _note_repeat(self, variant: type[Variant], variants: Classes, path: Classes) -> None:
        spec, name = clip("+".join(map(plugin_name, variants))), plugin_name(variant)
        problem = f"in {spec}, {name} is already a layer, and keeps its first place"
        fix = "name each variant once"
        finding = Finding(name, problem, fix, warning=True)
        if path:
            finding = in_class(path[-1], problem, fix, attribute="extends", warning=True)
        self.findings += [finding] * (finding not in self.findings)

    def _bases_of(self, variant: type[Variant], path: Classes) -> Classes:
        if len(self.bases) + len(path) > MAX_LAYERS:
            raise ConfigError(TOO_MANY_LAYERS)
        findings, broken = inspect_variant(variant)
        self.findings += findings
        self.broken += broken
        try:
            below = list(self._extended_by(variant, path))
        except PluginError as error:
            self.findings += error.findings
            self.whole = False
            below = self._find(DEFAULT_VARIANT, None, [])
        return self._expand(below, path)[1]

    def _extended_by(self, variant: type[Variant], path: Classes) -> Iterator[type[Variant]]:
        def fault(problem: str, fix: str) -> PluginError:
            return PluginError(in_class(variant, f"`extends` {problem}", fix, attribute="extends"))

        extends: object = variant.extends or ()
        for part in extends if isinstance(extends, tuple) else [extends]:
            if not (isinstance(part, str) or is_variant(part)):
                fix = 'write it as text, as in `extends = "freecell"`, as a class, or as a tuple'
                raise fault(f"is {clip(repr(extends))}", fix)
            try:
                below = (
                    self._find(part, variant, self.findings) if isinstance(part, str) else [part]
                )
            except ConfigError as error:
                fix = "correct the name, or install that variant"
                raise fault(f"is unknown: {'; '.join(error.faults)}", fix) from error
            for base in below:
                if base in path:
                    circle = " extends ".join(map(plugin_name, (*path[path.index(base) :], base)))
                    raise fault(f"is circular: {circle}", "extend a variant outside the circle")
                yield base
