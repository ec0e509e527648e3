# Which cards can go home without any risk to a win.
#
# Provides: `certain_cards` and `safe_cards`, which are the engine's; and `pile_without_risk`, which
# finds more such moves than auto-play may make.
# Expects: state.pxi, and futures that foresight.pxi has filled in.

cdef enum:
    NO_PILE = -1
    # The cards that `pile_without_risk` may follow up before it says no. A suit has 13.
    MOST_FOLLOWED = 32


cdef inline Cards certain_cards(const State* state, const Rules* rules) noexcept nogil:
    """autoplay.py's cards whose place is certain."""
    cdef Cards certain = 0, seen = 0, contested = 0, cards
    cdef const Future* future
    cdef int pile, other, alike, earlier, left, room = 0
    for pile in range(rules.piles):
        future = &rules.futures[state.piles[pile]]
        room += future.room
        alike = earlier = left = 0
        for other in range(rules.piles):
            alike += state.piles[other] == state.piles[pile]
            earlier += (state.piles[other] == state.piles[pile]) & (other < pile)
        if earlier:
            continue
        cards = future.takes
        while cards:
            left += state.left[take_first(&cards)]
        if left == (alike if alike > 1 else future.places):
            certain |= future.takes
        contested |= seen & future.takes
        seen |= future.takes
    return certain & state.away & ~contested if room == state.count_away else 0


cdef inline Cards safe_cards(const State* state, const Rules* rules, Cards among) noexcept nogil:
    """Those of the cards that safe auto-play would send home."""
    return safe_among(certain_cards(state, rules), state.away | ~whole_deck(), among, rules.waits_for)


cdef inline int pile_for(const State* state, const Rules* rules, int card) noexcept nogil:
    """The first pile that takes a card. There must be one."""
    cdef int pile = 0
    while not has(rules.futures[state.piles[pile]].takes, card):
        pile += 1
    return pile


cdef inline int pile_without_risk(const State* state, const Rules* rules, int card) noexcept nogil:
    """A pile on which a card can go without risk to a win, or NO_PILE.

    Its place must be settled, and whatever could be built on it must be able to follow it home,
    equally without risk. So it is with every card where columns build both ways in suit.
    """
    cdef uint16_t piles[MAX_PILES]
    cdef int allowance = MOST_FOLLOWED
    memcpy(piles, state.piles, sizeof(piles))
    return follow_builders(state, rules, piles, state.away, card, &allowance)


cdef int follow_builders(
    const State* state, const Rules* rules, uint16_t* piles, Cards away, int card, int* allowance
) noexcept nogil:
    """`pile_without_risk` once the foundations are at `piles`, and only `away` are not home."""
    cdef Cards builders = rules.takes[card] & away & ~bit(card)
    allowance[0] -= 1
    # A run could be built on the card, but cannot go home in its stead.
    if allowance[0] < 0 or state.left[card] > 1 or builders and not rules.single_cards:
        return NO_PILE
    cdef int pile = settled_pile(rules, piles, away, card)
    if pile == NO_PILE:
        return NO_PILE
    cdef uint16_t before = piles[pile]
    cdef bint all_follow = True
    piles[pile] = rules.futures[before].after[card]
    while builders and all_follow:
        all_follow = NO_PILE != follow_builders(
            state, rules, piles, away & ~bit(card), take_first(&builders), allowance
        )
    piles[pile] = before
    return pile if all_follow else NO_PILE


cdef inline int settled_pile(
    const Rules* rules, const uint16_t* piles, Cards away, int card
) noexcept nogil:
    """A pile that can go on only with this card, if no other pile could go on after it. Or NO_PILE."""
    cdef int pile, settled = NO_PILE
    cdef bint leads_on
    for pile in range(rules.piles):
        if rules.futures[piles[pile]].takes & away == bit(card):
            leads_on = rules.futures[piles[pile]].next_after[card] & away & ~bit(card) != 0
            if settled == NO_PILE or leads_on:
                settled = pile
    for pile in range(rules.piles):
        if pile != settled and rules.futures[piles[pile]].next_after[card] & away & ~bit(card):
            return NO_PILE
    return settled
