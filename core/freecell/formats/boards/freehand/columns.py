"""The lines read as columns: working out where the empty ones lie."""

from freecell.formats.boards.freehand.groups import without_marks
from freecell.formats.boards.freehand.reading import Reading, empty_columns
from freecell.formats.boards.freehand.words import Line


def as_columns(lines: list[Line], count: int, labelled: bool) -> Reading:
    """`labelled` says that a line of cells or foundations shows where the columns begin."""
    lines = without_marks(lines)
    written = [line for line in lines if not line.blank]
    if written and all(line.index is not None for line in written):
        reading = _by_number(written)
    else:
        reading = _in_order(lines, count, labelled)
    padded = len({len(line.words) for line in written if line.filled}) == 1
    for line in written:
        words = line.words[: len(line.filled)] if padded else line.words
        if line.filled and (gaps := [word.text for word in words if word.gap]):
            problem = f"'{gaps[0]}' marks a gap, which a column cannot have"
            advice = "if these are the cells, start the line with 'Freecells:'"
            reading.faults.append((f"{problem}; {advice}", line.number))
            break
    return reading


def _in_order(lines: list[Line], count: int, labelled: bool) -> Reading:
    """Blank lines are empty columns, as PySolFC writes them, if they make up the number."""
    places = [index for index, line in enumerate(lines) if not line.blank]
    start, stop = (places[0], places[-1] + 1) if places else (0, 0)
    above, below, wanted = start, len(lines) - stop, count - (stop - start)
    if not 0 <= wanted <= above + below:
        return Reading([lines[index].pile for index in places])
    leading = min(above, wanted)
    reading = Reading([line.pile for line in lines[start - leading :][:count]], whole=not wanted)
    if wanted and above and below and above + below > wanted:
        problem = "can't tell which blank lines are empty columns; write ':' for each one"
        reading.faults.append((problem, None))
    elif wanted and not (labelled and above + below == wanted):
        edges = [*range(1, leading + 1), *range(leading + stop - start + 1, count + 1)]
        reading.notes.append(f"inferred from the blank lines around it that {empty_columns(edges)}")
    return reading


def _by_number(lines: list[Line]) -> Reading:
    piles = {line.index or 0: line.pile for line in lines}
    if len(piles) < len(lines) or max(piles) > 2 * len(lines) + 20:
        problem = "its labels do not number the columns once each; label only the cells "
        problem += "('Freecells:'), the foundations ('Foundations:') and the columns"
        return Reading([line.pile for line in lines], [(problem, None)])
    reading = Reading([piles.get(number, []) for number in range(min(1, *piles), max(piles) + 1)])
    if len(reading.columns) > len(lines):
        reading.notes.append("inferred that the columns whose numbers are left out are empty")
    return reading
