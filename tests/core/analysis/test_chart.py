from freecell import Review, ReviewStep


def chart(marks, **options):
    """A digit is a move's waste; X, . and ? are the marks that have no bar."""
    names = {"0": "best", "X": "losing", ".": "lost", "?": "unknown"}
    steps = [
        ReviewStep(number, None, None, names.get(sign, "wasteful"), int(sign.strip("X.?") or 0))
        for number, sign in enumerate(marks, 1)
    ]
    return Review("won", len(steps), steps=tuple(steps)).chart(**options).splitlines()


def test_each_wasteful_move_has_a_bar_as_high_as_its_waste():
    assert chart("0020100000010X..", ascii=True) == [
        "Moves wasted",
        "2 |  #",
        "1 |  # #      #",
        "  +-------------X..",
        "   1         11",
        "X lost the game, . lost",
    ]


def test_a_long_game_is_summed_to_fit_the_width():
    lines = chart("1" * 500, width=40)
    assert lines[0] == "Moves wasted in each 15"
    assert max(map(len, lines)) <= 40
    assert len(lines) == 7


def test_a_game_with_no_move_has_no_chart():
    assert chart("") == []
