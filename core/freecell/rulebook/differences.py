"""How two sets of rules differ in play, whatever layers and settings state them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.deals import deal_table, shuffled_deck
from freecell.engine.places import Place, places
from freecell.engine.position import FOUNDATION_NAMES, Position
from freecell.engine.tables import RuleTables, spaces
from freecell.errors import FreeCellError
from freecell.plugins.hookspecs import HOOKS
from freecell.public import public
from freecell.rulebook.description import rule_texts
from freecell.rules import Rules, check_rules
from freecell.wording import describe_cards, describe_place, labels, plural
from freecell.wording.foundation_rules import describe_foundations

#: A `deal` hook is code, so all that can be compared is what it deals.
COMPARED_DEALS = range(1, 1001)

#: Our rule and theirs in words, or `None` if they play alike.
_Sides = tuple[str, str] | None


@public("freecell")
@dataclass(frozen=True)
class RuleDifference:
    """One rule in which two games differ.

    `rule` is a setting of the table, with the two values; or a hook, with each game's rule in
    words.
    """

    rule: str
    ours: int | str
    theirs: int | str

    @property
    def heading(self) -> str | None:
        """What a player calls a hook's rule, such as "Building". A setting has none."""
        return _comparison(self.rule).heading if self.rule in HOOKS else None


def compare_rules(ours: Rules, theirs: Rules) -> list[RuleDifference]:
    """Each rule in which `ours` plays or deals otherwise than `theirs`.

    The deal is compared on numbers 1 to 1,000. Two games that both deal in plain rows do not
    differ in it, whatever the size of their tables.
    """
    check_rules(ours)
    check_rules(theirs)
    our_game, their_game = _Dealt(ours), _Dealt(theirs)
    differences = _table_differences(our_game, their_game)
    for hook in our_game.texts:  # every hook, in reading order
        sides = _comparison(hook).compare(hook, our_game, their_game)
        if sides:
            differences.append(RuleDifference(hook, *sides))
    return differences


class _Dealt:
    """Some rules with their openings, and with what can be learnt only from those."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        #: By deal number. A deal that the rules refuse is left out.
        self.deals: dict[int, Position] = {}
        for number in COMPARED_DEALS:
            try:
                self.deals[number] = rules.deal(number)
            except FreeCellError:
                continue
        self.openings = list(self.deals.values())
        self.tables_by_base = {tables.base: tables for tables in map(rules.at, self.openings)}
        self.texts = rule_texts(rules, self.openings)

    def table(self) -> dict[str, int | str]:
        bases = list(self.tables_by_base)
        return {
            "decks": self.rules.decks,
            "columns": self.rules.columns,
            "cells": self.rules.cells,
            "cards_in_cells": self.rules.cards_in_cells,
            "foundations": self.rules.foundations,
            "base_rank": bases[0].name.lower() if len(bases) == 1 else "dealt",
        }

    def foundation_rule(self) -> dict[tuple[Rank, Place], frozenset[Card]]:
        """What each place takes that a foundation can come to have open, by the deal's base."""
        rule: dict[tuple[Rank, Place], frozenset[Card]] = {}
        for opening in self.openings:
            tables = self.rules.at(opening)
            starts = [Place.above(pile, cards) for pile, cards in enumerate(opening.foundations)]
            if any((tables.base, place) not in rule for place in starts):
                for place, takes in places(tables, opening.foundations):
                    rule[tables.base, place] = takes
        return rule

    def deals_in_rows(self) -> bool:
        """Whether every deal is the engine's own, as it may be in spite of a `deal` hook."""
        rules = self.rules
        for number, opening in self.deals.items():
            deck = shuffled_deck(number, rules.decks)
            in_rows = deal_table(deck, rules.columns, rules.cells, rules.cards_in_cells)
            if _layout(opening) != _layout(in_rows):
                return False
        return len(self.deals) == len(COMPARED_DEALS)


def _table_differences(ours: _Dealt, theirs: _Dealt) -> list[RuleDifference]:
    our_table, their_table = ours.table(), theirs.table()
    return [
        RuleDifference(setting, our_table[setting], their_table[setting])
        for setting in our_table
        if our_table[setting] != their_table[setting]
    ]


# The foundations


def _compare_foundations(hook: str, ours: _Dealt, theirs: _Dealt) -> _Sides:
    our_rule, their_rule = ours.foundation_rule(), theirs.foundation_rule()
    if our_rule == their_rule:
        return None
    our_text = describe_foundations(ours.rules, ours.openings)
    their_text = describe_foundations(theirs.rules, theirs.openings)
    if our_text != their_text:
        # Piles that are dealt other cards have other places open, and may yet share their rule.
        if ours.rules.foundations == theirs.rules.foundations and _extends(our_rule, their_rule):
            return None
        return our_text, their_text

    # The words leave out which suit a pile has, and cut a long listing short.
    for (base, place), takes in our_rule.items():
        their_takes = their_rule.get((base, place), takes)
        if takes != their_takes:
            return _takes(place, takes), _takes(place, their_takes)
    return None


def _extends(
    one: dict[tuple[Rank, Place], frozenset[Card]], other: dict[tuple[Rank, Place], frozenset[Card]]
) -> bool:
    """Whether one of two foundation rules has all the answers of the other."""
    return one.items() <= other.items() or other.items() <= one.items()


def _takes(place: Place, cards: frozenset[Card]) -> str:
    if place.onto is None:
        state = "While empty"
    else:
        state = f"With {plural(place.height, 'card')} and {place.onto.label} on top"
    pile = describe_place(FOUNDATION_NAMES[place.pile])
    return f"{state}, {pile} takes {describe_cards(cards)}."


