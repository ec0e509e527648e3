"""Finding cards: those of one rank, or those that the foundations take next."""

from freecell import Card, Game, NotationError, Position, Rank, Suit
from freecell.wording import clip, describe_place


def parse_rank(text: str) -> Rank:
    """A rank as people name it: `7`, `q`, `10`, `king` or `aces`. Raises `NotationError`."""
    for spelling in (text, text.removesuffix("s"), text.removesuffix("es")):
        try:
            return Rank(spelling)  # type: ignore[arg-type]
        except ValueError:
            continue
    raise NotationError(f"'{clip(text)}' is not a rank; give A, 2 to 10, J, Q or K")


def of_rank(rank: Rank) -> frozenset[Card]:
    """The four cards of a rank."""
    return frozenset(Card(rank, suit) for suit in Suit)


def next_home(game: Game) -> frozenset[Card]:
    """The cards that some foundation takes now, buried or not."""
    return frozenset().union(*game.rules.foundation_takes(game.position).values())


def columns_and_cells(position: Position) -> tuple[str, ...]:
    """The names of the places that a card can be moved from."""
    return (*position.column_names, *position.cell_names)


def whereabouts(position: Position, wanted: frozenset[Card]) -> list[str]:
    """Where each of the cards lies, the least buried first: "7♠: column 3, under 2"."""
    found = []
    for place in columns_and_cells(position):
        for cards_above, card in enumerate(reversed(position.cards_at(place))):
            if card in wanted:
                found.append((cards_above, card, place))
    lines = []
    for cards_above, card, place in sorted(found):
        depth = f"under {cards_above}" if cards_above else "free"
        lines.append(f"{card.label}: {describe_place(place)}, {depth}")
    return lines
