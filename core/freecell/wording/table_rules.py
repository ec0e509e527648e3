"""The table in words: its cells, and what a deal puts on it."""

from collections.abc import Sequence

from freecell.engine.cards import Card
from freecell.engine.position import CELL_NAMES, Position
from freecell.engine.summaries.deals import DealSummary, summarise_deals
from freecell.engine.tables import RuleTables
from freecell.wording.cards import count_of_rank, describe_only, rank_plural
from freecell.wording.english import listing, plural

#: More cards than these are counted, not named.
_MOST_NAMED_AT_HOME = 4
_MOST_NAMED_FIXED = 16


def describe_cells(rules: RuleTables, cards_in_cells: int) -> str:
    """What the cells take. It is empty where there are none."""
    if rules.cells == 0:
        return ""
    if len(rules.open_cells) == rules.cells:
        return "A cell holds one card."
    if _is_reserve(rules, cards_in_cells):
        return "Any card of the reserve can be played, but no card can be put there."

    names_by_cards: dict[frozenset[Card], list[str]] = {}
    for cell in range(rules.cells):
        names_by_cards.setdefault(rules.cell_takes(cell), []).append(CELL_NAMES[cell])
    parts = []
    for cards, names in names_by_cards.items():
        if len(names) == 1:
            parts.append(f"cell {names[0]} takes {describe_only(cards)}")
        else:
            parts.append(f"cells {listing(names, 'and')} take {describe_only(cards)}")
    return f"A cell holds one card: {'; '.join(parts)}."


def describe_deal(rules: RuleTables, cards_in_cells: int, openings: Sequence[Position]) -> str:
    """The size of the table, and whatever else holds in each of the openings."""
    summary = summarise_deals(openings)
    columns = f"{rules.columns} columns{_lengths(summary)}"
    sentences = [
        f"The table has {columns}, and {_cells(rules, cards_in_cells)}.",
        _cards_at_home(summary, rules.foundations),
        _placed_cards(summary),
    ]
    return " ".join(sentence for sentence in sentences if sentence)


def _is_reserve(rules: RuleTables, cards_in_cells: int) -> bool:
    return cards_in_cells > 0 and len(rules.reserve_cells) == rules.cells


def _cells(rules: RuleTables, cards_in_cells: int) -> str:
    if rules.cells == 0:
        return "no cells"
    if _is_reserve(rules, cards_in_cells):
        return f"a reserve of {plural(cards_in_cells, 'card')}"
    dealt = f", {cards_in_cells} of them dealt a card" if cards_in_cells else ""
    return plural(rules.cells, "cell") + dealt


def _lengths(summary: DealSummary) -> str:
    lengths, columns_of_length = summary.lengths, summary.columns_of_length
    if lengths is None:
        return ", whose lengths vary with the deal"
    shortest, longest = lengths[0], lengths[-1]
    has_gaps = len(lengths) <= longest - shortest
    if has_gaps and len(lengths) == 2 and columns_of_length:
        short = "empty" if shortest == 0 else f"of {plural(shortest, 'card')}"
        return (
            f" ({columns_of_length[longest]} of {longest} cards, "
            f"{columns_of_length[shortest]} {short})"
        )
    if len(lengths) > 3 and not has_gaps:
        return f" of {shortest} to {longest} cards"
    return f" of {listing(reversed(lengths))} cards"


def _cards_at_home(summary: DealSummary, foundations: int) -> str:
    count = summary.count_at_home
    if count is None:
        return "How many cards start on the foundations varies with the deal."
    if count == 0:
        return ""
    if summary.cards_at_home and count <= _MOST_NAMED_AT_HOME:
        cards = _named(summary.cards_at_home)
    elif summary.rank_at_home:
        cards = count_of_rank(count, summary.rank_at_home)
    else:
        cards = plural(count, "card")
    subject = "The foundation starts" if foundations == 1 else "The foundations start"
    return f"{subject} with {cards}."


def _placed_cards(summary: DealSummary) -> str:
    if fixed := summary.fixed_cards:
        cards = _named(fixed) if len(fixed) <= _MOST_NAMED_FIXED else plural(len(fixed), "card")
        return f"No deal changes the place of {cards}."
    if summary.deepest_ranks:
        ranks = listing(map(rank_plural, summary.deepest_ranks), "and")
        return f"The {ranks} are dealt to the bottom of their columns."
    return ""


def _named(cards: Sequence[Card]) -> str:
    return listing([card.label for card in cards], "and")
