import errno
import os
from typing import ClassVar

import pytest

import freecell
from freecell import ConfigError, Variant, hookimpl, survey
from support import needs_kernel, rules_of
from survey_support import resumed_from, rows

pytestmark = needs_kernel


def test_a_file_cut_anywhere_resumes_to_the_same_bytes(out):
    survey(rules_of("bakers"), 1, 12, out=out)
    whole = out.read_bytes()
    for length in range(0, len(whole), 11):
        out.write_bytes(whole[:length])
        complete = whole[: length + 1].count(b"\n") - 1  # a row needs no line end to count
        assert resumed_from(rules_of("bakers"), 1, 12, out=out) == max(complete, 0)
        assert out.read_bytes() == whole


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


def test_a_full_disk_leaves_the_file_whole_and_nothing_beside_it(out, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    survey(rules_of(), 1, 5, max_positions=1, out=out)
    before = out.read_bytes()
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(ConfigError, match="No space left"):
        survey(rules_of(), 1, 5, out=out)
    assert (list(out.parent.iterdir()), out.read_bytes()) == ([out], before)


def test_reading_a_long_file_reports_how_far_it_is(out):
    survey(rules_of(), 1, 1, out=out)
    header, row = out.read_text().splitlines(keepends=True)
    out.write_text(header + "".join(row.replace(",1,", f",{n},", 1) for n in range(1, 50_001)))
    shares = []
    assert resumed_from(rules_of(), 1, 50_000, out=out, reading=shares.append) == 50_000
    assert shares == pytest.approx([0, 0.4, 0.8], abs=0.02)


def after_the_first_rows(action):
    """A `progress` function that acts once."""
    acted = []

    def progress(results):
        if results[0].deals and not acted:
            acted.append(action())

    return progress


def test_a_file_that_is_renamed_during_a_survey_stays_whole_and_resumes(out):
    moved = out.with_name("moved.csv")
    rename = after_the_first_rows(lambda: out.rename(moved))
    with pytest.raises(ConfigError, match="renamed or deleted during the survey"):
        survey(rules_of(), 1, 10**6, out=out, progress=rename)
    assert list(out.parent.iterdir()) == [moved]
    written = len(rows(moved))
    assert resumed_from(rules_of(), 1, written + 1, out=moved) == written > 0


def test_a_file_that_is_deleted_during_a_survey_is_not_made_again(out):
    with pytest.raises(ConfigError, match="renamed or deleted during the survey"):
        survey(rules_of(), 1, 10**6, out=out, progress=after_the_first_rows(out.unlink))
    assert not list(out.parent.iterdir())


@pytest.mark.parametrize("text", ["", "my notes"])
def test_a_file_that_is_overwritten_during_a_survey_gets_no_more_rows(out, text):
    overwrite = after_the_first_rows(lambda: out.write_text(text))
    with pytest.raises(ConfigError, match="changed by another program"):
        survey(rules_of(), 1, 10**6, out=out, progress=overwrite)
    assert out.read_text() == text
