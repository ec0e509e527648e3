"""Why a hint's move is made: the first thing that the winning line gains by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from freecell.engine.autoplay import Autoplay, auto_play, safe_cards
from freecell.engine.cards import DECK, Card
from freecell.engine.moves import Move, apply_unchecked, pile_of
from freecell.engine.position import Position, is_home
from freecell.engine.tables import RuleTables
from freecell.public import public
from freecell.wording import describe_place, labels

#: How many of the player's moves ahead an aim may lie. One that is further off explains nothing.
HORIZON = 12
#: An aim that is this near is a better reason than anything that the move gains in itself.
_SOON = 3

Aim = Literal["home", "free-card", "empty-column", "free-cell", "build"]


@public("freecell")
@dataclass(frozen=True)
class Reason:
    """What a hint's move is for. `str(reason)` is the move with its purpose.

    Once the first `within` moves of the hint are made, this holds:

    - "home": `card` has gone home. If it is not the card moved, it lies `onto` that one.
    - "free-card": `card`, which is now buried in the column `place`, has gone home.
    - "empty-column", "free-cell": `place` is empty.
    - "build": `card` lies on `onto`, in the column `place`.
    """

    aim: Aim
    within: int
    #: The hint's move in a few words: "6♣ to a cell".
    action: str
    card: Card | None = None
    place: str | None = None
    onto: Card | None = None
    #: Whether `card` is the one moved, and can go home at no risk.
    is_safe: bool = False

    @property
    def goal(self) -> str:
        """The aim alone, as a sentence that leaves the move for the player to find."""
        card, place, onto = self._names()
        at_once = self.within == 1
        moves = f"{self.within} moves"
        match self.aim:
            case "home" if self.onto is None:
                return f"Send {card} home."
            case "home" if at_once:
                return f"Make way for {card} to go home."
            case "home":
                return f"Get {card} home: it takes {moves}."
            case "free-card" if at_once:
                return f"Free {card}, so that it goes home."
            case "free-card":
                return f"Free {card}: it can be home in {moves}."
            case "empty-column":
                return f"Empty {place}." if at_once else f"Empty {place}: it takes {moves}."
            case "free-cell":
                return f"Find another place for {card}, to free its cell."
            case "build" if at_once:
                return f"Find a card to build {card} on."
            case "build":
                return f"Get {card} onto {onto}: it takes {moves}."

    @property
    def purpose(self) -> str:
        """The words that follow the move: "to free A♦, which goes home in 3 moves"."""
        card, place, onto = self._names()
        at_once = self.within == 1
        when = "at once" if at_once else f"in {self.within} moves"
        match self.aim:
            case "home" if self.is_safe:
                return "which is safe: no card needs it to build on"
            case "home" if self.onto is None:
                return "to get it out of the way"
            case "home" if self.within == 2:
                return f"so that {card} can follow next"
            case "home":
                return f"so that {card} can follow {when}"
            case "free-card":
                return f"to free {card}, which goes home {when}"
            case "empty-column":
                return f"to empty {place}" if at_once else f"to empty {place} {when}"
            case "free-cell":
                return f"to free {place}"
            case "build":
                return "to build a run" if at_once else f"so that {card} can go onto {onto} {when}"

    def __str__(self) -> str:
        return f"{self.action}, {self.purpose}"

    def _names(self) -> tuple[str, str, str]:
        return (
            self.card.label if self.card else "",
            describe_place(self.place) if self.place else "",
            self.onto.label if self.onto else "",
        )


class _Event(NamedTuple):
    """One move of the line, made by the player or by auto-play."""

    #: The number of the player's move that it is, or that set it off, from 1.
    turn: int
    move: Move
    before: Position
    after: Position
    #: The position once that turn's auto-play has ended.
    settled: Position


def reason_for(
    rules: RuleTables, position: Position, line: Sequence[Move], autoplay: Autoplay
) -> Reason | None:
    """The reason for the first move of a winning line; None if the next few moves show none."""
    rules = rules.at(position)
    first, *later = _events(rules, position, line[:HORIZON], autoplay)
    action = _action(position, first.move)

    # A move gains something where its cards were, or where they go. The nearer gain is its reason.
    gains = [
        _gain_at_source(rules, first, later, action),
        _gain_at_target(rules, first, later, action),
    ]
    nearest = min(filter(None, gains), key=lambda gain: gain.within, default=None)
    if nearest and nearest.within <= _SOON:
        return nearest
    card, goes_home = first.move.card, is_home(first.move.target)
    if _frees_a_cell(rules, position, first.move):
        return Reason("free-cell", 1, action, card, first.move.source)
    if goes_home and _is_safe_at_home(rules, position, card):
        return Reason("home", 1, action, card, is_safe=True)
    if nearest:
        return nearest

    # It prepares nothing within the horizon, so it has to be worth making in itself.
    if goes_home:
        return Reason("home", 1, action, card)
    return _building(first, action)


def _events(
    rules: RuleTables, position: Position, line: Sequence[Move], autoplay: Autoplay
) -> list[_Event]:
    events = []
    for turn, players_move in enumerate(line, 1):
        moved = apply_unchecked(rules, position, players_move)
        settled, auto_moves = auto_play(rules, moved, autoplay)
        for move in (players_move, *auto_moves):
            after = apply_unchecked(rules, position, move)
            events.append(_Event(turn, move, position, after, settled))
            position = after
    return events


def _gain_at_source(
    rules: RuleTables, first: _Event, later: Sequence[_Event], action: str
) -> Reason | None:
    """What the line digs for in the column that the first move takes cards from."""
    column = first.move.source
    if column not in first.before.column_names:
        return None
    empty_column_is_of_use = any(rules.can_fill_empty_column(card) for card in DECK)
    if not first.after.cards_at(column):
        return Reason("empty-column", 1, action, place=column) if empty_column_is_of_use else None

    # A card that is dug out and built elsewhere is the reason only if the digging leads no further.
    built_elsewhere = None
    for event in later:
        if event.move.target == column:
            if event.move.card == first.move.card:  # putting it back is no reason to move it
                return built_elsewhere
            return _building(event, action) or built_elsewhere
        if event.move.source != column:
            continue
        if is_home(event.move.target):
            return Reason("free-card", event.turn, action, event.move.card, column)
        if not event.after.cards_at(column) and empty_column_is_of_use:
            return Reason("empty-column", event.turn, action, place=column)
        built_elsewhere = built_elsewhere or _building(event, action)
    return built_elsewhere


def _gain_at_target(
    rules: RuleTables, first: _Event, later: Sequence[_Event], action: str
) -> Reason | None:
    """The card that the line next puts on the first move's cards, before they move again."""
    target = first.move.target
    if is_home(target):
        pile = pile_of(rules, first.before, first.move)
        for event in later:
            if is_home(event.move.target) and pile_of(rules, event.before, event.move) == pile:
                return Reason("home", event.turn, action, event.move.card, onto=first.move.card)
        return None
    for event in later:
        if event.move.source == target:
            return None
        if event.move.target == target:
            return _building(event, action)
    return None


