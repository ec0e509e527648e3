# The search for a shorter line: a beam, with a layer for each number of extra moves made.
#
# Provides: `Route`, a line that is known to win; and `Beam`, with `run_beam` and `beam_moves`.
# Expects: search.pxi, and the kernel's counting.pxi, ranking.pxi, `list_moves` and `is_dead_end`.
#
# A beam proves nothing. So it may use the kernel's own list of moves, and know a position that it
# has seen by its hash alone.

cdef enum:
    SIFTING = 50  # the percent of a layer's work that makes its moves
    # The beam's work for each slot in its table of hashes. The table need hold only a few layers.
    WORK_PER_SLOT = 100


cdef struct Waypoint:
    # A position on a line that is known to win, and the move that the line makes there.
    State state
    uint32_t hash
    Move move
    int length  # of that move
    bint is_reached


cdef struct Route:
    Waypoint* points
    int count
    int length
    uint64_t sieve[256]  # a bit for each point's hash, which spares most positions the list


cdef struct BeamNode:
    State state
    uint32_t parent  # among the expanded nodes
    Move move  # what led here from the parent; NO_MOVE at the start
    int score


cdef struct BeamNodes:
    BeamNode* nodes
    size_t count
    size_t room


cdef struct Beam:
    const Counting* counting
    Bound* bound
    const Ranking* ranking
    Scoring* scoring  # for the guesses at moves
    Route* route
    int offset  # what puts the start's score at ROOT_PRIORITY
    uint32_t* hashes  # of positions that have been made. A new one replaces an old one.
    size_t slots
    BeamNodes expanded  # the positions whose moves were queued
    BeamNodes made  # this layer's positions
    Queue ranked  # the same, by their scores
    BeamNode win


cdef void add_waypoint(
    Route* route, const Rules* rules, const Counting* counting, State* state, Move move
) noexcept nogil:
    """Extend a route by a move from `state` that digs nothing, and make that move."""
    cdef int length = is_extra(state, counting, move)
    cdef uint32_t hash = hash_of(state, rules)
    route.points[route.count] = Waypoint(state[0], hash, move, length, False)
    route.sieve[hash >> 6 & 255] |= bit(hash & 63)
    route.count += 1
    route.length += length
    play(state, rules, move, NULL)
    auto_play(state, rules, counting, NULL)


cdef inline Waypoint* waypoint_at(
    Route* route, const State* state, uint32_t hash, const Rules* rules
) noexcept nogil:
    """The route's point at a position, or NULL."""
    cdef int index
    if has(route.sieve[hash >> 6 & 255], hash & 63):
        for index in range(route.count):
            if route.points[index].hash == hash and same(state, &route.points[index].state, rules):
                return &route.points[index]
    return NULL


cdef int grow_nodes(BeamNodes* nodes, const Beam* beam, const Search* search) noexcept nogil:
    """Returns EXHAUSTED once there is room for more, or else MEMORY or NO_MEMORY."""
    cdef size_t more = nodes.room // 2 + 256
    cdef uint64_t node_bytes = (beam.expanded.room + beam.made.room + more) * sizeof(BeamNode)
    if node_bytes + beam.slots * sizeof(uint32_t) + bytes_used(search) > search.max_bytes:
        return MEMORY
    cdef void* larger = realloc(nodes.nodes, (nodes.room + more) * sizeof(BeamNode))
    if larger == NULL:
        return NO_MEMORY
    nodes.nodes, nodes.room = <BeamNode*>larger, nodes.room + more
    return EXHAUSTED


cdef void release_beam(Beam* beam) noexcept nogil:
    free(beam.hashes)
    free(beam.expanded.nodes)
    free(beam.made.nodes)


cdef list beam_moves(const Beam* beam):
    """The moves of the win that `run_beam` found."""
    cdef const BeamNode* node = &beam.win
    moves = []
    while node.move != NO_MOVE:
        moves.append(node.move)
        node = &beam.expanded.nodes[node.parent]
    return moves[::-1]


cdef void drop_all(Pool* pool, Queue* queue) noexcept nogil:
    """Empty a queue. Its buckets take turns, so that the waits for their entries overlap."""
    cdef uint64_t words, buckets
    cdef int word
    while queue.words_in_use:
        words = queue.words_in_use
        while words:
            word = take_first(&words)
            buckets = queue.in_use[word]
            while buckets:
                pop_from(pool, queue, word << 6 | take_first(&buckets))


