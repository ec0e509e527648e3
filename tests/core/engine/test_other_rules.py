"""The engine under more decks, and under rules for foundations and cells that we do not ship."""

import pytest

import freecell
from freecell import (
    BoardError,
    Card,
    Color,
    ConfigError,
    Game,
    IllegalMove,
    Position,
    Rank,
    Suit,
    Variant,
    hookimpl,
)
from freecell.engine.cards import DECK
from support import cards, rules_of

SUITS = list(Suit)


class BothEnds(Variant):
    name = "both-ends"
    extends = "freecell"
    defaults = {"foundations": 8}

    @hookimpl
    def can_go_home(self, card, height, pile):
        wanted = height + 1 if pile < 4 else 13 - height
        return card.suit == SUITS[pile % 4] and card.rank == wanted


class Downward(Variant):
    name = "downward"
    extends = "freecell"

    @hookimpl
    def can_go_home(self, card, onto):
        if onto is None:
            return card.rank == Rank.KING
        return card.suit == onto.suit and card.rank == onto.rank - 1


class Choosy(Variant):
    name = "choosy"
    extends = "freecell"

    @hookimpl
    def can_fill_cell(self, card, cell):
        return {0: False, 1: card.suit == Suit.SPADES, 2: card.color == Color.RED}.get(cell)


def suit(letter, ranks):
    return [Card(rank, letter) for rank in ranks]


def table(columns, foundations, cells=4, width=8):
    piles = [cards(column) for column in columns.split("/")]
    return Position(piles + [[]] * (width - len(piles)), [None] * cells, foundations)


def refusal(game, move):
    with pytest.raises(IllegalMove) as error:
        game.play(move)
    return str(error.value)


def ways_home(game):
    return [str(move) for move in game.legal_moves() if move.target.startswith("h")]


@pytest.fixture
def between_the_ends():
    """7♥ is all that is left, and both heart foundations take it."""
    up = [suit(letter, range(1, 7 if letter == "H" else 14)) for letter in "CDHS"]
    down = [[], [], suit("H", range(13, 7, -1)), []]
    return Game(rules_of(BothEnds), position=table("7H", up + down))


def test_each_choice_between_unlike_piles_is_listed_once(between_the_ends):
    assert ways_home(between_the_ends) == ["1h", "1h7"]


@pytest.mark.parametrize(("move", "pile"), [("1h", 2), ("1h3", 2), ("1h7", 6), ("1-H7", 6)])
def test_a_move_home_takes_the_first_pile_or_the_one_named(between_the_ends, move, pile):
    [made] = between_the_ends.play(move)
    assert between_the_ends.position.foundations[pile][-1] == Card.parse("7H")
    assert made.target == ("h" if pile == 2 else "h7")


def test_a_named_pile_that_refuses_says_what_it_takes(between_the_ends):
    assert refusal(between_the_ends, "1h5") == (
        "7♥ can't go to foundation 5, which takes K♣; foundation 3 takes it"
    )
    assert "the foundations are 1 to 8" in refusal(between_the_ends, "1h9")
    assert "never comes back" in refusal(between_the_ends, "h31")


def test_piles_that_are_alike_give_one_move():
    rules = rules_of(decks=2, columns=10)
    rest = [card for card in DECK * 2 if str(card) != "AH"]
    game = Game(rules, position=Position([cards("AH"), cards("AH"), rest, *[[]] * 7], [None] * 4))
    assert ways_home(game) == ["1h", "2h"]
    game.play("1h7")
    assert [len(pile) for pile in game.position.foundations] == [0, 0, 0, 0, 0, 0, 1, 0]
    assert game.position.height(Suit.HEARTS) == 1


def test_a_twin_is_not_sent_home_while_the_other_may_need_its_place():
    whole = [suit(letter, range(1, 14)) for letter in "CDHS"]
    short = [[*pile, *pile] for pile in whole]
    short[2] = suit("H", range(1, 13))
    left = " ".join(map(str, suit("H", range(13, 0, -1))))
    position = table(f"KH / {left}", short)
    game = Game(rules_of(decks=2, foundations=4), position=position, autoplay="safe")
    assert (game.moves, ways_home(game)) == ((), ["1h"])


def test_safe_autoplay_follows_foundations_that_build_down():
    home = [suit(letter, range(13, 1 if letter in "CD" else 2, -1)) for letter in "CDHS"]
    game = Game(
        rules_of(Downward), position=table("AH 2H / 2S AS / AC / AD", home), autoplay="safe"
    )
    assert [str(move.card) for move in game.moves] == ["AC", "AD"]  # each two could hold an ace
    assert len(game.play("1h")) == 2


