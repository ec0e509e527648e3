"""`freecell.deal_number`: which deal opens with a given layout."""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from freecell.analysis.unshuffling import deals_with, share_of_deals, telling_draws
from freecell.engine.cards import Card
from freecell.engine.deals import LAST_DEAL, shuffled_deck
from freecell.engine.position import Position
from freecell.errors import BoardError, FreeCellError, PluginError
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.hookspecs import deal_question
from freecell.rules import Rules, check_position

#: How many of the deck's first cards are followed to their places.
_FIRST_CARDS = 24
#: How many deals are watched: enough to tell twins apart, or else to see most of what a hook does.
_FEW_DEALS, _MANY_DEALS = 30, 1000
#: The most deal numbers that are worth trying one by one.
_MOST_CANDIDATES = 300_000
#: So many are tried in about the time that it takes to list them.
_FEW_CANDIDATES = 10_000


class _Slot(NamedTuple):
    """Where a card lies: a pile's or a cell's name, and the number of cards under it."""

    place: str
    depth: int


def deal_number(rules: Rules, position: Position) -> int | None:
    """The lowest number of a deal that opens with this position, or None if there is no such deal.

    A plugin's deal may depend on what the cards are, as when it takes the aces out. Nearly any such
    deal is found too, but none can be ruled out: so if none is found, this raises `BoardError`.
    """
    position = check_position(rules, position)
    openings = _openings(rules, _FEW_DEALS)
    slots = _slots_of_first_cards(rules, openings)
    is_certain = all(len(each) == 1 for each in slots) and _deals_without_looking(rules)
    if not is_certain:
        openings = _openings(rules, _MANY_DEALS)
        slots = _slots_of_first_cards(rules, openings)
    for number, opening in openings.items():
        if opening == position:
            return number

    card_at = _cards_by_slot(position)
    first_cards = [{card_at[slot] for slot in each if slot in card_at} for each in slots]
    if not is_certain:
        first_cards = _widened(first_cards, rules.decks)
    draws = telling_draws(first_cards, rules.decks)
    if share_of_deals(draws) * LAST_DEAL > _MOST_CANDIDATES:
        reason = "its layouts show too little of the order of the deck"
        raise BoardError(f"can't tell which deal of {rules.title} this is, since {reason}")
    for number in deals_with(draws):
        deck = shuffled_deck(number, rules.decks)
        could_be_it = all(deck[draw.turn] in first_cards[draw.turn] for draw in draws)
        with suppress(FreeCellError):
            if could_be_it and rules.deal(number) == position:
                return number
    if is_certain:
        return None
    raise BoardError(
        f"no deal of {rules.title} was found with this layout; but where it puts a card depends "
        "on the cards, so one may have been missed"
    )


def _widened(first_cards: list[set[Card]], decks: int) -> list[set[Card]]:
    """Let each card also lie where the one before it may, if that leaves few deals to try.

    A hook that takes cards out may take one more than it did in any deal that was watched.
    """
    wider = [first_cards[0], *(before | own for before, own in pairwise(first_cards))]
    candidates = share_of_deals(telling_draws(wider, decks)) * LAST_DEAL
    return wider if candidates <= _FEW_CANDIDATES else first_cards


def _openings(rules: Rules, count: int) -> dict[int, Position]:
    """The first deals by their numbers, less any that a plugin fails to deal."""
    openings = {}
    for number in range(1, count + 1):
        with suppress(FreeCellError):
            openings[number] = rules.deal(number)
    return openings


def _cards_by_slot(position: Position) -> dict[_Slot, Card]:
    cards = {}
    for place in (*position.column_names, *position.cell_names, *position.foundation_names):
        for depth, card in enumerate(position.cards_at(place)):
            cards[_Slot(place, depth)] = card
    return cards


def _slots_of_first_cards(rules: Rules, openings: dict[int, Position]) -> list[set[_Slot]]:
    """For each of the deck's first cards, the slots to which these deals took it."""
    sightings: list[list[list[_Slot]]] = [[] for _ in range(_FIRST_CARDS)]
    for number, opening in openings.items():
        slots_of: dict[Card, list[_Slot]] = defaultdict(list)
        for slot, card in _cards_by_slot(opening).items():
            slots_of[card].append(slot)
        for turn, card in enumerate(shuffled_deck(number, rules.decks)[:_FIRST_CARDS]):
            sightings[turn].append(slots_of[card])
    return [_fewest_slots(each) for each in sightings]


def _fewest_slots(sightings: list[list[_Slot]]) -> set[_Slot]:
    """Few slots that explain every sighting. A sighting has the slots of a card and its twins."""
    counts = Counter(slot for sighting in sightings for slot in sighting)
    return {max(sighting, key=counts.__getitem__) for sighting in sightings}


class _FaceDownCard:
    """Stands in for a card. It has no rank or suit, and cannot be compared or hashed."""

    def __eq__(self, other: object) -> bool:
        raise TypeError("the card is face down")


def _deals_without_looking(rules: Rules) -> bool:
    """Whether the rules can deal cards that lie face down, and so deal every deck alike."""
    if rules.deals_in_rows:
        return True
    cells_choose_cards = len(rules.open_cells) + len(rules.reserve_cells) < rules.cells
    if cells_choose_cards and rules.cards_in_cells:
        return False
    question = deal_question(rules._hooks.table, 1)
    deck = tuple(_FaceDownCard() for _ in question["deck"])
    try:
        rules._hooks.ask("deal", [{**question, "deck": deck}])
    except (PluginError, TableRefused):
        return False
    return True
