# Guessing how far a position is from a win. Scores only order the search, so no weight can change
# a verdict.
#
# Provides: `Weights`, `Scoring` and `prepare`, which spreads the one into the other; `state_score`;
# and `Access`, which moves.pxi scores its moves by.
# Expects: state.pxi.

cdef struct Weights:
    # Each card that is not home; and more by what it rests on.
    int card
    int gap  # on a card that does not take it
    int gap_rank
    int gap_upward
    int gap_size
    int gap_same_suit
    int gap_king
    int gap_on_low
    int gap_fall
    int built_rank  # on one that does
    int base  # on the table
    int base_rank
    int base_king
    int base_high
    int base_low
    int cell  # in a cell
    int cell_rank
    int cell_king
    int cell_low
    # Scarce space: at most so many free cells or empty columns, or neither.
    int free_0
    int free_1
    int free_2
    int free_3
    int empty_0
    int empty_1
    int empty_2
    int cramped
    int fitting  # each card that the end of some column takes
    int home_early  # each card that is left behind by a foundation
    int repeats  # see `repeat_score`
    int step  # each move made so far
    # The move itself: what it digs out, where it goes and comes from, and what it uncovers.
    int dig
    int dig_fits
    int dig_next
    int dig_target
    int to_home
    int to_empty
    int to_clear
    int from_cell
    int splits  # it breaks up a run
    int frees_next
    int frees_second
    int frees_cell
    int frees_fit
    int covers_next
    int covers_disorder
    # Runs that lie above cards which go home before them. These cost a walk down every column.
    int blocks_suit
    int blocks_rank
    int blocks_next
    int blocks_second
    int buries  # a run above a card that it could go on
    int card_blocks  # one card above an earlier one of its suit
    int next_depth  # each card above one that a foundation takes next


cdef enum:  # A card's traits: how it stands to the rest of a position.
    IS_NEXT = 1  # for its foundation
    IS_SECOND = 2
    FITS = 4  # on the end of some column
    TAKES_FROM_CELL = 8
    TRAITS = 16


# What it takes to uncover a card, in one word, so that one addition goes a card further down.
# From the lowest byte: how many cards cover it; the last card of the run that it heads; the last
# card of its column, or CELL; and in the high half, the change in score from digging them out.
ctypedef int64_t Access


cdef inline Access access_of(int depth, int run_end, int top, int cost) noexcept nogil:
    return depth | run_end << 8 | top << 16 | <uint64_t>cost << 32


cdef inline int depth_at(Access access) noexcept nogil:
    return <uint8_t>access


cdef inline int run_end_at(Access access) noexcept nogil:
    return <uint8_t>(access >> 8)


cdef inline int top_at(Access access) noexcept nogil:
    return <uint8_t>(access >> 16)


cdef inline int cost_at(Access access) noexcept nogil:
    return access >> 32


cdef struct Resting:
    # A card that rests on some particular thing.
    Access digging  # what digging it out adds to its access, to give that of the thing
    int16_t score
    int16_t leaving  # the change in score when it leaves
    uint8_t vacates  # the space that it then leaves, in the form of `space_of`
    int8_t is_built
    int16_t leeway  # added to a move's reach: far more in a run, and far less on the table


cdef struct Scoring:
    Weights weights
    Resting resting[DECK][64]  # 64 makes the index a shift
    int16_t space[SPACES]
    Access digging[TRAITS]  # by the traits of the card that is dug out
    int16_t freeing[TRAITS]  # by the traits of the card that a move uncovers
    bint looks_deep


cdef inline int lowness(int rank) noexcept nogil:
    """4 for the first rank, down to 0 for the fifth and all after it."""
    return max(4 - rank, 0)


cdef int resting_score(const Weights* w, int card, int under, bint is_built) noexcept nogil:
    cdef int rank = card >> 2, rise = rank - (under >> 2)
    if under == HOME:
        return 0
    if under == CELL:
        return (
            w.card + w.cell + w.cell_rank * rank // 12
            + w.cell_king * (rank == 12) + w.cell_low * lowness(rank) // 4
        )
    if under == TABLE:
        return (
            w.card + w.base + w.base_rank * (12 - rank) // 12 + w.base_king * (rank == 12)
            + w.base_high * lowness(12 - rank) // 4
            + w.base_low * lowness(rank) // 4
        )
    if is_built:
        return w.card + w.built_rank * (rank - 6) // 12
    return (
        w.card + w.gap + w.gap_rank * (rank - 6) // 12 + w.gap_king * (rank == 12)
        + w.gap_on_low * lowness(under >> 2) // 4 + w.gap_fall * max(-rise, 0) // 12
        + (rise > 0) * (
            w.gap_upward + w.gap_size * rise // 12 + w.gap_same_suit * (card & 3 == under & 3)
        )
    )


