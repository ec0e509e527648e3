"""A position as fc-solve draws it without -p: underlined cells, then the columns under dashes."""

import re
from itertools import pairwise

from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.fc_solve_form import PLACE_WIDTH, places_in, tops_in

ORIENTATION = Orientation.ROWS

_PICTURE = re.compile(
    r"^(?P<top>[ \w]{0,24}H-\w\w? C-\w\w? D-\w\w? S-\w\w? *+\n(?:.*+\n){0,8}?)"
    r"(?P<dashes>(?: -- ?){4,}) *+$"
    r"(?P<rows>(?:\n ++\w[ \w]*+$|\n10[ \w]*+$)*+)",
    re.MULTILINE,
)


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft and return True, if the text holds this form among other lines."""
    match = _PICTURE.search(text)
    if not match:
        return False
    first_line = text.count("\n", 0, match.start()) + 1
    if _PICTURE.search(text, match.end()):
        raise draft.faults.fatal("more boards follow this one; a file holds one board", first_line)

    top_lines = match["top"].split("\n")
    draft.cells, draft.cells_line = [], first_line
    for number, (line, underline) in enumerate(pairwise(top_lines), first_line):
        width = PLACE_WIDTH * underline.count("---")
        draft.cells += places_in(f" {line}"[:width].ljust(width), number)

    draft.columns_line = first_line + len(top_lines) - 1
    draft.columns = [[] for _ in match["dashes"].split()]
    for depth, row in enumerate(match["rows"].split("\n")[1:]):
        places = places_in(f" {row}".rstrip(), draft.columns_line + depth + 1)
        for column, place in zip(draft.columns, places, strict=False):
            if place is None:
                continue
            if len(column) < depth:
                draft.faults.add(f"{place.text} has a gap above it", place.line)
            column.append(place)

    draft.set_foundations_by_tops(tops_in(match["top"]), first_line)
    return True
