# What follows each move unasked: safe cards go home, cards leave the cells for the columns, and the
# state is put in order.
#
# Provides: `settle`.
# Expects: state.pxi, safe_cards.pxi, ordering.pxi and easier_game.pxi.

cdef inline void send_home(
    State* state, const Rules* rules, bint beyond_autoplay, Trace* trace
) noexcept nogil:
    cdef Cards wanted, ready, safe
    cdef int place, pile, card
    while True:
        wanted = ready = 0
        for pile in range(rules.piles):
            wanted |= rules.futures[state.piles[pile]].takes
        for place in range(rules.columns):
            ready |= bit(top_of(state, place))
        for place in range(rules.cells):
            ready |= bit(state.cells[place])
        ready &= wanted
        if not ready:
            return
        safe = safe_cards(state, rules, ready)
        pile = NO_PILE
        if safe:
            card = first_of(safe)
            pile = pile_for(state, rules, card)
        while beyond_autoplay and ready and pile == NO_PILE:
            card = take_first(&ready)
            pile = pile_without_risk(state, rules, card)
        if pile == NO_PILE:
            return
        step(state, rules, place_showing(state, rules, card), 1, FIRST_PILE + pile, trace)


cdef inline int place_showing(const State* state, const Rules* rules, int card) noexcept nogil:
    """The first column that a card ends, or else the first cell that holds it."""
    cdef int place
    for place in range(rules.columns):
        if top_of(state, place) == card:
            return place
    place = 0
    while state.cells[place] != card:
        place += 1
    return FIRST_CELL + place


cdef inline void build_from_cells(State* state, const Rules* rules, Trace* trace) noexcept nogil:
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


cdef inline void settle(State* state, const Rules* rules, Move manner, Trace* trace) noexcept nogil:
    if rules.in_easier_game:
        settle_easier(state, rules)
        return
    send_home(state, rules, has(manner, WITH_REDUCTIONS), trace)
    if has(manner, WITH_REDUCTIONS):
        build_from_cells(state, rules, trace)
    put_in_order(state, rules, trace)