cdef int run_beam(Beam* beam, Search* search, uint64_t work) except -1 nogil:
    """Give each layer a share of the work that is left, for its best positions. Returns WON, or a limit.

    A move's score is only a guess. So a layer first makes its likeliest moves and scores what they
    lead to, and then expands the best of that. The route's moves are always made too, so the beam
    wins at least as soon as the route does. The steps below return EXHAUSTED to say "go on".
    """
    cdef Offers* to = &search.listing.to
    cdef Queue* moves
    cdef const BeamNode* best
    cdef uint64_t began, share, last_work = work_done(search) + work
    cdef int status = begin_beam(beam, search, work)
    while status == EXHAUSTED and to.layer <= beam.route.length:
        began, moves = work_done(search), &search.queues[to.layer & to.layer_mask]
        share = (last_work - min(began, last_work)) // (beam.route.length + 1 - to.layer)
        status = sift(beam, search, moves, began + share * SIFTING // 100)
        while status == EXHAUSTED and beam.ranked.words_in_use and work_done(search) < began + share:
            best = &beam.made.nodes[pop(&search.pool, &beam.ranked).parent]
            if not is_dead_end(&best.state, search.rules):
                status = queue_moves(beam, search, best)
            if status == EXHAUSTED:
                status = sift(beam, search, moves, began + share)  # most moves home stay in the layer
        drop_all(&search.pool, &beam.ranked)
        beam.made.count = 0
        to.layer += 1
    return status


cdef int begin_beam(Beam* beam, Search* search, uint64_t work) noexcept nogil:
    cdef Offers* to = &search.listing.to
    cdef Waypoint* first = &beam.route.points[0]
    cdef BeamNode start = BeamNode(first.state, 0, NO_MOVE, 0)
    cdef int queue, fewest
    beam.slots = min(work // WORK_PER_SLOT, search.max_bytes // 16, bit(31)) + 1024
    beam.hashes = <uint32_t*>allocate_large(beam.slots * sizeof(uint32_t))
    if beam.hashes == NULL or not plant(search, &first.state):
        return NO_MEMORY
    memset(beam.hashes, 0, beam.slots * sizeof(uint32_t))
    for queue in range(QUEUES):
        clear(&search.queues[queue])
    to.queues, to.layer, to.layer_mask, to.manner = search.queues, 0, QUEUES - 1, 0
    search.listing.scoring = beam.scoring
    beam.offset = (ROOT_PRIORITY << to.grain) - score_node(beam, search, &start, &fewest)
    return follow_route(beam, search, &start, first)


cdef int sift(Beam* beam, Search* search, Queue* moves, uint64_t until) except -1 nogil:
    """Make the best moves until the work is spent, and drop the rest. Bucket 0 is never dropped."""
    cdef Pending entry
    cdef int status
    while moves.in_use[0] & 1 or moves.words_in_use and work_done(search) < until:
        if work_done(search) >= search.next_poll and ask_poll(search):
            return INTERRUPTED
        entry = pop(&search.pool, moves)
        if moves.words_in_use:
            expect_parent(beam, &search.pool.entries[moves.first[best_bucket(moves)]])
        status = make_and_rank(beam, search, entry)
        if status != EXHAUSTED:
            return status
    drop_all(&search.pool, moves)
    return EXHAUSTED


cdef inline void expect_parent(const Beam* beam, const Pending* entry) noexcept nogil:
    """Start to fetch the position from which a move is about to be made."""
    cdef size_t offset
    for offset in range(0, sizeof(BeamNode), 64):
        prefetch(<const uint8_t*>&beam.expanded.nodes[entry.parent] + offset)


cdef inline int make_and_rank(Beam* beam, Search* search, Pending entry) noexcept nogil:
    """Make a waiting move, and rank its position, unless that is old or cannot beat the route."""
    cdef int status, fewest, bucket
    if beam.made.count == beam.made.room:
        status = grow_nodes(&beam.made, beam, search)
        if status != EXHAUSTED:
            return status
    cdef BeamNode* node = &beam.made.nodes[beam.made.count]
    search.tries += 1
    node.state, node.parent, node.move = beam.expanded.nodes[entry.parent].state, entry.parent, entry.move
    play(&node.state, search.rules, entry.move, NULL)
    auto_play(&node.state, search.rules, beam.counting, NULL)
    if is_won(&node.state):
        beam.win = node[0]
        return WON

    cdef uint32_t hash = hash_of(&node.state, search.rules)
    cdef Waypoint* point = waypoint_at(beam.route, &node.state, hash, search.rules)
    if point != NULL:
        return EXHAUSTED if point.is_reached else follow_route(beam, search, node, point)
    cdef uint32_t* slot = &beam.hashes[<uint64_t>hash * beam.slots >> 32]
    if slot[0] == hash:
        return EXHAUSTED
    slot[0] = hash

    node.score = score_node(beam, search, node, &fewest)
    if search.listing.to.layer + fewest < beam.route.length:
        # The pool has room: this entry takes the place of the one that was just popped.
        bucket = bucket_for(node.score >> search.listing.to.grain)
        push(&search.pool, &beam.ranked, bucket, beam.made.count, NO_MOVE)
        beam.made.count += 1
    return EXHAUSTED


cdef inline int score_node(
    Beam* beam, Search* search, const BeamNode* node, int* fewest
) noexcept nogil:
    """A node's score. Its lower bound is left in `fewest`."""
    search.listing.state = &node.state
    cdef int score = rank_position(beam.ranking, beam.bound, &search.listing, fewest)
    search.other_work += ranking_work(&search.listing) + take_work(beam.bound)
    return beam.offset + score


cdef int follow_route(Beam* beam, Search* search, BeamNode* node, Waypoint* point) noexcept nogil:
    """Expand a position of the route, and make sure that the route's own move is made."""
    cdef Offers* to = &search.listing.to
    cdef Queue* queue = &to.queues[(to.layer + point.length) & to.layer_mask]
    cdef int fewest
    point.is_reached = True
    node.score = score_node(beam, search, node, &fewest)
    cdef int status = queue_moves(beam, search, node)
    if status == EXHAUSTED:
        push(&search.pool, queue, 0, to.parent, point.move)
    return status


cdef inline int queue_moves(Beam* beam, Search* search, const BeamNode* node) noexcept nogil:
    """Keep a node, and queue each of its moves in the layer that it leads to."""
    cdef Listing* at = &search.listing
    cdef int status
    if beam.expanded.count == beam.expanded.room:
        status = grow_nodes(&beam.expanded, beam, search)
        if status != EXHAUSTED:
            return status
    if not has_room(search):
        return out_of_memory(search)
    at.state, at.to.parent = &node.state, beam.expanded.count
    beam.expanded.nodes[beam.expanded.count] = node[0]
    beam.expanded.count += 1
    at.to.score = node.score - space_score(at)  # each move's score has the space after it
    at.to.paid_home = paid_home(&node.state, search.rules, beam.counting)
    prepare_listing(at)
    list_moves(at, False)
    search.other_work += listing_work(at)
    return EXHAUSTED
