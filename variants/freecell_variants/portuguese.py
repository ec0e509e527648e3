from freecell import Variant


class Portuguese(Variant):
    """Thirteen columns; build down in any suit, one card at a time; only a king fills a column."""

    name = "portuguese"
    title = "Portuguese Solitaire"
    kind = "Dozens and fans"
    extends = "streets-and-alleys+single-cards+kings-only"
    defaults = {"columns": 13}
