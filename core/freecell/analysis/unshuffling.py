"""Running the Microsoft shuffle backwards: from some of its first cards to the deal numbers.

The shuffle (`engine.deals.shuffled_deck`) draws each card by the high half of a state that steps as
`state * 214013 + 2531011`. So any later state is `factor * first + term`, and its high half is
`factor * high + carry`, where `high` is the first state's high half and `carry` depends only on its
low half. The values of `high` that suit a draw are therefore one fixed set, rotated by an amount
that the low half gives. Each set is kept as the bits of an integer, so one shift and one `&` test
every `high` at once, and only the 65,536 low halves are tried in turn.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from math import gcd, prod
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.deals import FIRST_DEAL, unshuffled

_MULTIPLIER, _INCREMENT = 214013, 2531011
_LOW_BITS = 16
#: More draws than this cost more to test than they save.
_MOST_DRAWS = 16


class _Range(NamedTuple):
    """Deal numbers that draw alike: by so many bits of the high half, plus `added`."""

    first: int
    high_bits: int
    added: int


_RANGES = (_Range(0, 15, 0), _Range(2**31, 15, 0x8000), _Range(2**32, 16, 1))


class Draw(NamedTuple):
    """What is known of one draw of the shuffle."""

    #: Which draw it is, from 0, and how many cards are left for it.
    turn: int
    cards_left: int
    #: The places among those cards that it may have picked.
    places: frozenset[int]

    @property
    def chance(self) -> float:
        """The share of all deals that suit it."""
        return len(self.places) / self.cards_left


def telling_draws(first_cards: Sequence[Set[Card]], decks: int) -> list[Draw]:
    """The draws that say most, if the shuffled deck's card `n` is one of `first_cards[n]`."""
    may_hold = [{card} for card in unshuffled(decks)]
    draws = []
    for turn, cards in enumerate(first_cards):
        places = frozenset(place for place, held in enumerate(may_hold) if held & cards)
        draws.append(Draw(turn, len(may_hold), places))
        last = may_hold[-1]  # it fills the gap that the drawn card leaves
        for place in places:
            may_hold[place] = last if len(places) == 1 else may_hold[place] | last
        may_hold.pop()
    return sorted(draws, key=lambda draw: draw.chance)[:_MOST_DRAWS]


def share_of_deals(draws: Iterable[Draw]) -> float:
    """About how many of all deals suit every one of the draws, as a fraction."""
    return prod(draw.chance for draw in draws)


def deals_with(draws: Sequence[Draw]) -> Iterator[int]:
    """Every deal number whose shuffle suits the draws, the lowest first."""
    for numbers in _RANGES:
        # Two bits of the high half already decide a draw from 52 or 50 cards in part. Testing
        # just those is far quicker, and often leaves few low halves for the whole test.
        lows = [low for low, _ in _sieve(range(2**_LOW_BITS), draws, numbers, bits=2)]
        modulus = 2 ** (_LOW_BITS + numbers.high_bits)
        step_back = pow(_MULTIPLIER, -1, modulus)
        found = []
        for low, highs in _sieve(lows, draws, numbers, numbers.high_bits):
            for high in _set_bits(highs):
                first_state = (high << _LOW_BITS) + low
                found.append(numbers.first + (first_state - _INCREMENT) * step_back % modulus)
        yield from (number for number in sorted(found) if number >= FIRST_DEAL)


def _sieve(
    lows: Iterable[int], draws: Sequence[Draw], numbers: _Range, bits: int
) -> Iterator[tuple[int, int]]:
    """Each low half that can suit all the draws, with the set of high halves' last `bits` bits."""
    size = 2**bits
    tests = []
    for draw in draws:
        factor, term = _leap(draw.turn)
        suitable = _suitable_highs(draw, factor, numbers, bits)
        twice_round = suitable | suitable << size  # so that a shift rotates it
        tests.append((factor, term, pow(factor, -1, size), twice_round))

    every_high = 2**size - 1
    for low in lows:
        highs = every_high
        for factor, term, inverse, twice_round in tests:
            carry = (factor * low + term) >> _LOW_BITS
            highs &= twice_round >> (inverse * carry % size)
            if not highs:
                break
        else:
            yield low, highs


def _leap(steps: int) -> tuple[int, int]:
    """The factor and the term that take a state so many steps on."""
    factor, term = 1, 0
    for _ in range(steps):
        factor = factor * _MULTIPLIER % 2**32
        term = (term * _MULTIPLIER + _INCREMENT) % 2**32
    return factor, term


def _suitable_highs(draw: Draw, factor: int, numbers: _Range, bits: int) -> int:
    """The set of the high halves, cut to `bits` bits, that suit a draw when nothing is carried."""
    size = 2**bits
    # A value's last few bits give only its remainder by a power of two.
    divisor = draw.cards_left if bits == numbers.high_bits else gcd(draw.cards_left, size)
    remainders = {(place - numbers.added) % divisor for place in draw.places}
    digits = ["1" if factor * high % size % divisor in remainders else "0" for high in range(size)]
    return int("".join(reversed(digits)), 2)


def _set_bits(number: int) -> Iterator[int]:
    while number:
        bit = number.bit_length() - 1
        yield bit
        number ^= 1 << bit
