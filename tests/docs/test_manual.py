"""The manual's examples run, its links lead somewhere, and it leaves out no public name.

A block marked `file=NAME` is saved, and one marked `run` is executed. A `console` block is run, and
`...` in its output stands for any text.
"""

import re
import shlex

import pytest

import freecell
from freecell_cli.arguments import VALUED
from freecell_cli.main import COMMANDS
from manual import FILES, PAGES, blocks, table
from support import needs_kernel

WITH_EXAMPLES = [
    *("variants", "configs", "plugins", "hooks", "checks"),
    *(
        pytest.param(page, marks=needs_kernel)
        for page in ("README", "solver", "survey", "python", "difficulty", "finding")
    ),
]


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_the_examples_do_what_the_page_shows(cli, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FREECELL_NO_PLUGINS", "1")  # a reader may have installed Tuxedo
    monkeypatch.setattr("freecell_cli.progress._QUIET_SECONDS", 600)
    examples = 0
    for language, mark, text in blocks(page):
        if mark.startswith("file="):
            (tmp_path / mark.removeprefix("file=")).write_text(text, "utf-8")
        elif mark == "run":
            exec(text, {})
            examples += 1
        elif language == "console":
            command, _, shown = text.partition("\n")
            output = cli(*shlex.split(command)[2:]).output
            assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), output, re.S), output
            examples += 1
        else:
            assert language == "sh" or mark == "part=tuxedo"
    assert examples


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    for target in re.findall(r"\]\(([^)]+)\)", PAGES[page]):
        name, _, anchor = target.partition("#")
        path = FILES[page].parent / name if name else FILES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_python_page_lists_exactly_the_public_names():
    cells = " ".join(f"`{row[0]}" for row in table("python", "Name"))
    assert sorted(re.findall(r"`(\w+)", cells)) == sorted(freecell.__all__)
    assert all(hasattr(freecell, name) for name in freecell.__all__)


def test_every_command_and_valued_option_is_in_the_manual():
    assert [name for name in COMMANDS if name not in PAGES["README"]] == []
    assert [option for option in VALUED if option not in "".join(PAGES.values())] == []
