"""The keys that lead to another game: a new deal, another variant, a saved game."""

import asyncio
from collections.abc import Callable

from freecell import Level, Rules, VariantInfo
from freecell.engine.deals import LAST_DEAL, parse_deal
from freecell.english import plural
from freecell.saves import Dealt, SavedGame
from freecell.saves.settings import rules_label
from freecell_cli.playing import narration
from freecell_cli.tui import choices
from freecell_cli.tui.dialogs import Question
from freecell_cli.tui.keys import commands_for
from freecell_cli.tui.picker import Picker
from freecell_cli.tui.stage import Stage

_GAMES_LISTED = 500


class Lobby(Stage, inherit_bindings=False):
    _variants: list[VariantInfo] | None = None
    #: The stacks and settings played so far, by label, for the picker to offer again.
    _tailored: dict[str, Rules] = {}

    def begun(self, message: str = "") -> None:
        game, saved = self.session.game, self.session.saved
        if saved.custom or saved.variant not in game.rules.layers:
            self._tailored = self._tailored | {rules_label(saved.title, saved.custom): game.rules}
        super().begun(message)

    def resumed_line(self) -> str:
        game = self.session.game
        new = commands_for(game.rules)["new"].key
        return f"Resumed after {plural(len(game.history), 'move')}. {new} deals a new game."

    def _leave_for(self, begin: Callable[[], None], caveat: str | None = None) -> None:
        left = self.session.saved.played and not self.session.game.won
        begin()
        key = commands_for(self.session.game.rules)["open"].key
        self.begun(f"The last game is kept: y reviews it, {key} opens it again." if left else "")
        if caveat:
            self.say(narration.sentence(caveat), "warning")

    def _deal(self, rules: Rules, begin: Callable[[int], None]) -> None:
        def found(dealt: Dealt) -> None:
            with self.view.refusals_shown():
                self._leave_for(lambda: start(dealt), dealt.caveat)

        def start(dealt: Dealt) -> None:
            begin(dealt.deal)
            session.note_level(dealt.level)

        session = self.session
        if session.sought:
            self.say(f"Looking for {session.sought}... Esc cancels.")
            self.errand.start(lambda stop: session.choose(rules, stop), found)
        else:
            found(session.choose(rules))

    def _deal_chosen(self, begin: Callable[[], None]) -> None:
        sought = self.session.sought
        self._leave_for(begin, sought and f"You chose these cards, so they may not be {sought}")

    def action_new(self) -> None:
        self._deal(self.session.game.rules, self.session.deal_again)

    def action_next(self) -> None:
        with self.view.refusals_shown():
            self._deal_chosen(self.session.deal_next)

    async def action_deal(self) -> None:
        def begin(deal: int) -> None:
            self._deal_chosen(lambda: self.session.deal_again(deal, chosen=True))

        about = f"A Microsoft deal number, 1 to {LAST_DEAL:,}:"
        await self.ask(Question(self.view.look, "Deal by number", about, parse_deal), begin)

    def action_winnable(self) -> None:
        session = self.session
        session.winnable_only, session.level = not session.sought, None
        self.say("New deals will be winnable." if session.sought else "New deals may be any deals.")

    async def action_level(self) -> None:
        def begin(kind: Level | bool) -> None:
            session.winnable_only = kind is True
            session.level = kind if isinstance(kind, Level) else None
            self.action_new()

        session = self.session
        current = session.level or session.winnable_only
        await self.ask(Picker(self.view.look, "New deals", choices.LEVELS, current), begin)

    async def action_variant(self) -> None:
        def begin(rules: Rules) -> None:
            if session.resume(rules, any_settings=False):
                self.begun(self.resumed_line() if session.resumed else "")
            else:
                self._deal(rules, lambda deal: session.start(rules, deal))

        session = self.session
        await self._pick_variant("Variants", begin)

    async def action_same(self) -> None:
        def begin(rules: Rules) -> None:
            self._deal_chosen(lambda: self.session.start_same_cards(rules))

        deal = self.session.game.deal
        await self._pick_variant(f"{f'Deal {deal}' if deal else 'This board'} in a variant", begin)

    async def _pick_variant(self, heading: str, begin: Callable[[Rules], None]) -> None:
        registry, rules = self.session.registry, self.session.game.rules
        if self._variants is None:  # keys wait their turn meanwhile, and so reach the picker
            self.say("Loading the variants...")
            self._variants = await asyncio.to_thread(registry.variants)
            self.say("")
        offered = choices.variants(self._variants, self._tailored)
        named = next((each for each in self._variants if each.name == rules.name), None)
        current = rules if rules in self._tailored.values() else named
        picker = Picker(self.view.look, heading, offered, current)
        await self.ask(picker, lambda variant: begin(choices.load(registry, variant)))

    async def action_open(self) -> None:
        def begin(saved: SavedGame) -> None:
            session.open(saved)
            self.begun(self.resumed_line())

        session = self.session
        games = session.archive.read(lambda file: file.games(limit=_GAMES_LISTED))
        other = next((game for game in games if game.id != session.saved.id), None)
        if games:
            offered = choices.games(games, session.saved)
            await self.ask(Picker(self.view.look, "Saved games", offered, other), begin)
        else:
            self.say("No game has been saved yet.")
