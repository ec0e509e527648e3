"""A deal follows the table's settings, or refuses them with the cause."""

import pytest

from freecell import ConfigError
from support import NEAR_FREECELL, cards, rules_of


def heights(position):
    return [len(column) for column in position.columns]


# Loading refuses a deal that drops a card or strays from the table, so a deal here is a sound one.
@pytest.mark.parametrize(
    "name",
    [
        *NEAR_FREECELL,
        "penguin",
        "petal",
        "four-colours",
        "stalactites",
        "clink",
        "cell-11",
        "kings",
        "citadel",
        "good-measure",
        "fan",
        "canister",
    ],
)
def test_a_game_deals_two_decks_to_another_table(name):
    start = rules_of(name, decks=2, columns=11, cells=5, cards_in_cells=3).deal(2)
    assert (len([*start.cards()]), len(start.columns), start.free_cells) == (104, 11, 2)


@pytest.mark.parametrize("name", ["german", "four-colours", "seahaven+german"])
@pytest.mark.parametrize("dealt", [2, 4])
def test_a_cell_that_takes_one_suit_is_dealt_that_suit(name, dealt):
    rules = rules_of(name, cards_in_cells=dealt)
    for number in range(1, 21):
        cells = zip("CSHD", rules.deal(number).cells, strict=True)
        assert [card.suit == suit for suit, card in cells if card] == [True] * dealt


def test_each_of_germans_cells_is_dealt_the_last_card_of_its_suit():
    # Deal 1 ends ... 3D 8C TC 6S 9C 2H 6H.
    assert list(rules_of("german", cards_in_cells=4).deal(1).cells) == cards("9C 6S 6H 3D")


def test_challenge_buries_the_twos_and_aces_of_every_deck():
    columns = rules_of("challenge", decks=2).deal(1).columns
    assert [column[row] for row in (0, 1) for column in columns] == cards(
        "2C 2S 2H 2D AC AS AH AD"
    ) * 2


def test_bath_and_cell_11_keep_their_shapes():
    assert heights(rules_of("bath", cards_in_cells=2).deal(1)) == [1, 2, 3, 4, 5, 6, 7, 8, 7, 7]
    start = rules_of("cell-11", decks=1, columns=9, cells=5, cards_in_cells=3).deal(1)
    assert heights(start) == [5, 5, 6, 6, 6, 6, 5, 5, 5]
    assert list(start.cells) == cards("9C 2H - - 6H")


def test_a_chosen_base_rank_starts_the_foundations_in_place_of_the_first_cards():
    start = rules_of("penguin", base_rank="5").deal(1)
    assert [card.rank for pile in start.foundations for card in pile] == [5, 5, 5]
    assert start.columns[0][0].rank == 5


def test_footling_shares_each_rank_between_its_foundations():
    assert rules_of("footling", foundations=2).homes.takes(1, cards("AS AH")) == set(
        cards("2C 2D 2H 2S")
    )


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("bath", {"columns": 9}, "hold only 45 of the 52 cards"),
        ("bisley", {"foundations": 4}, "8 foundations"),
        ("snake", {"columns": 8}, "at least 9 columns"),
        ("kings", {"decks": 3}, "at least 12 columns"),
        ("clink", {"foundations": 3}, "whole rounds of 13"),
        ("stalactites", {"foundations": 5}, "whole rounds of 13"),
        ("stalactites", {"base_rank": 5}, "base_rank cannot be chosen"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused_with_the_cause(name, settings, cause):
    with pytest.raises(ConfigError, match=cause):
        rules_of(name, **settings)