def test_a_fixed_base_rank_starts_the_foundations_and_turns_the_corner():
    rules = rules_of(base_rank="Q")
    home = [suit(letter, [12, 13, *range(1, 12)]) for letter in "CDS"]
    rest = " ".join(map(str, suit("H", range(11, 1, -1))))
    game = Game(rules, position=table(f"AH KH QH / {rest}", [*home[:2], [], home[2]]))
    assert refusal(game, "2h") == "2♥ can't go to its foundation, which takes Q♥"
    for _ in range(3):
        game.play("1h")
    assert game.position.foundations[2] == tuple(cards("QH KH AH"))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1a", "cell a takes no card; cell b or d is free for 6♠"),
        ("3b", "cell b takes only spades; cell c or d is free for 2♥"),
        ("1c", "cell c takes only red cards; cell b or d is free for 6♠"),
    ],
)
def test_a_cell_says_what_it_takes(move, reason):
    game = Game(rules_of(Choosy), 1)
    assert refusal(game, move) == reason
    assert move not in map(str, game.legal_moves())


def test_only_cells_that_take_every_card_lengthen_a_run():
    home = [
        suit(letter, range(1, top)) for letter, top in zip("CDHS", (13, 12, 10, 11), strict=True)
    ]
    position = table("KH QS JH / KS / KD JS TH / KC QD / QH", home, width=5)
    game = Game(rules_of(Choosy, columns=5), position=position)
    assert "34" in map(str, game.legal_moves())
    game.play("1d")
    assert "with 0 free cells (only those that take every card count)" in refusal(game, "34v2")


def test_twelve_cells_and_eighteen_columns_have_names():
    game = Game(rules_of(decks=3, columns=18, cells=12), 1)
    assert [str(game.play(move)[0]) for move in ("18-o", "1n")] == ["18-o", "1n"]
    assert [card is not None for card in game.position.cells[-3:]] == [False, True, True]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"foundations": 3}, "cannot hold 1 deck"),
        ({"decks": 3, "foundations": 8}, "4 or 12"),
        ({"base_rank": "dealt"}, "puts no card home"),
    ],
)
def test_a_table_that_cannot_work_names_the_cause(settings, cause):
    with pytest.raises(ConfigError, match=cause):
        freecell.load_rules(**settings)


def test_a_card_three_times_in_two_decks_is_named():
    rules = rules_of(decks=2)
    first, *others = rules.deal(1).columns
    position = Position([(others[0][0], *first[1:]), *others], [None] * 4)
    with pytest.raises(BoardError, match=f"{others[0][0]} appears 3 times") as error:
        Game(rules, position=position)
    assert f"{first[0]} appears once" in str(error.value)


def test_a_foundation_that_the_rules_could_not_have_built_is_named():
    home = [suit(letter, range(1, 14)) for letter in "CDH"] + [cards("AS 3S")]
    rest = " ".join(map(str, suit("S", [2, *range(4, 14)])))
    with pytest.raises(BoardError, match="foundation 4: it has 3S on AS, where it takes 2♠"):
        Game(rules_of(), position=table(rest, home))


def test_a_dealt_foundation_card_need_not_pass_the_rule():
    rules = rules_of("stalactites")
    assert Game(rules, position=rules.deal(123_456)).position == rules.deal(123_456)


def test_a_hook_is_asked_only_over_the_parameters_that_it_names():
    asked = []

    class Counted(Variant):
        name = "counted"
        extends = "freecell"
        defaults = {"decks": 3, "columns": 18}

        @hookimpl
        def can_go_home(self, card):
            asked.append(card)

    rules = freecell.load_rules(Counted)
    assert Game(rules, 1, autoplay="safe").legal_moves()
    assert set(asked) == set(DECK)
    assert len(asked) <= 4 * len(DECK)  # twice each, for either answer of the engine's own
    assert rules.fingerprint == rules_of(decks=3, columns=18).fingerprint


def test_each_new_rule_changes_the_fingerprint():
    every = [rules_of(), rules_of(decks=2), rules_of(decks=2, foundations=4), rules_of(base_rank=2)]
    every += map(rules_of, (Downward, Choosy, BothEnds))
    assert len({rules.fingerprint for rules in every}) == len(every)
