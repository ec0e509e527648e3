"""Rules under which it matters in what order the columns and cells stand.

With auto-play of aces, sending one ace home can leave another with no certain place, so that it
stays and can be built on. The engine takes the first by the name of its place. The kernels take
all orders of the places for one position, so they cannot follow that.
"""

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables


def order_of_places_matters(rules: RuleTables, autoplay: Autoplay, position: Position) -> bool:
    """True if aces are forced home, can be built on, and may follow each other on one of the piles.

    With one pile, a place that is certain stays so. "Ace" stands for the base rank.
    """
    if autoplay != Autoplay.ACES or rules.foundations == 1:
        return False
    aces = {card for card in DECK if card.rank == rules.base}
    if not any(rules.takes(ace) for ace in aces):
        return False

    seen = set(rules.homes.futures(position.foundations))
    waiting = list(seen)
    while waiting:
        future = waiting.pop()
        for ace in aces & future.takes:
            if aces & future.after[ace].takes:
                return True
        new = set(future.after.values()) - seen
        seen |= new
        waiting += new
    return False
