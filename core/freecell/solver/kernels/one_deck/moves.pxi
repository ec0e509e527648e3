# Listing a position's moves, and queueing each under a guess at the score after it.
# This is where the time goes, so the loops are flat and mostly free of branches.
#
# Provides: `Listing`, `score_of`, `list_moves`, and what a move and a position cost in work.
# Expects: state.pxi, easier_game.pxi, scoring.pxi and queue.pxi.

cdef enum:
    WORK_PER_TRY = 4


cdef struct Listing:
    const State* state
    const Rules* rules
    Scoring* scoring
    Offers to
    int space
    int reach  # how many cards a move may dig
    uint8_t traits[8 * UNDER_WORDS]
    Access accesses[HOME]


cdef struct Reachable:
    Cards fits  # the cards that the end of some column takes
    Cards heads  # the cards that can move, with their runs, after some digging
    Cards targets  # the cards that digging can uncover


cdef uint8_t[256][8] BITS_AS_BYTES
for _byte in range(256):
    for _bit in range(8):
        BITS_AS_BYTES[_byte][_bit] = _byte >> _bit & 1


cdef inline uint64_t as_bytes(Cards cards, int word) noexcept nogil:
    """Eight cards of a set, as a byte each."""
    cdef uint64_t spread
    memcpy(&spread, BITS_AS_BYTES[cards >> 8 * word & 255], 8)
    return spread


cdef inline Reachable find_reachable(Listing* at, bint narrow) noexcept nogil:
    """Fill in the cards' traits, and the accesses of those within reach."""
    cdef const State* state = at.state
    cdef Scoring* scoring = at.scoring
    cdef Reachable seen = Reachable(0, state.in_cells, state.tops)
    cdef Cards cards = state.tops, takers = 0, nexts = next_cards(state.home)
    cdef uint8_t walk[DECK + 1]
    cdef size_t walked = 0, found = 0, card, under
    cdef int word, reach = at.reach
    cdef uint64_t traits
    cdef const Resting* resting
    cdef Access access
    while cards:
        card = take_first(&cards)
        seen.fits |= at.rules.takes[card]
        at.accesses[card] = access_of(0, card, card, 0)
        walk[found] = card
        found += 1
    cards = state.in_cells
    while cards:
        card = take_first(&cards)
        takers |= at.rules.goes_on[card]
        at.accesses[card] = access_of(0, card, CELL, 0)
    for word in range(UNDER_WORDS):
        traits = (
            as_bytes(nexts, word) * IS_NEXT
            + as_bytes(nexts << 4 & whole_deck(), word) * IS_SECOND
            + as_bytes(seen.fits, word) * FITS
            + as_bytes(takers, word) * TAKES_FROM_CELL
        )
        memcpy(&at.traits[8 * word], &traits, 8)

    # Go down all the columns at once: as far as the cells can dig, then to the head of that run.
    while walked < found:
        card = walk[walked]
        walked += 1
        under = state.under[card]
        resting = &scoring.resting[card][under]
        access = at.accesses[card] & (access_of(255, 0, 255, -1) | -resting.is_built)
        access += resting.digging + scoring.digging[at.traits[card]]
        at.accesses[under] = access
        seen.heads |= bit(card)
        if not narrow:
            seen.targets |= <Cards>(depth_at(access) <= reach) << under
        walk[found] = under
        found += depth_at(access) <= reach + resting.leeway
    seen.targets &= whole_deck()
    at.accesses[TABLE] = 0
    return seen


cdef inline int score_of(Listing* at) noexcept nogil:
    return state_score(at.state, at.rules, at.scoring)


cdef inline int space_score(const Listing* at) noexcept nogil:
    return at.scoring.space[space_of(at.state.free_cells, at.state.empty_columns)]


cdef inline int work_per_position(const Listing* at) noexcept nogil:
    return 14 + 18 * at.scoring.looks_deep


cdef inline void offer_home(Listing* at, size_t card, size_t place) noexcept nogil:
    """Offer to send `card` home from where the card `place` lies."""
    cdef Scoring* scoring = at.scoring
    cdef Access access = at.accesses[place]
    cdef size_t under = at.state.under[place]
    cdef const Resting* resting = &scoring.resting[place][under]
    cdef int score, steps
    if depth_at(access) <= at.reach:
        score = cost_at(access) + resting.leaving + scoring.weights.to_home
        score += scoring.freeing[at.traits[under]]
        score += scoring.space[at.space - space_of(depth_at(access), 0) + resting.vacates]
        steps = depth_at(access) + has(at.to.paid_home, card)
        offer(&at.to, score, steps, move_of(card, HOME, place, top_at(access), 0))


