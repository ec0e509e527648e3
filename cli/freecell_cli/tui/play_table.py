"""The table on which the player moves cards."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from textual import events
from textual.message import Message

from freecell import Card, FreeCellError, Move, Position, Rank, Reason
from freecell_cli.playing import finding
from freecell_cli.playing.session import Session
from freecell_cli.tui.canvas import ClickTarget, Location
from freecell_cli.tui.look import Look, Mark
from freecell_cli.tui.move_input import MoveInput
from freecell_cli.tui.table_drawing import Highlights
from freecell_cli.tui.table_view import TableView

#: How long each position shows while auto-play's cards go home one by one.
_FRAME_SECONDS = 0.06
_RIGHT_BUTTON = 3


class _Press(NamedTuple):
    """A mouse button that is down, and what it went down on."""

    target: ClickTarget


class _Suggestion(NamedTuple):
    """A move that Enter makes. With an `aim`, only that is marked, and not the move."""

    move: Move
    aim: Reason | None


class PlayTable(TableView):
    """Shows the session's game, and makes the moves that the player types, clicks or drags."""

    class MouseUsed(Message):
        """The mouse has picked up, dropped or moved cards, or has tried to."""

        def __init__(self, refusal: FreeCellError | None) -> None:
            super().__init__()
            self.refusal = refusal

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look, session.game.rules, session.game.position)
        self._session = session
        self._input = MoveInput(session, self._play)
        #: The game, its history and its number of moves, when the table last caught up.
        self._game = session.game
        self._history = session.game.history
        self._move_count = len(session.game.moves)

        self._suggestion: _Suggestion | None = None
        self._rank_sought: Rank | None = None
        #: Positions still to show before the game's own, while auto-play's cards go home.
        self._frames: list[Position] = []
        self._press: _Press | None = None
        #: How many clicks in a row have only picked up or let go; two make a double click.
        self._clicks_without_move = 0

    def on_mount(self) -> None:
        self._frame_timer = self.set_interval(_FRAME_SECONDS, self._next_frame, pause=True)

    def catch_up(self) -> None:
        """Show the session as it is now."""
        game = self._session.game
        if game is not self._game:
            self._rank_sought = None
        if game is not self._game or game.history != self._history:
            self.put_down()
            self.clear_passing_marks()
            self._animate_auto_play()
            self._game = game
            self._history = game.history
            self._move_count = len(game.moves)
        self.look = replace(self.look, four_color=self._session.four_color)
        position = self._frames[0] if self._frames else game.position
        self.show(game.rules, position, self._highlights_for(position))

    def prompt(self) -> str:
        """What the player can do with the cards that they hold; empty if they hold none."""
        return self._input.prompt()

    def put_down(self) -> None:
        self._input.put_down()

    def suggest(self, move: Move, aim: Reason | None = None) -> None:
        """Mark a move, or only its `aim`, until the next key or click. Enter makes the move."""
        self._suggestion = _Suggestion(move, aim)

    def mark_rank(self, rank: Rank) -> None:
        """Mark the cards of a rank, until Esc or another game."""
        self._rank_sought = rank

    def clear_passing_marks(self) -> None:
        """End what shows only until the player's next step: a hint, and cards going home."""
        self._suggestion = None
        self._frames = []

    # Keys

    def take_key(self, key: str) -> bool:
        """Act on a key, if it is the table's. Raises `FreeCellError` for a refused move."""
        if super().take_key(key):
            return True
        suggestion = self._suggestion
        self.clear_passing_marks()
        if key in ("left", "right", "up", "down"):
            self._input.arrow(key, self.table_layout.columns_across)
        elif key == "enter" and suggestion and not self._input.held:
            self._play(suggestion.move)
        elif key == "enter":
            self._input.enter()
        elif key == " ":
            self._input.send()
        elif key in ("escape", "backspace"):
            if not self._input.held:
                self._rank_sought = None
            self.put_down()
        else:
            return len(key) == 1 and self._input.type(key)
        return True

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._frames:
            self.clear_passing_marks()
            self.catch_up()
        self._press = _Press(self.canvas.target_at(event.x, event.y))
        self.capture_mouse()  # a drag may end outside the table

    def on_mouse_move(self, event: events.MouseMove) -> None:
        start = self._press.target if self._press else None
        if not (isinstance(start, Location) and start.depth):
            return
        # A hand that shakes during a click stays on its card, and that is no drag.
        if not self._input.dragged_to and self.canvas.target_at(event.x, event.y) == start:
            return
        if not self._use_mouse(lambda: self._input.drag(start, event.offset)):
            self._press = None

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        press = self._press
        self._press = None
        earlier_clicks = self._clicks_without_move
        self._clicks_without_move = 0
        if press:
            self._use_mouse(lambda: self._release(press.target, event, earlier_clicks))

    def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if event.chain > 1 and self._clicks_without_move > 1 and isinstance(target, Location):
            self._clicks_without_move = 0
            self._use_mouse(lambda: self._input.send(target))

    def _release(self, start: ClickTarget, event: events.MouseUp, earlier_clicks: int) -> None:
        """Finish a click or a drag that began on `start`."""
        end = self.canvas.target_at(event.x, event.y)
        place = end.place if isinstance(end, Location) else None
        if self._input.dragged_to:
            self._input.drop(place)
        elif start is None:
            self.put_down()
        elif not isinstance(start, Location):
            return
        elif place != start.place:  # a drag, on a terminal that reports no motion
            self._input.drag(start, event.offset)
            self._input.drop(place)
        elif event.button == _RIGHT_BUTTON:
            self._input.send(start)
        else:
            before = self._session.game.position
            self._clicks_without_move = 1  # if the tap is refused, the next click picks up
            self._input.tap(start)
            moved = self._session.game.position != before
            self._clicks_without_move = 0 if moved else earlier_clicks + 1

    def _use_mouse(self, action: Callable[[], None]) -> bool:
        """Carry out a mouse action and post `MouseUsed`. False if it is refused."""
        self._input.cursor_shown = False
        self.clear_passing_marks()
        refusal = None
        try:
            action()
        except FreeCellError as error:
            refusal = error
        self.catch_up()
        self.post_message(self.MouseUsed(refusal))
        return refusal is None

    # What shows

    def _play(self, move: Move | str) -> None:
        self._session.play(move)
        self.catch_up()

    def _animate_auto_play(self) -> None:
        """If one move has been made, show each card that it sent home in turn."""
        game = self._session.game
        one_move_later = game is self._game and game.history[:-1] == self._history
        cards_went_home = len(game.moves) > self._move_count + 1
        if one_move_later and cards_went_home and self.app.animation_level != "none":
            self._frames = list(game.positions[self._move_count + 1 : -1])
            self._frame_timer.resume()

    def _next_frame(self) -> None:
        del self._frames[:1]
        self.catch_up()
        if not self._frames:
            self._frame_timer.pause()
            self.post_message(self.Changed())

    def _highlights_for(self, position: Position) -> Highlights:
        game = self._session.game
        held = self._input.held
        suggestion = self._suggestion
        moves = []
        if held:
            moves += [(Mark.TARGET, move) for move in held.moves(game).values()]
        if suggestion and not suggestion.aim:
            moves.append((Mark.HINTED, suggestion.move))
        aim = suggestion.aim if suggestion else None
        return Highlights(
            held=Location(held.place, len(held.cards(game))) if held else None,
            dragged_to=self._input.dragged_to,
            moves=moves,
            found=self._found(position, aim),
            found_place=aim.place if aim else None,
            cursor=self._input.cursor if self._input.cursor_shown else None,
        )

    def _found(self, position: Position, aim: Reason | None) -> frozenset[Location]:
        """Where the cards lie that a hint aims at, or else that the player is looking for."""
        places = finding.columns_and_cells(position)
        wanted: frozenset[Card] = frozenset()
        if aim and aim.card:
            wanted = frozenset([aim.card])
            if aim.place and aim.card in position.cards_at(aim.place):
                places = (aim.place,)  # and not its twins in other columns
        elif self._rank_sought:
            wanted = finding.of_rank(self._rank_sought)
        elif self._session.marks_next_home:
            wanted = finding.next_home(self._session.game)
        found = set()
        for place in places:
            for depth, card in enumerate(reversed(position.cards_at(place)), 1):
                if card in wanted:
                    found.add(Location(place, depth))
        return frozenset(found)
