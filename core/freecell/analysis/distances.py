"""How many moves each position of a game is from a win, as far as the solver has found."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from freecell.engine.autoplay import Autoplay, auto_play
from freecell.engine.moves import Move, apply_unchecked, legal_moves
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver.lines import positions_along
from freecell.solver.outcome import Verdict
from freecell.solver.solving import Solver, SolveResult, Watch


@dataclass(frozen=True)
class PlayedGame:
    """The moves that a player made. `positions[n]` is the position once `n` of them are made."""

    rules: RuleTables
    positions: Sequence[Position]
    moves: Sequence[Move]
    #: The auto-play under which the solver is to count moves.
    autoplay: Autoplay
    #: False if the moves were made under another auto-play, so the solver cannot shorten them.
    replayable: bool = True


class Distances:
    """The shortest wins found from the positions of one game. Positions go by their number in it.

    Whatever is learnt of one position is passed on to the others. So a move never seems to bring
    the win more than one move nearer.
    """

    def __init__(self, game: PlayedGame, watch: Watch) -> None:
        self._game = game
        self.watch = watch
        self._solver = Solver(game.rules, game.autoplay, watch)
        self._layout_numbers: dict[Hashable, int] = {}
        #: The layout of each of the game's positions.
        self.layouts = [self._layout(position) for position in game.positions]
        #: By layout, for the game's positions and for all those along the wins found.
        self._shortest: dict[int, int] = {}
        self._lower_bounds: dict[int, int] = {}
        #: By a position's number, the shortest win that the solver gave for it.
        self._lines: dict[int, tuple[Move, ...]] = {}
        if game.positions[-1].won:
            self._lines[len(game.moves)] = ()
            self._shortest[self.layouts[-1]] = 0
            self._pass_on()

    def shortest(self, number: int) -> int | None:
        """The length of the shortest win found from a position; None if none was found."""
        return self._shortest.get(self.layouts[number])

    def lower_bound(self, number: int) -> int:
        """No win from that position has fewer moves."""
        bound = self._lower_bounds.get(self.layouts[number], 0)
        shortest = self.shortest(number)
        if shortest is not None and shortest < bound:
            return 0  # the player had a stronger auto-play than the one that the bound is for
        return bound

    def is_proved(self, number: int) -> bool:
        return self.shortest(number) == self.lower_bound(number)

    def solve(self, number: int, work: int) -> bool:
        """Search a position afresh, as `solve` does. False if a limit cut that short."""
        return self._learn(number, self._solver.solve(self._game.positions[number], work))

    def improve(self, number: int, work: int) -> bool:
        """Try to shorten the best win known from a position. False if a limit cut that short."""
        if self.is_proved(number):
            return True
        line = self._known_line(number)
        if line is None:
            return self.solve(number, work)
        return self._learn(number, self._solver.shorten(self._game.positions[number], line, work))

    def best_moves(self, number: int) -> list[Move]:
        """The legal moves in a position with which the shortest wins found begin."""
        rules, position = self._game.rules, self._game.positions[number]
        shortest = self.shortest(number) or 0
        best = []
        for move in legal_moves(rules, position):
            after, _ = auto_play(rules, apply_unchecked(rules, position, move), self._game.autoplay)
            rest = self._shortest.get(self._layout(after))
            if rest is not None and rest < shortest:
                best.append(move)
        return best

    def _layout(self, position: Position) -> int:
        """A number shared by positions that differ only in the order of columns or like cells."""
        cells: Counter[Hashable] = Counter()
        for cell, card in enumerate(position.cells):
            cells[self._game.rules.cell_takes(cell), card] += 1
        columns = Counter(position.columns)
        layout = frozenset(columns.items()), frozenset(cells.items()), position.foundations
        return self._layout_numbers.setdefault(layout, len(self._layout_numbers))

    def _known_line(self, number: int) -> tuple[Move, ...] | None:
        """The shortest win made of some of the player's moves and then a line of the solver's."""
        if not self._game.replayable:
            return self._lines.get(number)
        later = [start for start in self._lines if start >= number]
        if not later:
            return None
        start = min(later, key=lambda start: start + len(self._lines[start]))
        return (*self._game.moves[number:start], *self._lines[start])

    def _learn(self, number: int, result: SolveResult) -> bool:
        if result.verdict != Verdict.SOLVED:
            return False
        game, line = self._game, result.moves
        if number not in self._lines or len(line) < len(self._lines[number]):
            self._lines[number] = line
        self._note_win(self.layouts[number], len(line))
        self._note_lower_bound(self.layouts[number], result.lower_bound or 0)
        start, _ = auto_play(game.rules, game.positions[number], game.autoplay)
        for made, position in enumerate(positions_along(game.rules, start, line, game.autoplay)):
            self._note_win(self._layout(position), len(line) - made)
        self._pass_on()
        return result.cut_short_by is None

    def _pass_on(self) -> None:
        """Carry wins back along the player's moves, and lower bounds forward."""
        steps = range(len(self._game.moves))
        changed = True
        while changed:  # a layout that the game comes to twice can take a second round
            changed = False
            for number in reversed(steps):
                rest = self.shortest(number + 1)
                if rest is not None and self._note_win(self.layouts[number], rest + 1):
                    changed = True
        for number in steps:
            self._note_lower_bound(self.layouts[number + 1], self.lower_bound(number) - 1)

    def _note_win(self, layout: int, length: int) -> bool:
        """True if no win as short was known."""
        known = self._shortest.get(layout)
        if known is not None and known <= length:
            return False
        self._shortest[layout] = length
        return True

    def _note_lower_bound(self, layout: int, bound: int) -> None:
        self._lower_bounds[layout] = max(bound, self._lower_bounds.get(layout, 0))
