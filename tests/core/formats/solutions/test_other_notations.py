"""Solutions that name cards, pair the dialects' choices anew, or are for the wider family."""

import subprocess

import pytest

from freecell import Game, NotationError, Position, format_board, verify
from freecell.engine.moves import apply_unchecked
from freecell.engine.position import foundations_at
from freecell.wording import describe_move
from support import FIXTURES, cards, endgame, rules_of

RULES = rules_of("freecell")
ENDING = endgame("JC KH QC / QH KC", "- KD - -")
TWO_DECK = rules_of("two-deck")


def sample(name):
    return (FIXTURES / "faults" / f"{name}.txt").read_text()


@pytest.mark.parametrize(
    ("name", "deal", "table", "dialect"),
    [
        ("longest-run", 4112, {}, "catalogue+longest"),
        ("zero-for-ten", 2720, {"columns": 10}, "catalogue"),
        ("letter-f", 164, {}, "explicit"),
        ("out-and-temp", 419, {}, "explicit"),
    ],
)
def test_each_sample_wins(name, deal, table, dialect):
    rules = rules_of(**table)
    replay = verify(rules, rules.deal(deal), sample(f"{name}-{deal}"))
    assert (replay.result, replay.dialect) == ("won", dialect)


@pytest.mark.parametrize(("autoplay", "home"), [("off", 0), ("aces", 1), ("catalogue", 2)])
@pytest.mark.parametrize(("bare", "moved"), [("one", 1), ("cells", 2), ("longest", 3)])
def test_auto_play_and_a_bare_moves_length_are_chosen_apart(autoplay, home, bare, moved):
    position = endgame("JD JH 3S 4S 5S 6S 7S 8S 9S TS KS QD JS / QH QC QS / 2S AS", "KD KH KC -")
    after = verify(RULES, position, "14", dialect=f"{autoplay}+{bare}").position
    assert (len(after.foundations[3]), len(after.columns[3])) == (home, moved)


@pytest.mark.parametrize("between", ",;\t")
def test_of_a_spreadsheet_only_the_column_of_moves_is_read(between):
    moves = ["bh", "1a", "1b", "1h", "ah", "2h", "2h", "\uff42\uff48"]
    rows = [
        ("Step", '"Move"', "Note"),
        *((f"{n}.0", m, '"12, 3a"') for n, m in enumerate(moves, 1)),
    ]
    replay = verify(RULES, ENDING, "My win\n" + "\n".join(map(between.join, rows)))
    assert (replay.result, replay.played, replay.dialect) == ("won", 8, "explicit")


def test_an_unknown_dialect_is_refused_with_the_choices():
    with pytest.raises(NotationError, match=r"uncounted or a pair such as catalogue\+longest"):
        verify(RULES, ENDING, "bh", dialect="safe")


def test_0_is_column_10_only_on_a_table_that_has_one():
    ten = rules_of(columns=10)
    game = Game(ten, 1, autoplay="off")
    game.play("0a")
    assert game.position.cells[0] == ten.deal(1).columns[9][-1]
    assert "there is no column 0" in verify(RULES, ENDING, "0a").error


def test_f_is_a_cell_where_cards_also_leave_it_or_h_is_written():
    eight_off = rules_of("eight-off")
    assert verify(eight_off, eight_off.deal(1), "1f fk 1f").played == 3
    assert "no cell f" in verify(RULES, ENDING, "bh 1f 1f").error


STYLES = [
    "KD out\nQC to temp\nKH to empty pile\nJC out\nQC out\nKC out\nQH out\nKH out",
    "kd home, qc to a free cell, kh to an empty column, jc home, qc up, kc off, qh h, kh f",
    "My win\n1. K♦ -> foundation\n2. Q♣ -> cell c\n3. K♥ -> column 8\n4. J♣ -> foundation\n"
    "5) Q♣ → home 6) K♣ → home 7) Q♥ → J♥ 8) K♥ → home",
    "Move the king of diamonds to the foundation. Move the queen of clubs to a freecell.\n"
    "- KH to 3\n- JC from column 1 to the foundation\nQC-home; KC-home; QH-home; KH-home",
]


@pytest.mark.parametrize("text", STYLES, ids=range(len(STYLES)))
def test_moves_may_name_their_cards(text):
    replay = verify(RULES, ENDING, text)
    assert (replay.result, replay.played, replay.cells_used) == ("won", 8, 2)


