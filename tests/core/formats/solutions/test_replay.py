import json
import subprocess

import pytest

from freecell import Move, NotationError, format_board, solve, verify
from support import FIXTURES, board, endgame, rules_of

RULES = rules_of("freecell")
ENDING = endgame("JC KH QC / QH KC", "- KD - -")


def sample(name):
    return (FIXTURES / "solutions" / f"{name}.txt").read_text()


CATALOGUE = sample("catalogue-deal-2").split()
EXPLICIT = sample("fc-solve-snx-deal-8").split("\n\n")[1].split()


def outcome(deal, text, rules=RULES, **options):
    replay = verify(rules, rules.deal(deal), text, **options)
    return replay.result, replay.played, replay.dialect


def refusal(text):
    with pytest.raises(NotationError) as error:
        verify(RULES, RULES.deal(2), text)
    return str(error.value)


@pytest.mark.parametrize(
    ("name", "variant", "deal", "moves", "dialect"),
    [
        ("fc-solve-snx-deal-8", "freecell", 8, 116, "explicit"),
        ("fc-solve-snx-deal-12", "freecell", 12, 111, "explicit"),
        ("fc-solve-verbose-deal-1", "freecell", 1, 115, "explicit"),
        ("fc-solve-sn-deal-1", "freecell", 1, 115, "uncounted"),
        ("fc-solve-snx-seahaven-2", "seahaven", 2, 91, "explicit"),
        ("catalogue-deal-2", "freecell", 2, 46, "catalogue"),
    ],
)
def test_each_sample_wins_in_its_dialect(name, variant, deal, moves, dialect):
    assert outcome(deal, sample(name), rules_of(variant)) == ("won", moves, dialect)


@pytest.mark.parametrize("form", ["with-boards", "only-boards", "only-pictures"])
def test_fc_solves_boards_are_not_mistaken_for_moves_and_can_stand_for_them(form):
    replay = verify(RULES, ENDING, sample(f"fc-solve-ending-{form}"))
    assert (replay.result, replay.played, replay.cells_used) == ("won", 8, 3)


def test_fc_solves_boards_for_another_position_are_refused():
    assert "first board is not the position" in refusal(sample("fc-solve-ending-only-boards"))


def counted(moves, form):
    lines = (moves[start : start + 12] for start in range(0, len(moves), 12))
    return "\n".join(
        f"{' '.join(line)}  {form.format(12 * n + len(line))}" for n, line in enumerate(lines)
    )


LISTS = {
    "capitals": lambda moves: " ".join(moves).upper(),
    "sentence": lambda moves: "Solution: " + ", ".join(moves) + ".",
    "numbered lines": lambda moves: "\r\n".join(f"{n}. {m}" for n, m in enumerate(moves, 1)),
    "numbered in a row": lambda moves: " ".join(f"{n}) {m}" for n, m in enumerate(moves, 1)),
    "spreadsheet": lambda moves: "n,move\n" + "\n".join(f"{n},{m}" for n, m in enumerate(moves, 1)),
    "arrows": lambda moves: "; ".join(f"{source} -> {target}" for source, target in moves),
    "json list": json.dumps,
    "json object": lambda moves: json.dumps({"notation": " ".join(moves)}),
    "comments": lambda moves: "# deal 12\n" + "  # 3a next?\n".join(moves),
    "titles": lambda moves: f"Deal 12, by Ann\n\n{' '.join(moves)}\n\n46 moves",
    "number signs": lambda moves: "\n".join(f"#{n} {m}" for n, m in enumerate(moves, 1)),
    "signs in a row": lambda moves: " ".join(f"#{n}: {m}" for n, m in enumerate(moves, 1)),
    "running count": lambda moves: counted(moves, "({})"),
    "bare running count": lambda moves: counted(moves, "{}"),
    "table row": lambda moves: "12\t4\twon\tAnn (2nd try)\t" + " ".join(moves),
}


