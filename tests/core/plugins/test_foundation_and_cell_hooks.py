"""The settings and hooks of the wider family, as a plugin or a config meets them."""

import pickle

import pytest

import freecell
from freecell import Card, ConfigError, PluginError, Rank, Registry, Variant, hookimpl
from plugin_support import load, source, write
from support import rules_of


def refusal(folder, text, *plugins):
    (path := folder / "my.toml").write_text(text)
    with pytest.raises(ConfigError) as caught:
        Registry(plugins).load(config=path)
    [fault] = caught.value.faults
    return fault.removeprefix(f"{path}, ")


@pytest.mark.parametrize(
    ("text", "start", "cause"),
    [
        ("cells = 3\nfoundations = 5", "line 2: foundations = 5: ", "cannot hold 1 deck"),
        ("decks = 3\nfoundations = 8", "line 2: foundations = 8: ", "foundations to 4 or 12"),
        ('cells = 3\nbase_rank = "dealt"', 'line 2: base_rank = "dealt": ', "puts no card home"),
        ('variant = "challenge"\ncells = 3\ncolumns = 7', "line 3: columns = 7: ", "at least 8"),
        ('base_rank = "delt"', "line 1: ", "13, or \"dealt\" (did you mean 'dealt'?)"),
        ("base_rank = true", "line 1: ", "must be a rank, such as K"),
        ("base_rank = 14", "line 1: ", "must be a rank, such as K"),
        ("decks = 4", "line 1: ", "from 1 to 3"),
    ],
)
def test_a_table_that_cannot_work_names_the_file_key_and_cause(tmp_path, text, start, cause):
    fault = refusal(tmp_path, text)
    assert fault.startswith(start)
    assert cause in fault


def test_the_key_to_blame_is_the_users_and_not_the_default_that_it_upsets(tmp_path):
    plugin = write(tmp_path, source("defaults = {'decks': 2, 'foundations': 8}"))
    assert refusal(tmp_path, 'variant = "odd"\ndecks = 1', plugin).startswith("line 2: decks = 1")


@pytest.mark.parametrize(("given", "stored"), [("k", "king"), (7, "seven"), ("Dealt", "dealt")])
def test_a_base_rank_is_stored_as_a_word(given, stored):
    assert rules_of("petal", base_rank=given).settings["base_rank"] == stored


def test_any_hook_may_read_the_settings_but_not_change_them(tmp_path):
    body = """
        ranks: list[int] = [3]
        @hookimpl
        def sequence_limit(self, settings):
            settings["odd.ranks"].clear()
            assert not hasattr(settings, "__setitem__")
            return settings["columns"] + settings["odd.ranks"][0] + settings["freecell.supermoves"]
    """
    assert load(tmp_path, body, columns=5).sequence_limit(0, 0) == 9


def test_a_hook_sees_the_settings_that_the_rules_store():
    seen = []

    class Spy(Variant):
        name = "spy"
        extends = "forecell"

        @hookimpl
        def can_fill_cell(self, settings):
            seen.append(dict(settings))

    assert freecell.load_rules(Spy, cells=1).settings == seen[0]


def test_a_key_that_settings_lacks_is_told_the_keys(tmp_path):
    with pytest.raises(PluginError, match=r"keys of `settings` are .*freecell\.supermoves"):
        load(tmp_path, "@hookimpl\ndef can_build(self, settings): return settings['supermoves']")


def test_a_foundation_rule_is_asked_only_over_the_parameters_that_it_names():
    asked = []

    class ByHeight(Variant):
        name = "by-height"
        extends = "freecell"

        @hookimpl
        def can_go_home(self, card, height):
            asked.append((card, height))
            return card.rank == height + 1

    assert freecell.load_rules(ByHeight).fingerprint
    # Each is asked twice, and again where the engine's own answer differs between piles.
    assert len(set(asked)) == 52 * 14
    assert len(asked) <= 4 * len(set(asked))


def test_none_and_a_wrapper_reach_the_engines_own_foundation_rule(tmp_path):
    body = """
        @hookimpl(wrapper=True)
        def can_go_home(self, card): return (yield) or str(card) == "KS"
    """
    homes = load(tmp_path, body).homes
    assert [sorted(map(str, homes.takes(pile, []))) for pile in (0, 1)] == [
        ["AC", "KS"],
        ["AD", "KS"],
    ]


def test_a_rule_that_takes_the_base_follows_each_deal():
    rules = rules_of("penguin")
    for number, rank in ((1, Rank.TEN), (617, Rank.SIX)):  # their first cards are JD and 7D
        assert rules.at(rules.deal(number)).can_fill_empty_column(Card(rank, "S"))


def test_with_settings_changes_the_table_or_a_layer_and_keeps_the_rest():
    rules = rules_of("bakers", cells=5).with_settings(decks=2, wrap=True)
    assert (rules.cells, rules.foundations, rules.settings["bakers.wrap"]) == (5, 8, True)
    assert rules_of("double-freecell").with_settings(decks=3).foundations == 4
    with pytest.raises(ConfigError, match="cells = 99"):
        rules.with_settings(cells=99)


class Shared(Variant):
    most: int = 2

    @hookimpl
    def sequence_limit(self):
        return self.most


class OnShared(Variant):
    name = "on-shared"
    extends = ("bakers+forecell", Shared)
    defaults = {"most": 3}


def test_a_class_is_a_layer_with_no_name_and_is_not_listed():
    rules = pickle.loads(pickle.dumps(freecell.load_rules(OnShared, **{"shared.most": 4})))
    assert rules.layers == ("freecell", "bakers", "forecell", "Shared", "on-shared")
    assert (rules.sequence_limit(0, 0), rules.settings["Shared.most"]) == (4, 4)
    own = [row.name for row in Registry([OnShared]).variants() if row.source != "shipped"]
    assert own == ["on-shared"]


def test_a_stack_past_the_limit_is_refused_however_it_is_made():
    with pytest.raises(ConfigError, match="limit is 100"):
        freecell.load_rules("bakers+" * 20_000 + "relaxed")
    top = "freecell"
    for number in range(100):
        top = type(
            "Layer", (Variant,), {"name": f"layer{number}", "extends": top, "__module__": __name__}
        )
    assert len(freecell.load_rules(top.extends).layers) == 100
    with pytest.raises(ConfigError, match="limit is 100"):
        freecell.load_rules(top)


def test_an_unknown_name_gets_a_short_list_that_starts_with_the_users():
    with pytest.raises(ConfigError) as caught:
        Registry([OnShared]).load("pengiun")
    assert "did you mean 'penguin'" in str(caught.value)
    assert "on-shared" in str(caught.value)
    assert len(str(caught.value)) < 250
