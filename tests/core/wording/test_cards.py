import pytest

from freecell import DECK, Rank
from freecell.wording import describe_cards, describe_only, describe_rank


@pytest.mark.parametrize(
    ("chosen", "words", "only"),
    [
        (lambda card: False, "no card", "no card"),
        (lambda card: True, "any card", "any card"),
        (lambda card: card.rank < 13, "any card but a king", "any card but a king"),
        (lambda card: card.color == "red", "any red card", "only red cards"),
        (lambda card: card.suit == "S", "any spade", "only spades"),
        (
            lambda card: card.rank == 8 or str(card) == "TH",
            "an eight or 10♥",
            "only an eight or 10♥",
        ),
    ],
)
def test_a_set_of_cards_is_told_in_few_words(chosen, words, only):
    assert describe_cards(filter(chosen, DECK)) == words
    assert describe_only(filter(chosen, DECK)) == only


def test_a_rank_is_told_by_the_nearer_way_round_from_the_base():
    told = [describe_rank(Rank(rank), Rank.QUEEN) for rank in (12, 11, 2)]
    assert told == ["the base rank", "the rank below the base", "the rank 3 above the base"]
