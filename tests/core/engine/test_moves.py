import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell
from engine_support import ONE_EMPTY, TWO_EMPTY, game_on, refusal
from freecell import DECK, Card, Game, Move, NotationError
from freecell.engine.moves import apply_unchecked, legal_moves
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES
from freecell.engine.referee import judge
from support import NEAR_FREECELL, cards, endgame, rules_of

#: A game for each kind of rule and table.
KINDS = [
    "freecell",
    "bakers",
    "relaxed",
    "seahaven",
    "penguin",
    "german",
    "clink",
    "footling",
    "double-freecell",
    "cell-11",
    "raglan",
    "bisley",
    "worm-hole",
]
every_variant = pytest.mark.parametrize("variant", KINDS)


def test_twelve_cells_and_eighteen_columns_have_names():
    game = Game(rules_of(decks=3, columns=18, cells=12), 1)
    assert [str(game.play(move)[0]) for move in ("18-o", "1n")] == ["18-o", "1n"]
    assert [card is not None for card in game.position.cells[-3:]] == [False, True, True]


@pytest.mark.parametrize(("name", "variant"), [(ONE_EMPTY, "relaxed"), (TWO_EMPTY, "freecell")])
def test_a_run_moves_as_a_unit(name, variant):
    game = game_on(name, variant)
    assert game.play("12") == (Move(Card.parse("9S"), 3, "1", "2"),)
    assert list(game.position.columns[1]) == cards("6D TD 9S 8H 7S")


def test_an_empty_destination_halves_the_limit():
    assert game_on(TWO_EMPTY).play("13v2")[0].count == 2
    assert "you can move 2 to an empty column" in refusal(game_on(TWO_EMPTY), "13v3")


def test_a_bare_move_to_an_empty_column_takes_the_longest_legal_run():
    assert game_on(TWO_EMPTY).play("13")[0].count == 2
    assert game_on(TWO_EMPTY, "relaxed").play("13")[0].count == 3


def test_in_forecell_empty_columns_take_kings_and_double_nothing():
    game = game_on(TWO_EMPTY, "forecell")
    assert refusal(game, "12").endswith("2 empty columns you can move 1")
    assert "7♠ can't start an empty column, which takes a king" in refusal(game, "13")
    assert game.play("a3")[0].card == Card.parse("KH")


@pytest.mark.parametrize("text", ["", "1", "1x", "123", "1a 2b", "\u0661a", "1-2-3", "12v"])
def test_unreadable_notation_is_not_an_illegal_move(text):
    with pytest.raises(NotationError):
        Game(rules_of(), 1).play(text)


def test_notation_has_a_hyphen_past_column_nine_and_a_count_where_it_is_open():
    rules = rules_of(columns=13)
    position = endgame("KS QH JS / QS / / / / / / / / KH", width=13)
    written = {str(move) for move in legal_moves(rules, position)}
    assert {"13v1", "13v2", "13v3", "23", "2-10", "10-a", "1-12v3"} <= written


@st.composite
def games(draw, variant, **options):
    """A game some way along: down the solver's line, where runs and gaps arise, then astray."""
    rules = rules_of(variant)
    game = Game(rules, draw(st.integers(1, 2**33 - 1)), **options)
    line = freecell.solve(rules, game.position, max_positions=300, shorten=False).moves
    for move in line[: draw(st.integers(0, 70))] if game.autoplay == "off" else ():
        game.play(move)
    for choice in draw(st.lists(st.integers(0, 1000), max_size=12)):
        if moves := game.legal_moves():
            game.play(moves[choice % len(moves)])
    return game


@every_variant
@settings(max_examples=5)
@given(data=st.data())
def test_the_move_list_agrees_with_the_single_move_check(variant, data):
    game = data.draw(games(variant))
    places = [*COLUMN_NAMES[: game.rules.columns], *CELL_NAMES[: game.rules.cells], "h"]
    allowed = []
    for source in places:
        for target in places:
            for count in range(1, 14 if source.isdigit() and target.isdigit() else 3):
                ruling = judge(game.rules, game.position, source, target, count)
                if isinstance(ruling, Move):
                    allowed.append(ruling)
    listed = [
        move for move in game.legal_moves() if not move.target.startswith("h") or move.target == "h"
    ]
    assert sorted(map(repr, listed)) == sorted(map(repr, allowed))


@every_variant
@settings(max_examples=6)
@given(data=st.data(), autoplay=st.sampled_from(["off", "safe", "aces"]))
def test_every_move_keeps_the_deck_reads_back_and_can_be_undone(variant, data, autoplay):
    game = data.draw(games(variant, autoplay=autoplay))
    before = game.position
    for move in game.legal_moves():
        assert game.play(str(move))[0] == move
        after = game.position
        assert sorted(after.cards()) == sorted(DECK * game.rules.decks)
        assert game.undo()
        assert game.position == before
        assert game.redo()
        assert game.position == after
        game.undo()


def by_single_cards(game, source, target, count, spare):
    """Move a run one card at a time, through the free cells and the `spare` columns."""
    cells = [name for name, card in zip(CELL_NAMES, game.position.cells, strict=False) if not card]
    if count <= len(cells) + 1:
        used = cells[: count - 1]
        steps = [(source, cell) for cell in used] + [(source, target)]
        for origin, place in steps + [(cell, target) for cell in reversed(used)]:
            game.play(f"{origin}-{place}v1")
    else:
        by_single_cards(game, source, spare[0], count // 2, spare[1:])
        by_single_cards(game, source, target, count - count // 2, spare[1:])
        by_single_cards(game, spare[0], target, count // 2, spare[1:])


@pytest.mark.parametrize("variant", [name for name in NEAR_FREECELL if name != "relaxed"])
@settings(max_examples=12)
@given(data=st.data())
def test_under_the_standard_limit_a_run_move_is_so_many_single_moves(variant, data):
    game = data.draw(games(variant))
    for move in (move for move in game.legal_moves() if move.count > 1):
        single = Game(rules_of(variant, supermoves=False), position=game.position)
        columns = zip(COLUMN_NAMES, game.position.columns, strict=False)
        spare = [name for name, column in columns if not column and name != move.target]
        by_single_cards(single, move.source, move.target, move.count, spare)
        assert single.position == apply_unchecked(game.rules, game.position, move)
