# The moves that the proof of a shortest line tries, in the wide kernel: every legal one, but for
# those that lead to the same position as another, or that the lower bound rules out.
#
# Provides: `list_proof_moves` and `proof_work`.
# Expects: counting.pxi and lower_bound.pxi.

cdef struct ProofListing:
    const State* state
    const Rules* rules
    const Counting* counting
    Bound* bound
    int budget  # the extra moves that are left
    ProofMove* moves
    int count
    int space  # the free space, as the sequence limit reckons it
    int empty_column  # one of them, or -1


cdef inline int proof_work(const State* state, int moves) noexcept nogil:
    return 20 + WORK_PER_TRY * moves


cdef int list_proof_moves(
    const State* state, const Rules* rules, const Counting* counting, Bound* bound,
    int budget, ProofMove* moves,
) noexcept nogil:
    """List the moves after which the bound allows a win within `budget`. Returns how many."""
    cdef ProofListing at = ProofListing(state, rules, counting, bound, budget, moves, 0, 0, -1)
    cdef int place, count, last
    for place in range(rules.cells):
        at.space += space_of(state.cells[place] == NO_CARD and rules.cell_takes[place] == whole_deck(), 0)
    for place in range(rules.columns):
        if not height_of(state, place):
            at.space += space_of(0, 1)
            at.empty_column = place

    for place in range(rules.cells):
        if state.cells[place] != NO_CARD:
            list_single_card(&at, FIRST_CELL + place, state.cells[place])
            list_to_columns(&at, FIRST_CELL + place, state.cells[place], 1)
    for place in range(rules.columns):
        last = state.starts[place + 1] - 1
        for count in range(1, height_of(state, place) + 1):
            if count == 1:
                list_single_card(&at, place, state.cards[last])
            elif not has(rules.takes[state.cards[last - count + 1]], state.cards[last - count + 2]):
                break
            list_to_columns(&at, place, state.cards[last - count + 1], count)
    return at.count


cdef void list_single_card(ProofListing* at, int source, int card) noexcept nogil:
    """The moves of an uncovered card to a cell of each kind, and to a pile with each future."""
    cdef const State* state = at.state
    cdef const Rules* rules = at.rules
    cdef uint64_t kinds_tried = 0 if source < FIRST_CELL else bit(rules.kind[source - FIRST_CELL])
    cdef int cell, pile
    for cell in range(rules.cells):
        if state.cells[cell] == NO_CARD and has(rules.cell_takes[cell], card):
            if not has(kinds_tried, rules.kind[cell]):
                kinds_tried |= bit(rules.kind[cell])
                list_if_in_budget(at, move_of(source, 0, 1, FIRST_CELL + cell, 0))
    for pile in range(rules.piles):
        if has(rules.futures[state.piles[pile]].takes, card):
            if pile == 0 or state.piles[pile] != state.piles[pile - 1]:
                list_if_in_budget(at, move_of(source, 0, 1, FIRST_PILE + pile, 0))


cdef void list_to_columns(ProofListing* at, int source, int head, int count) noexcept nogil:
    """The moves of a run of `count` cards to other columns."""
    cdef const Rules* rules = at.rules
    cdef int target
    if count == 1 or count <= rules.limits[False][at.space]:
        for target in range(rules.columns):
            if target != source and has(rules.takes[top_of(at.state, target)], head):
                list_if_in_budget(at, move_of(source, 0, count, target, 0))
    if at.empty_column >= 0 and has(rules.fills, head):
        if count == 1 or count <= rules.limits[True][at.space]:
            list_if_in_budget(at, move_of(source, 0, count, at.empty_column, 0))


cdef void list_if_in_budget(ProofListing* at, Move move) noexcept nogil:
    cdef State child = at.state[0]
    cdef int length = is_extra(at.state, at.counting, move)
    if length > at.budget:
        return
    at.bound.work += WORK_PER_TRY // 2
    play(&child, at.rules, move, NULL)
    if length + fewest_extra_moves(at.bound, &child, at.rules) <= at.budget:
        at.moves[at.count] = ProofMove(move, length)
        at.count += 1
