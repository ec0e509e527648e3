"""The shape of a fresh deal, and dealing out a deck that is written on one line."""

from itertools import islice

from freecell.engine.cards import DECK
from freecell.engine.deals import shuffled_deck
from freecell.formats.boards.draft import Draft, Entry, Orientation

#: Which card of the deck, from 0, goes to each place of the columns, and of the cells.
Pattern = tuple[list[list[int]], list[int | None]]


def fresh_shapes(draft: Draft, columns: int) -> list[list[int]]:
    """The heights that the draft's cards could have in a fresh deal of so many columns.

    A fresh deal is as the rules deal it, or has all that they put in no cell dealt out evenly.
    """
    cards = sum(map(len, draft.columns))
    shapes = []
    if (columns, cards) == (draft.rules.columns, sum(draft.dealt_heights)):
        shapes.append(draft.dealt_heights)
    dealt_home = sum(map(len, draft.opening.foundations))
    if draft.rules.decks * len(DECK) - dealt_home - cards in (0, draft.dealt_to_cells):
        shapes.append(list(map(len, _in_rows(cards, columns))))
    return shapes


def deal_out(draft: Draft, cards: list[Entry]) -> None:
    """Deal the cards into the draft. Raises `BoardError` unless they can be a fresh deal."""
    rules = draft.rules
    held = sum(cell is not None for cell in draft.cells or ())
    problem = None
    if rules.decks > 1 or any(draft.opening.foundations):
        problem = "a dealing order is read only for one deck with no card dealt home"
    elif any(draft.foundations or ()) or held not in (0, draft.dealt_to_cells):
        problem = "a game under way has no dealing order"
    if problem:
        advice = "put each column on a line of its own, or part them with /"
        problem = f"nothing shows where its columns end, and {problem}; {advice}"
        raise draft.faults.fatal(problem, cards[0].line)

    if len(cards) == len(DECK) and not held:
        columns, cells = _pattern(draft)
        draft.cells = [None if turn is None else cards[turn] for turn in cells]
    else:
        columns = _in_rows(len(cards), rules.columns)
    if draft.orientation == Orientation.COLUMNS:
        turns = iter(sorted(turn for column in columns for turn in column))
        columns = [list(islice(turns, len(column))) for column in columns]
    draft.columns = [[cards[turn] for turn in column] for column in columns]
    if draft.foundations is None:  # a card that a deck lacks is missing, and not home
        draft.foundations = draft.opening.foundations


def _in_rows(cards: int, columns: int) -> list[list[int]]:
    return [list(range(first, cards, columns)) for first in range(columns)]


def _pattern(draft: Draft) -> Pattern:
    """Where the variant deals each card, as its first three deals show."""
    patterns: list[Pattern] = []
    for number in (1, 2, 3):
        position, deck = draft.rules.deal(number), shuffled_deck(number)
        columns = [[deck.index(card) for card in column] for column in position.columns]
        cells = [deck.index(card) if card else None for card in position.cells]
        patterns.append((columns, cells))
    if patterns[0] == patterns[1] == patterns[2]:
        return patterns[0]

    # The variant sorts its deck before it deals, so the line is the deck as it came out.
    title = draft.rules.title
    draft.note(f"the cards were dealt in rows as written, not rearranged as {title} would")
    in_columns = len(DECK) - draft.dealt_to_cells
    last_turns = iter(range(in_columns, len(DECK)))
    cells = [next(last_turns) if card else None for card in draft.opening.cells]
    return _in_rows(in_columns, draft.rules.columns), cells
