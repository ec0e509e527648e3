"""Short lines and lower bounds, held to lengths that the solver had no part in.

With FREECELL_SAMPLES=10, the tests on random rules try ten times as many tables.
"""

import json
import random
import threading
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain
from types import SimpleNamespace

import pytest

import freecell
from freecell import Autoplay, ConfigError, Game
from freecell.engine.autoplay import auto_play
from freecell.engine.foundations import Foundations
from freecell.solver import solving
from freecell.solver.searchers import Searchers
from freecell.solver.shortening import HINT_WORK
from freecell.solver.solving import Solver, Watch
from random_rules import (
    RANKS,
    SAMPLES,
    layout_of,
    next_positions,
    random_endgame,
    tables,
    tight_endgame,
)
from support import FIXTURES, cards, endgame, needs_kernel, rules_of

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


def fewest_moves(rules, position, autoplay, under=None):
    """The length of a shortest win, by a breadth-first search through the engine; or None.

    It prunes nothing, unless it is to look only `under` some length. Then it drops a position with
    more cards to send home by hand than moves left.
    """
    base = rules.at(position).base

    def by_hand(position):
        cards = [*filter(None, position.cells), *chain(*position.columns)]
        return sum(autoplay == "off" or (autoplay == "aces" and c.rank != base) for c in cards)

    layer, seen, length = [auto_play(rules, position, autoplay)[0]], set(), 0
    while layer:
        if any(each.won for each in layer):
            return length
        following, length = [], length + 1
        for parent in layer:
            for child in next_positions(rules, parent, autoplay):
                if under is None or length + by_hand(child) < under:
                    layout = layout_of(rules, child)
                    if layout not in seen:
                        seen.add(layout)
                        following.append(child)
        layer = following
    return None


def proved(rules, position, autoplay):
    """The bound before any proof, and the shortest line. With no beam, the proof must find that."""
    own = solver(rules, autoplay)
    first = own.solve(position, work=0)
    if first.verdict != "solved":
        return None, None
    result = own.shorten(position, first.moves, work=0, shortest=True)
    assert result.lower_bound == len(result.moves)
    return first.lower_bound, result.moves


def cramped_endgame(seed, cards, ranks):
    """The last cards of two suits, with so little room that the bound is often short."""
    chance = random.Random(seed)
    cells, limit, fills = chance.choice([0, 1]), chance.choice([1, 3]), chance.choice([11, 13, 14])
    names = [rank + suit for rank in ("10", "J", "Q", "K") for suit in "SH"][-cards:]
    lowest = freecell.Card.parse(names[0]).rank
    rules = tables(
        lambda card, onto: RANKS[ranks](card.rank, onto.rank, lowest),
        lambda card: card.rank >= fills,
        lambda *_: limit,
        cells=cells,
    )
    chance.shuffle(names)
    columns = "/".join(" ".join(names[first::3]) for first in range(3))
    return rules, endgame(columns, cells="- " * cells, width=4)


ENDGAMES = {
    "any building": random_endgame,
    "twins and odd places": partial(random_endgame, wide=True),
    "odd places and no room": partial(tight_endgame, wide=True),
    "both ways": partial(cramped_endgame, ranks="two-way"),
    "round the corner": partial(cramped_endgame, ranks="wrapping"),
}


@pytest.mark.parametrize("autoplay", list(Autoplay))
@pytest.mark.parametrize("kind", ENDGAMES)
def test_length_and_bound_are_those_of_an_unpruned_search_through_the_engine(kind, autoplay):
    won = 0
    for seed in range(6 * SAMPLES):
        rules, position = ENDGAMES[kind](seed, 5)
        first_bound, moves = proved(rules, position, autoplay)
        if moves is not None:
            assert first_bound <= fewest_moves(rules, position, autoplay) == len(moves), seed
            won += 1
    assert won