# The deal


def _compare_deals(hook: str, ours: _Dealt, theirs: _Dealt) -> _Sides:
    if ours.deals_in_rows() and theirs.deals_in_rows():
        return None
    for number in COMPARED_DEALS:
        our_layout = _layout(ours.deals.get(number))
        their_layout = _layout(theirs.deals.get(number))
        for place in our_layout | their_layout:
            if our_layout.get(place) != their_layout.get(place):
                return _deal_text(ours, number, place), _deal_text(theirs, number, place)
    return None


def _layout(opening: Position | None) -> dict[str, Sequence[Card]]:
    """The cards of each place that has any, so that another empty cell is no other layout."""
    if opening is None:
        return {}
    names = (*opening.column_names, *opening.cell_names, *opening.foundation_names)
    return {name: opening.cards_at(name) for name in names if opening.cards_at(name)}


def _deal_text(game: _Dealt, number: int, place: str) -> str:
    """The deal in words, with a place that shows the difference where those may not."""
    if number not in game.deals:
        return f"{game.texts['deal']} Deal {number} cannot be dealt."
    cards = labels(_layout(game.deals[number]).get(place, ())) or "no card"
    return f"{game.texts['deal']} Deal {number} gives {describe_place(place)} {cards}."


# The cells and the columns


def _compare_tables(
    same: Callable[[RuleTables, RuleTables], bool], hook: str, ours: _Dealt, theirs: _Dealt
) -> _Sides:
    our_text, their_text = ours.texts[hook], theirs.texts[hook]
    if our_text == their_text:
        return None  # even "the rank below the base" is one rule, whatever the two bases
    pairs = _tables_to_compare(ours.tables_by_base, theirs.tables_by_base)
    return None if all(same(*pair) for pair in pairs) else (our_text, their_text)


def _tables_to_compare(
    ours: dict[Rank, RuleTables], theirs: dict[Rank, RuleTables]
) -> list[tuple[RuleTables, RuleTables]]:
    """For each base rank, both games' tables. A game that never has that base gives its first."""
    our_first, their_first = ours[min(ours)], theirs[min(theirs)]
    return [(ours.get(base, our_first), theirs.get(base, their_first)) for base in ours | theirs]


def _same_cells(ours: RuleTables, theirs: RuleTables) -> bool:
    shared_cells = range(min(ours.cells, theirs.cells))
    if any(ours.cell_takes(cell) != theirs.cell_takes(cell) for cell in shared_cells):
        return False
    # A cell that only one table has goes without saying, unless only that table has choosy ones.
    return _has_choosy_cells(ours) == _has_choosy_cells(theirs)


def _has_choosy_cells(rules: RuleTables) -> bool:
    return len(rules.open_cells) < rules.cells


def _same_building(ours: RuleTables, theirs: RuleTables) -> bool:
    both_have_twins = min(ours.decks, theirs.decks) > 1
    for onto in DECK:
        disputed = ours.takes(onto) ^ theirs.takes(onto)
        if disputed - (set() if both_have_twins else {onto}):
            return False
    return True


def _same_filling(ours: RuleTables, theirs: RuleTables) -> bool:
    return all(
        ours.can_fill_empty_column(card) == theirs.can_fill_empty_column(card) for card in DECK
    )


def _same_limits(ours: RuleTables, theirs: RuleTables) -> bool:
    """Whether they agree on every run that both can build, in every space that both can have."""
    longest = min(_longest_run(ours), _longest_run(theirs))
    columns = min(ours.columns, theirs.columns)
    cells = min(len(ours.open_cells), len(theirs.open_cells))
    return all(
        min(ours.sequence_limit(*space), longest) == min(theirs.sequence_limit(*space), longest)
        for space in spaces(columns, cells)
    )


def _longest_run(rules: RuleTables) -> int:
    """No run has more cards than this. Where ranks can go round in a circle, it is every card."""
    length = 0
    last_cards: Iterable[Card] = DECK
    while last_cards and length < rules.decks * len(DECK):
        length += 1
        last_cards = {card for onto in last_cards for card in rules.takes(onto)}
    return length


# Any other hook


def _compare_answers(hook: str, ours: _Dealt, theirs: _Dealt) -> _Sides:
    """The first question that both games are asked, and that they answer differently."""
    their_answers = {_call(hook, asked): answer for asked, answer in theirs.rules.answers(hook)}
    for asked, answer in ours.rules.answers(hook):
        call = _call(hook, asked)
        if their_answers.get(call, answer) != answer:
            return f"{call} is {answer}.", f"{call} is {their_answers[call]}."
    return None


def _call(hook: str, question: dict[str, object]) -> str:
    arguments = ", ".join(f"{name}={value}" for name, value in question.items())
    return f"{hook}({arguments})"


class _Comparison(NamedTuple):
    heading: str
    compare: Callable[[str, _Dealt, _Dealt], _Sides]


#: The hooks whose rules have words. One that is not here is compared answer by answer.
_IN_WORDS = {
    "can_go_home": _Comparison("Foundations", _compare_foundations),
    "deal": _Comparison("The deal", _compare_deals),
    "can_fill_cell": _Comparison("Cells", partial(_compare_tables, _same_cells)),
    "can_build": _Comparison("Building", partial(_compare_tables, _same_building)),
    "can_fill_empty_column": _Comparison("Empty columns", partial(_compare_tables, _same_filling)),
    "sequence_limit": _Comparison("Runs", partial(_compare_tables, _same_limits)),
}


def _comparison(hook: str) -> _Comparison:
    return _IN_WORDS.get(hook, _Comparison(hook, _compare_answers))
