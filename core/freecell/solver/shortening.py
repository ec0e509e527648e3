"""Making a winning line shorter, and proving how short a line can be.

A kernel has two searches for this. A beam looks at the likelier lines, and often finds a shorter
one. A round of the proof looks at every line up to some length: it finds a shortest one, or raises
the lower bound by one. This module says which to run, and for how long.

Work is counted in the kernels' own units, not in seconds, so that a result repeats.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypedDict

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK, Card
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.solver.encoding import Step, encode_rules
from freecell.solver.outcome import NO_LIMIT, Poll, SearchStatus
from freecell.solver.searchers import KernelSearcher

#: A few hundredths of a second. Any greater work begins with the same searches, so it never gives
#: a longer line.
HINT_WORK = 1_000_000
#: About a third of a second.
USUAL_WORK = 12_500_000
#: A beam with this much work holds up to some 500 MB.
_WIDEST_BEAM = 150_000_000
#: A round of the proof takes at least about so many times the work of the last.
_GROWTH_PER_ROUND = 3

_LIMITS = (SearchStatus.MEMORY, SearchStatus.NO_MEMORY, SearchStatus.INTERRUPTED)
#: The bit of a card that does not exist. Whatever waits for it never goes home unasked.
_NEVER_HOME = 1 << 63

#: Called now and then with the length of the best line and the lower bound. True ends the work.
ShorteningPoll = Callable[[int, int], bool]


class Counting(TypedDict):
    """How a kernel counts a line's moves. kernels/shared/counting.pxi explains the fields."""

    automatic: int
    waits_for: list[int]
    sends_safe_cards: bool


class ShorteningKernel(Protocol):
    """The class `Shortener` of kernels/shared/shortener.pxi, which explains the methods."""

    length: int
    work: int
    can_prove: bool

    def set_root(self, encoded: object) -> None: ...
    def begin_shortening(self, counting: Counting, steps: Sequence[tuple[int, ...]]) -> int: ...
    def search_beam(self, kept: int, work: int, max_bytes: int, poll: Poll) -> int: ...
    def search_all(self, most: int, work: int, max_bytes: int, poll: Poll) -> int: ...
    def shortest_steps(self) -> list[tuple[int, ...]]: ...
    def end_shortening(self) -> None: ...


def automatic_cards(rules: RuleTables, autoplay: Autoplay) -> Sequence[Card]:
    """The cards that auto-play may ever take. `rules` are those `at` the position."""
    if autoplay == Autoplay.ACES:
        return [card for card in DECK if card.rank == rules.base]
    if autoplay == Autoplay.SAFE and rules.falling_limit is None:
        return DECK
    return ()


def moves_home_by_hand(rules: RuleTables, position: Position, autoplay: Autoplay) -> int:
    """How many cards the player must send home in any win, since auto-play never will."""
    automatic = set(automatic_cards(rules.at(position), autoplay))
    away = [card for card in position.cells if card is not None]
    for column in position.columns:
        away += column
    return sum(card not in automatic for card in away)


def _counting(rules: RuleTables, autoplay: Autoplay, order: tuple[Card, ...]) -> Counting:
    """The auto-play as a kernel takes it, with the cards numbered as in `order`."""
    takes = encode_rules(rules, autoplay, order).takes
    automatic = set(automatic_cards(rules, autoplay))
    mask, waits_for = 0, []
    for number, card in enumerate(order):
        if card in automatic:
            mask |= 1 << number
            waits_for.append(takes[number] if autoplay == Autoplay.SAFE else 0)
        else:
            waits_for.append(_NEVER_HOME)

    room_can_hurt = rules.falling_limit or rules.limit_falls_with(cells=1, columns=0)
    # A card that leaves early may uncover an ace, and so force it home while it is still of use.
    aces_are_of_use = autoplay == Autoplay.ACES and any(rules.takes(card) for card in automatic)
    sends_safe_cards = not room_can_hurt and not aces_are_of_use
    return Counting(automatic=mask, waits_for=waits_for, sends_safe_cards=sends_safe_cards)


class _Beam(NamedTuple):
    """One beam, and the attempt at a proof that follows it."""

    work: int
    proof_work: int
    #: How many moves of the known line it begins with.
    kept: int = 0