@pytest.mark.parametrize("style", LISTS)
def test_numbering_titles_and_punctuation_are_not_moves(style):
    assert outcome(2, LISTS[style](CATALOGUE)) == ("won", 46, "catalogue")


def test_a_numbered_comment_among_moves_stays_a_comment():
    assert outcome(2, "#1 3a\n" + " ".join(CATALOGUE)) == ("won", 46, "catalogue")


def test_moves_that_are_all_in_comments_are_refused():
    assert "line 1: '# 3a 3b' is read as a comment" in refusal("# 3a 3b")


def test_move_values_are_replayed_in_the_explicit_dialect():
    moves = solve(RULES, ENDING).moves
    replay = verify(RULES, ENDING, moves)
    assert (replay.result, replay.played, replay.dialect) == ("won", len(moves), "explicit")
    assert verify(RULES, ENDING, []).result == "unfinished"


def test_a_move_value_must_move_its_own_card():
    replay = verify(RULES, ENDING, [Move(ENDING.columns[1][-1], 1, "1", "a")])
    assert replay.error == "move 1 (1a): it is a move of KC, but would move QC"


@pytest.mark.parametrize("solution", [None, b"3a", ["3a"]])
def test_what_is_neither_text_nor_moves_is_refused(solution):
    assert "give text, or Move values" in refusal(solution)


def test_a_named_dialect_is_the_only_one_tried():
    assert outcome(2, " ".join(CATALOGUE), dialect="explicit") == ("illegal", 4, "explicit")
    assert outcome(8, " ".join(EXPLICIT), dialect="catalogue")[::2] == ("illegal", "catalogue")


@pytest.mark.parametrize(
    ("deal", "moves", "dialect"), [(2, CATALOGUE, "catalogue"), (8, EXPLICIT, "explicit")]
)
def test_a_failure_is_reported_in_the_reading_that_gets_furthest(deal, moves, dialect):
    assert outcome(deal, " ".join(moves[:40])) == ("unfinished", 40, dialect)
    assert outcome(deal, " ".join([*moves[:40], "11", *moves[40:]])) == ("illegal", 40, dialect)


def test_an_illegal_move_comes_with_its_number_its_reason_and_the_board():
    replay = verify(RULES, ENDING, "bh 1a 1a")
    assert replay.error == "move 3 (1a): cell a holds Q♣; cell b, c or d is free"
    assert replay.position == endgame("JC KH / QH KC", "QC - - -")


def test_moves_after_the_win_are_noted_and_not_played():
    replay = verify(RULES, RULES.deal(2), " ".join([*CATALOGUE, "23"]))
    assert (replay.result, replay.played) == ("won", 46)
    assert replay.notes == ("the game is won before move 47; 1 surplus move was not played: 23",)


@pytest.mark.parametrize(
    ("dialect", "moved"), [("explicit", 1), ("catalogue", 3), ("play", 4), ("uncounted", 4)]
)
def test_each_dialect_moves_its_own_number_of_cards_to_an_empty_column(dialect, moved):
    position = endgame("8S 9D KS QH JS TH / 9H 9S TS QS KH JH / TD JD", "QD KD - -")
    assert len(verify(RULES, position, "14", dialect=dialect).position.columns[3]) == moved


def test_the_catalogue_sends_nothing_home_before_the_first_move():
    replay = verify(RULES, endgame("KS / KH"), "1h", dialect="catalogue")
    assert (replay.result, replay.played, replay.notes) == ("won", 1, ())


def test_auto_play_alone_does_not_turn_an_illegal_move_into_a_win():
    assert verify(RULES, endgame("KS / KH"), "3h").result == "illegal"


