"""Moves that name their card, as in `7S to 8H` or `AH out`: reading them, and finding them."""

import re
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.moves import Move, moves_home
from freecell.engine.position import CELL_INDEX, CELL_NAMES, HOME, Position, is_home
from freecell.engine.referee import judge
from freecell.engine.tables import RuleTables
from freecell.errors import IllegalMove
from freecell.formats.card_names import RANK, SPELT, SUIT, card_in
from freecell.wording.refusals import describe_refusal

ANY_CELL = "a cell"
ANY_COLUMN = "an empty column"

_CARD = rf"(?<!\w)(?:{SPELT}|{RANK}{SUIT}|{SUIT}{RANK})(?!\w)"
_CELL = r"(?:free[ -]?cell|cell|temp|reserve|free|fc)s?"
_COLUMN = r"(?:col(?:umn)?|pile|stack|cascade|tableau(?: pile)?)"
_EMPTY = r"(?:empty|open|new|vacant|free)"
#: Bullets, numbering, and words that add nothing.
_FILLER = re.compile(r"(?i)^[-\d\s•>#]*\s|^[-•>]|\b(?:move|put|play|the|its|any|an|a(?= \w{4}))\b")
_MOVE = re.compile(
    rf"(?i)(?P<card>{_CARD})(?:[ +]{_CARD})*"  # the rest of its run may be listed too
    rf"(?: from (?:{_CELL}|{_COLUMN})? ?\w{{0,2}})?"
    r"(?P<to> (?:goes )?(?:to|onto|on to|on|into|in) | ?(?:-+>?|=?>|[→\u2013\u2014:]) ?| )"
    r"(?P<target>.+?)"
    rf"(?: (?:in|on) {_COLUMN} \d\d?)?"
)
_HOME_TARGET = re.compile(r"(?:(?:found(?:ation)?s?|home)(?: ?cell| pile)?|out|off|up|h) ?(\d\d?)?")
_COLUMN_TARGET = re.compile(rf"(?:{_EMPTY} )?(?:{_COLUMN} ?#?)?(\d\d?)")
_EMPTY_TARGET = re.compile(rf"{_EMPTY} (?:{_COLUMN}|space)|empty|space")
# Programs number their cells from 0 or from 1, so a number stands for any cell.
_CELL_TARGET = re.compile(rf"(?:{_EMPTY} )?{_CELL}(?: ?#?\d\d?| ([a-gk-o]))?|([a-gk-o])")
_LONGEST_PHRASE = 400


class CardMove(NamedTuple):
    """A move that says which card goes, and not from where."""

    card: Card
    #: The card that it goes on, a place as the notation names it, `ANY_CELL` or `ANY_COLUMN`.
    target: Card | str


def names_a_card(text: str) -> bool:
    return bool(re.search(_CARD, text, re.IGNORECASE))


def parse_card_move(phrase: str, cells: int) -> CardMove | None:
    """The move that a phrase states on a table with so many cells, if it states just one."""
    if len(phrase) > _LONGEST_PHRASE or not names_a_card(phrase):
        return None
    match = _MOVE.fullmatch(" ".join(_FILLER.sub("", phrase).split()))
    if not match:
        return None
    says_more_than_the_card = match.start("to") > match.end("card")
    if says_more_than_the_card and match["to"] == " ":  # as any list of cards would
        return None
    card, target = card_in(match["card"]), _target(match["target"].lower(), cells)
    return CardMove(card, target) if card and target else None


def _target(text: str, cells: int) -> Card | str | None:
    if card := card_in(text):
        return card
    if text == "f" and cells <= CELL_INDEX["f"]:
        return HOME
    if match := _HOME_TARGET.fullmatch(text):
        return HOME + (match[1] or "")
    if match := _COLUMN_TARGET.fullmatch(text):
        return str(int(match[1]))
    if match := _CELL_TARGET.fullmatch(text):
        return match[1] or match[2] or ANY_CELL
    return ANY_COLUMN if _EMPTY_TARGET.fullmatch(text) else None


def is_done(position: Position, move: CardMove) -> bool:
    """Whether it sends home a card that has gone there already."""
    in_play = any(move.card in pile for pile in (*position.columns, position.cells))
    return not in_play and isinstance(move.target, str) and is_home(move.target)


def find_moves(rules: RuleTables, position: Position, move: CardMove) -> list[Move]:
    """Every legal move that it may mean, since a card may have twins. Raises `IllegalMove`."""
    sources = _sources(position, move.card)
    if not sources:
        raise IllegalMove(f"{move.card.label} is home, and never comes back")
    found = []
    reasons = []
    for count, source in sources:
        for target in _targets(rules, position, move, source if count == 1 else None):
            if count > 1 and not target.isdigit():
                cover = position.cards_at(source)[-1]
                reasons.append(f"{move.card.label} lies under {cover.label} in column {source}")
                continue
            ruling = judge(rules, position, source, target, count)
            if isinstance(ruling, Move):
                found.append(ruling)
            else:
                reasons.append(describe_refusal(ruling))
    if not found:
        raise IllegalMove(reasons[0])
    return found


def _sources(position: Position, card: Card) -> list[tuple[int, str]]:
    """For each copy of the card in play, how many cards would move with it, and its place."""
    sources = []
    for place in (*position.column_names, *position.cell_names):
        for count, other in enumerate(reversed(position.cards_at(place)), 1):
            if other == card:
                sources.append((count, place))
    return sorted(sources)


def _targets(
    rules: RuleTables, position: Position, move: CardMove, source: str | None
) -> list[str]:
    """The places that the target may mean: one of each kind, where several are alike.

    `source` is the card's place if it is free to move by itself.
    """
    target = move.target
    if isinstance(target, Card):
        piles = (*position.column_names, *position.foundation_names)
        places = [place for place in piles if position.cards_at(place)[-1:] == (target,)]
        if not places:
            raise IllegalMove(f"{target.label} is not the last card of a column")
        return places
    if target == ANY_COLUMN:
        if not position.empty_columns:
            raise IllegalMove("no column is empty")
        return [position.column_names[position.columns.index(())]]
    if target == ANY_CELL:
        first_of_kind: dict[frozenset[Card], str] = {}
        for index, cell in enumerate(position.cell_names):
            if position.cells[index] is None:
                first_of_kind.setdefault(rules.cell_takes(index), cell)
        return list(first_of_kind.values()) or [CELL_NAMES[0]]  # whose refusal will say why
    if target == HOME and source:
        return [each.target for each in moves_home(rules, position, source)] or [HOME]
    return [target]
