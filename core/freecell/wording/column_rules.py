"""The rules of the columns in words: building, filling an empty one, and moving runs."""

from freecell.engine.cards import DECK, Rank
from freecell.engine.summaries.columns import (
    BuildingPattern,
    CardByCard,
    FixedLimit,
    FreeSpaceLimit,
    LimitGrid,
    NoBuilding,
    summarise_building,
    summarise_limit,
)
from freecell.engine.summaries.patterns import RankRule, SuitRule
from freecell.engine.tables import RuleTables, Space
from freecell.wording.cards import describe_card, describe_cards, in_order
from freecell.wording.english import plural

NOTHING_IS_SAFE = "safe auto-play sends no card home"

SUIT_WORDS = {
    SuitRule.ALTERNATE_COLOR: "in alternating colours",
    SuitRule.SAME_SUIT: "in the same suit",
    SuitRule.SAME_COLOR: "in the same colour",
    SuitRule.OTHER_SUIT: "in any suit but the same",
    SuitRule.ANY: "in any suit",
}
_RANK_WORDS = {
    RankRule.DOWN: "down {suits}",
    RankRule.DOWN_WRAPPING: "down {suits}, and a king may lie on an ace",
    RankRule.UP: "up {suits}",
    RankRule.UP_WRAPPING: "up {suits}, and an ace may lie on a king",
    RankRule.BOTH_WAYS: "up or down {suits}",
    RankRule.BOTH_WAYS_WRAPPING: "up or down {suits}, and a king and an ace may lie on each other",
    RankRule.DOWN_BY_TWO: "down by twos {suits}",
    RankRule.DOWN_BY_ONE_OR_TWO: "down by one or two ranks {suits}",
    RankRule.DOWN_BY_ANY: "down by any number of ranks {suits}",
    RankRule.UP_BY_ANY: "up by any number of ranks {suits}",
    RankRule.ANY: "{suits}, whatever the rank",
}


def describe_building(rules: RuleTables, base: Rank | None = None) -> str:
    """A sentence where one fits every answer, and otherwise what each card takes."""
    match summarise_building(rules, base):
        case NoBuilding():
            return "No card may be built on another."
        case BuildingPattern(ranks, suits):
            sentence = f"Columns build {_RANK_WORDS[ranks].format(suits=SUIT_WORDS[suits])}."
            if base:
                sentence += " The base is the lowest rank, and an ace follows a king."
            return sentence
        case CardByCard(takes):
            rows = [
                f"  {describe_card(onto, base):>3} takes {describe_cards(takes[onto], base)}"
                for onto in in_order(takes, base)
            ]
            return "\n".join(["Columns build card by card:", *rows])


def describe_filling(rules: RuleTables, base: Rank | None = None) -> str:
    """What may start an empty column."""
    cards = describe_cards(filter(rules.can_fill_empty_column, DECK), base)
    only = "" if cards.startswith(("any ", "no card")) else "only "
    return f"An empty column takes {only}{cards}."


def describe_limit(rules: RuleTables) -> str:
    """How many cards move at once: a formula where one fits every answer, and otherwise a grid."""
    some_cells_do_not_count = (
        len(rules.open_cells) < rules.cells and len(rules.reserve_cells) < rules.cells
    )
    cell_note = "A cell counts as free only if it takes every card."
    match summarise_limit(rules):
        case FixedLimit(cards):
            text = _fixed_limit(cards)
        case FreeSpaceLimit() as limit:
            text = _free_space_limit(limit, has_cells=bool(rules.open_cells))
            text += f" {cell_note}" if some_cells_do_not_count else ""
        case LimitGrid() as grid:
            text = _limit_grid(grid, rules.columns, len(rules.open_cells))
            text += f"\n{cell_note}" if some_cells_do_not_count else ""
    if rules.falling_limit:
        text += f"\nAnother empty column can lower that limit, so {NOTHING_IS_SAFE}."
    return text


def _fixed_limit(cards: int | None) -> str:
    if cards == 1:
        return "Cards move one at a time."
    length = "any length" if cards is None else f"up to {cards} cards"
    return f"A run of {length} moves as a unit, whatever the free space."


def _free_space_limit(limit: FreeSpaceLimit, has_cells: bool) -> str:
    cap = f", and never more than {limit.cap}" if limit.cap else ""
    if not has_cells:
        return (
            "Cards move one at a time, but each empty column other than the destination "
            f"doubles how many can move as a run{cap}."
        )
    doubled = ", doubled for each empty column other than the destination" if limit.doubles else ""
    return f"A run moves as a unit: up to (free cells + 1) cards{doubled}{cap}."


def _limit_grid(grid: LimitGrid, columns: int, cells: int) -> str:
    """Two blocks, with a row for each number of free cells and a column for each of empty ones."""
    lines = ["A run moves as a unit, up to this many cards:"]
    for to_empty, heading in ((False, "Onto a card"), (True, "To an empty column")):
        empties = range(1, columns) if to_empty else range(columns - 1)
        numbers = "".join(f"{empty:>4}" for empty in empties)
        lines.append(f"  {heading + '; empty columns:':<35}{numbers}")
        for free in range(cells + 1):
            limits = [grid.limits[Space(free, empty, to_empty)] or "any" for empty in empties]
            row = "".join(f"{limit:>4}" for limit in limits)
            lines.append(f"    {plural(free, 'free cell'):<33}{row}")
    return "\n".join(lines)
