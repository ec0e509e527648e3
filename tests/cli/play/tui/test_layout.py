from itertools import combinations, product

from textual.geometry import Size

from freecell import DECK, Position
from freecell_cli.tui.layout import BAR_LINES, Layout, smallest_window


def test_no_two_places_of_any_table_overlap_or_leave_the_window():
    for columns, cells, piles in product((1, 8, 16, 18), (0, 7, 11, 12), (1, 4, 7, 12)):
        for length in (3, 5, 16, 40):
            position = Position([DECK[:length]] * columns, [None] * cells, [()] * piles)
            assert smallest_window(position).width <= 80
            for size in (smallest_window(position), Size(80, 24), Size(80, 36), Size(140, 45)):
                table = Size(size.width, size.height - BAR_LINES)
                layout = Layout.of(table, position)
                areas = [*layout.cells, *layout.foundations, *layout.columns]
                assert all(area in table.region for area in areas)
                assert not any(one.overlaps(other) for one, other in combinations(areas, 2))
                assert min(area.width for area in areas) >= len("10♠")


def test_many_short_columns_lie_in_two_rows_until_one_grows_too_long():
    table = Size(80, 24 - BAR_LINES)
    fan = Position([DECK[start::18] for start in range(18)])
    columns = Layout.of(table, fan).columns
    assert (len({area.y for area in columns}), columns[0].width) == (2, 7)
    grown = Position([DECK[:18], *[DECK[18 + start :: 17] for start in range(17)]])
    assert len({area.y for area in Layout.of(table, grown).columns}) == 1
