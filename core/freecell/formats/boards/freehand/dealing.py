"""One line of cards, read as the deck in the order in which it was dealt."""

from itertools import islice

from freecell.engine.cards import DECK
from freecell.engine.deals import shuffled_deck
from freecell.formats.boards.draft import FORMS, Draft, Orientation, Seen
from freecell.formats.boards.piles import has_usual_foundations

#: Which card of the deck goes to each place of the columns, and of the cells.
Pattern = tuple[list[list[int]], list[int | None]]


def deal_out(draft: Draft, cards: list[Seen], orientation: str | None) -> None:
    rules = draft.rules
    problem = "nothing shows where its columns end"
    if not has_usual_foundations(rules) or any(draft.opening.foundations):
        raise draft.faults.fatal(f"{problem}; {FORMS}", cards[0].line)
    held = sum(word is not None for word in draft.cells or ())
    if any(draft.foundations or ()) or held not in (0, draft.dealt_to_cells):
        problem += ", and a game under way has no dealing order"
        advice = "put each column on a line of its own, or part them with /"
        raise draft.faults.fatal(f"{problem}; {advice}", cards[0].line)
    draft.foundations = [()] * rules.foundations  # a deck that is short of a card is faulty
    if len(cards) == len(DECK) and not held:
        columns, cells = _pattern(draft)
        draft.cells = [None if index is None else cards[index] for index in cells]
    else:
        columns = _in_rows(len(cards), rules.columns)
    if orientation == Orientation.COLUMNS:
        in_turn = iter(sorted(index for column in columns for index in column))
        columns = [list(islice(in_turn, len(column))) for column in columns]
    draft.columns = [[cards[index] for index in column] for column in columns]


def _in_rows(cards: int, columns: int) -> list[list[int]]:
    return [list(range(first, cards, columns)) for first in range(columns)]


def _pattern(draft: Draft) -> Pattern:
    rules, patterns = draft.rules, list[Pattern]()
    for number in (1, 2, 3):
        position, turn = rules.deal(number), shuffled_deck(number).index
        columns = [[turn(card) for card in column] for column in position.columns]
        patterns.append((columns, [turn(card) if card else None for card in position.cells]))
    if patterns[0] == patterns[1] == patterns[2]:
        return patterns[0]
    # The variant sorts its deck before it deals, so the line is the deck as it came out.
    draft.note(f"the cards were dealt in rows as written, not rearranged as {rules.title} would")
    in_columns = sum(map(len, patterns[0][0]))
    rest = iter(range(in_columns, len(DECK)))
    cells = [None if index is None else next(rest) for index in patterns[0][1]]
    return _in_rows(in_columns, rules.columns), cells
