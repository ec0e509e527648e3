"""What keeps a position from being played, in words."""

from freecell.engine import faults
from freecell.engine.faults import Fault
from freecell.engine.position import CELL_NAMES
from freecell.errors import clip
from freecell.wording.cards import describe_cards, describe_only
from freecell.wording.english import listing, plural


def describe_fault(fault: Fault) -> str:
    """One fault, as a clause in which "it" is the position."""
    match fault:
        case faults.WrongTable(kind, found, wanted):
            return f"it has {plural(found, kind)}, but the rules have {wanted}"
        case faults.NotACard(value):
            return f"it holds {clip(repr(value))}, which is not a Card"
        case faults.WrongCopies(card, copies, decks=1):
            return f"{card} appears {_times(copies)}"
        case faults.WrongCopies(card, copies, decks):
            return f"{card} appears {_times(copies)}, but {decks} decks have it {_times(decks)}"
        case faults.MissingCards(cards):
            return f"{listing(cards, 'and')} {'is' if len(cards) == 1 else 'are'} missing"
        case faults.NoBase():
            return 'no card is home to set the base rank, which is "dealt"'
        case faults.BaseMayChange(pile):
            return (
                f"the first card at home sets the base rank, but foundation {pile + 1} "
                "is empty, lies before it and may start with another rank"
            )
        case faults.WrongCardHome(pile, card, onto, takes):
            where = f"on {onto}" if onto else "at the bottom"
            return (
                f"the rules could not have built foundation {pile + 1}: "
                f"it has {card} {where}, where it takes {describe_cards(takes)}"
            )
        case faults.WrongCardInCell(cell, card, takes):
            return f"it has {card} in cell {CELL_NAMES[cell]}, which takes {describe_only(takes)}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
