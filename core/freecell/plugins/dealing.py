"""Asking for a deal, and checking it against the deck and the table."""

import threading
from collections.abc import Callable, Sequence

from pluggy import HookImpl

from freecell.config.table import TableSettings, usual_foundations
from freecell.engine.cards import Card
from freecell.engine.deals import deal_table, deck_to_suit_cells
from freecell.engine.faults import base_faults, card_faults, dealt_cell_faults, table_faults
from freecell.engine.position import Position, with_piles
from freecell.engine.tables import RuleTables
from freecell.errors import PluginError
from freecell.plugins.diagnostics.blame import in_hook, refused_deal, which_deal
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import Question, deal_question
from freecell.wording import listing, plural
from freecell.wording.faults import describe_fault

#: Held while a `deal` hook runs, since all threads share the global `random`.
_random_lock = threading.RLock()
#: How often a hook that draws from it may be asked, until two deals in a row agree.
_MOST_ATTEMPTS = 20


def opening(hooks: Hooks, tables: RuleTables, number: int) -> Position:
    """The opening position of a deal, fit to be played under `tables`. Raises as `deal` does."""
    position = deal(hooks, number)
    if _cells_may_refuse_cards(hooks) and dealt_cell_faults(tables, position):
        position = _deal_to_suit_cells(hooks, tables, number, position)
    faults = base_faults(tables, position)
    if faults:
        raise _no_base(hooks, f"in deal {number} {describe_fault(faults[0])}")
    return position


def needs_tables(hooks: Hooks) -> bool:
    """Whether `opening` can find a fault that `deal` does not."""
    return _cells_may_refuse_cards(hooks) or hooks.table.base_rank == "dealt"


def deals_in_rows(hooks: Hooks) -> bool:
    """Whether the deal is the engine's own, with no plugin's hand in it."""
    return not (hooks.has("deal") or _cells_may_refuse_cards(hooks))


def _cells_may_refuse_cards(hooks: Hooks) -> bool:
    return hooks.table.cards_in_cells > 0 and hooks.has("can_fill_cell")


def deal(hooks: Hooks, number: int, twice: bool = False) -> Position:
    """The position that the hooks deal.

    `twice` is for checks: the answer must not change, and the cards are counted even if the hooks
    are ours. Raises `PluginError` if cards are lost, and `TableRefused` if the table does not suit.
    """
    return _checked_deal(hooks, deal_question(hooks.table, number), twice)


def first_deal(hooks: Hooks) -> Position:
    """Deal 1, which shows whether the table can work at all. Raises as `deal` does."""
    table = hooks.table
    workable = usual_foundations(table.decks)
    if table.foundations not in workable and not hooks.has("can_go_home"):
        problem = (
            f"{plural(table.foundations, 'foundation')} of one suit each "
            f"cannot hold {plural(table.decks, 'deck')} in equal piles"
        )
        fix = f"set foundations to {listing(workable)}, or add a layer that answers `can_go_home`"
        raise hooks.configured.refusal("foundations", problem, fix)
    return deal(hooks, 1, twice=True)


def _checked_deal(hooks: Hooks, question: Question, twice: bool = False) -> Position:
    table, dealers = hooks.table, hooks.implementations["deal"]
    position: Position
    if not dealers.of_layers:  # there is nobody to ask, and a survey deals very many
        position = _usual_deal(table, question["deck"])
    else:
        if dealers.are_shipped:
            [position] = hooks.ask("deal", [question])
        else:
            position = _ask_repeatably(hooks, question, twice)
        position = with_piles(position, table.foundations)
        if twice or not dealers.are_shipped:
            _check_cards(hooks, question, position)
        _check_table(hooks, question, position)
    if table.base_rank == "dealt" and not any(position.foundations):
        raise _no_base(hooks, f"deal {question['number']} puts no card home")
    return position


def _usual_deal(table: TableSettings, deck: Sequence[Card]) -> Position:
    in_rows = deal_table(deck, table.columns, table.cells, table.cards_in_cells)
    return with_piles(in_rows, table.foundations)


