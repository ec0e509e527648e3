import random
from collections import deque
from itertools import islice
from threading import Event

import pytest

import freecell
from freecell import Game
from support import FIXTURES, endgame, needs_kernel, rules_of

pytestmark = needs_kernel

TANGLE = "JS KH QS / JH KS QH"


def small_game(autoplay="safe"):
    rules = rules_of(columns=4, cells=2)
    return Game(rules, position=endgame(TANGLE, cells="- -", width=4), autoplay=autoplay)


def fewest_moves(game):
    """By a breadth-first search through the engine."""
    waiting, seen = deque([(game.copy(), 0)]), {game.position}
    while waiting:
        here, moves = waiting.popleft()
        if here.won:
            return moves
        for move in here.legal_moves():
            there = here.copy()
            there.play(move)
            if there.position not in seen:
                seen.add(there.position)
                waiting.append((there, moves + 1))
    return None


def late_game(deal, moves_left):
    """A game that starts near the end of a deal's solution, and the shortest win from there."""
    game = Game(rules_of(), deal, autoplay="safe")
    for move in game.hint().moves[:-moves_left]:
        game.play(move)
    late = Game(game.rules, position=game.position, autoplay="safe")
    return late, freecell.solve(late.rules, late.start, autoplay="safe", shortest=True).moves


def after(game, moves):
    """A copy of the game with the moves made, or None if one is illegal."""
    trial = game.copy()
    try:
        for move in moves:
            trial.play(move)
    except freecell.IllegalMove:
        return None
    return trial


def round_trips(game, meanwhile):
    """Each pair of moves that changes nothing if it is put around the moves `meanwhile`."""
    goal = after(game, meanwhile).position
    for out in game.legal_moves():
        away = after(game, [out, *meanwhile])
        for back in away.legal_moves() if away else []:
            puts_it_back = (back.card, back.target) == (out.card, out.source)
            if puts_it_back and after(away, [back]).position == goal:
                yield out, back


@pytest.mark.parametrize(("deal", "gap"), [(1, 0), (5, 2)])
def test_in_a_padded_win_the_needless_moves_are_marked_and_no_others(deal, gap):
    start, line = late_game(deal, 12)
    tried = 0
    for made in range(0, len(line) - gap, 3):
        game, meanwhile = after(start, line[:made]), line[made : made + gap]
        for out, back in islice(round_trips(game, meanwhile), 3):
            review = freecell.review(
                after(game, [out, *meanwhile, back, *line[made + gap :]]), steps=True
            )
            marked = {step.number: step.waste for step in review.steps if step.mark != "best"}
            assert marked == {made + 1: 1, made + gap + 2: 1}
            assert review.shortest_found == len(line)
            tried += 1
    assert tried >= 4


def test_a_trip_within_a_trip_is_needless_too():
    game = Game(rules_of(), position=endgame("TS KS QH JS / QS KH"), autoplay="off")
    steps = freecell.review(after(game, ["1a", "1b", "2c", "b1", "a1"]), steps=True).steps
    assert [step.in_detour for step in steps] == [True, True, False, True, True]


def test_a_card_that_comes_back_once_its_absence_was_used_made_no_detour():
    game = Game(rules_of(), position=endgame("KH QH QS / KS"), autoplay="off")
    steps = freecell.review(after(game, ["1a", "12", "a1"]), steps=True).steps
    assert not any(step.in_detour for step in steps)


@pytest.mark.parametrize("seed", range(3))
def test_the_waste_of_a_move_is_what_it_adds_to_the_shortest_win(seed):
    game, chance = small_game(), random.Random(seed)
    distances, layouts = [fewest_moves(game)], [sorted(game.position.columns)]
    while not game.won:
        game.play(chance.choice(game.legal_moves()))
        layout = sorted(game.position.columns)
        distance = None if layout in layouts else fewest_moves(game)
        if distance is None:
            game.undo()
            if len(layouts) < 4 or chance.random() < 0.9:
                continue
            game.play(game.hint().move)
            distance = fewest_moves(game)
        distances.append(distance)
        layouts.append(sorted(game.position.columns))
    review = freecell.review(game, steps=True)
    assert [step.waste for step in review.steps] == [
        1 + distances[made + 1] - distances[made] for made in range(review.moves)
    ]
    assert sum(step.waste for step in review.steps) == review.moves - distances[0] > 0
    for step in review.steps:
        assert (step.mark == "wasteful") == (step.waste > 0) == (step.better is not None)
        if step.better:
            trial = Game(game.rules, position=step.position, autoplay="safe")
            trial.play(step.better)
            assert fewest_moves(trial) == distances[step.number - 1] - 1


def test_a_lost_game_is_marked_up_to_its_losing_move_and_lost_after_it():
    rules = rules_of()
    review = freecell.review_moves(rules, rules.deal(1), "1a 1b 1c 1d 16", steps=True)
    marks = [step.mark for step in review.steps]
    assert set(marks[:3]) <= {"best", "wasteful"}
    assert marks[3:] == ["losing", "lost"]
    assert review.steps[3].better == review.instead
    assert str(review.steps[3]).startswith(f"Loses the game; better was {review.instead} (")


def test_every_move_of_a_game_that_was_never_winnable_is_lost():
    game = Game(rules_of("bakers"), 14)
    game.play("1a")
    assert [step.mark for step in freecell.review(game, steps=True).steps] == ["lost"]


def test_progress_counts_the_moves_and_a_stop_leaves_the_rest_unknown():
    (game, line), stop, calls = late_game(1, 10), Event(), []
    for move in line[:-2]:
        game.play(move)

    def progress(done, total):
        calls.append((done, total))
        if done == 3:
            stop.set()

    review = freecell.review(game, steps=True, stop=stop, progress=progress)
    assert calls[:4] == [(done, review.moves) for done in range(4)]
    assert review.steps[0].mark == "unknown"
    assert "unknown" not in [step.mark for step in review.steps[-3:]]
    assert (review.cut_short, review.settled) == (True, False)


def test_the_wastes_add_up_under_an_auto_play_that_the_solver_lacks(monkeypatch):
    monkeypatch.setattr("freecell.analysis.reviews.USUAL_WORK", 0)
    monkeypatch.setattr("freecell.analysis.steps._FIRST_WORK", 0)
    monkeypatch.setattr("freecell.analysis.steps._SECOND_WORK", 0)
    rules, file = rules_of(), FIXTURES / "solutions" / "catalogue-deal-2.txt"
    review = freecell.review_moves(rules, rules.deal(2), file, steps=True)
    assert review.replay.dialect == "catalogue"
    assert sum(step.waste for step in review.steps) == review.moves - review.shortest_found
