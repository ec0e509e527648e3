from freecell import Variant


class RelaxedSeahaven(Variant):
    """Seahaven Towers where a run of any length moves."""

    name = "relaxed-seahaven"
    title = "Relaxed Seahaven Towers"
    extends = "seahaven+relaxed"
