import pytest

import freecell
from faulty_plugins import WARNINGS
from faulty_plugins import brief_checks as brief_checks
from freecell import FreeCellWarning, Variant, hookimpl
from freecell.testing import assert_sound, check_variant
from plugin_support import marked_line, source, write
from support import COURTLY


def check(folder, text):
    return check_variant("odd", plugins=[write(folder, text)], sample=False)


@pytest.mark.parametrize("name", WARNINGS)
def test_a_doubtful_plugin_passes_with_one_warning_at_its_line(tmp_path, capsys, name):
    text, words = WARNINGS[name]
    report = check(tmp_path, text)
    [finding] = report.findings
    assert report.ok
    assert (finding.warning, finding.line) == (True, marked_line(text))
    assert [word for word in words if word not in str(finding)] == []
    assert capsys.readouterr().out == ""


UNUSUAL = {
    "helper named like a hook": """
        def can_build_on(self, card, onto): return card.rank > onto.rank
        @hookimpl
        def can_fill_empty_column(self, card): return self.can_build_on(card, Card.parse("7S"))
    """,
    "static and class methods": """
        @staticmethod
        @hookimpl
        def can_build(onto, card): return card.rank == onto.rank + 1
        @hookimpl
        @classmethod
        def sequence_limit(cls): return Rank.THREE
    """,
    "comparisons that can be true": """
        suit: str = "hearts"
        @hookimpl
        def can_fill_empty_column(self, card):
            named = self.suit == "hearts" and card.suit.name.lower() == self.suit
            return named or card.suit in "CS" or card.color == "red" or card.rank in (13, "K")
    """,
    "partial answer": """
        @hookimpl
        def can_build(self, card, onto):
            if card.rank == Rank.KING and onto.rank == Rank.ACE:
                return True
    """,
    "answer only under a setting": """
        kings: bool = False
        @hookimpl
        def can_fill_empty_column(self, card): return card.rank == 13 if self.kings else None
    """,
    "aces dealt home": """
        @hookimpl
        def deal(self, deck, columns, cells):
            rest = deal_in_rows([card for card in deck if card.rank > 1], columns)
            return Position(rest, [None] * cells, [[Card(1, suit)] for suit in Suit])
    """,
    "cached table and list setting": """
        suits: list[Suit] = [Suit.HEARTS]
        @functools.cached_property
        def wanted(self): return set(self.suits)
        @hookimpl
        def can_fill_empty_column(self, card): return card.suit in self.wanted
    """,
}


@pytest.mark.parametrize("name", UNUSUAL)
def test_an_unusual_but_sound_plugin_has_no_findings(tmp_path, name):
    assert check(tmp_path, source(UNUSUAL[name])).findings == ()


def test_the_designs_courtly_plugin_has_no_findings(brief_checks):
    brief_checks.undo()  # so that this one check is made in full
    report = check_variant("courtly", plugins=[COURTLY], sample=False)
    assert (report.findings, report.games, report.sample) == ((), 10, None)


def test_assert_sound_fails_with_the_findings_of_a_class():
    class Unmarked(Variant):
        name = "unmarked"
        extends = "freecell"

        def can_build(self):
            return True

    with pytest.raises(AssertionError, match=r"test_checker.py:\d+: unmarked: `can_build` lacks"):
        assert_sound(Unmarked)


def test_assert_sound_warns_of_a_warning_and_fails_on_it_if_strict():
    class Falling(Variant):
        name = "falling"
        extends = "freecell"

        @hookimpl
        def sequence_limit(self, empty_columns):
            return 1 if empty_columns else 2

    with pytest.warns(FreeCellWarning, match="falls as empty columns rise"):
        assert_sound(Falling)
    with pytest.raises(AssertionError, match="falls as empty columns rise"):
        assert_sound(Falling, strict=True)


def test_a_class_without_a_name_is_a_finding():
    class Nameless(Variant):
        extends = "freecell"

    assert [each.problem for each in check_variant(Nameless).findings] == [
        "the variant has no name"
    ]


def test_a_bad_setting_is_the_callers_error():
    with pytest.raises(freecell.ConfigError, match="cells = 99"):
        check_variant("bakers", settings={"cells": 99})
