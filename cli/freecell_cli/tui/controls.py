"""Picking cards up and putting them down, by keys and by mouse. Nothing here draws."""

from collections.abc import Callable
from functools import lru_cache

from textual.geometry import Offset

from freecell import FreeCellError, Game, IllegalMove, Move
from freecell.engine.cards import labels
from freecell.engine.moves import cards_at, run_at
from freecell.engine.position import (
    CELL_NAMES,
    COLUMN_INDEX,
    COLUMN_NAMES,
    HOME,
    is_home,
    place_name,
)
from freecell.english import listing
from freecell_cli.playing.finding import places
from freecell_cli.playing.session import Session
from freecell_cli.tui.canvas import Spot
from freecell_cli.tui.hand import Hand
from freecell_cli.tui.typed import MOVE_KEYS, Spellings

_spellings = lru_cache(4)(Spellings)


class Controls:
    """Calls `play` with each move that the player makes. Refusals are raised as `FreeCellError`."""

    def __init__(self, session: Session, play: Callable[[Move | str], None]) -> None:
        self._session = session
        self._play = play
        self.hand: Hand | None = None
        #: The place that the arrow keys have reached. It shows once they are used.
        self.cursor = "1"
        self.cursor_shown = False
        #: Where the pointer is while it drags the hand.
        self.dragged_to: Offset | None = None
        self._typed = ""
        #: The column-to-column move just typed, and whether it was made: a `v` can still amend it.
        self._amendable: tuple[str, bool] | None = None
        self._counting = False

    @property
    def game(self) -> Game:
        return self._session.game

    def put_down(self) -> None:
        self.hand, self.dragged_to, self._typed = None, None, ""
        self._amendable, self._counting = None, False
        if self.cursor not in (HOME, *places(self.game)):
            self.cursor = HOME if is_home(self.cursor) else "1"

    def prompt(self) -> str:
        """What the player can do next with what is in hand; empty if nothing is."""
        if self._counting and self._amendable:
            return f"{self._amendable[0]}v: how many cards? (v again opens the variants)"
        if move := self._spellings().move(self._typed):
            if move[1] == HOME:
                piles = [name[1:] for name in filter(is_home, Hand(move[0]).moves(self.game))]
                return f"{self._typed}: which foundation, {listing(piles)}? Enter takes the first."
            return f"{self._typed}: Enter moves from {move[0]} to {move[1]}, or type on."
        if self.hand is None:
            return f"{self._typed}: {place_name(self._typed[0])} is empty." if self._typed else ""
        text = self.hand.describe(self.game)
        if "10" in self.hand.moves(self.game):
            text += " Key 0 is column 10."
        if len(run_at(self.game.rules, self.game.position, self.hand.place)) > 1:
            text += " Down takes fewer cards, Up more."
        return text

    def type(self, key: str) -> bool:
        """Take a key as part of a move in notation. False if it is not one."""
        if self._type_count(key):
            return True
        spellings = self._spellings()
        keys = self._typed + key
        if spellings.move(self._typed) and not (spellings.move(keys) or spellings.continues(keys)):
            self._finish_typed()  # it was waiting only to see what came next
            return self.type(key)
        if key not in (*MOVE_KEYS, *places(self.game)) or (key in (HOME, "-") and not self._typed):
            return False
        if not (spellings.move(keys) or spellings.continues(keys) or keys[1:]):
            self._play(f"{key}h")  # no such place: the referee says which there are
        self._typed = keys
        if not spellings.continues(keys):
            self._finish_typed()
        elif (source := spellings.source(keys)) and not (self.hand and self.hand.place == source):
            self.hand = Hand(source) if cards_at(self.game.position, source) else None
            self.cursor = source
        return True

    def _type_count(self, key: str) -> bool:
        """`26` has moved the longest run by the time `v3` arrives, so that move is made again."""
        amendable, counting = self._amendable, self._counting
        self._amendable, self._counting = None, False
        if amendable and not counting and key == "v":
            self._amendable, self._counting = amendable, True
            return True
        if amendable and counting and key in tuple("0123456789abcdef"):
            move, made = amendable
            if made:
                self._session.undo()
            self._play(f"{move}v{key}")
            return True
        return False

    def _finish_typed(self) -> None:
        keys, hand = self._typed, self.hand
        move = self._spellings().move(keys)
        self.put_down()
        if move is None:
            self._play(keys)  # refused, with the reason
        elif move[0] != move[1]:
            source, target = move
            made = False
            try:
                held = hand if hand and hand.place == source else Hand(source)
                self._play(held.move_to(self.game, target))
                made = True
            finally:
                if source in COLUMN_INDEX and target in COLUMN_INDEX:
                    self._amendable = f"{source}{'-' * (len(source + target) > 2)}{target}", made

    def _spellings(self) -> Spellings:
        names = places(self.game)
        choosers = tuple(name for name in names if Hand(name).chooses_pile(self.game))
        return _spellings(names, choosers, self.game.rules.foundations)

    def arrow(self, direction: str) -> None:
        self.cursor_shown = True
        columns = COLUMN_NAMES[: self.game.rules.columns]
        homes = [*filter(is_home, self.hand.moves(self.game) if self.hand else ())] or [HOME]
        top = (*CELL_NAMES[: self.game.rules.cells], *homes)
        row, other = (columns, top) if self.cursor in columns else (top, columns)
        index = row.index(self.cursor) if self.cursor in row else len(row) - 1
        if direction in ("left", "right"):
            self.cursor = row[(index + (1 if direction == "right" else -1)) % len(row)]
        elif not self._resize_hand(1 if direction == "up" else -1):
            self.cursor = other[-1 if is_home(self.cursor) else min(index, len(other) - 1)]

    def _resize_hand(self, change: int) -> bool:
        if not (self.hand and self.hand.place == self.cursor and self.cursor in COLUMN_INDEX):
            return False
        count = max(1, len(self.hand.cards(self.game)) + change)
        if count > len(run_at(self.game.rules, self.game.position, self.cursor)):
            self.hand = Hand(self.cursor)
            return False
        self.hand = Hand(self.cursor, count)
        return True

    def enter(self) -> None:
        if self._spellings().move(self._typed):
            self._finish_typed()
        else:
            self.cursor_shown = True
            self.tap(Spot(self.cursor))

    def tap(self, spot: Spot) -> None:
        """Pick up from a spot, or put the hand down there."""
        self.cursor = spot.place
        if self.hand is None:
            self._pick_up(self._hand_at(spot))
        elif self.hand.place != spot.place:
            self.drop(spot.place)
        elif spot.depth and (other := self._hand_at(spot)) != self.hand:
            self._pick_up(other)
        else:
            self.put_down()

    def drag(self, spot: Spot, pointer: Offset) -> None:
        if self.dragged_to is None:
            self.put_down()
            hand = self._hand_at(spot)
            if spot.depth > len(hand.cards(self.game)):
                card = cards_at(self.game.position, spot.place)[-spot.depth]
                raise IllegalMove(f"{card.label} is covered by cards that are not its run")
            self._pick_up(Hand(spot.place, spot.depth or None))
        self.dragged_to = pointer

    def drop(self, place: str | None) -> None:
        hand = self.hand
        self.put_down()
        if hand and place and place != hand.place:
            self._play(hand.move_to(self.game, place))

    def send(self, spot: Spot | None = None) -> None:
        """Move a spot's cards, or else the hand or the cursor's, to the best place for them."""
        hand = self._hand_at(spot) if spot else self.hand or self._hand_at(Spot(self.cursor))
        self.put_down()
        move = hand.best_move(self.game)
        if move is None:
            raise FreeCellError(f"there is no better place for {labels(hand.cards(self.game))}")
        if is_home(move.target) and hand.chooses_pile(self.game):  # only the player can say which
            self._pick_up(hand)
            self._typed += HOME
        else:
            self._play(move)

    def _pick_up(self, hand: Hand) -> None:
        self.put_down()
        self.hand = hand
        self._typed = hand.place + "-" * (len(hand.place) > 1)  # so a key can name the destination

    def _hand_at(self, spot: Spot) -> Hand:
        if is_home(spot.place):
            raise IllegalMove("a card never comes back from a foundation")
        run = run_at(self.game.rules, self.game.position, spot.place)
        if not run:
            raise IllegalMove(f"{place_name(spot.place)} is empty")
        if not 0 < spot.depth < len(run):
            return Hand(spot.place)
        # A click on the last card often means the column, so it may bring its run along.
        return Hand(spot.place, spot.depth, exact=spot.depth > 1)
