import pytest

from freecell import Game, Move
from freecell.analysis.reasons import reason_for
from support import endgame, needs_kernel, rules_of

UNLIKE_GAMES = [
    ("freecell", "safe"),
    ("bakers", "off"),
    ("seahaven", "aces"),
    ("penguin", "safe"),
    ("german", "safe"),
    ("stalactites", "safe"),
    ("double-freecell", "safe"),
    ("beleaguered-castle", "safe"),
    ("king-albert", "safe"),
    ("black-hole", "safe"),
]


def copies_home(position, card):
    return sum(pile.count(card) for pile in position.foundations)


def is_true(reason, game, line):
    """Whether playing the line meets the aim after just as many moves as the reason says."""
    game, start = game.copy(), game.position
    for move in line[: reason.within - 1]:
        game.play(move)
    before = game.position
    made = game.play(line[reason.within - 1])
    after = game.position
    match reason.aim:
        case "home":
            return copies_home(after, reason.card) > copies_home(before, reason.card)
        case "free-card":
            was_buried = reason.card in start.cards_at(reason.place)[:-1]
            sent = [move for move in made if move.target.startswith("h")]
            return was_buried and (reason.card, reason.place) in [(m.card, m.source) for m in sent]
        case "empty-column" | "free-cell":
            places = start.column_names if reason.aim == "empty-column" else start.cell_names
            emptied = before.cards_at(reason.place) and not after.cards_at(reason.place)
            return reason.place in places and bool(emptied)
        case "build":
            height = len(before.cards_at(reason.place))
            built = after.cards_at(reason.place)[height - 1 : height + 1]
            return built == (reason.onto, reason.card)


def first_winnable(rules, autoplay):
    games = (Game(rules, deal, autoplay=autoplay) for deal in range(1, 50))
    return next(game for game in games if game.hint(time_limit=60).move)


@needs_kernel
@pytest.mark.parametrize(("variant", "autoplay"), UNLIKE_GAMES)
def test_nine_hints_in_ten_have_a_reason_and_the_line_bears_it_out(variant, autoplay):
    game = first_winnable(rules_of(variant), autoplay)
    reasons = 0
    while not game.won:
        hint = game.hint()
        if hint.reason:
            assert is_true(hint.reason, game, hint.moves), str(hint.reason)
            reasons += 1
        game.play(hint.move)
    assert reasons >= 0.9 * len(game.history)


def reason(position, line, autoplay="safe", rules=None):
    game = Game(rules or rules_of(), position=position, autoplay=autoplay)
    start = game.position
    moves: list[Move] = [game.play(move)[0] for move in line.split()]
    return reason_for(game.rules, start, moves, game.autoplay)


@pytest.mark.parametrize(
    ("columns", "cells", "line", "sentence", "goal"),
    [
        (
            "JS KS QS",
            "- - - -",
            "1a 1b 1h",
            "Q♠ to a cell, to free J♠, which goes home in 3 moves",
            "Free J♠: it can be home in 3 moves.",
        ),
        (
            "QS KS / KH",
            "- - - -",
            "2a",
            "K♥ to a cell, to empty column 2",
            "Empty column 2.",
        ),
        (
            "KH QH / QS KS",
            "- - - -",
            "12 13",
            "Q♥ onto K♠, to empty column 1 in 2 moves",
            "Empty column 1: it takes 2 moves.",
        ),
        (
            "KH KS / QS",
            "- - - -",
            "1a 21",
            "K♠ to a cell, so that Q♠ can go onto K♥ in 2 moves",
            "Get Q♠ onto K♥: it takes 2 moves.",
        ),
        (
            "KS / KH",
            "- QH - -",
            "b1",
            "Q♥ onto K♠, to free cell b",
            "Find another place for Q♥, to free its cell.",
        ),
        (
            "KS JH / KH QH",
            "- - - -",
            "1h",
            "J♥ home, which is safe: no card needs it to build on",
            "Send J♥ home.",
        ),
        (
            "KS JH / KH QH / 9S TS QS JS",
            "- - - -",
            "1h",
            "J♥ home, to get it out of the way",
            "Send J♥ home.",
        ),
        (
            "QS / KS",
            "- - - -",
            "1h 2h",
            "Q♠ home, to empty column 1",
            "Empty column 1.",
        ),
        (
            "KH QS / KS",
            "- - - -",
            "1h 2h",
            "Q♠ home, so that K♠ can follow next",
            "Get K♠ home: it takes 2 moves.",
        ),
    ],
)
def test_a_reason_is_worded_with_the_move_and_without(columns, cells, line, sentence, goal):
    found = reason(endgame(columns, cells), line, "off")
    assert (str(found), found.goal) == (sentence, goal)


def test_a_card_that_auto_play_sends_home_is_the_aim_of_the_move_that_frees_it():
    found = reason(endgame("QS KS"), "1a")
    assert str(found) == "K♠ to a cell, to free Q♠, which goes home at once"


def test_a_column_that_no_card_may_fill_is_not_worth_emptying():
    closed = rules_of("freecell+closed-columns")
    assert reason(endgame("QS KS / KH"), "2a", "off", closed) is None


def test_putting_a_card_back_is_no_reason_to_move_it():
    assert reason(endgame("QS KS QH / KH"), "1a a1", "off") is None
