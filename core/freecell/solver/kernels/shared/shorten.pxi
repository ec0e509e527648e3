# The search for a shorter line: a beam, with a layer for each number of extra moves made.
#
# Provides `Route`, a line that is known to win, and `beam`. Expects search.pxi, and the kernel's
# counting.pxi and lower_bound.pxi. It proves nothing, so it may use the kernel's own list of moves.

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


cdef struct Beam:
    const Counting* counting
    Bound* bound
    Scoring* scoring
    int bound_weight  # what each move of the lower bound adds to a position's score
    const Route* route
    int offset
    Queue ranked  # this layer's positions, by their own scores


cdef void add_waypoint(Route* route, const Rules* rules, const Counting* counting, State* state, Move move) noexcept nogil:
    """Extend a route by a move from `state` that digs nothing, and make that move."""
    cdef Waypoint* point = &route.points[route.count]
    point.state, point.hash, point.move = state[0], hash_of(state, rules), move
    point.length = is_extra(state, counting, move)
    route.sieve[point.hash >> 6 & 255] |= bit(point.hash & 63)
    route.count += 1
    route.length += point.length
    play(state, rules, move, NULL)
    auto_play(state, rules, counting, NULL)


cdef const Waypoint* waypoint_at(const Route* route, const Node* node, const Rules* rules) noexcept nogil:
    """The route's point at a node's position, or NULL."""
    cdef uint32_t hash = node.link.hash
    cdef int index
    if has(route.sieve[hash >> 6 & 255], hash & 63):
        for index in range(route.count):
            if route.points[index].hash == hash and same(&node.state, &route.points[index].state, rules):
                return &route.points[index]
    return NULL


cdef int beam(Search* search, Beam* state, uint64_t share) except -1 nogil:
    """Give each layer a `share` of work, for its best positions. A win is the store's last node.

    A move's score is only a guess. So a layer first makes its likeliest moves and scores what they
    lead to, and then expands the best of that. The route's moves are always made too, so the beam
    wins at least as soon as the route does.
    """
    cdef Offers* to = &search.listing.to
    cdef const State* start = &state.route.points[0].state
    cdef Queue* moves
    cdef Node waited
    cdef uint64_t began
    cdef uint32_t index
    cdef int ending
    if not plant(search, start):
        return NO_MEMORY
    for index in range(QUEUES):
        clear(&search.queues[index])
    clear(&state.ranked)
    to.queues, to.layer, to.layer_mask, to.manner = search.queues, 0, QUEUES - 1, 0
    state.offset = offset_for(search, start, state.scoring)
    state.offset -= state.bound_weight * fewest_extra_moves(state.bound, start, search.rules)
    ending = admit(search, state)
    while ending == EXHAUSTED and to.layer <= state.route.length:
        began, moves = work_done(search), &search.queues[to.layer & to.layer_mask]
        ending = sift(search, state, moves, began + share * SIFTING // 100)
        while ending == EXHAUSTED and state.ranked.words_in_use and work_done(search) < began + share:
            index = pop(&search.pool, &state.ranked).parent
            if not queue_moves(search, state, recall(&search.store, index, &waited), index):
                return out_of_memory(search)
            ending = sift(search, state, moves, began + share)  # most moves home stay in the layer
        discard(&search.pool, &state.ranked)
        to.layer += 1
    return ending


cdef inline int bound_at(Search* search, Beam* state, const State* position) noexcept nogil:
    cdef uint64_t layouts = state.bound.layouts
    cdef int fewest = fewest_extra_moves(state.bound, position, search.rules)
    search.other_work += WORK_PER_LAYOUT * (state.bound.layouts - layouts)
    return fewest


cdef inline bint queue_moves(Search* search, Beam* state, const Node* node, size_t index) noexcept nogil:
    """Queue each of a node's moves in the layer that it leads to. False if there is no memory."""
    cdef int offset = state.offset + state.bound_weight * bound_at(search, state, &node.state)
    search.listing.to.paid_home = paid_home(&node.state, search.rules, state.counting)
    return expand(search, node, index, state.scoring, offset, False)


cdef int sift(Search* search, Beam* state, Queue* moves, uint64_t until) except -1 nogil:
    """Make the best moves until the work is spent, and drop the rest. Bucket 0 is never dropped."""
    cdef int ending
    while moves.in_use[0] & 1 or moves.words_in_use and work_done(search) < until:
        if work_done(search) >= search.next_poll and ask_poll(search):
            return INTERRUPTED
        if make_waiting_move(search, state.counting, pop(&search.pool, moves)):
            ending = admit(search, state)
            if ending != EXHAUSTED:
                return ending
    discard(&search.pool, moves)
    return EXHAUSTED


cdef inline bint make_waiting_move(Search* search, const Counting* counting, Pending entry) noexcept nogil:
    """True if the move adds a position to the store."""
    cdef Node* node = whole(&search.store, search.store.count)
    search.tries += 1
    fetch(&search.store, entry.parent, &node.state)
    play(&node.state, search.rules, entry.move, NULL)
    auto_play(&node.state, search.rules, counting, NULL)
    node.link = Link(entry.parent, entry.move, 0, hash_of(&node.state, search.rules))
    return keep_if_new(&search.store)


cdef inline int admit(Search* search, Beam* state) noexcept nogil:
    """Rank the newest position, unless it could not beat the route. One on the route goes on."""
    cdef Listing* at = &search.listing
    cdef const Node* node = last_node(search)
    cdef const Waypoint* point = waypoint_at(state.route, node, search.rules)
    cdef size_t index = search.store.count - 1
    cdef int fewest, score
    if is_won(&node.state):
        return WON
    if point != NULL:
        if not queue_moves(search, state, node, index):
            return out_of_memory(search)
        push(&search.pool, &at.to.queues[(at.to.layer + point.length) & at.to.layer_mask], 0, index, point.move)
        return EXHAUSTED
    if not has_room(search):
        return out_of_memory(search)
    at.state = &node.state
    search.other_work += work_per_position(at) // 2
    fewest = bound_at(search, state, &node.state)
    if at.to.layer + fewest < state.route.length:
        score = state.offset + state.bound_weight * fewest + score_of(at) + space_score(at)
        push(&search.pool, &state.ranked, bucket_for(score >> at.to.grain), index, NO_MOVE)
    return EXHAUSTED