cdef inline void offer_run(Listing* at, size_t card, size_t onto, int score) noexcept nogil:
    """Offer the run that `card` heads, shortened by as little digging as the limit needs."""
    cdef Scoring* scoring = at.scoring
    cdef size_t last = run_end_at(at.accesses[card]), under = at.state.under[card]
    cdef const Resting* resting = &scoring.resting[card][under]
    cdef int dug = depth_at(at.accesses[last]) + depth_at(at.accesses[onto])
    cdef int length = depth_at(at.accesses[card]) - depth_at(at.accesses[last]) + 1
    cdef int space, to_empty = onto == TABLE
    cdef Move move
    while dug <= at.reach:
        space = at.space - space_of(dug, 0)
        if length <= at.rules.limits[to_empty][space]:
            score += (
                cost_at(at.accesses[last])
                + resting.leaving
                + scoring.freeing[at.traits[under]]
                + scoring.resting[card][onto].score
                + scoring.space[space + resting.vacates - to_empty]
            )
            move = move_of(card, onto, last, top_at(at.accesses[card]), top_at(at.accesses[onto]))
            offer(&at.to, score, dug + 1, move)
            return
        dug += 1
        length -= 1
        last = at.state.under[last]


cdef inline void list_moves(Listing* at, bint narrow) noexcept nogil:
    """Queue every move. A `narrow` list leaves out the unlikely ones, and so proves nothing."""
    cdef const State* state = at.state
    cdef const Rules* rules = at.rules
    cdef Scoring* scoring = at.scoring
    cdef const Weights* w = &scoring.weights
    cdef const Resting* resting
    cdef Cards cards, places, wanted, loose
    cdef size_t card, under, onto
    cdef int score, space = space_of(state.free_cells, state.empty_columns)
    cdef Access access
    at.space, at.reach = space, state.free_cells if rules.roomier_is_better else 0
    cdef Reachable seen = find_reachable(at, narrow)
    if w.fitting:
        at.to.score += w.fitting * count_of(seen.fits & ~state.home) >> 2

    cards = seen.heads & next_cards(state.home)
    while cards:
        card = take_first(&cards)
        offer_home(at, card, card)
    if rules.in_easier_game:
        loose = loose_cards(state, rules)
        cards = loose & next_cards(state.home)
        while cards:
            card = take_first(&cards)
            places = rules.alike[card] & loose & seen.heads
            while places:
                offer_home(at, card, take_first(&places))

    # Of the cell moves that dig for nothing, only those that empty a column are of use.
    cards = state.bases & seen.heads if rules.roomier_is_better else state.tops
    while cards:
        card = take_first(&cards)
        access, under = at.accesses[card], state.under[card]
        if depth_at(access) < state.free_cells:
            resting = &scoring.resting[card][under]
            score = cost_at(access + resting.digging + scoring.digging[at.traits[card]])
            score += w.to_clear if under == TABLE else scoring.freeing[at.traits[under]]
            score += scoring.space[space - space_of(depth_at(access) + 1, 0) + resting.vacates]
            offer(&at.to, score, depth_at(access) + 1, move_of(card, CELL, card, top_at(access), 0))

    cards = seen.heads & rules.fills & ~state.bases if state.empty_columns else 0
    if narrow:
        cards &= ~state.built
    while cards:
        offer_run(at, take_first(&cards), TABLE, w.to_empty)

    wanted, cards = seen.fits, seen.targets & ~state.tops
    while cards:
        wanted |= rules.takes[take_first(&cards)]
    cards = seen.heads & wanted
    while cards:
        card = take_first(&cards)
        places = rules.goes_on[card] & seen.targets & ~bit(state.under[card])
        while places:
            onto = take_first(&places)
            access = at.accesses[onto]
            score = w.covers_next * (at.traits[onto] & IS_NEXT)
            score += w.covers_disorder * (state.under[onto] < onto)
            if not narrow:
                score += cost_at(access) + w.dig_target * depth_at(access)
            if top_at(access) != top_at(at.accesses[card]):
                offer_run(at, card, onto, score)
            elif depth_at(access) > depth_at(at.accesses[card]):  # the card is dug out, and comes back
                score += scoring.resting[card][onto].score - scoring.resting[card][CELL].score
                score += scoring.space[space - space_of(depth_at(access) - 1, 0)]
                offer(&at.to, score, depth_at(access) + 1, move_of(card, onto, card, CELL, top_at(access)))
