# How soon the foundations will want each card, worked out once for each future.
#
# Provides: `look_ahead` for each new future, and `find_next_home` and `find_kin` for each new root.
# Expects: state.pxi and scoring.pxi.

cdef void look_ahead(Future* future, const Rules* rules) noexcept nogil:
    """Fill in what guides the search, from the futures that this one leads to."""
    cdef Cards cards = future.takes
    cdef const Future* later
    cdef const Future* last = NULL
    cdef int card, copy, wait, share = DECK * rules.decks // rules.piles
    memset(future.waits, NEVER, sizeof(future.waits))
    for card in range(DECK):
        future.kin[card] = future.takes if has(future.takes, card) else ~future.takes
    while cards:
        card = take_first(&cards)
        later = &rules.futures[future.after[card]]
        future.next_after[card] |= later.takes
        if later == last:
            continue
        last = later
        future.takes_second |= later.takes_second if later.takes == future.takes else later.takes
        for card in range(DECK):
            future.next_after[card] |= later.next_after[card]
            future.kin[card] &= later.kin[card]
            for copy in range(COPIES):
                if not has(future.takes, card):
                    wait = later.waits[copy][card] + 1
                elif copy and not has(later.takes, card):
                    wait = later.waits[copy - 1][card] + 1
                else:  # places in a row for the same card are all as good as open
                    wait = 0
                future.waits[copy][card] = min(future.waits[copy][card], wait)
    for copy in range(COPIES):
        for card in range(64):
            future.lateness[copy][card] = LATEST if future.waits[copy][card] == NEVER else min(
                LATEST, 26 * (max(share - future.room, 0) + future.waits[copy][card]) // share
            )


cdef void find_next_home(Rules* rules, const State* root) noexcept nogil:
    cdef int card, pile
    for card in range(DECK):
        rules.next_home[card] = 0
        for pile in range(rules.piles):
            rules.next_home[card] |= rules.futures[root.piles[pile]].next_after[card]


cdef void find_kin(Listing* at, const State* root, const Rules* rules) noexcept nogil:
    """Cards that no pile tells apart compete for places as twins do."""
    cdef uint8_t family[DECK]
    cdef Cards kin
    cdef int card, pile
    memset(family, 0, sizeof(family))
    at.copies = 1
    for card in range(DECK):
        kin = whole_deck()
        at.suit[card] = 0
        for pile in range(rules.piles):
            kin &= rules.futures[root.piles[pile]].kin[card]
            if rules.futures[root.piles[pile]].waits[0][card] != NEVER:
                at.suit[card] = pile & 3
        at.kin[card] = first_of(kin)
        family[at.kin[card]] += root.left[card]
        at.copies = max(at.copies, min(family[at.kin[card]], COPIES))
    at.state, at.rules = root, rules
    rank_by_lateness(at)
