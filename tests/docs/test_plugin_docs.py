"""The pages on variants and plugins say what the product does."""

import pytest

import freecell.testing
from freecell import Card, Registry
from freecell.plugins.hookspecs import HOOKS
from freecell.plugins.variant import CLASS_KEYS
from manual import DOCS, PAGES, blocks, table
from support import cards

TUXEDO = DOCS / "examples" / "tuxedo"
TUXEDO_MODULE = TUXEDO / "src" / "freecell_tuxedo" / "__init__.py"


def test_the_tutorial_ends_at_the_example_package():
    files = [TUXEDO_MODULE, TUXEDO / "pyproject.toml", TUXEDO / "tests" / "test_tuxedo.py"]
    package = "".join(file.read_text("utf-8") for file in files)
    parts = [text for _, mark, text in blocks("plugins") if mark == "part=tuxedo"]
    steps = [text for _, mark, text in blocks("plugins") if mark == "file=tuxedo.py"]
    assert [part in package for part in parts] == [True, True]
    assert steps[-1] == TUXEDO_MODULE.read_text("utf-8")


def test_tuxedo_has_its_published_rules():
    rules = Registry([TUXEDO_MODULE]).load("tuxedo")
    position = rules.deal(1)
    assert [len(column) for column in position.columns] == [8, 7, 7, 8, 7, 7, 8]
    assert [column[0] for column in position.columns] == cards("JD 2D 9H JC 5D 7H 7C")
    assert position.cells == (None,) * 7
    assert rules.takes(Card.parse("AS")) == {Card.parse("KS")}
    assert rules.can_fill_empty_column(Card.parse("5D"))
    assert rules.sequence_limit(0, 0) == freecell.UNLIMITED


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_is_documented_with_its_parameters_and_an_example(hook):
    heading = f"## `{hook}({', '.join(HOOKS[hook].parameters)})`"
    assert heading in PAGES["hooks"]
    assert f"def {hook}(" in PAGES["hooks"].partition(heading)[2].partition("\n## ")[0]


def test_every_class_attribute_and_testing_name_is_documented():
    assert set(CLASS_KEYS) <= {row[0] for row in table("hooks", "Attribute")}
    documented = [row[0].partition("(")[0] for row in table("checks", "Name")]
    assert sorted(documented) == sorted(freecell.testing.__all__)


def test_every_example_passes_the_strict_check(tmp_path):
    files = {mark[5:]: text for _, mark, text in blocks("hooks") if mark.startswith("file=")}
    files.pop("slips.py", None)
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    reports = freecell.testing.check_package(tmp_path, sample=False)
    assert len(reports) >= len(files) > 0
    assert [report.findings for report in reports if report.findings] == []
