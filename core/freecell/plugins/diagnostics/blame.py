"""Whose answer it was. pluggy reports only the final one."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pluggy import HookImpl

from freecell.engine.cards import Rank
from freecell.engine.position import Position
from freecell.english import clip, listing
from freecell.errors import Finding, FreeCellError, PluginError
from freecell.plugins.diagnostics.findings import TableRefused, explain, in_class, in_function
from freecell.plugins.hookspecs import HOOKS, Question
from freecell.plugins.settings.table import TABLE, describe_table

#: What each hook may return, as a test and in words.
IS_ANSWER: dict[str, Callable[[Any], bool]] = dict.fromkeys(HOOKS, bool.__instancecheck__) | {
    "sequence_limit": lambda n: isinstance(n, int) and not isinstance(n, bool) and n >= 1,
    "deal": lambda position: isinstance(position, Position),
}
_ANSWER_WORDS = dict.fromkeys(HOOKS, "True or False") | {
    "sequence_limit": "an int of 1 or more, such as freecell.UNLIMITED",
    "deal": "a freecell.Position",
}


class Team:
    """The implementations of one hook, from the bottom up."""

    def __init__(self, hook: str, members: list[HookImpl], top: type, excused: bool) -> None:
        """`excused` says that a method which was meant to answer is already reported."""
        self.hook = hook
        self.members = members
        self._top = top
        self._excused = excused
        #: The layers' own, without the engine's.
        self.plugins = [each for each in members if each.plugin_name != TABLE]
        #: The parameters that some layer takes. The rest cannot change a layer's answer.
        self.named = {name for each in self.plugins for name in (*each.argnames, *each.kwargnames)}

    def trace(self, question: Question) -> Iterator[tuple[HookImpl, object]]:
        """Follow one call by hand: the plain hook that answers, then each wrapper from the inside.

        A hook that raises has the exception as its answer, and ends the trace.
        """
        plain = [each for each in reversed(self.members) if not each.wrapper]
        answer: Any = None
        for each in plain + [each for each in self.members if each.wrapper]:
            if answer is not None and not each.wrapper:
                continue
            try:
                answer = _run(each, question, answer)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                yield each, error
                return
            if answer is not None or each.wrapper:
                yield each, answer

    def culprit(self, question: Question, is_bad: Callable[[Any], object]) -> HookImpl:
        """The innermost implementation whose answer is bad."""
        steps = ((each, it) for each, it in self.trace(question) if IS_ANSWER[self.hook](it))
        return next((each for each, answer in steps if is_bad(answer)), self.members[-1])

    def bad_answer(self, question: Question, outcome: object) -> FreeCellError:
        """The error for an exception or a value that is no answer."""
        steps = list(self.trace(question))
        # A wrapper is handed None where nothing answers; if it then fails, the fault is not its.
        if not steps or steps[0][0].wrapper:
            return PluginError() if self._excused else PluginError(self._unanswered(question))
        bad = (step for step in steps if not IS_ANSWER[self.hook](step[1]))
        culprit, outcome = next(bad, (steps[0][0], outcome))
        call = self._call(question)
        if not isinstance(outcome, BaseException):
            problem = f"{call} returned {clip(reprlib.repr(outcome))} ({type(outcome).__name__})"
            return PluginError(in_hook(culprit, problem, f"return {_ANSWER_WORDS[self.hook]}"))
        if self.hook == "deal" and isinstance(outcome, ValueError):
            reason = explain(outcome).removeprefix("ValueError: ")
            problem = f"refuses {describe_table(question['table'])}{which_deal(question)}: {reason}"
            fix = "set a table that it can deal in `defaults`, and refuse no deal on that table"
            return refused_deal(culprit, problem, fix, outcome)
        problem = f"{call} ended in {explain(outcome)}"
        fix = self._fix(culprit, question, outcome)
        return PluginError(in_hook(culprit, problem, fix, error=outcome))

    def _fix(self, culprit: HookImpl, question: Question, error: BaseException) -> str:
        if isinstance(error, KeyError) and "settings" in culprit.argnames:
            keys = listing(question["settings"], "and")
            return f"mend that line; the keys of `settings` are {keys}"
        if isinstance(error, AttributeError) and error.obj is None is question.get("onto", True):
            return "allow for an empty foundation, where `onto` is None"
        counted = [name for name in ("cell", "pile") if name in culprit.argnames and question[name]]
        if isinstance(error, LookupError) and counted:
            return f"a player may set more {counted[0]}s; allow for any, as in `{counted[0]} % 4`"
        if self.hook != "deal":
            return "mend that line, so that the hook returns an answer or None"
        fix = "mend that line, or raise ValueError to refuse the table"
        with_a_list = self.trace({**question, "deck": list(question["deck"])})
        if not any(type(answer) is type(error) for _, answer in with_a_list):
            return f"`deck` is a tuple, and `list(deck)` a list; {fix}"
        return fix

    def _unanswered(self, question: Question) -> Finding:
        fix = f'answer `{self.hook}` in every case, or write `extends = "freecell"`'
        if plain := [each for each in self.members if not each.wrapper]:
            return in_hook(plain[-1], f"no layer answers {self._call(question)}", fix)
        return in_class(self._top, f"no layer answers `{self.hook}`", fix)

    def changed_answer(self, question: Question, questions: Sequence[Question]) -> PluginError:
        problem = f"{self._call(question)} answers differently when asked twice"
        fix = "let it depend only on its arguments and settings, not on chance or state"
        return PluginError(in_hook(self._fickle(questions), problem, fix))

    def _fickle(self, questions: Sequence[Question]) -> HookImpl:
        """The innermost implementation that is seen to change its answer."""
        for question in [*questions] * (1 + 200 // len(questions)):
            for first, second in zip(self.trace(question), self.trace(question), strict=False):
                if first != second:  # of two plain hooks, the higher is the one that deferred once
                    return max(first[0], second[0], key=self.members.index)
        return self.members[-1]

    def _call(self, question: Question) -> str:
        hidden = {"deck", "settings", "base" if question.get("base") == Rank.ACE else ""}
        shown = [f"{key}={question[key]}" for key in HOOKS[self.hook] if key not in hidden]
        return f"`{self.hook}({', '.join(shown)})`{which_deal(question)}"


def in_hook(
    hook: HookImpl,
    problem: str,
    fix: str,
    *,
    error: BaseException | None = None,
    warning: bool = False,
) -> Finding:
    return in_function(type(hook.plugin), hook.function, problem, fix, error=error, warning=warning)


def refused_deal(
    hook: HookImpl, problem: str, fix: str, error: BaseException | None = None
) -> TableRefused:
    finding = in_hook(hook, f"`deal` {problem}", fix, error=error)
    return TableRefused.of(f"{hook.plugin_name}'s deal {problem}", finding)


def which_deal(question: Question) -> str:
    """Loading tries deal 1, so a later deal that fails is at odds with it, and worth naming."""
    return f" in deal {question['number']}" if question.get("number", 1) != 1 else ""


def _run(hook: HookImpl, question: Question, below: object) -> object:
    names = (*hook.argnames, *hook.kwargnames)
    result: Any = hook.function(*(question[name] for name in names))
    if not hook.wrapper:
        return result
    if next(result, result) is not result:
        try:
            result.send(below)
        except StopIteration as stop:
            return stop.value
    raise RuntimeError("a wrapper must yield exactly once")
