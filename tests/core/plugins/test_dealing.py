import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from freecell import ConfigError, PluginError
from plugin_support import load
from support import rules_of


def dealer(*steps):
    """A `deal` hook that takes these steps with the list `cards`, and then deals them in rows."""
    lines = ["cards = list(deck)", *steps, "return Position(deal_in_rows(cards, 8), [None] * 4)"]
    return "@hookimpl\ndef deal(self, deck):\n    " + "\n    ".join(lines)


def test_a_hook_that_seeds_the_global_random_deals_alike_in_every_thread(tmp_path):
    let_others_run = "import time; time.sleep(0)"
    steps = ["random.seed(str(deck))", let_others_run, "random.shuffle(cards)"]
    rules = load(tmp_path, dealer(*steps))
    own = load(tmp_path, dealer("random.Random(str(deck)).shuffle(cards)"))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(rules.deal, range(1, 60))) == list(map(own.deal, range(1, 60)))


def test_a_rare_draw_from_the_global_random_is_the_same_whatever_its_state(tmp_path):
    rules = load(tmp_path, dealer("if deck[0].rank == 7: random.shuffle(cards)"))
    random.seed(1)
    first = rules.deal(617)  # its first card is a seven
    random.seed(2)
    assert rules.deal(617) == first != rules_of("freecell").deal(617)


def test_a_deal_is_made_again_if_something_else_drew_numbers_meanwhile(tmp_path):
    body = "calls: ClassVar = itertools.count()\n" + dealer(
        "if deck[0].rank != 7: return None",
        "random.seed(5)",
        "if next(self.calls) == 0: random.random()  # as another thread might",
        "random.shuffle(cards)",
    )
    undisturbed = load(tmp_path, dealer("random.Random(5).shuffle(cards)"))
    assert load(tmp_path, body).deal(617) == undisturbed.deal(617)


def test_dealing_leaves_the_programs_own_random_numbers_alone(tmp_path):
    rules = load(tmp_path, dealer("random.seed(str(deck))", "random.shuffle(cards)"))
    random.seed(3)
    rules.deal(5)
    assert random.random() == random.Random(3).random()


def test_a_hook_that_seeds_from_the_system_is_refused_when_it_does(tmp_path):
    rules = load(tmp_path, dealer("if deck[0].rank == 7: random.seed(); random.shuffle(cards)"))
    with pytest.raises(PluginError, match="in deal 617 answers differently"):
        rules.deal(617)


def test_each_cell_is_dealt_a_card_that_it_takes():
    rules = rules_of("german", cards_in_cells=4)
    for number in range(1, 21):
        assert [card.suit for card in rules.deal(number).cells] == ["C", "S", "H", "D"]


@pytest.mark.parametrize(
    "body",
    [
        "@hookimpl\ndef can_fill_cell(self, card): return str(card) == 'AS'",
        """
        @hookimpl
        def can_fill_cell(self, card): return card.rank == 13
        @hookimpl
        def deal(self, deck):
            return Position(deal_in_rows(deck[2:], 8), [*deck[:2], None, None])
        """,
    ],
)
def test_a_table_whose_cells_refuse_their_cards_is_refused(tmp_path, body):
    with pytest.raises(ConfigError, match="cell"):
        load(tmp_path, body, cards_in_cells=2)
