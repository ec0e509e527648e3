# One-deck positions, and what a move does to one. one_deck.py describes the representation.
#
# Provides: `Rules`, `State`, `Trace`, `move_of`, `play`, `is_won`, and dealing in rows.
# Expects: basics.pxi, and `exchange` from easier_game.pxi.

cdef enum:
    TABLE = 52
    CELL = 53
    HOME = 54
    UNDER_WORDS = 7  # `under` and the four bytes after it, as 64-bit words
    MOST_KEY_WORDS = 6
    MOST_MOVES = DECK * (DECK + 3)  # above what one position has: every card to every place


cdef struct Rules:
    int columns
    int cells
    Cards takes[HOME + 1]  # no card is "built" on TABLE, CELL or HOME
    Cards goes_on[DECK]
    Cards fills
    uint8_t limits[2][SPACES]  # by whether the run goes to an empty column
    Cards waits_for[DECK]
    bint roomier_is_better
    bint runs_move_when_full  # see dead_ends.pxi
    bint single_cards  # no run ever moves as one
    Cards alike[DECK]  # see easier_game.pxi
    bint has_easier_game
    bint in_easier_game
    # The key has a code for what each card rests on: see packing.pxi.
    int key_words
    int code_bits
    uint8_t code_word[DECK]
    uint8_t code_shift[DECK]
    uint8_t code[DECK][64]
    uint8_t coded[DECK][64]


cdef struct State:
    uint64_t key[MOST_KEY_WORDS]  # all else follows from it
    uint8_t under[DECK]
    uint8_t free_cells
    uint8_t empty_columns
    uint16_t zero
    Cards tops  # the last card of each column
    Cards bases  # the first
    Cards marks  # one or more cards of the run that ends each column, from which to find its head
    Cards built  # the cards that lie on one that takes them
    Cards in_cells
    Cards home


# The single steps that moves come to, for the caller. Searching passes NULL.
cdef struct Trace:
    int length
    uint8_t steps[2 * (2 * DECK + QUEUES)]


cdef inline void begin_trace(Trace* trace) noexcept nogil:
    trace.length = 0


cdef list traced_steps(const Trace* trace):
    return [(trace.steps[at], trace.steps[at + 1]) for at in range(0, trace.length, 2)]


cdef inline Move move_of(
    int card, int onto, int last, int source_top, int target_top
) noexcept nogil:
    """`last` ends the moved run. The tops are where digging starts; a source in a cell has CELL.

    Only in the easier game does a `card` go home from the place of another, which is `last`.
    """
    return card | onto << 6 | last << 12 | source_top << 18 | target_top << 24


cdef inline Cards lower_ranks(int card) noexcept nogil:
    return bit(card & ~3) - 1


cdef inline Cards earlier_in_suit(int card) noexcept nogil:
    return (bit(card) - 1) & 0x1111111111111ULL << (card & 3)


cdef inline Cards next_cards(Cards home) noexcept nogil:
    """The card that each foundation takes next."""
    return (home << 4 | 15) & ~home & whole_deck()


cdef inline void rest(
    State* state, const Rules* rules, int card, int onto, Trace* trace
) noexcept nogil:
    cdef uint64_t change = rules.code[card][state.under[card]] ^ rules.code[card][onto]
    state.key[rules.code_word[card]] ^= change << rules.code_shift[card]
    state.under[card] = onto
    if trace != NULL:
        trace.steps[trace.length] = card
        trace.steps[trace.length + 1] = onto
        trace.length += 2


cdef inline void lift(State* state, int card) noexcept nogil:
    """Vacate a card's place. Written without branches: which place it is cannot be predicted."""
    cdef int below = state.under[card]
    state.tops = (state.tops & ~bit(card) | bit(below)) & whole_deck()
    state.marks = (state.marks & ~bit(card) | (state.marks >> card & 1) << below) & whole_deck()
    state.bases &= ~bit(card)
    state.built &= ~bit(card)
    state.in_cells &= ~bit(card)
    state.empty_columns += below == TABLE
    state.free_cells += below == CELL


