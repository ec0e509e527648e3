"""The rows of a survey's CSV file, as they are written.

The header is the format's version. A later format must go on reading this one.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from freecell.english import clip
from freecell.rules import Rules
from freecell.solver.outcome import Verdict

COLUMNS = ("variant", "deal", "verdict", "positions", "limit", "settings", "rules")
HEADER = ",".join(COLUMNS) + "\n"

#: A rule set's index, a deal, its verdict, its positions, and the limit of an undecided one or 0.
Row = tuple[int, int, Verdict, int, int]


class Identity(NamedTuple):
    """The three fields that say which rules a row is for."""

    variant: str
    settings: str
    rules: str

    def __str__(self) -> str:
        return clip(f"{self.variant} {self.settings}".strip(), 100)


def identify(rules: Rules) -> Identity:
    # Only settings away from their field's default are named, so that a setting which a later
    # release adds leaves the rows of an older file recognisable.
    changed = sorted(rules.changed_settings().items())
    settings = (f"{key}={json.dumps(value)}" for key, value in changed)
    # The letter keeps a spreadsheet from reading a digest such as 12e4 as a number.
    return Identity(_inert(rules.name), _inert(" ".join(settings)), f"r{rules.fingerprint}")


def _inert(text: str) -> str:
    """Text on one line that no spreadsheet runs, even one that splits fields at semicolons."""
    text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@])""", r"\1'", text)


def csv_line(cells: Sequence[str]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerow(cells)
    return buffer.getvalue()


def lines(rows: Iterable[Row], identities: Sequence[Identity]) -> Iterator[str]:
    # Quoting is slow, and only an identity can need it.
    starts = [csv_line([each.variant, ""]).rstrip("\n") for each in identities]
    ends = [csv_line(["", each.settings, each.rules]) for each in identities]
    for rules, deal, verdict, positions, limit in rows:
        yield f"{starts[rules]}{deal},{verdict!s},{positions},{limit or ''}{ends[rules]}"
