"""Turning `a+b` and `extends` into a list of layers, bases first."""

import warnings
from collections.abc import Callable

from freecell.english import clip
from freecell.errors import ConfigError, FreeCellWarning, PluginError
from freecell.plugins.diagnostics.findings import in_class, plugin_name
from freecell.plugins.diagnostics.inspection import inspect_variant
from freecell.plugins.variant import Variant, is_variant

Classes = list[type[Variant]]


class Layers:
    """The classes of a stack, before any setting is applied."""

    def __init__(
        self,
        named: Classes,
        find: Callable[[str], Classes],
        recover: Callable[[PluginError], Classes] | None = None,
    ) -> None:
        """`find` gives the variants that an `extends` names, or raises `ConfigError`.

        A bad `extends` raises `PluginError`, unless `recover` takes that and gives other bases.
        """
        self._find = find
        self._recover = recover
        #: Every layer from the bottom up, with the layers that it extends, directly or not.
        self.bases: dict[type[Variant], Classes] = {}
        #: The variants that were asked for, less any that added nothing.
        self.named, _ = self._stack(named, [])

    @property
    def name(self) -> str:
        return "+".join(variant.name for variant in self.named)

    def _stack(self, variants: Classes, path: Classes) -> tuple[Classes, Classes]:
        """Those of `variants` that add a layer, and all the layers that they come to."""
        named: Classes = []
        layers: Classes = []
        for variant in variants:
            if variant in layers:
                spec, name = "+".join(map(plugin_name, variants)), plugin_name(variant)
                message = f"in {spec}, {name} is already a layer, and keeps its first place"
                warnings.warn(message, FreeCellWarning, stacklevel=1)
                continue
            if variant not in self.bases:
                self.bases[variant] = self._bases_of(variant, path)
            named.append(variant)
            layers += [layer for layer in (*self.bases[variant], variant) if layer not in layers]
        return named, layers

    def _bases_of(self, variant: type[Variant], path: Classes) -> Classes:
        path = [*path, variant]
        try:
            below = self._extended_by(variant, path)
        except PluginError as error:
            if self._recover is None:
                raise
            below = [each for each in self._recover(error) if each not in path]
        return self._stack(below, path)[1]

    def _extended_by(self, variant: type[Variant], path: Classes) -> Classes:
        def fault(problem: str, fix: str) -> PluginError:
            return PluginError(in_class(variant, f"`extends` {problem}", fix, attribute="extends"))

        if not variant.extends:
            return []
        below: Classes = []
        for part in variant.extends if isinstance(variant.extends, tuple) else [variant.extends]:
            if is_variant(part):
                if findings := inspect_variant(part, named=False):
                    raise PluginError(*findings)
                below.append(part)
                continue
            if not isinstance(part, str):
                fix = 'write it as in `extends = "freecell"`, or give a class or a tuple of both'
                raise fault(f"is {clip(repr(variant.extends))}", fix)
            try:
                below += self._find(part)
            except ConfigError as error:
                fix = "correct the name, or install that variant"
                raise fault(f"is unknown: {'; '.join(error.faults)}", fix) from error
        for base in below:
            if base in path:
                circle = " extends ".join(each.name for each in (*path[path.index(base) :], base))
                raise fault(f"is circular: {circle}", "extend a variant outside the circle")
        return below
