"""The only caller of hooks. It takes no answer on trust, and names the plugin behind a bad one."""

import reprlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

import pluggy

from freecell.engine.cards import DECK, Card
from freecell.engine.deals import deal_table, shuffled_deck
from freecell.engine.position import Position, card_faults, table_faults
from freecell.engine.tables import UNLIMITED, RuleTables, Space, spaces
from freecell.english import clip, plural
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins import hookspecs
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class, in_function
from freecell.plugins.diagnostics.inspection import TABLE
from freecell.plugins.diagnostics.methods import members
from freecell.plugins.hookspecs import PROJECT, hookimpl
from freecell.plugins.settings.routing import TableSettings
from freecell.plugins.variant import Variant

Question = Mapping[str, Any]

_ANSWERS = {
    "can_build": "True or False",
    "can_fill_empty_column": "True or False",
    "sequence_limit": "an int of 1 or more, such as freecell.UNLIMITED",
    "deal": "a freecell.Position",
}

#: How the finding for an unanswered hook begins.
UNANSWERED = "no layer answers"


class DealRefused(ConfigError):
    """A table that a `deal` hook cannot deal, or does not follow."""

    #: The same fault laid at the plugin's door, for when the table is the plugin's own.
    finding: Finding


class _Manager(pluggy.PluginManager):
    """Looks for hooks only among the given methods. pydantic adds some eighty of its own."""

    def __init__(self, methods: Container[tuple[type, str]]) -> None:
        super().__init__(PROJECT)
        self._methods = methods

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        if (type(plugin), name) not in self._methods:
            return None
        return super().parse_hookimpl_opts(plugin, name)


class _RowDealer:
    """Lies below every stack, so that a `deal` wrapper always has a position to change."""

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        return deal_table(deck, columns, cells, cards_in_cells)


