"""Sending cards home unasked."""

from collections.abc import Callable, Container
from enum import StrEnum

from freecell.engine.cards import DECK, Card
from freecell.engine.moves import Move, apply_unchecked, can_go_home, exposed_cards
from freecell.engine.position import HOME, Position
from freecell.engine.tables import RuleTables

ACES = frozenset(DECK[:4])


class Autoplay(StrEnum):
    SAFE = "safe"
    ACES = "aces"
    OFF = "off"


def safe_cards(rules: RuleTables, position: Position) -> set[Card]:
    """The cards, buried or not, that cannot lose a winnable game by going home.

    A card that is next for its foundation is safe if every card that could be built on it is
    home, or is safe itself and so could go home instead.
    """
    if rules._falling_limit:
        return set()
    safe = {
        DECK[4 * len(pile) + suit]
        for suit, pile in enumerate(position.foundations)
        if len(pile) < 13
    }

    def needed(card: Card) -> bool:
        return any(
            other.rank > position.height(other.suit) and other not in safe
            for other in rules.takes(card)
        )

    while dropped := set(filter(needed, safe)):
        safe -= dropped
    return safe


def send_home(
    position: Position, choose: Callable[[Position], Container[Card]]
) -> tuple[Position, tuple[Move, ...]]:
    """Send chosen cards home, lowest first, until none of them can go."""
    moves: list[Move] = []
    while True:
        ready = [(card, at) for at, card in exposed_cards(position) if can_go_home(position, card)]
        chosen = choose(position) if ready else ()
        ready = [(card, at) for card, at in ready if card in chosen]
        if not ready:
            return position, tuple(moves)
        card, source = min(ready)
        moves.append(Move(card, 1, source, HOME))
        position = apply_unchecked(position, moves[-1])


def auto_play(
    rules: RuleTables, position: Position, mode: Autoplay
) -> tuple[Position, tuple[Move, ...]]:
    """The position once auto-play has run, and the moves that it made."""
    if mode == Autoplay.OFF:
        return position, ()
    return send_home(
        position, lambda now: safe_cards(rules, now) if mode == Autoplay.SAFE else ACES
    )
