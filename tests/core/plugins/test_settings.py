import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell
from freecell import ConfigError, FreeCellWarning, Registry
from plugin_support import load, source, write
from support import COURTLY, rules_of

REGISTRY = Registry([COURTLY])
KINDS = """
    suits: frozenset[Suit] = frozenset(Suit)
    order: Literal["up", "both-ways"] = "up"
    orders: tuple[Literal["up", "down"], ...] = ()
    step: Literal[-1, 1] = 1
    wild: Card | None = None
    share: float = Field(0.5, gt=0, lt=1)
    label: str = "x"
    weights: dict[str, int] = {}
    odd: int = Field(1, alias="oddNumber", exclude=True)

    @field_validator("odd")
    @classmethod
    def _is_odd(cls, number):
        if number % 2 == 0:
            raise ValueError("must be odd")
        return number
"""


def from_file(folder, text, variant=None, **given):
    path = folder / "my.toml"
    path.write_text(text, encoding="utf-8")
    return REGISTRY.load(variant, config=path, settings=given)


@pytest.mark.parametrize(
    "text",
    [
        'Variant = "Baker\'s Game"\nCells = 3\nCards-In-Cells = 1\nWRAP = true',
        'variant = "BAKERS"\ncells = "3"\n"cards in cells" = " 1 "\nwrap = "yes"',
        'variant = "bakers"\ntable.cells = 3.0\ncardsInCells = 1\nBakers.Wrap = "True"',
        'variant = "bakers"\ncells = 3\ncards_in_cells = 1\n[freecell]\n[bakers]\nwrap = true',
    ],
)
def test_loose_spellings_give_the_same_rules_as_the_clean_file(tmp_path, text):
    assert dict(from_file(tmp_path, text).settings) == {
        "columns": 8,
        "cells": 3,
        "cards_in_cells": 1,
        "decks": 1,
        "foundations": 4,
        "base_rank": "ace",
        "freecell.supermoves": True,
        "bakers.wrap": True,
    }


@pytest.mark.parametrize("spelling", ["Q", "q", "queen", "Queen", "12", 12, freecell.Rank.QUEEN])
def test_a_rank_takes_its_letter_name_or_number(spelling):
    assert rules_of("forecell", fill_rank=spelling).settings["forecell.fill_rank"] == "queen"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cells = true", "cells = true: must be a whole number from 0 to 12"),
        ('cells = "true"', 'cells = "true": must be a whole number from 0 to 12'),
        ("cells = 99", "cells = 99: must be a whole number from 0 to 12"),
        ("cells = 2.5", "cells = 2.5: must be a whole number from 0 to 12"),
        ("cels = 3", "cels = 3: no such setting (did you mean 'cells'?)"),
        ("cards_in_cells = 5", "cards_in_cells = 5: must be from 0 to the table's 4 cells"),
        ("supermoves = 1", "supermoves = 1: must be true or false"),
        ("fill_rank = true", "fill_rank = true: must be a rank"),
        ('fill_rank = "kng"', "must be a rank, such as K, king or 13 (did you mean 'king'?)"),
        ("wrap = true", "no such setting (it belongs to the variant bakers)"),
        ("forcell.fill_rank = 1", "no layer is called 'forcell'"),
    ],
)
def test_a_bad_setting_names_the_file_key_value_and_what_is_allowed(tmp_path, line, message):
    with pytest.raises(ConfigError) as caught:
        from_file(tmp_path, line, "forecell")
    [fault] = caught.value.faults
    assert fault.startswith(f"{tmp_path / 'my.toml'}, line 1: ")
    assert message in fault


def test_all_faults_are_reported_at_once(tmp_path):
    with pytest.raises(ConfigError) as caught:
        from_file(tmp_path, "cels = 1\ncolumns = 2\ncards_in_cells = 9\nwrap = 7", "bakers", x=1)
    assert len(caught.value.faults) == 5


def test_two_spellings_of_one_key_are_refused(tmp_path):
    with pytest.raises(ConfigError, match="twice"):
        from_file(tmp_path, "cells = 3\nCells = 3")


def test_a_setting_wins_over_the_file_which_wins_over_defaults(tmp_path):
    assert from_file(tmp_path, "columns = 8", "courtly").cells == 3
    assert from_file(tmp_path, "cells = 5", "courtly").cells == 5
    assert from_file(tmp_path, "cells = 5", "courtly", cells=6).cells == 6


def test_cards_in_cells_is_capped_unless_the_user_set_it():
    assert rules_of("forecell", cells=2).settings["cards_in_cells"] == 2
    with pytest.raises(ConfigError, match="2 cells"):
        rules_of("forecell", cells=2, cards_in_cells=4)


def test_a_bare_key_goes_to_the_topmost_layer_and_a_dotted_one_to_any():
    rules = REGISTRY.load("courtly+relaxed", settings={"longest_run": 5, "courtly.longest_run": 4})
    assert rules.settings["courtly.longest_run"] == 4
    assert rules.settings["relaxed.longest_run"] == 5


