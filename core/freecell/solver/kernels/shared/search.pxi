# The steps of any search: starting, making a waiting move, and listing a position's moves.
#
# Provides: `Search`, the statuses, `plant`, `make`, `try_move`, `expand`, and the count of work.
# Expects: the store and the queues; the kernel's `play`, `settle`, `Listing`, `Scoring`, `score_of`,
# `list_moves`, `grain_of`, `work_per_position`, `WORK_PER_TRY` and `CloserLook`.

cdef enum:  # outcome.SearchStatus
    WON = 0
    EXHAUSTED = 1
    POSITIONS = 2
    MEMORY = 3
    INTERRUPTED = 4
    NO_MEMORY = 5

cdef enum:
    ROOT_PRIORITY = 3000  # scores mostly fall from the root's
    WORK_BETWEEN_POLLS = 1 << 19
    REPEAT_BITS = 18
    KEPT_ENTRIES = 1 << 19  # a pool up to this size is reused for the next deal


cdef struct Search:
    Rules rules[1]  # an array, so that its name is a pointer
    Store store
    Pool pool
    Queue queues[QUEUES]
    Listing listing
    CloserLook closer_look
    uint64_t closer_look_from  # the count of positions
    uint64_t positions
    uint64_t max_bytes
    uint64_t tries
    uint64_t other_work
    uint64_t next_poll
    PyObject* poll
    # See `repeat_score`.
    bint counts_repeats
    uint8_t repeats[1 << REPEAT_BITS]


cdef inline uint64_t work_done(const Search* search) noexcept nogil:
    """Work is counted in moves queued, and each kernel says what else costs in that unit."""
    return search.other_work + WORK_PER_TRY * search.tries + search.pool.pushes


cdef int ask_poll(Search* search) except -1 with gil:
    cdef uint64_t work = work_done(search)
    PyErr_CheckSignals()
    # Early polls come sooner, so that even a very short time limit is kept.
    search.next_poll = work + min(work + 4096, WORK_BETWEEN_POLLS)
    return bool((<object>search.poll)(search.positions))


cdef inline void make(State* state, const Search* search, Move move, Trace* trace) noexcept nogil:
    play(state, search.rules, move, trace)
    settle(state, search.rules, move, trace)


cdef bint plant(Search* search, const State* root) noexcept nogil:
    """Start a store with its root. False if there is no memory."""
    if search.pool.room > KEPT_ENTRIES:
        free(search.pool.entries)
        search.pool.entries, search.pool.room = NULL, 0
    search.pool.count, search.pool.spare = 1, 0
    if not reset_store(&search.store, search.rules):
        return False
    cdef Node* node = search.store.recent
    node.state, node.link = root[0], Link(0, 0, 0, hash_of(root, search.rules))
    search.listing.rules, search.listing.to.pool = search.rules, &search.pool
    search.listing.to.grain = grain_of(search.rules)
    return keep_if_new(&search.store)


cdef inline void make_child(
    Search* search, Node* node, Pending entry, uint32_t depth
) noexcept nogil:
    """Turn a node that has its parent's state into the child."""
    search.tries += 1
    make(&node.state, search, entry.move, NULL)
    node.link = Link(entry.parent, entry.move, depth + 1, hash_of(&node.state, search.rules))


cdef inline bint try_move(Search* search, Pending entry) noexcept nogil:
    """Make a waiting move. True if that adds a position to the store."""
    cdef Store* store = &search.store
    cdef Node* node = recent_node(store, store.count)
    copy_state(store, entry.parent, &node.state)
    make_child(search, node, entry, link_of(store, entry.parent).depth)
    return keep_if_new(store)


cdef inline bint has_room(Search* search) noexcept nogil:
    """Make sure of room for one more position and all its moves, within the limit."""
    return (
        bytes_used(search) <= search.max_bytes
        and make_room(&search.store)
        and (search.pool.count + MOST_MOVES < search.pool.room or grow_pool(&search.pool))
    )


cdef inline bint expand(
    Search* search, const Node* node, size_t index, Scoring* scoring, int offset, bint narrow
) noexcept nogil:
    """Queue a node's moves where `search.listing` says. False if there is no memory."""
    if not has_room(search):
        return False
    cdef Listing* at = &search.listing
    at.state, at.scoring, at.to.parent = &node.state, scoring, <uint32_t>index
    at.to.score = offset + score_of(at)
    at.to.score += min(node.link.depth, <uint32_t>PRIORITIES) * scoring.weights.step
    list_moves(at, narrow)
    search.other_work += work_per_position(at)
    return True


cdef inline int offset_for(Search* search, const State* root, Scoring* scoring) noexcept nogil:
    """What puts the root's score at ROOT_PRIORITY."""
    search.listing.state, search.listing.scoring = root, scoring
    return (ROOT_PRIORITY << grain_of(search.rules)) - score_of(&search.listing)


cdef inline uint64_t bytes_used(const Search* search) noexcept nogil:
    return bytes_held(&search.store) + search.pool.count * sizeof(Pending)


cdef int out_of_memory(const Search* search) noexcept nogil:
    return MEMORY if bytes_used(search) > search.max_bytes else NO_MEMORY


cdef inline const Node* last_node(const Search* search) noexcept nogil:
    return recent_node(&search.store, search.store.count - 1)
