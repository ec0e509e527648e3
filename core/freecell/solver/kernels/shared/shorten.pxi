# The search for a shorter line: a beam, with a layer for each number of steps made.
# Steps to a foundation are not counted, since every line has the same number of them.

cdef struct Waypoint:
    # A position on a line that is known to win, and the move that the line makes there.
    State state
    uint32_t hash
    Move move
    int length  # of that move


cdef struct Route:
    Waypoint* points
    int count
    int length
    uint64_t sieve[256]  # a bit for each point's hash, which spares most positions the list


cdef void add_waypoint(Route* route, const Search* search, State* state, Move move) noexcept nogil:
    """Extend a route by a move from `state`, which is made."""
    cdef Waypoint* point = &route.points[route.count]
    cdef Trace trace
    point.state, point.hash, point.move = state[0], hash_of(state, search.rules), move
    route.sieve[point.hash >> 6 & 255] |= bit(point.hash & 63)
    begin_trace(&trace)
    make(state, search, move, &trace)
    point.length = steps_away_from_home(&trace)
    route.count += 1
    route.length += point.length


cdef const Waypoint* waypoint_at(const Route* route, const Node* node, const Rules* rules) noexcept nogil:
    cdef uint32_t hash = node.link.hash
    cdef int index
    if has(route.sieve[hash >> 6 & 255], hash & 63):
        for index in range(route.count):
            if route.points[index].hash == hash and same(&node.state, &route.points[index].state, rules):
                return &route.points[index]
    return NULL


cdef int beam(Search* search, Scoring* scoring, const Route* route, uint64_t share) except -1 nogil:
    """Give each layer a `share` of work, for its best positions. A win is the store's last node.

    The route's moves are always tried too, so the beam wins at least as soon as the route does.
    A position that could not beat the route is taken no further.
    """
    cdef Offers* to = &search.listing.to
    cdef const Waypoint* point
    cdef const Node* node
    cdef Queue* queue
    cdef uint64_t layer_ends = work_done(search) + share
    cdef int index, offset
    if not plant(search, &route.points[0].state):
        return NO_MEMORY
    for index in range(QUEUES):
        clear(&search.queues[index])
    to.queues, to.layer, to.layer_mask, to.manner = search.queues, 0, QUEUES - 1, 0
    offset = offset_for(search, &route.points[0].state, scoring)
    while True:
        node = last_node(search)
        if is_won(&node.state):
            return WON
        if work_done(search) >= search.next_poll and ask_poll(search):
            return INTERRUPTED
        point = waypoint_at(route, node, search.rules)
        if point != NULL or to.layer + fewest_steps(&node.state, search.rules) < route.length:
            if not expand(search, node, search.store.count - 1, scoring, offset, False):
                return out_of_memory(search)
        elif not make_room(&search.store):
            return NO_MEMORY
        if point != NULL:
            queue = &search.queues[(to.layer + point.length) & to.layer_mask]
            push(&search.pool, queue, 0, search.store.count - 1, point.move)
        while True:
            queue = &search.queues[to.layer & to.layer_mask]
            if queue.in_use[0] & 1 or queue.words_in_use and work_done(search) < layer_ends:
                if try_move(search, pop(&search.pool, queue)):
                    break
                continue
            discard(&search.pool, queue)
            to.layer += 1
            layer_ends = work_done(search) + share
            if to.layer > route.length:
                return EXHAUSTED
