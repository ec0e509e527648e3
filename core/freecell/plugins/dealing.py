"""Asking for a deal, and checking it against the deck and the table."""

from itertools import chain

from freecell.engine.cards import DECK
from freecell.engine.deals import shuffled_deck
from freecell.engine.position import Position, card_faults, table_faults, with_piles
from freecell.engine.tables import RuleTables
from freecell.engine.validity import base_fault
from freecell.english import plural
from freecell.errors import PluginError
from freecell.plugins.diagnostics.blame import in_hook, refused_deal, which_deal
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import Question
from freecell.plugins.settings.table import TableSettings

_IDENTITIES = sorted(map(id, DECK))


def deal_question(hooks: Hooks, number: int) -> Question:
    table = hooks.table
    return {
        "deck": shuffled_deck(number, table.decks),
        "columns": table.columns,
        "cells": table.cells,
        "cards_in_cells": table.cards_in_cells,
        "settings": hooks.settings,
        "number": number,  # these two are for messages
        "table": table,
    }


def deal(hooks: Hooks, number: int, twice: bool = False) -> Position:
    """Raises `PluginError` if cards are lost, and `TableRefused` if the table does not suit."""
    table, team, question = hooks.table, hooks.teams["deal"], deal_question(hooks, number)
    ask = hooks.ask_twice if twice else hooks.ask
    position: Position = ask("deal", [question])[0]
    if team.plugins:
        position = with_piles(position, table.foundations)
        if faults := _card_faults(position, table.decks):
            culprit = team.culprit(question, lambda dealt: card_faults(dealt, table.decks))
            problem = f"in deal {number}, {'; '.join(faults)}"
            raise PluginError(in_hook(culprit, problem, "deal each card of `deck` exactly once"))
        if faults := _setting_faults(position, table):
            culprit = team.culprit(question, lambda dealt: _setting_faults(dealt, table))
            problem = f"does not follow the settings{which_deal(question)}: {'; '.join(faults)}"
            fix = (
                "deal `columns` columns and `cells` cells (None where free), `cards_in_cells` of "
                "them with a card; set the variant's own table in `defaults`"
            )
            raise refused_deal(culprit, problem, fix)
    if table.base_rank == "dealt" and not any(position.foundations):
        raise _no_base(hooks, f"deal {number} puts no card home")
    return position


def check_base(hooks: Hooks, tables: RuleTables, opening: Position, number: int) -> None:
    if tables.base_is_dealt and (fault := base_fault(tables, opening)):
        raise _no_base(hooks, f"in deal {number} {fault}")


def _no_base(hooks: Hooks, cause: str) -> TableRefused:
    problem = f"the base rank is to be that of the first card dealt to a foundation, but {cause}"
    fix = "set base_rank to a rank, or let the deal start the foundations"
    return hooks.configured.refusal("base_rank", problem, fix)


def _card_faults(position: Position, decks: int) -> list[str]:
    # A survey pays this for each deal. Most hooks pass on the deck's own objects, and those are
    # quicker to count by identity.
    in_cells = [card for card in position.cells if card is not None]
    held = chain(*position.columns, *position.foundations, in_cells)
    found = sorted(map(id, held))
    whole = len(found) == decks * len(DECK) and found[::decks] == _IDENTITIES
    if whole and found[decks - 1 :: decks] == _IDENTITIES:
        return []
    return card_faults(position, decks)


def _setting_faults(position: Position, table: TableSettings) -> list[str]:
    position = with_piles(position, table.foundations)
    faults = table_faults(position, table.columns, table.cells, table.foundations)
    dealt, wanted = len(position.cells) - position.free_cells, table.cards_in_cells
    if dealt != wanted:
        faults.append(f"it has {plural(dealt, 'card')} in cells, but cards_in_cells is {wanted}")
    return faults
