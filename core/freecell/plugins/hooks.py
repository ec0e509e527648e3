"""Asking the hooks of some configured layers, through pluggy. No answer is taken on trust."""

from collections.abc import Container, Iterable, Sequence
from copy import copy
from itertools import compress
from typing import Any

import pluggy

from freecell.config.table import TABLE, TableSettings
from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import PluginError
from freecell.plugins import hookspecs
from freecell.plugins.configured import Configured, HookSettings
from freecell.plugins.diagnostics import blame
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class
from freecell.plugins.diagnostics.methods import is_marked, members
from freecell.plugins.hookspecs import HOOKS, PROJECT, EngineAnswers, Question, Situation
from freecell.plugins.implementations import Implementations, Step
from freecell.plugins.printing import divert_printing


class Hooks:
    """Configured layers, registered from the bottom up in a plugin manager of their own."""

    def __init__(self, configured: Configured, level: int | None = None) -> None:
        """Only the lowest `level` layers answer, if that is given. Raises `PluginError`."""
        self.configured = configured
        self.table = configured.table
        #: What a hook gets as `settings`.
        self.settings = HookSettings(configured)
        # What `below` has worked out so far.
        self._lower_hooks: dict[int, Hooks] = {}
        self._takes_below: dict[tuple[type, Card, Rank], frozenset[Card]] = {}
        plugins: dict[str, object] = {TABLE: EngineAnswers()}
        for variant in configured.variants[:level]:
            plugins[configured.layers.names[type(variant)]] = variant
        self._manager = _register(plugins, configured)
        self.implementations: dict[str, Implementations] = {}
        order = list(plugins)
        for name, hook in HOOKS.items():
            found = self._caller(name).get_hookimpls()
            found.sort(key=lambda implementation: order.index(implementation.plugin_name))
            self.implementations[name] = Implementations(hook, found)
        # Seldom any: see `precedence.py`.
        self._fallbacks = [(each, Hooks(each.configured, level)) for each in configured.fallbacks]

    def at_table(self, table: TableSettings) -> "Hooks":
        """The same layers at another table. It shares the manager, which is slow to make."""
        other = copy(self)
        other.configured = self.configured.at_table(table)
        other.table = table
        other.settings = HookSettings(other.configured)
        other._lower_hooks, other._takes_below = {}, {}
        other._fallbacks = [(each, hooks.at_table(table)) for each, hooks in self._fallbacks]
        return other

    def has(self, hook: str) -> bool:
        """Whether any layer implements a hook."""
        return bool(self.implementations[hook].of_layers)

    def questions(self, hook: str, tables: RuleTables, opening: Position) -> Iterable[Question]:
        """All that a hook may be asked in a game from this opening, or a sample of it."""
        return HOOKS[hook].questions(Situation(self.table, tables.at(opening), opening))

    def ask(self, hook: str, questions: Iterable[Question]) -> list[Any]:
        """The answers. Raises `PluginError` for a bad one, and `TableRefused` if `deal` refuses."""
        if self.implementations[hook].are_shipped:  # ours print nothing, and each deal comes here
            return self._ask(hook, questions)
        with divert_printing():
            return self._ask(hook, questions)

    def _ask(self, hook: str, questions: Iterable[Question]) -> list[Any]:
        if not self._fallbacks:
            return self._call(hook, questions)
        answers = []
        for question in questions:
            answers += self._in_force(hook, question)._call(hook, [question])
        return answers

    def _call(self, hook: str, questions: Iterable[Question]) -> list[Any]:
        """Put each question to pluggy, and check its answer."""
        caller, is_answer = self._caller(hook), HOOKS[hook].answer.accepts
        settings, below = self.settings, self._below
        answers = []
        for question in questions:
            try:
                answer = caller(settings=settings, below=below, **question)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raise self._blame(hook).bad_answer(question, error) from error
            if not is_answer(answer):
                raise self._blame(hook).bad_answer(question, answer)
            answers.append(answer)
        return answers

    def ask_twice(self, hook: str, questions: Sequence[Question]) -> list[Any]:
        """As `ask`, and also raises `PluginError` if an answer changes."""
        answers = self.ask(hook, questions)
        # The second round runs backwards, so that a hook that counts its calls cannot keep step.
        again = self.ask(hook, reversed(questions))[::-1]
        for question, first, second in zip(questions, answers, again, strict=True):
            if first != second:
                raise self.changed_answer(hook, question, questions)
        return answers

    def changed_answer(
        self, hook: str, question: Question, others: Sequence[Question] = ()
    ) -> PluginError:
        """The error for a question that got two answers. `others` help to find whose they were."""
        return self._blame(hook).changed_answer(question, others or [question])

    def trace(self, hook: str, question: Question) -> list[Step]:
        """How the answer comes about: the plain hook that gives it, and then each wrapper."""
        return self._in_force(hook, question)._trace(hook, question)

    def is_answered_above(self, level: int, hook: str, question: Question) -> bool:
        """Whether the plain hook that answers belongs to a layer above the lowest `level`."""
        higher = [type(variant) for variant in self.configured.variants[level:]]
        plain = [step for step in self._trace(hook, question) if not step.implementation.wrapper]
        return any(type(step.implementation.plugin) in higher for step in plain)

    def answered_by(self, hook: str, questions: Iterable[Question]) -> list[str]:
        """The layers whose answer to some question counts, from the top down.

        The engine is "table". A wrapper counts only if it changes an answer.
        """
        candidates = [each.plugin_name for each in reversed(self.implementations[hook].all)]
        counting: set[str] = set()
        for question in questions:
            answer_below = None
            for step in self.trace(hook, question):
                if step.answer != answer_below:
                    counting.add(step.implementation.plugin_name)
                answer_below = step.answer
            if counting.issuperset(candidates):
                break
        return [name for name in dict.fromkeys(candidates) if name in counting]

    def _trace(self, hook: str, question: Question) -> list[Step]:
        return self.implementations[hook].trace({**question, **self._shared_arguments()})

    def _in_force(self, hook: str, question: Question) -> "Hooks":
        """These hooks; or a fallback's, for a question that the layers above it leave open."""
        for fallback, hooks in self._fallbacks:
            if fallback.routed.yields_to != hook:
                continue
            if not self.is_answered_above(fallback.routed.level or 0, hook, question):
                return hooks
        return self

    def _caller(self, hook: str) -> pluggy.HookCaller:
        caller: pluggy.HookCaller = getattr(self._manager.hook, hook)
        return caller

    def _blame(self, hook: str) -> blame.Blame:
        return blame.Blame(self.implementations[hook], self.configured, self._shared_arguments())

    def _shared_arguments(self) -> dict[str, Any]:
        return {"settings": self.settings, "below": self._below}

    def _below(self, layer: object, onto: Card, base: Rank) -> frozenset[Card]:
        """`can_build`'s `below`: the cards that the layers under `layer` let lie on `onto`."""
        key = (type(layer), onto, base)
        if key not in self._takes_below:
            level = list(map(type, self.configured.variants)).index(type(layer))
            if level not in self._lower_hooks:
                self._lower_hooks[level] = Hooks(self.configured, level)
            cards = [card for card in DECK if card != onto or self.table.decks > 1]
            questions = hookspecs.card_questions(cards, onto=onto, base=base)
            answers = self._lower_hooks[level].ask("can_build", questions)
            self._takes_below[key] = frozenset(compress(cards, answers))
        return self._takes_below[key]


class _Manager(pluggy.PluginManager):
    """Looks for hooks only among the given methods. pydantic adds some eighty of its own."""

    def __init__(self, methods: Container[tuple[type, str]]) -> None:
        super().__init__(PROJECT)
        self._methods = methods

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        if (type(plugin), name) not in self._methods:
            return None
        return super().parse_hookimpl_opts(plugin, name)


def _register(plugins: dict[str, object], configured: Configured) -> pluggy.PluginManager:
    """A manager with these plugins, less the methods that are already reported as faulty."""
    methods = set()
    for plugin in plugins.values():
        for name, member in members(type(plugin)).items():
            if is_marked(member):
                methods.add((type(plugin), name))
    methods -= {(fault.owner, fault.method) for fault in configured.layers.broken}
    manager = _Manager(methods)
    hookspecs.add_hookspecs(manager, HOOKS.values())
    for name, plugin in plugins.items():
        try:
            manager.register(plugin, name=name)
        except PLUGIN_FAILURES as error:
            problem = f"pluggy refuses it with {explain(error)}"
            raise PluginError(in_class(type(plugin), problem, "mend the hook")) from error
    return manager
