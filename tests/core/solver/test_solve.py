import json
import re
import threading

import pytest

import freecell
from freecell import BoardError, ConfigError, FreeCellWarning, Game
from support import COURTLY, FIXTURES, ROOT, SHIPPED, endgame, needs_kernel, rules_of, wins

KNOWN = json.loads((FIXTURES / "unsolvable.json").read_text())


def endless():
    """Rules and a position that no search settles in a test's time."""
    rules = rules_of("custom", cells=0, build="any-suit")
    return rules, rules.deal(958)


def verdict(variant, deal, **settings):
    rules = rules_of(variant, **settings)
    return freecell.solve(rules, rules.deal(deal), shorten=False).verdict


@needs_kernel
@pytest.mark.parametrize("variant", KNOWN)
def test_verdicts_match_the_reference_for_a_thousand_deals(variant):
    known = KNOWN[variant]
    [result] = freecell.survey(
        rules_of(variant), known["first"], known["last"], max_positions=500_000
    )
    assert set(result.undecided_deals) <= set(known["unknown"])
    assert sorted(set(result.unsolvable_deals) - set(known["unknown"])) == known["unsolvable"]


@needs_kernel
@pytest.mark.parametrize(("cells", "winnable"), [(0, 2), (1, 213), (2, 788), (3, 989)])
def test_verdicts_match_the_fewest_cells_that_win_each_deal(cells, winnable, reference_data):
    lines = (reference_data / "fewest-cells.txt").read_text().splitlines()[:1000]
    lost = [int(deal) for deal, fewest in map(str.split, lines) if int(fewest) > cells]
    [result] = freecell.survey(rules_of(cells=cells), 1, 1000)
    assert result.solved == winnable
    assert (list(result.unsolvable_deals), result.undecided) == (lost, 0)


@needs_kernel
@pytest.mark.parametrize("deal", [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948])
def test_the_eight_lost_deals_of_the_first_million_are_proved(deal):
    assert verdict("freecell", deal) == "unsolvable"


@needs_kernel
@pytest.mark.parametrize(
    ("variant", "cells", "deal"), [("freecell", 2, 982), ("freecell", 0, 883), ("forecell", 4, 527)]
)
def test_proofs_of_millions_of_positions_are_small_with_alike_cards_blurred(variant, cells, deal):
    rules = rules_of(variant, cells=cells)
    assert freecell.solve(rules, rules.deal(deal), max_positions=200_000).verdict == "unsolvable"


@needs_kernel
def test_a_prover_lost_in_a_corner_does_not_keep_the_only_way_out_to_itself():
    rules = rules_of("challenge")
    result = freecell.solve(rules, rules.deal(74585), max_positions=100_000, shorten=False)
    assert result.verdict == "solved"


@needs_kernel
def test_notorious_deals_are_solved():
    assert [verdict("freecell", deal) for deal in (1941, 98714, 254076)] == ["solved"] * 3
    assert verdict("relaxed", 11982) == verdict("freecell", 11982, cells=5) == "solved"


def test_a_strangers_rules_are_solved_under_those_rules():
    rules = freecell.Registry([COURTLY]).load("courtly")
    result = freecell.solve(rules, rules.deal(3))
    assert max(move.count for move in result.moves) <= 3
    assert freecell.verify(rules, rules.deal(3), result.notation).result == "won"


def test_a_game_under_way_and_a_won_one_are_solved():
    game = Game(rules_of(), 3)
    game.play("1a")
    assert wins(game.rules, game.position, freecell.solve(game.rules, game.position).moves)
    result = freecell.solve(rules_of(), endgame(""))
    assert (result.verdict, result.moves) == ("solved", ())


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"time_limit": 0.01}, "time"),
        ({"memory_limit": 2}, "memory"),
        ({"max_positions": 500}, "positions"),
    ],
)
def test_a_limit_is_undecided_and_says_which(options, limit):
    result = freecell.solve(*endless(), **options)
    assert (result.verdict, result.limit, result.moves) == ("undecided", limit, ())


def test_another_thread_can_stop_a_search():
    stop, started, results = threading.Event(), threading.Event(), []

    def search():
        results.append(freecell.solve(*endless(), stop=stop, progress=lambda _: started.set()))

    thread = threading.Thread(target=search)
    thread.start()
    started.wait()
    stop.set()
    thread.join()
    assert (results[0].verdict, results[0].limit) == ("undecided", "stop")


def test_an_exception_from_outside_ends_the_search():
    def interrupt(positions):
        if positions:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        freecell.solve(*endless(), progress=interrupt)


@pytest.mark.parametrize(
    "options", [{"time_limit": -1}, {"time_limit": float("nan")}, {"memory_limit": 0}]
)
def test_a_senseless_limit_is_refused(options):
    with pytest.raises(ConfigError, match="or more"):
        freecell.solve(rules_of(), rules_of().deal(1), **options)


def test_a_position_for_another_table_is_refused():
    with pytest.raises(BoardError, match="10 columns"):
        freecell.solve(rules_of(), rules_of("seahaven").deal(1))


def test_with_no_kernel_the_plain_search_serves_and_says_so_once(plain_search):
    with pytest.warns(FreeCellWarning, match="C compiler") as caught:
        verdicts = [verdict("bakers", deal) for deal in (3, 14, 22)]
    assert verdicts == ["solved", "unsolvable", "unsolvable"]
    assert len(caught) == 1


def test_the_solver_knows_no_variant_by_name():
    sources = [
        path
        for path in (ROOT / "core/freecell/solver").rglob("*")
        if path.suffix in (".py", ".pyi", ".pyx", ".pxi", ".json")
    ]
    assert {".py", ".pyx", ".pxi"} <= {path.suffix for path in sources}
    text = "".join(path.read_text(encoding="utf-8") for path in sources).lower()
    # These are plain words too, or the package's name. They may not stand as quoted names.
    plain_words = {"custom", "deep", "fan", "freecell", "kings", "single-cards"}
    text = text.replace('@public("freecell")', "")
    named = []
    for name in SHIPPED:
        if name in plain_words:
            pattern = f"[\"']{name}[\"']"
        else:
            pattern = "(?<![a-z])" + name.replace("-", "[-_ ]?") + "(?![a-z])"
        if re.search(pattern, text):
            named.append(name)
    assert named == []
