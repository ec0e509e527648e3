import pytest

from freecell import ConfigError, FreeCellWarning, Registry
from support import FIXTURES

CONFIGS = FIXTURES / "configs"
CLEAN = (CONFIGS / "clean.toml").read_text()
CLEAN_JSON = (CONFIGS / "clean.json").read_text()


@pytest.fixture
def load(tmp_path):
    def load(content, name="my.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Registry().load(config=path)

    return load


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN_JSON,
        (CONFIGS / "notepad.toml").read_bytes(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN_JSON.encode("utf-8-sig"),
        f"# Règles à moi\r{CLEAN}".replace("\n", "\r").encode("cp1252"),
        CLEAN.replace(" ", "\xa0"),
        f"```toml\n{CLEAN}```\n",
        f"// my rules\n{CLEAN_JSON}",
    ],
    ids=range(9),
)
def test_however_it_was_saved_a_config_gives_the_same_rules(load, content):
    rules = load(content, "rules.txt")
    assert (rules.name, rules.cells, rules.settings["cards_in_cells"]) == ("bakers", 3, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cells = 3\nvariant = bakers", "line 2: not valid TOML.*put text in quotes"),
        ("\n\ncells: 3", "line 3: not valid TOML.*KEY = VALUE"),
        ("cells = 3\nsupermoves = False", "line 2: .*lower case"),
        ("variant = “bakers”", "line 1: .*straight quotes"),
        ("cells = 3\ncolumns =", "line 2: not valid TOML"),
        ('{\n"cells": 3\n"columns": 8}', "line 3: not valid JSON"),
        ('{\n"cells": 3,\n}', "line 2: not valid JSON: a comma follows the last item"),
        ("[1, 2]", "a JSON config is an object"),
        ("\nvariant = 3", "line 2: variant = 3: must be a variant's name"),
        ('# "=\nx = """\n\n"""\ncells = 99', "line 5: cells = 99"),
        ('{"variant": "bakers",\n\n"cells": 99}', "line 3: cells = 99"),
    ],
)
def test_a_fault_has_its_file_and_line(load, content, cause):
    with pytest.raises(ConfigError, match=f"my.toml.*{cause}"):
        load(content)


@pytest.mark.parametrize(
    "content",
    [
        "cells = 3\ncells = 3",
        'cells = 3\n"cells" = 4',
        "cells = 3\nCells = 4",
        'variant = "bakers"\nVARIANT = "relaxed"',
        "freecell.supermoves = true\nfreecell.supermoves = false",
        '{"cells": 3,\n"cells": 4}',
        '{"freecell": {"supermoves": true,\n"supermoves": false}}',
    ],
)
def test_a_key_given_twice_is_refused_at_its_second_line(load, content):
    with pytest.raises(ConfigError, match=r"line 2: .*given twice"):
        load(content)


@pytest.mark.parametrize(
    "content",
    [
        "a = " + "[" * 5000,
        "a = " + "{b = " * 5000,
        "a." * 5000 + "a = 1",
        '{"a":' * 5000,
        "a = [" + "1," * 5000 + "]",
        "cells = " + "9" * 5000,
        "cells = 0x" + "f" * 5000,
    ],
    ids=lambda text: text[:10],
)
def test_a_config_past_a_limit_is_refused(load, content):
    with pytest.raises(ConfigError, match=r"the limit is|too long"):
        load(content)


def test_an_empty_config_gives_the_default_rules_with_a_warning(load):
    with pytest.warns(FreeCellWarning, match="empty"):
        assert load("").name == "freecell"


def test_a_title_keeps_the_invisible_marks_that_join_its_letters(load):
    title = "\U0001f469\u200d\U0001f4bb \u0645\u06cc\u200c\u0634"
    assert load(f'title\u200d = "{title}"').title == title
