from freecell import Variant, hookimpl


class ClosedColumns(Variant):
    """Nothing fills an empty column."""

    name = "closed-columns"
    title = "Closed Columns"
    kind = "Variations and house rules"
    extends = "freecell"

    @hookimpl
    def can_fill_empty_column(self) -> bool:
        return False
