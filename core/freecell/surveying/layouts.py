"""The `layout` column, which ties a row to the position that it was computed from.

A fingerprint sees only three deals. If a plugin's `deal` hook changes, or its rules change for a
base rank that none of the three has, the fingerprint may stay the same. So the rows of such a
plugin each carry a digest of their own deal, which is checked whenever the file is resumed.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from threading import Event

from freecell.engine.cards import DECK, Card
from freecell.engine.position import Position
from freecell.rules import Rules
from freecell.workers.deciding import Decide, Decisions

#: In place of a digest: the engine or a shipped game dealt it, and their deals never change.
STANDARD = "standard"
#: In place of a digest: a row of format 1 that may have been computed from another layout.
UNKNOWN = "unknown"
#: The letter keeps a spreadsheet from reading a digest such as 12e4 as a number.
DIGEST = re.compile("d[0-9a-f]{16}")

#: A table is quicker than `str`. None is a free cell.
_CARD_NAMES: dict[Card | None, str] = {card: str(card) for card in DECK}
_CARD_NAMES[None] = "-"


def needs_digests(rules: Rules) -> bool:
    """Whether a change to a plugin could alter some deal, and leave the fingerprint as it is.

    With no `deal` hook it cannot: every deal is the engine's, and starts with empty foundations.
    """
    return not rules.deals_in_rows and not rules.is_shipped


def layout_in_format_1(rules: Rules) -> str:
    """What is known of the layout behind a row that has no such column.

    Even a plugin with no `deal` hook may have had one when the row was written. And the releases
    that wrote format 1 dealt cards to cells that do not take them.
    """
    deals_to_restricted_cells = rules.cards_in_cells > 0 and len(rules.open_cells) < rules.cells
    return STANDARD if rules.is_shipped and not deals_to_restricted_cells else UNKNOWN


def digest_deals(rules: Rules, deals: Sequence[int], stop: Event) -> list[str]:
    """The task of giving each deal's digest, without deciding it."""
    return [_digest(rules, rules.deal(deal)) for deal in deals]


@dataclass(frozen=True)
class DecideWithLayouts:
    """The task of deciding deals, and giving the `layout` column of each."""

    decide: Decide
    #: With no file to write there is no use for digests, and the list of layouts is empty.
    for_a_file: bool

    def __call__(
        self, rules: Rules, deals: Sequence[int], stop: Event
    ) -> tuple[Decisions, list[str]]:
        if not self.for_a_file:
            return self.decide(rules, deals, stop), []
        if not needs_digests(rules):
            return self.decide(rules, deals, stop), [STANDARD] * len(deals)
        openings = [rules.deal(deal) for deal in deals]
        digests = [_digest(rules, opening) for opening in openings]
        return self.decide.openings(rules, openings, stop), digests


def _digest(rules: Rules, opening: Position) -> str:
    """A digest of where each card lies, and of how the foundations may grow from there.

    Files store it, so what goes into it must stay the same.
    """
    piles = (*opening.columns, opening.cells, *opening.foundations)
    parts = ["".join([_CARD_NAMES[card] for card in pile]) for pile in piles]
    futures = rules.at(opening).homes.futures(opening.foundations)
    parts += [future.digest for future in futures]
    return "d" + sha256("|".join(parts).encode()).hexdigest()[:16]
