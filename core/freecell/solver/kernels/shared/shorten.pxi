# The search for a shorter line: a beam, with a layer for each number of steps made.
# Steps to a foundation are not counted, since every line has the same number of them.

cdef enum:
    SIFTING = 60  # percent of a layer's work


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


cdef struct Beam:
    Scoring* scoring
    const Route* route
    int offset
    Queue ranked  # this layer's positions, by their own scores


cdef int beam(Search* search, Scoring* scoring, const Route* route, uint64_t share) except -1 nogil:
    """Give each layer a `share` of work, for its best positions. A win is the store's last node.

    A move's score is only a guess. So a layer first makes its likeliest moves and scores what they
    lead to, and then expands the best of that. The route's moves are always made too, so the beam
    wins at least as soon as the route does.
    """
    cdef Offers* to = &search.listing.to
    cdef Beam state
    cdef Queue* moves
    cdef Node waited
    cdef uint64_t began
    cdef uint32_t index
    cdef int ending
    if not plant(search, &route.points[0].state):
        return NO_MEMORY
    for index in range(QUEUES):
        clear(&search.queues[index])
    clear(&state.ranked)
    to.queues, to.layer, to.layer_mask, to.manner = search.queues, 0, QUEUES - 1, 0
    state.scoring, state.route = scoring, route
    state.offset = offset_for(search, &route.points[0].state, scoring)
    ending = admit(search, &state)
    while ending == EXHAUSTED and to.layer <= route.length:
        began, moves = work_done(search), &search.queues[to.layer & to.layer_mask]
        ending = sift(search, &state, moves, began + share * SIFTING // 100)
        while ending == EXHAUSTED and state.ranked.words_in_use and work_done(search) < began + share:
            index = pop(&search.pool, &state.ranked).parent
            recall(&search.store, index, &waited)
            if not expand(search, &waited, index, scoring, state.offset, False):
                return out_of_memory(search)
            ending = sift(search, &state, moves, began + share)  # moves home stay in the layer
        discard(&search.pool, &state.ranked)
        to.layer += 1
    return ending


cdef int sift(Search* search, Beam* state, Queue* moves, uint64_t until) except -1 nogil:
    """Make the best moves until the work is spent, and drop the rest."""
    cdef int ending
    if work_done(search) >= search.next_poll and ask_poll(search):
        return INTERRUPTED
    while moves.in_use[0] & 1 or moves.words_in_use and work_done(search) < until:
        if try_move(search, pop(&search.pool, moves)):
            ending = admit(search, state)
            if ending != EXHAUSTED:
                return ending
    discard(&search.pool, moves)
    return EXHAUSTED


cdef inline int admit(Search* search, Beam* state) noexcept nogil:
    """Rank the newest position, unless it could not beat the route. One on the route goes on."""
    cdef Listing* at = &search.listing
    cdef const Node* node = last_node(search)
    cdef const Waypoint* point = waypoint_at(state.route, node, search.rules)
    cdef size_t index = search.store.count - 1
    cdef int score
    if is_won(&node.state):
        return WON
    if point != NULL:
        if not expand(search, node, index, state.scoring, state.offset, False):
            return out_of_memory(search)
        push(&search.pool, &at.to.queues[(at.to.layer + point.length) & at.to.layer_mask], 0, index, point.move)
        return EXHAUSTED
    if not has_room(search):
        return out_of_memory(search)
    at.state = &node.state
    search.other_work += work_per_position(at) // 2
    if at.to.layer + fewest_steps(at) < state.route.length:
        score = state.offset + score_of(at) + space_score(at)
        push(&search.pool, &state.ranked, bucket_for(score >> at.to.grain), index, NO_MOVE)
    return EXHAUSTED
