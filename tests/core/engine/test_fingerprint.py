from engine_support import BothEnds, Choosy, Downward
from support import rules_of


def test_each_new_rule_changes_the_fingerprint():
    every = [rules_of(), rules_of(decks=2), rules_of(decks=2, foundations=4), rules_of(base_rank=2)]
    every += map(rules_of, (Downward, Choosy, BothEnds))
    assert len({rules.fingerprint for rules in every}) == len(every)
