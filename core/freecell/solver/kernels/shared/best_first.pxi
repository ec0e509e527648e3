# The search for a verdict: several best-first searches that take turns and share what they see.
#
# Provides: `SearchGroup` and `best_first`.
# Expects: search.pxi, and the kernel's `is_won`, `is_dead_end`, `is_lost_on_closer_look` and
# `progress_of`.

cdef enum:
    MOST_SEARCHES = 8
    # A search this long that gets round to many of the moves it lists is likely to be a proof.
    LONG_SEARCH = 1 << 13
    BATCH = 16
    REPEATS_FROM = 200  # positions; a shorter search is not worth clearing the counts for


cdef struct SearchGroup:
    # Each member has weights and a queue of its own. A position belongs to the member that finds
    # it first, so nothing is searched twice, and a proof costs no more than with one member.
    # Where one member is lost in a hopeless corner, another usually is not.
    Scoring members[MOST_SEARCHES]
    int size
    uint64_t turn  # how many positions each member takes at a time
    bint narrow  # whether they try only the likelier moves


cdef int best_first(
    Search* search, const State* root, SearchGroup* group, uint64_t last_position
) except -1 nogil:
    """Search until `search.positions` reaches `last_position`. A win is the store's last node."""
    cdef Offers* to = &search.listing.to
    cdef int offsets[MOST_SEARCHES]  # what each member adds to its scores
    cdef int member = 0  # whose turn it is
    cdef int started = 0  # the members that have had a turn
    cdef int idle = 0  # the turns in a row that ended with an empty queue
    cdef int offset, status
    cdef uint64_t turn_ends, pushes_before = search.pool.pushes, tries_before = search.tries
    cdef bint is_long
    cdef bint eager  # whether moves are made as soon as they are listed: see `make_all`
    cdef Scoring* scoring
    cdef Queue* queue
    cdef const Node* node
    cdef Node waited
    cdef Pending entry
    cdef size_t index

    if not plant(search, root):
        return NO_MEMORY
    if is_won(root):
        return WON
    if is_dead_end(root, search.rules):
        return EXHAUSTED
    search.counts_repeats = False
    cdef Node first = last_node(search)[0]
    to.layer = to.layer_mask = to.paid_home = 0
    to.manner = <Move>search.rules.roomier_is_better << WITH_REDUCTIONS
    to.manner |= <Move>group.narrow << WITH_GUESSES

    while idle < group.size:
        scoring, queue = &group.members[member], &search.queues[member]
        to.queues = queue
        if member == started:  # each begins with the moves from the root
            started += 1
            clear(queue)
            offsets[member] = offset_for(search, root, scoring)
            if not expand(search, &first, 0, scoring, offsets[member], group.narrow):
                return out_of_memory(search)
        is_long = search.store.count > LONG_SEARCH
        if is_long and not queue.words_in_use:
            take_over(search, member, started)
        eager = is_long and 5 * (search.tries - tries_before) > search.pool.pushes - pushes_before
        if eager:  # the moves are listed in a spare queue
            to.queues = &search.queues[MOST_SEARCHES]
            clear(to.queues)

        turn_ends = search.positions + group.turn
        while search.positions < turn_ends and queue.words_in_use:
            entry = pop(&search.pool, queue)
            if entry.move == NO_MOVE:
                node, index = copy_node(&search.store, entry.parent, &waited), entry.parent
                if queue.words_in_use:
                    entry = search.pool.entries[queue.first[best_bucket(queue)]]
                    prefetch_stored(&search.store, entry.parent)
            elif try_move(search, entry):
                node, index = last_node(search), search.store.count - 1
                if is_won(&node.state):
                    return WON
            else:
                continue
            if search.positions >= last_position:
                return POSITIONS
            if work_done(search) >= search.next_poll and ask_poll(search):
                return INTERRUPTED
            search.positions += 1
            if is_lost(search, &node.state):
                if not has_room(search):
                    return out_of_memory(search)
                continue
            offset = offsets[member] + repeat_score(search, &node.state, scoring)
            if not expand(search, node, index, scoring, offset, group.narrow):
                return out_of_memory(search)
            if eager:
                status = make_all(search, node[0], queue)
                if status != EXHAUSTED:
                    return status
        idle = 0 if queue.words_in_use else idle + 1
        member = (member + 1) % group.size
    return EXHAUSTED


cdef inline bint is_lost(Search* search, const State* state) noexcept nogil:
    """Whether a position can be seen to be lost without searching it."""
    if is_dead_end(state, search.rules):
        return True
    if search.positions < search.closer_look_from:
        return False
    return is_lost_on_closer_look(&search.closer_look, state, search.rules, &search.other_work)


cdef inline int repeat_score(
    Search* search, const State* state, const Scoring* scoring
) noexcept nogil:
    """What a position adds to its score for those before it that had made the same progress.

    Built cards can be shuffled in very many ways that all score alike. Without this, a search
    tries them all before it goes back. The counts are by hash, since they only order the search.
    """
    if not scoring.weights.repeats or search.store.count < REPEATS_FROM:
        return 0
    if not search.counts_repeats:
        memset(search.repeats, 0, sizeof(search.repeats))
        search.counts_repeats = True
    cdef uint64_t slot = slot_for(progress_of(state, search.rules), REPEAT_BITS)
    cdef int count = search.repeats[slot]
    search.repeats[slot] = min(count + 1, 255)
    return (scoring.weights.repeats * count << grain_of(search.rules)) >> 3


cdef void take_over(Search* search, int member, int members) noexcept nogil:
    """Give a member that has run out the moves that the others would try last.

    One that is lost in a corner may hold the only way out, and never come back to it.
    """
    cdef Queue* queue
    cdef Pending entry
    cdef unsigned int bucket
    cdef int other
    for other in range(members):
        queue = &search.queues[other]
        if other != member and queue.words_in_use:
            bucket = worst_bucket(queue)
            entry = pop_from(&search.pool, queue, bucket)
            push(&search.pool, &search.queues[member], bucket, entry.parent, entry.move)


cdef int make_all(Search* search, Node parent, Queue* queue) noexcept nogil:
    """Make the moves just listed, and queue the new positions in their place.

    A move would otherwise wait until its parent is packed, and then look for its position alone.
    Several such looks at once take little longer than one.
    """
    cdef Store* store = &search.store
    cdef Queue* listed = search.listing.to.queues
    cdef Node children[BATCH]
    cdef unsigned int buckets[BATCH]
    cdef int count, child
    while listed.words_in_use:
        count = 0
        while listed.words_in_use and count < BATCH:
            buckets[count] = best_bucket(listed)
            children[count].state = parent.state
            make_child(search, &children[count], pop(&search.pool, listed), parent.link.depth)
            prefetch_slot(store, children[count].link.hash)
            count += 1
        for child in range(count):
            prefetch_match(store, children[child].link.hash)
        for child in range(count):
            recent_node(store, store.count)[0] = children[child]
            if keep_if_new(store):
                if is_won(&children[child].state):
                    return WON
                if not make_room(store):
                    return NO_MEMORY
                push(&search.pool, queue, buckets[child], store.count - 1, NO_MOVE)
                search.pool.pushes -= 1  # it was counted when it was listed
    return EXHAUSTED
