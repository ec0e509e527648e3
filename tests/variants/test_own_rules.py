"""For each game, a move that its own rule allows and one that it refuses."""

import pytest

from freecell import Game, IllegalMove, Position, Registry
from freecell.engine.cards import DECK
from support import cards, rules_of

RUN = "9S 8H 7S / TD"  # 12 moves three cards
SUIT_RUN = "9H 8H 7H / TH"
FULL = "2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S"  # for as many cells as there are

#: The game; the ends of its first columns; the cards in its cells; the move allowed; the move
#: refused, with words from the reason. An empty part between slashes is an empty column.
CASES = [
    ("freecell", "8S / 9H / 9S", "", "12", "13", "8♠"),
    ("bakers", "8S / 9S / 9H", "", "12", "13", "8♠"),
    ("relaxed", f"{RUN} / TS", FULL, "12", "13", "9♠|7♠"),
    ("forecell", "KS / QS / ", "", "13", "23", "empty column"),
    ("eight-off", "8S / 9S / 9H", "", "12", "13", "8♠"),
    ("seahaven", "KS / QS / ", "", "13", "23", "empty column"),
    ("challenge", "8S / 9H / 9S", "", "12", "13", "8♠"),
    ("custom", "8S / 9H / 9S", "", "12", "13", "8♠"),
    ("kings-only", "KS / QS / ", "", "13", "23", "empty column"),
    ("two-cell", "8S", "", "1b", "1c", "cell"),
    ("no-cell", "8S / 9H", "", "12", "1a", "cell"),
    ("seven-by-four", "8S / / / / / / ", "", "17", "18", "column"),
    ("seven-by-five", "8S", "", "1e", "1f", "cell"),
    ("kings-only-bakers", "QS / KS / ", "", "12", "13", "empty column"),
    ("relaxed-seahaven", f"{SUIT_RUN} / TS", FULL, "12", "13", "9♥|7♥"),
    ("super-challenge", "KS / QS / ", "", "13", "23", "empty column"),
    ("kingcell", "8S / 9C / ", "", "12", "13", "empty column"),
    ("bath", "KS / QS / ", "", "13", "23", "empty column"),
    ("penguin", "TS / KS / ", "", "13", "23", "empty column"),  # jacks are the base in deal 1
    ("penguin", "KS / AS / AH", "", "12", "13", "K♠"),
    ("opus", "8S", "", "1e", "1f", "cell"),
    ("petal", "QS / AS", "", "1h", "2h", "A♠"),
    ("petal", "QH / KS / AH", "", "12", "23", "K♠"),
    ("german", "8S", "", "1b", "1a", "clubs"),
    ("four-colours", "8H", "", "1c", "1d", "diamonds"),
    ("stalactites", "TH / JS", "", "1h", "12", "10♥"),  # deal 1 puts 6S 9C 2H 6H home
    ("stalactites", "7D / ", "", "1h", "12", "empty column"),
    ("clink", "2D", "", "1h1", "1h2", "2♦"),
    ("footling", "AH / 2H", "", "1h", "2h", "2♥"),
    ("double-footling", "AH / 2H", "", "1h", "2h", "2♥"),
    ("double-freecell", "2H / AH", "", "1h", "2h", "A♥"),
    ("two-deck", "8S", "", "1k", "1l", "cell"),
    ("deep", f"{RUN} / ", FULL, "12", "1h", "7♠"),
    ("repair", RUN, FULL, "12", "1a", "cell"),
    ("double-eight-off", "8S / 9S / 9H", "", "12", "13", "8♠"),
    ("double-seahaven", "KS / QS / ", "", "13", "23", "empty column"),
    ("cats-tail", f"{RUN} / ", FULL, "12", "13", "empty column"),
    ("kings", f"{RUN} / KS / ", FULL, "12", "34", "empty column"),
    ("snake", f"{RUN} / 8D", FULL, "13", "12", "you can move 1"),
    ("retinue", "KS / ", "", "1a", "12", "empty column"),
    ("triple-freecell", "8S", "", "1m", "1n", "cell"),
    ("big-cell", RUN, FULL, "12", "1a", "cell"),
    ("cell-11", "8S", "", "1n", "1o", "cell"),
    ("single-cards", f"{RUN} / 8D", "", "13", "12", "3 cards; in this game you can move 1 at"),
    ("closed-columns", "KS / ", "", "1a", "12", "empty column"),
    ("streets-and-alleys", "8S / 9C", "", "12", "1a", "no cells"),
    ("beleaguered-castle", "2S / 3S / 5H", "", "1h", "23", "3♠"),
    ("citadel", "QS / KC", "", "12", "21", "K♣"),
    ("stronghold", "8S", "", "1a", "1b", "only cell"),
    ("siegecraft", "2S", "", "1h", "1b", "only cell"),
    ("fortress", "9S / 8S / TH", "", "12", "13", "9♠"),
    ("fortress", "AS / 2S / KS", "", "21", "31", "K♠"),
    ("bastion", "8S", "", "1b", "1c", "cell"),
    ("bakers-dozen", "8S / 9S / ", "", "12", "13", "empty column"),
    ("good-measure", "9S 8S / TS / 9H", "", "13", "12", "that run has 2 cards"),
    ("portuguese", "KS / QS / ", "", "13", "23", "empty column"),
    ("fan", "8S / 9S / 9H", "", "12", "13", "8♠"),
    ("scotch-patience", "AS / KS / ", "", "1h", "23", "empty column"),
    ("somerset", "8S / 9H / 9S", "", "12", "13", "8♠"),
    ("canister", "9S 8S 7S / TS", "", "12", "1a", "no cells"),
    ("american-canister", f"{RUN} / TS", "", "12", "13", "9♠|7♠"),
    ("king-albert", "8S / ", "", "12", "1a", "in the reserve"),
    ("raglan", "2S", "", "1h", "1a", "in the reserve"),
    ("bisley", "KS / QH", "", "1h", "2h", "Q♥"),
    ("black-hole", "KH / 3S", "", "1h", "2h", "3♠"),
    ("worm-hole", "8S / 9H", "", "1a", "12", "8♠"),
    ("all-in-a-row", "8S / ", "", "1h", "12", "empty column"),
]


