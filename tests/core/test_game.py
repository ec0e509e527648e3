import copy
import pickle

import pytest

import freecell
from freecell import BoardError, Card, ConfigError, Game, Position
from freecell.engine.autoplay import safe_cards
from freecell.engine.position import foundations_at
from random_rules import can_be_won, tables
from support import cards, endgame, rules_of


def safe_at(rules, *heights):
    """The safe cards with so many clubs, diamonds, hearts and spades home."""
    return safe_cards(rules, Position([], [], foundations_at(heights)))


def test_a_move_and_its_auto_moves_are_one_step():
    game = Game(rules_of(), 1, autoplay="safe")
    game.play("6a")
    before = game.position
    assert [str(move.card) for move in game.play("6b")] == ["2C", "AC", "AS", "2C"]
    assert [str(move) for move in game.history] == ["6a", "6b"]
    assert [str(move) for move in game.moves] == ["6a", "6b", "6h", "6h", "bh"]
    assert game.undo()
    assert game.position == before


def test_auto_play_is_off_in_the_library_and_runs_on_the_opening_position():
    assert Game(rules_of(), 2).position == rules_of().deal(2)
    game = Game(rules_of(), 2, autoplay="aces")
    assert [str(move.card) for move in game.moves] == ["AS"]
    assert game.start == rules_of().deal(2)
    assert not game.undo()


def test_a_new_move_forgets_what_was_undone_and_a_restart_does_not():
    game = Game(rules_of(), 1)
    game.play("1a")
    game.play("2b")
    game.restart()
    assert game.position == game.start
    assert [str(move) for move in game.undone] == ["1a", "2b"]
    game.play("3a")
    assert not game.redo()


def test_a_copy_goes_its_own_way():
    game = Game(rules_of(), 1)
    game.copy().play("1a")
    assert (game.history, game.undone) == ((), ())


def test_with_no_deal_a_game_is_a_random_one():
    games = [Game(rules_of()) for _ in range(3)]
    assert len({game.deal for game in games}) > 1
    assert games[0].position == rules_of().deal(games[0].deal)


def test_a_position_that_does_not_fit_is_refused_with_every_fault():
    position = Position([cards("AS AS")], [None])
    with pytest.raises(BoardError) as error:
        Game(rules_of(), position=position)
    for fault in ("1 column, but the rules have 8", "1 cell", "AS appears twice", "KS are missing"):
        assert fault in str(error.value)


def test_an_unknown_kind_of_auto_play_is_refused():
    with pytest.raises(ConfigError, match="safe, aces or off"):
        Game(rules_of(), 1, autoplay="all")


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


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_game_and_its_rules_survive_copying_and_pickling(clone):
    game = Game(rules_of("seahaven", wrap=True), 1)
    game.play("1a")
    twin = clone(game)
    assert (twin.position, twin.legal_moves()) == (game.position, game.legal_moves())
    assert (twin.rules.settings, twin.rules.deal(2)) == (game.rules.settings, game.rules.deal(2))
    assert twin.undo()
    assert len(game.history) == 1


def test_a_name_for_rules_or_a_number_for_a_position_is_refused_with_the_way_to_one():
    with pytest.raises(ConfigError, match="load_rules"):
        Game("bakers", 1)
    with pytest.raises(ConfigError, match="load_rules"):
        freecell.survey("bakers", 1, 2)
    with pytest.raises(BoardError, match=r"rules\.deal"):
        freecell.solve(rules_of(), 1)


def test_a_table_setting_under_a_layers_name_gets_its_own_name_suggested():
    with pytest.raises(ConfigError, match="did you mean 'cells'"):
        freecell.load_rules(**{"freecell.cells": 3})
