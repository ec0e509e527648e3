"""What the rule tables answer, of a position and without one."""

import pytest

from freecell import Card, ConfigError, Rank, Variant, hookimpl
from support import cards, endgame, rules_of


class FromTheBase(Variant):
    name = "from-the-base"
    extends = "petal"

    @hookimpl
    def can_build(self, card, onto, base):
        return card.rank + 1 == onto.rank != base

    @hookimpl
    def can_fill_empty_column(self, base):
        return base == Rank.KING


@pytest.mark.parametrize(
    "question",
    [
        lambda rules: rules.base,
        lambda rules: rules.can_build(*cards("8S 9S")),
        lambda rules: rules.takes(Card.parse("9S")),
        lambda rules: rules.can_fill_empty_column(Card.parse("KS")),
        lambda rules: rules.can_go_home(Card.parse("AC"), None, 0, 0),
        lambda rules: rules.sequence_limit(0, 2),
    ],
)
def test_an_answer_that_depends_on_the_dealt_base_needs_a_position(question):
    rules = rules_of(FromTheBase)
    with pytest.raises(ConfigError, match=r"rules\.at\(position\)"):
        question(rules)
    assert question(rules.at(rules.deal(1))) is not None


def test_an_answer_that_is_the_same_for_every_base_needs_none():
    penguin = rules_of("penguin")
    assert penguin.takes(Card.parse("AS")) == {Card.parse("KS")}
    assert penguin.can_go_home(Card.parse("AC"), Card.parse("KC"), 1, 0)
    assert rules_of("petal").can_fill_empty_column(Card.parse("5H"))


def test_the_tables_of_a_position_answer_for_its_base_even_if_that_is_the_ace():
    rules = rules_of("penguin")
    for deal, base, fills in ((1, Rank.JACK, "TS"), (11982, Rank.ACE, "KS")):
        tables = rules.at(rules.deal(deal))
        assert tables.base == base
        assert tables.can_fill_empty_column(Card.parse(fills))


def test_can_go_home_answers_as_the_hook_does():
    ace, two, king = cards("AC 2C KC")
    assert rules_of().can_go_home(ace, None, 0, 0)
    assert not rules_of().can_go_home(ace, None, 0, 1)
    assert rules_of().can_go_home(two, onto=ace, height=1, pile=0)
    assert rules_of("bisley").can_go_home(king, None, 0, 4)
    for place in ((None, 0, 4), (None, 0, -1), (ace, 0, 0), (None, 1, 0)):
        with pytest.raises(ConfigError):
            rules_of().can_go_home(two, *place)


def test_a_position_is_asked_about_by_the_names_of_its_places():
    rules, position = rules_of(), endgame("KS KH QS JH / QH", cells="KC - - -")
    assert rules.run_at(position, "1") == tuple(cards("KH QS JH"))
    assert [position.cards_at(place)[-1:] for place in ("a", "b", "h1")] == [
        tuple(cards(text)) for text in ("KC", "", "QC")
    ]
    assert (rules.run_limit(position), rules.run_limit(position, True)) == (4 * 64, 4 * 32)
    takes = rules.foundation_takes(position)
    assert takes == {"h1": {*cards("KC")}, "h2": set(), "h3": {*cards("JH")}, "h4": {*cards("QS")}}


@pytest.mark.parametrize(
    ("name", "usual", "builds", "reserve"),
    [
        ("two-deck", True, True, 0),
        ("raglan", True, True, 6),
        ("penguin", False, True, 0),
        ("scotch-patience", False, True, 0),
        ("worm-hole", False, False, 0),
    ],
)
def test_the_tables_tell_what_kind_of_places_a_game_has(name, usual, builds, reserve):
    rules = rules_of(name)
    start = rules.deal(1)
    assert rules.has_usual_foundations(start) == usual
    assert rules.at(start).moves_between_columns == builds
    assert len(rules.reserve_cells) == reserve
