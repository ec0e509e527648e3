import pluggy
import pytest

import freecell
from freecell import Card, PluginError, Rank, Registry
from plugin_support import load
from support import FIXTURES


def test_every_call_of_a_hook_goes_through_pluggy(tmp_path):
    body = f"""
        @hookimpl
        def can_fill_empty_column(self):
            assert sys._getframe(1).f_globals["__package__"] == {pluggy.__name__!r}
            return False
    """
    assert load(tmp_path, body).answered_by("can_fill_empty_column") == ["odd"]


def test_a_parameter_with_a_default_is_passed_by_name(tmp_path):
    body = """
        def by_name(hook):
            return functools.wraps(hook)(lambda self, card, **named: hook(self, card, **named))

        @hookimpl
        @by_name
        def can_fill_empty_column(self, card, base=Rank.KING):
            return card.rank == base
    """
    rules = load(tmp_path, body, base_rank=5)
    assert [rank for rank in Rank if rules.can_fill_empty_column(Card(rank, "S"))] == [Rank.FIVE]


def test_an_optional_hook_is_asked_if_it_exists_and_left_alone_if_not(tmp_path):
    body = """
        @hookimpl(optionalhook=True)
        def can_redeal(self, stock): return True
        @hookimpl(optionalhook=True)
        def sequence_limit(self): return 2
    """
    assert load(tmp_path, body).sequence_limit(4, 0) == 2


@pytest.mark.parametrize("hook", ["can_go_home", "can_fill_cell"])
def test_an_unmarked_hook_is_a_fault_even_if_another_method_calls_it(tmp_path, hook):
    body = f"""
        def {hook}(self, card): return True
        @hookimpl
        def can_fill_empty_column(self, card): return self.{hook}(card)
    """
    with pytest.raises(PluginError, match="lacks @hookimpl"):
        load(tmp_path, body)


@pytest.mark.parametrize(
    "signature",
    [
        "can_peek_at_cell(self, card, cell)",
        "can_take_from_foundation(self, card)",
        "redeal(self)",
        "can_empty_cell(self, cell)",
        "cannot_go_home(self, card)",
    ],
)
def test_a_method_that_asks_another_question_is_not_told_to_become_a_hook(tmp_path, signature):
    with pytest.raises(PluginError, match="Fix: the hooks are"):
        load(tmp_path, f"@hookimpl\ndef {signature}: return True")


def test_below_gives_what_the_lower_layers_build(tmp_path):
    body = """
        @hookimpl
        def can_build(self, card, onto, base, below):
            return onto in below(self, card, base)
    """
    upside_down = load(tmp_path, body, "bakers+odd")
    assert upside_down.takes(Card.parse("8H")) == {Card.parse("9H")}


@pytest.mark.parametrize(
    ("name", "fingerprint"),
    [
        ("aces-home", "266e700004cf53ca"),
        ("red-start", "bbe25110b3bfa6a1"),
        ("kings", "54df3f40274182c6"),
        ("aces-home+relaxed", "679baedfef0c8143"),
    ],
)
def test_a_plugin_keeps_the_fingerprint_that_its_saved_games_hold(name, fingerprint):
    rules = Registry([FIXTURES / "old_plugins.py"]).load(name, quiet=True)
    assert rules.fingerprint == fingerprint


def test_a_failed_deal_reaches_the_caller_as_a_plain_config_error(tmp_path):
    rules = load(
        tmp_path, "@hookimpl\ndef deal(self, deck):\n    int('x' * (deck[0].rank == 7) or 0)"
    )
    with pytest.raises(freecell.ConfigError, match="in deal 617") as caught:
        rules.deal(617)
    assert type(caught.value) is freecell.ConfigError
