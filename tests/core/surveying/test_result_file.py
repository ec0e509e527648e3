import csv
import errno
import io
import os
import shutil
from typing import ClassVar

import pytest

import freecell
from freecell import ConfigError, Variant, hookimpl, survey
from support import COURTLY, FIXTURES, needs_kernel, rules_of

pytestmark = needs_kernel

BAKERS_LOST = (10, 14, 22, 23, 26, 28, 37)  # of deals 1 to 40, by fc-solve


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.csv"


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def resumed_from(*args, **options):
    """How many deals a survey found done when it began."""
    reports = []
    survey(*args, progress=reports.append, **options)
    return sum(result.deals for result in reports[0])


def test_a_file_cut_anywhere_resumes_to_the_same_bytes(out):
    survey(rules_of("bakers"), 1, 12, out=out)
    whole = out.read_bytes()
    for length in range(0, len(whole), 7):
        out.write_bytes(whole[:length])
        complete = whole[: length + 1].count(b"\n") - 1  # a row needs no line end to count
        assert resumed_from(rules_of("bakers"), 1, 12, out=out) == max(complete, 0)
        assert out.read_bytes() == whole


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


@pytest.mark.filterwarnings("ignore:.*is saved again")
def test_a_file_of_format_1_resumes_even_as_a_spreadsheet_saves_it(out):
    shutil.copy(FIXTURES / "surveys" / "format-1.csv", out)
    out.write_bytes(b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n"))
    rule_sets = [rules_of("bakers", wrap=True), rules_of("seahaven", wrap=True)]
    assert resumed_from(rule_sets, 1, 15, max_positions=200, out=out) == 24


def spoil(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new, 1))


@pytest.mark.parametrize(
    ("rules", "change", "cause"),
    [
        (rules_of("relaxed"), None, r"line 2 was made under other rules \(bakers\)"),
        (rules_of("bakers", cells=3), None, "other rules"),
        (rules_of("bakers"), (b",solved,", b",won,"), "line 2 is damaged"),
        (rules_of("bakers"), (b"bakers,2,", b"bakers,1,"), "deal 1 twice"),
        (rules_of("bakers"), (b",r", b",r0"), "not a survey file"),
        (rules_of("bakers"), (b",,,r", b",,,r0"), "plugin has changed"),
    ],
)
def test_a_file_that_does_not_belong_is_refused_untouched(rules, change, cause, out):
    survey(rules_of("bakers"), 1, 5, out=out)
    if change:
        spoil(out, *change)
    before = out.read_bytes()[:-3]  # a torn line must survive a refusal too
    out.write_bytes(before)
    with pytest.raises(ConfigError, match=cause):
        survey(rules, 1, 9, out=out)
    assert out.read_bytes() == before


@pytest.mark.parametrize("content", [b"my notes", b"\x00\xff" * 50, b"variant,deal,verdict\n"])
def test_someone_elses_file_is_never_overwritten(content, out):
    out.write_bytes(content)
    with pytest.raises(ConfigError, match="not a survey file"):
        survey(rules_of(), 1, 2, out=out)
    assert out.read_bytes() == content


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)", "-2", " =x", "\t=x", "a;=b", 'x"\n=y,'])
def test_a_plugins_text_is_no_formula_and_its_file_resumes(text, out):
    class Sly(Variant):
        name: ClassVar[str] = text
        extends = "freecell"
        note: str = ""

        @hookimpl
        def can_fill_empty_column(self):
            return True

    rules = freecell.load_rules(Sly, note=text)
    survey(rules, 1, 2, out=out)
    pieces = [piece for row in rows(out) for field in row.values() for piece in field.split(";")]
    assert not [piece for piece in pieces if piece.lstrip(' \t"').startswith(tuple("=+-@"))]
    assert resumed_from(rules, 1, 3, out=out) == 2