def test_a_named_card_takes_its_run_along():
    position = endgame("QS JH TS / KH / KS QH JS")
    replay = verify(RULES, position, "QS to KH", dialect="explicit")
    assert list(replay.position.columns[1]) == cards("KH QS JH TS")


def test_a_card_that_auto_play_has_sent_home_may_still_be_named():
    replay = verify(RULES, ENDING, "QC to cell\nKD out\nKH to cell", dialect="play")
    assert replay.result == "won"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("KH home", "K♥ lies under Q♣ in column 1"),
        ("QC to QH", "Q♥ is not the last card of a column"),
        ("QC to KC", "Q♣ can't go on K♣"),
        ("AS to cell", "A♠ is home"),
    ],
)
def test_an_illegal_move_of_a_named_card_says_why(move, reason):
    assert f"move 1 ({move}): {reason}" in verify(RULES, ENDING, move, dialect="explicit").error


def test_a_line_that_names_a_card_and_is_no_move_is_refused():
    with pytest.raises(NotationError, match="line 3: 'KH to the moon' is not a move"):
        verify(RULES, ENDING, "KD out\nQC to temp\nKH to the moon")


def test_of_two_twins_the_one_that_lets_the_rest_be_played_is_meant():
    columns = [cards("KS QS"), cards("JS QS"), cards("KS"), *[[]] * 7]
    piles = [*foundations_at([13] * 4)[:3], cards("AS 2S 3S 4S 5S 6S 7S 8S 9S TS")]
    piles += foundations_at([13, 13, 13, 11])
    text = "QS to cell\nJS home\nQS home\nQS home\nKS home\nKS home"
    replay = verify(TWO_DECK, Position(columns, [None] * 8, piles), text, dialect="explicit")
    assert (replay.result, replay.played) == ("won", 6)


def test_a_pile_and_the_last_cells_are_named_in_the_notation():
    rules = rules_of("stalactites", cells=12)
    deal = rules.deal(1)  # its first and last foundations both start with a six
    replay = verify(rules, deal, "1n 2o 8a 8h4")
    assert (replay.played, replay.position.foundations[3]) == (4, tuple(cards("6H 7D")))


@pytest.mark.parametrize("variant", ["penguin", "german", "clink", "footling", "stalactites"])
def test_a_game_is_verified_as_it_was_typed_and_as_it_is_described(variant):
    rules = rules_of(variant)
    game, typed = Game(rules, 1, autoplay="safe"), ""
    while len(game.moves) < 12 and (moves := game.legal_moves()):
        move = max(moves, key=lambda move: move.target[0] == "h")
        game.play(move)
        typed += f"{move} "
    assert verify(rules, game.start, typed, dialect="safe+one").position == game.position
    position, lines = game.start, []
    for move in game.moves:
        lines.append(describe_move(position, move))
        position = apply_unchecked(rules, position, move)
    assert verify(rules, game.start, "\n".join(lines), dialect="explicit").position == position


@pytest.mark.parametrize(
    "text",
    [
        format_board(RULES.deal(1)),
        format_board(RULES.deal(1), "json"),
        (FIXTURES / "boards/deal-1/columns.txt").read_text(),
        (FIXTURES / "courtly.py").read_text(),
        "1w 2x 3y 4z w5 x6 y7 z8 " * 5,
    ],
    ids=["screen", "json", "columns", "program", "other letters"],
)
def test_a_file_of_another_kind_gets_one_fault(text):
    with pytest.raises(NotationError, match=r"a solution|no line holds moves") as refusal:
        verify(RULES, RULES.deal(1), text)
    assert len(refusal.value.faults) == 1


@pytest.mark.parametrize("flags", ["-m -snx", "-m", "-p -t", ""])
def test_fc_solve_reads_our_two_deck_board_and_its_solution_wins(fc_solve, flags):
    position = TWO_DECK.deal(3)
    table = "--decks-num 2 --stacks-num 10 --freecells-num 8 -l lg -mi 30000"
    command = [fc_solve, *table.split(), *flags.split(), "-"]
    board = format_board(position, "fc-solve") + "\n"
    printed = subprocess.run(command, input=board, capture_output=True, text=True).stdout
    replay = verify(TWO_DECK, position, printed)
    assert (replay.result, replay.dialect) == ("won", "explicit")
