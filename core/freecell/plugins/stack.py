"""The only caller of hooks. It takes no answer on trust, and names the plugin behind a bad one."""

import reprlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property, partial
from itertools import permutations, product
from typing import Any

import pluggy

from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.deals import deal_table, shuffled_deck
from freecell.engine.foundations import usual_home_rule
from freecell.engine.position import Position, card_faults, table_faults, with_piles
from freecell.engine.tables import Space, spaces
from freecell.english import clip, plural
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins import hookspecs
from freecell.plugins.diagnostics.findings import (
    PLUGIN_FAILURES,
    explain,
    in_class,
    in_function,
    plugin_name,
)
from freecell.plugins.diagnostics.inspection import TABLE
from freecell.plugins.diagnostics.methods import members
from freecell.plugins.hookspecs import PROJECT, hookimpl
from freecell.plugins.settings.routing import Configured, TableSettings
from freecell.plugins.variant import Variant

Question = Mapping[str, Any]

_ANSWERS = {
    "can_build": "True or False",
    "can_fill_empty_column": "True or False",
    "can_go_home": "True or False",
    "can_fill_cell": "True or False",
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


class _Settings(Mapping[str, Any]):
    """What a hook gets as `settings`. It is worked out only if one looks."""

    def __init__(self, table: TableSettings, layers: tuple[Variant, ...]) -> None:
        self.table = table
        self._layers = layers

    @cached_property
    def _data(self) -> dict[str, Any]:
        return Configured(self.table, self._layers, {}).as_json()

    def __getitem__(self, key: str) -> Any:
        return deepcopy(self._data[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)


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


class Stack:
    """Configured layers, registered from the bottom up in a plugin manager of their own."""

    def __init__(
        self, table: TableSettings, layers: Sequence[Variant], skip: Iterable[tuple[type, str]] = ()
    ) -> None:
        """`skip` names methods already found faulty, so that a check can still ask the rest."""
        self.layers = tuple(layers)
        self._sit_at(table)
        classes = [_Engine, *map(type, layers)]
        self._manager = _Manager({(c, name) for c in classes for name in members(c)} - {*skip})
        self._manager.add_hookspecs(hookspecs)
        self._manager.register(_Engine(), name=TABLE)
        for layer in layers:
            try:
                self._manager.register(layer, name=plugin_name(type(layer)))
            except PLUGIN_FAILURES as error:
                problem = f"pluggy refuses it with {explain(error)}"
                raise PluginError(in_class(type(layer), problem, "mend the hook")) from error
        #: Whether the engine's own deal is the only one, so that the solver can deal too.
        self.deals_in_rows = not self.answers("deal")

    def _sit_at(self, table: TableSettings) -> None:
        self.table = table
        self._settings = _Settings(table, self.layers)
        self._named: dict[str, set[str]] = {}
        self._replies: dict[object, dict[object, bool]] = {}
        self._places: dict[object, frozenset[Card]] = {}

    def at(self, table: TableSettings) -> "Stack":
        """The same layers at another table."""
        other = object.__new__(Stack)  # it shares the manager, which is slow to make
        vars(other).update(vars(self))
        other._sit_at(table)
        return other

    def implementations(self, hook: str) -> list[pluggy.HookImpl]:
        """The plain hooks from the bottom up, and then the wrappers likewise."""
        caller: pluggy.HookCaller = getattr(self._manager.hook, hook)
        return caller.get_hookimpls()

    def answers(self, hook: str) -> bool:
        """Whether any layer has a say in a hook, besides the engine."""
        return any(each.plugin_name != TABLE for each in self.implementations(hook))

    def named(self, hook: str) -> set[str]:
        """The parameters of a hook that some layer takes. The rest cannot change its answer."""
        layers = (each for each in self.implementations(hook) if each.plugin_name != TABLE)
        return {name for each in layers for name in (*each.argnames, *each.kwargnames)}

    @property
    def base(self) -> Rank:
        """The base rank; the ace stands in where each deal sets its own."""
        return Rank.ACE if self.table.base_rank == "dealt" else self.table.base_rank

    def questions(
        self, hook: str, any_card_fills: bool, base: Rank | None = None
    ) -> list[Question]:
        """All that a hook can be asked on this table; for `deal` and `can_go_home`, a sample."""
        table, shared = self.table, {"base": base or self.base, "settings": self._settings}
        if hook == "can_build":
            pairs = permutations(DECK, 2) if table.decks == 1 else product(DECK, DECK)
            return [{"card": card, "onto": onto, **shared} for card, onto in pairs]
        if hook == "can_fill_empty_column":
            return [{"card": card, **shared} for card in DECK]
        if hook == "can_fill_cell":
            return [{"card": c, "cell": n, **shared} for n in range(table.cells) for c in DECK]
        if hook == "can_go_home":
            tops = [(0, None), *((card.rank, card) for card in DECK[::5])]
            return [
                {"card": card, "onto": onto, "height": height, "pile": pile, **shared}
                for pile in range(min(table.foundations, 4))
                for (height, onto), card in product(tops, DECK)
            ]
        if hook == "deal":
            return [self._deal_question(1)]
        limits = (limit_question(s, any_card_fills) for s in spaces(table.columns, table.cells))
        return [{**question, **shared} for question in limits]

    def cards_for(
        self, hook: str, usual: frozenset[Card] = frozenset(DECK), **place: Any
    ) -> frozenset[Card]:
        """The cards that a cell or a foundation takes, given those that the engine would allow.

        An answer follows from the parameters that some layer names and from the engine's own, so
        no question that agrees with an earlier one in those is asked.
        """
        named = self._named.get(hook) or self._named.setdefault(hook, self.named(hook))
        where = hook, *(value for name, value in place.items() if name in named)
        if (where, usual) not in self._places:
            known = self._replies.setdefault(where, {})
            keys = {card: (card if "card" in named else None, card in usual) for card in DECK}
            new = {key: card for card, key in keys.items() if key not in known}
            asked = [{"card": card, "settings": self._settings, **place} for card in new.values()]
            known.update(zip(new, self.ask_twice(hook, asked), strict=True))
            self._places[where, usual] = frozenset(card for card in DECK if known[keys[card]])
        return self._places[where, usual]

    def deal(self, number: int, twice: bool = False) -> Position:
        question = self._deal_question(number)
        ask = self.ask_twice if twice else self.ask
        position: Position = ask("deal", [question])[0]
        if self.deals_in_rows:
            return position
        position = with_piles(position, self.table.foundations)
        if faults := card_faults(position, self.table.decks):
            problem = f"in deal {number}, {'; '.join(faults)}"
            culprit = self._culprit("deal", question, partial(card_faults, decks=self.table.decks))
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
        deck = shuffled_deck(number, self.table.decks)
        return {"deck": deck, "number": number, "settings": self._settings, **vars(self.table)}

    def _setting_faults(self, position: Position) -> list[str]:
        table = self.table
        position = with_piles(position, table.foundations)
        faults = table_faults(position, table.columns, table.cells, table.foundations)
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
            table = ", ".join(f"{key} = {value}" for key, value in _own_table(self.table))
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


def _own_table(table: TableSettings) -> Iterator[tuple[str, object]]:
    """The table's size, and whichever of its other settings are not FreeCell's."""
    for key, value in table:
        if key in hookspecs.HOOKS["deal"] or value != TableSettings.model_fields[key].default:
            yield key, value


def _call(hook: str, question: Question) -> str:
    hidden = {"deck", "settings", "base" if question.get("base") == Rank.ACE else ""}
    shown = [f"{key}={question[key]}" for key in hookspecs.HOOKS[hook] if key not in hidden]
    return f"`{hook}({', '.join(shown)})`{_which_deal(question)}"


def _which_deal(question: Question) -> str:
    """Loading tries deal 1, so a later deal that fails is at odds with it, and worth naming."""
    return f" in deal {question['number']}" if question.get("number", 1) != 1 else ""
