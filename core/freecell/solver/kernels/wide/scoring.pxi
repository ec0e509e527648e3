# Guessing how far a position is from a win. Scores only order the search, so no weight can change
# a verdict.
#
# A card's rank says little here, so its lateness stands in: how far along a foundation its place
# is. Of twins, the one that is easier to reach gets the earlier place.
#
# Provides: `Weights`, `Scoring` and `prepare`, which spreads the one into the other; `Listing` and
# `score_of`, which scores each card; and what a move and a position cost in work.
# Expects: state.pxi and queue.pxi, and futures that foresight.pxi has filled in.

cdef enum:
    LATEST = 31
    WORK_PER_TRY = 12


cdef struct Weights:
    # Each card that is not home; and more by what it rests on.
    int card
    int height
    int gap  # on a card that does not take it
    int gap_rank
    int gap_upward
    int gap_size
    int gap_king
    int base  # on the table
    int base_rank
    int base_king
    int cell  # in a cell
    int cell_rank
    int cell_king
    # Scarce space: at most so many free cells or empty columns, or neither.
    int free_0
    int free_1
    int free_2
    int free_4
    int empty_0
    int empty_1
    int empty_2
    int cramped
    int twins  # each pair of twins that are not home
    int fitting  # each card that the end of some column takes
    int repeats  # see `repeat_score`
    int step  # each move made so far
    # The move itself: what it digs out, where it goes and comes from, and what it uncovers.
    int dig
    int dig_fits
    int dig_next
    int dig_target
    int to_home
    int home_needed  # a card goes home while others could be built on it
    int home_ahead  # it goes on a pile that is ahead of the rest
    int to_empty
    int to_clear
    int from_cell
    int splits  # it breaks up a run
    int sidestep  # a built run moves from one card to another
    int frees_next
    int frees_second
    int frees_cell
    int frees_fit
    # Cards above others that go home before them: `blocks_*` if not built, and `run_*` if built.
    int blocks_suit
    int blocks_rank
    int blocks_size
    int blocks_next
    int blocks_second
    int run_suit
    int run_rank
    int run_next
    int run_second


cdef struct Scoring:
    Weights weights
    int16_t gap[LATEST + 1][LATEST + 1]  # by the lateness of a card, and of the one beneath
    int16_t blocks[2][LATEST + 1][LATEST + 1]  # by whether it is built, its own, and the earliest
    int16_t base[LATEST + 1]
    int16_t cell[LATEST + 1]
    int16_t space[SPACES]


cdef struct ScoredCard:
    # A card in a column or a cell, and all that it and the cards beneath mean to one laid on it.
    uint8_t card
    uint8_t lateness
    uint8_t is_next  # for a foundation, and the easiest of its kind to reach
    uint8_t is_second
    uint8_t earliest
    uint8_t nexts
    uint8_t seconds
    uint8_t is_built
    uint8_t height
    uint8_t earliest_in_suit[4]
    int score


cdef struct Listing:
    const State* state
    const Rules* rules
    Scoring* scoring
    Offers to
    uint8_t kin[DECK]  # the first card that the foundations cannot tell from each
    uint8_t suit[DECK]  # from 0 to 3, and the same for cards that go on the same piles
    int copies
    # These follow from the piles, and are worked out again only when those change.
    uint16_t piles[MAX_PILES]
    uint8_t lateness[COPIES][64]
    Cards nexts
    Cards seconds
    ScoredCard scored_cards[MAX_CARDS + MAX_CELLS]  # as in `cards`, and then the cells
    # For listing moves.
    Cards fits  # the cards that the end of some column takes
    Cards takers  # the cards that take one from a cell
    int free_cells
    int empty_columns


cdef inline int grain_of(const Rules* rules) noexcept nogil:
    return rules.decks


cdef inline int work_per_position(const Listing* at) noexcept nogil:
    return 20 + at.state.count_away // 2


cdef void prepare(Scoring* scoring, const Rules* rules) noexcept nogil:
    """Spread the weights into tables."""
    cdef const Weights* w = &scoring.weights
    cdef int late, other, free, empty
    for late in range(LATEST + 1):
        scoring.base[late] = w.card + w.base + w.base_rank * (24 - late) // 24
        scoring.cell[late] = w.card + w.cell + w.cell_rank * late // 24
        for other in range(LATEST + 1):
            scoring.gap[late][other] = w.gap + w.gap_rank * (late - 12) // 24 + (late > other) * (
                w.gap_upward + w.gap_size * (late - other) // 24
            )
            scoring.blocks[0][late][other] = w.card + (late > other) * (
                w.blocks_rank + w.blocks_size * (late - other) // 24
            )
            scoring.blocks[1][late][other] = w.card + (late > other) * w.run_rank
    for free in range(MAX_CELLS + 1):
        for empty in range(MAX_COLUMNS + 1):
            scoring.space[space_of(free, empty)] = (
                w.free_0 * (free == 0)
                + w.free_1 * (free <= 1)
                + w.free_2 * (free <= 2)
                + w.free_4 * max(5 - free, 0)
                + w.empty_0 * (empty == 0)
                + w.empty_1 * (empty <= 1)
                + w.empty_2 * (empty <= 2)
                + w.cramped * (free + empty == 0)
            )


