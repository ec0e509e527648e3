# Moves as the player counts them, in the one-deck kernel.
#
# Provides: `paid_home`, `auto_play`, `auto_play_is_exact`, `is_extra` and `single_moves`.
# Expects: state.pxi and shared/counting.pxi.

cdef inline Cards cards_that_go(
    const State* state, const Rules* rules, const Counting* counting, Cards among
) noexcept nogil:
    """Those of `among` that go home unasked as soon as nothing covers them."""
    if counting.sends_safe_cards:
        return safe_among(next_cards(state.home), ~state.home, among, rules.takes)
    return safe_among(next_cards(state.home), ~state.home, among, counting.waits_for)


cdef inline Cards paid_home(
    const State* state, const Rules* rules, const Counting* counting
) noexcept nogil:
    """The cards whose move home would now be an extra move."""
    return counting.automatic & ~cards_that_go(state, rules, counting, counting.automatic)


cdef inline void auto_play(
    State* state, const Rules* rules, const Counting* counting, Trace* trace
) noexcept nogil:
    """Send home all that goes unasked. None of it is an extra move."""
    cdef Cards going
    while True:
        going = cards_that_go(state, rules, counting, state.tops | state.in_cells)
        if not going:
            return
        while going:
            to_home(state, rules, take_first(&going), trace)


cdef bint auto_play_is_exact(const State* root, const Rules* rules, const Counting* counting) noexcept nogil:
    """Whether `auto_play` sends what the engine's does. Each card has one place here, so it does."""
    return True


cdef inline bint is_extra(const State* state, const Counting* counting, Move move) noexcept nogil:
    """Whether a move that digs nothing is an extra move."""
    cdef int card = move & 63, onto = move >> 6 & 63
    return onto != HOME or has(counting.automatic, card)


cdef list single_moves(State state, Trace trace, const Rules* rules, const Counting* counting, steps):
    """A move for each step of a line from `state`, but for those that auto-play makes first."""
    cdef int card, onto, last
    moves = []
    auto_play(&state, rules, counting, NULL)
    for card, onto in steps:
        if has(state.home, card):
            continue
        last = card
        while not has(state.tops | state.in_cells, last):
            last = built_on(&state, rules, last)
        moves.append(move_of(card, onto, last, last, onto))
        play(&state, rules, moves[-1], NULL)
        auto_play(&state, rules, counting, NULL)
    return moves