cdef void prepare(Scoring* scoring, const Rules* rules) noexcept nogil:
    """Spread the weights into tables."""
    cdef const Weights* w = &scoring.weights
    cdef Resting* resting
    cdef int card, under, free, empty, traits, cost
    for card in range(DECK):
        for under in range(HOME + 1):
            resting = &scoring.resting[card][under]
            resting.is_built = has(rules.takes[under], card)
            resting.score = resting_score(w, card, under, resting.is_built)
            resting.leaving = (
                w.splits * resting.is_built + w.from_cell * (under == CELL) - resting.score
            )
            cost = resting_score(w, card, CELL, False) - resting.score + w.dig
            resting.digging = access_of(1, 0 if resting.is_built else under, 0, cost)
            resting.leeway = DECK * (resting.is_built - (under >= TABLE))
            resting.vacates = space_of(under == CELL, under == TABLE)
    for free in range(MAX_CELLS + 1):
        for empty in range(MAX_COLUMNS + 1):
            scoring.space[space_of(free, empty)] = (
                w.free_0 * (free == 0)
                + w.free_1 * (free <= 1)
                + w.free_2 * (free <= 2)
                + w.free_3 * (free <= 3)
                + w.empty_0 * (empty == 0)
                + w.empty_1 * (empty <= 1)
                + w.empty_2 * (empty <= 2)
                + w.cramped * (free + empty == 0)
            )
    for traits in range(TRAITS):
        cost = w.dig_fits * (traits & FITS != 0) + w.dig_next * (traits & IS_NEXT != 0)
        scoring.digging[traits] = access_of(0, 0, 0, cost)
        scoring.freeing[traits] = (
            w.frees_next * (traits & IS_NEXT != 0)
            + w.frees_second * (traits & IS_SECOND != 0)
            + w.frees_fit * (traits & FITS != 0)
            + w.frees_cell * (traits & TAKES_FROM_CELL != 0)
        )
    scoring.looks_deep = w.blocks_suit or w.blocks_rank or w.blocks_next or w.blocks_second


cdef inline int grain_of(const Rules* rules) noexcept nogil:
    return 0


cdef inline int state_score(
    const State* state, const Rules* rules, Scoring* scoring
) noexcept nogil:
    """A position's score, but for its free space, which each move's score includes."""
    cdef int card, score = 0
    for card in range(0, DECK, 4):
        score += (
            scoring.resting[card][state.under[card]].score
            + scoring.resting[card + 1][state.under[card + 1]].score
            + scoring.resting[card + 2][state.under[card + 2]].score
            + scoring.resting[card + 3][state.under[card + 3]].score
        )
    if scoring.looks_deep:
        score += blocking_score(state, rules, &scoring.weights)
    if scoring.weights.home_early:
        score += scoring.weights.home_early * cards_left_behind(state) >> 2
    return score


cdef inline int cards_left_behind(const State* state) noexcept nogil:
    """Summed over the foundations, the cards that rank below its top card and are not home."""
    cdef Cards top_cards = state.home & ~(state.home >> 4)
    cdef int count = 0
    while top_cards:
        count += count_of(lower_ranks(take_first(&top_cards)) & ~state.home)
    return count


cdef inline uint64_t progress_of(const State* state, const Rules* rules) noexcept nogil:
    """A hash of the foundations and of the cards that lie where no move could put them."""
    return hash_of_pair(state.built | state.bases | state.in_cells | state.home, state.home)


cdef int blocking_score(const State* state, const Rules* rules, const Weights* w) noexcept nogil:
    """The score of the runs that lie above cards which must go home before them."""
    cdef Cards nexts = next_cards(state.home), tops = state.tops, below, lower
    cdef int top, card, under, runs, depth, ends, score = 0
    while tops:
        top = take_first(&tops)
        below = 0
        card = top
        while card != TABLE:
            below |= bit(card)
            card = state.under[card]
        runs = depth = lower = 0
        card = top
        while card != TABLE:
            under = state.under[card]
            below ^= bit(card)
            lower |= earlier_in_suit(card)
            ends = not rules.takes[under] & bit(card)
            score += runs * (w.blocks_next * has(nexts, card) + w.blocks_second * has(nexts << 4, card))
            score += ends * (
                w.blocks_suit * (below & lower != 0)
                + w.blocks_rank * (below & lower_ranks(card) != 0)
            )
            score += w.card_blocks * (below & earlier_in_suit(card) != 0)
            score += w.next_depth * depth * has(nexts, card)
            score += w.buries * ends * (below & rules.goes_on[card] != 0)
            depth += 1
            runs += ends
            lower &= <Cards>ends - 1
            card = under
    return score
