"""The cards that the player has picked up, and where they can go."""

from dataclasses import dataclass

from freecell import Card, Game, Move
from freecell.engine.cards import labels
from freecell.engine.moves import cards_at, moves_home, piles_taking, run_at
from freecell.engine.position import CELL_INDEX, COLUMN_INDEX, HOME, is_home, place_name
from freecell.engine.referee import find_move
from freecell.english import listing
from freecell_cli.playing.finding import places

#: More cells than this are marked on the table, but not listed.
_CELLS_LISTED = 4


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

    def chooses_pile(self, game: Game) -> bool:
        """Whether foundations that differ would each take the card."""
        cards = cards_at(game.position, self.place)
        return bool(cards) and len(moves_home(game.rules, game.position, self.place)) > 1

    def move_to(self, game: Game, target: str) -> Move | str:
        """Raises `IllegalMove` with the reason if the cards cannot go there."""
        count = self.count if self.exact else None
        if target in CELL_INDEX and count in (None, 1):
            return f"{self.place}-{target}"  # as text, it can go on to a free cell
        if is_home(target) and target != HOME and not self.chooses_pile(game):
            target = HOME
        return self.moves(game).get(target) or find_move(
            game.rules, game.position, self.place, target, count
        )

    def moves(self, game: Game) -> dict[str, Move]:
        """The legal moves by destination: of the cards chosen, or else of as many as can go.

        Where the pile matters, each foundation is a destination of its own.
        """
        legal = [move for move in game.legal_moves() if move.source == self.place]
        if self.chooses_pile(game):
            card = cards_at(game.position, self.place)[-1]
            piles = piles_taking(game.rules, game.position, card)
            homes = [Move(card, 1, self.place, f"{HOME}{pile + 1}") for pile in piles]
            legal = homes + [move for move in legal if not is_home(move.target)]
        longest = {move.target: move for move in sorted(legal, key=lambda move: move.count)}
        chosen = {move.target: move for move in legal if move.count == self.count}
        return chosen if self.count and self.exact else longest | chosen

    def describe(self, game: Game) -> str:
        """Which of the cards can go where: "8♥ 7♠ can go to 3 or 4; 7♠ to cell a"."""
        moves = self.moves(game)
        order = (*filter(is_home, moves), *places(game))
        run, parts = run_at(game.rules, game.position, self.place), list[str]()
        for count in sorted({move.count for move in moves.values()}, reverse=True):
            targets = [place for place in order if place in moves and moves[place].count == count]
            where = listing(targets) if targets[1:] else place_name(targets[0])
            if len(cells := [each for each in targets if each in CELL_INDEX]) > _CELLS_LISTED:
                where = listing([*targets[: -len(cells)], "a cell"])
            cards = run[-count].label if parts else f"{labels(run[-count:])} can go"
            parts.append(f"{cards} to {where}")
        return f"{'; '.join(parts)}." if parts else f"{labels(self.cards(game))} can go nowhere."

    def best_move(self, game: Game) -> Move | None:
        """Home, else onto a card, else the least costly space: a cell before an empty column."""

        def cost(move: Move) -> tuple[int, int] | None:
            if is_home(move.target):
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
