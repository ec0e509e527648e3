import os
import shutil

import pytest

import freecell
from freecell import ConfigError, FreeCellWarning, Variant, hookimpl, survey
from support import COURTLY, FIXTURES, needs_kernel, rules_of
from survey_support import BAKERS_LOST, always_use_processes, resumed_from, rows

pytestmark = [needs_kernel, pytest.mark.filterwarnings("error::freecell.FreeCellWarning")]

MIRROR = (FIXTURES / "surveys" / "mirror.py").read_text()
#: Three plugins with one name and one fingerprint.
MIRRORS = {
    "mirrored": MIRROR,
    "hook changed": MIRROR.replace("deck = deck[::-1]", "pass"),
    "hook removed": MIRROR[: MIRROR.index("    @hookimpl")],
}


@pytest.fixture(scope="module")
def mirrors(tmp_path_factory):
    loaded = {}
    for version, source in MIRRORS.items():
        file = tmp_path_factory.mktemp("plugin") / "mirror.py"
        file.write_text(source)
        loaded[version] = freecell.Registry([file]).load("mirror")
    assert len({rules.fingerprint for rules in loaded.values()}) == 1
    return loaded


def test_another_range_adds_rows_and_counts_only_its_own(out):
    survey(rules_of("bakers"), 11, 25, out=out)
    assert resumed_from(rules_of("bakers"), 1, 40, out=out) == 15
    [result] = survey(rules_of("bakers"), 20, 30, out=out)
    assert (result.deals, result.unsolvable_deals) == (11, (22, 23, 26, 28))
    assert sorted(int(row["deal"]) for row in rows(out)) == list(range(1, 41))


def test_a_higher_limit_retries_only_the_undecided(out):
    [first] = survey(rules_of("bakers"), 1, 40, max_positions=1e2, out=out)
    assert first.undecided > 5
    assert resumed_from(rules_of("bakers"), 1, 40, max_positions=100, out=out) == 40
    assert resumed_from(rules_of("bakers"), 1, 40, out=out) == 40 - first.undecided
    verdicts = sorted((int(row["deal"]), row["verdict"]) for row in rows(out))
    assert verdicts == [(n, "unsolvable" if n in BAKERS_LOST else "solved") for n in range(1, 41)]
    assert os.listdir(out.parent) == [out.name]  # noqa: PTH208


def test_a_row_whose_search_stopped_short_of_its_limit_is_tried_again(out):
    survey(rules_of(), 1, 2, max_positions=1, out=out)
    out.write_bytes(out.read_bytes().replace(b"1,undecided,1,1,", b"1,undecided,70,900,"))
    out.write_bytes(out.read_bytes().replace(b"2,undecided,1,1,", b"2,undecided,900,900,"))
    [result] = survey(rules_of(), 1, 2, max_positions=900, out=out)
    assert (result.solved, result.undecided_deals) == (1, (2,))


@pytest.mark.parametrize(
    ("before", "after"),
    [("mirrored", "hook changed"), ("mirrored", "hook removed"), ("hook removed", "mirrored")],
)
def test_rows_are_not_reused_once_a_plugin_deals_otherwise(before, after, mirrors, out):
    survey(mirrors[before], 1, 20, out=out)
    assert resumed_from(mirrors[before], 1, 25, out=out) == 20
    written = out.read_bytes()
    for first, last in [(1, 25), (101, 102)]:  # nor are two versions' rows mixed in one file
        with pytest.raises(ConfigError, match=r"mirror, whose plugin has changed since"):
            survey(mirrors[after], first, last, out=out)
    assert out.read_bytes() == written


def test_worker_processes_find_the_one_row_of_another_layout(mirrors, out, monkeypatch):
    rule_sets = [mirrors["mirrored"], mirrors["mirrored"].with_settings(cells=5)]
    survey(rule_sets, 1, 30, out=out, jobs=1)
    table = rows(out)
    out.write_text(out.read_text().replace(table[16]["layout"], table[17]["layout"]))
    always_use_processes(monkeypatch)
    with pytest.raises(ConfigError, match=r"line 18 .* deal 17 may no longer be dealt"):
        survey(rule_sets, 1, 30, out=out, jobs=2)


def test_rows_are_not_reused_once_the_rules_change_for_a_base_that_the_samples_lack(out):
    def penguin(downward_from):
        class Mine(Variant):
            name = "mine"
            extends = "penguin"

            @hookimpl
            def can_go_home(self, card, onto, base):
                if onto is None or base != downward_from:
                    return None
                is_next_down = (onto.rank - card.rank) % 13 == 1
                return card.suit == onto.suit and is_next_down and card.rank != base

        return freecell.load_rules(Mine)

    def base_of(deal):
        opening = rules_of("penguin").deal(deal)
        return rules_of("penguin").at(opening).base

    sampled = {base_of(deal) for deal in (1, 2, 617)}
    deal = next(deal for deal in range(3, 50) if base_of(deal) not in sampled)
    before, after = penguin(None), penguin(base_of(deal))
    assert before.fingerprint == after.fingerprint
    survey(before, 1, deal, max_positions=10, out=out)
    with pytest.raises(ConfigError, match=f"deal {deal} may no longer be dealt or played"):
        survey(after, 1, deal, max_positions=10, out=out)


