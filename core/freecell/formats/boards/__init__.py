"""Positions as text. An exact form is read exactly, and any other text by `freehand`.

To add an exact form, write a module in this folder and give it a line in `EXACT_FORMS`.
`pysolfc_form.py` is a short one to copy. The module has:

    ORIENTATION               whether the form's lines are columns or rows
    read(draft, text)         False, with the draft untouched, if the text is in some other form;
                              otherwise it fills in the `Draft` and returns True
    write(position, rules)    the position as text; only if `format_name` is given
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