cdef inline void score_on(
    const Listing* at, ScoredCard* scored, const ScoredCard* below
) noexcept nogil:
    """Score a card that lies on `below`, or on the table if that is NULL."""
    cdef const Scoring* scoring = at.scoring
    cdef const Weights* w = &scoring.weights
    cdef int late = scored.lateness, suit = at.suit[scored.card]
    cdef int is_king = not at.rules.goes_on[scored.card]
    cdef int blocks_suit
    if below == NULL:
        scored.score = scoring.base[late] + w.base_king * is_king
        scored.earliest, scored.nexts, scored.seconds = late, scored.is_next, scored.is_second
        scored.is_built = scored.height = 0
        memset(scored.earliest_in_suit, LATEST, 4)
        scored.earliest_in_suit[suit] = late
        return
    scored.is_built = has(at.rules.takes[below.card], scored.card)
    blocks_suit = late > below.earliest_in_suit[suit]
    scored.height = below.height + 1
    scored.score = scoring.blocks[scored.is_built][late][below.earliest]
    if scored.is_built:
        scored.score += w.run_suit * blocks_suit + w.run_next * below.nexts + w.run_second * below.seconds
    else:
        scored.score += scoring.gap[late][below.lateness] + w.gap_king * is_king
        scored.score += w.blocks_suit * blocks_suit + w.blocks_next * below.nexts
        scored.score += w.blocks_second * below.seconds + (w.height * scored.height >> 3)
    scored.earliest = min(late, below.earliest)
    scored.nexts, scored.seconds = below.nexts + scored.is_next, below.seconds + scored.is_second
    memcpy(scored.earliest_in_suit, below.earliest_in_suit, 4)
    scored.earliest_in_suit[suit] = min(late, below.earliest_in_suit[suit])


cdef inline int cell_score(const Listing* at, const ScoredCard* scored) noexcept nogil:
    cdef bint is_king = not at.rules.goes_on[scored.card]
    return at.scoring.cell[scored.lateness] + at.scoring.weights.cell_king * is_king


cdef void rank_by_lateness(Listing* at) noexcept nogil:
    """Merge the places that the piles have for each card, earliest first."""
    cdef uint8_t late[64]
    cdef uint8_t* known
    cdef uint8_t earlier
    cdef const Future* future
    cdef int pile, own, copy, card
    memcpy(at.piles, at.state.piles, sizeof(at.piles))
    memset(at.lateness, LATEST, sizeof(at.lateness))
    at.nexts = at.seconds = 0
    for pile in range(at.rules.piles):
        future = &at.rules.futures[at.piles[pile]]
        at.nexts |= future.takes
        at.seconds |= future.takes_second
        for own in range(at.copies):
            memcpy(late, future.lateness[own], 64)
            for copy in range(own, at.copies):
                known = at.lateness[copy]
                for card in range(64):
                    earlier = min(known[card], late[card])
                    late[card] = max(known[card], late[card])
                    known[card] = earlier


cdef inline void rank_copy(Listing* at, ScoredCard* scored, int card, uint8_t* met) noexcept nogil:
    """Give a card the earliest place on the foundations that none of its kin has yet."""
    cdef int copy = met[at.kin[card]]
    met[at.kin[card]] += 1
    scored.card, scored.lateness = card, at.lateness[min(copy, at.copies - 1)][card]
    scored.is_built = False
    scored.is_next = has(at.nexts, card) & (copy == 0 or scored.lateness == at.lateness[0][card])
    scored.is_second = has(at.seconds, card) & (copy == 0 or scored.lateness == at.lateness[0][card])


cdef int score_of(Listing* at) noexcept nogil:
    """Score each card. The score leaves out free space, which each move's score includes."""
    cdef const State* state = at.state
    cdef ScoredCard* scored
    cdef uint8_t met[DECK]  # how many of each kin have been ranked
    cdef uint8_t walk[MAX_CARDS + 1]
    cdef uint8_t is_base[MAX_CARDS + 1]
    cdef int place, index, walked = 0, found = 0, pairs = 0, score = 0
    cdef int cards = state.starts[at.rules.columns]
    if memcmp(at.piles, state.piles, sizeof(at.piles)):
        rank_by_lateness(at)
    memset(met, 0, sizeof(met))
    memset(is_base, 0, sizeof(is_base))
    for place in range(at.rules.cells):
        if state.cells[place] != NO_CARD:
            scored = &at.scored_cards[MAX_CARDS + place]
            rank_copy(at, scored, state.cells[place], met)
            scored.score = cell_score(at, scored)
            score += scored.score
    for place in range(at.rules.columns):
        is_base[state.starts[place]] = True
        walk[found] = state.starts[place + 1] - 1
        found += height_of(state, place) > 0
    while walked < found:  # down all the columns at once
        index = walk[walked]
        walked += 1
        rank_copy(at, &at.scored_cards[index], state.cards[index], met)
        walk[found] = index - 1
        found += not is_base[index]
    for index in range(cards):
        scored = &at.scored_cards[index]
        score_on(at, scored, NULL if is_base[index] else scored - 1)
        score += scored.score
    if at.scoring.weights.twins:
        for index in range(DECK):
            pairs += state.left[index] * (state.left[index] - 1) // 2
        score += at.scoring.weights.twins * pairs
    return score


cdef inline uint64_t progress_of(const State* state, const Rules* rules) noexcept nogil:
    """A hash of the foundations and of the cards that lie where no move could put them."""
    cdef uint64_t mixed = 0, pair
    cdef int place, index
    for place in range(rules.piles):
        mixed = (mixed + state.piles[place]) * 0xC2B2AE3D27D4EB4FULL
    for place in range(rules.columns):
        for index in range(state.starts[place] + 1, state.starts[place + 1]):
            pair = (state.cards[index - 1] << 6 | state.cards[index]) * 0x9E3779B97F4A7C15ULL
            mixed += 0 if is_built_at(state, rules, index) else pair ^ pair >> 29
    return mixed


cdef inline int space_score(const Listing* at) noexcept nogil:
    cdef int place, free = 0, empty = 0
    for place in range(at.rules.cells):
        free += at.state.cells[place] == NO_CARD
    for place in range(at.rules.columns):
        empty += height_of(at.state, place) == 0
    return at.scoring.space[space_of(free, empty)]
