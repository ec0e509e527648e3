"""The only caller of hooks. It takes no answer on trust."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any

import pluggy

from freecell.engine.cards import Card, Rank
from freecell.engine.deals import deal_table
from freecell.engine.foundations import usual_home_rule
from freecell.engine.position import Position, with_piles
from freecell.errors import PluginError
from freecell.plugins import hookspecs
from freecell.plugins.diagnostics.blame import IS_ANSWER, Team
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class
from freecell.plugins.diagnostics.methods import members
from freecell.plugins.hookspecs import HOOKS, PROJECT, Question, hookimpl
from freecell.plugins.printing import divert_printing
from freecell.plugins.settings.routing import Configured
from freecell.plugins.settings.table import TABLE, TableSettings


class _Manager(pluggy.PluginManager):
    """Looks for hooks only among the given methods. pydantic adds some eighty of its own."""

    def __init__(self, methods: Container[tuple[type, str]]) -> None:
        super().__init__(PROJECT)
        self._methods = methods

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        if (type(plugin), name) not in self._methods:
            return None
        return super().parse_hookimpl_opts(plugin, name)


class _Settings(Mapping[str, Any]):
    """What a hook gets as `settings`. A table's key works even where a layer has its name."""

    def __init__(self, configured: Configured) -> None:
        self.table = configured.table
        self._configured = configured

    def __getitem__(self, key: str) -> Any:
        stored = self._configured.stored
        value = stored[key] if key in stored else stored[self._qualified(key)]
        return deepcopy(value) if isinstance(value, list | dict) else value

    def _qualified(self, key: str) -> str:
        return f"{TABLE}.{key}" if key in TableSettings.model_fields else key

    def __iter__(self) -> Iterator[str]:
        return iter(self._configured.stored)

    def __len__(self) -> int:
        return len(self._configured.stored)


class _Engine:
    """Lies below every stack, so that `None` defers to it and a wrapper has an answer to change."""

    @hookimpl
    def can_go_home(
        self, card: Card, onto: Card | None, height: int, pile: int, base: Rank, settings: _Settings
    ) -> bool:
        rule = usual_home_rule(settings.table.foundations, settings.table.decks, base)
        return card in rule(pile, height, onto)

    @hookimpl
    def can_fill_cell(self) -> bool:
        return True

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: _Settings) -> Position:
        table = settings.table
        rows = deal_table(deck, table.columns, table.cells, table.cards_in_cells)
        return with_piles(rows, table.foundations)


def _first_answer(caller: pluggy.HookCaller) -> Callable[[Question], object]:
    """A way to ask a hook. Where there is no wrapper, it calls the functions itself.

    A load asks thousands of questions, and pluggy's call costs several times what a rule does.
    """
    team = caller.get_hookimpls()[::-1]
    if any(each.wrapper for each in team):
        return lambda question: caller(**question)
    functions = [(each.function, (*each.argnames, *each.kwargnames)) for each in team]

    def ask(question: Question) -> object:
        for function, names in functions:
            if (answer := function(*map(question.__getitem__, names))) is not None:
                return answer
        return None

    return ask


class Hooks:
    """Configured layers, registered from the bottom up in a plugin manager of their own."""

    def __init__(self, configured: Configured, height: int | None = None) -> None:
        """Only the lowest `height` layers answer, if that is given."""
        self._sit_at(configured)
        layers = configured.layers
        plugins: dict[str, object] = {TABLE: _Engine()}
        plugins |= {layers.names[type(each)]: each for each in configured.variants[:height]}
        methods = {(type(each), name) for each in plugins.values() for name in members(type(each))}
        manager = _Manager(methods - {(fault.owner, fault.method) for fault in layers.broken})
        manager.add_hookspecs(hookspecs)
        for name, plugin in plugins.items():
            try:
                manager.register(plugin, name=name)
            except PLUGIN_FAILURES as error:
                problem = f"pluggy refuses it with {explain(error)}"
                raise PluginError(in_class(type(plugin), problem, "mend the hook")) from error
        #: Who answers each hook.
        self.teams: dict[str, Team] = {}
        self._callers: dict[str, Callable[[Question], object]] = {}
        order = [*plugins]
        for hook in HOOKS:
            caller: pluggy.HookCaller = getattr(manager.hook, hook)
            team = sorted(caller.get_hookimpls(), key=lambda each: order.index(each.plugin_name))
            excused = any(fault.hook in (hook, None) for fault in layers.broken)
            self.teams[hook] = Team(hook, team, layers.named[-1], excused)
            self._callers[hook] = _first_answer(caller)

    def _sit_at(self, configured: Configured) -> None:
        self.configured = configured
        self.table = configured.table
        #: What every question holds, for a hook that takes `settings`.
        self.settings: Mapping[str, Any] = _Settings(configured)

    def at(self, table: TableSettings) -> "Hooks":
        """The same layers at another table. It shares the manager, which is slow to make."""
        other = copy(self)
        other._sit_at(replace(self.configured, table=table))
        return other

    @divert_printing()
    def ask(self, hook: str, questions: Sequence[Question]) -> list[Any]:
        """Raises `PluginError` for a bad answer, and `TableRefused` if `deal` refuses."""
        caller, is_answer = self._callers[hook], IS_ANSWER[hook]
        answers = []
        for question in questions:
            try:
                answer = caller(question)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raise self.teams[hook].bad_answer(question, error) from error
            if not is_answer(answer):
                raise self.teams[hook].bad_answer(question, answer)
            answers.append(answer)
        return answers

    def ask_twice(self, hook: str, questions: Sequence[Question]) -> list[Any]:
        # The second round runs backwards, so that a hook that counts its calls cannot keep step.
        answers = self.ask(hook, questions)
        again = self.ask(hook, questions[::-1])[::-1]
        if answers != again:
            rounds = zip(questions, answers, again, strict=True)
            changed = next(question for question, first, second in rounds if first != second)
            raise self.teams[hook].changed_answer(changed, questions)
        return answers
