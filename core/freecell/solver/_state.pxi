# Positions, and what a move does to one. one_deck.py describes the representation.

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int first_of(unsigned long long bits) {
        unsigned long index; _BitScanForward64(&index, bits); return (int)index;
    }
    #else
    #define first_of(bits) __builtin_ctzll(bits)
    #endif
    #define bit(index) (1ULL << (index))
    """
    int first_of(uint64_t bits) noexcept nogil  # the lowest set bit; there must be one
    uint64_t bit(int index) noexcept nogil

ctypedef uint64_t Cards

cdef enum:
    DECK = 52
    TABLE = 52
    CELL = 53
    HOME = 54
    MAX_COLUMNS = 18
    MAX_CELLS = 12
    SPACES = 32 * (MAX_CELLS + 1)
    KEY_WORDS = 7  # `under` and the four bytes after it, as 64-bit words


cdef struct Rules:
    int columns
    int cells
    Cards takes[HOME + 1]  # no card is "built" on TABLE, CELL or HOME
    Cards goes_on[DECK]
    Cards fills
    uint8_t limits[2][SPACES]  # by whether the run goes to an empty column
    Cards waits_for[DECK]
    bint roomier_is_better


cdef struct State:
    # The first 56 bytes are the position's key. The masks follow from them.
    uint8_t under[DECK]
    uint8_t free_cells
    uint8_t empty_columns
    uint16_t zero
    Cards tops  # the last card of each column
    Cards in_cells
    Cards home


# A search move digs before it plays: whatever covers the card, or the card it goes on, is first
# put into cells. Cell moves that no later move needs are thus never tried, which is sound when
# roomier is better: in any winning line, a cell move can be put off until the next move needs it.
ctypedef uint32_t Move


# The single steps that moves come to, for the caller. Searching passes NULL.
cdef struct Trace:
    int length
    uint8_t steps[2 * (2 * DECK + 2 * MAX_CELLS + 1)]


cdef inline Cards whole_deck() noexcept nogil:
    return bit(DECK) - 1


cdef inline int has(Cards cards, int card) noexcept nogil:
    return cards >> card & 1


cdef inline int take_first(Cards* cards) noexcept nogil:
    cdef int card = first_of(cards[0])
    cards[0] &= cards[0] - 1
    return card


cdef inline int space_of(int free_cells, int empty_columns) noexcept nogil:
    """Free space as one index, which can be added and subtracted."""
    return 32 * free_cells + empty_columns


cdef inline Move move_of(
    int card, int onto, int last, int source_top, int target_top
) noexcept nogil:
    """`last` ends the moved run. The tops are where digging starts; a source in a cell has CELL."""
    return card | onto << 6 | last << 12 | source_top << 18 | target_top << 24


cdef inline Cards lower_ranks(int card) noexcept nogil:
    return bit(card & ~3) - 1


cdef inline Cards next_cards(Cards home) noexcept nogil:
    """The card that each foundation takes next."""
    return (home << 4 | 15) & ~home & whole_deck()


cdef inline void rest(State* state, int card, int onto, Trace* trace) noexcept nogil:
    state.under[card] = onto
    if trace != NULL:
        trace.steps[trace.length] = card
        trace.steps[trace.length + 1] = onto
        trace.length += 2


cdef inline void lift(State* state, int card) noexcept nogil:
    """Vacate a card's place. Written without branches: which place it is cannot be predicted."""
    cdef int below = state.under[card]
    state.tops = (state.tops & ~bit(card) | bit(below)) & whole_deck()
    state.in_cells &= ~bit(card)
    state.empty_columns += below == TABLE
    state.free_cells += below == CELL


cdef inline void to_cell(State* state, int card, Trace* trace) noexcept nogil:
    lift(state, card)
    state.in_cells |= bit(card)
    state.free_cells -= 1
    rest(state, card, CELL, trace)


cdef inline void to_home(State* state, int card, Trace* trace) noexcept nogil:
    lift(state, card)
    state.home |= bit(card)
    rest(state, card, HOME, trace)