class Stack:
    """Configured layers, registered from the bottom up in a plugin manager of their own."""

    def __init__(
        self, table: TableSettings, layers: Sequence[Variant], skip: Iterable[tuple[type, str]] = ()
    ) -> None:
        """`skip` names methods already found faulty, so that a check can still ask the rest."""
        self.table = table
        self.layers = tuple(layers)
        classes = [_RowDealer, *map(type, layers)]
        self._manager = _Manager({(c, name) for c in classes for name in members(c)} - {*skip})
        self._manager.add_hookspecs(hookspecs)
        self._manager.register(_RowDealer(), name=TABLE)
        for layer in layers:
            try:
                self._manager.register(layer, name=layer.name)
            except PLUGIN_FAILURES as error:
                problem = f"pluggy refuses it with {explain(error)}"
                raise PluginError(in_class(type(layer), problem, "mend the hook")) from error
        #: Whether the engine's own deal is the only one, so that the solver can deal too.
        self.deals_in_rows = len(self.implementations("deal")) == 1

    def at(self, table: TableSettings) -> "Stack":
        """The same layers at another table."""
        other = object.__new__(Stack)  # it shares the manager, which is slow to make
        vars(other).update(vars(self), table=table)
        return other

    def implementations(self, hook: str) -> list[pluggy.HookImpl]:
        """The plain hooks from the bottom up, and then the wrappers likewise."""
        caller: pluggy.HookCaller = getattr(self._manager.hook, hook)
        return caller.get_hookimpls()

    def tabulate(self) -> RuleTables:
        """Ask every question, and keep the answers. Raises `PluginError` with each bad hook."""
        findings: list[Finding] = []

        def answers(hook: str, fills: frozenset[Card] = frozenset()) -> list[Any]:
            try:
                return self.ask_twice(hook, self.questions(hook, len(fills) == len(DECK)))
            except PluginError as error:
                findings.extend(error.findings)
                return []

        takes: dict[Card, set[Card]] = {card: set() for card in DECK}
        for (card, onto), yes in zip(permutations(DECK, 2), answers("can_build"), strict=False):
            if yes:
                takes[onto].add(card)
        filling = zip(DECK, answers("can_fill_empty_column"), strict=False)
        fills = frozenset(card for card, yes in filling if yes)
        limits = [min(int(limit), UNLIMITED) for limit in answers("sequence_limit", fills)]
        try:
            self.deal(1, twice=True)
        except PluginError as error:
            findings.extend(error.findings)
        except DealRefused as refusal:
            if not findings:
                raise
            findings.append(refusal.finding)
        if findings:
            raise PluginError(*findings)
        columns, cells = self.table.columns, self.table.cells
        frozen = {onto: frozenset(cards) for onto, cards in takes.items()}
        by_space = dict(zip(spaces(columns, cells), limits, strict=True))
        return RuleTables(columns, cells, frozen, fills, by_space)

    def questions(self, hook: str, any_card_fills: bool) -> list[Question]:
        """All that a rule hook can be asked on this table; for `deal`, one sample."""
        if hook == "can_build":
            return [{"card": card, "onto": onto} for card, onto in permutations(DECK, 2)]
        if hook == "can_fill_empty_column":
            return [{"card": card} for card in DECK]
        if hook == "deal":
            return [self._deal_question(1)]
        table = spaces(self.table.columns, self.table.cells)
        return [limit_question(space, any_card_fills) for space in table]

    def deal(self, number: int, twice: bool = False) -> Position:
        question = self._deal_question(number)
        ask = self.ask_twice if twice else self.ask
        position: Position = ask("deal", [question])[0]
        if self.deals_in_rows:
            return position
        if faults := card_faults(position):
            problem = f"in deal {number}, {'; '.join(faults)}"
            culprit = self._culprit("deal", question, card_faults)
            raise self._error(culprit, problem, "deal each card of `deck` exactly once")
        if faults := self._setting_faults(position):
            problem = f"does not follow the settings{_which_deal(question)}: {'; '.join(faults)}"
            fix = (
                "deal `columns` columns and `cells` cells (None where free), `cards_in_cells` of "
                "them with a card; set the variant's own table in `defaults`"
            )
            culprit = self._culprit("deal", question, self._setting_faults)
            raise self._refusal(culprit, problem, fix)
        return position

    def _deal_question(self, number: int) -> Question:
        return {"deck": shuffled_deck(number), "number": number, **vars(self.table)}

    def _setting_faults(self, position: Position) -> list[str]:
        faults = table_faults(position, self.table.columns, self.table.cells)
        dealt, wanted = len(position.cells) - position.free_cells, self.table.cards_in_cells
        if dealt != wanted:
            faults.append(
                f"it has {plural(dealt, 'card')} in cells, but cards_in_cells is {wanted}"
            )
        return faults

    def ask(self, hook: str, questions: Sequence[Question]) -> list[Any]:
        caller = getattr(self._manager.hook, hook)
        answers = []
        for question in questions:
            try:
                answer = caller(**question)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raise self._blame(hook, question, error) from error
            if not _is_answer(hook, answer):
                raise self._blame(hook, question, answer)
            answers.append(answer)
        return answers

    def ask_twice(self, hook: str, questions: Sequence[Question]) -> list[Any]:
        # The second round runs backwards, so that a hook that counts its calls cannot keep step.
        answers = self.ask(hook, questions)
        again = self.ask(hook, questions[::-1])[::-1]
        for question, first, second in zip(questions, answers, again, strict=True):
            if first != second:
                problem = f"{_call(hook, question)} answers differently when asked twice"
                fix = "let it depend only on its arguments and settings, not on chance or state"
                raise self._error(self._fickle(hook, questions), problem, fix)
        return answers

    def trace(self, hook: str, question: Question) -> Iterator[tuple[pluggy.HookImpl, object]]:
        """Follow one call by hand: the plain hook that answers, then each wrapper from the inside.

        A hook that raises has the exception as its answer, and ends the trace. pluggy reports
        only the final answer, which does not say whose it is.
        """
        hooks = self.implementations(hook)
        answer: Any = None
        for each in [h for h in hooks[::-1] if not h.wrapper] + [h for h in hooks if h.wrapper]:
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

    def _blame(self, hook: str, question: Question, outcome: object) -> ConfigError | PluginError:
        call = _call(hook, question)
        steps = list(self.trace(hook, question))
        # A wrapper is handed None where nothing answers; if it then fails, the fault is not its.
        if not steps or steps[0][0].wrapper:
            fix = f'answer `{hook}` in every case, or write `extends = "freecell"`'
            if hooks := [each for each in self.implementations(hook) if not each.wrapper]:
                return self._error(hooks[-1], f"{UNANSWERED} {call}", fix)
            return PluginError(in_class(type(self.layers[-1]), f"{UNANSWERED} `{hook}`", fix))
        bad = (step for step in steps if not _is_answer(hook, step[1]))
        culprit, outcome = next(bad, (steps[0][0], outcome))
        if hook == "deal" and isinstance(outcome, ValueError):
            table = ", ".join(f"{key} = {value}" for key, value in vars(self.table).items())
            reason = explain(outcome).removeprefix("ValueError: ")
            problem = f"refuses {table}{_which_deal(question)}: {reason}"
            fix = "set a table that it can deal in `defaults`, and refuse no deal on that table"
            return self._refusal(culprit, problem, fix, outcome)
        if isinstance(outcome, BaseException):
            problem = f"{call} ended in {explain(outcome)}"
            fix = "mend that line, so that the hook returns an answer or None"
            if hook == "deal":
                fix = "mend that line, or raise ValueError to refuse the table"
                if "tuple" in explain(outcome):
                    fix = f"`deck` is a tuple, and `list(deck)` a list; {fix}"
            return self._error(culprit, problem, fix, outcome)
        problem = f"{call} returned {clip(reprlib.repr(outcome))} ({type(outcome).__name__})"
        return self._error(culprit, problem, f"return {_ANSWERS[hook]}")

    def _culprit(
        self, hook: str, question: Question, faults: Callable[[Position], list[str]]
    ) -> pluggy.HookImpl:
        """The innermost hook whose position has faults."""
        steps = self.trace(hook, question)
        bad = (each for each, answer in steps if isinstance(answer, Position) and faults(answer))
        return next(bad, None) or self.topmost(hook)

    def _fickle(self, hook: str, questions: Sequence[Question]) -> pluggy.HookImpl:
        """The innermost hook that is seen to change its answer."""
        hooks = self.implementations(hook)
        for question in [*questions] * (1 + 200 // len(questions)):
            steps = zip(self.trace(hook, question), self.trace(hook, question), strict=False)
            for first, second in steps:
                if first != second:  # of two plain hooks, the higher is the one that deferred once
                    return max(first[0], second[0], key=hooks.index)
        return self.topmost(hook)

    def topmost(self, hook: str) -> pluggy.HookImpl:
        """The highest layer's implementation of a hook that some layer answers."""
        hooks = self.implementations(hook)
        return next(each for layer in self.layers[::-1] for each in hooks if each.plugin is layer)

    def _refusal(
        self, hook: pluggy.HookImpl, problem: str, fix: str, error: BaseException | None = None
    ) -> DealRefused:
        refusal = DealRefused(f"{hook.plugin_name}'s deal {problem}")
        refusal.finding = self._error(hook, f"`deal` {problem}", fix, error).findings[0]
        return refusal

    @staticmethod
    def _error(
        hook: pluggy.HookImpl, problem: str, fix: str, error: BaseException | None = None
    ) -> PluginError:
        return PluginError(in_function(type(hook.plugin), hook.function, problem, fix, error=error))


def limit_question(space: Space, any_card_fills: bool) -> Question:
    spare = space.empty_columns - space.to_empty_column if any_card_fills else 0
    return {**space._asdict(), "spare_columns": spare}


def _is_answer(hook: str, answer: object) -> bool:
    if hook == "deal":
        return isinstance(answer, Position)
    if hook == "sequence_limit":
        return isinstance(answer, int) and not isinstance(answer, bool) and answer >= 1
    return isinstance(answer, bool)


def _run(hook: pluggy.HookImpl, question: Question, below: object) -> object:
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


def _call(hook: str, question: Question) -> str:
    shown = [f"{key}={question[key]}" for key in hookspecs.HOOKS[hook] if key != "deck"]
    return f"`{hook}({', '.join(shown)})`{_which_deal(question)}"


def _which_deal(question: Question) -> str:
    """Loading tries deal 1, so a later deal that fails is at odds with it, and worth naming."""
    return f" in deal {question['number']}" if question.get("number", 1) != 1 else ""
