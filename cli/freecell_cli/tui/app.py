"""The full-screen game: which key does what."""

from dataclasses import replace

from textual import events
from textual.binding import Binding

from freecell import FreeCellError
from freecell_cli.playing import coaching, finding
from freecell_cli.playing.export import export, suggested_name
from freecell_cli.playing.session import Session
from freecell_cli.tui.coach import Coach
from freecell_cli.tui.dialogs import Dialog, Page, Question
from freecell_cli.tui.keys import ACTIONS, commands_for
from freecell_cli.tui.lobby import Lobby
from freecell_cli.tui.look import Look
from freecell_cli.tui.pages import help_page, stats_page

_WELCOME = "Type a move such as 3a, or use the mouse or the arrows. ? is help."
_WHICH_RANK = "Find which rank? Type A, 2 to 10, J, Q or K; or * for the next cards home."


class FreeCellApp(Coach, Lobby, inherit_bindings=False):
    TITLE = "freecell"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, session: Session, look: Look, light: bool = True) -> None:
        super().__init__(session, look)
        session.turn_light(light)
        self.view.marks_needed = session.archive.preferences().get("needed", False)
        self._awaits_rank = False

    def on_mount(self) -> None:
        session = self.session
        lines = [self.resumed_line() if session.resumed else _WELCOME]
        if session.elsewhere:
            way = "open" if session.elsewhere.played else "variant"
            key = commands_for(session.game.rules)[way].key
            lines.append(f"Also unfinished: {session.elsewhere.label}. Press {key} to find it.")
        if session.light:
            lines.append(coaching.explain_light(session))
        self.begun("\n".join(filter(None, lines)))

    async def on_event(self, event: events.Event) -> None:
        # Keys are taken here, in order, so that those typed ahead of a dialog reach the dialog.
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            if not self.screen_stack:  # typed as the game was closing
                return
            if isinstance(self.screen, Dialog):
                if isinstance(event, events.Key) and self.screen.take(event):
                    return
            elif isinstance(event, events.Key):
                await self._press(event.character if event.is_printable else None, event.key)
                return
            elif isinstance(event, events.Paste):
                self.interrupt()
                self._play_all(event.text)
                return
            elif isinstance(event, events.MouseDown):
                self._awaits_rank = False
        await super().on_event(event)

    async def _press(self, character: str | None, name: str) -> None:
        key, view, controls = character or name, self.view, self.controls
        action = ACTIONS.get(key) or ACTIONS.get(key.lower())
        awaited, self._awaits_rank = self._awaits_rank, False
        if awaited and key.lower() in tuple("a234567891t0jqk"):
            self._find_rank(key)
            return
        if action != "quit" and (self.interrupt() or view.too_small):
            return
        if view.review and action != "quit":
            await self._press_in_review(name, action)
            return
        hint = view.hint
        view.settle()
        with view.refusals_shown():
            if name in ("left", "right", "up", "down"):
                controls.arrow(name)
            elif name == "enter":
                self.play(hint) if hint and not controls.hand else controls.enter()
            elif name == "space":
                controls.send()
            elif name in ("escape", "backspace"):
                self.errand.stop()
                view.rank_sought = view.rank_sought if controls.hand else None
                controls.put_down()
            else:  # a capital that is a command names no cell
                typed = character and controls.type(key if key in ACTIONS else key.lower())
                if action and not typed:
                    await self.run_action(action)

    async def _press_in_review(self, name: str, action: str | None) -> None:
        """The table shows an earlier position, so no key may move a card."""
        if name == "enter":
            self.action_play_on()
            return
        if name not in ("pageup", "pagedown"):
            self.view.settle()
        if action:
            await self.run_action(action)

    def _play_all(self, text: str) -> None:
        with self.view.refusals_shown():
            for move in text.replace(",", " ").split():
                try:
                    if not self.session.game.won:
                        self.play(move)
                except FreeCellError as error:
                    raise FreeCellError(f"stopped at {move[:10]}: {error}") from error

    # Stepping through the game

    def action_undo(self) -> None:
        self.changed("" if self.session.undo() else "Nothing to undo.")

    def action_redo(self) -> None:
        self.changed("" if self.session.redo() else "Nothing to redo.")

    def action_restart(self) -> None:
        self.changed("Back at the start; r redoes each move." if self.session.rewind() else "")

    async def action_moves(self) -> None:
        about = "Moves in notation, such as 3a 72 26v3:"
        await self.ask(Question(self.view.look, "Moves", about, str), self._play_all)

    def action_pause(self) -> None:
        self.errand.stop()
        self.controls.put_down()
        self.session.pause()
        self.say("")

    # Looking at the table

    def action_scroll(self, cards: int) -> None:
        self.view.scroll_columns(cards)

    def action_find(self) -> None:
        self.controls.put_down()
        self._awaits_rank = True
        self.say(_WHICH_RANK)

    def _find_rank(self, key: str) -> None:
        if key == "1":  # the first half of 10
            self._awaits_rank = True
            return
        rank = self.view.rank_sought = finding.parse_rank("10" if key == "0" else key)
        found = finding.whereabouts(self.session.game, finding.of_rank(rank))
        name = rank.name.lower()
        self.say(f"Each {name} is marked; Esc clears that." if found else f"Every {name} is home.")

    def action_needed(self) -> None:
        marked = self.view.marks_needed = not self.view.marks_needed
        self.session.archive.prefer("needed", marked)
        self.say("The cards that go home next are marked; * clears that." if marked else "")

    def action_colors(self) -> None:
        look = self.view.look = replace(self.view.look, four_color=not self.view.look.four_color)
        self.session.archive.prefer("four_color", look.four_color)
        deck = "Four colours: clubs green, diamonds blue." if look.four_color else "Two colours."
        self.say(deck if look.color else f"{deck} NO_COLOR is set, so none shows.")

    # Pages

    async def action_export(self) -> None:
        session, look = self.session, self.view.look
        about, name = "Write the moves so far to this file:", suggested_name(session.game)
        question = Question(look, "Export", about, lambda to: export(session, to), name)
        await self.ask(question, self.say)

    async def action_help(self) -> None:
        look = self.view.look
        await self.ask(Page(look, "Help", help_page(self.session, look)), id)

    async def action_stats(self) -> None:
        look = self.view.look
        await self.ask(Page(look, "Statistics", stats_page(self.session, look)), id)
