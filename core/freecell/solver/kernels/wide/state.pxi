# Positions with twins, choosy cells and any foundations, and what a move does to one.
# encoding.py describes the numbers for cards, places and futures.
#
# Provides: `Future`, `Rules`, `State`, `Trace`, `move_of`, `step`, `play` and `is_won`.
# Expects: basics.pxi, and `play_easier` from easier_game.pxi.

cdef enum:
    MAX_CARDS = 3 * DECK
    MAX_PILES = 12
    FIRST_CELL = MAX_COLUMNS
    FIRST_PILE = FIRST_CELL + MAX_CELLS
    PLACES = FIRST_PILE + MAX_PILES
    NO_CARD = DECK
    COPIES = 4  # of cards that the foundations cannot tell apart, so many are ranked by lateness
    NEVER = 255
    KEY_HEAD = 56  # the bytes of a State before `cards`
    MOST_MOVES = MAX_CARDS * (MAX_CARDS + PLACES)  # above every card to every place


cdef struct Future:
    Cards takes
    Cards takes_second  # what it may take after that
    int room
    int places
    uint16_t after[DECK]
    Cards next_after[DECK]  # what it may take straight after each card, now or later
    # The rest only guides the search.
    Cards kin[DECK]  # the cards that it never tells apart from each
    uint8_t waits[COPIES][64]  # the first few numbers of cards after which it could take each
    uint8_t lateness[COPIES][64]  # the same as a share of a whole pile, from 0 to LATEST


cdef struct Rules:
    int columns
    int cells
    int decks
    int piles
    int key_words
    Cards takes[DECK + 1]
    Cards goes_on[DECK + 1]
    Cards fills
    uint8_t limits[2][SPACES]  # by whether the run goes to an empty column
    Cards waits_for[DECK]
    bint roomier_is_better
    bint single_cards  # no run ever moves as one
    Cards next_home[DECK]  # what any of the root's piles may take straight after each card
    # See easier_game.pxi. Sets of classes are masks too.
    bint has_easier_game
    bint in_easier_game
    int classes
    uint8_t class_of[DECK + 1]
    uint64_t first_classes  # of their chains
    uint64_t filling_classes
    const Future* futures
    # Cells that take the same cards are of one kind, and lie side by side. Vacancies are counted
    # in one word, five bits to a kind, so that one subtraction checks a whole dig.
    Cards cell_takes[MAX_CELLS]
    uint8_t kind[MAX_CELLS]
    uint64_t vacancy_for[DECK + 1]  # 1 in the count of a kind that takes the card; or 0
    uint64_t open_vacancy  # likewise for the kind that takes every card


cdef struct State:
    # A key of `key_words`, the same for any order of columns, of piles and of a kind's cells.
    uint16_t piles[MAX_PILES]  # their futures
    uint8_t cells[MAX_CELLS]
    uint8_t starts[MAX_COLUMNS + 2]  # each column's place in `cards`, and then their end
    uint8_t cards[MAX_CARDS + 4]  # column after column, buried card first; then zeros
    # The rest follows from the key.
    uint64_t vacancies
    Cards away  # the cards with a copy that is not home
    int count_away
    uint8_t left[DECK]


# The single steps that moves come to, for the caller. Searching passes NULL.
cdef struct Trace:
    int length
    uint8_t steps[3 * (MAX_CARDS + 2 * MAX_CELLS + 1)]
    uint8_t names[PLACES]  # the caller's number for each place, as the state is put in order


cdef void begin_trace(Trace* trace) noexcept nogil:
    cdef int place
    trace.length = 0
    for place in range(PLACES):
        trace.names[place] = place


cdef list traced_steps(const Trace* trace):
    return [
        (trace.steps[at], trace.steps[at + 1], trace.steps[at + 2])
        for at in range(0, trace.length, 3)
    ]


