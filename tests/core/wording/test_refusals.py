"""What a player is told of a move that the rules refuse."""

import pytest

from engine_support import ONE_EMPTY, Choosy, between_the_ends, game_on, refusal, suit, table
from freecell import Card, Game, Move
from support import endgame, rules_of


@pytest.mark.parametrize(
    ("variant", "move", "reason"),
    [
        ("freecell", "12", "8♥ can't go on 9♦, which takes 8♣ or 8♠"),
        ("bakers", "12", "8♥ can't go on 9♦, which takes 8♦"),
        ("freecell", "1h", "8♥ can't go to its foundation, which takes 7♥"),
        ("freecell", "1a", "cell a holds K♣; cell b, c or d is free"),
        ("freecell", "b1", "cell b is empty"),
        ("freecell", "h1", "a card never comes back from a foundation"),
        ("freecell", "11", "8♥ is already in column 1"),
        ("freecell", "19", "there is no column 9; the columns are 1 to 8"),
        ("freecell", "1e", "there is no cell e; the cells are a, b, c and d"),
        ("freecell", "1bv2", "a cell takes one card at a time, not 2"),
        ("freecell", "18v0", "a move takes at least one card"),
        ("freecell", "18v2", "only 8♥ can move from column 1, not 2 cards (18 moves 1 card)"),
    ],
)
def test_a_refusal_says_why_and_what_would_work(variant, move, reason):
    position = endgame("7H 9H TH JH QH KH 8H / TD JD QD KD 9D", cells="KC - - -")
    assert refusal(Game(rules_of(variant), position=position), move) == reason


def test_one_empty_column_moves_two_cards_in_freecell():
    reason = refusal(game_on(ONE_EMPTY), "12")
    assert reason == "that run has 3 cards; with 0 free cells and 1 empty column you can move 2"


def test_a_long_run_is_refused_with_the_number_that_can_move():
    position = endgame("QS JH TS 9H 8S / KH / JS / QH / TH / 9S / KS", cells="KC KD QD -")
    reason = refusal(Game(rules_of(), position=position), "12")
    assert reason == "that run has 5 cards; with 1 free cell and 1 empty column you can move 4"


def test_a_move_made_for_another_position_is_refused():
    assert "is for A♠" in refusal(Game(rules_of(), 1), Move(Card.parse("AS"), 1, "1", "a"))


def test_a_named_pile_that_refuses_says_what_it_takes():
    game = between_the_ends()
    assert refusal(game, "1h5") == (
        "7♥ can't go to foundation 5, which takes K♣; foundation 3 takes it"
    )
    assert "the foundations are 1 to 8" in refusal(game, "1h9")
    assert "never comes back" in refusal(game, "h31")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1a", "cell a takes no card; cell b or d is free for 6♠"),
        ("3b", "cell b takes only spades; cell c or d is free for 2♥"),
        ("1c", "cell c takes only red cards; cell b or d is free for 6♠"),
    ],
)
def test_a_cell_says_what_it_takes(move, reason):
    game = Game(rules_of(Choosy), 1)
    assert refusal(game, move) == reason
    assert move not in map(str, game.legal_moves())


def test_only_cells_that_take_every_card_lengthen_a_run():
    home = [
        suit(letter, range(1, top)) for letter, top in zip("CDHS", (13, 12, 10, 11), strict=True)
    ]
    position = table("KH QS JH / KS / KD JS TH / KC QD / QH", home, width=5)
    game = Game(rules_of(Choosy, columns=5), position=position)
    assert "34" in map(str, game.legal_moves())
    game.play("1d")
    assert "with 0 free cells (only those that take every card count)" in refusal(game, "34v2")
