"""The rows of a result file, and how they are written.

The header tells the format. Every later release must go on reading each of these.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from freecell.rules import Rules
from freecell.solver.outcome import Verdict
from freecell.wording import clip

FORMAT_1_COLUMNS = ("variant", "deal", "verdict", "positions", "limit", "settings", "rules")
#: Format 2, which is the one that is written.
COLUMNS = (*FORMAT_1_COLUMNS, "layout")
HEADER = ",".join(COLUMNS) + "\n"


class Row(NamedTuple):
    """One deal's verdict under one rule set."""

    #: An index into the survey's rule sets.
    rule_set: int
    deal: int
    verdict: Verdict
    positions: int
    #: The limit under which the deal stayed undecided, or 0 if it was decided.
    limit: int
    #: A digest, `STANDARD` or `UNKNOWN`: see `layouts`.
    layout: str


class RulesCells(NamedTuple):
    """The three cells of a row that say which rules it is for."""

    variant: str
    settings: str
    rules: str

    def __str__(self) -> str:
        return clip(f"{self.variant} {self.settings}".strip(), 100)


def cells_for(rules: Rules) -> RulesCells:
    # Only settings away from their field's default are named, so that a setting which a later
    # release adds leaves the rows of an older file recognisable.
    changed = sorted(rules.changed_settings().items())
    settings = " ".join(f"{key}={json.dumps(value)}" for key, value in changed)
    # A config is named by what it builds on and sets, so its rows outlive its file's name.
    # The letter keeps a spreadsheet from reading a digest such as 12e4 as a number.
    return RulesCells(_as_text(rules.stack), _as_text(settings), f"r{rules.fingerprint}")


def format_rows(rows: Iterable[Row], rules_cells: Sequence[RulesCells]) -> Iterator[str]:
    """A line for each row. `rules_cells` has the cells of each rule set."""
    # Quoting is slow, and only the rules' cells can need it, so it is done once for each rule set.
    variants = [join_cells([cells.variant]) for cells in rules_cells]
    settings_and_rules = [join_cells([cells.settings, cells.rules]) for cells in rules_cells]
    for rule_set, deal, verdict, positions, limit, layout in rows:
        yield (
            f"{variants[rule_set]},{deal},{verdict!s},{positions},{limit or ''},"
            f"{settings_and_rules[rule_set]},{layout}\n"
        )


def join_cells(cells: Sequence[str]) -> str:
    """Cells as a line of CSV, without its line end."""
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerow(cells)
    return buffer.getvalue().removesuffix("\n")


def _as_text(text: str) -> str:
    """Text on one line that no spreadsheet runs as a formula, even if it splits at semicolons."""
    printable = "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in text
    )
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@])""", r"\1'", printable)
