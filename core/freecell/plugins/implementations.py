"""The implementations of one hook, and which of them gave an answer.

pluggy reports only the final answer. To say whose it was, we ask each implementation alone.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple

import pluggy
from pluggy import HookImpl

from freecell.config.table import TABLE
from freecell.plugins.discovery import is_shipped
from freecell.plugins.hookspecs import PROJECT, Hook, add_hookspecs
from freecell.plugins.printing import divert_printing


class Step(NamedTuple):
    """What one implementation made of a question."""

    implementation: HookImpl
    #: What it returned, or the exception that it raised.
    answer: Any


class Implementations:
    """All that answer one hook, from the bottom up."""

    def __init__(self, hook: Hook, implementations: list[HookImpl]) -> None:
        self.hook = hook
        self.all = implementations
        #: The layers' own, without the engine's.
        self.of_layers = [each for each in implementations if each.plugin_name != TABLE]
        self.plain = [each for each in implementations if not each.wrapper]
        self.wrappers = [each for each in implementations if each.wrapper]
        #: The parameters that some layer takes. The others cannot change a layer's answer.
        self.parameters = {name for each in self.of_layers for name in parameters_of(each)}
        #: Whether all are ours. The tests show that those are steady, which saves checking them.
        self.are_shipped = all(is_shipped(type(each.plugin)) for each in self.of_layers)

    def higher(self, one: HookImpl, other: HookImpl) -> HookImpl:
        return max(one, other, key=self.all.index)

    def trace(self, arguments: Mapping[str, Any]) -> list[Step]:
        """The plain implementation that answers, if any, and then each wrapper from the inside.

        An exception ends the trace.
        """
        with divert_printing():
            return list(self._steps(arguments))

    def _steps(self, arguments: Mapping[str, Any]) -> Iterator[Step]:
        answer = None
        for implementation in reversed(self.plain):
            answer = self._ask_alone(implementation, arguments, None)
            if answer is not None:
                yield Step(implementation, answer)
                break
        for wrapper in self.wrappers:
            if isinstance(answer, BaseException):
                return
            answer = self._ask_alone(wrapper, arguments, answer)
            yield Step(wrapper, answer)

    def _ask_alone(
        self, implementation: HookImpl, arguments: Mapping[str, Any], answer_below: object
    ) -> object:
        caller = self._single_callers[implementation]
        try:
            if implementation.wrapper:
                return caller.call_extra([lambda: answer_below], arguments)
            return caller(**arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return error

    @cached_property
    def _single_callers(self) -> dict[HookImpl, pluggy.HookCaller]:
        """For each implementation, a caller that has no other."""
        return {each: _SingleManager(self.hook, each).caller for each in self.all}


class _SingleManager(pluggy.PluginManager):
    """A plugin manager for one implementation of one hook."""

    def __init__(self, hook: Hook, implementation: HookImpl) -> None:
        super().__init__(PROJECT)
        self._hook_name = hook.name
        self._is_wrapper = implementation.wrapper
        add_hookspecs(self, [hook])
        plugin = ModuleType(implementation.plugin_name)
        setattr(plugin, hook.name, implementation.function)
        self.register(plugin)
        self.caller: pluggy.HookCaller = getattr(self.hook, hook.name)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        return {"wrapper": self._is_wrapper} if name == self._hook_name else None


def parameters_of(implementation: HookImpl) -> tuple[str, ...]:
    return (*implementation.argnames, *implementation.kwargnames)