cdef inline Move move_of(int source, int dug, int count, int target, int uncovered) noexcept nogil:
    """`dug` cards leave the source for cells, and `uncovered` the target; then `count` move.

    Where both places are one column, the card that score_on under the `dug` goes to a cell with the
    rest of the `uncovered`, and comes back.
    """
    return source | dug << 6 | count << 10 | target << 18 | uncovered << 24


cdef inline int height_of(const State* state, int column) noexcept nogil:
    return state.starts[column + 1] - state.starts[column]


cdef inline int top_of(const State* state, int column) noexcept nogil:
    return state.cards[state.starts[column + 1] - 1] if height_of(state, column) else NO_CARD


cdef inline bint is_built_at(const State* state, const Rules* rules, int index) noexcept nogil:
    """Whether the card at `index` of `cards`, which is not first in its column, is built."""
    return has(rules.takes[state.cards[index - 1]], state.cards[index])


cdef inline bint is_won(const State* state) noexcept nogil:
    return state.count_away == 0


cdef inline void resize(State* state, const Rules* rules, int column, int growth) noexcept nogil:
    cdef int end = state.starts[column + 1], last = state.starts[rules.columns], later
    memmove(&state.cards[end + growth], &state.cards[end], last - end)
    for later in range(last + growth, last):
        state.cards[later] = 0
    for later in range(column + 1, rules.columns + 1):
        state.starts[later] += growth


cdef inline void put_on_pile(State* state, const Rules* rules, int card, int pile) noexcept nogil:
    state.piles[pile] = rules.futures[state.piles[pile]].after[card]
    state.count_away -= 1
    state.left[card] -= 1
    state.away ^= <Cards>(state.left[card] == 0) << card


cdef inline void step(
    State* state, const Rules* rules, int source, int count, int target, Trace* trace
) noexcept nogil:
    cdef uint8_t moved[MAX_CARDS]
    if source < FIRST_CELL:
        memcpy(moved, &state.cards[state.starts[source + 1] - count], count)
        resize(state, rules, source, -count)
    else:
        moved[0], state.cells[source - FIRST_CELL] = state.cells[source - FIRST_CELL], NO_CARD
        state.vacancies += bit(5 * rules.kind[source - FIRST_CELL])
    if target < FIRST_CELL:
        resize(state, rules, target, count)
        memcpy(&state.cards[state.starts[target + 1] - count], moved, count)
    elif target < FIRST_PILE:
        state.cells[target - FIRST_CELL] = moved[0]
        state.vacancies -= bit(5 * rules.kind[target - FIRST_CELL])
    else:
        put_on_pile(state, rules, moved[0], target - FIRST_PILE)
    if trace != NULL:
        trace.steps[trace.length] = trace.names[source]
        trace.steps[trace.length + 1] = count
        trace.steps[trace.length + 2] = trace.names[target]
        trace.length += 3


cdef inline int dig(
    State* state, const Rules* rules, int column, int count, Trace* trace
) noexcept nogil:
    """Put a column's last cards into cells, which must be there. Returns the last cell used."""
    cdef int cell = 0, card
    while count:
        cell, card = 0, top_of(state, column)
        while state.cells[cell] != NO_CARD or not has(rules.cell_takes[cell], card):
            cell += 1
        step(state, rules, column, 1, FIRST_CELL + cell, trace)
        count -= 1
    return FIRST_CELL + cell


cdef inline void play(State* state, const Rules* rules, Move move, Trace* trace) noexcept nogil:
    cdef int source = move & 63, dug = move >> 6 & 15, count = move >> 10 & 255
    cdef int target = move >> 18 & 63, uncovered = move >> 24 & 15
    if rules.in_easier_game:
        play_easier(state, rules, move)
        return
    if source == target:
        source = dig(state, rules, source, dug + 1, trace)
        uncovered -= dug + 1
    else:
        dig(state, rules, source, dug, trace)
    dig(state, rules, target, uncovered, trace)
    if count:  # a move of no cards only digs
        step(state, rules, source, count, target, trace)
