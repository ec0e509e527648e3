"""The goal, and how the foundations build, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from freecell.engine.autoplay import certain_cards
from freecell.engine.cards import DECK, Card, Rank, Suit, rank_from_base
from freecell.engine.position import Position
from freecell.engine.summaries.foundations import (
    Case,
    CaseByCase,
    InTurn,
    Listing,
    PileSummary,
    RankAfterRank,
    Steps,
    TakesNothing,
    spare_places,
    summarise_foundations,
)
from freecell.engine.summaries.patterns import RankRule, SuitRule
from freecell.engine.tables import RuleTables
from freecell.wording.cards import count_of_rank, describe_cards, describe_rank, for_every_base
from freecell.wording.column_rules import NOTHING_IS_SAFE, SUIT_WORDS
from freecell.wording.english import listing, plural

#: How many cases of a foundation rule are listed, and how many openings are tried for auto-play.
_MOST_CASES = 60
_AUTOPLAY_OPENINGS = 30
#: Stands in a text for the piles that it is true of, until it is known which those are.
_PILES = "{piles}"


class _StepWords(NamedTuple):
    way: str
    #: How it goes round the corner, if it does; and where it ends if it does not.
    corner: str = ""
    end: str = ""


_STEP_WORDS = {
    RankRule.UP: _StepWords("up", end=" to king"),
    RankRule.DOWN: _StepWords("down", end=" to ace"),
    RankRule.BOTH_WAYS: _StepWords("up or down"),
    RankRule.UP_WRAPPING: _StepWords("up", ", ace on king"),
    RankRule.DOWN_WRAPPING: _StepWords("down", ", king on ace"),
    RankRule.BOTH_WAYS_WRAPPING: _StepWords("up or down", ", with king and ace as neighbours"),
    RankRule.UP_BY_TWO_WRAPPING: _StepWords("up in twos", ", round the corner"),
    RankRule.UP_BY_THREE_WRAPPING: _StepWords("up in threes", ", round the corner"),
    RankRule.UP_BY_FOUR_WRAPPING: _StepWords("up in fours", ", round the corner"),
}


def describe_going_home(rules: RuleTables, openings: Sequence[Position]) -> str:
    """A line each for the goal, the base rank, each kind of pile, and what limits auto-play."""
    lines = [
        f"Win by moving all {rules.decks * len(DECK)} cards ({plural(rules.decks, 'deck')}) to "
        f"{plural(rules.foundations, 'foundation')}. A card never comes back from there.",
        _base(rules),
        describe_foundations(rules, openings),
        _autoplay_note(rules, openings[:_AUTOPLAY_OPENINGS]),
    ]
    return "\n".join(line for line in lines if line)


def describe_foundations(rules: RuleTables, openings: Sequence[Position]) -> str:
    """A sentence for each kind of pile where one fits every answer, and otherwise a listing."""
    piles = summarise_foundations(rules, openings)
    every_suit_starts = _first_suits(piles) == set(Suit)
    numbers_by_text: dict[str, list[int]] = {}
    for number, pile in enumerate(piles, 1):
        text = _in_steps(pile, every_suit_starts) or for_every_base(_listed, pile.listings)
        numbers_by_text.setdefault(text, []).append(number)

    lines = []
    for text, numbers in numbers_by_text.items():
        line = text.replace(_PILES, _name_piles(numbers, rules.foundations))
        lines.append(line[0].upper() + line[1:])
    return "\n".join(lines)


def _base(rules: RuleTables) -> str:
    if rules.base_is_dealt:
        return "The first card that the deal puts on a foundation sets the base rank."
    return "" if rules.base == Rank.ACE else f"The base rank is {describe_rank(rules.base)}."


def _autoplay_note(rules: RuleTables, openings: Sequence[Position]) -> str:
    spare = [spare_places(rules, opening) for opening in openings]
    if max(spare) < 0:
        return "The foundations have too few places for the cards, so no deal can be won."
    if min(spare) > 0:
        return f"While the foundations have more places than there are cards, {NOTHING_IS_SAFE}."
    if not any(certain_cards(rules, opening) for opening in openings):
        return "While several cards fit one place, safe auto-play sends none of them home."
    return ""


def _name_piles(numbers: list[int], foundations: int) -> str:
    if len(numbers) == foundations:
        return "each foundation" if foundations > 1 else "the foundation"
    if len(numbers) == 1:
        return f"foundation {numbers[0]}"
    return f"each of foundations {listing(numbers, 'and')}"


# A pile on which each card follows from the last


def _first_suits(piles: Sequence[PileSummary]) -> set[Suit]:
    """The suits of the cards that may lie at the bottom of some foundation."""
    suits: set[Suit] = set()
    for pile in piles:
        suits.update(card.suit for cards in pile.starts.values() for card in cards)
        suits.update(card.suit for _, card in pile.dealt)
    return suits


def _in_steps(pile: PileSummary, every_suit_starts: bool) -> str | None:
    """A sentence such as "Build each foundation up by suit, from ace to king", if one is true."""
    steps = pile.steps
    if steps is None:
        return None
    start = _start(pile, steps, every_suit_starts)
    if start is None:
        return None
    words = _STEP_WORDS[steps.ranks]
    suits = "by suit" if steps.suits == SuitRule.SAME_SUIT else SUIT_WORDS[steps.suits]
    end = f", to {steps.full} cards" if steps.full else words.end
    return f"Build {_PILES} {words.way} {suits}, from {start}{words.corner}{end}."


def _start(pile: PileSummary, steps: Steps, every_suit_starts: bool) -> str | None:
    """The pile's first card in words that hold for every base rank, if there are any."""

    def in_words(cards: frozenset[Card], base: Rank | None) -> str:
        ranks = {card.rank for card in cards}
        if len(ranks) != 1:
            return describe_cards(cards, base)
        [rank] = ranks
        rank_alone = describe_rank(rank, base) if base else rank.name.lower()
        if len(cards) == len(Suit):
            return rank_alone
        if len(cards) == 1 and every_suit_starts:
            if steps.suits == SuitRule.SAME_SUIT:
                return rank_alone
            if base is None:
                return f"its own suit's {rank_alone}"
        return describe_cards(cards, base)

    cases = list(pile.starts.items())
    if not cases:  # every deal starts the pile, and of a dealt card only the rank can be a rule
        cases = [(base, _of_rank(card.rank)) for base, card in pile.dealt]
    by_rank_names = {in_words(cards, None) for _, cards in cases}
    from_the_base = {in_words(cards, base) for base, cards in cases}
    for texts in (by_rank_names, from_the_base):
        if len(texts) == 1:
            return texts.pop()
    return None if pile.starts else "its dealt card"


