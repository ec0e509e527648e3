# What follows each move unasked: safe cards go home, cards leave the cells for the columns, and the
# state is put in order.
#
# Provides: `settle`, and its parts `certain_cards` and `put_in_order`.
# Expects: state.pxi.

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


cdef inline void send_home(State* state, const Rules* rules, Trace* trace) noexcept nogil:
    cdef Cards wanted, ready
    cdef int place, pile, card
    while True:
        wanted = ready = 0
        for pile in range(rules.piles):
            wanted |= rules.futures[state.piles[pile]].takes
        for place in range(rules.columns):
            ready |= bit(top_of(state, place))
        for place in range(rules.cells):
            ready |= bit(state.cells[place])
        if not ready & wanted:
            return
        ready = safe_among(certain_cards(state, rules), state.away | ~whole_deck(), ready, rules.waits_for)
        if not ready:
            return
        card, place, pile = first_of(ready), 0, 0
        while place < rules.columns and top_of(state, place) != card:
            place += 1
        if place == rules.columns:
            place = FIRST_CELL
            while state.cells[place - FIRST_CELL] != card:
                place += 1
        while not has(rules.futures[state.piles[pile]].takes, card):
            pile += 1
        step(state, rules, place, 1, FIRST_PILE + pile, trace)


cdef inline void tidy(State* state, const Rules* rules, Trace* trace) noexcept nogil:
    """Build each card in a cell onto a column, where one takes it.

    If the cell that this frees can take the card back, the two positions are one to the search.
    """
    cdef Cards fitting
    cdef int cell, column
    while True:
        fitting = 0
        for column in range(rules.columns):
            fitting |= rules.takes[top_of(state, column)]
        for cell in range(rules.cells):
            if has(fitting & rules.cell_takes[cell], state.cells[cell]):
                break
        else:
            return
        column = 0
        while not has(rules.takes[top_of(state, column)], state.cells[cell]):
            column += 1
        step(state, rules, FIRST_CELL + cell, 1, column, trace)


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


cdef inline void settle(State* state, const Rules* rules, Move manner, Trace* trace) noexcept nogil:
    send_home(state, rules, trace)
    if has(manner, TIDILY):
        tidy(state, rules, trace)
    put_in_order(state, rules, trace)
