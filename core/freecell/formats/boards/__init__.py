"""Positions as text. An exact form is read exactly, and any other text by `freehand`.

To add an exact form, write a module in this folder and give it a line in `EXACT_FORMS`. This one
has the columns and then the cells on one line, as in `MINE;JC KH QC;QH KC;;;;;;;- KD - -`:

    ORIENTATION = Orientation.COLUMNS  # what its lines are; `--orientation` must agree

    def read(draft: Draft, text: str) -> bool:
        if not text.startswith("MINE;"):
            return False
        _, *columns, cells = text.strip().split(";")
        draft.columns = [[entry(word, 1) for word in column.split()] for column in columns]
        draft.cells = [None if word == "-" else entry(word, 1) for word in cells.split()]
        return True

`read` returns False, with the draft untouched, for a text in some other form. The text's line ends
are all "\\n", but it is not stripped. The draft makes every check, and infers any foundations that
are left out.

A form with a `format_name` also has `write(position, rules) -> str`, where `rules` may be None. It
raises `BoardError` for a position that the form cannot state. The tests read each such form back.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class ExactForm(NamedTuple):
    module_name: str
    #: What `--format` and `format_board` call it. None for a form that is only read.
    format_name: str | None = None

    @property
    def module(self) -> ModuleType:
        # Imported on first use, since `freecell deal` needs only one form.
        return import_module(f"{__name__}.{self.module_name}")


#: In the order in which they are tried.
EXACT_FORMS = (
    ExactForm("json_form", "json"),
    ExactForm("fc_solve_form", "fc-solve"),
    ExactForm("pysolfc_form"),
    ExactForm("fc_solve_picture"),
    ExactForm("screen_form", "screen"),
)
