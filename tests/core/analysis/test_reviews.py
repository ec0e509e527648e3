import random
from threading import Event

import pytest

import freecell
from freecell import ConfigError, Game, IllegalMove
from support import FIXTURES, endgame, needs_kernel, rules_of

pytestmark = needs_kernel


def at_random(rules, deal, autoplay):
    game, chance = Game(rules, deal, autoplay=autoplay), random.Random(deal)
    while len(game.history) < 25 and (moves := game.legal_moves()):
        game.play(chance.choice(moves))
    return game


def verdict(game):
    return freecell.solve(game.rules, game.position, shorten=False).verdict


@pytest.mark.parametrize(
    ("variant", "deal", "autoplay"),
    [
        ("freecell", 1, "safe"),
        ("bakers", 3, "off"),
        ("forecell", 2, "aces"),
        ("seahaven", 2, "safe"),
        ("penguin", 2, "safe"),
    ],
)
def test_the_losing_move_parts_winnable_from_lost_and_the_other_wins(variant, deal, autoplay):
    game = at_random(rules_of(variant), deal, autoplay)
    history = game.history
    review = freecell.review(game)
    assert (review.result, review.moves, game.history) == ("lost", len(history), history)
    assert review.mistake == history[review.losing_move - 1]
    while len(game.history) > review.losing_move:
        game.undo()
    assert verdict(game) == "unsolvable"
    game.undo()
    assert game.position == review.position
    game.play(str(review.instead))
    assert verdict(game) == "solved"


def test_no_move_is_blamed_where_the_deal_cannot_be_won():
    review = freecell.review(at_random(rules_of(), 11982, "safe"))
    assert (review.result, review.losing_move, review.lost_from_start) == ("lost", None, True)


def test_a_game_that_can_still_be_won_has_no_losing_move():
    game = Game(rules_of(), 1)
    game.play("1a")
    assert freecell.review(game) == freecell.Review("winnable", 1)


def test_a_win_is_set_beside_the_shortest_in_the_players_own_moves():
    game = Game(rules_of(), position=endgame("QS KS"), autoplay="off")
    for move in ["1a", "ab", "bc", "1h", "ch"]:
        game.play(move)
    assert freecell.review(game) == freecell.Review("won", 5, shortest_found=3)
    game = Game(rules_of(), position=endgame("QS KS"), autoplay="safe")
    game.play("1a")
    assert freecell.review(game) == freecell.Review("won", 1, shortest_found=1)


def test_what_the_solver_cannot_tell_is_left_open():
    stop = Event()
    stop.set()
    for limits in ({"stop": stop}, {"time_limit": 0}):
        review = freecell.review(Game(rules_of(), 11982), **limits)
        assert (review.result, review.settled) == ("undecided", False)


def test_written_moves_are_reviewed_as_the_same_game_is():
    game = at_random(rules_of(), 1, "off")
    written = freecell.review_moves(game.rules, game.start, " ".join(map(str, game.history)))
    played = freecell.review(game)
    assert (written.losing_move, written.position) == (played.losing_move, played.position)


@pytest.mark.parametrize(
    ("deal", "file", "dialect"),
    [(2, "catalogue-deal-2.txt", "catalogue"), (1, "fc-solve-sn-deal-1.txt", "uncounted")],
)
def test_only_the_moves_that_a_dialect_writes_are_counted(deal, file, dialect):
    rules, text = rules_of(), (FIXTURES / "solutions" / file).read_text()
    review = freecell.review_moves(rules, rules.deal(deal), text)
    played = freecell.verify(rules, rules.deal(deal), text).played
    assert (review.result, review.moves, review.replay.dialect) == ("won", played, dialect)
    assert review.shortest_found <= played


def test_what_is_no_game_is_refused():
    with pytest.raises(ConfigError, match="not a Game"):
        freecell.review("1a 1b")
    with pytest.raises(IllegalMove, match=r"move 2 \(1a\)"):
        freecell.review_moves(rules_of(), rules_of().deal(1), "1a 1a")
