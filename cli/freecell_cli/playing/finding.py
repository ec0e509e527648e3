"""Finding cards: those of one rank, or those that the foundations take next."""

from freecell import Card, Game, NotationError, Rank, Suit
from freecell.engine.moves import cards_at
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, place_name
from freecell.english import clip


def parse_rank(text: str) -> Rank:
    """A rank as people name it: `7`, `q`, `10`, `king` or `aces`."""
    for spelling in (text, text.removesuffix("s"), text.removesuffix("es")):
        try:
            return Rank(spelling)  # type: ignore[arg-type]
        except ValueError:
            continue
    raise NotationError(f"'{clip(text)}' is not a rank; give A, 2 to 10, J, Q or K")


def of_rank(rank: Rank) -> frozenset[Card]:
    return frozenset(Card(rank, suit) for suit in Suit)


def next_home(game: Game) -> frozenset[Card]:
    takes = game.rules.at(game.position).homes.takes
    return frozenset().union(*(takes(*pile) for pile in enumerate(game.position.foundations)))


def places(game: Game) -> tuple[str, ...]:
    """The columns and cells of a game."""
    return (*COLUMN_NAMES[: game.rules.columns], *CELL_NAMES[: game.rules.cells])


def whereabouts(game: Game, wanted: frozenset[Card]) -> list[str]:
    """Where each of the cards lies, the least buried first: "7♠: column 3, under 2 cards"."""
    found = [
        (depth, card, place)
        for place in places(game)
        for depth, card in enumerate(reversed(cards_at(game.position, place)))
        if card in wanted
    ]
    return [
        f"{card.label}: {place_name(place)}{f', under {depth}' if depth else ', free'}"
        for depth, card, place in sorted(found, key=lambda each: each[:2])
    ]