def test_a_bare_move_that_the_limit_forbids_is_illegal_in_every_reading():
    replay = verify(RULES, board("one-empty-column/fc-solve.txt", RULES), "12")
    assert (replay.result, replay.played) == ("illegal", 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2a 1b\n8z bh banana", "line 2: '8z' is not a move"),
        ("2a 1b\n8z bh banana", "line 2: 'banana' is not a move"),
        ("2a\n1b\noops", "line 3: 'oops' is not a move"),
        ("2a 103", "a column past 9 needs a hyphen"),
        ("", "it is empty"),
        ("hello there", "no line holds moves"),
        ("I could not solve this game.\n", "could not solve"),
        ("Move a card from stack 4 to the moon\nMove: 2a", "line 1: 'Move a card from stack 4"),
        (sample("fc-solve-snx-deal-8") * 2, "line 19: a second solution"),
        ('{"verdict": "unsolvable", "notation": "", "moves": []}', "found no solution"),
        ("1. 2a  AS from column 2 to cell a\nNotation:\n2b", "disagree at move 1"),
        ("2a a2 " * 1_500_000, "the limit is 8 MiB"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unreadable_solution_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


def test_a_column_past_9_without_a_hyphen_is_refused_where_it_could_be_two_moves():
    rules = rules_of("freecell", columns=13)
    with pytest.raises(NotationError, match="needs a hyphen"):
        verify(rules, rules.deal(1), "1a 112")


def test_an_export_of_over_20000_moves_is_verified():
    padding = "1a a3 3a a3 3a a3 3a a3 3a a3\n" + "3a a3 3a a3 3a a3 3a a3 3a a3\n" * 2000
    text = f"# freecell export: FreeCell\n{padding}3a bh 1b 1h ah 2a 2h ah bh"
    replay = verify(RULES, ENDING, text)
    assert (replay.result, replay.played, replay.dialect) == ("won", 20_019, "explicit")


def test_a_replay_has_the_moves_and_positions_on_the_way():
    replay = verify(RULES, endgame("QS KS / KH"), "1a", dialect="catalogue")
    assert list(map(str, replay.moves)) == ["1a"]
    assert replay.positions == (endgame("QS KS / KH"), endgame(""))


def test_a_path_is_read_and_named(tmp_path):
    assert outcome(2, FIXTURES / "solutions/catalogue-deal-2.txt") == ("won", 46, "catalogue")
    assert "absent.txt: no such file" in refusal(tmp_path / "absent.txt")


def test_a_won_position_needs_no_moves():
    assert verify(RULES, endgame(""), "").result == "won"


def test_the_published_solutions_fare_as_their_catalogue_says(reference_data):
    rows = (reference_data / "solutions/catalogue.tsv").read_text().splitlines()[1:]
    assert len(rows) == 20
    for deal, cells, expected, _, moves in (row.split("\t") for row in rows):
        rules = rules_of("freecell", cells=int(cells))
        replay = verify(rules, rules.deal(int(deal)), moves)
        found = replay.result
        if replay.error or replay.notes:
            found += f" {'at' if replay.error else 'before'} move {replay.played + 1}"
        assert (deal, found, replay.dialect) == (deal, expected, "catalogue")


@pytest.mark.parametrize(
    ("variant", "flags"),
    [
        ("freecell", "-g freecell -l lg"),
        ("bakers", "-g bakers_game -l lg"),
        ("relaxed", "-g relaxed_freecell -l lg"),
        # With -l lg, fc-solve 5.0.0 now and then starts an empty column with a card below a king.
        ("forecell", "-g forecell"),
    ],
)
def test_fc_solve_reads_our_boards_and_its_solutions_to_20_deals_win(fc_solve, variant, flags):
    rules, results = rules_of(variant), []
    for deal in range(1, 300):
        position = rules.deal(deal)
        form = ["-snx"] if deal % 10 else []
        printed = subprocess.run(
            [fc_solve, *flags.split(), "-mi", "3000", "-m", *form, "-"],
            input=format_board(position, "fc-solve") + "\n",
            capture_output=True,
            text=True,
        ).stdout
        assert "Total number of states" in printed
        if "This game is solveable" in printed:
            replay = verify(rules, position, printed)
            results.append((replay.result, replay.dialect, replay.error))
        if len(results) == 20:
            break
    assert results == [("won", "explicit", None)] * 20
