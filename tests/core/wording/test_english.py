from freecell.wording import clip, did_you_mean, listing, plural, squash


def test_counts_and_lists_read_as_english():
    assert [plural(count, "deal") for count in (0, 1, 1000)] == ["0 deals", "1 deal", "1,000 deals"]
    assert [listing("abc"[:size]) for size in range(4)] == ["", "a", "a or b", "a, b or c"]


def test_what_a_user_typed_is_matched_loosely_and_quoted_short():
    assert squash("Baker's  Game") == "bakersgame"
    assert did_you_mean("BAKRS", ["bakers", "relaxed"]) == " (did you mean 'bakers'?)"
    assert did_you_mean("klondike", ["bakers", "relaxed"]) == ""
    assert clip("abcdefgh", 6) == "abc..."