def _building(event: _Event, action: str) -> Reason | None:
    """The aim that a move meets, if it puts a card on another and auto-play leaves it there."""
    column = event.move.target
    if column not in event.before.column_names:
        return None
    below = event.before.cards_at(column)
    if not below or len(event.settled.cards_at(column)) <= len(below):
        return None
    return Reason("build", event.turn, action, event.move.card, column, onto=below[-1])


def _frees_a_cell(rules: RuleTables, position: Position, move: Move) -> bool:
    """Whether a card leaves the cells, from one that can take another."""
    cells = position.cell_names
    if move.source not in cells or move.target in cells:
        return False
    return bool(rules.cell_takes(cells.index(move.source)))


def _is_safe_at_home(rules: RuleTables, position: Position, card: Card) -> bool:
    """Whether it is safe, in a game in which a card might otherwise be kept to build on."""
    has_building = any(rules.takes(other) for other in DECK)
    return has_building and card in safe_cards(rules, position)


def _action(position: Position, move: Move) -> str:
    cards = labels(position.cards_at(move.source)[-move.count :])
    if is_home(move.target):
        return f"{cards} home"
    if move.target in position.cell_names:
        return f"{cards} to a cell"
    below = position.cards_at(move.target)
    return f"{cards} onto {below[-1].label}" if below else f"{cards} to an empty column"
