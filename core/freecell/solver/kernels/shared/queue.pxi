# The moves that wait to be tried, by priority.
#
# Provides: `Queue`, the `Pool` that holds all queues' entries, and `offer`, by which a kernel queues
# a move.
# Expects: the kernel's `MOST_MOVES`.

cdef enum:
    PRIORITIES = 64 * 64


cdef struct Pending:
    uint32_t next  # in the same bucket, or among the spare entries; 0 ends the list
    uint32_t parent
    Move move


cdef struct Pool:
    # The entries of all of a search's queues.
    Pending* entries
    size_t count
    size_t room
    uint32_t spare
    uint64_t pushes  # never reset: a measure of work


cdef struct Queue:
    # A stack for each priority. Two levels of bits say which are in use, so nothing needs clearing.
    uint64_t words_in_use
    uint64_t in_use[64]
    uint32_t first[PRIORITIES]


cdef bint grow_pool(Pool* pool) noexcept nogil:
    cdef size_t room = pool.room * 3 // 2 + 4 * MOST_MOVES
    cdef void* buffer = realloc(pool.entries, room * sizeof(Pending)) if room < bit(32) else NULL
    if buffer != NULL:
        pool.entries, pool.room = <Pending*>buffer, room
    return buffer != NULL


cdef inline void clear(Queue* queue) noexcept nogil:
    queue.words_in_use = 0
    memset(queue.in_use, 0, sizeof(queue.in_use))


cdef inline void push(
    Pool* pool, Queue* queue, unsigned int bucket, uint32_t parent, Move move
) noexcept nogil:
    cdef uint32_t index = pool.spare
    if index:
        pool.spare = pool.entries[index].next
    else:
        index = <uint32_t>pool.count
        pool.count += 1
    pool.pushes += 1
    cdef Pending* entry = &pool.entries[index]
    cdef uint32_t used = queue.in_use[bucket >> 6] >> (bucket & 63) & 1
    entry.next = queue.first[bucket] * used
    entry.parent = parent
    entry.move = move
    queue.first[bucket] = index
    queue.in_use[bucket >> 6] |= bit(bucket & 63)
    queue.words_in_use |= bit(bucket >> 6)


cdef inline unsigned int bucket_for(int priority) noexcept nogil:
    """Bucket 0 is kept for moves that must be tried."""
    return min(max(priority, 1), PRIORITIES - 1)


cdef inline unsigned int best_bucket(const Queue* queue) noexcept nogil:
    """The queue must not be empty."""
    cdef unsigned int word = first_of(queue.words_in_use)
    return word << 6 | first_of(queue.in_use[word])


cdef inline unsigned int worst_bucket(const Queue* queue) noexcept nogil:
    cdef unsigned int word = last_of(queue.words_in_use)
    return word << 6 | last_of(queue.in_use[word])


cdef inline Pending pop(Pool* pool, Queue* queue) noexcept nogil:
    return pop_from(pool, queue, best_bucket(queue))


cdef inline Pending pop_from(Pool* pool, Queue* queue, unsigned int bucket) noexcept nogil:
    """The newest move of a bucket that is in use."""
    cdef unsigned int word = bucket >> 6
    cdef uint32_t index = queue.first[bucket]
    cdef Pending entry = pool.entries[index]
    queue.first[bucket] = entry.next
    prefetch(&pool.entries[entry.next])
    queue.in_use[word] ^= <uint64_t>(entry.next == 0) << (bucket & 63)
    queue.words_in_use ^= <uint64_t>(queue.in_use[word] == 0) << word
    pool.entries[index].next = pool.spare
    pool.spare = index
    return entry


cdef struct Offers:
    # Where a position's moves are queued.
    Pool* pool
    Queue* queues
    int layer  # a move goes to the queue (layer + its length) & layer_mask
    int layer_mask
    uint32_t parent
    Move manner  # WITH_REDUCTIONS and WITH_GUESSES
    int score  # the position's own
    Cards paid_home  # the cards whose move home counts as a step
    int grain  # the low bits of a score that priorities have no room for


cdef inline void offer(Offers* to, int score, int length, Move move) noexcept nogil:
    cdef Queue* queue = &to.queues[(to.layer + length) & to.layer_mask]
    push(to.pool, queue, bucket_for((to.score + score) >> to.grain), to.parent, move | to.manner)
