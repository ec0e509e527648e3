"""What both ways of playing say about a game."""

from collections.abc import Iterable

from freecell import Card, Game, Hint, Position, Rules, Suit, describe_rules
from freecell.engine.cards import DECK
from freecell.engine.moves import describe_move, limit_in
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES
from freecell.engine.rule_text import describe_cards
from freecell.english import listing, plural
from freecell.saves.settings import setting_words
from freecell_cli.playing.scoreboard import best_time, clock
from freecell_cli.playing.session import Session

NO_MOVES = "No moves left."
#: Seconds that the solver may spend on a hint.
HINT_SECONDS = 10.0


def sentence(text: str) -> str:
    """A message as a sentence. One that opens with a path or a quotation keeps its case."""
    word = text.partition(" ")[0]
    start = text[:1].upper() if word.isalpha() else text[:1]
    return start + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def movable(game: Game) -> str:
    """How many cards can move now: "5 cards" or "any run"."""
    limit = limit_in(game.rules, game.position)
    return "any run" if limit >= len(DECK) else plural(limit, "card")


def empty_column_takes(rules: Rules) -> str:
    return describe_cards(filter(rules.can_fill_empty_column, DECK))


def rules_in_words(rules: Rules) -> list[str]:
    """The rules in force, a paragraph each."""
    return [
        "Build each foundation up by suit, from ace to king. A cell holds one card.",
        *(rule["text"] for rule in describe_rules(rules)["rules"].values()),
        f"Settings: {', '.join(setting_words(rules.settings))}",
    ]


def win_line(session: Session) -> str:
    helped = ", with help" if session.saved.helped else ""
    moves = plural(len(session.game.history), "move")
    return f"You won in {moves} and {clock(session.seconds)}{helped}!"


def record_line(session: Session) -> str:
    record = session.record
    if record is None:
        return ""
    return (
        f"Won {record.won} of {record.played}; streak {record.streak}; "
        f"best time {best_time(record, ' (with help)')}."
    )


def hint_line(game: Game, hint: Hint) -> str:
    if hint.move is not None:
        return f"Hint: {hint.move} ({describe_move(game.position, hint.move)})."
    if hint.verdict == "solved":
        return "The game is already won."
    if hint.verdict == "undecided":
        return "I don't know: the solver ran out of time before it found a win or ruled one out."
    lost = "This can no longer be won"
    if hint.lost_from_start:
        return f"{lost}: it was lost from the start."
    if hint.last_winnable is None:
        return f"{lost}, and the solver found no earlier position that could."
    back = plural(len(game.history) - hint.last_winnable, "move")
    if not hint.last_winnable:
        return f"{lost}. It could at the start, {back} back."
    last = game.history[hint.last_winnable - 1]
    return f"{lost}. It could after move {hint.last_winnable} ({last}), {back} back."


def card_name(card: Card) -> str:
    return f"{card.rank.name} of {card.suit.name}".lower()


def spoken(text: str) -> str:
    """Text with each card spelt out, since screen readers skip or mangle suit symbols."""
    for card in DECK:
        text = text.replace(card.label, card_name(card))
    return text


def places_in_words(rules: Rules, position: Position) -> dict[str, str]:
    """A sentence for each place, by its name in the notation."""

    def named(cards: Iterable[Card]) -> str:
        return ", ".join(map(card_name, cards))

    places = {}
    for name, card in zip(CELL_NAMES, position.cells, strict=False):
        places[name] = f"Cell {name}: {card_name(card) if card else 'empty'}."
    homes = [
        f"{suit.name} {f'up to the {pile[-1].rank.name}' if pile else 'empty'}".lower()
        for suit, pile in zip(Suit, position.foundations, strict=True)
    ]
    places["h"] = f"Foundations: {listing(homes, 'and')}."
    for name, column in zip(COLUMN_NAMES, position.columns, strict=False):
        if not column:
            places[name] = f"Column {name}: empty; it takes {spoken(empty_column_takes(rules))}."
        else:
            covered = f", on {named(column[-2::-1])}" if column[1:] else ""
            size = plural(len(column), "card")
            places[name] = f"Column {name}, {size}: {card_name(column[-1])}{covered}."
    return places