def _of_rank(rank: Rank) -> frozenset[Card]:
    return frozenset(Card(rank, suit) for suit in Suit)


# Any other pile


def _listed(pile: Listing, base: Rank | None) -> str:
    match pile:
        case TakesNothing():
            return f"{_PILES} takes no card."
        case RankAfterRank(ranks, of_each):
            first, second, *_, last = [_so_many(of_each, rank, base) for rank in ranks]
            return f"{_PILES} takes {first} in any order, then {second}, and so on to {last}."
        case InTurn(turns):
            parts = [_so_many_times(cards, times, base) for cards, times in turns]
            return f"{_PILES} takes, in turn: {'; '.join(parts)}."
        case CaseByCase(cases):
            in_order = sorted(cases, key=lambda case: _case_order(case, base))
            rows = [f"  {_case(case, base)}" for case in in_order[:_MOST_CASES]]
            if len(cases) > _MOST_CASES:
                rows.append(f"  and {len(cases) - _MOST_CASES:,} more cases")
            return "\n".join([f"{_PILES} takes:", *rows])


def _so_many(count: int, rank: Rank, base: Rank | None) -> str:
    return f"{count} of {describe_rank(rank, base)}" if base else count_of_rank(count, rank)


def _so_many_times(cards: frozenset[Card], times: int, base: Rank | None) -> str:
    words = describe_cards(cards, base)
    return words if times == 1 else f"{words} ({times} times)"


def _case(case: Case, base: Rank | None) -> str:
    takes = describe_cards(case.takes, base)
    if not case.tops:
        return f"first: {takes}"
    turn = "" if case.height is None else f"as card {case.height + 1}, "
    return f"{turn}on {describe_cards(case.tops, base)}: {takes}"


def _case_order(case: Case, base: Rank | None) -> tuple[int, list[tuple[int, Suit]]]:
    """By height, and then by the lowest top card. The empty pile comes first."""
    tops = sorted((rank_from_base(card.rank, base), card.suit) for card in case.tops)
    return case.height or 0, tops
