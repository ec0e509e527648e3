import json

from plugin_support import install as install
from plugin_support import source, write
from support import COURTLY, SHIPPED


def test_shipped_variants_come_first_each_after_what_it_extends(cli):
    rows = json.loads(cli("variants", "--json", "--plugin", COURTLY).stdout)["variants"]
    names = [row["name"] for row in rows]
    assert set(SHIPPED) <= set(names[:-1])
    assert (names[0], names[-1]) == ("freecell", "courtly")
    assert names.index("bakers") < names.index("seahaven") < names.index("double-seahaven")
    assert (rows[-1]["title"], rows[-1]["source"]) == ("Courtly FreeCell", str(COURTLY))
    assert (rows[-1]["decks"], rows[-1]["columns"], rows[-1]["cells"]) == (1, 8, 3)


def test_the_games_are_grouped_by_kind_and_fit_80_columns(cli):
    sections = cli("variants", "--plugin", COURTLY).stdout.split("\n\n")
    kinds = {section.split("  ")[0]: section for section in sections}
    first = kinds["FreeCell and its kin"]
    assert first == sections[0]
    assert first.splitlines()[1].split() == ["freecell", "FreeCell", "1", "8", "4"]
    assert "only court cards fill" in first
    assert f"From {COURTLY}" in first
    assert "Seahaven Towers" in kinds["Baker's Game and its kin"]
    assert "Double Seahaven Towers" in kinds["Two or three decks"]
    assert "Siegecraft" in kinds["Castles"]
    described = cli("variants", "--long").stdout
    assert "Build down in the same suit." in described
    assert max(map(len, described.splitlines())) <= 80


def test_words_narrow_the_list(cli):
    rows = json.loads(cli("variants", "PENGUIN", "five", "--json").stdout)["variants"]
    assert [row["name"] for row in rows] == ["opus"]
    assert "Penguin with five cells." in cli("variants", "opus").stdout
    result = cli("variants", "klondike")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No variant matches 'klondike'" in result.stderr


def test_plugins_that_fail_are_listed_with_their_errors(cli, tmp_path, install):
    install("quitter", "import sys\nsys.exit(3)", quits="quitter:Quits")
    result = cli("variants", "--plugin", write(tmp_path, "1 / 0"))
    assert cli("deal", 1, "-v", "bakers").exit_code == 0
    assert result.exit_code == 0
    for words in ("failed to load (quitter)", "sys.exit(3)", "ZeroDivisionError", "Baker's Game"):
        assert words in result.stdout


def test_a_plugins_text_stays_text_and_its_prints_stay_out_of_the_result(cli, tmp_path):
    path = write(tmp_path, source(r"title = '[bold]KS[/] \x1b[2J'") + "print('hello')")
    result = cli("variants", "--plugin", path)
    assert r"[bold]KS[/] \x1b[2J" in result.stdout
    assert "hello" not in result.stdout


def test_the_list_says_when_other_packages_are_hidden(cli, monkeypatch):
    monkeypatch.setenv("FREECELL_NO_PLUGINS", "1")
    assert "FREECELL_NO_PLUGINS" in cli("variants").stderr


def test_a_long_title_keeps_the_numbers_under_their_headings(cli, tmp_path):
    path = write(tmp_path, source(f"title = '{'Long ' * 10}'"))
    section = cli("variants", "--plugin", path).stdout.split("\n\n")[0].splitlines()
    assert len({len(line) for line in section if not line.startswith("   ")}) == 1
