"""Turning a stack's answers into rule tables."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.foundations import Foundations, HomeRule, usual_home_rule
from freecell.engine.position import Position
from freecell.engine.tables import UNLIMITED, RuleTables, spaces
from freecell.engine.validity import base_fault
from freecell.english import plural
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins.stack import DealRefused, Stack

#: The most states of the foundations that loading asks about. The rest wait until they are met.
_STATES_AT_LOAD = 150


def tabulate(stack: Stack) -> RuleTables:
    """Ask the hooks, and keep the answers. Raises `PluginError` with each bad hook."""
    findings: list[Finding] = []
    with _gathering(findings):
        tables = _Tabulator(stack).tables(stack.base)
    try:
        with _gathering(findings):
            opening = stack.deal(1, twice=True)
    except DealRefused as refusal:
        if not findings:
            raise
        findings.append(refusal.finding)
    if findings:
        raise PluginError(*findings)
    check_opening(tables, opening, 1)
    if stack.answers("can_go_home"):
        _try_foundations(tables.at(opening).homes, opening)
    else:
        _check_share(tables)
    return tables


def check_opening(tables: RuleTables, opening: Position, number: int) -> None:
    if tables.base_is_dealt and (fault := base_fault(tables, opening)):
        raise ConfigError(
            f'base_rank = "dealt" does not suit deal {number}: {fault}; '
            "choose a rank, or a variant whose deal starts the foundations"
        )


def _check_share(tables: RuleTables) -> None:
    """The engine's own piles each hold whole rounds of one suit."""
    sizes = [4 * piles for piles in range(1, tables.decks + 1) if tables.decks % piles == 0]
    if tables.foundations not in sizes:
        raise ConfigError(
            f"foundations = {tables.foundations}: that many piles, each built up in one suit, "
            f"cannot hold {plural(tables.decks, 'deck')}; "
            f"use {' or '.join(map(str, sizes))}, or a variant that answers `can_go_home`"
        )


def _try_foundations(homes: Foundations, opening: Position) -> None:
    """Build on each pile in turn, so that a fault in the rule shows before play."""
    waiting = list(enumerate(opening.foundations))
    seen: set[tuple[int, int, Card]] = set()
    for pile, cards in waiting:
        for card in sorted(homes.takes(pile, cards)):
            if len(seen) < _STATES_AT_LOAD and (state := (pile, len(cards), card)) not in seen:
                seen.add(state)
                waiting.append((pile, (*cards, card)))


@contextmanager
def _gathering(findings: list[Finding]) -> Iterator[None]:
    try:
        yield
    except PluginError as error:
        findings += error.findings


class _Tabulator:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._answers: dict[object, list[Any]] = {}
        self.tables: Callable[[Rank], RuleTables] = cache(self._tables)

    def _tables(self, base: Rank) -> RuleTables:
        stack, table = self._stack, self._stack.table
        findings: list[Finding] = []

        def answers(hook: str, any_card_fills: bool = False) -> list[tuple[Any, Any]]:
            key = hook, any_card_fills, base if "base" in stack.named(hook) else None
            with _gathering(findings):
                if key not in self._answers:
                    questions = stack.questions(hook, any_card_fills, base)
                    given = stack.ask_twice(hook, questions)
                    self._answers[key] = list(zip(questions, given, strict=True))
            return self._answers.get(key, [])

        takes: dict[Card, set[Card]] = {card: set() for card in DECK}
        for question, yes in answers("can_build"):
            if yes:
                takes[question["onto"]].add(question["card"])
        fills = frozenset(asked["card"] for asked, yes in answers("can_fill_empty_column") if yes)
        limits = answers("sequence_limit", len(fills) == len(DECK))
        cells = [frozenset(DECK)] * table.cells
        if stack.answers("can_fill_cell"):
            with _gathering(findings):
                cells = [stack.cards_for("can_fill_cell", cell=n) for n in range(table.cells)]
        if findings:
            raise PluginError(*findings)
        by_space = zip(spaces(table.columns, table.cells), limits, strict=True)
        return RuleTables(
            table.columns,
            table.cells,
            table.decks,
            table.foundations,
            base,
            {onto: frozenset(cards) for onto, cards in takes.items()},
            fills,
            {space: min(int(limit), UNLIMITED) for space, (_, limit) in by_space},
            cells,
            Foundations(self._home_rule(base), table.decks * len(DECK)),
            self.tables if table.base_rank == "dealt" else None,
        )

    def _home_rule(self, base: Rank) -> HomeRule:
        stack = self._stack
        usual = usual_home_rule(stack.table.foundations, stack.table.decks, base)
        if not stack.answers("can_go_home"):
            return usual
        ask = partial(stack.cards_for, "can_go_home", base=base)
        return lambda pile, height, onto: ask(
            usual(pile, height, onto), pile=pile, height=height, onto=onto
        )
