"""Foundations under more decks, another base, and rules that we do not ship."""

import pytest

import freecell
from engine_support import between_the_ends, refusal, suit, table, ways_home
from freecell import DECK, Card, ConfigError, Game, Position, Suit, Variant, hookimpl
from support import cards, rules_of


def test_each_choice_between_unlike_piles_is_listed_once():
    game = between_the_ends()
    assert ways_home(game) == ["1h", "1h7"]


@pytest.mark.parametrize(("move", "pile"), [("1h", 2), ("1h3", 2), ("1h7", 6), ("1-H7", 6)])
def test_a_move_home_takes_the_first_pile_or_the_one_named(move, pile):
    game = between_the_ends()
    [made] = game.play(move)
    assert game.position.foundations[pile][-1] == Card.parse("7H")
    assert made.target == ("h" if pile == 2 else "h7")


def test_piles_that_are_alike_give_one_move():
    rules = rules_of(decks=2, columns=10)
    rest = [card for card in DECK * 2 if str(card) != "AH"]
    game = Game(rules, position=Position([cards("AH"), cards("AH"), rest, *[[]] * 7], [None] * 4))
    assert ways_home(game) == ["1h", "2h"]
    game.play("1h7")
    assert [len(pile) for pile in game.position.foundations] == [0, 0, 0, 0, 0, 0, 1, 0]
    assert game.position.height(Suit.HEARTS) == 1


def test_a_fixed_base_rank_starts_the_foundations_and_turns_the_corner():
    rules = rules_of(base_rank="Q")
    home = [suit(letter, [12, 13, *range(1, 12)]) for letter in "CDS"]
    rest = " ".join(map(str, suit("H", range(11, 1, -1))))
    game = Game(rules, position=table(f"AH KH QH / {rest}", [*home[:2], [], home[2]]))
    assert refusal(game, "2h") == "2♥ can't go to its foundation, which takes Q♥"
    for _ in range(3):
        game.play("1h")
    assert game.position.foundations[2] == tuple(cards("QH KH AH"))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"foundations": 3}, "cannot hold 1 deck"),
        ({"decks": 3, "foundations": 8}, "4 or 12"),
        ({"base_rank": "dealt"}, "puts no card home"),
    ],
)
def test_a_table_that_cannot_work_names_the_cause(settings, cause):
    with pytest.raises(ConfigError, match=cause):
        freecell.load_rules(**settings)


def test_a_hook_is_asked_only_over_the_parameters_that_it_names():
    asked = []

    class Counted(Variant):
        name = "counted"
        extends = "freecell"
        defaults = {"decks": 3, "columns": 18}

        @hookimpl
        def can_go_home(self, card):
            asked.append(card)

    rules = freecell.load_rules(Counted)
    assert Game(rules, 1, autoplay="safe").legal_moves()
    assert set(asked) == set(DECK)
    assert len(asked) <= 4 * len(DECK)  # twice each, for either answer of the engine's own
    assert rules.fingerprint == rules_of(decks=3, columns=18).fingerprint


def test_work_on_a_future_can_be_given_up_and_taken_up_again():
    homes = freecell.load_rules("all-in-a-row").homes

    def give_up(futures_held):
        if futures_held > 100:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        homes.future(0, (), give_up)
    assert homes.future(0, ()).room == 52
