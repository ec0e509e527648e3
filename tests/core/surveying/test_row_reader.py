import csv
import io

import pytest

import freecell
from freecell import ConfigError, Variant, survey
from support import needs_kernel
from survey_support import resumed_from

pytestmark = needs_kernel


class Café(Variant):
    name = "café"
    extends = "bakers"
    note: str = ""

    @freecell.hookimpl
    def deal(self):
        """Having this hook is enough to give each row a digest."""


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
    "blank rows": {"change": lambda table: [r for row in table for r in ([], [""] * 8, row)]},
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
        (lambda table: [*table, ["Total", "11"]], "line 13 is damaged: it has 2 of the 8"),
        (lambda table: table[:1] + in_column(1, "{}.000".format)(table)[1:], "995 or 995000"),
        (in_column(1, lambda _: "1.23457E+09"), "line 2 .*a spreadsheet may have rounded it"),
        (in_column(1, lambda _: "0"), "there is no deal 0"),
        (in_column(3, lambda _: "2-Jan"), "positions is '2-Jan', not a whole number"),
        (in_column(5, lambda _: "TRUE"), "has been edited: its digest is that of café"),
        (in_column(6, lambda _: "#NAME?"), "rules are '#NAME.', not a digest"),
        (in_column(7, lambda _: "d12"), "line 2 is damaged: its layout is 'd12'"),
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
    for length in range(len(whole), whole.rindex(b"\n") - 1, -3):
        out.write_bytes(whole[:length])
        assert resumed_from(**CAFE, last=1008, out=out) == 10 + (length == len(whole))
        assert out.read_text("utf-8") == samples[1]
