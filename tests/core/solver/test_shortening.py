"""Short lines and lower bounds, held to lengths that the solver had no part in."""

import json
import random
import threading
from collections import Counter
from statistics import mean

import pytest

import freecell
from freecell import Autoplay, ConfigError, Game, Move
from freecell.engine.autoplay import auto_play
from freecell.engine.moves import apply_unchecked, exposed_cards, legal_moves, piles_taking
from freecell.solver.shortening import HINT_WORK
from freecell.solver.solving import Solver, Watch
from random_rules import random_endgame
from support import FIXTURES, needs_kernel, rules_of

pytestmark = needs_kernel

#: The fewest moves that win FreeCell's deals, from a separate exhaustive search.
SHORTEST = json.loads((FIXTURES / "shortest.json").read_text())["freecell"]


def solver(rules, autoplay="off"):
    return Solver(rules, Autoplay(autoplay), Watch(None))


def wins(rules, position, moves, autoplay="off"):
    game = Game(rules, position=position, autoplay=autoplay)
    for move in moves:
        game.play(str(move))
    return game.won


def every_move(rules, position):
    """The engine's legal moves, with a move home for each pile, even where they are alike."""
    moves = [move for move in legal_moves(rules, position) if not freecell.is_home(move.target)]
    for source, card in exposed_cards(position):
        for pile in piles_taking(rules, position, card):
            moves.append(Move(card, 1, source, f"h{pile + 1}"))
    return moves


def fewest_moves(rules, position, autoplay):
    """The length of a shortest win, by a breadth-first search that prunes nothing; or None."""
    cell_kinds = [rules.cell_takes(cell) for cell in range(rules.cells)]
    layer, seen, length = [auto_play(rules, position, autoplay)[0]], set(), 0
    while layer:
        if any(each.won for each in layer):
            return length
        following = []
        for parent in layer:
            for move in every_move(rules, parent):
                child = auto_play(rules, apply_unchecked(rules, parent, move), autoplay)[0]
                cells = Counter(zip(cell_kinds, child.cells, strict=True))
                piles = tuple((len(pile), pile[-1:]) for pile in child.foundations)
                key = tuple(sorted(child.columns)), frozenset(cells.items()), piles
                if key not in seen:
                    seen.add(key)
                    following.append(child)
        layer, length = following, length + 1
    return None


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("autoplay", list(Autoplay))
def test_length_and_bound_are_those_of_an_unpruned_search_under_random_rules(autoplay, wide):
    raised = 0
    for seed in range(40):
        rules, position = random_endgame(seed, 6 + seed % 2, wide)
        first = solver(rules, autoplay).solve(position, work=0)
        if first.verdict != "solved":
            continue
        # With no beam before it, the proof must find the line by itself.
        result = solver(rules, autoplay).solve(position, work=0, shortest=True)
        expected = fewest_moves(rules, position, autoplay)
        assert first.lower_bound <= expected == len(result.moves) == result.lower_bound, seed
        assert wins(rules, position, result.moves, autoplay), seed
        raised += first.lower_bound < expected
    assert raised, "no endgame needed a proof"


@pytest.mark.parametrize("deal", [2, 3, 7, 9, 11])
def test_the_shortest_line_has_the_published_length(deal):
    rules = rules_of()
    result = freecell.solve(rules, rules.deal(deal), shortest=True)
    assert len(result.moves) == result.lower_bound == SHORTEST[str(deal)]
    assert result.proved_shortest
    assert wins(rules, rules.deal(deal), result.moves)


def test_a_plain_solve_is_near_the_shortest_and_its_bound_is_true():
    rules, excess = rules_of(), []
    for deal in range(13, 19):
        result = freecell.solve(rules, rules.deal(deal))
        assert result.lower_bound <= SHORTEST[str(deal)] <= len(result.moves)
        excess.append(len(result.moves) - SHORTEST[str(deal)])
    assert mean(excess) < 0.2