def _deal_to_suit_cells(hooks: Hooks, tables: RuleTables, number: int, dealt: Position) -> Position:
    """Deal again, from a deck whose last cards are ones that the cells take."""
    usual = deal_question(hooks.table, number)
    question = {**usual, "deck": deck_to_suit_cells(usual["deck"], tables, dealt)}
    position = _checked_deal(hooks, question)
    faults = [describe_fault(fault) for fault in dealt_cell_faults(tables, position)]
    if not faults:
        return position
    if not hooks.has("deal"):
        problem = f"the cells cannot all be dealt a card that they take: {'; '.join(faults)}"
        raise hooks.configured.refusal("cards_in_cells", problem, "lower cards_in_cells")
    problem = f"does not follow the cells' rule{which_deal(question)}: {'; '.join(faults)}"
    fix = "deal the deck's last cards to the cells, or only cards that `can_fill_cell` allows"
    raise refused_deal(hooks.implementations["deal"].all[-1], problem, fix)


def _ask_repeatably(hooks: Hooks, question: Question, twice: bool) -> Position:
    """Ask so that a hook that uses the global `random` deals alike in every process and thread.

    The generator is seeded by the deal's number, and the program's own state is put back after.
    """
    import random  # most games have no such hook, and start-up time counts

    ask = hooks.ask_twice if twice else hooks.ask
    with _random_lock:
        own_state = random.getstate()
        try:
            previous = None
            for _ in range(_MOST_ATTEMPTS):
                random.seed(question["number"])
                seeded_state = random.getstate()
                position: Position = ask("deal", [question])[0]
                # A thread that is not dealing takes no lock, and may have drawn numbers meanwhile.
                if random.getstate() == seeded_state or position == previous:
                    return position
                previous = position
        finally:
            random.setstate(own_state)
        raise hooks.changed_answer("deal", question)


def _check_cards(hooks: Hooks, question: Question, position: Position) -> None:
    decks = hooks.table.decks
    faults = [describe_fault(fault) for fault in card_faults(position, decks)]
    if faults:
        culprit = _culprit(hooks, question, lambda dealt: card_faults(dealt, decks))
        problem = f"in deal {question['number']}, {'; '.join(faults)}"
        raise PluginError(in_hook(culprit, problem, "deal each card of `deck` exactly once"))


def _check_table(hooks: Hooks, question: Question, position: Position) -> None:
    faults = _table_faults(position, hooks.table)
    if faults:
        culprit = _culprit(hooks, question, lambda dealt: _table_faults(dealt, hooks.table))
        problem = f"does not follow the settings{which_deal(question)}: {'; '.join(faults)}"
        fix = (
            "deal `columns` columns and `cells` cells (None where free), `cards_in_cells` of "
            "them with a card; set the variant's own table in `defaults`"
        )
        raise refused_deal(culprit, problem, fix)


def _table_faults(position: Position, table: TableSettings) -> list[str]:
    misfits = table_faults(position, table.columns, table.cells, table.foundations)
    faults = [describe_fault(fault) for fault in misfits]
    dealt, wanted = len(position.cells) - position.free_cells, table.cards_in_cells
    if dealt != wanted:
        faults.append(f"it has {plural(dealt, 'card')} in cells, but cards_in_cells is {wanted}")
    return faults


def _culprit(
    hooks: Hooks, question: Question, faults_of: Callable[[Position], Sequence[object]]
) -> HookImpl:
    """The innermost implementation whose position has faults, or else the topmost."""
    piles = hooks.table.foundations
    for step in hooks.trace("deal", question):
        if isinstance(step.answer, Position) and faults_of(with_piles(step.answer, piles)):
            return step.implementation
    return hooks.implementations["deal"].all[-1]


def _no_base(hooks: Hooks, cause: str) -> TableRefused:
    problem = f"the base rank is to be that of the first card dealt to a foundation, but {cause}"
    fix = "set base_rank to a rank, or let the deal start the foundations"
    return hooks.configured.refusal("base_rank", problem, fix)
