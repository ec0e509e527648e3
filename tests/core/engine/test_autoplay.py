import random

import pytest

import freecell
from engine_support import (
    Downward,
    suit,
    table,
    ways_home,
)
from freecell import (
    DECK,
    Card,
    Game,
    Position,
)
from freecell.engine.autoplay import safe_cards
from freecell.engine.position import foundations_at
from random_rules import can_be_won, tables
from support import cards, endgame, rules_of


def safe_at(rules, *heights):
    """The safe cards with so many clubs, diamonds, hearts and spades home."""
    return safe_cards(rules, Position([], [], foundations_at(heights)))


@pytest.mark.parametrize(
    ("heights", "safe"),
    [((3, 2, 4, 3), True), ((2, 2, 4, 3), False), ((3, 1, 4, 3), False), ((4, 0, 4, 4), True)],
)
def test_in_freecell_a_five_waits_for_both_black_threes_and_the_other_red_two(heights, safe):
    assert (Card.parse("5H") in safe_at(rules_of(), *heights)) == safe


def test_in_bakers_every_foundation_move_is_safe():
    assert safe_at(rules_of("bakers"), 0, 9, 3, 12) == set(cards("AC TD 4H KS"))


def test_with_wrapping_aces_are_held_back():
    assert safe_at(rules_of("bakers", wrap=True), 0, 0, 1, 0) == set(cards("2H"))


@pytest.mark.parametrize("deal", [1941, 98714])
def test_safe_auto_play_keeps_the_deals_that_greed_loses(deal):
    game = Game(rules_of(), deal, autoplay="safe")
    for move in game.hint(time_limit=60).moves:
        game.play(move)
    assert game.won


def spades_onto_the_king_of_hearts(card, onto):
    in_suit = onto.suit == "S" and onto.rank == card.rank + 1
    return card.suit == "S" and (in_suit or (str(card), str(onto)) == ("KS", "KH"))


def test_where_an_empty_column_lowers_the_limit_no_card_is_safe():
    def limit(free_cells, empty_columns, to_empty_column):
        return 1 if empty_columns else 52

    rules = tables(spades_onto_the_king_of_hearts, lambda card: False, limit, cells=0)
    game = Game(rules, position=endgame("TS KS QS JS / KH / KC / KD", "", 4), autoplay="safe")
    assert game.moves == ()
    assert freecell.solve(rules, game.position).verdict == "solved"
    game.play("3h")  # nothing can be built on that king, and yet this loses the game
    assert not can_be_won(rules, game.position)


def test_a_free_cell_that_lowers_the_limit_does_no_harm():
    def limit(free_cells, empty_columns, to_empty_column):
        return 1 if free_cells else 52

    rules = tables(spades_onto_the_king_of_hearts, lambda card: False, limit, cells=1)
    game = Game(rules, position=endgame("9S KS QS JS TS / KH", "KC", 4), autoplay="safe")
    assert [str(move) for move in game.moves] == ["ah"]
    assert freecell.solve(rules, game.position).verdict == "solved"


def test_a_twin_is_not_sent_home_while_the_other_may_need_its_place():
    whole = [suit(letter, range(1, 14)) for letter in "CDHS"]
    short = [[*pile, *pile] for pile in whole]
    short[2] = suit("H", range(1, 13))
    left = " ".join(map(str, suit("H", range(13, 0, -1))))
    position = table(f"KH / {left}", short)
    game = Game(rules_of(decks=2, foundations=4), position=position, autoplay="safe")
    assert (game.moves, ways_home(game)) == ((), ["1h"])


def test_safe_autoplay_follows_foundations_that_build_down():
    home = [suit(letter, range(13, 1 if letter in "CD" else 2, -1)) for letter in "CDHS"]
    game = Game(
        rules_of(Downward), position=table("AH 2H / 2S AS / AC / AD", home), autoplay="safe"
    )
    assert [str(move.card) for move in game.moves] == ["AC", "AD"]  # each two could hold an ace
    assert len(game.play("1h")) == 2


def random_endgame(rules, chance):
    """Foundations built at random by the rules, with the last cards in few columns."""
    while True:
        home = [list(pile) for pile in rules.deal(1).foundations]
        left = [card for card in DECK if not any(card in pile for pile in home)]
        while len(left) > 8:
            pile = chance.randrange(len(home))
            fitting = sorted(rules.homes.takes(pile, home[pile]).intersection(left))
            if fitting:
                home[pile].append(chance.choice(fitting))
                left.remove(home[pile][-1])
            elif not any(rules.homes.takes(*each) & set(left) for each in enumerate(home)):
                break
        else:
            chance.shuffle(left)
            return Position(freecell.deal_in_rows(left, rules.columns), [None] * rules.cells, home)


@pytest.mark.parametrize(
    "name", ["bisley", "black-hole", "worm-hole", "scotch-patience", "bakers-dozen", "fortress"]
)
def test_autoplay_never_loses_an_endgame_of_a_classic(name):
    rules, chance = rules_of(name, columns=4), random.Random(name)
    endgames = [random_endgame(rules, chance) for _ in range(40)]
    winnable = [position for position in endgames if can_be_won(rules, position)]
    assert winnable
    for position in winnable:
        for autoplay in ("safe", "aces"):
            game = Game(rules, position=position, autoplay=autoplay)
            assert not game.moves or can_be_won(rules, game.position)


@pytest.mark.parametrize("autoplay", ["safe", "aces"])
def test_black_hole_leaves_the_choice_between_two_neighbours_to_the_player(autoplay):
    rules = rules_of("black-hole", columns=4)
    laps = [suit(letter, range(1, 14)) for letter in "SCD"]
    home = [*laps[0], *laps[1], *laps[2], *cards("AH 2H 3H 4H 5H 6H 7H 8H 9H TH")]
    position = table("KH / QH / JH", [home], cells=0, width=4)
    assert Game(rules, position=position, autoplay=autoplay).won == (autoplay == "safe")

    # Both J♥ and K♦ fit on Q♦.
    home = [*laps[0], *laps[1], *laps[2][:12]]
    rest = " ".join(map(str, suit("H", range(10, 0, -1))))
    position = table(f"JH / KD / {rest} / KH QH", [home], cells=0, width=4)
    assert Game(rules, position=position, autoplay=autoplay).moves == ()
