"""The widget that shows the game and takes the mouse."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from textual import events
from textual.strip import Strip
from textual.widget import Widget

from freecell import FreeCellError, Move, Position, Rank, Review
from freecell.engine.moves import apply_unchecked
from freecell_cli.playing import finding, narration
from freecell_cli.playing.session import Session
from freecell_cli.tui import bars
from freecell_cli.tui.bars import Note
from freecell_cli.tui.canvas import Canvas, Hit, Spot
from freecell_cli.tui.controls import Controls
from freecell_cli.tui.felt import Felt, Marks
from freecell_cli.tui.keys import commands_for
from freecell_cli.tui.layout import Layout, smallest_window
from freecell_cli.tui.look import Look

_FRAME_SECONDS = 0.06
_RIGHT_BUTTON = 3


class _Press(NamedTuple):
    """A mouse button that is down, and what it went down on."""

    hit: Hit


class GameView(Widget):
    """Draws the whole screen on a `Canvas`, so no text in it is ever read as markup."""

    ALLOW_SELECT = False

    def __init__(
        self, session: Session, look: Look, controls: Controls, on_touch: Callable[[], bool]
    ) -> None:
        """`on_touch` is called at each press of a button, and says if that used the press up."""
        super().__init__()
        self.session, self.look, self.controls = session, look, controls
        self.note: Note | None = None
        self.hint: Move | None = None
        self.light: str | None = None
        #: The review of a lost game. While there is one, the table shows where it was lost.
        self.review: Review | None = None
        #: What the win panel says beyond the win itself.
        self.win_lines: list[str] = []
        self.rank_sought: Rank | None = None
        #: Whether the cards that go home next stand out.
        self.marks_needed = False
        self._on_touch = on_touch
        self._scrolled = 0
        #: Positions still to show, while auto-play's cards go home one by one.
        self._frames: list[Position] = []
        self._press: _Press | None = None
        #: How many clicks in a row have only picked up or let go; two make a double click.
        self._idle_clicks = 0
        self._canvas: Canvas | None = None

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_FRAME_SECONDS, self._next_frame, pause=True)
        self.set_interval(1, self.redraw)  # for the clock

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def show_moves(self, before: Position, moves: Sequence[Move]) -> None:
        """Show a move and then each card that it sent home. Any input skips to the end."""
        if moves[1:] and self.app.animation_level != "none":
            make = partial(apply_unchecked, self.session.game.rules)
            self._frames = list(accumulate(moves, make, initial=before))[1:-1]
            self._ticker.resume()

    def settle(self) -> None:
        """Clear what was showing only until the player's next step."""
        self.note, self.hint, self.review, self._frames = None, None, None, []
        self.redraw()

    def scroll_columns(self, cards: int) -> None:
        position = self._position
        room = Layout.of(self.size, position).columns[0].height
        self._scrolled = max(0, min(self._scrolled + cards, max(map(len, position.columns)) - room))
        self.redraw()

    def scroll_to_ends(self) -> None:
        self._scrolled = 0

    @property
    def _position(self) -> Position:
        if self.review and self.review.position:
            return self.review.position
        return self._frames[0] if self._frames else self.session.game.position

    @property
    def too_small(self) -> bool:
        needed = smallest_window(self.session.game.position)
        width, height = self.app.size
        return width < needed.width or height < needed.height

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except FreeCellError as error:
            self.note = Note(narration.sentence(" ".join(error.faults)), "refusal")
        self.redraw()

    def _next_frame(self) -> None:
        del self._frames[:1]
        if not self._frames:
            self._ticker.pause()
        self.redraw()

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = self._draw()
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y) if y < self.size.height else Strip.blank(self.size.width)

    def _draw(self) -> Canvas:
        session, game, position = self.session, self.session.game, self._position
        canvas = Canvas(self.size.width, self.size.height, self.look)
        if self.too_small:
            bars.draw_too_small(canvas, smallest_window(position))
            return canvas
        bars.draw_heading(canvas, session, None if game.won or self.review else self.light)
        if session.paused:
            bars.draw_pause(canvas)
            return canvas
        felt = Felt(canvas, game.rules, position, self._marks())
        felt.draw()
        if position.won:
            lines = [narration.win_line(session), narration.game_line(session.saved)]
            bars.draw_win(canvas, game.rules, felt.layout.columns[0].y - 1, lines + self.win_lines)
        bars.draw_footer(canvas, session, self.note or self._standing_note(), felt.free_lines)
        return canvas

    def _marks(self) -> Marks:
        game, controls, hand = self.session.game, self.controls, self.controls.hand
        if self.review:
            return Marks(
                hint=self.review.instead, mistake=self.review.mistake, scroll=self._scrolled
            )
        found = finding.next_home(game) if self.marks_needed else frozenset()
        return Marks(
            held=Spot(hand.place, len(hand.cards(game))) if hand else None,
            targets=hand.moves(game) if hand else {},
            hint=self.hint,
            found=finding.of_rank(self.rank_sought) if self.rank_sought else found,
            cursor=controls.cursor if controls.cursor_shown else None,
            dragged_to=controls.dragged_to,
            scroll=self._scrolled,
        )

    def _standing_note(self) -> Note:
        game, new = self.session.game, commands_for(self.session.game.rules)["new"].key
        ways_on = f"u undoes, z rewinds, y reviews, {new} deals."
        if prompt := self.controls.prompt():
            return Note(prompt)
        if not game.won and not game.legal_moves():
            return Note(f"{narration.NO_MOVES} {ways_on}", "warning", "review")
        if self.light == "unsolvable" and not game.history:
            return Note(f"These cards cannot be won. {new} deals others.", "refusal", "new")
        if self.light == "unsolvable":
            return Note(f"{narration.LOST}. {ways_on}", "refusal", "review")
        return Note("")

    def _settle_for_mouse(self) -> None:
        self.controls.cursor_shown = False
        self.settle()

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._frames:
            self.settle()
        hit = self.canvas.hit(event.x, event.y)
        if self.review:  # its cards cannot be moved, and its message leads back to them
            self._press = None
            if hit not in ("play_on", "scroll(5)", "scroll(-5)"):
                self.settle()
            if isinstance(hit, str):
                await self.app.run_action(hit)
        else:
            self._press = None if self._on_touch() else _Press(hit)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        press = self._press
        if not (press and isinstance(press.hit, Spot) and press.hit.depth):
            return
        # A hand that shakes during a click stays on its card, and that is no drag.
        if self.controls.dragged_to or self.canvas.hit(event.x, event.y) != press.hit:
            self._press = None
            self._settle_for_mouse()
            with self.refusals_shown():
                self.controls.drag(press.hit, event.offset)
                self._press = press

    async def on_mouse_up(self, event: events.MouseUp) -> None:
        press, self._press = self._press, None
        idle_clicks, self._idle_clicks = self._idle_clicks, 0
        if press is None:
            return
        hit, before = self.canvas.hit(event.x, event.y), self.session.game.position
        place = hit.place if isinstance(hit, Spot) else None
        self._settle_for_mouse()
        with self.refusals_shown():
            if self.controls.dragged_to:
                self.controls.drop(place)
            elif isinstance(press.hit, str):
                if hit == press.hit:
                    await self.app.run_action(press.hit)
            elif press.hit is None:
                self.controls.put_down()
            elif place != press.hit.place:  # a drag, on a terminal that reports no motion
                self.controls.drag(press.hit, event.offset)
                self.controls.drop(place)
            elif event.button == _RIGHT_BUTTON:
                self.controls.send(press.hit)
            else:
                self._idle_clicks = 1  # if it is refused, the next click picks up
                self.controls.tap(press.hit)
                self._idle_clicks = idle_clicks + 1 if self.session.game.position == before else 0

    def on_click(self, event: events.Click) -> None:
        hit = self.canvas.hit(event.x, event.y)
        if event.chain > 1 and self._idle_clicks > 1 and isinstance(hit, Spot):
            self._idle_clicks = 0
            with self.refusals_shown():
                self.controls.send(hit)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_columns(1)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_columns(-1)