cdef inline void to_cell(State* state, const Rules* rules, int card, Trace* trace) noexcept nogil:
    lift(state, card)
    state.in_cells |= bit(card)
    state.free_cells -= 1
    rest(state, rules, card, CELL, trace)


cdef inline void to_home(State* state, const Rules* rules, int card, Trace* trace) noexcept nogil:
    lift(state, card)
    state.home |= bit(card)
    rest(state, rules, card, HOME, trace)


cdef inline void dig(
    State* state, const Rules* rules, int top, int wanted, Trace* trace
) noexcept nogil:
    """Put a column's cards into cells, from `top` down, until `wanted` is uncovered."""
    cdef int below
    while top != wanted:
        below = state.under[top]
        to_cell(state, rules, top, trace)
        top = below


cdef inline void play(State* state, const Rules* rules, Move move, Trace* trace) noexcept nogil:
    cdef int card = move & 63, onto = move >> 6 & 63, last = move >> 12 & 63
    if move >> 18 & 63 != CELL:
        dig(state, rules, move >> 18 & 63, last, trace)
    if onto == HOME:
        if card != last:
            exchange(state, rules, card, last)
        to_home(state, rules, card, trace)
    elif onto == CELL:
        to_cell(state, rules, card, trace)
    else:
        if onto != TABLE:
            dig(state, rules, move >> 24 & 63, onto, trace)
        state.marks |= bit(card)  # the others may all leave with the run
        lift(state, card)
        state.marks |= <Cards>(onto == TABLE) << card
        state.tops = state.tops & ~bit(onto) | bit(last)
        state.bases |= <Cards>(onto == TABLE) << card
        state.built |= <Cards>(onto != TABLE) << card
        state.empty_columns -= onto == TABLE
        rest(state, rules, card, onto, trace)


cdef inline int built_on(const State* state, const Rules* rules, int card) noexcept nogil:
    """The next card of a run that does not end at `card`."""
    cdef Cards cards = rules.takes[card] & state.built
    while state.under[first_of(cards)] != card:
        take_first(&cards)
    return first_of(cards)


cdef inline bint is_won(const State* state) noexcept nogil:
    return state.home == whole_deck()


cdef inline Cards resting_on(const State* state, uint64_t place) noexcept nogil:
    """The cards whose `under` is `place`, found eight at a time."""
    cdef uint64_t ones = 0x0101010101010101ULL, eight
    cdef const uint8_t* under = <const uint8_t*>state + sizeof(state.key)
    cdef Cards cards = 0
    cdef int word, at
    for word in range(UNDER_WORDS):
        eight = 0
        for at in range(8):  # one load, on a machine that has its bytes in this order
            eight |= <uint64_t>under[8 * word + at] << 8 * at
        eight = ~((eight ^ place * ones) + 127 * ones) >> 7 & ones
        cards |= eight * 0x0102040810204080ULL >> 56 << 8 * word
    return cards


cdef inline void complete_state(State* state, const Rules* rules) noexcept nogil:
    """Work out the masks and counts from `under`."""
    cdef Cards covered = 0, built = 0
    cdef int card
    state.free_cells, state.empty_columns, state.zero = rules.cells, rules.columns, 0
    state.home, state.in_cells = resting_on(state, HOME), resting_on(state, CELL)
    for card in range(DECK):
        covered |= bit(state.under[card])
        built |= rules.takes[state.under[card]] & bit(card)
    state.bases, state.built = resting_on(state, TABLE), built
    state.tops = whole_deck() & ~(covered | state.in_cells | state.home)
    state.marks = state.tops
    state.free_cells -= count_of(state.in_cells)
    state.empty_columns -= count_of(state.tops)


cdef void deal(
    uint8_t* under, const uint8_t* deck, int columns, uint64_t number, int cards_in_cells
) noexcept nogil:
    """Shuffle `deck` and deal it in rows, with the last cards in the cells."""
    cdef uint8_t cards[DECK]
    cdef int at
    memcpy(cards, deck, DECK)
    shuffle(cards, DECK, number)
    for at in range(DECK):
        under[cards[at]] = (
            CELL if at < cards_in_cells else cards[at + columns] if at + columns < DECK else TABLE
        )
