# The proof that no win is shorter than some length, or else the win that is.
#
# Provides: `Proof` with `find_win_within`.
# Expects: shared/proof_table.pxi and the kernel's `is_dead_end`, `list_proof_moves`, `play` and `auto_play`.
#
# A round is a depth-first search of every position whose extra moves so far, with its lower bound,
# come to no more than a given number. The caller raises that number by one each round, so the first
# win is a shortest one, and a round with no win raises the bound of the root.
#
# No round misses a win. From each position of a shortest line, some listed move begins a shortest
# line too (see proof_moves.pxi), and neither the bound nor the table rules that move out.

cdef struct Waiting:
    # A position that is still to be searched.
    State state
    uint32_t hash
    Move move  # what led here
    int spent  # in extra moves from the root
    int depth  # in search moves from the root


cdef struct Proof:
    ProofTable table
    Waiting* stack
    size_t count
    size_t room
    ProofMove listed[MOST_MOVES]


cdef void release_proof(Proof* proof) noexcept nogil:
    release_table(&proof.table)
    free(proof.stack)
    proof.stack, proof.room = NULL, 0


cdef bint make_stack_room(Proof* proof, size_t more) noexcept nogil:
    """False if there is no memory."""
    cdef size_t room = 2 * (proof.count + more)
    if proof.count + more <= proof.room:
        return True
    cdef void* stack = realloc(proof.stack, room * sizeof(Waiting))
    if stack != NULL:
        proof.stack, proof.room = <Waiting*>stack, room
    return stack != NULL


cdef int find_win_within(
    Proof* proof, Search* search, Bound* bound, const Counting* counting, const State* root,
    int most, uint64_t last_work, Move* line,
) except -1 nogil:
    """Search for a win of at most `most` extra moves, until the work done reaches `last_work`.

    Returns a `SearchStatus`. A win's moves are left in `line`, ended by NO_MOVE.
    """
    cdef Waiting parent
    cdef int budget, count, status
    proof.count = 0
    proof.table.round += 1
    if not make_stack_room(proof, 1):
        return NO_MEMORY
    proof.stack[0], proof.count = Waiting(root[0], 0, NO_MOVE, 0, 0), 1
    while proof.count:
        proof.count -= 1
        parent = proof.stack[proof.count]
        # The stack holds only children of this position's ancestors, so `line` has the way here.
        if parent.depth:
            line[parent.depth - 1] = parent.move
        if is_won(&parent.state):
            line[parent.depth] = NO_MOVE
            return WON
        if work_done(search) >= last_work:
            return POSITIONS
        if work_done(search) >= search.next_poll and ask_poll(search):
            return INTERRUPTED
        if is_dead_end(&parent.state, search.rules):
            continue
        budget = most - parent.spent
        count = list_proof_moves(&parent.state, search.rules, counting, bound, budget, proof.listed)
        search.other_work += proof_work(&parent.state, count) + take_work(bound)
        status = make_table_room(&proof.table, search.rules, count, search.max_bytes)
        if status:
            return status
        if not make_stack_room(proof, count):
            return NO_MEMORY
        stack_children(proof, search.rules, counting, &parent, count)
    return EXHAUSTED


cdef inline void stack_children(
    Proof* proof, const Rules* rules, const Counting* counting, const Waiting* parent, int count
) noexcept nogil:
    """Make the listed moves, and stack the positions that are worth a visit.

    All are made before any is looked up, so that the waits for memory overlap.
    """
    cdef Waiting* children = &proof.stack[proof.count]
    cdef Waiting* child
    cdef int index
    for index in range(count):
        child = &children[index]
        child.state, child.move = parent.state, proof.listed[index].move
        child.spent, child.depth = parent.spent + proof.listed[index].length, parent.depth + 1
        play(&child.state, rules, child.move, NULL)
        auto_play(&child.state, rules, counting, NULL)
        child.hash = hash_of(&child.state, rules)
        expect_visit(&proof.table, child.hash)
    for index in range(count):
        child = &children[index]
        if is_worth_visiting(&proof.table, &child.state, child.hash, child.spent):
            if child != &proof.stack[proof.count]:
                proof.stack[proof.count] = child[0]
            proof.count += 1
