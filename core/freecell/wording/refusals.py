"""Refused moves in words."""

from freecell.engine import refusals
from freecell.engine.moves import Move
from freecell.engine.position import CELL_NAMES, is_home
from freecell.engine.refusals import Refusal
from freecell.errors import IllegalMove
from freecell.wording.cards import describe_cards, describe_only, labels
from freecell.wording.english import listing, plural
from freecell.wording.moves import describe_place


def require_legal(ruling: Move | Refusal) -> Move:
    """The move that the referee allowed. Raises `IllegalMove` with the reason if it refused."""
    if isinstance(ruling, Move):
        return ruling
    raise IllegalMove(describe_refusal(ruling))


def describe_refusal(refusal: Refusal) -> str:
    """Why a move is refused, and what would work instead."""
    match refusal:
        case refusals.FromFoundation():
            return "a card never comes back from a foundation"
        case refusals.NoSuchPlace():
            return f"there is no {describe_place(refusal.place)}; {_places_of_that_kind(refusal)}"
        case refusals.EmptySource(source):
            return f"{describe_place(source)} is empty"
        case refusals.AlreadyThere(card, place):
            return f"{card.label} is already in {describe_place(place)}"
        case refusals.NoCards():
            return "a move takes at least one card"
        case refusals.TooManyCards(target, cards):
            place = "a foundation" if is_home(target) else "a cell"
            return f"{place} takes one card at a time, not {cards}"
        case refusals.WrongCard(source, named, found):
            return f"that move is for {named.label}, but {describe_place(source)} has {found.label}"
        case refusals.WrongFoundation():
            return _wrong_foundation(refusal)
        case refusals.NotYetHome():
            return _not_yet_home(refusal)
        case refusals.NeverHome(card):
            return f"no foundation takes {card.label}, now or later"
        case refusals.ToReserve():
            return "no card can be put in the reserve"
        case refusals.WrongCell(cell, takes, instead):
            return f"cell {cell} takes {describe_only(takes)}; {_free_cells(instead)}"
        case refusals.CellIsTaken(cell, holds, instead):
            return f"cell {cell} holds {holds.label}; {_free_cells(instead)}"
        case refusals.SeveralRunsFit(moves):
            return f"more than one run fits there; write {listing(moves)}"
        case refusals.RunTooShort():
            return _run_too_short(refusal) + _other_move(refusal.instead)
        case refusals.SingleCardsOnly(cards, instead_move):
            reason = f"that run has {cards} cards; in this game you can move 1 at a time"
            return reason + _other_move(instead_move)
        case refusals.OverTheLimit():
            return _over_the_limit(refusal) + _other_move(refusal.instead)
        case refusals.DoesNotFit():
            return _does_not_fit(refusal) + _other_move(refusal.instead)


def _places_of_that_kind(refusal: refusals.NoSuchPlace) -> str:
    if is_home(refusal.place):
        if refusal.foundations == 1:
            return "this game has only one"
        return f"the foundations are 1 to {refusal.foundations}"
    if refusal.place.isdigit():
        return f"the columns are 1 to {refusal.columns}"
    if refusal.cells == 0:
        return "this game has no cells"
    if refusal.cells == 1:
        return "the only cell is a"
    return f"the cells are {listing(CELL_NAMES[: refusal.cells], 'and')}"


def _wrong_foundation(refusal: refusals.WrongFoundation) -> str:
    target, takes = describe_place(refusal.target), describe_cards(refusal.takes)
    reason = f"{refusal.card.label} can't go to {target}, which takes {takes}"
    if refusal.instead:
        reason += f"; {describe_place(refusal.instead)} takes it"
    return reason


def _not_yet_home(refusal: refusals.NotYetHome) -> str:
    card, takes = refusal.card.label, describe_cards(refusal.takes)
    if refusal.foundations == 1:
        return f"{card} can't go to its foundation, which takes {takes}"
    return f"{card} can't go to a foundation; those open to it take {takes}"


def _free_cells(free: refusals.FreeCells) -> str:
    words = f"cell {listing(free.names)} is free" if free.names else "no cell is free"
    return f"{words} for {free.card.label}" if free.others_are_empty else words


def _run_too_short(refusal: refusals.RunTooShort) -> str:
    source, run = describe_place(refusal.source), refusal.run
    if len(run) == 1:
        return f"only {run[0].label} can move from {source}, not {refusal.cards} cards"
    return f"the run in {source} has {len(run)} cards ({labels(run)}), not {refusal.cards}"


def _over_the_limit(refusal: refusals.OverTheLimit) -> str:
    cells = plural(refusal.free_cells, "free cell")
    if refusal.uncounted_cells:
        cells += " (only those that take every card count)"
    columns = plural(refusal.empty_columns, "empty column")
    where = " to an empty column" if refusal.to_empty_column else ""
    return (
        f"that run has {refusal.cards} cards; "
        f"with {cells} and {columns} you can move {refusal.limit}{where}"
    )


def _does_not_fit(refusal: refusals.DoesNotFit) -> str:
    where = f"go on {refusal.onto.label}" if refusal.onto else "start an empty column"
    reason = f"{refusal.card.label} can't {where}, which takes {describe_cards(refusal.takes)}"
    if refusal.tried_whole_run:
        reason += "; nor can any other card of its run"
    return reason


def _other_move(move: Move | None) -> str:
    return f" ({move} moves {plural(move.count, 'card')})" if move else ""
