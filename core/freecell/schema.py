"""What the schema of a config needs to know about some rules."""

from typing import Any

from freecell.config.schema import TableLimits, build_schema
from freecell.rules import Rules, check_rules


def config_schema(rules: Rules) -> dict[str, Any]:
    """The JSON Schema of a config for these rules' variant, with their settings as its defaults."""
    check_rules(rules)
    limits = TableLimits(
        sizes=rules.dealable_sizes(),
        may_deal_the_base=rules.has_hook("deal"),
        has_own_foundations=rules.has_hook("can_go_home"),
    )
    # A config's title is free text, and so need not name a variant.
    names = [rules.name] if rules.from_config else [rules.name, rules.title]
    return build_schema(rules.title, names, list(rules.describe_settings()), limits)