def test_two_surveys_never_write_one_file(out):
    def intrude(results):
        if results[0].deals == 0:
            with pytest.raises(ConfigError, match="another survey"):
                survey(rules_of(), 1, 3, out=out)

    survey(rules_of(), 1, 3, out=out, progress=intrude)
    assert len(rows(out)) == 3


def test_files_of_every_released_variant_resume(out):
    registry = freecell.Registry([COURTLY])
    shutil.copy(FIXTURES / "surveys" / "format-1-variants.csv", out)
    names = dict.fromkeys(row["variant"] for row in rows(out))
    rule_sets = [registry.load(name, settings={"cells": n}) for name in names for n in (4, 5)]
    assert resumed_from(rule_sets, 1, 4, max_positions=200, out=out) == 54
    shutil.copy(FIXTURES / "surveys" / "format-1-settings.csv", out)
    settings = {"fill_rank": "Q", "columns": 9, "cards_in_cells": 1}
    rule_sets = [rules_of(name, **settings) for name in ("forecell", "seahaven", "eight-off")]
    assert resumed_from(rule_sets, 1, 4, max_positions=200, out=out) == 9


class Café(Variant):
    name = "café"
    extends = "bakers"
    note: str = ""


CAFE = {"rules": freecell.load_rules(Café, note="a, b; c"), "first": 995, "max_positions": 150}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """One survey's file as far as deal 1005, and as far as deal 1008."""
    path = tmp_path_factory.mktemp("samples") / "sample.csv"
    texts = [
        survey(**CAFE, last=last, out=path) and path.read_text("utf-8") for last in (1005, 1008)
    ]
    assert all(verdict in texts[0] for verdict in ("solved", "undecided"))
    return texts


def saved_again(text, change=lambda table: table, encoding="utf-8", **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(change(list(csv.reader(text.splitlines()))))
    return buffer.getvalue().encode(encoding)


def in_column(column, change):
    return lambda table: (
        table[:1]
        + [
            [change(cell) if at == column and cell else cell for at, cell in enumerate(row)]
            for row in table[1:]
        ]
    )


SPREADSHEETS = {
    "semicolons": {"delimiter": ";", "encoding": "cp1252"},
    "unicode text": {"delimiter": "\t", "encoding": "utf-16"},
    "big-endian": {"encoding": "utf-16-be"},
    "all quoted": {"quoting": csv.QUOTE_ALL, "encoding": "utf-8-sig"},
    "old Mac": {"lineterminator": "\r"},
    "blank rows": {"change": lambda table: [r for row in table for r in ([], [""] * 7, row)]},
    "blank columns": {"change": lambda table: [["", *row, "", ""] for row in table]},
    "sorted": {"change": lambda table: table[:1] + sorted(table[1:], key=lambda row: row[3])},
    "columns moved": {"change": lambda table: [row[::-1] for row in table]},
    "capitals": {"change": lambda table: [[f" {cell.upper()} " for cell in row] for row in table]},
    "thousands": {"change": in_column(1, lambda cell: f"{int(cell):,}")},
    "decimals": {"change": in_column(4, "{}.0".format)},
    "two files joined": {"change": lambda table: [*table[:4], table[0], *table[4:]]},
    "separator named": {"change": lambda table: [["sep=", ""], *table], "delimiter": ";"},
}


@pytest.mark.filterwarnings("ignore:.*is saved again")
@pytest.mark.parametrize("form", SPREADSHEETS)
def test_a_file_that_went_through_a_spreadsheet_resumes(form, samples, out):
    saved = saved_again(samples[0], **SPREADSHEETS[form])
    out.write_bytes(saved)
    assert survey(**CAFE, last=1005, out=out) == survey(**CAFE, last=1005)
    assert out.read_bytes() == saved  # there was nothing to add
    assert resumed_from(**CAFE, last=1008, out=out) == 11
    assert sorted(out.read_text("utf-8").splitlines()) == sorted(samples[1].splitlines())


def test_lines_that_a_spreadsheet_took_for_single_cells_resume(samples, out):
    out.write_bytes(saved_again("", lambda _: zip(samples[0].splitlines()), delimiter=";"))
    with pytest.warns(freecell.FreeCellWarning, match="UTF-8, with commas"):
        assert resumed_from(**CAFE, last=1008, out=out) == 11
    assert out.read_text("utf-8") == samples[1]


@pytest.mark.filterwarnings("ignore:.*is saved again")
def test_a_title_above_the_header_is_kept(samples, out):
    out.write_text(f"My survey,May\n\n{samples[0]}", "utf-8")
    survey(**CAFE, last=1008, out=out)
    assert out.read_text("utf-8") == f"My survey,May\n{samples[1]}"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: [[*row, "Notes"] for row in table], r"column has been added \('Notes'\)"),
        (lambda table: [*table[:3], [*table[3], "hard"]], "line 4 has 'hard' in an added column"),
        (lambda table: [row[:3] + row[4:] for row in table], "no column positions"),
        (lambda table: [*table, ["Total", "11"]], "line 13 is damaged: it has 2 of the 7"),
        (lambda table: table[:1] + in_column(1, "{}.000".format)(table)[1:], "995 or 995000"),
        (in_column(1, lambda _: "1.23457E+09"), "line 2 .*a spreadsheet may have rounded it"),
        (in_column(1, lambda _: "0"), "there is no deal 0"),
        (in_column(3, lambda _: "2-Jan"), "positions is '2-Jan', not a whole number"),
        (in_column(5, lambda _: "TRUE"), "has been edited: its digest is that of café"),
        (in_column(6, lambda _: "#NAME?"), "rules are '#NAME.', not a digest"),
    ],
)
@pytest.mark.parametrize("ending", [b"\n", b""])
def test_an_added_column_or_a_mangled_value_is_named(change, cause, ending, samples, out):
    saved = saved_again(samples[0], change, lineterminator="\n").rstrip() + ending
    out.write_bytes(saved)
    with pytest.raises(ConfigError, match=cause):
        survey(**CAFE, last=1008, out=out)
    assert out.read_bytes() == saved