@pytest.mark.parametrize("autoplay", list(Autoplay))
@pytest.mark.parametrize("kind", ENDGAMES)
def test_the_engine_has_no_shorter_win_where_it_took_a_proof_to_say_so(kind, autoplay):
    proofs = 0
    cards = 6 if autoplay == "safe" else 8  # counting cards spares the engine nothing under `safe`
    for seed in range(200 * SAMPLES):
        rules, position = ENDGAMES[kind](seed, cards)
        first_bound, moves = proved(rules, position, autoplay)
        if moves is not None and first_bound < len(moves):
            assert wins(rules, position, moves, autoplay), seed
            assert fewest_moves(rules, position, autoplay, under=len(moves)) is None, seed
            proofs += 1
            if proofs == 3 * SAMPLES:
                break
    assert proofs


#: Rare endgames, in each of which a proof that overlooked this would claim too many moves.
PITFALLS = {
    "cells can empty a column": ("any building", 2454, 9),
    "digging can fit a run to the limit": ("both ways", 61, 8),
    "moved and unmoved cards can be lifted as one run": ("round the corner", 296, 8),
    "a deadlock can be broken in several columns": ("both ways", 17, 8),
    "one lift takes all of a run's blocking cards": ("round the corner", 82, 8),
}


@pytest.mark.parametrize("pitfall", PITFALLS)
def test_the_proof_does_not_overlook_that(pitfall):
    kind, seed, cards = PITFALLS[pitfall]
    rules, position = ENDGAMES[kind](seed, cards)
    _, moves = proved(rules, position, "off")
    assert wins(rules, position, moves)
    assert fewest_moves(rules, position, "off", under=len(moves)) is None


def test_a_safe_card_stays_in_its_cell_where_a_free_cell_would_lower_the_limit():
    def in_suit(card, onto):
        return card.suit == onto.suit and card.rank + 1 == onto.rank

    rules = tables(in_suit, lambda card: False, lambda free, *_: 1 if free else 52)
    position = endgame("10S QS JS / KS", cells="KC", width=4)
    _, moves = proved(rules, position, "off")
    assert len(moves) == fewest_moves(rules, position, "off") == 6


def test_no_false_proof_comes_of_which_twin_auto_play_takes_first():
    """Once one ace is home, two unlike piles take the other, which is then left to the player."""
    ace, two, three, four, five, six = cards("AC 2C 3C 4C 5C 6C")
    piles = [{None: {ace}, ace: {ace, two}}] * 2
    piles += [{None: {two, three}, three: {six}}, {None: {four}}, {None: {four, five}}, {}]

    def takes(pile, height, onto):
        return frozenset(piles[pile].get(onto, ()) if height < 2 else ())

    rules = tables(lambda *pair: pair == (four, ace), lambda card: False, lambda *_: 1, cells=0)
    rules = replace(rules, decks=2, foundations=6, homes=Foundations(takes, 104))
    columns = [[six, three, two, two, ace], [ace], [five, four], []]
    home = Counter(freecell.DECK * 2) - Counter(chain(*columns))
    position = freecell.Position(columns, [], [[]] * 5 + [list(home.elements())])
    result = solver(rules, "safe").solve(position, shortest=True)
    assert result.lower_bound <= fewest_moves(rules, position, "safe") == 3


@pytest.mark.parametrize("autoplay", list(Autoplay))
def test_putting_off_cell_moves_makes_no_line_longer(autoplay, monkeypatch):
    """The wide kernel's proof tries every single move, so it can check larger endgames."""
    endgames = [random_endgame(seed, 10 + seed % 3) for seed in range(36 * SAMPLES)]
    digging = [proved(*each, autoplay) for each in endgames]
    make = Searchers._make
    monkeypatch.setattr(Searchers, "_make", lambda self, rules, _order: make(self, rules, None))
    proofs = 0
    for seed, (first_bound, moves) in enumerate(digging):
        if moves is not None and first_bound < len(moves):
            proofs += 1
            assert len(proved(*endgames[seed], autoplay)[1]) == len(moves), seed
    assert proofs >= 3


