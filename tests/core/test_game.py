import copy
import pickle

import pytest

import freecell
from freecell import BoardError, Card, ConfigError, Game, Position
from support import cards, endgame, rules_of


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


def test_a_move_can_be_found_without_being_made():
    game = Game(rules_of(), 1)
    assert game.find_move("1", "a") == freecell.Move(Card.parse("6S"), 1, "1", "a")
    with pytest.raises(freecell.IllegalMove, match="6♠ can't go on 9♣"):
        game.find_move("1", "2")
    assert game.history == ()


def test_there_is_a_position_after_each_move_of_auto_play_too():
    game = Game(rules_of(), position=endgame("KS JS QS"), autoplay="safe")
    game.play("1a")
    assert [len(position.columns[0]) for position in game.positions] == [3, 2, 1, 1, 0]
    assert (game.positions[0], game.positions[-1]) == (game.start, game.position)