def test_a_last_row_is_kept_if_whole_and_dropped_if_torn(samples, out):
    whole = samples[0].encode().rstrip()
    for length in range(whole.rindex(b"\n"), len(whole) + 1):
        out.write_bytes(whole[:length])
        assert resumed_from(**CAFE, last=1008, out=out) == 10 + (length == len(whole))
        assert out.read_text("utf-8") == samples[1]


def test_a_full_disk_leaves_the_file_whole_and_nothing_beside_it(samples, out, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    out.write_text(samples[0], "utf-8")
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(ConfigError, match="No space left"):
        survey(**CAFE | {"max_positions": 999}, last=1005, out=out)
    assert (list(out.parent.iterdir()), out.read_text("utf-8")) == ([out], samples[0])


def test_reading_a_long_file_reports_how_far_it_is(out):
    survey(rules_of(), 1, 1, out=out)
    header, row = out.read_text().splitlines(keepends=True)
    out.write_text(header + "".join(row.replace(",1,", f",{n},", 1) for n in range(1, 50_001)))
    shares = []
    assert resumed_from(rules_of(), 1, 50_000, out=out, reading=shares.append) == 50_000
    assert shares == pytest.approx([0, 0.4, 0.8], abs=0.02)


def test_a_row_whose_search_stopped_short_of_its_limit_is_tried_again(out):
    survey(rules_of(), 1, 2, max_positions=1, out=out)
    out.write_text(out.read_text().replace("1,undecided,1,1,", "1,undecided,70,900,"))
    out.write_text(out.read_text().replace("2,undecided,1,1,", "2,undecided,900,900,"))
    [result] = survey(rules_of(), 1, 2, max_positions=900, out=out)
    assert (result.solved, result.undecided_deals) == (1, (2,))
