from freecell_tuxedo import Tails, Tuxedo

from freecell import Card, load_rules
from freecell.testing import assert_sound


def test_both_games_are_sound() -> None:
    assert_sound(Tuxedo, strict=True)
    assert_sound(Tails, strict=True)


def test_a_king_lies_on_the_ace_of_its_suit() -> None:
    king = Card.parse("KS")
    assert load_rules(Tuxedo).takes(Card.parse("AS")) == {king}
    assert not load_rules(Tuxedo, wrap=False).can_build(king, Card.parse("AS"))


def test_the_last_three_cards_go_to_columns_1_4_and_7() -> None:
    columns = load_rules(Tuxedo).deal(1).columns
    assert [len(column) for column in columns] == [8, 7, 7, 8, 7, 7, 8]
    assert [str(columns[index][-1]) for index in (0, 3, 6)] == ["9C", "2H", "6H"]
