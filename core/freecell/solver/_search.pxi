# The search for a verdict: several best-first searches that take turns and share what they see.

cdef enum:  # outcome.Ending
    WON = 0
    EXHAUSTED = 1
    POSITIONS = 2
    MEMORY = 3
    INTERRUPTED = 4
    NO_MEMORY = 5

cdef enum:
    QUEUES = 16  # more than the longest move: a card dug into every cell, and one step more
    MOST_MEMBERS = 8
    ROOT_PRIORITY = 3000  # scores mostly fall from the root's
    # Work is counted in moves queued. These are the other costs in that unit, roughly.
    WORK_PER_TRY = 4
    WORK_PER_POSITION = 14
    WORK_PER_DEEP_LOOK = 18
    WORK_BETWEEN_POLLS = 1 << 19


cdef struct Search:
    const Rules* rules
    Store store
    Queue queues[QUEUES]
    Listing listing
    uint64_t positions
    uint64_t max_bytes
    uint64_t other_work
    uint64_t next_poll
    PyObject* poll


cdef struct Team:
    # Each member has weights and a queue of its own. A position belongs to the member that finds
    # it first, so nothing is searched twice, and a proof costs no more than with one member.
    # Where one member is lost in a hopeless corner, another usually is not.
    Rules rules
    Scoring members[MOST_MEMBERS]
    int size
    uint64_t turn  # how many positions each member takes at a time
    bint narrow


cdef inline uint64_t work_done(const Search* search) noexcept nogil:
    return search.other_work + search.store.pushes


cdef int ask_poll(Search* search) except -1 with gil:
    cdef uint64_t work = work_done(search)
    PyErr_CheckSignals()
    # Early polls come sooner, so that even a very short time limit is kept.
    search.next_poll = work + min(work + 4096, WORK_BETWEEN_POLLS)
    return bool((<object>search.poll)(search.positions))


cdef inline void settle(State* state, const Rules* rules, bint tidily, Trace* trace) noexcept nogil:
    send_home(state, rules, trace)
    if tidily and rules.roomier_is_better:
        tidy(state, rules, trace)


cdef bint plant(Search* search, const State* root, bint tidily) noexcept nogil:
    """Start a store with its root. False if there is no memory."""
    if not begin(&search.store):
        return False
    cdef Node* node = search.store.nodes
    node.state = root[0]
    node.depth = 0
    settle(&node.state, search.rules, tidily, NULL)
    search.listing.rules, search.listing.store = search.rules, &search.store
    return keep_if_new(&search.store)


cdef inline bint try_next(Search* search, Queue* queue, bint tidily) noexcept nogil:
    """Make the best waiting moves until one adds a position to the store. False if none does."""
    cdef Store* store = &search.store
    cdef Node* node = &store.nodes[store.node_count]
    cdef Pending entry
    while queue.words_in_use:
        search.other_work += WORK_PER_TRY
        entry = pop(store, queue)
        node.state = store.nodes[entry.parent].state
        play(&node.state, entry.move, NULL)
        settle(&node.state, search.rules, tidily, NULL)
        if keep_if_new(store):
            node.parent, node.move = entry.parent, entry.move
            node.depth = store.nodes[entry.parent].depth + 1
            return True
    return False


cdef inline bint expand(
    Search* search, size_t index, Scoring* scoring, int offset, bint narrow
) noexcept nogil:
    """Queue a node's moves where `search.listing` says. False if there is no memory."""
    if bytes_used(&search.store) > search.max_bytes or not make_room(&search.store):
        return False
    cdef const Node* node = &search.store.nodes[index]
    cdef Listing* at = &search.listing
    at.state, at.scoring, at.parent = &node.state, scoring, <uint32_t>index
    at.score = offset + score_of(&node.state, search.rules, scoring)
    at.score += min(node.depth, <uint32_t>PRIORITIES) * scoring.weights.step
    list_moves(at, narrow)
    search.other_work += WORK_PER_POSITION + WORK_PER_DEEP_LOOK * scoring.looks_deep
    return True


cdef int out_of_memory(const Search* search) noexcept nogil:
    return MEMORY if bytes_used(&search.store) > search.max_bytes else NO_MEMORY


cdef inline bint last_node_wins(const Store* store) noexcept nogil:
    return store.nodes[store.node_count - 1].state.home == whole_deck()


cdef int best_first(
    Search* search, const State* root, Team* team, uint64_t last_position
) except -1 nogil:
    """Search until `search.positions` reaches `last_position`. A win is the store's last node."""
    cdef Store* store = &search.store
    cdef int offsets[MOST_MEMBERS]
    cdef int member = 0, started = 0, idle = 0
    cdef uint64_t turn_ends
    cdef Scoring* scoring
    cdef Queue* queue
    search.rules = &team.rules
    if not plant(search, root, True):
        return out_of_memory(search)
    if last_node_wins(store):
        return WON
    search.listing.layer = search.listing.layer_mask = 0
    while idle < team.size:
        scoring, queue = &team.members[member], &search.queues[member]
        search.listing.queues = queue
        if member == started:
            started += 1
            clear(queue)
            offsets[member] = ROOT_PRIORITY - score_of(&store.nodes[0].state, search.rules, scoring)
            if not expand(search, 0, scoring, offsets[member], team.narrow):
                return out_of_memory(search)
        turn_ends = search.positions + team.turn
        while search.positions < turn_ends and try_next(search, queue, True):
            if last_node_wins(store):
                return WON
            if search.positions >= last_position:
                return POSITIONS
            if work_done(search) >= search.next_poll and ask_poll(search):
                return INTERRUPTED
            search.positions += 1
            if not expand(search, store.node_count - 1, scoring, offsets[member], team.narrow):
                return out_of_memory(search)
        idle = 0 if queue.words_in_use else idle + 1
        member = (member + 1) % team.size
    return EXHAUSTED
