from engine_support import ONE_EMPTY, game_on
from freecell import Card, Move
from freecell.wording import describe_move, describe_place


def test_a_move_is_described_by_its_cards():
    game = game_on(ONE_EMPTY, "relaxed")
    words = describe_move(game.position, Move(Card.parse("9S"), 3, "1", "2"))
    assert words == "9♠ 8♥ 7♠ from column 1 onto 10♦ in column 2"


def test_a_place_is_named_by_its_kind():
    names = [describe_place(place) for place in ("12", "a", "h", "h2")]
    assert names == ["column 12", "cell a", "the foundation", "foundation 2"]
