# What follows each move unasked: safe cards go home, cards leave the cells for the columns, and in
# a narrow search, runs are gathered.
#
# Provides: `settle`.
# Expects: state.pxi and easier_game.pxi.

cdef enum:
    MOST_GATHERED = QUEUES - 2 * MAX_CELLS - 2


cdef inline void send_home(
    State* state, const Rules* rules, bint with_guesses, Trace* trace
) noexcept nogil:
    cdef Cards ready
    while True:
        ready = (state.tops | state.in_cells) & next_cards(state.home)
        if not with_guesses:
            ready = safe_among(next_cards(state.home), ~state.home, ready, rules.waits_for)
        if ready and rules.in_easier_game:
            ready = certain_among(state, rules, ready)
        if not ready:
            return
        while ready:
            to_home(state, rules, take_first(&ready), trace)


cdef inline void build_from_cells(State* state, const Rules* rules, Trace* trace) noexcept nogil:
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
            state.built |= bit(card)
            state.free_cells += 1
            state.tops ^= bit(onto) | bit(card)
            rest(state, rules, card, onto, trace)
            waiting |= rules.takes[card] & state.in_cells


cdef inline bint gather_a_run(State* state, const Rules* rules, Trace* trace) noexcept nogil:
    """Move one whole run from the end of its column onto another. False if none can move so.

    That is nearly always a gain, and costs a tenth of what listing a position's moves does.
    """
    cdef Cards cards = state.tops, fits = 0, places
    cdef int card, last, length
    cdef int limit = rules.limits[False][space_of(state.free_cells, state.empty_columns)]
    while state.marks & state.built:
        card = first_of(state.marks & state.built)
        state.marks = state.marks ^ bit(card) | bit(state.under[card])
    while cards:
        fits |= rules.takes[take_first(&cards)]
    cards = fits & state.marks & (state.tops if limit == 1 else whole_deck())
    while cards:
        card = last = take_first(&cards)
        length = 1
        while not has(state.tops, last):
            last, length = built_on(state, rules, last), length + 1
        places = rules.goes_on[card] & state.tops & ~bit(last)
        if places and length <= limit:
            play(state, rules, move_of(card, first_of(places), last, last, first_of(places)), trace)
            return True
    return False


cdef inline void settle(State* state, const Rules* rules, Move manner, Trace* trace) noexcept nogil:
    cdef int gathered = 0
    while True:
        send_home(state, rules, has(manner, WITH_GUESSES), trace)
        if has(manner, WITH_REDUCTIONS):
            build_from_cells(state, rules, trace)
        if not has(manner, WITH_GUESSES) or gathered == MOST_GATHERED:
            break
        if not gather_a_run(state, rules, trace):
            break
        gathered += 1
    if rules.in_easier_game:
        sort_alike(state, rules)
