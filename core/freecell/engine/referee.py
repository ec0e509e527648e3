"""The check of a single move: it is allowed, or refused with the reason and what would work."""

from typing import Literal

from freecell.engine.cards import DECK, Card, labels
from freecell.engine.moves import (
    Move,
    cards_at,
    cells_taking,
    fits,
    limit_in,
    moves_to_column,
    piles_taking,
    run_at,
)
from freecell.engine.position import (
    CELL_INDEX,
    CELL_NAMES,
    COLUMN_INDEX,
    HOME,
    Position,
    is_home,
    place_name,
)
from freecell.engine.tables import RuleTables
from freecell.english import listing, plural
from freecell.errors import IllegalMove
from freecell.wording.rule_text import describe_cards, describe_only

#: How many cards a move without a count takes. "longest" is the reading in play. "explicit" is
#: fc-solve's: one card to an empty column, and otherwise the only number that fits.
Reading = Literal["longest", "explicit"]


def find_move(
    rules: RuleTables,
    position: Position,
    source: str,
    target: str,
    count: int | None = None,
    reading: Reading = "longest",
) -> Move:
    """The legal move between two places. Raises `IllegalMove` if there is none."""
    rules = rules.at(position)
    if is_home(source):
        raise IllegalMove("a card never comes back from a foundation")
    _check_place(position, source)
    _check_place(position, target)
    cards = cards_at(position, source)
    if not cards:
        raise IllegalMove(f"{place_name(source)} is empty")
    if source == target:
        raise IllegalMove(f"{cards[-1].label} is already in {place_name(source)}")
    if count is not None and count < 1:
        raise IllegalMove("a move takes at least one card")
    if target in COLUMN_INDEX:
        return _to_column(rules, position, source, target, count, reading)
    if count not in (None, 1):
        place = "a foundation" if is_home(target) else "a cell"
        raise IllegalMove(f"{place} takes one card at a time, not {count}")
    if is_home(target):
        target = _home_for(rules, position, cards[-1], target)
    else:
        _check_cell(rules, position, cards[-1], target)
    return Move(cards[-1], 1, source, target)


def check_move(rules: RuleTables, position: Position, move: Move) -> Move:
    """Check a `Move` value, which may have been made for another position."""
    found = find_move(rules, position, move.source, move.target, move.count)
    if found.card != move.card:
        where = place_name(move.source)
        raise IllegalMove(f"that move is for {move.card.label}, but {where} has {found.card.label}")
    return found


def _check_place(position: Position, place: str) -> None:
    columns, cells, piles = map(len, (position.columns, position.cells, position.foundations))
    if COLUMN_INDEX.get(place, columns) < columns or CELL_INDEX.get(place, cells) < cells:
        return
    if place in (HOME, *(f"{HOME}{pile + 1}" for pile in range(piles))):
        return
    if is_home(place):
        known = f"the foundations are 1 to {piles}" if piles > 1 else "this game has only one"
    elif place.isdigit():
        known = f"the columns are 1 to {columns}"
    elif cells > 1:
        known = f"the cells are {listing(CELL_NAMES[:cells], 'and')}"
    else:
        known = "the only cell is a" if cells else "this game has no cells"
    raise IllegalMove(f"there is no {place_name(place)}; {known}")


def _home_for(rules: RuleTables, position: Position, card: Card, target: str) -> str:
    """The plainest name for the foundation that is meant."""
    names = [f"{HOME}{pile + 1}" for pile in piles_taking(rules, position, card)]
    if names and target in (HOME, *names):
        return HOME if target == names[0] else target
    futures = rules.homes.futures(position.foundations)
    if target != HOME:
        takes = describe_cards(futures[int(target[1:]) - 1].takes)
        instead = f"; {place_name(names[0])} takes it" if names else ""
        raise IllegalMove(
            f"{card.label} can't go to {place_name(target)}, which takes {takes}{instead}"
        )
    own = [future for future in futures if card in future.ever_takes]
    if not own:
        raise IllegalMove(f"no foundation takes {card.label}, now or later")
    takes = describe_cards(wanted for future in own for wanted in future.takes)
    where = "a foundation; those open to it take" if own[1:] else "its foundation, which takes"
    raise IllegalMove(f"{card.label} can't go to {where} {takes}")


def _check_cell(rules: RuleTables, position: Position, card: Card, cell: str) -> None:
    free = cells_taking(rules, position, card)
    if cell in free:
        return
    instead = f"cell {listing(free)} is free" if free else "no cell is free"
    if len(free) < position.free_cells:
        instead += f" for {card.label}"
    if not rules.can_fill_cell(card, CELL_INDEX[cell]):
        takes = describe_only(rules.cell_takes(CELL_INDEX[cell]))
        raise IllegalMove(f"cell {cell} takes {takes}; {instead}")
    raise IllegalMove(f"cell {cell} holds {cards_at(position, cell)[0].label}; {instead}")


def _to_column(
    rules: RuleTables,
    position: Position,
    source: str,
    target: str,
    count: int | None,
    reading: Reading,
) -> Move:
    if count is None and reading == "explicit" and not cards_at(position, target):
        count = 1
    moves = moves_to_column(rules, position, source, target)
    matching = [move for move in moves if count in (None, move.count)]
    if len(matching) > 1 and reading == "explicit":
        raise IllegalMove(f"more than one run fits there; write {listing(matching)}")
    if matching:
        return matching[-1]
    reason = _why_not(rules, position, source, target, count)
    if moves:
        reason += f" ({moves[-1]} moves {plural(moves[-1].count, 'card')})"
    raise IllegalMove(reason)


def _why_not(
    rules: RuleTables, position: Position, source: str, target: str, count: int | None
) -> str:
    run, column = run_at(rules, position, source), cards_at(position, target)
    if count is not None and count > len(run):
        if len(run) == 1:
            return f"only {run[0].label} can move from {place_name(source)}, not {count} cards"
        return f"the run in {place_name(source)} has {len(run)} cards ({labels(run)}), not {count}"
    counts = range(1, len(run) + 1) if count is None else [count]
    if fitting := [size for size in counts if fits(rules, run[-size], column)]:
        cells = plural(rules.free_cells(position), "free cell")
        if rules.free_cells(position) < position.free_cells:
            cells += " (only those that take every card count)"
        return (
            f"that run has {fitting[0]} cards; with {cells} and "
            f"{plural(position.empty_columns, 'empty column')} you can move "
            f"{limit_in(rules, position, not column)}{'' if column else ' to an empty column'}"
        )
    where = f"go on {column[-1].label}" if column else "start an empty column"
    takes = describe_cards(card for card in DECK if fits(rules, card, column))
    reason = f"{run[-counts[0]].label} can't {where}, which takes {takes}"
    return reason + ("; nor can any other card of its run" if len(counts) > 1 else "")
