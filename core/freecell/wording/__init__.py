"""English for what the engine knows as data. What `__all__` does not list is private."""

from freecell.errors import clip
from freecell.wording.cards import describe_cards, describe_only, describe_rank, labels
from freecell.wording.english import did_you_mean, listing, nearest, plural, squash
from freecell.wording.moves import describe_move, describe_place

__all__ = [
    "clip",
    "describe_cards",
    "describe_move",
    "describe_only",
    "describe_place",
    "describe_rank",
    "did_you_mean",
    "labels",
    "listing",
    "nearest",
    "plural",
    "squash",
]
