"""The check of a single move: it gives the move, or a refusal with what would work instead."""

from typing import Literal

from freecell.engine import refusals
from freecell.engine.cards import DECK, Card
from freecell.engine.moves import Move, cells_taking, fits, moves_to_column, piles_taking
from freecell.engine.position import (
    CELL_INDEX,
    COLUMN_INDEX,
    FOUNDATION_INDEX,
    FOUNDATION_NAMES,
    HOME,
    Position,
    is_home,
)
from freecell.engine.refusals import Refusal
from freecell.engine.tables import RuleTables, spaces

#: How many cards a move without a count takes. "longest" is the reading in play. "explicit" is
#: fc-solve's: one card to an empty column, and otherwise the only number that fits.
Reading = Literal["longest", "explicit"]


def judge(
    rules: RuleTables,
    position: Position,
    source: str,
    target: str,
    count: int | None = None,
    reading: Reading = "longest",
) -> Move | Refusal:
    """The legal move between two places, or why there is none."""
    rules = rules.at(position)
    if is_home(source):
        return refusals.FromFoundation()
    for place in (source, target):
        if not _has_place(position, place):
            return refusals.NoSuchPlace(
                place, len(position.columns), len(position.cells), len(position.foundations)
            )
    cards = position.cards_at(source)
    if not cards:
        return refusals.EmptySource(source)
    if source == target:
        return refusals.AlreadyThere(cards[-1], source)
    if count is not None and count < 1:
        return refusals.NoCards()

    if target in COLUMN_INDEX:
        return _to_column(rules, position, source, target, count, reading)
    if count is not None and count > 1:
        return refusals.TooManyCards(target, count)
    if is_home(target):
        return _to_foundation(rules, position, cards[-1], source, target)
    return _to_cell(rules, position, cards[-1], source, target)


def judge_move(rules: RuleTables, position: Position, move: Move) -> Move | Refusal:
    """`judge` for a `Move` value, which may have been made for another position."""
    found = judge(rules, position, move.source, move.target, move.count)
    if isinstance(found, Move) and found.card != move.card:
        return refusals.WrongCard(move.source, move.card, found.card)
    return found


def _has_place(position: Position, place: str) -> bool:
    return (
        place in position.column_names
        or place in position.cell_names
        or place == HOME
        or place in position.foundation_names
    )


def _to_foundation(
    rules: RuleTables, position: Position, card: Card, source: str, target: str
) -> Move | Refusal:
    taking = [FOUNDATION_NAMES[pile] for pile in piles_taking(rules, position, card)]
    if taking and target in (HOME, taking[0]):
        return Move(card, 1, source, HOME)
    if target in taking:
        return Move(card, 1, source, target)

    futures = rules.homes.futures(position.foundations)
    if target != HOME:
        takes = futures[FOUNDATION_INDEX[target]].takes
        return refusals.WrongFoundation(card, target, takes, taking[0] if taking else None)
    open_to_it = [future.takes for future in futures if card in future.ever_takes]
    if not open_to_it:
        return refusals.NeverHome(card)
    return refusals.NotYetHome(card, len(open_to_it), frozenset[Card]().union(*open_to_it))


def _to_cell(
    rules: RuleTables, position: Position, card: Card, source: str, cell: str
) -> Move | Refusal:
    free = cells_taking(rules, position, card)
    if cell in free:
        return Move(card, 1, source, cell)
    if len(rules.reserve_cells) == rules.cells:
        return refusals.ToReserve()
    instead = refusals.FreeCells(card, tuple(free), len(free) < position.free_cells)
    takes = rules.cell_takes(CELL_INDEX[cell])
    if card not in takes:
        return refusals.WrongCell(cell, takes, instead)
    return refusals.CellIsTaken(cell, position.cards_at(cell)[0], instead)


def _to_column(
    rules: RuleTables,
    position: Position,
    source: str,
    target: str,
    count: int | None,
    reading: Reading,
) -> Move | Refusal:
    if count is None and reading == "explicit" and not position.cards_at(target):
        count = 1
    legal = moves_to_column(rules, position, source, target)
    matching = [move for move in legal if count is None or move.count == count]
    if len(matching) > 1 and reading == "explicit":
        return refusals.SeveralRunsFit(tuple(matching))
    if matching:
        return matching[-1]
    return _why_not_to_column(rules, position, source, target, count, legal[-1] if legal else None)


def _why_not_to_column(
    rules: RuleTables,
    position: Position,
    source: str,
    target: str,
    count: int | None,
    instead: Move | None,
) -> Refusal:
    run = rules.run_at(position, source)
    column = position.cards_at(target)
    if count is not None and count > len(run):
        return refusals.RunTooShort(source, run, count, instead)

    sizes = range(1, len(run) + 1) if count is None else [count]
    fitting = [size for size in sizes if fits(rules, run[-size], column)]
    if not fitting:
        return refusals.DoesNotFit(
            card=run[-sizes[0]],
            onto=column[-1] if column else None,
            takes=frozenset(card for card in DECK if fits(rules, card, column)),
            tried_whole_run=len(sizes) > 1,
            instead=instead,
        )

    if all(rules.sequence_limit(*space) == 1 for space in spaces(rules.columns, rules.cells)):
        return refusals.SingleCardsOnly(fitting[0], instead)
    free_cells = rules.free_cells(position)
    return refusals.OverTheLimit(
        cards=fitting[0],
        limit=rules.run_limit(position, to_empty_column=not column),
        free_cells=free_cells,
        empty_columns=position.empty_columns,
        to_empty_column=not column,
        uncounted_cells=free_cells < position.free_cells,
        instead=instead,
    )
