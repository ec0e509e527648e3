"""Overhearing what a plugin prints, and the warnings that loading it sets off."""

import io
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.printing import divert_printing
from freecell.plugins.variant import Variant

Place = tuple[str, int]


class Noise(io.TextIOWrapper):
    """Stands in for standard output. It keeps no text, only where each write came from."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        #: The calls that led to a write, innermost first, for each line that wrote.
        self._calls: dict[Place, list[Place]] = {}
        self._warnings: list[warnings.WarningMessage] = []

    def write(self, text: str) -> int:
        caller = sys._getframe(1)
        place = (caller.f_code.co_filename, caller.f_lineno)
        if text and place not in self._calls:
            frames = traceback.walk_stack(caller)
            self._calls[place] = [(frame.f_code.co_filename, line) for frame, line in frames]
        return len(text)

    @contextmanager
    def listening(self) -> Iterator[None]:
        with divert_printing(self), warnings.catch_warnings(record=True) as heard:
            try:
                yield
            finally:
                self._warnings += heard

    def findings(self, layers: Sequence[type[Variant]]) -> Iterator[Finding]:
        """A warning for each thing heard from these layers."""
        owners = {in_class(layer, "", "").file: layer.name for layer in layers}
        for calls in self._calls.values():
            if place := next((place for place in calls if place[0] in owners), None):
                problem = "it prints to standard output, where a script expects only results"
                yield Finding(owners[place[0]], problem, "remove the print", *place, warning=True)
        for each in self._warnings:
            problem = " ".join(str(each.message).split()).rstrip(".")
            if each.filename in owners:
                problem = f"it sets off a {each.category.__name__}: {problem}"
                name, fix = owners[each.filename], "do as the warning says"
                yield Finding(name, problem, fix, each.filename, each.lineno, warning=True)
        self._warnings.clear()
