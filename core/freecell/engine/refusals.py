"""Why a move is refused, as data. `wording/refusals.py` turns each into English."""

from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.moves import Move

# Whatever the target


class FromFoundation(NamedTuple):
    """The source is a foundation."""


class NoSuchPlace(NamedTuple):
    """The table, which has so many columns, cells and foundations, lacks `place`."""

    place: str
    columns: int
    cells: int
    foundations: int


class EmptySource(NamedTuple):
    source: str


class AlreadyThere(NamedTuple):
    """The source and the target are one place."""

    card: Card
    place: str


class NoCards(NamedTuple):
    """The count is below one."""


class TooManyCards(NamedTuple):
    """More than one card was sent to a cell or a foundation."""

    target: str
    cards: int


class WrongCard(NamedTuple):
    """A `Move` names one card, but its source has another."""

    source: str
    named: Card
    found: Card


# To a foundation


class WrongFoundation(NamedTuple):
    """The foundation that was named does not take the card."""

    card: Card
    target: str
    takes: frozenset[Card]
    #: A foundation that does take it.
    instead: str | None


class NotYetHome(NamedTuple):
    """No foundation takes the card now."""

    card: Card
    #: How many foundations may take it later, and what those take now.
    foundations: int
    takes: frozenset[Card]


class NeverHome(NamedTuple):
    """No foundation takes the card, now or later."""

    card: Card


# To a cell


class FreeCells(NamedTuple):
    """The cells to which a refused card could go instead."""

    card: Card
    names: tuple[str, ...]
    #: Whether some other cell is empty too, but refuses the card.
    others_are_empty: bool


class ToReserve(NamedTuple):
    """The cells are a reserve: none of them ever takes a card."""


class WrongCell(NamedTuple):
    """The cell never takes the card."""

    cell: str
    takes: frozenset[Card]
    instead: FreeCells


class CellIsTaken(NamedTuple):
    cell: str
    holds: Card
    instead: FreeCells


# To a column. `instead` is the longest legal move between the same two places.


class SeveralRunsFit(NamedTuple):
    """The move has no count, and its dialect does not choose among these."""

    moves: tuple[Move, ...]


class RunTooShort(NamedTuple):
    """More cards were asked for than the source's run has."""

    source: str
    run: tuple[Card, ...]
    cards: int
    instead: Move | None


class SingleCardsOnly(NamedTuple):
    """The cards fit the target, but no amount of free space lets more than one move."""

    cards: int
    instead: Move | None


class OverTheLimit(NamedTuple):
    """The cards fit the target, but are more than may move at once."""

    cards: int
    limit: int
    free_cells: int
    empty_columns: int
    to_empty_column: bool
    #: Whether an empty cell is left out of `free_cells`, because it does not take every card.
    uncounted_cells: bool
    instead: Move | None


class DoesNotFit(NamedTuple):
    """The card may not lie on `onto`, or start an empty column if that is `None`."""

    card: Card
    onto: Card | None
    takes: frozenset[Card]
    #: Whether the other cards of its run were tried too.
    tried_whole_run: bool
    instead: Move | None


Refusal = (
    FromFoundation
    | NoSuchPlace
    | EmptySource
    | AlreadyThere
    | NoCards
    | TooManyCards
    | WrongCard
    | WrongFoundation
    | NotYetHome
    | NeverHome
    | ToReserve
    | WrongCell
    | CellIsTaken
    | SeveralRunsFit
    | RunTooShort
    | SingleCardsOnly
    | OverTheLimit
    | DoesNotFit
)