def game_with(rules, ends, in_cells):
    """A game whose first columns end in `ends`. The other cards lie below them, or further on."""
    home = rules.deal(1).foundations
    tops = [cards(end) for end in ends.split("/")]
    cells = (cards(in_cells) + [None] * rules.cells)[: rules.cells]
    rest = list(DECK * rules.decks)
    for card in filter(None, [card for place in (*home, *tops, cells) for card in place]):
        rest.remove(card)
    columns = tops + [[rest.pop()] for _ in range(rules.columns - len(tops))]
    columns[0] = rest[::-1] + columns[0]
    return Game(rules, position=Position(columns, cells, home))


def test_every_shipped_game_has_a_case():
    shipped = {row.name for row in Registry().variants() if row.source == "shipped"}
    assert {case[0] for case in CASES} == shipped


@pytest.mark.parametrize(("name", "ends", "cells", "allowed", "refused", "reason"), CASES)
def test_a_games_rule_allows_one_move_and_refuses_another(
    name, ends, cells, allowed, refused, reason
):
    game = game_with(rules_of(name), ends, cells)
    before = game.position
    with pytest.raises(IllegalMove, match=reason):
        game.play(refused)
    game.play(allowed)
    assert game.position != before


@pytest.mark.parametrize(
    ("name", "home", "takes"),
    [
        ("footling", "AS AD AC", "AC AD AH AS"),
        ("footling", "AS AD AC AH", "2C 2D 2H 2S"),
        ("double-footling", "AS AD AC AH AS AD AC", "AC AD AH AS"),
        ("double-footling", "AS AD AC AH AS AD AC AH", "2C 2D 2H 2S"),
        ("clink", "AC 2D 3C 4D 5C 6D 7C 8D 9C TD JC QD KC", "AD AH"),
        (
            "clink",
            "AC 2D 3C 4D 5C 6D 7C 8D 9C TD JC QD KC AD 2C 3D 4C 5D 6C 7D 8C 9D TC JD QC KD",
            "",
        ),
        ("stalactites", "QS KD", "AC AD AH AS"),
        ("stalactites", "QS KD AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC", ""),
        ("double-freecell", "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC", "AC"),
        ("scotch-patience", "AC", "2D 2H"),
        ("scotch-patience", "", "AC"),
        ("bisley", "AC 2C", "3C"),
        ("black-hole", "AS", "2C 2D 2H 2S KC KD KH KS"),
        ("two-deck", "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC", ""),
    ],
)
def test_a_foundation_turns_the_corner_and_stops_where_its_game_says(name, home, takes):
    assert rules_of(name).homes.takes(0, cards(home)) == set(cards(takes))
