# Putting a state in order, so that its key is the same for any order of the places.
#
# Provides: `put_in_order`.
# Expects: state.pxi.

cdef inline void swap_names(Trace* trace, int place) noexcept nogil:
    if trace != NULL:
        trace.names[place - 1], trace.names[place] = trace.names[place], trace.names[place - 1]


cdef inline bint goes_before(const State* state, int column, int other) noexcept nogil:
    cdef const uint8_t* one = &state.cards[state.starts[column]]
    cdef const uint8_t* two = &state.cards[state.starts[other]]
    cdef int at
    for at in range(min(height_of(state, column), height_of(state, other))):
        if one[at] != two[at]:
            return one[at] < two[at]
    return height_of(state, column) < height_of(state, other)


cdef inline void put_in_order(State* state, const Rules* rules, Trace* trace) noexcept nogil:
    """Insertion sorts, since a move leaves little out of order."""
    cdef uint8_t held[MAX_CARDS]
    cdef int last, at, first, size, other
    for last in range(1, rules.piles):
        at = last
        while at and state.piles[at] < state.piles[at - 1]:
            state.piles[at], state.piles[at - 1] = state.piles[at - 1], state.piles[at]
            swap_names(trace, FIRST_PILE + at)
            at -= 1
    for last in range(1, rules.cells):
        at = last
        while at and state.cells[at] < state.cells[at - 1] and rules.kind[at] == rules.kind[at - 1]:
            state.cells[at], state.cells[at - 1] = state.cells[at - 1], state.cells[at]
            swap_names(trace, FIRST_CELL + at)
            at -= 1
    for last in range(1, rules.columns):
        at = last
        while at and goes_before(state, at, at - 1):
            first, size, other = state.starts[at - 1], height_of(state, at), height_of(state, at - 1)
            memcpy(held, &state.cards[first + other], size)
            memmove(&state.cards[first + size], &state.cards[first], other)
            memcpy(&state.cards[first], held, size)
            state.starts[at] = first + size
            swap_names(trace, at)
            at -= 1
