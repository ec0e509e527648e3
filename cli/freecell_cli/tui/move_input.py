"""Picking cards up and putting them down, by keys and by mouse. Nothing here draws."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.geometry import Offset

from freecell import HOME, FreeCellError, Game, IllegalMove, Move, is_home
from freecell.wording import describe_place, labels, listing
from freecell_cli.playing.finding import columns_and_cells
from freecell_cli.playing.game_commands.declaration import MOVE_KEYS
from freecell_cli.playing.messages import run_limit
from freecell_cli.playing.session import Session
from freecell_cli.tui.canvas import Location
from freecell_cli.tui.move_keys import move_keys_of
from freecell_cli.tui.selection import Selection

_HEX_DIGITS = frozenset("0123456789abcdef")


@dataclass
class _ColumnMove:
    """The move between columns that was just typed. A `v` and a count can still change it."""

    notation: str
    was_made: bool
    awaits_count: bool = False


class MoveInput:
    """Turns keys and clicks into calls of `play`. Raises `FreeCellError` for what is refused."""

    def __init__(self, session: Session, play: Callable[[Move | str], None]) -> None:
        self._session = session
        self._play = play
        #: The cards that are picked up.
        self.held: Selection | None = None
        #: The place that the arrow keys have reached. It shows once they are used.
        self.cursor = "1"
        self.cursor_shown = False
        #: Where the pointer is while it drags the held cards.
        self.dragged_to: Offset | None = None
        #: The keys so far of a move in notation.
        self._typed = ""
        self._column_move: _ColumnMove | None = None

    @property
    def _game(self) -> Game:
        return self._session.game

    def put_down(self) -> None:
        """Let go of the held cards, and forget a move that is half typed."""
        self.held = None
        self.dragged_to = None
        self._typed = ""
        self._column_move = None
        if is_home(self.cursor):
            self.cursor = HOME
        elif self.cursor not in columns_and_cells(self._game.position):
            self.cursor = "1"

    def prompt(self) -> str:
        """What the player can do next with the held cards or the keys typed; else empty."""
        game = self._game
        if self._column_move and self._column_move.awaits_count:
            return f"{self._column_move.notation}v: how many cards? (v again opens the variants)"
        if whole_move := self._typed_move():
            source, target = whole_move
            if target != HOME:
                is_column = self._typed in game.position.column_names
                other = f"- picks up column {self._typed}" if is_column else "type on"
                return f"{self._typed}: Enter moves from {source} to {target}, or {other}."
            piles = [name.removeprefix(HOME) for name in Selection(source).foundations(game)]
            return f"{self._typed}: which foundation, {listing(piles)}? Enter takes the first."
        if self.held is None and self._typed:
            return f"{self._typed}: {describe_place(self._typed[0])} is empty."
        if self.held is None:
            return ""
        text = self.held.describe(game)
        if "10" in self.held.moves(game):
            text += " Key 0 is column 10."
        runs_can_move = run_limit(game.rules, game.position) not in (0, 1)
        if runs_can_move and len(game.rules.run_at(game.position, self.held.place)) > 1:
            text += " Down takes fewer cards, Up more."
        return text

    # Typing a move

    def type(self, key: str) -> bool:
        """Take a key as part of a move in notation. False if it is not one."""
        if self._type_count(key):
            return True
        if key == "-" and self._typed.endswith("-"):  # `_pick_up` has put the hyphen in already
            return True
        move_keys = move_keys_of(self._game)
        keys = self._typed + key
        if self._can_only_name_a_column(keys):
            self.cursor = keys
            self.put_down()
            self._pick_up(self._selection_at(Location(keys)))
            return True
        if move_keys.move(self._typed) and not move_keys.fits(keys):
            self._finish_typed()  # it was waiting only to see what came next
            return self.type(key)
        if not self._is_move_key(key):
            return False
        if not self._typed and not move_keys.fits(key):
            self._play(key + HOME)  # there is no such place, and the refusal says which there are
        self._typed = keys
        if not move_keys.can_continue(keys):
            self._finish_typed()
            return True
        source = move_keys.source(keys)
        if source and not self._holds(source):
            self.held = Selection(source) if self._game.position.cards_at(source) else None
            self.cursor = source
        return True

    def _can_only_name_a_column(self, keys: str) -> bool:
        """Whether two keys such as `12` are a column, and no card can go from 1 to 2."""
        if len(keys) != 2 or keys not in self._game.position.column_names:
            return False
        as_a_move = move_keys_of(self._game).move(keys)
        return all((move.source, move.target) != as_a_move for move in self._game.legal_moves())

    def _is_move_key(self, key: str) -> bool:
        if key in (HOME, "-"):
            return bool(self._typed)
        return key in MOVE_KEYS or key in self._game.position.cell_names

    def _type_count(self, key: str) -> bool:
        """Take the `v` or the `3` of `26v3`. By then `26` has been made, so it is made again."""
        move = self._column_move
        self._column_move = None
        if move is None:
            return False
        if key == "v" and not move.awaits_count:
            self._column_move = _ColumnMove(move.notation, move.was_made, awaits_count=True)
            return True
        if key in _HEX_DIGITS and move.awaits_count:
            if move.was_made:
                self._session.undo()
            self._play(f"{move.notation}v{key}")
            return True
        return False

    def _typed_move(self) -> tuple[str, str] | None:
        return move_keys_of(self._game).move(self._typed) if self._typed else None

    def _finish_typed(self) -> None:
        keys = self._typed
        move = self._typed_move()
        held = self.held
        self.put_down()
        if move is None:
            self._play(keys)  # refused, with the reason
            return
        source, target = move
        if source == target:
            return
        if held is None or held.place != source:
            held = Selection(source)
        was_made = False
        try:
            self._play(held.move_to(self._game, target))
            was_made = True
        finally:  # a count may also mend a move that was refused
            if source.isdigit() and target.isdigit():
                hyphen = "-" if len(source + target) > 2 else ""
                self._column_move = _ColumnMove(source + hyphen + target, was_made)

    # Arrows and Enter

    def arrow(self, direction: str, columns_across: int) -> None:
        """Move the cursor. On the held cards, Up and Down take more or fewer of their run.

        `columns_across` is how many columns lie side by side; any others are in a row below.
        """
        self.cursor_shown = True
        if direction in ("up", "down") and self._resize_selection(1 if direction == "up" else -1):
            return
        columns = list(self._game.position.column_names)
        foundations = self.held.foundations(self._game) if self.held else []
        top_row = [*self._cells_on_show(), *(foundations or [HOME])]
        if direction in ("left", "right"):
            places = columns if self.cursor in columns else top_row
            index = places.index(self.cursor) if self.cursor in places else len(places) - 1
            index += 1 if direction == "right" else -1
            self.cursor = places[index % len(places)]
        else:
            rows = [top_row, columns[:columns_across], columns[columns_across:]]
            self._change_row([row for row in rows if row], 1 if direction == "down" else -1)

    def _change_row(self, rows: list[list[str]], step: int) -> None:
        """Put the cursor in the next row up or down, round the ends, at about the same place."""
        number = next((number for number, row in enumerate(rows) if self.cursor in row), 0)
        new_row = rows[(number + step) % len(rows)]
        if is_home(self.cursor) or self.cursor not in rows[number]:
            self.cursor = new_row[-1]
        else:
            self.cursor = new_row[min(rows[number].index(self.cursor), len(new_row) - 1)]

    def enter(self) -> None:
        """Make the move that is typed, or else pick up or put down at the cursor."""
        if self._typed_move():
            self._finish_typed()
        else:
            self.cursor_shown = True
            self.tap(Location(self.cursor))

    def _cells_on_show(self) -> list[str]:
        """The cells, less those of a reserve that have given up their card."""
        position = self._game.position
        reserve = self._game.rules.at(position).reserve_cells
        return [
            name
            for cell, name in enumerate(position.cell_names)
            if position.cells[cell] or cell not in reserve
        ]

    def _resize_selection(self, change: int) -> bool:
        """Hold more or fewer cards. False if the cursor is not on them, or the run has no more."""
        game = self._game
        if not (self.held and self._holds(self.cursor) and self.cursor.isdigit()):
            return False
        count = max(1, len(self.held.cards(game)) + change)
        if count > len(game.rules.run_at(game.position, self.cursor)):
            self.held = Selection(self.cursor)
            return False
        self.held = Selection(self.cursor, count)
        return True

    # The mouse

    def tap(self, location: Location) -> None:
        """Pick up from a location, or put the held cards down there."""
        self.cursor = location.place
        if self.held is None:
            self._pick_up(self._selection_at(location))
        elif self.held.place != location.place:
            self.drop(location.place)
        elif location.depth and self._selection_at(location) != self.held:
            self._pick_up(self._selection_at(location))
        else:
            self.put_down()

    def drag(self, location: Location, pointer: Offset) -> None:
        """Carry the cards from a location onwards to where the pointer is."""
        if self.dragged_to is None:
            self.put_down()
            movable = self._selection_at(location).cards(self._game)
            if location.depth > len(movable):
                card = self._game.position.cards_at(location.place)[-location.depth]
                raise IllegalMove(f"{card.label} is covered by cards that are not its run")
            self._pick_up(Selection(location.place, location.depth or None))
        self.dragged_to = pointer

    def drop(self, place: str | None) -> None:
        """Move the held cards to a place. With None, or their own place, they go back."""
        held = self.held
        self.put_down()
        if held and place and place != held.place:
            self._play(held.move_to(self._game, place))

    def send(self, location: Location | None = None) -> None:
        """Move a location's cards, or else the held ones or the cursor's, to their best place."""
        if location:
            cards = self._selection_at(location)
        else:
            cards = self.held or self._selection_at(Location(self.cursor))
        self.put_down()
        move = cards.best_move(self._game)
        if move is None:
            raise FreeCellError(f"there is no better place for {labels(cards.cards(self._game))}")
        if is_home(move.target) and cards.must_choose_foundation(self._game):
            self._pick_up(cards)
            self._typed += HOME  # so that the prompt asks which
        else:
            self._play(move)

    def _holds(self, place: str) -> bool:
        return self.held is not None and self.held.place == place

    def _pick_up(self, cards: Selection) -> None:
        self.put_down()
        self.held = cards
        # As if the source had been typed, so that a key can name the destination.
        self._typed = cards.place if len(cards.place) == 1 else f"{cards.place}-"

    def _selection_at(self, location: Location) -> Selection:
        if is_home(location.place):
            raise IllegalMove("a card never comes back from a foundation")
        run = self._game.rules.run_at(self._game.position, location.place)
        if not run:
            raise IllegalMove(f"{describe_place(location.place)} is empty")
        if not 0 < location.depth < len(run):
            return Selection(location.place)
        # A click on the last card often means the column, so it may bring its run along.
        return Selection(location.place, location.depth, exact=location.depth > 1)
