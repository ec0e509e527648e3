"""Sending cards home unasked."""

from collections import Counter
from collections.abc import Callable, Container
from enum import StrEnum
from itertools import chain

from freecell.engine.cards import DECK, Card
from freecell.engine.foundations import Future
from freecell.engine.moves import Move, apply_unchecked, exposed_cards
from freecell.engine.position import HOME, Position
from freecell.engine.tables import RuleTables
from freecell.errors import ConfigError
from freecell.public import public


@public("freecell")
class Autoplay(StrEnum):
    SAFE = "safe"
    ACES = "aces"
    OFF = "off"


def autoplay_named(name: str) -> Autoplay:
    if name not in list(Autoplay):
        raise ConfigError(f"autoplay is safe, aces or off, not {name!r}")
    return Autoplay(name)


def certain_cards(rules: RuleTables, position: Position) -> set[Card]:
    """The cards, buried or not, whose place on a foundation is open now and settled.

    Where the foundations have no room to spare, a win fills every place. So if one pile, or
    several that are alike, have a place open for each card that is left of those they take, no
    such card can keep another waiting, or go anywhere else. A card that unlike piles take is
    left to the player, since a move home goes to the first.
    """
    home = Counter(chain(*position.foundations))
    futures = rules.at(position).homes.futures(position.foundations)
    if sum(future.room for future in futures) != rules.decks * len(DECK) - home.total():
        return set()
    certain: set[Card] = set()
    alike: Counter[Future] = Counter(futures)
    for future, piles in alike.items():
        left = sum(rules.decks - home[card] for card in future.takes)
        if left == (piles if piles > 1 else future.places):
            certain.update(card for card in future.takes if home[card] < rules.decks)
    contested = Counter(card for future in alike for card in future.takes)
    return {card for card in certain if contested[card] == 1}


def safe_cards(rules: RuleTables, position: Position) -> set[Card]:
    """The cards, buried or not, that cannot lose a winnable game by going home.

    A card whose place is certain is safe if every card that could be built on it is home, or is
    safe itself and so could go home instead.
    """
    rules = rules.at(position)
    if rules.falling_limit:
        return set()
    safe, home = certain_cards(rules, position), Counter(chain(*position.foundations))

    def needed(card: Card) -> bool:
        return any(home[other] < rules.decks and other not in safe for other in rules.takes(card))

    while dropped := set(filter(needed, safe)):
        safe -= dropped
    return safe


def base_cards(rules: RuleTables, position: Position) -> set[Card]:
    """The aces, or whatever starts the foundations, where their place is certain."""
    base = rules.at(position).base
    return {card for card in certain_cards(rules, position) if card.rank == base}


def send_home(
    rules: RuleTables, position: Position, choose: Callable[[RuleTables, Position], Container[Card]]
) -> tuple[Position, tuple[Move, ...]]:
    """Send chosen cards home, lowest first, until none of them can go."""
    rules = rules.at(position)
    moves: list[Move] = []
    while True:
        piles = enumerate(position.foundations)
        wanted = set[Card]().union(*[rules.homes.takes(pile, cards) for pile, cards in piles])
        ready = [(card, at) for at, card in exposed_cards(position) if card in wanted]
        chosen = choose(rules, position) if ready else ()
        ready = [(card, at) for card, at in ready if card in chosen]
        if not ready:
            return position, tuple(moves)
        card, source = min(ready)
        moves.append(Move(card, 1, source, HOME))
        position = apply_unchecked(rules, position, moves[-1])


def auto_play(
    rules: RuleTables, position: Position, mode: Autoplay
) -> tuple[Position, tuple[Move, ...]]:
    """The position once auto-play has run, and the moves that it made."""
    if mode == Autoplay.OFF:
        return position, ()
    return send_home(rules, position, safe_cards if mode == Autoplay.SAFE else base_cards)
