"""The form in which a player changes a game's settings, and may keep the result under a name.

Its fields come from the JSON Schema of the variant's pydantic model, so a plugin gets one too.
"""

import json
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from freecell import ConfigError, FreeCellError, Rules, Setting
from freecell_cli.output import one_line
from freecell_cli.playing.messages import sentence
from freecell_cli.playing.session import Session
from freecell_cli.tui.bottom_bars import KeyBar
from freecell_cli.tui.canvas import CommandClicked
from freecell_cli.tui.dialogs import Dialog
from freecell_cli.tui.fields import UNSET, OptionField, TextField
from freecell_cli.tui.keys import KeyHint
from freecell_cli.tui.look import Look

_KEYS = [KeyHint("Enter", "play"), KeyHint("Down", "next field"), KeyHint("Esc", "back")]
_NAME_HELP = "To keep these rules among your games, give them a name, such as five-cells."
_TITLE_HELP = "What lists and your record call the saved game. It may be left empty."
#: The lines of the window that the settings cannot have: the frame, the name and the title, the
#: help, a refusal, and the keys.
_EXTRA_LINES = 11


Field = TextField | OptionField


class SettingsForm(Dialog):
    """Calls `then` with the changed rules. It stays open, with the reason, if they are refused."""

    def __init__(
        self,
        look: Look,
        session: Session,
        title: str,
        settings: Iterable[Setting],
        load: Callable[[dict[str, object]], Rules],
        then: Callable[[Rules], None],
    ) -> None:
        """`load` gives the game's rules with some of its `settings` changed."""
        super().__init__(look, f"Settings of {title}")
        self._session = session
        self._load = load
        self._then = then
        self._settings = [(each, _field_for(look, each)) for each in settings]
        self._name_field = TextField()
        self._title_field = TextField()
        #: What the form says of each field while it has the focus.
        self._helps: dict[object, str] = {field: _help(each) for each, field in self._settings}
        self._helps[self._name_field] = _NAME_HELP
        self._helps[self._title_field] = _TITLE_HELP

    def contents(self) -> ComposeResult:
        with VerticalScroll(id="fields", can_focus=False):
            for setting, field in self._settings:
                yield self._row(_label(setting), field)
        yield self._row("Save under the name", self._name_field, classes="saving")
        yield self._row("With the title", self._title_field)
        yield Static(id="help")
        yield Static(id="refusal")
        yield KeyBar(self.look, _KEYS)

    def _row(self, label: str, field: Field, classes: str = "") -> HorizontalGroup:
        text = Static(Text(self.look.text(one_line(label))), classes="label")
        return HorizontalGroup(text, field, classes=classes)

    def on_mount(self) -> None:
        self.on_resize()
        _, first_field = self._settings[0]
        self._go_to(first_field)

    def on_resize(self) -> None:
        self.query_one("#fields").styles.max_height = max(1, self.app.size.height - _EXTRA_LINES)

    def on_descendant_focus(self) -> None:
        text = self.look.text(one_line(self._helps.get(self.focused, "")))
        self.query_one("#help", Static).update(Text(text))

    # Input

    def take_key(self, event: events.Key) -> bool:
        if event.key == "enter":
            self._submit()
        elif event.key in ("down", "tab"):
            self._go_to(self.focus_next())
        elif event.key in ("up", "shift+tab"):
            self._go_to(self.focus_previous())
        else:
            return isinstance(self.focused, Field) and self.focused.take_key(event)
        return True

    def on_command_clicked(self, message: CommandClicked) -> None:
        if message.command == "play":
            self._submit()
        elif message.command == "next field":
            self._go_to(self.focus_next())
        else:
            self.close()

    def _go_to(self, field: Widget | None) -> None:
        """Focus a field, so that typing replaces its text."""
        self.set_focus(field)
        if isinstance(field, TextField):
            field.select_all()

    def _submit(self) -> None:
        if not self.is_active:  # a second click that was already on its way
            return
        try:
            rules = self._saved_if_named(self._load(self._changes()))
        except FreeCellError as error:
            self.show_refusal(error)
            return
        self.close()
        self._then(rules)

    def _changes(self) -> dict[str, object]:
        """What the player has changed, and the settings that cannot be left out, by their keys."""
        changes: dict[str, object] = {}
        for setting, field in self._settings:
            is_missing = setting.required and setting.value is None
            if is_missing or field.value != _as_text(setting.value):
                changes[setting.key] = _as_value(setting, field.value.strip())
        return changes

    def _saved_if_named(self, rules: Rules) -> Rules:
        """Keep the rules among the player's games if they have a name; return them as so named."""
        registry = self._session.registry
        name = self._name_field.value.strip()
        title = self._title_field.value.strip()
        if not name:
            if title:
                raise ConfigError("a title is for a saved game, so give a name too")
            return rules
        if registry.knows(name):
            raise ConfigError(f"there is a game called {name} already; choose another name")
        with warnings.catch_warnings(record=True) as caught:
            registry.save(name, rules, title=title or None)
        for warning in caught:
            self._session.archive.tell(str(warning.message))
        return registry.load(name, quiet=True)


def _field_for(look: Look, setting: Setting) -> Field:
    value = _as_text(setting.value)
    options = _fixed_values(setting.schema)
    if options:
        return OptionField(look, [_as_text(option) for option in options], value)
    return TextField(value, placeholder=UNSET if _may_be_unset(setting) else "")


def _fixed_values(schema: dict[str, Any]) -> list[object]:
    """Every value that a schema allows, if they are a few that it names; else none."""
    if "x-allowed" in schema:  # a rank: its schema lists each one in many spellings
        return []
    if "anyOf" in schema:
        parts = [_fixed_values(part) for part in schema["anyOf"]]
        return [value for part in parts for value in part] if all(parts) else []
    if "const" in schema:
        return [schema["const"]]
    if schema.get("type") == "boolean":
        return [True, False]
    if schema.get("type") == "null":
        return [None]
    return list(schema.get("enum", []))


def _as_text(value: object) -> str:
    """A value as `--set` takes it, safe to show; empty for None."""
    if value is None:
        return ""
    if isinstance(value, str):
        return one_line(value)
    if value and isinstance(value, list) and all(str(item).isalnum() for item in value):
        return ", ".join(_as_text(item) for item in value)
    return json.dumps(value)


def _as_value(setting: Setting, text: str) -> str | None:
    """What a field's text stands for. `Registry.load` reads it as it would after `--set`."""
    return None if not text and _may_be_unset(setting) else text


def _may_be_unset(setting: Setting) -> bool:
    return {"type": "null"} in setting.schema.get("anyOf", [])


def _label(setting: Setting) -> str:
    label = setting.name.replace("_", " ").capitalize()
    return label if setting.bare else f"{label} ({setting.layer})"


def _help(setting: Setting) -> str:
    if _fixed_values(setting.schema):
        how = "Left and Right change it."
    else:
        how = f"It takes {setting.allowed}."
    return f"{sentence(setting.description)} {how}" if setting.description else how
