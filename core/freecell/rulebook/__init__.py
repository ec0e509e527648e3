"""Rules as a reader wants them: what they are, and how they differ from others."""

from freecell.rulebook.description import describe_rules
from freecell.rulebook.differences import RuleDifference, compare_rules

__all__ = ["RuleDifference", "compare_rules", "describe_rules"]
