# The search for a shorter line: a beam, with a layer for each number of steps made.
# Steps to a foundation are not counted, since every line has the same number of them.

cdef struct Waypoint:
    # A position on a line that is known to win, and the move that the line makes there.
    State state
    Move move
    int length  # of that move: 0 or 1


cdef struct Route:
    Waypoint* points
    int count
    uint64_t sieve[64]  # a bit for each point's hash, which spares most positions the list


cdef const Waypoint* waypoint_at(const Route* route, const State* state) noexcept nogil:
    cdef uint64_t tag = hash_of(state) >> 52
    cdef int index
    if has(route.sieve[tag >> 6], tag & 63):
        for index in range(route.count - 1, -1, -1):  # the last visit, so loops are cut
            if same(state, &route.points[index].state):
                return &route.points[index]
    return NULL


cdef int top_above(const State* state, int card) noexcept nogil:
    cdef Cards tops = state.tops
    cdef int top, below
    while tops:
        top = below = take_first(&tops)
        while below != TABLE:
            if below == card:
                return top
            below = state.under[below]
    return CELL


cdef int survey_route(
    Route* route, const State* root, const Rules* rules, const uint8_t* steps, int count
) noexcept nogil:
    """Turn single steps into waypoints, as the beam would meet them. Returns the line's length."""
    cdef State state = root[0]
    cdef int index, card, onto, top, length = 0
    cdef uint64_t tag
    cdef Waypoint* point
    memset(route.sieve, 0, sizeof(route.sieve))
    route.count = 0
    for index in range(count):
        send_home(&state, rules, NULL)
        card, onto = steps[2 * index], steps[2 * index + 1]
        if has(state.home, card):
            continue
        top = top_above(&state, card)
        point = &route.points[route.count]
        route.count += 1
        point.state, point.length = state, onto != HOME
        point.move = move_of(card, onto, card if top == CELL else top, top, onto)
        tag = hash_of(&state) >> 52
        route.sieve[tag >> 6] |= bit(tag & 63)
        length += point.length
        play(&state, point.move, NULL)
    return length


cdef int beam(
    Search* search, const State* root, Scoring* scoring, const Route* route, uint64_t share
) except -1 nogil:
    """Give each layer a `share` of work, for its best positions. A win is the store's last node.

    The route's moves are always kept too, so the beam wins at least as soon as the route does.
    """
    cdef Store* store = &search.store
    cdef Listing* at = &search.listing
    cdef Queue sure[2]  # the route's moves, for this layer and the next
    cdef const Waypoint* point
    cdef Queue* queue
    cdef uint64_t layer_ends = work_done(search) + share
    cdef int index, offset, idle = 0
    if not plant(search, root, False):
        return out_of_memory(search)
    for index in range(QUEUES):
        clear(&search.queues[index])
    clear(&sure[0])
    clear(&sure[1])
    at.queues, at.layer, at.layer_mask = search.queues, 0, QUEUES - 1
    offset = ROOT_PRIORITY - score_of(&store.nodes[0].state, search.rules, scoring)
    while not last_node_wins(store):
        if work_done(search) >= search.next_poll and ask_poll(search):
            return INTERRUPTED
        index = <int>store.node_count - 1
        if not expand(search, index, scoring, offset, False):
            return out_of_memory(search)
        point = waypoint_at(route, &store.nodes[index].state)
        if point != NULL:
            push(store, &sure[(at.layer + point.length) & 1], 0, index, point.move)
        idle = 0
        while not try_next(search, &sure[at.layer & 1], False):
            queue = &search.queues[at.layer & at.layer_mask]
            if work_done(search) < layer_ends and try_next(search, queue, False):
                break
            discard(store, queue)
            at.layer += 1
            layer_ends = work_done(search) + share
            idle += 1
            if idle > QUEUES:
                return EXHAUSTED
    return WON
