"""Deciding whether a tableau runs by columns, by rows or in dealing order."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import islice, pairwise
from typing import NoReturn

from freecell.engine.cards import DECK
from freecell.engine.deals import shuffled_deck
from freecell.english import clip
from freecell.formats.board_columns import Piles, read_columns
from freecell.formats.board_draft import Draft, Seen
from freecell.formats.board_groups import LONG, regroup
from freecell.formats.board_lines import Tableau
from freecell.formats.board_rows import Grid, has_wide_spaces, read_rows
from freecell.formats.board_unlabelled import undealt_row, unlabelled_top
from freecell.formats.board_words import Line
from freecell.rules import Rules


class Orientation(StrEnum):
    """What each line of a board is."""

    COLUMNS = "columns"
    ROWS = "rows"


def lay_out(draft: Draft, tableau: Tableau, orientation: Orientation | None) -> None:
    """Fill in the draft's columns."""
    count = draft.rules.columns
    if tableau.pictured and orientation == Orientation.COLUMNS:
        raise draft.faults.fatal("it is a picture of the table, in rows; leave out --orientation")
    if not tableau.pictured:
        tableau.lines = regroup(tableau.lines, draft)
    written = [line for line in tableau.lines if not line.blank]
    if len(written) == 1 and len(written[0].filled) > LONG:
        _deal(draft, written[0].pile, orientation)
        return
    labelled = draft.cells is not None or draft.homes is not None
    if not written and not labelled:
        draft.blame_comments(DECK)
        raise draft.faults.fatal("it holds no cards, so it is not a board")
    piles, grid = read_columns(tableau.lines, count, labelled), read_rows(tableau, count)
    if not written and not tableau.header:
        draft.columns = [[] for _ in range(count)]  # a won game needs no columns
        return
    settled = orientation == Orientation.COLUMNS or (orientation and not grid.faults)
    if not (settled or tableau.pictured) and (top := unlabelled_top(draft, tableau)):
        may_be_column = len(piles.columns) == count and not piles.fault
        advice = "; if it is a column, give --orientation columns" if may_be_column else ""
        if not grid.faults and len(grid.columns) == count:
            advice += "; if it is a row, give --orientation rows"
        _refuse_unlabelled(draft, top, advice)
    orientation = orientation or _choose(draft, tableau, piles, grid)
    if orientation == Orientation.ROWS:
        if not settled and (row := undealt_row(draft, tableau)):
            _refuse_unlabelled(draft, row, "; if it is a row, give --orientation rows")
        _use_rows(draft, tableau, grid)
    else:
        _use_columns(draft, piles, checked=orientation is not None)


def _refuse_unlabelled(draft: Draft, line: Line, advice: str) -> NoReturn:
    problem = f"'{clip(line.text.strip())}' could be the cells or the foundations"
    labels = "label the cells line 'Freecells:' and the foundations 'Foundations:'"
    raise draft.faults.fatal(f"{problem}; {labels}{advice}", line.number)


def _choose(draft: Draft, tableau: Tableau, piles: Piles, grid: Grid) -> Orientation | None:
    """The only reading that fits. None, with a fault in the draft, if both do."""
    count = draft.rules.columns
    written = [line for line in tableau.lines if not line.blank]
    marks = {line.mark for line in written}
    columns_fit = len(piles.columns) == count and not piles.fault
    rows_sound = not grid.faults and len(grid.columns) == count
    rows_fit = rows_sound and grid.width == count
    dealt_columns = columns_fit and _is_opening(piles.columns, draft)
    dealt_rows = rows_fit and _is_opening(grid.columns, draft)
    if tableau.pictured or "row" in marks:
        return Orientation.ROWS
    if "column" in marks:
        return Orientation.COLUMNS
    if tableau.header:  # unless it numbers the places within each column
        return Orientation.COLUMNS if dealt_columns and grid.width != count else Orientation.ROWS
    lengths = [len(line.filled) for line in written]
    tapering = all(upper >= lower for upper, lower in pairwise(lengths))
    may_have_gaps = grid.gaps or (tapering and has_wide_spaces(written))
    numbered = all(line.index is not None for line in written)
    if columns_fit and not may_have_gaps and (":" in marks or (numbered and not rows_fit)):
        return Orientation.COLUMNS
    if dealt_columns != dealt_rows and not (grid.gaps and rows_fit):
        return Orientation.COLUMNS if dealt_columns else Orientation.ROWS
    if grid.gaps and (rows_sound or tapering or not columns_fit):
        return Orientation.ROWS
    if ":" in marks:
        return Orientation.COLUMNS
    mostly_full = lengths.count(count) > len(lengths) / 2
    if mostly_full and len(lengths) != count and (piles.padded or not columns_fit):
        return Orientation.ROWS
    if not columns_fit:
        first_full = lengths[0] == count and tapering and not piles.fault
        return Orientation.ROWS if rows_fit or first_full else Orientation.COLUMNS
    indented = rows_sound and not grid.columns[0]
    may_be_rows = rows_fit or indented or (tapering and may_have_gaps)
    if may_be_rows and all(line.filled for line in written) and piles.columns != grid.columns:
        draft.faults.add(
            "it is ambiguous: each line could be a column or a row; "
            "say which with --orientation columns or --orientation rows"
        )
        return None
    return Orientation.COLUMNS


