"""The rules in force as plain data, for `freecell rules` and the game's help."""

from collections.abc import Sequence
from typing import Any

from freecell.engine.position import Position
from freecell.errors import FreeCellError
from freecell.plugins.hookspecs import HOOKS
from freecell.rules import Rules, check_rules
from freecell.wording.cards import for_every_base
from freecell.wording.column_rules import describe_building, describe_filling, describe_limit
from freecell.wording.foundation_rules import describe_going_home
from freecell.wording.table_rules import describe_cells, describe_deal


def describe_rules(rules: Rules) -> dict[str, Any]:
    """What `freecell rules --json` prints: each rule in words, who answers it, and each setting.

    `text` has the paragraphs that a player needs, with no layer or setting in them. What it says
    of the deal holds in each of `rules.sample_deals`.
    """
    check_rules(rules)
    texts = rule_texts(rules, rules.sample_deals)
    return {
        "variant": rules.name,
        "title": rules.title,
        "fingerprint": _fingerprint(rules),
        "text": [text for text in texts.values() if text],
        "layers": [
            {"name": name, "description": summary}
            for name, summary in rules.layer_summaries().items()
        ],
        "rules": {
            hook: {"text": text, "answered_by": rules.answered_by(hook)}
            for hook, text in texts.items()
            # The engine's own foundations and cells go without saying, but its deal does not.
            if rules.has_hook(hook) or hook == "deal"
        },
        "settings": rules.settings,
        "setting_help": {
            setting.key: {
                "description": setting.schema.get("description", ""),
                "allowed": setting.allowed,
            }
            for setting in rules.describe_settings()
        },
    }


def _fingerprint(rules: Rules) -> str | None:
    """Rules that refuse one of the deals in a fingerprint have none, but can still be read."""
    try:
        return rules.fingerprint
    except FreeCellError:
        return None


def rule_texts(rules: Rules, openings: Sequence[Position]) -> dict[str, str]:
    """A paragraph for each of `HOOKS`, by its name and in reading order. Some may be empty."""
    tables_by_base = {tables.base: tables for tables in map(rules.at, openings)}
    texts = {
        "can_go_home": describe_going_home(rules, openings),
        "can_fill_cell": describe_cells(rules, rules.cards_in_cells),
        "deal": describe_deal(rules, rules.cards_in_cells, openings),
        "can_build": for_every_base(describe_building, tables_by_base),
        "can_fill_empty_column": for_every_base(describe_filling, tables_by_base),
        "sequence_limit": for_every_base(lambda tables, _: describe_limit(tables), tables_by_base),
    }
    for hook in HOOKS:
        if hook not in texts:  # `wording/` has no words for it
            texts[hook] = f"This game has its own rule for {hook}." if rules.has_hook(hook) else ""
    return texts