def test_a_plugin_may_use_the_name_of_a_table_setting(tmp_path):
    rules = load(tmp_path, "cells: int = 1", cells=99, **{"table.cells": 2})
    assert (rules.cells, rules.settings["table.cells"], rules.settings["odd.cells"]) == (2, 2, 99)


@pytest.mark.parametrize(
    ("key", "text", "stored"),
    [
        ("suits", "spades, Hearts", ["H", "S"]),
        ("suits", '["C"]', ["C"]),
        ("order", "Both Ways", "both-ways"),
        ("orders", "[UP, down]", ["up", "down"]),
        ("step", "-1", -1),
        ("wild", "qs", {"rank": "queen", "suit": "S"}),
        ("wild", "none", None),
        ("share", "0.25", 0.25),
        ("label", "3", "3"),
        ("weights", '{"a": 1}', {"a": 1}),
        ("odd", "3", 3),
        ("odd", {"odd": 5}, 5),
    ],
)
def test_a_plugins_setting_of_any_kind_is_read_from_text_and_stored(tmp_path, key, text, stored):
    rules = load(tmp_path, KINDS, **{key: text})
    assert rules.settings[f"odd.{key}"] == stored
    assert load(tmp_path, KINDS, **rules.settings).settings == rules.settings


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("odd", 2, "must be odd"),
        ("order", "upp", "did you mean 'up'"),
        ("share", 1, "above 0, below 1"),
        ("wild", "ZZ", "a card, such as QS, or none"),
        ("weights", {"a": True}, "a table of values"),
    ],
)
def test_a_plugins_setting_is_refused_with_what_it_allows(tmp_path, key, value, reason):
    with pytest.raises(ConfigError, match=reason):
        load(tmp_path, KINDS, **{key: value})


def test_a_setting_with_no_default_is_asked_for(tmp_path):
    with pytest.raises(ConfigError, match=r"odd\.n has no default"):
        load(tmp_path, "n: int")
    assert load(tmp_path, "n: int", n=2).settings["odd.n"] == 2


@pytest.mark.parametrize(
    ("spec", "chosen", "note"),
    [
        ("bakers+courtly", {"wrap": True}, "wrap = true: has no effect, since courtly"),
        ("relaxed", {"supermoves": False, "longest_run": 5}, "longest_run = 5: .* supermoves"),
    ],
)
def test_a_setting_that_comes_to_nothing_says_so(spec, chosen, note):
    with pytest.warns(FreeCellWarning, match=note):
        REGISTRY.load(spec, settings=chosen)


def test_stored_settings_give_the_same_rules_without_a_warning():
    rules = REGISTRY.load("seahaven+courtly", settings={"cells": 1})
    with warnings.catch_warnings(action="error"):
        assert REGISTRY.load(rules.name, settings=rules.settings).fingerprint == rules.fingerprint


KEYS = st.sampled_from(["cells", "fill_rank", "longest_run", "forecell", "table", "."]) | st.text()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=30)
@given(st.dictionaries(KEYS, VALUES, min_size=1, max_size=3))
def test_any_settings_give_rules_or_a_config_error(chosen):
    try:
        outcome = REGISTRY.load("forecell+relaxed", settings=chosen).layers
    except ConfigError as error:
        outcome = error.faults
    assert outcome


@pytest.mark.parametrize(
    ("spec", "chosen"),
    [
        ("kings-only", {"cells": 0, "supermoves": False}),
        ("forecell", {"cells": 0, "supermoves": False}),
        ("bakers+relaxed", {"wrap": True, "longest_run": 3}),
        ("relaxed", {"supermoves": False, "longest_run": 1}),
    ],
)
def test_a_setting_that_gets_what_it_asks_for_is_not_called_overridden(spec, chosen):
    with warnings.catch_warnings(action="error"):
        assert REGISTRY.load(spec, settings=chosen).name == spec


def test_colour_is_read_as_color_in_keys_and_choices(tmp_path):
    body = 'color: Literal["same-color", "any"] = "any"'
    assert load(tmp_path, body, Colour="Same Colour").settings["odd.color"] == "same-color"


def test_the_tables_key_reaches_the_table_past_a_setting_that_only_resembles_it(tmp_path):
    rules = load(tmp_path, "baseRank: int = 1", base_rank=3, baseRank=4)
    assert (rules.settings["base_rank"], rules.settings["odd.baseRank"]) == ("three", 4)


def test_a_shipped_deal_reads_the_table_past_a_plugins_setting_of_the_same_name(tmp_path):
    assert load(tmp_path, "foundations: str = 'x'", "petal+odd").deal(1) == rules_of("petal").deal(
        1
    )


def test_the_settings_that_a_variant_waits_for_can_be_asked_before_it_loads(tmp_path):
    registry = Registry([write(tmp_path, source("least: int = Field(ge=1)\nmost: int = 9"))])
    [missing] = registry.missing_settings("odd")
    assert (missing.key, missing.value, missing.required) == ("odd.least", None, True)
    assert missing.allowed == "a whole number, at least 1"
    (tmp_path / "given.toml").write_text('variant = "odd"\nleast = 2')
    assert registry.missing_settings(str(tmp_path / "given.toml")) == []
