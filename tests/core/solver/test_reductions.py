"""Each way in which the kernels cut a search short, held to a search that does not."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

import freecell
from freecell import HOME, Position
from freecell.engine.autoplay import auto_play
from freecell.engine.moves import apply_unchecked, legal_moves
from freecell.solver.encoding import FIRST_CELL, PositionEncoder, encode_rules
from freecell.solver.lines import follow
from freecell.solver.outcome import NO_LIMIT, SearchStatus
from freecell.solver.plain_moves import PlainMoves, State
from freecell.solver.plans import plan_for
from freecell.solver.searchers import Searchers
from freecell.solver.table_limits import TableLimits
from random_rules import (
    SAMPLES,
    all_verdicts,
    can_be_won,
    never,
    one,
    random_endgame,
    tables,
    tight_endgame,
)
from support import SHIPPED, endgame, needs_kernel, rules_of, wins

pytestmark = needs_kernel
WON, LOST = SearchStatus.WON, SearchStatus.EXHAUSTED


def complete_searches(rules, easier_game_from, autoplay="off"):
    """Searchers with no narrow search to find a win that a reduction would miss."""

    def planner(*wanted):
        return replace(plan_for(*wanted), narrow_until=0, easier_game_from=easier_game_from)

    return Searchers(rules, autoplay, planner)


def decide(searchers, position, max_positions=NO_LIMIT):
    return searchers.at(position).decide(position, max_positions, NO_LIMIT, never)


@pytest.mark.parametrize("wide", [False, True])
def test_every_position_of_a_tight_endgame_gets_the_engines_verdict(wide):
    """A reduction acts on the first position too, where no other line can hide its mistake."""
    seen = Counter()
    for seed in range(35 * SAMPLES):
        rules, start = tight_endgame(seed, 8 + seed % 5, wide)
        exact, easier = complete_searches(rules, NO_LIMIT), complete_searches(rules, 0)
        for position, winnable in all_verdicts(rules, start, most_positions=150).items():
            status, positions = decide(exact, position)
            easier_status, _ = decide(easier, position)
            assert status == easier_status == (WON if winnable else LOST), seed
            seen["won"] += winnable
            if positions == 0 and not winnable:
                settled, _ = auto_play(rules, position, "safe")
                seen["dead ends"] += bool(legal_moves(rules, settled))
    assert min(seen["won"], seen["dead ends"]) > 30


@pytest.mark.parametrize("wide", [False, True])
def test_the_easier_game_shortens_proofs_and_changes_no_verdict(wide):
    shorter_proofs = 0
    for seed in range(36 * SAMPLES):
        make_endgame = tight_endgame if seed % 4 else random_endgame
        rules, position = make_endgame(seed, 12 + 7 * seed % 29, wide)
        chance = random.Random(seed)
        autoplay = "off" if seed % 3 else "aces"
        exact = complete_searches(rules, NO_LIMIT, autoplay)
        easier = complete_searches(rules, 0, autoplay)
        for _ in range(15):
            position = with_a_card_moved(position, chance)
            status, positions = decide(exact, position, 400)
            easier_status, easier_positions = decide(easier, position, 400)
            assert {status, easier_status} != {WON, LOST}, seed
            shorter_proofs += easier_status == LOST and easier_positions < positions
    assert shorter_proofs > 0


@pytest.mark.parametrize(
    "settings",
    [
        {"cells": 1},
        {"cells": 0, "build": "any-suit"},
        {"cells": 2, "fill": "K"},
        {"cells": 0, "columns": 15, "build": "any-suit", "fill": "none", "aces_home": True},
        {"cells": 2, "decks": 2, "columns": 12},
    ],
)
def test_the_easier_game_changes_no_verdict_on_whole_deals(settings):
    rules = rules_of("custom", **settings)
    exact, easier = complete_searches(rules, NO_LIMIT), complete_searches(rules, 0)
    pairs = Counter()
    for position in map(rules.deal, range(1, 60 * SAMPLES)):
        pairs[decide(exact, position, 1500)[0], decide(easier, position, 1500)[0]] += 1
    assert pairs[WON, LOST] == pairs[LOST, WON] == 0
    assert min(pairs[WON, WON], pairs[LOST, LOST]) > 0


def test_a_search_that_an_exception_ended_in_the_easier_game_does_not_harm_the_next():
    def interrupt(positions):
        if positions > 0:
            raise KeyboardInterrupt

    rules = rules_of("repair")
    searchers = complete_searches(rules, easier_game_from=0)
    opening = rules.deal(90)
    with pytest.raises(KeyboardInterrupt):
        searchers.at(opening).decide(opening, NO_LIMIT, NO_LIMIT, interrupt)
    fresh = complete_searches(rules, easier_game_from=0)
    assert decide(searchers, rules.deal(1), 5000) == decide(fresh, rules.deal(1), 5000)


def with_a_card_moved(position, chance):
    """One card of the columns, put anywhere in them whatever the rules say."""
    columns = [list(column) for column in position.columns]
    source = chance.choice([column for column in columns if column])
    card = source.pop(chance.randrange(len(source)))
    target = chance.choice(columns)
    target.insert(chance.randint(0, len(target)), card)
    return Position(columns, position.cells, position.foundations)


def test_cards_that_their_builders_can_follow_go_home_with_no_search():
    """Auto-play keeps each card for its neighbours, and either pile of its suit might take it."""
    rules = rules_of("bisley")
    game = freecell.Game(rules, 1)
    columns = [[card for card in freecell.DECK[:3:-1] if card.suit == suit] for suit in "CDHS"]
    position = Position([*columns, *[[]] * 8], [], game.position.foundations)
    assert not auto_play(rules, position, "safe")[0].won
    result = freecell.solve(rules, position, shorten=False)
    assert result.positions <= 1
    assert wins(rules, position, result.moves)


def test_two_kings_that_each_cover_a_card_which_both_their_piles_need_are_a_dead_end():
    """Whichever goes last must follow both copies of every lower card, yet it lies on one."""
    rules = rules_of("scotch-patience")
    position = rules.deal(6)
    covered = [
        (card, below)
        for column in position.columns
        for below, card in combinations(column, 2)
        if card.rank == 13 and card.color == "black"
    ]
    # The black kings' piles hold the odd black cards and the even red ones.
    stuck = {king for king, card in covered if (card.color == "black") == card.rank % 2}
    assert len(stuck) == 2
    result = freecell.solve(rules, position)
    assert (result.verdict, result.positions) == ("unsolvable", 0)


def test_in_the_easier_game_a_dead_end_must_be_one_whichever_alike_card_lies_where():
    rules = tables(
        lambda card, onto: card.rank == onto.rank + 1,
        lambda card: card.rank in (11, 13),
        one,
        columns=5,
        cells=0,
    )
    position = endgame("TC 9S TS JS / KS 9C / QS KC / 8S / JC QC", cells="", width=5)
    assert can_be_won(rules, position, "aces")
    assert decide(complete_searches(rules, 0, "aces"), position)[0] == WON


def late_position(rules, searchers, cards_left):
    """Where the first win that is easily found has so many cards left."""
    for deal in range(1, 2000):
        opening = rules.deal(deal)
        if decide(searchers, opening, 3000)[0] == WON:
            break
    for position, move in follow(rules, opening, searchers.at(opening).line(opening)):
        after = apply_unchecked(rules, position, move)
        if sum(map(len, after.foundations)) + cards_left >= 52 * rules.decks:
            return after
    raise AssertionError("the line does not win")


def solvers_moves(rules, position):
    """The moves that the solver's tables allow: each one's place, length and kind of target."""
    rules = rules.at(position)
    start = PositionEncoder(rules).encode(position, TableLimits())
    moves = PlainMoves(encode_rules(rules), start.futures)
    names = dict(enumerate(position.column_names)) | dict(
        enumerate(position.cell_names, FIRST_CELL)
    )
    return {
        (names[source], count, kind_of(position, names.get(target, HOME)))
        for source, count, target in moves.legal_steps(State(*start[:3]))
    }


def engines_moves(rules, position):
    moves = legal_moves(rules, position)
    return {(move.source, move.count, kind_of(position, move.target)) for move in moves}


def kind_of(position, target):
    if target in position.column_names:
        return position.cards_at(target)
    return "cell" if target in position.cell_names else "foundation"


@pytest.mark.parametrize("variant", SHIPPED)
def test_late_positions_of_every_shipped_game_get_the_engines_moves_and_verdict(variant):
    rules = rules_of(variant)
    searchers = complete_searches(rules, easier_game_from=0)
    late = late_position(rules, searchers, cards_left=6)
    cards = [card for column in late.columns for card in column]
    chance = random.Random(variant)
    for _ in range(2 * SAMPLES):
        chance.shuffle(cards)
        columns = [cards[::2], cards[1::2], *[[]] * (rules.columns - 2)]
        position = Position(columns, late.cells, late.foundations)
        assert solvers_moves(rules, position) == engines_moves(rules, position)
        status, _ = decide(searchers, position)
        assert status == (WON if can_be_won(rules, position) else LOST)
        if status == WON:
            line = follow(rules, position, searchers.at(position).line(position))
            assert wins(rules, position, [move for _, move in line])