def test_a_file_of_format_2_resumes(mirrors, out):
    shutil.copy(FIXTURES / "surveys" / "format-2.csv", out)
    rule_sets = [mirrors["mirrored"], rules_of("seahaven")]
    assert resumed_from(rule_sets, 1, 7, out=out) == 12


def test_a_file_of_format_1_keeps_every_cell_when_it_gains_a_column(out):
    old = FIXTURES / "surveys" / "format-1.csv"
    shutil.copy(old, out)
    rule_sets = [rules_of("bakers", wrap=True), rules_of("seahaven", wrap=True)]
    assert resumed_from(rule_sets, 1, 12, max_positions=200, out=out) == 24
    assert out.read_bytes() == old.read_bytes()  # there was nothing to add
    assert resumed_from(rule_sets, 1, 13, max_positions=200, out=out) == 24
    assert rows(out)[:24] == [{**row, "layout": "standard"} for row in rows(old)]
    assert list(out.parent.iterdir()) == [out]


def test_a_torn_file_of_format_1_loses_only_its_torn_row(out):
    out.write_bytes((FIXTURES / "surveys" / "format-1.csv").read_bytes()[:-5])
    rule_sets = [rules_of("bakers", wrap=True), rules_of("seahaven", wrap=True)]
    assert resumed_from(rule_sets, 1, 12, max_positions=200, out=out) == 23
    assert len(rows(out)) == 24


@pytest.mark.parametrize(
    ("version", "lost"),
    [("mirrored", (14,)), ("hook changed", (10, 14)), ("hook removed", (10, 14))],
)
def test_a_plugins_rows_of_format_1_are_decided_again_and_none_is_lost(version, lost, mirrors, out):
    old = FIXTURES / "surveys" / "format-1-deal-hooks.csv"
    shutil.copy(old, out)
    (out.parent / "results.format-1.csv").write_text("somebody else's")
    rule_sets = [mirrors[version], rules_of("seahaven")]
    reports = []
    with pytest.warns(FreeCellWarning, match=r"20 rows cannot .* kept as results.format-1.2.csv"):
        results = survey(rule_sets, 1, 15, out=out, progress=reports.append)
    assert [result.deals for result in reports[0]] == [0, 15]
    assert results[0].unsolvable_deals == lost
    assert (out.parent / "results.format-1.2.csv").read_bytes() == old.read_bytes()
    assert (out.parent / "results.format-1.csv").read_text() == "somebody else's"
    assert [row["deal"] for row in rows(out) if row["layout"] == "unknown"] == [
        *map(str, range(16, 21))
    ]
    assert resumed_from(rule_sets, 1, 20, out=out) == 35
    assert len(rows(out)) == 40


def test_rows_of_format_1_are_not_reused_where_cards_were_dealt_to_the_wrong_cells(out):
    german = rules_of("german", cards_in_cells=1)
    survey(german, 1, 2, max_positions=10, out=out)
    out.write_bytes(out.read_bytes().replace(b",layout", b"").replace(b",standard", b""))
    with pytest.warns(FreeCellWarning, match="2 rows cannot be reused"):
        assert resumed_from(german, 1, 2, max_positions=10, out=out) == 0


def test_a_file_of_format_1_resumes_even_as_a_spreadsheet_saves_it(out):
    shutil.copy(FIXTURES / "surveys" / "format-1.csv", out)
    out.write_bytes(b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n"))
    rule_sets = [rules_of("bakers", wrap=True), rules_of("seahaven", wrap=True)]
    with pytest.warns(FreeCellWarning, match="is saved again"):
        assert resumed_from(rule_sets, 1, 15, max_positions=200, out=out) == 24


def test_files_of_every_released_variant_resume(out):
    registry = freecell.Registry([COURTLY])
    shutil.copy(FIXTURES / "surveys" / "format-1-variants.csv", out)
    names = dict.fromkeys(row["variant"] for row in rows(out))
    rule_sets = [registry.load(name, settings={"cells": n}) for name in names for n in (4, 5)]
    with pytest.warns(FreeCellWarning, match="6 rows cannot be reused"):  # those of the plugin
        assert resumed_from(rule_sets, 1, 4, max_positions=200, out=out) == 48
    assert len(rows(out)) == 72
    shutil.copy(FIXTURES / "surveys" / "format-1-settings.csv", out)
    settings = {"fill_rank": "Q", "columns": 9, "cards_in_cells": 1}
    rule_sets = [rules_of(name, **settings) for name in ("forecell", "seahaven", "eight-off")]
    assert resumed_from(rule_sets, 1, 4, max_positions=200, out=out) == 9
