"""Whatever hook a plugin changes, nothing takes its game for FreeCell."""

import pytest

from freecell import Card, Position, Variant, compare_rules, describe_rules, hookimpl, load_rules
from freecell.plugins.hookspecs import HOOKS
from support import rules_of


def changed(answer):
    if isinstance(answer, Position):
        return Position(answer.columns[::-1], answer.cells)
    return not answer if isinstance(answer, bool) else answer + 1


def change_every_answer(self):
    return changed((yield))


def change_one_cards_answers(self, card):
    answer = yield
    return changed(answer) if card == Card.parse("KS") else answer


@pytest.mark.parametrize("hook", HOOKS)
def test_a_hook_reaches_the_fingerprint_the_rules_and_the_comparison(hook):
    change = change_one_cards_answers if "card" in HOOKS[hook].parameters else change_every_answer

    class Changed(Variant):
        name = "changed"
        extends = "freecell"
        change_answers = hookimpl(wrapper=True, specname=hook)(change)

    rules = load_rules(Changed)
    assert "changed" in describe_rules(rules)["rules"][hook]["answered_by"]
    assert hook in [difference.rule for difference in compare_rules(rules, rules_of())]
    assert rules.fingerprint != rules_of().fingerprint, "give it a part in engine/fingerprint.py"
