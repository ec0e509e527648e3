"""Sending cards home unasked.

A saved game is replayed from the player's own moves, so what goes home here must not change.
"""

from collections import Counter
from collections.abc import Callable, Container
from enum import StrEnum
from itertools import chain

from freecell.engine.cards import DECK, Card
from freecell.engine.moves import Move, apply_unchecked, exposed_cards
from freecell.engine.position import HOME, Position
from freecell.engine.tables import RuleTables
from freecell.errors import ConfigError
from freecell.public import public

#: Gives the cards that are to go home as soon as they can.
Chooser = Callable[[RuleTables, Position], Container[Card]]


@public("freecell")
class Autoplay(StrEnum):
    """Which cards go home by themselves: all that cannot lose the game, only aces, or none."""

    SAFE = "safe"
    ACES = "aces"
    OFF = "off"


def autoplay_named(name: str) -> Autoplay:
    """The mode of that name. Raises `ConfigError` if there is none."""
    if name not in list(Autoplay):
        raise ConfigError(f"autoplay is safe, aces or off, not {name!r}")
    return Autoplay(name)


def auto_play(
    rules: RuleTables, position: Position, mode: Autoplay
) -> tuple[Position, tuple[Move, ...]]:
    """The position once auto-play has run, and the moves that it made."""
    if mode == Autoplay.OFF:
        return position, ()
    return send_home(rules, position, safe_cards if mode == Autoplay.SAFE else base_cards)


def send_home(
    rules: RuleTables, position: Position, choose: Chooser
) -> tuple[Position, tuple[Move, ...]]:
    """Send chosen cards home, lowest first, until none of them can go."""
    rules = rules.at(position)
    moves: list[Move] = []
    while move := _next_move_home(rules, position, choose):
        moves.append(move)
        position = apply_unchecked(rules, position, move)
    return position, tuple(moves)


def _next_move_home(rules: RuleTables, position: Position, choose: Chooser) -> Move | None:
    wanted: set[Card] = set()
    for pile, cards in enumerate(position.foundations):
        wanted |= rules.homes.takes(pile, cards)
    ready = [(card, place) for place, card in exposed_cards(position) if card in wanted]
    if not ready:
        return None  # the usual case, which need not pay for `choose`
    chosen = choose(rules, position)
    for card, place in sorted(ready):
        if card in chosen:
            return Move(card, 1, place, HOME)
    return None


def certain_cards(rules: RuleTables, position: Position) -> set[Card]:
    """The cards, buried or not, whose place on a foundation is open now and settled.

    Where the foundations have no room to spare, a win fills every place. So if one pile, or
    several that are alike, have a place open for each card that is left of those they take, no
    such card can keep another waiting, or go anywhere else.
    """
    at_home = _copies_at_home(position)
    futures = rules.at(position).homes.futures(position.foundations)
    cards_left = rules.decks * len(DECK) - at_home.total()
    if sum(future.room for future in futures) != cards_left:
        return set()

    certain: set[Card] = set()
    alike_piles = Counter(futures)
    for future, piles in alike_piles.items():
        open_places = piles if piles > 1 else future.places
        candidates = sum(rules.decks - at_home[card] for card in future.takes)
        if candidates == open_places:
            certain.update(card for card in future.takes if at_home[card] < rules.decks)

    # A move home goes to the first pile, so a card that unlike piles take is left to the player.
    kinds_of_pile = Counter(card for future in alike_piles for card in future.takes)
    return {card for card in certain if kinds_of_pile[card] == 1}


def safe_cards(rules: RuleTables, position: Position) -> set[Card]:
    """The cards, buried or not, that cannot lose a winnable game by going home.

    A card whose place is certain is safe if every card that could be built on it is home, or is
    safe itself and so could go home instead.
    """
    rules = rules.at(position)
    if rules.falling_limit:
        return set()
    at_home = _copies_at_home(position)
    safe = certain_cards(rules, position)

    def may_be_built_on(card: Card) -> bool:
        return any(
            at_home[other] < rules.decks and other not in safe for other in rules.takes(card)
        )

    # Each card that is dropped may need a card that seemed safe, so this goes on until none is.
    while needed := {card for card in safe if may_be_built_on(card)}:
        safe -= needed
    return safe


def base_cards(rules: RuleTables, position: Position) -> set[Card]:
    """The aces, or whatever starts the foundations, where their place is certain."""
    base = rules.at(position).base
    return {card for card in certain_cards(rules, position) if card.rank == base}


def _copies_at_home(position: Position) -> Counter[Card]:
    return Counter(chain.from_iterable(position.foundations))