def test_a_position_always_gets_the_same_result():
    rules = rules_of()
    assert freecell.solve(rules, rules.deal(7)) == freecell.solve(rules, rules.deal(7))


@pytest.mark.parametrize("autoplay", ["safe", "aces"])
@pytest.mark.parametrize(("variant", "deal"), [("freecell", 5), ("two-deck", 1), ("german", 2)])
def test_more_work_never_gives_a_longer_line_than_the_hints(variant, deal, autoplay):
    game = Game(rules_of(variant), deal, autoplay=autoplay)
    result = solver(game.rules, autoplay).solve(game.position, 2 * HINT_WORK)
    assert len(result.moves) <= len(game.hint(time_limit=60).moves)
    assert wins(game.rules, game.position, result.moves, autoplay)


def test_under_safe_autoplay_it_is_the_players_moves_that_are_few():
    """The line with the fewest moves in all has 50 by hand, and a line of 42 is known."""
    rules = rules_of()
    assert len(freecell.solve(rules, rules.deal(5), autoplay="safe").moves) <= 42


@pytest.mark.parametrize("autoplay", list(Autoplay))
@pytest.mark.parametrize("variant", ["freecell", "two-deck"])
def test_a_known_line_loses_its_needless_moves(variant, autoplay):
    game = Game(rules_of(variant), 3, autoplay=autoplay)
    start, good = game.position, game.hint(time_limit=60).moves
    for move in good:
        game.play(move)
        if move.target == "a" and game.position.cells[0] and not game.position.cells[1]:
            game.play("ab")
            game.play("ba")
    assert len(game.history) > len(good)
    result = solver(game.rules, autoplay).shorten(start, game.history, work=1)
    assert len(result.moves) <= len(good)
    assert wins(game.rules, start, result.moves, autoplay)


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("autoplay", list(Autoplay))
def test_any_players_win_is_shortened_to_the_same_proved_length(autoplay, wide):
    won = 0
    for seed in range(25):
        rules, position = random_endgame(seed, 10, wide)
        game, chance = Game(rules, position=position, autoplay=autoplay), random.Random(seed)
        for _ in range(6):
            if moves := every_move(rules, game.position):
                game.play(chance.choice(moves))
        for move in solver(rules, autoplay).solve(game.position, work=0).moves:
            game.play(move)
        if game.won:
            won += 1
            result = solver(rules, autoplay).shorten(position, game.history, 2000, shortest=True)
            afresh = solver(rules, autoplay).solve(position, work=0, shortest=True)
            assert len(result.moves) == len(afresh.moves) == result.lower_bound, seed
            assert wins(rules, position, result.moves, autoplay), seed
    assert won > 5


def test_a_memory_limit_leaves_the_best_line_and_what_is_proved():
    rules = rules_of()
    result = freecell.solve(rules, rules.deal(5), shortest=True, memory_limit=1)
    assert (result.verdict, result.limit, result.cut_short_by) == ("solved", None, "memory")
    assert result.lower_bound < SHORTEST["5"] <= len(result.moves)
    assert wins(rules, rules.deal(5), result.moves)


def test_a_stop_leaves_the_line_and_the_bound_that_progress_last_gave():
    rules, stop, reports = rules_of(), threading.Event(), []

    def report(length, lower_bound):
        reports.append((length, lower_bound))
        if lower_bound > reports[0][1]:
            stop.set()

    result = freecell.solve(
        rules, rules.deal(5), shortest=True, stop=stop, shortening_progress=report
    )
    assert (result.cut_short_by, result.proved_shortest) == ("stop", False)
    assert (len(result.moves), result.lower_bound) == reports[-1]


def test_work_that_ends_by_itself_is_not_cut_short():
    rules = rules_of()
    result = solver(rules).solve(rules.deal(5), HINT_WORK)
    assert (result.cut_short_by, result.proved_shortest) == (None, False)


def test_shortest_without_shortening_is_refused():
    with pytest.raises(ConfigError, match="shorten=False"):
        freecell.solve(rules_of(), rules_of().deal(1), shortest=True, shorten=False)
