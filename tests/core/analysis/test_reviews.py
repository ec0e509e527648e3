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


def test_a_win_is_called_the_shortest_possible_only_where_that_is_proved():
    proved = freecell.Review("won", 50, shortest_found=50, lower_bound=50)
    assert str(proved) == "Won in 50 moves.\nThat is the shortest possible."
    for shortest in (50, 47):
        unproved = freecell.Review("won", 50, shortest_found=shortest, lower_bound=46)
        assert "possible" not in str(unproved)
        assert "No win has fewer than 46." in str(unproved)


def test_a_bound_far_under_the_shortest_win_found_is_not_worth_telling():
    assert "No win" not in str(freecell.Review("won", 176, shortest_found=148, lower_bound=5))


def padded_win(deal):
    """The hints' line, with `ab ba` wherever it can be played, and the length of that line."""
    game = Game(rules_of(), deal, autoplay="safe")
    line = game.hint().moves
    for move in line:
        if game.position.cells[0] and not game.position.cells[1]:
            game.play("ab")
            game.play("ba")
        game.play(move)
    return game, len(line)


def test_neither_solve_nor_the_review_of_a_padded_win_is_longer_than_the_hints():
    game, hinted = padded_win(3)
    solved = freecell.solve(game.rules, game.start, autoplay="safe")
    review = freecell.review(game)
    assert review.lower_bound <= review.shortest_found <= len(solved.moves) <= hinted
    assert review.moves > hinted
    assert review.settled


def test_a_review_says_so_when_a_limit_cuts_its_search_short():
    review = freecell.review(padded_win(3)[0], time_limit=0)
    assert (review.result, review.cut_short, review.settled) == ("won", True, False)
    assert "cut short" in str(review)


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
def test_only_the_moves_that_a_dialect_writes_are_counted(deal, file, dialect, monkeypatch):
    monkeypatch.setattr("freecell.analysis.reviews.USUAL_WORK", 0)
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