def _beams(work: int) -> Iterator[_Beam]:
    """The beams for about so much work. Those for `HINT_WORK` come first in any greater.

    What cannot beat the known line is dropped, so a rough beam makes room in the next. One wide
    beam finds more than several from later points on the line: those come only once a beam is as
    wide as memory allows.
    """
    first = min(work, HINT_WORK)
    yield _Beam(first // 16, first // 16)
    yield _Beam(first * 3 // 4, first // 2)
    if work > HINT_WORK:
        second = min(work, USUAL_WORK) - first
        yield _Beam(second // 8, second // 2)
        yield _Beam(second, second // 8)
    for kept, left in enumerate(range(work - USUAL_WORK, 0, -_WIDEST_BEAM)):
        width = min(left, _WIDEST_BEAM)
        yield _Beam(width * 3 // 4, width // 2, kept)


class _Limits(NamedTuple):
    max_bytes: int
    poll: Poll


class Shortening:
    """The shortest line known from one position, and a length that no line is under.

    Both count the player's moves under `autoplay`, which has already run on `position`. `steps`
    are those of any win. The searcher is in use until the last call.
    """

    def __init__(
        self,
        searcher: KernelSearcher,
        rules: RuleTables,
        autoplay: Autoplay,
        position: Position,
        steps: Sequence[Step],
    ) -> None:
        self._searcher = searcher
        self._position = position
        self._kernel: ShorteningKernel = searcher.kernel
        self._kernel.set_root(searcher.encode(position))
        counting = _counting(rules.at(position), autoplay, searcher.order)
        # The kernel leaves out the moves that every line has, and calls the rest "extra".
        self._by_hand = moves_home_by_hand(rules, position, autoplay)
        self._fewest_extra: int = self._kernel.begin_shortening(
            counting, searcher.from_steps(position, steps)
        )
        #: The work of the last round of the proof.
        self._last_round = 1

    @property
    def length(self) -> int:
        return self._by_hand + self._kernel.length

    @property
    def lower_bound(self) -> int:
        return self._by_hand + self._fewest_extra

    @property
    def is_proved(self) -> bool:
        return self.lower_bound >= self.length

    def steps(self) -> list[Step]:
        """The steps of the shortest line known."""
        return self._searcher.to_steps(self._position, self._kernel.shortest_steps())

    def run(
        self, work: int, until_proved: bool, max_bytes: int, poll: ShorteningPoll
    ) -> SearchStatus | None:
        """Spend about so much `work`, and then if asked go on until the line is proved shortest.

        Returns the limit that cut this short, if one did.
        """
        limits = _Limits(max_bytes, lambda _positions: poll(self.length, self.lower_bound))
        try:
            limit = self._run_beams(work, limits)
            # The proof may fit in memory that a wide beam did not.
            if until_proved and self._kernel.can_prove and limit in (None, SearchStatus.MEMORY):
                limit = self._run_to_proof(limits)
        finally:
            self._kernel.end_shortening()
        return limit

    def _run_beams(self, work: int, limits: _Limits) -> SearchStatus | None:
        """Run each beam, and any cheap proof. Returns the limit that came first, if one did."""
        for beam in _beams(work):
            if self.is_proved or beam.kept >= self.length:
                break
            status = SearchStatus(self._kernel.search_beam(beam.kept, beam.work, *limits))
            if status in _LIMITS:
                return status
            limit = self._prove_if_cheap(beam.proof_work, limits)
            if limit is not None:
                return limit
        return None

    def _run_to_proof(self, limits: _Limits) -> SearchStatus | None:
        """Run rounds until the line is proved. Returns the limit that came first, if one did."""
        while not self.is_proved:
            status = self._run_round(NO_LIMIT, limits)
            if status in _LIMITS:
                return status
        return None

    def _prove_if_cheap(self, work: int, limits: _Limits) -> SearchStatus | None:
        """Finish the proof if that is likely to take no more than `work`.

        Otherwise a small part of it goes to the next rounds, which raise the bound. Returns the
        limit that came first, if one did.
        """
        began = self._kernel.work
        while self._kernel.can_prove and not self.is_proved:
            spent = self._kernel.work - began
            if spent + self._work_of_rounds(self.length - self.lower_bound) < work:
                allowed = work
            elif spent + self._work_of_rounds(1) < work // 8:
                allowed = work // 4
            else:
                break
            status = self._run_round(allowed - spent, limits)
            if status in _LIMITS:
                return status
            if status == SearchStatus.POSITIONS:  # the round took more than it was allowed
                break
        return None

    def _run_round(self, work: int, limits: _Limits) -> SearchStatus:
        """Find a win as short as the bound, or else raise the bound."""
        began = self._kernel.work
        status = SearchStatus(self._kernel.search_all(self._fewest_extra, work, *limits))
        if status == SearchStatus.EXHAUSTED:
            self._fewest_extra += 1
            self._last_round = self._kernel.work - began
        return status

    def _work_of_rounds(self, count: int) -> int:
        """A low guess at the work of so many more rounds."""
        work, total = self._last_round, 0
        for _ in range(count):
            work *= _GROWTH_PER_ROUND
            total += work
            if total > NO_LIMIT:
                break
        return total
