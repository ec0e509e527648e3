import json
import re
import sys
import tomllib

import pytest

import freecell


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["my-game", "My_Game", "7x4", "none", "card", "random", "cli"])
def test_any_reasonable_name_gives_a_variant_that_its_entry_point_reaches(cli, tmp_path, name):
    written = json.loads(cli("plugin", "new", name, "--json").stdout)
    project = tomllib.loads((tmp_path / name / "pyproject.toml").read_text())["project"]
    [(entry, target)] = project["entry-points"]["freecell.variants"].items()
    module, _, class_name = target.partition(":")
    assert entry == written["variant"] == name.lower()
    assert module not in (*sys.stdlib_module_names, "freecell_cli", "freecell_variants")
    rules = freecell.Registry([tmp_path / name / "src" / module / "__init__.py"]).load(entry)
    assert rules.can_build(freecell.Card.parse("8H"), freecell.Card.parse("9D"))
    assert rules.plugins[-1].__name__ == class_name


def test_nothing_in_the_package_sends_pip_to_an_index_for_freecell(cli, tmp_path):
    said = cli("plugin", "new", "mine").stdout
    config = tomllib.loads((tmp_path / "mine/pyproject.toml").read_text())
    needs = [*config["project"]["dependencies"], *config["build-system"]["requires"]]
    assert not any("freecell" in need for need in needs)
    assert not re.search("install.*freecell", said + (tmp_path / "mine/README.md").read_text())


@pytest.mark.parametrize("existing", ["mine", "mine/notes.txt"])
def test_it_never_overwrites(cli, tmp_path, existing):
    path = tmp_path / existing
    path.parent.mkdir(exist_ok=True)
    path.write_text("precious")
    result = cli("plugin", "new", "mine")
    assert (result.exit_code, "already exists" in result.stderr) == (2, True)
    assert [(p, p.read_text()) for p in tmp_path.rglob("*") if p.is_file()] == [(path, "precious")]


@pytest.mark.parametrize(
    "name", ["", "my game", "a+b", "../up", "é", "x" * 31, "Eight_Off", "bakers-game", "table"]
)
def test_a_name_that_could_not_work_is_refused_and_nothing_is_written(cli, tmp_path, name):
    result = cli("plugin", "new", name)
    assert result.exit_code == 2
    assert re.search("cannot name a package|is taken", result.stderr)
    assert list(tmp_path.iterdir()) == []
