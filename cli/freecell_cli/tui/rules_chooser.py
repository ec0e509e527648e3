"""The dialog for choosing a game: a list by kind, and beside it the rules of the one pointed at."""

from collections.abc import Callable
from functools import partial
from threading import Event

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

import freecell
from freecell import FreeCellError, Registry, Rules, Setting, VariantInfo
from freecell_cli.output import one_line
from freecell_cli.playing.front_end import Choice
from freecell_cli.playing.session import Session
from freecell_cli.tui.background import BackgroundJob
from freecell_cli.tui.bottom_bars import KeyBar
from freecell_cli.tui.canvas import CommandClicked
from freecell_cli.tui.dialogs import Dialog
from freecell_cli.tui.keys import KeyHint
from freecell_cli.tui.look import Look
from freecell_cli.tui.picker import ChoiceList
from freecell_cli.tui.settings_form import SettingsForm

_KEYS = [KeyHint("Enter", "play"), KeyHint("Tab", "change settings"), KeyHint("Esc", "cancel")]
_BROKEN = "Cannot be played"
_UNSAVED = "Played just now"
#: The lines of the window that the list cannot have: the frame, the search and the keys.
_EXTRA_LINES = 4
#: How long the pointer rests on a game before its rules are loaded, so that scrolling stays quick.
_SETTLE_SECONDS = 0.08


class RulesChooser(Dialog):
    """Calls `then` with the rules that the player chooses, as they are or with other settings."""

    def __init__(
        self, look: Look, heading: str, session: Session, then: Callable[[Rules], None]
    ) -> None:
        super().__init__(look, heading)
        self._session = session
        self._then = then
        self._games = _games_on_offer(session)
        # Rules that have no name are listed by their label.
        has_no_name = any(game is session.game.rules for game in self._games.values())
        current = session.saved.rules.label if has_no_name else session.saved.rules.variant
        self._list = ChoiceList(look, list(self._games), current, with_details=False)
        self._rules_text = Static()
        self._describing = BackgroundJob(self)
        self._described: Choice | None = None

    def contents(self) -> ComposeResult:
        with Horizontal():
            yield self._list
            with VerticalScroll(id="rules", can_focus=False):
                yield self._rules_text
        yield KeyBar(self.look, _KEYS)

    def on_mount(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        self._list.limit_height(self.app.size.height - _EXTRA_LINES)

    def on_unmount(self) -> None:
        self._describing.stop()

    # Input

    def take_key(self, event: events.Key) -> bool:
        if event.key == "enter":
            self._play()
        elif event.key in ("tab", "right"):
            self._change_settings()
        elif event.key in ("shift+up", "shift+down"):
            lines = -1 if event.key == "shift+up" else 1
            self.query_one("#rules").scroll_relative(y=lines, animate=False)
        else:
            return self._list.take_key(event)
        return True

    def on_command_clicked(self, message: CommandClicked) -> None:
        actions = {"play": self._play, "change settings": self._change_settings}
        actions.get(message.command, self.close)()

    def on_choice_list_clicked(self, message: ChoiceList.Clicked) -> None:
        if message.was_pointed_at:  # the first click shows a game's rules
            self._play()

    def _play(self) -> None:
        choice = self._list.pointed
        if choice and self._missing_settings(choice):
            self._change_settings()
        elif rules := self._load_pointed():
            self._finish(rules)

    def _change_settings(self) -> None:
        choice = self._list.pointed
        if choice is None:
            return
        registry = self._session.registry
        if settings := self._missing_settings(choice):
            load = partial(_load_with, registry, choice.value)
        elif rules := self._load_pointed():
            settings = list(rules.describe_settings())
            load = partial(_with_changes, registry, rules)
        else:
            return
        self.open(
            SettingsForm(self.look, self._session, choice.title, settings, load, self._finish)
        )

    def _finish(self, rules: Rules) -> None:
        if self.is_active:
            self.close()
            self._then(rules)

    def _missing_settings(self, choice: Choice) -> list[Setting]:
        """The settings that a game cannot be loaded without, since they have no default."""
        game = self._games[choice]
        # A variant is listed without the size of its table if it has an error or needs a setting.
        if isinstance(game, VariantInfo) and game.columns is None and not game.error:
            return self._session.registry.missing_settings(game.name)
        return []

    def _load_pointed(self) -> Rules | None:
        """The rules under the pointer; None if there are none, or if they fail to load."""
        choice = self._list.pointed
        try:
            return self._load(choice) if choice else None
        except FreeCellError:  # the panel beside the list says why
            self.app.bell()
            return None

    def _load(self, choice: Choice) -> Rules:
        game = self._games[choice]
        if isinstance(game, Rules):
            return game
        if game.error:
            raise FreeCellError(game.error)
        return self._session.registry.load(game.name, quiet=True)

    # The rules beside the list

    def on_choice_list_pointed(self) -> None:
        choice = self._list.pointed
        if choice == self._described:
            return
        self._described = choice
        self._describing.stop()
        if choice is None:
            self._rules_text.update()
            return

        def describe(stop: Event) -> str:
            if stop.wait(_SETTLE_SECONDS):
                return ""
            if self._missing_settings(choice):
                return "Its rules depend on settings that you give first. Enter asks for them."
            try:
                return "\n".join(freecell.describe_rules(self._load(choice))["text"])
            except FreeCellError as error:
                return f"It cannot be played: {error}"

        self._show_rules(choice, "")
        self._describing.start(describe, lambda rules: self._show_rules(choice, rules))

    def _show_rules(self, choice: Choice, rules: str) -> None:
        text = Text(self.look.text(one_line(choice.title)) + "\n")
        text.stylize(self.look.accent)
        if choice.detail:
            text.append(self.look.text(one_line(choice.detail)) + "\n", "bold")
        text.append(self.look.text(f"\n{rules}"))
        self._rules_text.update(text)


def _load_with(registry: Registry, variant: str, settings: dict[str, object]) -> Rules:
    return registry.load(variant, settings=settings, quiet=True)


def _with_changes(registry: Registry, rules: Rules, changes: dict[str, object]) -> Rules:
    """Only the fewest settings are restated, so that the others still follow their defaults."""
    if not changes:
        return rules
    return _load_with(registry, rules.stack, rules.own_settings() | changes)


def _games_on_offer(session: Session) -> dict[Choice, VariantInfo | Rules]:
    """Rules of this run that have no name; each variant by its kind; and those that are broken."""
    known = session.registry.variants()
    variants: dict[Choice, VariantInfo | Rules] = {}
    for kind, infos in session.registry.variants_by_kind(known).items():
        for info in infos:
            variants[Choice(info.name, info.title or info.name, info.description, kind)] = info
    titles = {one_line(choice.title) for choice in variants}

    games: dict[Choice, VariantInfo | Rules] = {}
    for label, rules in session.rules_played.items():
        if one_line(label) not in titles:
            games[Choice(label, label, group=_UNSAVED)] = rules
    games |= variants
    for info in known:
        if info.error:
            games[Choice(info.name, info.name, group=_BROKEN)] = info
    return games
