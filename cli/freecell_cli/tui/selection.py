"""The cards that the player has picked up, and where they can go."""

from dataclasses import dataclass
from enum import IntEnum, auto

from freecell import HOME, Card, Game, Move, is_home
from freecell.wording import describe_place, labels, listing
from freecell_cli.playing.finding import columns_and_cells

#: More cells than this are marked on the table, but not listed.
_CELLS_LISTED = 4


class _Preference(IntEnum):
    """The kinds of move that `best_move` chooses from, the best first."""

    HOME = auto()
    ONTO_A_CARD = auto()
    RUN_TO_EMPTY_COLUMN = auto()
    TO_A_CELL = auto()
    CARD_TO_EMPTY_COLUMN = auto()


@dataclass(frozen=True)
class Selection:
    """Cards picked up from the end of a column, or from a cell."""

    place: str
    #: How many cards the player chose; None is as much of the run as the destination takes.
    count: int | None = None
    #: False if more of the run may come along where the chosen cards do not fit.
    exact: bool = True

    def cards(self, game: Game) -> tuple[Card, ...]:
        run = game.rules.run_at(game.position, self.place)
        return run[-self.count :] if self.count else run

    def must_choose_foundation(self, game: Game) -> bool:
        """Whether foundations that differ would each take the card."""
        return self.place in places_with_choice_of_foundation(game)

    def move_to(self, game: Game, target: str) -> Move | str:
        """The move to a place. Raises `IllegalMove` with the reason if there is none."""
        count = self.count if self.exact else None
        if target in game.position.cell_names and count in (None, 1):
            return f"{self.place}-{target}"  # in notation, a taken cell passes it to a free one
        if is_home(target) and not self.must_choose_foundation(game):
            target = HOME
        return self.moves(game).get(target) or game.find_move(self.place, target, count)

    def moves(self, game: Game) -> dict[str, Move]:
        """The legal moves by destination: of the cards chosen, or else of as many as can go.

        Where the choice matters, each foundation is a destination of its own.
        """
        legal = [move for move in game.legal_moves() if move.source == self.place]
        if self.must_choose_foundation(game):
            elsewhere = [move for move in legal if not is_home(move.target)]
            legal = self._moves_to_each_foundation(game) + elsewhere
        of_chosen_cards = {move.target: move for move in legal if move.count == self.count}
        if self.count and self.exact:
            return of_chosen_cards
        shortest_first = sorted(legal, key=lambda move: move.count)
        longest = {move.target: move for move in shortest_first}
        return longest | of_chosen_cards

    def foundations(self, game: Game) -> list[str]:
        """The names of the foundations that the card can go to."""
        return [place for place in self.moves(game) if is_home(place)]

    def describe(self, game: Game) -> str:
        """Which of the cards can go where: "8♥ 7♠ can go to 3 or 4; 7♠ to cell a"."""
        moves = self.moves(game)
        if not moves:
            return f"{labels(self.cards(game))} can go nowhere."
        run = game.rules.run_at(game.position, self.place)
        in_order = [*self.foundations(game), *columns_and_cells(game.position)]
        parts: list[str] = []
        for count in sorted({move.count for move in moves.values()}, reverse=True):
            targets = [each for each in in_order if each in moves and moves[each].count == count]
            cards = run[-count].label if parts else f"{labels(run[-count:])} can go"
            parts.append(f"{cards} to {_describe_targets(game, targets)}")
        return f"{'; '.join(parts)}."

    def best_move(self, game: Game) -> Move | None:
        """The most useful move, by `_Preference`; None if no move would gain anything."""
        useful = [move for move in self.moves(game).values() if not _gains_nothing(game, move)]
        return min(useful, key=lambda move: _rank_move(game, move), default=None)

    def _moves_to_each_foundation(self, game: Game) -> list[Move]:
        card = game.position.cards_at(self.place)[-1]
        takes = game.rules.foundation_takes(game.position)
        return [Move(card, 1, self.place, name) for name in takes if card in takes[name]]


def places_with_choice_of_foundation(game: Game) -> frozenset[str]:
    """The places whose card could go to foundations that differ."""
    # A legal move names its foundation only if an unlike one, further left, takes the card too.
    legal = game.legal_moves()
    return frozenset(move.source for move in legal if is_home(move.target) and move.target != HOME)


def _describe_targets(game: Game, targets: list[str]) -> str:
    if len(targets) == 1:
        return describe_place(targets[0])
    not_cells = [place for place in targets if place not in game.position.cell_names]
    if len(targets) - len(not_cells) > _CELLS_LISTED:
        return listing([*not_cells, "a cell"])
    return listing(targets)


def _gains_nothing(game: Game, move: Move) -> bool:
    """Whether a move is from cell to cell, or takes a whole column to an empty one."""
    position = game.position
    if move.source in position.cell_names:
        return move.target in position.cell_names
    to_empty_column = move.target in position.column_names and not position.cards_at(move.target)
    return to_empty_column and move.count == len(position.cards_at(move.source))


def _rank_move(game: Game, move: Move) -> tuple[_Preference, int]:
    """Lower is better. Of two cards to build on, the one that ends the longer run wins."""
    if is_home(move.target):
        return _Preference.HOME, 0
    if move.target in game.position.cell_names:
        return _Preference.TO_A_CELL, 0
    run = game.rules.run_at(game.position, move.target)
    if run:
        return _Preference.ONTO_A_CARD, -len(run)
    if move.count > 1:
        return _Preference.RUN_TO_EMPTY_COLUMN, 0
    return _Preference.CARD_TO_EMPTY_COLUMN, 0