@pytest.mark.parametrize("deal", [2, 3, 7, 9, 11])
def test_the_shortest_line_has_the_published_length(deal):
    rules = rules_of()
    result = freecell.solve(rules, rules.deal(deal), shortest=True)
    assert len(result.moves) == result.lower_bound == SHORTEST[str(deal)]
    assert result.proved_shortest
    assert wins(rules, rules.deal(deal), result.moves)


@pytest.mark.parametrize("deal", [1, 4])
def test_a_plain_solve_finds_the_shortest_line_of_a_deal_that_it_cannot_prove(deal):
    rules = rules_of()
    result = freecell.solve(rules, rules.deal(deal))
    assert result.lower_bound < SHORTEST[str(deal)] == len(result.moves)


def test_a_position_always_gets_the_same_result():
    rules = rules_of()
    assert freecell.solve(rules, rules.deal(7)) == freecell.solve(rules, rules.deal(7))


@pytest.mark.parametrize(
    ("variant", "deal", "autoplay"),
    [("freecell", 5, "safe"), ("freecell", 1, "aces"), ("two-deck", 1, "safe")],
)
def test_more_work_never_gives_a_longer_line_than_the_hints(variant, deal, autoplay):
    game = Game(rules_of(variant), deal, autoplay=autoplay)
    result = solver(game.rules, autoplay).solve(game.position, 2 * HINT_WORK)
    assert len(result.moves) <= len(game.hint(time_limit=60).moves)
    assert wins(game.rules, game.position, result.moves, autoplay)


def test_under_safe_autoplay_it_is_the_players_moves_that_are_few():
    """The line with the fewest moves in all has 50 by hand, and a line of 42 is known."""
    rules = rules_of()
    assert len(solver(rules, "safe").solve(rules.deal(5), HINT_WORK).moves) <= 42


@pytest.mark.parametrize(
    ("variant", "autoplay"), [("freecell", "off"), ("freecell", "safe"), ("two-deck", "aces")]
)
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
    for seed in range(12 * SAMPLES):
        rules, position = random_endgame(seed, 10, wide)
        game, chance = Game(rules, position=position, autoplay=autoplay), random.Random(seed)
        for _ in range(6):
            if moves := game.legal_moves():
                game.play(chance.choice(moves))
        for move in solver(rules, autoplay).solve(game.position, work=0).moves:
            game.play(move)
        if game.won:
            won += 1
            result = solver(rules, autoplay).shorten(position, game.history, 2000, shortest=True)
            afresh = solver(rules, autoplay).solve(position, work=0, shortest=True)
            assert len(result.moves) == len(afresh.moves) == result.lower_bound, seed
            assert wins(rules, position, result.moves, autoplay), seed
    assert won > 3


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


def test_a_time_limit_that_comes_during_shortening_is_named(monkeypatch):
    rules, reports = rules_of(), []
    # This clock stands still until shortening begins.
    monkeypatch.setattr(solving, "time", SimpleNamespace(monotonic=lambda: 100 * len(reports)))
    result = freecell.solve(
        rules, rules.deal(5), shortening_progress=lambda *report: reports.append(report)
    )
    assert (result.verdict, result.limit, result.cut_short_by) == ("solved", None, "time")
    assert wins(rules, rules.deal(5), result.moves)


def test_work_that_ends_by_itself_is_not_cut_short():
    rules = rules_of()
    result = solver(rules).solve(rules.deal(5), HINT_WORK)
    assert (result.cut_short_by, result.proved_shortest) == (None, False)


def test_shortest_without_shortening_is_refused():
    with pytest.raises(ConfigError, match="shorten=False"):
        freecell.solve(rules_of(), rules_of().deal(1), shortest=True, shorten=False)
