"""A list that shrinks as the player types, and a dialog to choose from one."""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from freecell.wording import squash
from freecell_cli.output import one_line
from freecell_cli.playing.front_end import Choice
from freecell_cli.tui.dialogs import Dialog
from freecell_cli.tui.look import Look

#: Titles are padded to at most this width, so that a long one does not crowd out every detail.
_TITLE_WIDTH = 36
#: How far each key moves the pointer.
_STEPS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -(10**6), "end": 10**6}
#: What a picker needs around its list: lines for the frame, the search and the detail, and columns
#: for the frame and the scroll bar.
_EXTRA_LINES = 6
_EXTRA_WIDTH = 5
_WIDEST_DIALOG = 80


class _Match(IntEnum):
    """How well what is typed fits a choice, the best first."""

    WHOLE_NAME = auto()
    START_OF_NAME = auto()
    PART_OF_NAME = auto()
    WORDS_ANYWHERE = auto()
    NONE = auto()


def _match(typed: str, choice: Choice) -> _Match:
    wanted = squash(typed)
    names = [squash(choice.title), squash(choice.value)]
    if wanted in names:
        return _Match.WHOLE_NAME
    if any(name.startswith(wanted) for name in names):
        return _Match.START_OF_NAME
    if any(wanted in name for name in names):
        return _Match.PART_OF_NAME
    everything = squash(f"{choice.title} {choice.value} {choice.group} {choice.detail}")
    if all(squash(word) in everything for word in typed.split()):
        return _Match.WORDS_ANYWHERE
    return _Match.NONE


class _Options(OptionList):
    def on_click(self, event: events.Click) -> None:
        """Ignore a click on a line that a search has removed, but that was still on the screen."""
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()


class ChoiceList(VerticalGroup):
    """A search line over a list of choices in their groups, with a pointer on one."""

    class Pointed(Message):
        """The pointer is on another choice, or on none."""

    class Clicked(Message):
        """The player has clicked on a choice, and the pointer is on it."""

        def __init__(self, was_pointed_at: bool) -> None:
            super().__init__()
            self.was_pointed_at = was_pointed_at

    def __init__(
        self, look: Look, choices: Sequence[Choice], current: str, with_details: bool = True
    ) -> None:
        """The pointer starts on the choice whose value is `current`, or else on the first."""
        super().__init__()
        self._look = look
        self._choices = choices
        self._with_details = with_details
        self._search_label = Static(id="search")
        self._options = _Options(compact=True)
        self._typed = ""
        #: The indexes of the choices that fit what is typed, and of the one pointed at.
        self._listed = list(range(len(choices)))
        values = [choice.value for choice in choices]
        self._pointer = values.index(current) if current in values else 0
        widest_title = max(cell_len(self._shown(choice.title)) for choice in choices)
        self._title_width = min(widest_title, _TITLE_WIDTH)

    def compose(self) -> ComposeResult:
        yield self._search_label
        yield self._options

    def on_mount(self) -> None:
        self._fill()

    @property
    def pointed(self) -> Choice | None:
        """The choice under the pointer; None if nothing fits what is typed."""
        return self._choices[self._pointer] if self._listed else None

    @property
    def widest_line(self) -> int:
        return max(self._line(index).cell_len for index in range(len(self._choices)))

    def limit_height(self, most_lines: int) -> None:
        """Take the height that all the choices need, so as to stay put when fewer are listed."""
        groups = {choice.group for choice in self._choices if choice.group}
        lines = len(self._choices) + len(groups)
        self._options.styles.height = max(1, min(lines, most_lines))

    def take_key(self, event: events.Key) -> bool:
        """Move the pointer or change the search. False if the key does neither."""
        if event.key in _STEPS:
            self._move_pointer(_STEPS[event.key])
        elif event.key == "backspace":
            self._search(self._typed[:-1])
        elif event.is_printable and event.character:
            self._search(self._typed + event.character)
        else:
            return False
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id:
            index = int(event.option_id)
            was_pointed_at = index == self._pointer
            self._point_at(index)
            self.post_message(self.Clicked(was_pointed_at))

    def _move_pointer(self, steps: int) -> None:
        if self._listed:
            place = self._listed.index(self._pointer) + steps
            self._point_at(self._listed[max(0, min(place, len(self._listed) - 1))])

    def _search(self, typed: str) -> None:
        matches = [_match(typed, choice) for choice in self._choices]
        self._typed = typed
        self._listed = [index for index, match in enumerate(matches) if match != _Match.NONE]
        if self._listed and squash(typed):
            self._pointer = min(self._listed, key=lambda index: matches[index])
        self._fill()

    def _fill(self) -> None:
        options = []
        group = ""
        for index in self._listed:
            if self._choices[index].group != group:
                group = self._choices[index].group
                heading = Text(self._shown(group), self._look.accent, no_wrap=True)
                options.append(Option(heading, disabled=True))
            options.append(Option(self._line(index), id=str(index)))
        self._options.set_options(options or [Option("Nothing fits.", disabled=True)])
        self._search_label.update(self._search_line())
        if self._listed:
            self._point_at(self._pointer)
        else:
            self.post_message(self.Pointed())

    def _search_line(self) -> Text:
        if not self._typed:
            return Text("Type to search.")
        return Text.assemble("Search: ", (self._look.text(self._typed), self._look.accent))

    def _point_at(self, index: int) -> None:
        options = self._options
        previous = self._pointer
        self._pointer = index
        for changed in (previous, index):
            options.replace_option_prompt(str(changed), self._line(changed))
        options.highlighted = options.get_option_index(str(index))
        if index == self._listed[0]:
            options.scroll_home(animate=False)  # so that its heading shows
        self.post_message(self.Pointed())

    def _line(self, index: int) -> Text:
        """A choice's line. Its pointer is a character, so that it shows without colour too."""
        choice = self._choices[index]
        pointer = self._look.text("▸ " if index == self._pointer else "  ")
        title = Text(self._shown(choice.title), "bold")
        if not self._with_details:
            return Text.assemble(pointer, title)
        title.pad_right(max(0, self._title_width - title.cell_len))
        return Text.assemble(pointer, title, "  ", self._shown(choice.detail))

    def _shown(self, text: str) -> str:
        return self._look.text(one_line(text))


class Picker(Dialog):
    """Calls `then` with the value of the choice that the player makes."""

    def __init__(
        self,
        look: Look,
        heading: str,
        choices: Sequence[Choice],
        current: str,
        then: Callable[[str], None],
    ) -> None:
        super().__init__(look, heading, "Enter chooses, Esc cancels")
        self._list = ChoiceList(look, choices, current)
        self._detail = Static(id="detail")
        self._then = then

    def contents(self) -> ComposeResult:
        yield self._list
        yield self._detail

    def on_mount(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.app.size
        self._list.limit_height(height - _EXTRA_LINES)
        # Details that the list's lines would cut short are given in full below it.
        self._detail.display = self._list.widest_line > min(width, _WIDEST_DIALOG) - _EXTRA_WIDTH

    def take_key(self, event: events.Key) -> bool:
        if event.key != "enter":
            return self._list.take_key(event)
        self._choose()
        return True

    def on_choice_list_clicked(self) -> None:
        self._choose()

    def on_choice_list_pointed(self) -> None:
        choice = self._list.pointed
        self._detail.update(Text(self.look.text(one_line(choice.detail if choice else ""))))

    def _choose(self) -> None:
        if self._list.pointed and self.is_active:
            self.close()
            self._then(self._list.pointed.value)
