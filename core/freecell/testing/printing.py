"""Recording where a plugin prints, and the Python warnings that it sets off."""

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

#: A file, and a line in it.
SourceLine = tuple[str, int]


class OutputRecorder(io.TextIOWrapper):
    """Stands in for standard output. It keeps no text, only where each write came from."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        #: For each line that wrote, the calls that led to it, innermost first.
        self._stacks: dict[SourceLine, list[SourceLine]] = {}
        self._warnings: list[warnings.WarningMessage] = []

    def write(self, text: str) -> int:
        caller = sys._getframe(1)
        writer = (caller.f_code.co_filename, caller.f_lineno)
        if text and writer not in self._stacks:
            frames = traceback.walk_stack(caller)
            self._stacks[writer] = [(frame.f_code.co_filename, line) for frame, line in frames]
        return len(text)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Record what plugins print, and every warning, in place of showing them."""
        with divert_printing(self), warnings.catch_warnings(record=True) as caught:
            try:
                yield
            finally:
                self._warnings += caught

    def findings(self, layers: Sequence[type[Variant]]) -> list[Finding]:
        """A warning for each print and each Python warning that came from these layers' files."""
        plugin_of = {in_class(layer, "", "").file: layer.name for layer in layers}
        found = []
        for stack in self._stacks.values():
            for file, line in stack:
                if file in plugin_of:
                    problem = "it prints to standard output, where a script expects only results"
                    fix = "remove the print"
                    found.append(Finding(plugin_of[file], problem, fix, file, line, warning=True))
                    break
        for caught in self._warnings:
            file, line = caught.filename, caught.lineno
            if file in plugin_of:
                message = " ".join(str(caught.message).split()).rstrip(".")
                problem = f"it sets off a {caught.category.__name__}: {message}"
                fix = "do as the warning says"
                found.append(Finding(plugin_of[file], problem, fix, file, line, warning=True))
        self._warnings.clear()
        return found
