"""The cards that the player has picked up, and where they can go."""

from dataclasses import dataclass

from freecell import Card, Game, Move
from freecell.engine.cards import labels
from freecell.engine.moves import cards_at, run_at
from freecell.engine.position import (
    CELL_INDEX,
    CELL_NAMES,
    COLUMN_INDEX,
    COLUMN_NAMES,
    HOME,
    place_name,
)
from freecell.engine.referee import find_move
from freecell.english import listing


@dataclass(frozen=True)
class Hand:
    place: str
    #: How many cards the player chose; None is as much of the run as the destination takes.
    count: int | None = None
    #: False if more of the run may come along where the chosen cards do not fit.
    exact: bool = True

    def cards(self, game: Game) -> tuple[Card, ...]:
        run = run_at(game.rules, game.position, self.place)
        return run[-self.count :] if self.count else run

    def move_to(self, game: Game, target: str) -> Move:
        """Raises `IllegalMove` with the reason if the cards cannot go there."""
        count = self.count if self.exact else None
        return self.moves(game).get(target) or find_move(
            game.rules, game.position, self.place, target, count
        )

    def moves(self, game: Game) -> dict[str, Move]:
        """The legal moves by destination: of the cards chosen, or else of as many as can go."""
        legal = [move for move in game.legal_moves() if move.source == self.place]
        longest = {move.target: move for move in sorted(legal, key=lambda move: move.count)}
        chosen = {move.target: move for move in legal if move.count == self.count}
        return chosen if self.count and self.exact else longest | chosen

    def describe(self, game: Game) -> str:
        """Which of the cards can go where: "8♥ 7♠ can go to 3 or 4; 7♠ to cell a"."""
        moves, order = self.moves(game), (HOME, *places(game))
        run, parts = run_at(game.rules, game.position, self.place), list[str]()
        for count in sorted({move.count for move in moves.values()}, reverse=True):
            targets = [place for place in order if place in moves and moves[place].count == count]
            where = listing(targets) if targets[1:] else place_name(targets[0])
            cards = run[-count].label if parts else f"{labels(run[-count:])} can go"
            parts.append(f"{cards} to {where}")
        return f"{'; '.join(parts)}." if parts else f"{labels(self.cards(game))} can go nowhere."

    def best_move(self, game: Game) -> Move | None:
        """Home, else onto a card, else the least costly space: a cell before an empty column."""

        def cost(move: Move) -> tuple[int, int] | None:
            if move.target == HOME:
                return 0, 0
            if move.target in CELL_INDEX:
                return None if move.source in CELL_INDEX else (3, 0)
            if cards_at(game.position, move.target):
                return 1, -len(run_at(game.rules, game.position, move.target))
            whole = move.count == len(cards_at(game.position, move.source))
            if whole and move.source in COLUMN_INDEX:
                return None  # it would only change places with the gap
            return (2 if move.count > 1 else 4), 0

        useful = [move for move in self.moves(game).values() if cost(move)]
        return min(useful, key=lambda move: cost(move) or (), default=None)


def places(game: Game) -> tuple[str, ...]:
    """The columns and cells of a game."""
    return (*COLUMN_NAMES[: game.rules.columns], *CELL_NAMES[: game.rules.cells])
