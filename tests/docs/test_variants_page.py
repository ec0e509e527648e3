"""The page on variants says what the product does."""

import re
import runpy

import freecell
from manual import PAGES, table
from support import ROOT, SHIPPED, rules_of

SCRIPT = runpy.run_path(str(ROOT / "tests" / "benchmarks" / "win_rates.py"))
LISTED = {row.name: row for row in freecell.Registry().variants() if row.source == "shipped"}


def test_every_shipped_game_has_a_row_with_its_table():
    games = table("variants", "Variant")
    assert len(games) == 60
    assert sorted(row[0] for row in games + table("variants", "Layer")) == SHIPPED
    for name, title, size, *_ in games:
        row = LISTED[name]
        assert (title, size) == (row.title, f"{row.decks}, {row.columns}, {row.cells}")


def test_each_game_stands_under_the_heading_of_its_kind():
    sections = {part.split("\n")[0]: part for part in re.split("(?m)^#+ ", PAGES["variants"])}
    assert [name for name, row in LISTED.items() if f"| `{name}` |" not in sections[row.kind]] == []


def test_every_setting_is_documented_with_its_default():
    documented = {
        key if layer == "table" else f"{layer}.{key}": default
        for key, layer, default, *_ in table("variants", "Setting")
    }
    actual = {}
    for name in LISTED:  # a layer comes before those that change its defaults
        for key, value in rules_of(name).settings.items():
            actual.setdefault(key, "unset" if value is None else str(value).lower())
    assert documented == actual


def half_won(name, deals):
    return freecell.SurveyResult(name, {}, deals // 2, deals // 2 - 5, 5, (), ())


def test_the_script_writes_each_survey_into_its_row_and_reports_a_miss():
    page = SCRIPT["rewritten"](PAGES["variants"], half_won, 500, 4000, 9000)
    assert "| `bakers` | Baker's Game | 1, 8, 4 | Suit. | 50.0% | 1.0% |\n" in page
    assert "| `deep` | Deep | 2, 8, 8 | Any run. | 50.0% | 5.0% |\n" in page
    assert "| 51.187 ± 0.186% | 50.00% | 0.12% | 48.45 to 51.67% | yes |\n" in page
    assert "| 86.9% | 50.00% | 0.12% | 48.45 to 51.67% | no |\n" in page
    for words in ("1 to 500 (", "decks, 1 to 100)", "9,000 positions", "on deals 1 to 4,000."):
        assert words in page


def test_the_script_can_survey_only_some_games():
    before = PAGES["variants"]
    after = SCRIPT["rewritten"](before, half_won, 1000, 2000, 3_000_000, only=["fan"])
    [changed] = set(after.splitlines()) - set(before.splitlines())
    assert changed.startswith("| `fan` |")
