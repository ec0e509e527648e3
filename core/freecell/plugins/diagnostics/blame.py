"""Turning a hook's bad answer into a finding against the implementation that gave it."""

import reprlib
from collections.abc import Sequence

from pluggy import HookImpl

from freecell.config.table import describe_table
from freecell.engine.cards import Rank
from freecell.errors import Finding, FreeCellError, PluginError
from freecell.plugins.configured import Configured
from freecell.plugins.diagnostics.findings import TableRefused, explain, in_class, in_function
from freecell.plugins.hookspecs import Question
from freecell.plugins.implementations import Implementations, Step, parameters_of
from freecell.wording import clip, listing

#: How many questions are put again, at least, to see which implementation changes its answer.
_RETRIES = 200


class Blame:
    """Makes the errors of one hook."""

    def __init__(
        self, implementations: Implementations, configured: Configured, shared_arguments: Question
    ) -> None:
        """`shared_arguments` are those that every call gets besides its question."""
        self._implementations = implementations
        self._hook = implementations.hook
        self._configured = configured
        self._shared_arguments = shared_arguments

    def bad_answer(self, question: Question, outcome: object) -> FreeCellError:
        """The error for an exception, or for a value that is no answer."""
        if isinstance(outcome, PluginError) and outcome.findings:  # from a layer asked by `below`
            return PluginError(*outcome.findings)
        steps = self._trace(question)
        # A wrapper is handed None where nothing answers; if it then fails, the fault is not its.
        if not steps or steps[0].implementation.wrapper:
            return self._unanswered(question)
        culprit = steps[0].implementation
        for step in steps:
            if not self._hook.answer.accepts(step.answer):
                culprit, outcome = step
                break
        call = self._describe_call(question)
        if not isinstance(outcome, BaseException):
            problem = f"{call} returned {clip(reprlib.repr(outcome))} ({type(outcome).__name__})"
            return PluginError(in_hook(culprit, problem, f"return {self._hook.answer.words}"))
        if self._hook.name == "deal" and isinstance(outcome, ValueError):
            table = describe_table(self._configured.table)
            reason = explain(outcome).removeprefix("ValueError: ")
            fix = "set a table that it can deal in `defaults`, and refuse no deal on that table"
            problem = f"refuses {table}{which_deal(question)}: {reason}"
            return refused_deal(culprit, problem, fix, outcome)
        if culprit.wrapper and "wrap_controller" in explain(outcome):  # pluggy's own complaint
            problem = f"in {call}, the wrapper does not yield exactly once"
            return PluginError(in_hook(culprit, problem, "get the answer with one `(yield)`"))
        problem = f"{call} ended in {explain(outcome)}"
        fix = self._fix_for(outcome, culprit, question)
        return PluginError(in_hook(culprit, problem, fix, error=outcome))

    def changed_answer(self, question: Question, questions: Sequence[Question]) -> PluginError:
        """The error for a question, out of `questions`, that got two different answers."""
        problem = f"{self._describe_call(question)} answers differently when asked twice"
        fix = "let it depend only on its arguments and settings, not on chance or state"
        return PluginError(in_hook(self._unsteady_implementation(questions), problem, fix))

    def _trace(self, question: Question) -> list[Step]:
        return self._implementations.trace({**question, **self._shared_arguments})

    def _fix_for(self, error: BaseException, culprit: HookImpl, question: Question) -> str:
        parameters = parameters_of(culprit)
        if isinstance(error, KeyError) and "settings" in parameters:
            keys = listing(self._configured.stored, "and")
            return f"mend that line; the keys of `settings` are {keys}"
        onto_is_none = "onto" in question and question["onto"] is None
        if isinstance(error, AttributeError) and error.obj is None and onto_is_none:
            return "allow for an empty foundation, where `onto` is None"
        for index in ("cell", "pile"):
            if isinstance(error, LookupError) and index in parameters and question[index] > 0:
                return f"a player may set more {index}s; allow for any, as in `{index} % 4`"
        if "deck" not in question:
            return "mend that line, so that the hook returns an answer or None"
        fix = "mend that line, or raise ValueError to refuse the table"
        with_a_list = self._trace({**question, "deck": list(question["deck"])})
        if not any(type(step.answer) is type(error) for step in with_a_list):
            return f"`deck` is a tuple, and `list(deck)` a list; {fix}"
        return fix

    def _unanswered(self, question: Question) -> PluginError:
        name, layers = self._hook.name, self._configured.layers
        # A faulty method that may have been meant to answer is the cause.
        causes = [fault.finding for fault in layers.broken if fault.hook in (name, None)]
        if causes:
            return PluginError(*causes)
        fix = f'answer `{name}` in every case, or write `extends = "freecell"`'
        if not self._implementations.plain:
            return PluginError(in_class(layers.named[-1], f"no layer answers `{name}`", fix))
        problem = f"no layer answers {self._describe_call(question)}"
        return PluginError(in_hook(self._implementations.plain[-1], problem, fix))

    def _unsteady_implementation(self, questions: Sequence[Question]) -> HookImpl:
        """The innermost implementation that is seen to change its answer, or else the topmost."""
        for question in list(questions) * (1 + _RETRIES // len(questions)):
            for first, second in zip(self._trace(question), self._trace(question), strict=False):
                if first != second:
                    # Of two plain hooks, the higher is the one that deferred only once.
                    return self._implementations.higher(first.implementation, second.implementation)
        return self._implementations.all[-1]

    def _describe_call(self, question: Question) -> str:
        """As in "`can_build(card=7C, onto=8H)`", without the arguments that say nothing."""
        hidden = {"deck", *self._shared_arguments}
        if question.get("base") == Rank.ACE:
            hidden.add("base")
        shown = [f"{key}={question[key]}" for key in self._hook.parameters if key not in hidden]
        return f"`{self._hook.name}({', '.join(shown)})`{which_deal(question)}"


def in_hook(
    hook: HookImpl,
    problem: str,
    fix: str,
    *,
    error: BaseException | None = None,
    warning: bool = False,
) -> Finding:
    """A finding at a hook's `def`, or at the line of its file where `error` arose."""
    return in_function(type(hook.plugin), hook.function, problem, fix, error=error, warning=warning)


def refused_deal(
    hook: HookImpl, problem: str, fix: str, error: BaseException | None = None
) -> TableRefused:
    """The error for a `deal` that cannot, or does not, follow the table's settings."""
    finding = in_hook(hook, f"`deal` {problem}", fix, error=error)
    return TableRefused.of(f"{hook.plugin_name}'s deal {problem}", finding)


def which_deal(question: Question) -> str:
    """Names a deal after the first. Loading tries deal 1, so only a later failure is news."""
    number = question.get("number", 1)
    return "" if number == 1 else f" in deal {number}"
