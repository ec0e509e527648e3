"""A list to choose from, which shrinks as the player types."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from freecell.english import squash
from freecell_cli.output import one_line
from freecell_cli.tui.dialogs import Dialog
from freecell_cli.tui.look import Look

Value = TypeVar("Value")

#: Titles get this much of a line at most, where they would crowd out the details.
_TITLE_WIDTH = 36
#: The frame, the line that is typed in, and the details in full.
_AROUND_THE_LIST = 6
_MARGINS = 5
_STEPS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -(10**6), "end": 10**6}


@dataclass(frozen=True)
class Choice(Generic[Value]):
    value: Value
    title: str
    detail: str
    #: A heading that it shares with its neighbours.
    group: str = ""
    #: Another name that it answers to.
    alias: str = ""

    def fit(self, typed: str) -> int | None:
        """0 if this is its name, up to 3 if the words are only somewhere in it; else None."""
        names, wanted = (squash(self.title), squash(self.alias)), squash(typed)
        everything = squash(f"{self.title} {self.alias} {self.group} {self.detail}")
        tests = (
            wanted in names,
            any(name.startswith(wanted) for name in names),
            any(wanted in name for name in names),
            all(squash(word) in everything for word in typed.split()),
        )
        return tests.index(True) if any(tests) else None


class Picker(Dialog[Value]):
    """Closes with the value of the choice that is made."""

    def __init__(
        self, look: Look, heading: str, choices: Sequence[Choice[Value]], current: object = None
    ) -> None:
        super().__init__(look, heading, "Enter chooses, Esc cancels")
        self._choices, self._typed = choices, ""
        #: The numbers of the choices that fit what is typed, and of the one that is pointed at.
        self._listed = list(range(len(choices)))
        self._current = next((n for n in self._listed if choices[n].value == current), 0)
        widest = max(cell_len(self._shown(choice.title)) for choice in choices)
        self._title_width = min(widest, _TITLE_WIDTH)

    def contents(self) -> ComposeResult:
        yield Static(id="typed")
        yield OptionList(compact=True)
        yield Static(id="detail")

    def on_mount(self) -> None:
        self.on_resize()
        self._fill()

    def on_resize(self) -> None:
        """The list keeps the height that all the choices need, so it stays put as it shrinks.

        Details that its lines would cut short are given in full below it.
        """
        lines = len(self._choices) + len({choice.group for choice in self._choices} - {""})
        room = max(1, self.app.size.height - _AROUND_THE_LIST)
        self.query_one(OptionList).styles.height = min(lines, room)
        widest = max(self._line(number).cell_len for number in range(len(self._choices)))
        self.query_one("#detail").display = widest > min(self.app.size.width, 80) - _MARGINS

    def take(self, key: events.Key) -> bool:
        if key.key == "enter":
            if self._listed:
                self.dismiss(self._choices[self._current].value)
        elif key.key in _STEPS:
            if self._listed:
                place = self._listed.index(self._current) + _STEPS[key.key]
                self._point_at(self._listed[max(0, min(place, len(self._listed) - 1))])
        elif key.key == "backspace":
            self._search(self._typed[:-1])
        elif key.is_printable and key.character:
            self._search(self._typed + key.character)
        else:
            return False
        return True

    def _search(self, typed: str) -> None:
        fits = {number: choice.fit(typed) for number, choice in enumerate(self._choices)}
        self._typed, self._listed = typed, [n for n, fit in fits.items() if fit is not None]
        if self._listed and squash(typed):
            self._current = min(self._listed, key=lambda number: fits[number] or 0)
        self._fill()

    def _fill(self) -> None:
        options, group = [], ""
        for number in self._listed:
            if self._choices[number].group != group:
                group = self._choices[number].group
                heading = Text(self._shown(group), self.look.accent, no_wrap=True)
                options.append(Option(heading, disabled=True))
            options.append(Option(self._line(number), id=str(number)))
        self.query_one(OptionList).set_options(options)
        typed = Text.assemble("Search: ", (self.look.text(self._typed), self.look.accent))
        typed.append("" if self._listed else "  Nothing fits.")
        self.query_one("#typed", Static).update(typed if self._typed else Text("Type to search."))
        if self._listed:
            self._point_at(self._current)
        else:
            self.query_one("#detail", Static).update()

    def _point_at(self, number: int) -> None:
        options = self.query_one(OptionList)
        previous, self._current = self._current, number
        for each in (previous, number):
            options.replace_option_prompt(str(each), self._line(each))
        options.highlighted = options.get_option_index(str(number))
        if number == self._listed[0]:
            options.scroll_home(animate=False)  # so that its heading shows
        choice = self._choices[number]
        self.query_one("#detail", Static).update(Text(self._shown(choice.detail)))

    def _line(self, number: int) -> Text:
        """The pointer shows the current choice where no colour can."""
        choice = self._choices[number]
        title = Text(self._shown(choice.title), "bold")
        title.pad_right(max(0, self._title_width - title.cell_len))
        pointer = self.look.text("▸ " if number == self._current else "  ")
        return Text.assemble(pointer, title, "  ", self._shown(choice.detail))

    def _shown(self, text: str) -> str:
        return self.look.text(one_line(text))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and event.option_id:
            self.dismiss(self._choices[int(event.option_id)].value)
