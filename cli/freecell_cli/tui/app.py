"""The full-screen game: which key does what, and what follows from it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.filter import LineFilter
from textual.theme import Theme
from textual.timer import Timer

from freecell import FreeCellError, Game, Hint, Move, Rules, VariantInfo
from freecell.engine.deals import LAST_DEAL, parse_deal
from freecell.english import plural
from freecell.saves import Dealt, choose_deal
from freecell.saves.settings import rules_label
from freecell_cli.playing import narration
from freecell_cli.playing.export import export, suggested_name
from freecell_cli.playing.session import Session
from freecell_cli.tui.background import Background
from freecell_cli.tui.bars import Note
from freecell_cli.tui.choices import game_choice, variant_choices
from freecell_cli.tui.controls import Controls
from freecell_cli.tui.dialogs import Dialog, Page, Picker, Question
from freecell_cli.tui.keys import ACTIONS
from freecell_cli.tui.look import AsciiFilter, Look
from freecell_cli.tui.pages import help_page, stats_page
from freecell_cli.tui.view import GameView

Answer = TypeVar("Answer")

#: The pause between the moves of a solution that is being watched.
WATCH_SECONDS = 0.45
_LIGHT_SECONDS = 5.0
_GAMES_LISTED = 200
_THEME = Theme(
    name="felt",
    primary="#6fb08f",
    error="#ff9d8f",
    foreground="#e4eee8",
    background="#06170f",
    surface="#10261c",
    variables={"block-cursor-background": "#ffd75f", "block-cursor-foreground": "#1c1c1c"},
)


class FreeCellApp(App[None], inherit_bindings=False):
    TITLE = "freecell"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, session: Session, look: Look, light: bool = True) -> None:
        self._ascii_filters = [AsciiFilter()] if look.ascii else []
        # Unless it is told to keep the terminal's colours, Textual answers NO_COLOR with greys.
        super().__init__(ansi_color=not look.color)
        self.register_theme(_THEME)
        self.theme = _THEME.name if look.color else "ansi-dark"
        self.session = session
        self.controls = Controls(session, self._play)
        self.view = GameView(session, look, self.controls, self._interrupt)
        self._light_on = light
        self._light = Background(self, self._refuse)
        #: What the player is waiting for: a hint, a deal, the list of variants.
        self._errand = Background(self, self._refuse)
        self._watching: Timer | None = None
        #: The stacks and settings played so far, by label, for the picker to offer again.
        self._tailored: dict[str, Rules] = {}

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def compose(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self._begun("Type a move such as 3a, or use the mouse or the arrows. ? is help.")

    def on_unmount(self) -> None:
        self._light.stop()
        self._errand.stop()

    async def on_event(self, event: events.Event) -> None:
        # Keys are taken here, in order, so that those typed ahead of a dialog reach the dialog.
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            if not self.screen_stack:  # typed as the game was closing
                return
            at_table = len(self.screen_stack) == 1
            if at_table and isinstance(event, events.Key):
                await self._press(event.character if event.is_printable else None, event.key)
                return
            if at_table and isinstance(event, events.Paste):
                self._interrupt()
                self._play_all(event.text)
                return
        await super().on_event(event)

    async def _press(self, character: str | None, name: str) -> None:
        key, view, controls = character or name, self.view, self.controls
        action = ACTIONS.get(key) or ACTIONS.get(key.lower())
        if action != "quit" and (self._interrupt() or view.too_small):
            return
        hint = view.hint
        view.settle()
        with view.refusals_shown():
            if name in ("left", "right", "up", "down"):
                controls.arrow(name)
            elif name == "enter":
                self._play(hint) if hint and not controls.hand else controls.enter()
            elif name == "space":
                controls.send()
            elif name in ("escape", "backspace"):
                self._errand.stop()
                controls.put_down()
            elif not (character and controls.type(character.lower())) and action:
                await self.run_action(action)

    def _interrupt(self) -> bool:
        """Stop a solution that is being watched. True if there was one."""
        if self._watching is None:
            return False
        self._watching.stop()
        self._watching = None
        self._say("Stopped. Play on from here, or press w to go on watching.")
        return True

    def _say(self, text: str, kind: str = "note") -> None:
        """Show a message, unless the save file has something more pressing to say."""
        if notices := self.session.archive.take_notices():
            text, kind = " ".join(map(narration.sentence, notices)), "warning"
        self.view.note = Note(text, kind) if text else None
        self.view.redraw()

    def _refuse(self, error: FreeCellError) -> None:
        self._say(narration.sentence(" ".join(error.faults)), "refusal")

    def _changed(self, message: str = "") -> None:
        """Bring everything into line with a new position."""
        session = self.session
        self._errand.stop()
        self.controls.put_down()
        self.view.settle()
        self.view.scroll_to_ends()
        if session.game.won:
            lines = [
                narration.win_line(session),
                session.saved.label,
                narration.record_line(session),
            ]
            self.view.win_lines = lines
        self._check_light()
        self._say(message)

    def _begun(self, message: str = "") -> None:
        game, saved = self.session.game, self.session.saved
        if saved.custom or saved.variant not in game.rules.layers:
            self._tailored[rules_label(saved.title, saved.custom)] = game.rules
        resumed = f"Resumed after {plural(len(game.history), 'move')}. n deals a new game."
        self._changed(resumed if self.session.resumed else message)

    def _play(self, move: Move | str) -> None:
        before = self.session.game.position
        moves = self.session.play(move)
        self._changed()
        self.view.show_moves(before, moves)

    def _play_all(self, text: str) -> None:
        with self.view.refusals_shown():
            for move in text.replace(",", " ").split():
                try:
                    if not self.session.game.won:
                        self._play(move)
                except FreeCellError as error:
                    raise FreeCellError(f"stopped at {move[:10]}: {error}") from error

    async def _ask(self, dialog: Dialog[Answer], then: Callable[[Answer], object]) -> None:
        def answered(answer: Answer | None) -> None:
            if answer is not None:
                with self.view.refusals_shown():
                    then(answer)

        self._errand.stop()
        self.controls.put_down()
        await self.push_screen(dialog, answered)

    # Stepping through the game

    def action_undo(self) -> None:
        self._changed("" if self.session.undo() else "Nothing to undo.")

    def action_redo(self) -> None:
        self._changed("" if self.session.redo() else "Nothing to redo.")

    def action_restart(self) -> None:
        self._changed("Back at the start; r redoes each move." if self.session.rewind() else "")

    def action_scroll(self, cards: int) -> None:
        self.view.scroll_columns(cards)

    async def action_moves(self) -> None:
        about = "Moves in notation, such as 3a 72 26v3:"
        await self._ask(Question(self.view.look, "Moves", about, str), self._play_all)

    # The solver

    def _check_light(self) -> None:
        def show(hint: Hint) -> None:
            self.view.light = hint.verdict
            self.view.redraw()

        self._light.stop()
        self.view.light = "thinking" if self._light_on else None
        if self._light_on and not self.session.game.won:
            game = self.session.game.copy()
            self._light.start(
                lambda stop: game.hint(time_limit=_LIGHT_SECONDS, stop=stop, look_back=False), show
            )

    def _ask_solver(self, then: Callable[[Game, Hint], None]) -> None:
        game = self.session.game.copy()

        def answered(hint: Hint) -> None:
            if hint.verdict != "undecided":
                self.session.note_help()
                self.view.light = self.view.light and hint.verdict
            then(game, hint)

        if game.won:
            self._say("The game is already won.")
            return
        self.controls.put_down()
        self._say("Thinking... Esc cancels.")
        self._errand.start(
            lambda stop: game.hint(time_limit=narration.HINT_SECONDS, stop=stop), answered
        )

    def _advise(self, game: Game, hint: Hint) -> None:
        self.view.hint = hint.move
        follow_up = " Enter plays it." if hint.move else ""
        if hint.last_winnable is not None:
            follow_up = " z rewinds."
        self._say(narration.hint_line(game, hint) + follow_up, "note" if hint.move else "warning")

    def action_hint(self) -> None:
        self._ask_solver(self._advise)

    def action_rewind(self) -> None:
        def rewind(game: Game, hint: Hint) -> None:
            if hint.move:
                self._say("This can still be won; there is nothing to rewind.")
            elif hint.last_winnable is None:
                self._advise(game, hint)
            else:
                self.session.rewind(hint.last_winnable)
                back = plural(len(game.history) - hint.last_winnable, "move")
                self._changed(f"Went back {back}, to a position that can be won.")

        self._ask_solver(rewind)

    def action_watch(self) -> None:
        def watch(game: Game, hint: Hint) -> None:
            moves = list(hint.moves)

            def step() -> None:
                if self._watching is not timer:  # a tick that was already on its way
                    return
                self._play(move := moves.pop(0))
                if moves:
                    self._say(f"Watching: {move}, {len(moves)} to go. Any key stops.")
                else:
                    self._interrupt()
                    self._say("")

            if moves:
                self._say("Watching the solution. Any key stops.")
                timer = self._watching = self.set_interval(WATCH_SECONDS, step)
            else:
                self._advise(game, hint)

        self._ask_solver(watch)

    # Other games

    def _deal(self, rules: Rules, begin: Callable[[int], None]) -> None:
        def found(dealt: Dealt) -> None:
            left = self.session.saved.played and not self.session.game.won
            with self.view.refusals_shown():
                begin(dealt.deal)
                self._begun("The last game is kept; o opens it again." if left else "")
                if dealt.caveat:
                    self._say(narration.sentence(dealt.caveat), "warning")

        if self.session.winnable_only:
            self._say("Looking for a winnable deal... Esc cancels.")
            self._errand.start(lambda stop: choose_deal(rules, winnable=True, stop=stop), found)
        else:
            found(choose_deal(rules))

    def action_new(self) -> None:
        self._deal(self.session.game.rules, self.session.deal_again)

    async def action_deal(self) -> None:
        def begin(deal: int) -> None:
            self.session.deal_again(deal, chosen=True)
            unchecked = "You chose this deal, so it may not be winnable."
            self._begun(unchecked if self.session.winnable_only else "")

        about = f"A Microsoft deal number, 1 to {LAST_DEAL:,}:"
        await self._ask(Question(self.view.look, "Deal by number", about, parse_deal), begin)

    def action_variant(self) -> None:
        self._say("Loading the variants...")
        self._errand.start(
            lambda _: self.session.registry.variants(),
            lambda found: self.call_next(self._pick_variant, found),
        )

    async def _pick_variant(self, variants: list[VariantInfo]) -> None:
        session = self.session

        def begin(index: int) -> None:
            rules = choices[index].load(session.registry)
            if session.resume(rules, any_settings=False):
                self._begun()
            else:
                self._deal(rules, lambda deal: session.start(rules, deal))

        choices = variant_choices(variants, self._tailored)
        rules = session.game.rules
        in_force = (rules.name, rules if rules in self._tailored.values() else None)
        current = next((i for i, c in enumerate(choices) if (c.name, c.rules) == in_force), 0)
        lines = [(choice.heading, choice.detail) for choice in choices]
        self._say("")
        await self._ask(Picker(self.view.look, "Variants", lines, current), begin)

    async def action_open(self) -> None:
        def begin(index: int) -> None:
            self.session.open(games[index])
            self._begun()

        latest = self.session.archive.read(lambda file: file.games(limit=_GAMES_LISTED))
        games = [game for game in latest if game.id != self.session.saved.id]
        choices = [game_choice(game) for game in games]
        if games:
            await self._ask(Picker(self.view.look, "Saved games", choices), begin)
        else:
            self._say("There is no other saved game.")

    # Preferences and pages

    def action_winnable(self) -> None:
        only = self.session.winnable_only = not self.session.winnable_only
        self._say("New deals will be winnable." if only else "New deals may not be winnable.")

    def action_light(self) -> None:
        self._light_on = not self._light_on
        self.session.archive.prefer("light", self._light_on)
        self._check_light()
        self._say("" if self._light_on else 'The "winnable" light is off; i turns it on.')

    def action_colors(self) -> None:
        look = self.view.look = replace(self.view.look, four_color=not self.view.look.four_color)
        self.session.archive.prefer("four_color", look.four_color)
        deck = "Four colours: clubs green, diamonds blue." if look.four_color else "Two colours."
        self._say(deck if look.color else f"{deck} NO_COLOR is set, so none shows.")

    async def action_export(self) -> None:
        session, look = self.session, self.view.look
        about, name = "Write the moves so far to this file:", suggested_name(session.game)
        question = Question(look, "Export", about, lambda to: export(session, to), name)
        await self._ask(question, self._say)

    async def action_help(self) -> None:
        look = self.view.look
        await self._ask(Page(look, "Help", help_page(self.session, look)), id)

    async def action_stats(self) -> None:
        look = self.view.look
        await self._ask(Page(look, "Statistics", stats_page(self.session, look)), id)
