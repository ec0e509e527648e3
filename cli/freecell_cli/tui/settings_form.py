"""The form in which a player changes a game's settings, and may keep the result under a name.

Its fields come from the JSON Schema of the variant's pydantic model, so a plugin gets one too.
"""

import json
import warnings
from collections.abc import Callable
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Input, Static

from freecell import ConfigError, FreeCellError, Rules, Setting
from freecell_cli.output import one_line
from freecell_cli.playing.messages import sentence
from freecell_cli.playing.session import Session
from freecell_cli.tui.bottom_bars import KeyBar
from freecell_cli.tui.canvas import CommandClicked
from freecell_cli.tui.dialogs import Dialog
from freecell_cli.tui.keys import KeyHint
from freecell_cli.tui.look import Look

_KEYS = [KeyHint("Enter", "play"), KeyHint("Down", "next field"), KeyHint("Esc", "back")]
#: What an empty field shows. It stands for None, since "none" can be a value of its own.
_UNSET = "unset"
_NAME_HELP = "To keep these rules among your games, give them a name, such as five-cells."
_TITLE_HELP = "What lists and your record call the saved game. It may be left empty."
#: The lines of the window that the fields cannot have: the frame, the help, a refusal, the keys.
_EXTRA_LINES = 9


class OptionField(Static, can_focus=True):
    """A field with a few fixed values. Left, Right, Space and a click go through them."""

    def __init__(self, look: Look, options: list[str], value: str) -> None:
        super().__init__()
        self._look = look
        self._options = options if value in options else [value, *options]
        self.value = value
        self.turn(0)

    def turn(self, steps: int) -> None:
        """Go on by so many values, round the end."""
        index = (self._options.index(self.value) + steps) % len(self._options)
        self.value = self._options[index]
        self.update(Text(self._look.text(f"◂ {one_line(self.value) or _UNSET} ▸")))

    def on_click(self) -> None:
        self.turn(1)


Field = Input | OptionField


class SettingsForm(Dialog):
    """Calls `then` with the changed rules. It stays open, with the reason, if they are refused."""

    BINDINGS = [Binding("enter", "submit", priority=True)]

    def __init__(
        self, look: Look, session: Session, rules: Rules, then: Callable[[Rules], None]
    ) -> None:
        super().__init__(look, f"Settings of {rules.title}")
        self._session = session
        self._rules = rules
        self._then = then
        self._settings = [(each, _field_for(look, each)) for each in rules.describe_settings()]
        self._name_field = Input(compact=True)
        self._title_field = Input(compact=True)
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
        self.set_focus(first_field)

    def on_resize(self) -> None:
        self.query_one("#fields").styles.max_height = max(1, self.app.size.height - _EXTRA_LINES)

    def on_descendant_focus(self) -> None:
        text = self.look.text(one_line(self._helps.get(self.focused, "")))
        self.query_one("#help", Static).update(Text(text))

    # Input

    def take_key(self, event: events.Key) -> bool:
        if event.key in ("down", "tab"):
            self.focus_next()
        elif event.key in ("up", "shift+tab"):
            self.focus_previous()
        elif isinstance(self.focused, OptionField) and event.key in ("left", "right", "space"):
            self.focused.turn(-1 if event.key == "left" else 1)
        else:
            return False
        return True

    async def on_command_clicked(self, message: CommandClicked) -> None:
        if message.command == "play":
            await self.action_submit()
        elif message.command == "next field":
            self.focus_next()
        else:
            self.close()

    async def action_submit(self) -> None:
        await self.wait_for_typing()
        if not self.is_active:
            return
        try:
            rules = self._saved_if_named(self._changed_rules())
        except FreeCellError as error:
            self.show_refusal(error)
            return
        self.close()
        self._then(rules)

    def _changed_rules(self) -> Rules:
        """The rules that the fields state. Raises `FreeCellError` if they are refused."""
        changes = {}
        for setting, field in self._settings:
            if field.value != _as_text(setting.value):
                changes[setting.key] = field.value.strip() or None
        if not changes:
            return self._rules
        # Only the fewest settings are restated, so that the others still follow their defaults.
        settings = self._rules.own_settings() | changes
        return self._session.registry.load(self._rules.stack, settings=settings, quiet=True)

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
    return Input(value, placeholder=_UNSET, compact=True)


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
    return one_line(value) if isinstance(value, str) else json.dumps(value)


def _label(setting: Setting) -> str:
    label = setting.name.replace("_", " ").capitalize()
    return label if setting.bare else f"{label} ({setting.layer})"


def _help(setting: Setting) -> str:
    if _fixed_values(setting.schema):
        return f"{setting.description} Left and Right change it.".strip()
    return f"{setting.description} {sentence(f'it takes {setting.allowed}')}".strip()
