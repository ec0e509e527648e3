"""Names that have moved, for callers that have not."""

from freecell.wording.cards import describe_cards, describe_only, describe_rank
from freecell.wording.faults import describe_fault
from freecell.wording.refusals import require_legal

__all__ = ["describe_cards", "describe_fault", "describe_only", "describe_rank", "require_legal"]