def _is_opening(columns: Sequence[Sequence[Seen]], draft: Draft) -> bool:
    """Whether the columns have the shape of a fresh deal: even, with no card home."""
    total = sum(map(len, columns))
    even = [len(range(index, total, len(columns))) for index in range(len(columns))]
    in_cells = sum(seen is not None for seen in draft.cells or ())
    return [len(pile) for pile in columns] == even and total + in_cells == len(DECK)


def _use_columns(draft: Draft, piles: Piles, checked: bool) -> None:
    draft.columns = piles.columns
    lengths = [len(pile) for pile in piles.columns]
    if piles.fault:
        draft.faults.add(piles.fault, piles.fault_line)
    elif checked and len(lengths) != draft.rules.columns:
        advice = "; write ':' for an empty column" if len(lengths) < draft.rules.columns else ""
        if sum(lengths) and lengths[0] <= draft.rules.columns and lengths == sorted(lengths)[::-1]:
            advice += "; if its lines are rows, give --orientation rows"
        draft.wrong_column_count(len(lengths), advice)
    elif piles.note:
        draft.note(piles.note)


def _use_rows(draft: Draft, tableau: Tableau, grid: Grid) -> None:
    count, draft.columns = draft.rules.columns, grid.columns
    if tableau.header and grid.width != count:
        draft.wrong_column_count(grid.width, line=tableau.header.number)
    elif len(grid.columns) > count:
        surplus = (seen.line for pile in grid.columns[count:] for seen in pile)
        draft.wrong_column_count(len(grid.columns), line=min(surplus, default=None))
    elif not (grid.unspaced and tableau.pictured):
        for problem, number in grid.faults:
            draft.faults.add(problem, number)
        heads = [word.text for word in tableau.header.words] if tableau.header else []
        if heads and all(head.isdigit() for head in heads):  # a spreadsheet may reorder them
            order = sorted(range(count), key=lambda index: int(heads[index]))
            draft.columns = [grid.columns[index] for index in order]
    for note in grid.notes:
        draft.note(note)
    fresh = _is_opening(grid.columns, draft) and not any(draft.cells or ())
    if grid.unspaced and tableau.pictured and not fresh:
        problem = "its spacing is lost, so the short rows could stand in any columns"
        draft.faults.add(f"{problem}; paste it as it was printed, or put - in each gap")
    elif grid.unspaced and (tableau.pictured or not fresh):
        draft.note("read as rows; inferred that each short row starts at column 1")


def _deal(draft: Draft, cards: list[Seen], orientation: Orientation | None) -> None:
    """Lay out one line of cards in the order in which they were dealt."""
    rules = draft.rules
    held = sum(seen is not None for seen in draft.cells or ())
    if draft.homes or held not in (0, draft.dealt_to_cells):
        problem = "nothing shows where its columns end, and a game under way has no dealing order"
        advice = "put each column on a line of its own, or part them with /"
        raise draft.faults.fatal(f"{problem}; {advice}", cards[0].line)
    draft.homes = {}  # a deck that is short of a card is a faulty deck
    if len(cards) == len(DECK) and not any(draft.cells or ()) and isinstance(rules, Rules):
        columns, cells = _dealing_pattern(draft, rules)
        draft.cells = [None if index is None else cards[index] for index in cells]
    else:
        columns = [list(range(first, len(cards), rules.columns)) for first in range(rules.columns)]
    if orientation == Orientation.COLUMNS:
        in_turn = iter(sorted(index for column in columns for index in column))
        columns = [list(islice(in_turn, len(column))) for column in columns]
    draft.columns = [[cards[index] for index in column] for column in columns]


def _dealing_pattern(draft: Draft, rules: Rules) -> tuple[list[list[int]], list[int | None]]:
    """Which card of the deck goes to each place of the columns and the cells."""
    patterns = []
    for number in (1, 2, 3):
        position, turn = rules.deal(number), shuffled_deck(number).index
        columns = [[turn(card) for card in column] for column in position.columns]
        patterns.append((columns, [turn(card) if card else None for card in position.cells]))
    if patterns[0] == patterns[1] == patterns[2]:
        return patterns[0]
    # The variant sorts its deck before it deals, so the line is the deck as it came out.
    draft.note(f"the cards were dealt in rows as written, not rearranged as {rules.title} would")
    tableau = sum(map(len, patterns[0][0]))
    rest = iter(range(tableau, len(DECK)))
    columns = [list(range(first, tableau, rules.columns)) for first in range(rules.columns)]
    return columns, [None if index is None else next(rest) for index in patterns[0][1]]
