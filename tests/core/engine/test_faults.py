"""Positions that cannot be played."""

import pytest

from engine_support import Choosy, suit, table
from freecell import BoardError, Card, Game, Position
from freecell.engine import faults
from support import cards, rules_of


def test_a_card_three_times_in_two_decks_is_named():
    rules = rules_of(decks=2)
    first, *others = rules.deal(1).columns
    position = Position([(others[0][0], *first[1:]), *others], [None] * 4)
    with pytest.raises(BoardError, match=f"{others[0][0]} appears 3 times") as error:
        Game(rules, position=position)
    assert f"{first[0]} appears once" in str(error.value)


def test_a_foundation_that_the_rules_could_not_have_built_is_named():
    home = [suit(letter, range(1, 14)) for letter in "CDH"] + [cards("AS 3S")]
    rest = " ".join(map(str, suit("S", [2, *range(4, 14)])))
    with pytest.raises(BoardError, match="foundation 4: it has 3S on AS, where it takes 2♠"):
        Game(rules_of(), position=table(rest, home))


def test_a_dealt_foundation_card_need_not_pass_the_rule():
    rules = rules_of("stalactites")
    assert Game(rules, position=rules.deal(123_456)).position == rules.deal(123_456)


def test_every_fault_is_listed_as_data():
    start = rules_of().deal(1)
    first, *others = start.columns
    position = Position([(first[1], *first[1:]), *others], [None] * 3)
    assert faults.position_faults(rules_of(), position) == [
        faults.WrongTable("cell", found=3, wanted=4),
        faults.WrongCopies(Card.parse("KD"), copies=2, decks=1),
        faults.MissingCards((Card.parse("JD"),)),
    ]


def test_a_deal_may_put_any_card_in_a_reserve_but_not_in_a_choosy_cell():
    opening = Position([], cards("2H 3H 4H 5H"))
    [fault] = faults.dealt_cell_faults(rules_of(Choosy), opening)
    assert (fault.cell, str(fault.card)) == (1, "3H")