cdef inline void dig(State* state, int top, int wanted, Trace* trace) noexcept nogil:
    """Put a column's cards into cells, from `top` down, until `wanted` is uncovered."""
    cdef int below
    while top != wanted:
        below = state.under[top]
        to_cell(state, top, trace)
        top = below


cdef inline void play(State* state, Move move, Trace* trace) noexcept nogil:
    cdef int card = move & 63, onto = move >> 6 & 63, last = move >> 12 & 63
    if move >> 18 & 63 != CELL:
        dig(state, move >> 18 & 63, last, trace)
    if onto == HOME:
        to_home(state, card, trace)
    elif onto == CELL:
        to_cell(state, card, trace)
    else:
        if onto != TABLE:
            dig(state, move >> 24, onto, trace)
        lift(state, card)
        state.tops = state.tops & ~bit(onto) | bit(last)
        state.empty_columns -= onto == TABLE
        rest(state, card, onto, trace)


cdef inline void send_home(State* state, const Rules* rules, Trace* trace) noexcept nogil:
    """Auto-play: autoplay.py's safe set, on masks."""
    cdef Cards going, ready, cards, waiting, away
    cdef int card
    while True:
        going = next_cards(state.home)
        ready = going & (state.tops | state.in_cells)
        while ready:
            waiting, cards, away = 0, going, ~(state.home | going)
            while cards:
                card = take_first(&cards)
                waiting |= <Cards>(rules.waits_for[card] & away != 0) << card
            if not waiting:
                break
            going &= ~waiting
            ready &= going
        if not ready:
            return
        while ready:
            to_home(state, take_first(&ready), trace)


cdef inline void tidy(State* state, const Rules* rules, Trace* trace) noexcept nogil:
    """Build each card in a cell onto a column, where one takes it.

    The cell that this frees can take the card back, so the two positions are one to the search.
    """
    cdef Cards waiting = state.in_cells, places
    cdef int card, onto
    while waiting:
        card = take_first(&waiting)
        places = rules.goes_on[card] & state.tops
        if places:
            onto = first_of(places)
            state.in_cells ^= bit(card)
            state.free_cells += 1
            state.tops ^= bit(onto) | bit(card)
            rest(state, card, onto, trace)
            waiting |= rules.takes[card] & state.in_cells


cdef void set_up(State* state, const Rules* rules, const uint8_t* under) noexcept nogil:
    cdef Cards covered = 0
    cdef int card, below
    memcpy(state.under, under, DECK)
    state.free_cells = rules.cells
    state.empty_columns = rules.columns
    state.zero = 0
    state.in_cells = state.home = 0
    for card in range(DECK):
        below = state.under[card]
        covered |= bit(below)
        state.empty_columns -= below == TABLE
        state.free_cells -= below == CELL
        state.in_cells |= <Cards>(below == CELL) << card
        state.home |= <Cards>(below == HOME) << card
    state.tops = whole_deck() & ~(covered | state.in_cells | state.home)


cdef void deal(
    uint8_t* under, const uint8_t* deck, int columns, uint64_t number, int cards_in_cells
) noexcept nogil:
    """deals.py's shuffle of `deck`, dealt in rows with the last cards in the cells."""
    cdef uint8_t left[DECK]
    cdef uint8_t tops[MAX_COLUMNS]
    cdef uint32_t seed = <uint32_t>number
    cdef uint32_t keep = 0x7FFF if number < bit(31) else 0xFFFF
    cdef uint32_t force = 0x8000 if bit(31) <= number < bit(32) else 0
    cdef uint32_t extra = number >= bit(32)
    cdef uint32_t size, index
    cdef int card, column = 0
    memcpy(left, deck, DECK)
    memset(tops, TABLE, sizeof(tops))
    for size in range(DECK, 0, -1):
        seed = seed * 214013u + 2531011u
        index = ((seed >> 16 & keep | force) + extra) % size
        card = left[index]
        left[index] = left[size - 1]
        under[card] = CELL if <int>size <= cards_in_cells else tops[column]
        tops[column] = card
        column = 0 if column + 1 == columns else column + 1
